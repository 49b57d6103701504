"""Translations of elementwise ops and their gradients, and of ops that make a tensor."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from ferrule import _core
from ferrule._dtypes import is_floating
from ferrule.torch._compiler.table import (
    Site,
    Value,
    cast,
    expanded,
    gradients,
    ops,
    require,
    translates,
    widened,
)

# ATen's name, and the library's where that differs. They compute in the result's dtype.
_PLAIN = """
abs neg:negative sign sgn:sign sqrt rsqrt reciprocal exp expm1 log log2 log10 log1p sin cos tan sinh
cosh tanh asin:arcsin acos:arccos atan:arctan asinh:arcsinh acosh:arccosh atanh:arctanh erf erfc
erfinv lgamma floor ceil trunc round:rint relu sigmoid silu mish hardsigmoid hardswish
mul.Tensor:multiply mul.Scalar:multiply div.Tensor:divide div.Scalar:divide maximum minimum
atan2:arctan2 hypot logaddexp bitwise_not:invert bitwise_and.Tensor bitwise_and.Scalar
bitwise_or.Tensor bitwise_or.Scalar bitwise_xor.Tensor bitwise_xor.Scalar
"""
# These compute in the dtype of their arguments.
_PREDICATES = """
eq.Tensor:equal eq.Scalar:equal ne.Tensor:not_equal ne.Scalar:not_equal lt.Tensor:less
lt.Scalar:less le.Tensor:less_equal le.Scalar:less_equal gt.Tensor:greater gt.Scalar:greater
ge.Tensor:greater_equal ge.Scalar:greater_equal logical_and logical_or logical_xor logical_not isnan
isinf signbit
"""


def _by_name(op: Callable[..., Value], is_predicate: bool) -> Callable[..., Value]:
    def translation(site: Site, *arguments: Any) -> Value:
        dtype = site.promoted if is_predicate else site.dtype
        return op(*[cast(x, dtype) for x in arguments])

    return translation


for _names in _PLAIN, _PREDICATES:
    for _entry in _names.split():
        _name, _, _own = _entry.partition(":")
        translates(_name)(
            _by_name(getattr(ops, _own or _name.partition(".")[0]), _names is _PREDICATES)
        )


def _scaled(x: Any, factor: float) -> Any:
    if factor == 1:
        return x
    return ops.multiply(widened(x), factor) if isinstance(x, _core.DeviceView) else x * factor


def _combined(op: Callable[..., Value], site: Site, a: Any, b: Any, alpha: float) -> Value:
    a, b = cast(a, site.dtype), cast(b, site.dtype)
    return op(a, b) if alpha == 1 else cast(op(widened(a), _scaled(b, alpha)), site.dtype)


@translates("add.Tensor add.Scalar")
def _add(site: Site, a: Any, b: Any, alpha: float = 1) -> Value:
    return _combined(ops.add, site, a, b, alpha)


@translates("sub.Tensor sub.Scalar")
def _subtract(site: Site, a: Any, b: Any, alpha: float = 1) -> Value:
    return _combined(ops.subtract, site, a, b, alpha)


@translates("rsub.Tensor rsub.Scalar")
def _subtract_from(site: Site, a: Any, b: Any, alpha: float = 1) -> Value:
    return _combined(ops.subtract, site, b, a, alpha)


def _checked_divisor(site: Site, b: Any) -> Any:
    is_safe = is_floating(site.dtype) or (isinstance(b, int) and b != 0)
    require(is_safe, "PyTorch reports an integer division by zero")
    return cast(b, site.dtype)


@translates("floor_divide div.Tensor_mode div.Scalar_mode")
def _divide(site: Site, a: Any, b: Any, rounding_mode: str | None = "floor") -> Value:
    a, b = cast(a, site.dtype), _checked_divisor(site, b)
    if rounding_mode != "trunc":
        return ops.divide(a, b) if rounding_mode is None else ops.floor_divide(a, b)
    if is_floating(site.dtype):
        return ops.trunc(ops.divide(a, b))
    floor = ops.floor_divide(a, b)
    is_low = ops.logical_and(ops.less(floor, 0), ops.not_equal(ops.remainder(a, b), 0))
    return ops.add(floor, cast(is_low, site.dtype))


@translates("remainder.Tensor remainder.Scalar")
def _remainder(site: Site, a: Any, b: Any) -> Value:
    return ops.remainder(cast(a, site.dtype), _checked_divisor(site, b))


@translates("pow.Tensor_Scalar pow.Tensor_Tensor pow.Scalar")
def _power(site: Site, a: Any, b: Any) -> Value:
    a, b = cast(a, site.dtype), cast(b, site.dtype)
    is_number = not isinstance(b, _core.DeviceView)
    require(is_floating(site.dtype) or (is_number and b >= 0), "the exponent may be negative")
    if is_number and b in (0.5, -0.5):  # As in PyTorch, whose result for minus infinity shows it.
        return ops.sqrt(a) if b > 0 else ops.rsqrt(a)
    return ops.power(a, b)


@translates("where.self")
def _where(site: Site, condition: Value, a: Any, b: Any) -> Value:
    return ops.where(condition, cast(a, site.dtype), cast(b, site.dtype))


@translates("masked_fill.Scalar masked_fill.Tensor")
def _masked_fill(site: Site, x: Value, mask: Value, value: Any) -> Value:
    return ops.where(mask, cast(value, site.dtype), x)


@translates("clamp clamp.Tensor clamp_min clamp_min.Tensor")
def _clamp(site: Site, x: Value, min: Any = None, max: Any = None) -> Value:
    return ops.clip(*(cast(y, site.dtype) for y in (x, min, max)))


@translates("clamp_max clamp_max.Tensor")
def _clamp_max(site: Site, x: Value, max: Any) -> Value:
    return _clamp(site, x, None, max)


@translates("hardtanh")
def _hardtanh(site: Site, x: Value, min_val: float = -1, max_val: float = 1) -> Value:
    return _clamp(site, x, min_val, max_val)


@translates("nan_to_num")
def _nan_to_num(
    _: Site, x: Value, nan: Any = None, posinf: Any = None, neginf: Any = None
) -> Value:
    return ops.nan_to_num(x, nan=nan or 0.0, posinf=posinf, neginf=neginf)


@translates("gelu")
def _gelu(_: Site, x: Value, approximate: str = "none") -> Value:
    return ops.gelu(x, approximate)


@translates("leaky_relu")
def _leaky_relu(_: Site, x: Value, negative_slope: float = 0.01) -> Value:
    return ops.leaky_relu(x, negative_slope)


@translates("elu")
def _elu(_: Site, x: Value, alpha: float = 1, scale: float = 1, input_scale: float = 1) -> Value:
    require(input_scale == 1, "it scales its input")
    return cast(_scaled(ops.elu(x, alpha), scale), x.dtype)


@translates("softplus")
def _softplus(_: Site, x: Value, beta: float = 1, threshold: float = 20) -> Value:
    return ops.softplus(x, beta, threshold)


@translates("_prelu_kernel")
def _prelu(_: Site, x: Value, weight: Value) -> Value:
    return ops.where(ops.greater(x, 0), x, ops.multiply(x, weight))


# Gradients.


def _gradient_of(op: str) -> Callable[..., Value]:
    return lambda _, g, x, *attributes: gradients(op, (x, *attributes), g, [True])[0]


for _name in "silu", "mish", "hardsigmoid", "hardswish", "softplus":
    translates(f"{_name}_backward")(_gradient_of(_name))


@translates("gelu_backward")
def _gelu_backward(site: Site, g: Value, x: Value, approximate: str = "none") -> Value:
    return _gradient_of("gelu")(site, g, x, approximate)


@translates("threshold_backward")
def _threshold_backward(_: Site, g: Value, x: Value, threshold: float) -> Value:
    if threshold == 0:
        return gradients("relu", (x,), g, [True])[0]
    return ops.where(ops.less_equal(x, threshold), 0, g)


@translates("leaky_relu_backward")
def _leaky_relu_backward(_: Site, g: Value, x: Value, slope: float, is_result: bool) -> Value:
    require(slope >= 0 or not is_result, "the slope is negative")
    return gradients("leaky_relu", (x, slope), g, [True])[0]


@translates("elu_backward")
def _elu_backward(
    _: Site, g: Value, alpha: float, scale: float, input_scale: float, is_result: bool, x: Value
) -> Value:
    require(input_scale == 1 and not is_result, "it scales its input, or works in place")
    return cast(_scaled(gradients("elu", (x, alpha), g, [True])[0], scale), g.dtype)


@translates("hardtanh_backward")
def _hardtanh_backward(_: Site, g: Value, x: Value, low: float, high: float) -> Value:
    return ops.where(ops.less_equal(x, low), 0, ops.where(ops.greater_equal(x, high), 0, g))


@translates("sigmoid_backward")
def _sigmoid_backward(site: Site, g: Value, y: Value) -> Value:
    y = widened(y)
    return cast(ops.multiply(ops.multiply(widened(g), ops.subtract(1, y)), y), site.dtype)


@translates("tanh_backward")
def _tanh_backward(site: Site, g: Value, y: Value) -> Value:
    return cast(ops.multiply(widened(g), ops.subtract(1, ops.square(widened(y)))), site.dtype)


@translates("_prelu_kernel_backward")
def _prelu_backward(_: Site, g: Value, x: Value, weight: Value) -> tuple[Value, Value]:
    is_positive = ops.greater(x, 0)
    return ops.where(is_positive, g, ops.multiply(g, weight)), ops.where(
        is_positive, 0, ops.multiply(g, x)
    )


@translates("native_dropout_backward")
def _dropout_backward(_: Site, g: Value, mask: Value, scale: float) -> Value:
    return ops.multiply(ops.multiply(g, cast(mask, g.dtype)), scale)


# Copies and new tensors. A program has no writes, so a copy can be its source.


@translates("clone lift_fresh_copy _to_copy")
def _converted(site: Site, x: Value, **_: Any) -> Value:
    wraps = is_floating(x.dtype) and site.dtype == "uint8"  # As in PyTorch.
    return cast(ops.astype(x, "int64") if wraps else x, site.dtype)


@translates("copy")
def _copy(site: Site, like: Value, source: Value, non_blocking: bool = False) -> Value:
    return expanded(_converted(site, source), like.shape)


@translates("full")
def _full(site: Site, size: Sequence[int], fill_value: Any, **_: Any) -> Value:
    return expanded(ops.full((), fill_value, site.dtype), size)


def _filled_with(number: int, shape_of: Callable[..., Sequence[int]]) -> Callable[..., Value]:
    return lambda site, *args, **_: _full(site, shape_of(*args), number)


for _word, _number in ("zeros", 0), ("ones", 1), ("empty", 0):
    translates("empty.memory_format" if _word == "empty" else _word)(_filled_with(_number, tuple))
    translates(f"{_word}_like")(_filled_with(_number, lambda x: x.shape))
    translates(f"new_{_word}")(_filled_with(_number, lambda _, size: size))
translates("new_empty_strided")(_filled_with(0, lambda _, size, __: size))
translates("full_like")(lambda site, x, value, **_: _full(site, x.shape, value))
translates("new_full")(lambda site, _, size, value, **__: _full(site, size, value))
translates("scalar_tensor")(lambda site, value, **_: _full(site, (), value))


@translates("arange arange.start arange.start_step")
def _arange(site: Site, *numbers: Any, **_: Any) -> Value:
    start, stop, step = (0, *numbers, 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    require(is_floating(site.dtype) or all(n == int(n) for n in numbers), "a bound is fractional")
    steps = ops.arange(
        math.ceil((stop - start) / step), dtype="float64" if is_floating(site.dtype) else "int64"
    )
    own = float if is_floating(site.dtype) else int
    return cast(ops.add(ops.multiply(steps, own(step)), own(start)), site.dtype)
