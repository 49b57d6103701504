"""Translations of the ops that join, pad, gather and scatter."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ferrule.torch._compiler.table import (
    Site,
    Value,
    cast,
    expanded,
    gradients,
    inverse_of,
    ops,
    order_of,
    permuted,
    require,
    reshaped,
    translates,
    zeros_in,
)
from ferrule.torch._compiler.views import selected, sliced, unsqueezed


@translates("cat")
def _cat(site: Site, tensors: Sequence[Value], dim: int = 0) -> Value:
    """Images stay channels-last."""
    pieces = [cast(x, site.dtype) for x in tensors if x.shape != (0,)]
    require(pieces, "all are empty")
    rank = pieces[0].ndim
    order = list(range(rank))
    if rank > 2 and any(x.shape[1] > 1 and x.shape[-1] > 1 and x._steps[1] == 1 for x in pieces):
        order = [0, *order[2:], 1]
    joined = ops.concatenate([permuted(x, order) for x in pieces], order.index(dim % rank))
    return permuted(joined, inverse_of(order))


@translates("stack")
def _stack(site: Site, tensors: Sequence[Value], dim: int = 0) -> Value:
    return ops.concatenate([unsqueezed(site, cast(x, site.dtype), dim) for x in tensors], dim)


def _widths(rank: int, pad: Sequence[int]) -> list[tuple[int, int]]:
    pairs = list(zip(pad[::2], pad[1::2], strict=True))
    return [(0, 0)] * (rank - len(pairs)) + pairs[::-1]


def _padded(x: Value, widths: Sequence[tuple[int, int]], mode: str, value: float = 0) -> Value:
    order = order_of(x)
    padded = ops.pad(permuted(x, order), [widths[axis] for axis in order], mode, value)
    return permuted(padded, inverse_of(order))


@translates("constant_pad_nd")
def _constant_pad(site: Site, x: Value, pad: Sequence[int], value: float = 0) -> Value:
    require(float(value) == value or math.isnan(value), "the value is too large")
    widths = _widths(x.ndim, pad)
    for axis, (before, after) in enumerate(widths):
        require(x.shape[axis] + min(before, 0) + min(after, 0) >= 0, "it cuts off more than all")
        x = sliced(site, x, axis, max(-before, 0), x.shape[axis] + min(after, 0))
    if max(pad, default=0) <= 0:
        return x
    return _padded(
        x, [(max(before, 0), max(after, 0)) for before, after in widths], "constant", value
    )


def _pad_by(mode: str) -> Callable[..., Value]:
    return lambda _, x, pad: _padded(x, _widths(x.ndim, pad), mode)


def _gradient_of_pad_by(mode: str) -> Callable[..., Value]:
    return lambda _, g, x, pad: gradients("pad", (x, _widths(x.ndim, pad), mode, 0.0), g, [True])[0]


for _word, _mode in ("reflection", "reflect"), ("replication", "edge"):
    for _rank in 1, 2, 3:
        translates(f"{_word}_pad{_rank}d")(_pad_by(_mode))
        translates(f"{_word}_pad{_rank}d_backward")(_gradient_of_pad_by(_mode))


@translates("roll")
def _roll(_: Site, x: Value, shifts: Sequence[int], dims: Sequence[int] = ()) -> Value:
    return ops.roll(x, shifts, dims or None)


@translates("flip")
def _flip(site: Site, x: Value, dims: Sequence[int]) -> Value:
    for dim in dims if x.ndim > 0 else ():
        x = sliced(site, x, dim, None, None, -1)
    return ops.copy(x, "C")


@translates("repeat")
def _repeat(_: Site, x: Value, repeats: Sequence[int]) -> Value:
    added = len(repeats) - x.ndim
    axes = list(zip(repeats, (*[1] * added, *x.shape), (*[0] * added, *x._steps), strict=True))
    spread = x._restrided(
        [n for times, extent, _ in axes for n in (times, extent)],
        [n for *_, step in axes for n in (0, step)],
        0,
    )
    return reshaped(spread, [times * extent for times, extent, _ in axes])


translates("tril")(lambda _, x, diagonal=0: ops.tril(x, diagonal))
translates("triu")(lambda _, x, diagonal=0: ops.triu(x, diagonal))


def _overwritten(whole: Value, part: Value, source: Value) -> Value:
    """`whole` is new, so nothing else sees the write."""
    ops.copy(expanded(cast(source, whole.dtype), part.shape), out=part)
    return whole


@translates("slice_scatter")
def _slice_scatter(site: Site, x: Value, source: Value, *args: Any, **kwargs: Any) -> Value:
    whole = ops.copy(x)
    return _overwritten(whole, sliced(site, whole, *args, **kwargs), source)


@translates("select_scatter")
def _select_scatter(site: Site, x: Value, source: Value, dim: int, index: int) -> Value:
    whole = ops.copy(x)
    return _overwritten(whole, selected(site, whole, dim, index), source)


@translates("slice_backward")
def _slice_backward(site: Site, g: Value, sizes: Sequence[int], *how: int) -> Value:
    if list(g.shape) == list(sizes):
        return g
    whole = zeros_in(order_of(g), sizes, g.dtype)
    return _overwritten(whole, sliced(site, whole, *how), g)


@translates("select_backward")
def _select_backward(site: Site, g: Value, sizes: Sequence[int], dim: int, index: int) -> Value:
    whole = ops.zeros(sizes, g.dtype)
    return _overwritten(whole, selected(site, whole, dim, index), g)


def _not_negative(index: Value, size: int) -> Value:
    """The library would count a negative index from the end, where PyTorch reports it."""
    return ops.where(ops.less(index, 0), size, index)


def _within(x: Value, index: Value, dim: int | None = None) -> Value:
    """The part of x that an index reaches, off its axis."""
    shape = [x.shape[i] if i == dim else n for i, n in enumerate(index.shape)]
    return x._restrided(shape, x._steps, 0)


def _as_vector(index: Value, dim: int) -> Value | None:
    """An index that only repeats along the other axes, so that it names whole slices."""
    axes = enumerate(zip(index.shape, index._steps, strict=True))
    if index.size == 0 or any(i != dim and n > 1 and step != 0 for i, (n, step) in axes):
        return None
    return index._restrided([index.shape[dim]], [index._steps[dim]], 0)


@translates("gather")
def _gather(_: Site, x: Value, dim: int, index: Value, sparse_grad: bool = False) -> Value:
    if (vector := _as_vector(index, dim % x.ndim)) is not None:
        return ops.take(_within(x, index, dim % x.ndim), _not_negative(vector, x.shape[dim]), dim)
    return ops.take_along_axis(
        _within(x, index, dim % x.ndim), _not_negative(index, x.shape[dim]), dim
    )


def _scatter_by(op: Callable[..., Value], takes_slices: bool = False) -> Callable[..., Value]:
    def translation(_: Site, x: Value, dim: int, index: Value, source: Any) -> Value:
        require(
            _within(x, index, dim % x.ndim).shape == x.shape, "the index is narrower than the input"
        )
        values = source if isinstance(source, int | float) else _within(source, index)
        if takes_slices and (vector := _as_vector(index, dim % x.ndim)) is not None:
            index = vector
        return op(x, _not_negative(index, x.shape[dim]), cast(values, x.dtype), dim)

    return translation


translates("scatter.src scatter.value")(_scatter_by(ops.put_along_axis))
translates("scatter_add")(_scatter_by(ops.scatter_add, takes_slices=True))


@translates("index_select")
def _index_select(_: Site, x: Value, dim: int, index: Value) -> Value:
    return ops.take(x, _not_negative(reshaped(index, [index.size]), x.shape[dim]), dim)


def _along(index: Value, dim: int, shape: Sequence[int]) -> Value:
    """A vector of indices, repeated along the other axes of that shape."""
    flat = reshaped(index, [index.size])
    return flat._restrided(
        shape, [flat._steps[0] * (i == dim % len(shape)) for i in range(len(shape))], 0
    )


@translates("index_add")
def _index_add(_: Site, x: Value, dim: int, index: Value, source: Value, alpha: float = 1) -> Value:
    require(alpha == 1, "it scales the source")
    return ops.scatter_add(
        x, _not_negative(reshaped(index, [index.size]), x.shape[dim]), source, dim
    )


@translates("index_copy")
def _index_copy(_: Site, x: Value, dim: int, index: Value, source: Value) -> Value:
    return ops.put_along_axis(
        x, _along(_not_negative(index, x.shape[dim]), dim, source.shape), source, dim
    )


def _flat_index(x: Value, indices: Sequence[Value | None]) -> tuple[Value, Value, int]:
    """x with the indexed axes as one, an index for that axis, and its number."""
    axes = [axis for axis, index in enumerate(indices) if index is not None]
    require(all(indices[axis].dtype.kind == "i" for axis in axes), "an index is a mask")  # type: ignore[union-attr]
    require(axes[-1] - axes[0] < len(axes), "there is a slice between the indices")
    if len(axes) == 1:
        return x, indices[axes[0]], axes[0]
    flat, count = 0, math.prod(x.shape[axis] for axis in axes)
    for axis in axes:
        # It checks the range, and counts a negative index from the end.
        place = ops.take(ops.arange(x.shape[axis], dtype="int64"), indices[axis], 0)
        flat = place if axis == axes[0] else ops.add(ops.multiply(flat, x.shape[axis]), place)
    return reshaped(x, [*x.shape[: axes[0]], count, *x.shape[axes[-1] + 1 :]]), flat, axes[0]


@translates("index.Tensor _unsafe_index.Tensor")
def _index(_: Site, x: Value, indices: Sequence[Value | None]) -> Value:
    return ops.take(*_flat_index(x, indices))


@translates("index_put _unsafe_index_put")
def _index_put(
    _: Site, x: Value, indices: Sequence[Any], values: Value, accumulate: bool = False
) -> Value:
    if len(indices) == 1 and indices[0].dtype == np.bool_ and values.size == 1 and not accumulate:
        mask = reshaped(indices[0], [*indices[0].shape, *[1] * (x.ndim - indices[0].ndim)])
        return ops.where(mask, reshaped(values, ()), x)
    flat, index, axis = _flat_index(x, indices)
    before, after = flat.shape[:axis], flat.shape[axis + 1 :]
    shape = [*before, *index.shape, *after]
    values = reshaped(values, values.shape[max(values.ndim - len(shape), 0) :])
    values = reshaped(expanded(values, shape), [*before, index.size, *after])
    if accumulate:
        return reshaped(ops.scatter_add(flat, reshaped(index, [index.size]), values, axis), x.shape)
    index = _along(index, axis, values.shape)
    return reshaped(ops.put_along_axis(flat, index, values, axis), x.shape)


@translates("embedding")
def _embedding(_: Site, weight: Value, indices: Value, *__: Any) -> Value:
    return ops.embedding(indices, weight)


@translates("embedding_dense_backward")
def _embedding_backward(
    _: Site, g: Value, indices: Value, count: int, padding_idx: int, scales_by_frequency: bool
) -> Value:
    require(not scales_by_frequency, "it scales by frequency")
    arguments = (
        indices,
        ops.zeros((count, g.shape[-1]), g.dtype),
        None if padding_idx < 0 else padding_idx,
    )
    return gradients("embedding", arguments, g, [False, True])[1]
