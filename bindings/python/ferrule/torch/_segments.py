"""Reductions by an index along one axis, under `ferrule.torch.scatter`.

Floats on the CPU whose index is the same for a whole slice go to `segment_reduce`, and the rest to
PyTorch's own ops.
"""

import math
from typing import Any

import torch
from torch import Tensor

from ferrule.torch._modules import FLOATS
from ferrule.torch.generated import ops

# For narrower slices, grouping a new index costs more than it saves.
_NARROWEST_SLICE = 4
_TORCH_NAMES = {"mul": "prod", "max": "amax", "min": "amin"}


class Segments:
    """Which of `size` segments each element of a tensor belongs to."""

    def __init__(self, src: Tensor, index: Tensor, dim: int, size: int | None) -> None:
        if index.dtype not in (torch.int64, torch.int32):
            raise TypeError(f"argument 'index': got dtype {index.dtype}, expected int64 or int32")
        if not -src.ndim <= dim < src.ndim:
            raise IndexError(f"argument 'dim': got {dim}, for a src of shape {list(src.shape)}")
        self.dim = dim = dim % src.ndim
        shape = [*[1] * (dim if index.ndim == 1 else 0), *index.shape]
        shape += [1] * (src.ndim - len(shape))
        pairs = zip(shape, src.shape, strict=False)
        if len(shape) > src.ndim or any(own not in (1, other) for own, other in pairs):
            raise ValueError(
                f"argument 'index': got shape {list(index.shape)}, which does not fit a src of "
                f"shape {list(src.shape)} along axis {dim}"
            )
        # It has one element along the other axes where it only repeats.
        index = index.reshape(shape)
        for axis in range(src.ndim):
            if axis != dim and shape[axis] > 1 and index.stride(axis) == 0:
                index, shape[axis] = index.narrow(axis, 0, 1), 1
        shape[dim] = src.shape[dim]
        self.index = index.expand(shape)
        self.size = (int(index.max()) + 1 if index.numel() > 0 else 0) if size is None else size
        is_by_slice = all(n == 1 for axis, n in enumerate(shape) if axis != dim)
        # A compiler fuses PyTorch's ops with the work before them.
        is_own = is_by_slice and src.is_cpu and not torch.compiler.is_compiling()
        self._vector = self.index.reshape(-1) if is_own else None

    def shape_for(self, src: Tensor) -> list[int]:
        return [self.size if axis == self.dim else n for axis, n in enumerate(src.shape)]

    def _by_slices(self, x: Tensor) -> Tensor | None:
        """The index as a vector, if the library takes this tensor."""
        width = math.prod([*x.shape[: self.dim], *x.shape[self.dim + 1 :]])
        return self._vector if x.dtype in FLOATS and width >= _NARROWEST_SLICE else None

    def reduce(self, src: Tensor, how: Any) -> Tensor:
        """A segment without elements has 0, or for a product 1."""
        vector = self._by_slices(src)
        if vector is not None and how != "mul":
            rows = ops.segment_reduce(src.movedim(self.dim, 0), vector, self.size, how)
            return rows.movedim(0, self.dim).contiguous()
        index, shape = self.index.long().expand(src.shape), self.shape_for(src)
        if how == "mean":
            return self.reduce(src, "sum") / self.counts().clamp(min=1)
        if how == "sum":
            return src.new_zeros(shape).scatter_add_(self.dim, index, src)
        start = src.new_full(shape, int(how == "mul"))
        return start.scatter_reduce_(self.dim, index, src, _TORCH_NAMES[how], include_self=False)

    def counts(self) -> Tensor:
        """They broadcast to a result."""
        index = self.index.long()
        zeros = index.new_zeros(self.shape_for(index))
        return zeros.scatter_add_(self.dim, index, index.new_ones(()).expand(index.shape))

    def spread(self, results: Tensor) -> Tensor:
        """For each element, its segment's result."""
        if self._vector is not None:
            return results.index_select(self.dim, self._vector)
        shape = list(results.shape)
        shape[self.dim] = self.index.shape[self.dim]
        return results.gather(self.dim, self.index.long().expand(shape))

    def softmax(self, src: Tensor) -> Tensor:
        if self._vector is not None and src.dtype in FLOATS:
            own = src.clone() if src.requires_grad else src  # The caller may change it.
            rows = ops.segment_softmax(own.movedim(self.dim, 0), self._vector, self.size)
            return rows.movedim(0, self.dim).contiguous()
        powers = self.below_peak(src).exp()
        return powers / self.spread(self.reduce(powers, "sum"))

    def below_peak(self, src: Tensor) -> Tensor:
        """Each element less its segment's largest, unless that is minus infinity."""
        peaks = self.reduce(src.detach(), "max")
        return src - self.spread(peaks.masked_fill(peaks == -torch.inf, 0))

    def winners(self, src: Tensor, how: str, rival: Tensor | None) -> Tensor:
        """The position of each segment's first maximum or minimum, or the length of the axis if
        none beats the rival: by default the dtype's worst finite number. NaN never does."""
        src, count = src.detach(), src.shape[self.dim]
        limits = torch.finfo(src.dtype) if src.is_floating_point() else torch.iinfo(src.dtype)
        worst = limits.min if how == "max" else limits.max
        best = self.reduce(src, how)
        if torch.compiler.is_compiling() or best.isnan().any():
            src = src.masked_fill(src.isnan(), worst)
            best = self.reduce(src, how)
        # The first has the most elements from it to the end. A float holds their number exactly.
        dtype = torch.float32 if count <= 1 << 24 else torch.float64
        left = torch.arange(count, 0, -1, dtype=dtype, device=src.device)
        marks = (src == self.spread(best)) * left.view(count, *[1] * (src.ndim - 1 - self.dim))
        places = count - self.reduce(marks, "max").long()
        bar = worst if rival is None else rival.detach()
        return places.where(best > bar if how == "max" else best < bar, count)
