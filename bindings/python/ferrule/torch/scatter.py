"""The functions of the torch_scatter package, with its signatures and its conventions.

The module can also be called as its function `scatter`, outside `torch.compile`.
"""

import functools
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import torch
from torch import Tensor

from ferrule.torch._segments import Segments

__all__ = [
    "gather_coo",
    "gather_csr",
    "scatter",
    "scatter_add",
    "scatter_log_softmax",
    "scatter_logsumexp",
    "scatter_max",
    "scatter_mean",
    "scatter_min",
    "scatter_mul",
    "scatter_softmax",
    "scatter_std",
    "scatter_sum",
    "segment_add_coo",
    "segment_add_csr",
    "segment_coo",
    "segment_csr",
    "segment_max_coo",
    "segment_max_csr",
    "segment_mean_coo",
    "segment_mean_csr",
    "segment_min_coo",
    "segment_min_csr",
    "segment_sum_coo",
    "segment_sum_csr",
]


def _segments(src: Tensor, index: Tensor, dim: int, out: Tensor | None, size: Any) -> Segments:
    segments = Segments(src, index, dim, size if out is None else out.shape[dim])
    if out is not None and list(out.shape) != (expected := segments.shape_for(src)):
        raise ValueError(f"argument 'out': got shape {list(out.shape)}, expected {expected}")
    return segments


def _extremes(
    how: str, segments: Segments, src: Tensor, out: Tensor | None
) -> tuple[Tensor, Tensor]:
    """The first of equal elements gets the whole gradient."""
    places, count = segments.winners(src, how, out), src.shape[segments.dim]
    if count == 0:
        return (segments.reduce(src, "sum") if out is None else out), places
    own = src.clone() if src.requires_grad else src  # Autograd saves it, and callers may change it.
    found = own.gather(segments.dim, places.clamp(max=count - 1))
    if out is None:
        return found.where(places < count, 0), places
    return out.copy_(found.where(places < count, out)), places


def _combined(how: str, segments: Segments, src: Tensor, out: Tensor | None, rounding: str) -> Any:
    """What `out` holds counts as one more term, though not for a mean's divisor."""
    if how in ("min", "max"):
        return _extremes(how, segments, src, out)
    if how == "mul":
        product = segments.reduce(src, how)
        return product if out is None else out.mul_(product)
    if out is None and (how == "sum" or src.is_floating_point()):
        return segments.reduce(src, how)
    total = segments.reduce(src, "sum")
    total = total if out is None else out.add_(total)
    if how == "sum":
        return total
    mode = None if total.is_floating_point() else rounding
    return total.div_(segments.counts().clamp(min=1), rounding_mode=mode)


def _how(reduce: str, *others: str) -> str:
    if reduce not in (names := ("sum", "add", "mean", "min", "max", *others)):
        raise ValueError(f"argument 'reduce': got {reduce!r}, expected one of {names}")
    return "sum" if reduce == "add" else reduce


def _first(found: Tensor | tuple[Tensor, Tensor]) -> Tensor:
    return found[0] if isinstance(found, tuple) else found


def _scatter(
    how: str,
    src: Tensor,
    index: Tensor,
    dim: int = -1,
    out: Tensor | None = None,
    dim_size: int | None = None,
) -> Any:
    """Combines the elements along `dim` that have the same index."""
    return _combined(how, _segments(src, index, dim, out, dim_size), src, out, "floor")


def _coo(
    how: str, src: Tensor, index: Tensor, out: Tensor | None = None, dim_size: int | None = None
) -> Any:
    """Combines the elements that have the same index, along the index's last axis."""
    return _combined(how, _segments(src, index, index.ndim - 1, out, dim_size), src, out, "trunc")


def _index_of(indptr: Tensor, count: int) -> Tensor:
    """The segment of each of that many elements, and one past the last for those outside all."""
    if indptr.ndim == 0 or indptr.shape[-1] == 0:
        raise ValueError(f"argument 'indptr': got shape {list(indptr.shape)}, expected pointers")
    ends = torch.nn.functional.pad(indptr, (1, 1))
    ends[..., -1] = count
    lengths, size = ends.diff(), indptr.shape[-1] - 1
    if (lengths < 0).any():
        raise ValueError(f"argument 'indptr': expected pointers in [0, {count}] that never fall")
    numbers = torch.arange(-1, size + 1, device=indptr.device)
    numbers[0] = size
    flat = numbers.expand(lengths.shape).flatten().repeat_interleave(lengths.flatten())
    return flat.view(*indptr.shape[:-1], count)


def _csr(how: str, src: Tensor, indptr: Tensor, out: Tensor | None = None) -> Any:
    """Combines the elements between neighbouring pointers, along the pointers' last axis."""
    dim = indptr.ndim - 1
    index = _index_of(indptr, src.shape[dim])
    size = indptr.shape[-1] - 1
    found = _combined(how, Segments(src, index, dim, size + 1), src, None, "trunc")
    values, *places = (
        x.narrow(dim, 0, size).contiguous()
        for x in (found if isinstance(found, tuple) else [found])
    )
    values = values if out is None else out.copy_(values)
    return (values, *places) if places else values


def _named(name: str, function: Callable[..., Any], how: str) -> Callable[..., Any]:
    bound: Any = functools.partial(function, how)
    bound.__name__, bound.__doc__ = name, function.__doc__
    return bound


