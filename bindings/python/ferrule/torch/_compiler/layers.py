"""Translations of products, convolutions, norms, pooling and attention, and of their gradients."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ferrule.torch._compiler.table import (
    Site,
    Value,
    cast,
    channels_last,
    gradients,
    ops,
    order_of,
    require,
    reshaped,
    translates,
    widened,
    zeros_in,
)
from ferrule.torch._compiler.views import transposed


@translates("mm bmm")
def _product(_: Site, a: Value, b: Value) -> Value:
    return ops.matmul(a, b)


@translates("addmm")
def _addmm(site: Site, bias: Value, a: Value, b: Value, beta: float = 1, alpha: float = 1) -> Value:
    if beta == alpha == 1 and bias.shape == b.shape[1:] and site.dtype.kind not in "iub":
        return ops.linear(a, transposed(site, b), bias)
    product = ops.multiply(widened(ops.matmul(a, b)), alpha)
    return cast(
        product if beta == 0 else ops.add(product, ops.multiply(widened(bias), beta)), site.dtype
    )


def _convolution_call(
    x: Value,
    weight: Value,
    bias: Value | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    is_transposed: bool,
    output_padding: Sequence[int],
    groups: int,
) -> tuple[str, tuple[Any, ...]]:
    spatial = weight.ndim - 2
    require(spatial < 3 or not is_transposed, "it is transposed in three dimensions")
    inputs = channels_last(x, spatial), weight, bias, stride, padding
    if is_transposed:
        return f"conv_transpose{spatial}d", (*inputs, output_padding, groups, dilation, None)
    return f"conv{spatial}d", (*inputs, dilation, groups, None)


@translates("convolution")
def _convolution(_: Site, *arguments: Any) -> Value:
    op, given = _convolution_call(*arguments)
    return getattr(ops, op)(*given)


@translates("convolution_backward")
def _convolution_backward(_: Site, g: Value, x: Value, weight: Value, *rest: Any) -> list[Value]:
    _, *settings, wanted = rest
    bias = ops.zeros(g.shape[1], g.dtype) if wanted[2] else None
    op, given = _convolution_call(x, weight, bias, *settings)
    return gradients(op, given, channels_last(g, weight.ndim - 2), wanted)


def _alike(x: Value, *others: Value | None) -> list[Value]:
    """The norms take 16-bit activations beside float32 parameters."""
    is_mixed = any(other is not None and other.dtype != x.dtype for other in others)
    return [widened(y) if is_mixed else y for y in (x, *others)]


@translates("_native_batch_norm_legit_no_training")
def _batch_norm_inference(
    site: Site, x: Value, weight: Any, bias: Any, mean: Value, var: Value, _: float, eps: float
) -> tuple[Value, ...]:
    given = _alike(x, weight, bias, mean, var)
    nothing = ops.zeros(0, given[0].dtype)
    return cast(ops.batch_norm_inference(*given, eps), site.dtype), nothing, nothing


@translates("_native_batch_norm_legit_functional")
def _batch_norm(
    site: Site,
    x: Value,
    weight: Any,
    bias: Any,
    mean: Any,
    var: Any,
    training: bool,
    momentum: float,
    eps: float,
) -> tuple[Value, ...]:
    if not training:
        return *_batch_norm_inference(site, x, weight, bias, mean, var, momentum, eps), mean, var
    y, own_mean, own_var = ops.batch_norm(*_alike(x, weight, bias, mean, var)[:3], eps)
    results = cast(y, site.dtype), own_mean, ops.rsqrt(ops.add(own_var, eps))
    if mean is None:
        return results
    count = x.size // x.shape[1]
    pairs = (mean, own_mean, momentum), (var, own_var, momentum * count / (count - 1))
    moved = [
        cast(
            ops.add(ops.multiply(widened(old), 1 - momentum), ops.multiply(widened(new), share)),
            old.dtype,
        )
        for old, new, share in pairs
    ]
    return *results, *moved


@translates("_native_batch_norm_legit.no_stats")
def _batch_norm_alone(
    site: Site, x: Value, weight: Any, bias: Any, *settings: Any
) -> tuple[Value, ...]:
    return _batch_norm(site, x, weight, bias, None, None, *settings)


def _norm_gradients(
    op: str,
    g: Value,
    x: Value,
    weight: Any,
    size: int,
    rest: tuple[Any, ...],
    wanted: Sequence[bool],
) -> list[Value]:
    """`rest` has the op's arguments after the bias."""
    dtype, (x, weight, g) = x.dtype, _alike(x, weight, g)
    if weight is None and wanted[1]:
        weight = ops.ones(size, x.dtype)
    arguments = x, weight, ops.zeros(size, x.dtype), *(cast(y, x.dtype) for y in rest)
    dx, *others = gradients(op, arguments, g, wanted)
    return [cast(dx, dtype), *others]


