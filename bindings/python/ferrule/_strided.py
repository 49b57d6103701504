"""NumPy's views, for the dense tensors whose elements NumPy cannot reach."""

import math
import operator
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from ferrule import _core
from ferrule.generated import ops

_DEVICE_NAMES = {2: "cuda", 4: "opencl", 10: "hip"}  # By DLPack's device types.


class Strided(_core.DeviceView):
    __slots__ = ()

    @property
    def device(self) -> str:
        """A name that `to_device` takes, such as "cuda:0"."""
        kind, number = self.__dlpack_device__()
        return f"{_DEVICE_NAMES[kind]}:{number}" if kind in _DEVICE_NAMES else "cpu"

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def strides(self) -> tuple[int, ...]:
        """In bytes."""
        return tuple(step * self.dtype.itemsize for step in self._steps)

    @property
    def T(self) -> Self:  # noqa: N802
        return self.transpose()

    def transpose(self, *axes: Any) -> Self:
        """The view with these axes in this order, by default the reverse one."""
        order = np.lib.array_utils.normalize_axis_tuple(
            unpacked(axes) or range(self.ndim)[::-1], self.ndim
        )
        if len(order) != self.ndim:
            raise ValueError(f"transpose: got axes {order}, expected all {self.ndim}")
        return self._restrided([self.shape[i] for i in order], [self._steps[i] for i in order], 0)

    def reshape(self, *shape: Any) -> Self:
        """The elements by rows in another shape: a view if the strides allow, or else a copy."""
        extents = np.broadcast_to(False, self.shape).reshape(unpacked(shape)).shape
        steps = reshaped_steps(self.shape, self._steps, extents) if self.size > 0 else None
        source: Any = self if steps is not None else ops.copy(self, "C")
        view: Self = source._restrided(extents, steps or row_major(extents), 0)
        return view

    def __getitem__(self, key: Any) -> Self:
        """Takes integers, slices, `...` and None; ferrule.take takes arrays."""
        keys = key if isinstance(key, tuple) else (key,)
        for item in keys:
            is_integer = isinstance(item, int | np.integer) and not isinstance(item, bool)
            if not (is_integer or isinstance(item, slice | None) or item is ...):
                raise TypeError(f"got a {type(item).__name__} as an index; see ferrule.take")
        shape = np.broadcast_to(False, self.shape)[keys].shape  # NumPy raises for a bad key.
        axes = list(zip(self.shape, self._steps, strict=True))
        skipped = len(axes) - sum(item is not None and item is not ... for item in keys)
        steps: list[int] = []
        shift = 0
        for item in keys:
            if item is None:
                steps.append(0)
            elif item is ...:
                steps += [axes.pop(0)[1] for _ in range(skipped)]
            else:
                extent, step = axes.pop(0)
                chosen = range(extent)[item]
                if isinstance(chosen, range):
                    steps.append(chosen.step * step if len(chosen) > 1 else step)
                shift += (chosen.start if isinstance(chosen, range) else chosen) * step
        return self._restrided(shape, steps + [step for _, step in axes], shift)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("got a tensor of rank 0, which has no length")
        return self.shape[0]

    def __iter__(self) -> Iterator[Self]:
        return map(self.__getitem__, range(len(self)))


def unpacked(arguments: tuple[Any, ...]) -> tuple[int, ...]:
    is_packed = len(arguments) == 1 and isinstance(arguments[0], Sequence)
    return tuple(map(operator.index, arguments[0] if is_packed else arguments))


def row_major(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]


def reshaped_steps(
    shape: Sequence[int], steps: Sequence[int], extents: Sequence[int]
) -> list[int] | None:
    """From the last axis, each new one is cut from a run of evenly spaced elements."""
    old = [axis for axis in zip(shape, steps, strict=True) if axis[0] != 1]
    run, stride, found = 1, 1, []
    for extent in reversed(extents):
        while run % extent != 0:
            length, step = old.pop()
            if run != 1 and step != stride * run:
                return None
            stride, run = step if run == 1 else stride, run * length
        found.append(stride)
        stride, run = stride * extent, run // extent
    return found[::-1]