scatter_sum = scatter_add = _named("scatter_sum", _scatter, "sum")
scatter_mul = _named("scatter_mul", _scatter, "mul")
scatter_mean = _named("scatter_mean", _scatter, "mean")
scatter_min = _named("scatter_min", _scatter, "min")
scatter_max = _named("scatter_max", _scatter, "max")
segment_sum_coo = segment_add_coo = _named("segment_sum_coo", _coo, "sum")
segment_mean_coo = _named("segment_mean_coo", _coo, "mean")
segment_min_coo = _named("segment_min_coo", _coo, "min")
segment_max_coo = _named("segment_max_coo", _coo, "max")
segment_sum_csr = segment_add_csr = _named("segment_sum_csr", _csr, "sum")
segment_mean_csr = _named("segment_mean_csr", _csr, "mean")
segment_min_csr = _named("segment_min_csr", _csr, "min")
segment_max_csr = _named("segment_max_csr", _csr, "max")


def scatter(
    src: Tensor,
    index: Tensor,
    dim: int = -1,
    out: Tensor | None = None,
    dim_size: int | None = None,
    reduce: str = "sum",
) -> Tensor:
    return _first(_scatter(_how(reduce, "mul"), src, index, dim, out, dim_size))


def segment_coo(
    src: Tensor,
    index: Tensor,
    out: Tensor | None = None,
    dim_size: int | None = None,
    reduce: str = "sum",
) -> Tensor:
    return _first(_coo(_how(reduce), src, index, out, dim_size))


def segment_csr(
    src: Tensor, indptr: Tensor, out: Tensor | None = None, reduce: str = "sum"
) -> Tensor:
    return _first(_csr(_how(reduce), src, indptr, out))


def gather_coo(src: Tensor, index: Tensor, out: Tensor | None = None) -> Tensor:
    dim = index.ndim - 1
    model = src.new_empty(()).expand(*src.shape[:dim], index.shape[-1], *src.shape[dim + 1 :])
    taken = Segments(model, index, dim, src.shape[dim]).spread(src)
    return taken if out is None else out.copy_(taken)


def gather_csr(src: Tensor, indptr: Tensor, out: Tensor | None = None) -> Tensor:
    dim = indptr.ndim - 1
    count = int(indptr.max()) if out is None else out.shape[dim]
    index, size = _index_of(indptr, count), indptr.shape[-1] - 1
    spare = src.new_zeros(*src.shape[:dim], 1, *src.shape[dim + 1 :])
    taken = gather_coo(torch.cat([src.narrow(dim, 0, size), spare], dim), index)
    is_inside = (index < size).view(*index.shape, *[1] * (src.ndim - index.ndim))
    return taken if out is None else out.copy_(taken.where(is_inside, out))


def scatter_std(
    src: Tensor,
    index: Tensor,
    dim: int = -1,
    out: Tensor | None = None,
    dim_size: int | None = None,
    unbiased: bool = True,
) -> Tensor:
    segments = _segments(src, index, dim, out, dim_size)
    deviations = src - segments.spread(segments.reduce(src, "mean"))
    squares: Tensor = _combined("sum", segments, deviations.square(), out, "floor")
    divisors = (segments.counts() - int(unbiased)).clamp(min=1).to(squares.dtype)
    return (squares / (divisors + 1e-6)).sqrt()


def _require_floats(name: str, src: Tensor) -> None:
    if not src.is_floating_point():
        raise ValueError(f"{name}: argument 'src': got dtype {src.dtype}, expected floating point")


def scatter_logsumexp(
    src: Tensor,
    index: Tensor,
    dim: int = -1,
    out: Tensor | None = None,
    dim_size: int | None = None,
    eps: float = 1e-12,
) -> Tensor:
    """A segment with nothing above minus infinity has 0, and NaN counts as minus infinity."""
    _require_floats("scatter_logsumexp", src)
    segments = _segments(src, index, dim, out, dim_size)
    src = src.masked_fill(src.isnan(), -torch.inf)
    peaks = segments.reduce(src.detach(), "max")
    is_empty = (segments.counts() == 0) | (peaks == -torch.inf)
    peaks = peaks.masked_fill(is_empty, 0).nan_to_num()
    total = segments.reduce((src - segments.spread(peaks)).exp(), "sum")
    if out is not None:
        total = total + (out - peaks).exp()
    result = (total + eps).log() + peaks
    if out is None:
        return result.masked_fill(is_empty, 0).nan_to_num()
    return out.copy_(result.where(~is_empty, out).nan_to_num(neginf=0.0))


def scatter_softmax(
    src: Tensor, index: Tensor, dim: int = -1, dim_size: int | None = None
) -> Tensor:
    _require_floats("scatter_softmax", src)
    return Segments(src, index, dim, dim_size).softmax(src)


def scatter_log_softmax(
    src: Tensor, index: Tensor, dim: int = -1, eps: float = 1e-12, dim_size: int | None = None
) -> Tensor:
    _require_floats("scatter_log_softmax", src)
    segments = Segments(src, index, dim, dim_size)
    shifted = segments.below_peak(src)
    return shifted - segments.spread((segments.reduce(shifted.exp(), "sum") + eps).log())


class _Callable(ModuleType):
    __call__ = staticmethod(scatter)


sys.modules[__name__].__class__ = _Callable
