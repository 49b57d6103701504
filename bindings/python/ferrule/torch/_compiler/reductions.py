"""Translations of reductions, scans, sorts and softmaxes."""

from collections.abc import Callable
from typing import Any

from ferrule.torch._compiler.table import (
    Site,
    Value,
    cast,
    ops,
    require,
    translates,
    widened,
)


def _axes(x: Value, dim: Any) -> Any:
    """To PyTorch, no axes are all."""
    return None if dim is None or dim in ([], ()) or x.ndim == 0 else dim


def _reduction(op: Callable[..., Value], converts: bool) -> Callable[..., Value]:
    def translation(
        site: Site, x: Value, dim: Any = None, keepdim: bool = False, dtype: Any = None
    ) -> Value:
        return cast(op(cast(x, site.dtype) if converts else x, _axes(x, dim), keepdim), site.dtype)

    return translation


translates("sum sum.dim_IntList")(_reduction(ops.sum, True))
translates("mean mean.dim")(_reduction(ops.mean, True))
translates("prod prod.dim_int")(_reduction(ops.prod, True))
translates("logsumexp")(_reduction(ops.logsumexp, True))
translates("max amax")(_reduction(ops.max, False))
translates("min amin")(_reduction(ops.min, False))
translates("argmax")(_reduction(ops.argmax, False))
translates("argmin")(_reduction(ops.argmin, False))
translates("any any.dim")(_reduction(ops.any, False))
translates("all all.dim")(_reduction(ops.all, False))


def _with_places(op: Callable[..., Value], find: Callable[..., Value]) -> Callable[..., Any]:
    return lambda _, x, dim, keepdim=False: tuple(f(x, _axes(x, dim), keepdim) for f in (op, find))


translates("max.dim")(_with_places(ops.max, ops.argmax))
translates("min.dim")(_with_places(ops.min, ops.argmin))


def _spread(op: Callable[..., Value], with_mean: bool) -> Callable[..., Any]:
    def translation(
        _: Site, x: Value, dim: Any = None, correction: Any = None, keepdim: bool = False
    ) -> Any:
        spread = op(x, _axes(x, dim), keepdim, 1 if correction is None else correction)
        return (spread, ops.mean(x, _axes(x, dim), keepdim)) if with_mean else spread

    return translation


for _name in "var", "std":
    translates(f"{_name}.correction")(_spread(getattr(ops, _name), False))
    translates(f"{_name}_mean.correction")(_spread(getattr(ops, _name), True))


@translates("linalg_vector_norm")
def _norm(
    site: Site, x: Value, ord: float = 2, dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> Value:
    require(ord in (1, 2), "the order is neither 1 nor 2")
    x = widened(cast(x, site.dtype))
    total = ops.sum(ops.abs(x) if ord == 1 else ops.square(x), _axes(x, dim), keepdim)
    return cast(total if ord == 1 else ops.sqrt(total), site.dtype)


@translates("cumsum")
def _cumsum(site: Site, x: Value, dim: int, dtype: Any = None) -> Value:
    return cast(ops.cumsum(cast(x, site.dtype), dim), site.dtype)


@translates("cumprod")
def _cumprod(site: Site, x: Value, dim: int, dtype: Any = None) -> Value:
    return cast(ops.cumprod(cast(x, site.dtype), dim), site.dtype)


@translates("topk")
def _topk(
    _: Site, x: Value, k: int, dim: int = -1, largest: bool = True, sorted: bool = True
) -> Any:
    require(sorted, "PyTorch's order is its own")
    return ops.topk(x, k, dim, largest)


@translates("sort sort.stable")
def _sort(_: Site, x: Value, dim: int = -1, descending: bool = False, stable: bool = True) -> Any:
    return ops.topk(x, x.shape[dim], dim, descending)


@translates("_softmax")
def _softmax(site: Site, x: Value, dim: int, half_to_float: bool) -> Value:
    return ops.softmax(cast(x, site.dtype), dim)


@translates("_log_softmax")
def _log_softmax(site: Site, x: Value, dim: int, half_to_float: bool) -> Value:
    return ops.log_softmax(cast(x, site.dtype), dim)


@translates("_safe_softmax")
def _safe_softmax(site: Site, x: Value, dim: int, dtype: Any = None) -> Value:
    is_hidden = ops.equal(ops.max(x, dim, True), float("-inf"))
    return ops.where(is_hidden, 0, ops.softmax(cast(x, site.dtype), dim))


@translates("_softmax_backward_data")
def _softmax_backward(site: Site, g: Value, y: Value, dim: int, _: Any) -> Value:
    g, y = widened(g), widened(y)
    mean = ops.sum(ops.multiply(g, y), _axes(g, dim), True)
    return cast(ops.multiply(ops.subtract(g, mean), y), site.dtype)


@translates("_log_softmax_backward_data")
def _log_softmax_backward(site: Site, g: Value, y: Value, dim: int, _: Any) -> Value:
    g = widened(g)
    shares = ops.multiply(ops.exp(widened(y)), ops.sum(g, _axes(g, dim), True))
    return cast(ops.subtract(g, shares), site.dtype)