@translates("native_batch_norm_backward", ignores=(5, 6))
def _batch_norm_backward(
    _: Site, g: Value, x: Value, weight: Any, mean: Any, var: Any, *rest: Any
) -> list[Value]:
    training, eps, wanted = rest[-3:]
    op, others = ("batch_norm", (eps,)) if training else ("batch_norm_inference", (mean, var, eps))
    return _norm_gradients(op, g, x, weight, x.shape[1], others, wanted)


def _as_lines(x: Value | None, count: int) -> Value:
    """With its last axes as one."""
    return (
        x
        if x is None or count == 1
        else reshaped(x, [*x.shape[:-count], math.prod(x.shape[-count:])])
    )


def _statistics(site: Site, x: Value, axes: Sequence[int], eps: float) -> list[Value]:
    if site.used <= {0}:
        return [None, None]
    return [ops.mean(x, axes, True), ops.rsqrt(ops.add(ops.var(x, axes, True), eps))]


@translates("native_layer_norm")
def _layer_norm(
    site: Site, x: Value, shape: Sequence[int], weight: Any, bias: Any, eps: float
) -> list[Value]:
    given = _alike(x, weight, bias)
    y = reshaped(ops.layer_norm(*(_as_lines(y, len(shape)) for y in given), eps), x.shape)
    return [cast(y, site.dtype), *_statistics(site, given[0], range(-len(shape), 0), eps)]


@translates("native_layer_norm_backward", ignores=(3, 4))
def _layer_norm_backward(
    _: Site, g: Value, x: Value, shape: Sequence[int], *rest: Any, eps: float | None = None
) -> list[Value]:
    weight, wanted = rest[-3], rest[-1]
    require(eps is not None, "its forward op is not in the graph")
    lines = [_as_lines(y, len(shape)) for y in (g, x, weight)]
    found = _norm_gradients("layer_norm", *lines, math.prod(shape), (eps,), wanted)  # type: ignore[call-arg]
    shapes = x.shape, shape, shape
    return [y if y is None else reshaped(y, own) for y, own in zip(found, shapes, strict=True)]


