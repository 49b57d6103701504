"""Translations of views, which take no step, and of sizes."""

import math
from collections.abc import Sequence
from typing import Any

from ferrule.torch._compiler.table import (
    Site,
    Value,
    expanded,
    in_order,
    permuted,
    require,
    reshaped,
    translates,
)


@translates("alias detach", is_view=True)
def _alias(_: Site, x: Value) -> Value:
    return x


@translates("view _unsafe_view", is_view=True)
def _view(_: Site, x: Value, size: Sequence[int]) -> Value:
    """It copies where the program's memory order does not allow a view."""
    if -1 in size:
        size = [x.size // -math.prod(size) if n == -1 else n for n in size]
    return reshaped(x, size)


@translates("permute", is_view=True)
def _permute(_: Site, x: Value, dims: Sequence[int]) -> Value:
    return permuted(x, dims)


@translates("t transpose.int", is_view=True)
def transposed(_: Site | None, x: Value, dim0: int = 0, dim1: int = -1) -> Value:
    order = list(range(x.ndim))
    if order:
        order[dim0], order[dim1] = order[dim1], order[dim0]
    return permuted(x, order)


@translates("expand", is_view=True)
def _expand(_: Site, x: Value, size: Sequence[int], implicit: bool = False) -> Value:
    return expanded(x, [x.shape[i - len(size)] if n == -1 else n for i, n in enumerate(size)])


@translates("squeeze squeeze.dim squeeze.dims", is_view=True)
def _squeeze(_: Site, x: Value, dim: Any = None) -> Value:
    shape, steps = x.shape, x._steps
    axes = range(len(shape)) if dim is None else [dim] if isinstance(dim, int) else dim
    named = {axis % max(len(shape), 1) for axis in axes}
    kept = [axis for axis, n in enumerate(shape) if n != 1 or axis not in named]
    return x._restrided([shape[i] for i in kept], [steps[i] for i in kept], 0)


@translates("unsqueeze", is_view=True)
def unsqueezed(_: Site | None, x: Value, dim: int) -> Value:
    shape, steps = list(x.shape), list(x._steps)
    dim %= len(shape) + 1
    steps.insert(dim, shape[dim] * steps[dim] if dim < len(shape) else 1)
    shape.insert(dim, 1)
    return x._restrided(shape, steps, 0)


@translates("slice.Tensor", is_view=True)
def sliced(
    _: Site | None,
    x: Value,
    dim: int = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
) -> Value:
    shape, steps = list(x.shape), list(x._steps)
    chosen = range(shape[dim])[start:end:step]
    shift = chosen.start * steps[dim]
    shape[dim], steps[dim] = len(chosen), steps[dim] * (step if len(chosen) > 1 else 1)
    return x._restrided(shape, steps, shift)


@translates("select.int", is_view=True)
def selected(_: Site | None, x: Value, dim: int, index: int) -> Value:
    shape, steps = list(x.shape), list(x._steps)
    shift = range(shape.pop(dim))[index] * steps.pop(dim)
    return x._restrided(shape, steps, shift)


@translates("split.Tensor unsafe_split.Tensor split_with_sizes", is_view=True)
def _split(site: Site, x: Value, sizes: Any, dim: int = 0) -> list[Value]:
    if isinstance(sizes, int):
        sizes = [sizes] * max(-(-x.shape[dim] // max(sizes, 1)), 1)
    pieces, first = [], 0
    for size in sizes:
        pieces.append(sliced(site, x, dim, first, first + size))
        first += size
    return pieces


@translates("unbind.int", is_view=True)
def _unbind(site: Site, x: Value, dim: int = 0) -> list[Value]:
    return [selected(site, x, dim, i) for i in range(x.shape[dim])]


@translates("unfold", is_view=True)
def _unfold(_: Site, x: Value, dimension: int, size: int, step: int) -> Value:
    shape, steps = list(x.shape), list(x._steps)
    inner = steps[dimension]
    shape[dimension], steps[dimension] = (shape[dimension] - size) // step + 1, inner * step
    return x._restrided([*shape, size], [*steps, inner], 0)


@translates("as_strided", is_view=True)
def _as_strided(
    _: Site, x: Value, size: Any, stride: Any, offset: Any = None, order: Any = None
) -> Value:
    """`order` is that of x in the graph, to which the strides refer."""
    require(order is not None and offset is None, "it may reach beyond its input")
    last = sum((n - 1) * step for n, step in zip(size, stride, strict=True))
    require(last < x.size, "it reaches beyond its input")
    return in_order(x, order)._restrided(size, stride, 0)


@translates("sym_size.int")
def _size(_: Site, x: Value, dim: int) -> Any:
    return x.shape[dim]


@translates("sym_numel")
def _count(_: Site, x: Value) -> Any:
    return x.size