@translates("native_group_norm")
def _group_norm(site: Site, x: Value, weight: Any, bias: Any, *rest: Any) -> list[Value]:
    items, _, _, groups, eps = rest
    x, weight, bias = _alike(x, weight, bias)
    y = cast(ops.group_norm(x, groups, weight, bias, eps), site.dtype)
    if site.used <= {0}:
        return [y, None, None]
    statistics = _statistics(
        site, reshaped(x, [items, groups, x.size // (items * groups)]), [2], eps
    )
    return [y, *(reshaped(s, [items, groups]) for s in statistics)]


@translates("native_group_norm_backward", ignores=(2, 3))
def _group_norm_backward(
    _: Site, g: Value, x: Value, *rest: Any, eps: float | None = None
) -> list[Value]:
    _, _, weight, _, channels, _, groups, wanted = rest
    require(eps is not None, "its forward op is not in the graph")
    return _norm_gradients("group_norm", g, x, weight, channels, (groups, eps), wanted)


def _max_pool(spatial: int) -> Callable[..., Any]:
    def translation(
        site: Site,
        x: Value,
        size: Any,
        stride: Any = (),
        padding: Any = 0,
        dilation: Any = 1,
        ceil_mode: bool = False,
    ) -> Any:
        pool = getattr(ops, f"max_pool{spatial}d")
        found = pool(
            channels_last(x, spatial),
            size,
            stride or None,
            padding,
            dilation,
            ceil_mode,
            return_indices=1 in site.used,
        )
        return found if 1 in site.used else (found, None)

    return translation


def _max_pool_backward(spatial: int) -> Callable[..., Value]:
    def translation(_: Site, g: Value, x: Value, size: Any, stride: Any, *rest: Any) -> Value:
        arguments = channels_last(x, spatial), size, stride or None, *rest[:3]
        return gradients(f"max_pool{spatial}d", arguments, channels_last(g, spatial), [True])[0]

    return translation


def _average_call(
    x: Value,
    size: Any,
    stride: Any = (),
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> tuple[Any, ...]:
    return x, size, stride or None, padding, ceil_mode, count_include_pad, divisor_override


def _register_pools(spatial: int) -> None:
    average, adaptive = f"avg_pool{spatial}d", f"adaptive_avg_pool{spatial}d"
    translates(f"max_pool{spatial}d_with_indices")(_max_pool(spatial))
    translates(f"max_pool{spatial}d_with_indices_backward", ignores=(7,))(
        _max_pool_backward(spatial)
    )
    largest = f"adaptive_max_pool{spatial}d"
    translates(largest)(lambda _, x, size: getattr(ops, largest)(x, size, return_indices=True))
    translates(f"{largest}_backward", ignores=(2,))(
        lambda _, g, x, __: gradients(largest, (x, g.shape[-spatial:]), g, [True])[0]
    )
    translates(average)(lambda _, *args: getattr(ops, average)(*_average_call(*args)))
    translates(f"{average}_backward")(
        lambda _, g, *args: gradients(average, _average_call(*args), g, [True])[0]
    )
    translates(f"_{adaptive}")(lambda _, x, size: getattr(ops, adaptive)(x, size))
    translates(f"_{adaptive}_backward")(
        lambda _, g, x: gradients(adaptive, (x, g.shape[-spatial:]), g, [True])[0]
    )


_register_pools(2)
_register_pools(3)


def attended(q: Value, k: Value, v: Value, *rest: Any) -> Value:
    """In the memory order of the queries, whose heads are then joined again without a copy."""
    order = order_of(q)
    if q.shape[:-2] != k.shape[:-2] or k.shape[:-2] != v.shape[:-2] or order[-1] != q.ndim - 1:
        return ops.attention(q, k, v, *rest)
    return ops.attention(q, k, v, *rest, out=zeros_in(order, [*q.shape[:-1], v.shape[-1]], q.dtype))


def _attention_call(
    q: Value, k: Value, v: Value, p: float, is_causal: bool, mask: Any, scale: float | None
) -> tuple[Any, ...]:
    require(p == 0 and q.shape[:-2] == k.shape[:-2], "it has dropout, or groups of heads")
    require(not is_causal or q.shape[-2] == k.shape[-2], "it is causal and not square")
    return q, k, v, mask, is_causal, scale, 0.0, None


@translates("_scaled_dot_product_flash_attention_for_cpu")
def _attention(
    _: Site,
    q: Value,
    k: Value,
    v: Value,
    p: float = 0,
    is_causal: bool = False,
    attn_mask: Any = None,
    scale: Any = None,
) -> tuple[Value, None]:
    return attended(*_attention_call(q, k, v, p, is_causal, attn_mask, scale)), None


@translates("_scaled_dot_product_flash_attention_for_cpu_backward", ignores=(4, 5))
def _attention_backward(
    _: Site,
    g: Value,
    q: Value,
    k: Value,
    v: Value,
    *rest: Any,
    attn_mask: Any = None,
    scale: Any = None,
) -> list[Value]:
    p, is_causal = rest[-2:]
    return gradients(
        "attention", _attention_call(q, k, v, p, is_causal, attn_mask, scale), g, [True] * 3
    )
