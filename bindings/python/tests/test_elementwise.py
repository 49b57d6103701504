"""The unary ops, activations and binary ops against NumPy and SciPy in float64."""

import numpy as np
import pytest
import scipy.special as sc
from dense import (
    DTYPES,
    FLOATS,
    INTEGERS,
    NUMBERS,
    array,
    assert_close,
    assert_equal,
    assert_gradient,
    broadcast_operand,
    cases,
    exact,
    is_floating,
    output,
    relaid,
    rounded,
    values,
)

import ferrule as fr

pytestmark = [
    pytest.mark.usefixtures("backend"),
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
]
BITS = [*INTEGERS, "bool"]
ANY, POSITIVE = (-4, 4), (0.3, 9)
SPECIAL = [0.0, -0.0, np.inf, -np.inf, np.nan, 1, -1, -2.5, 1e-40, 100]


def gelu_by_tanh(x):
    return x * sc.expit(2 * np.sqrt(2 / np.pi) * (x + 0.044715 * x**3))


# The op's attributes, its definition, and where that is smooth.
FUNCTIONS = {
    **{
        name: ({}, getattr(np, name), POSITIVE)
        for name in ("sqrt", "reciprocal", "log", "log2", "log10", "log1p")
    },
    **{
        name: ({}, getattr(np, name), ANY)
        for name in ("exp", "expm1", "sin", "cos", "arctan", "tanh", "sinh", "cosh", "arcsinh")
    },
    **{name: ({}, getattr(np, name), (-0.95, 0.95)) for name in ("arcsin", "arccos", "arctanh")},
    "arccosh": ({}, np.arccosh, (1.1, 9)),
    "erfc": ({}, sc.erfc, (-4, 2)),
    "erfinv": ({}, sc.erfinv, (-0.98, 0.98)),
    "elu": ({"alpha": 0.7}, lambda x: np.where(x > 0, x, 0.7 * np.expm1(x)), ANY),
    "mish": ({}, lambda x: x * np.tanh(np.logaddexp(0, x)), (-9, 9)),
    "hardsigmoid": ({}, lambda x: np.clip(x + 3, 0, 6) / 6, ANY),
    "hardswish": ({}, lambda x: x * np.clip(x + 3, 0, 6) / 6, ANY),
    "rsqrt": ({}, lambda x: 1 / np.sqrt(x), POSITIVE),
    "tan": ({}, np.tan, (-1.4, 1.4)),
    "erf": ({}, sc.erf, ANY),
    "lgamma": ({}, sc.gammaln, (2.5, 30)),
    "digamma": ({}, sc.digamma, (2, 30)),
    "polygamma": ({"n": 2}, lambda x: sc.polygamma(2, x), POSITIVE),
    "relu": ({}, lambda x: np.maximum(x, 0), ANY),
    "leaky_relu": ({"negative_slope": 0.2}, lambda x: np.where(x > 0, x, 0.2 * x), ANY),
    "sigmoid": ({}, sc.expit, (-9, 9)),
    "silu": ({}, lambda x: x * sc.expit(x), ANY),
    "softplus": (
        {"beta": 2, "threshold": 6},
        lambda x: np.where(x > 3, x, np.logaddexp(0, 2 * x) / 2),
        ANY,
    ),
    "gelu": ({}, lambda x: x * sc.ndtr(x), (-2, 4)),
    "gelu tanh": ({"approximate": "tanh"}, gelu_by_tanh, (-1, 4)),
}
# The dtypes in which these are exact, or correctly rounded.
UNARY = {
    "negative": NUMBERS,
    "abs": DTYPES,
    "sign": NUMBERS,
    "square": NUMBERS,
    **dict.fromkeys(("positive", "floor", "ceil", "trunc"), NUMBERS),
    "rint": FLOATS,
    "invert": BITS,
    **dict.fromkeys(("logical_not", "isnan", "isinf", "isfinite", "signbit"), DTYPES),
}
BINARY = {
    "subtract": NUMBERS,
    "divide": FLOATS,
    **dict.fromkeys(("add", "multiply", "maximum", "minimum", "equal", "not_equal"), DTYPES),
    **dict.fromkeys(("less", "less_equal", "greater", "greater_equal"), DTYPES),
    **dict.fromkeys(("logical_and", "logical_or", "logical_xor"), DTYPES),
    **dict.fromkeys(("floor_divide", "remainder"), NUMBERS),
    **dict.fromkeys(("bitwise_and", "bitwise_or", "bitwise_xor"), BITS),
    **dict.fromkeys(("left_shift", "right_shift"), INTEGERS),
    "copysign": FLOATS,
}


def each_dtype(table):
    return [(name, kind) for name, kinds in table.items() for kind in kinds]


def by_numpy(function, *operands):
    """In float64 and rounded, or for integers and bools in their own dtype."""
    kind = operands[-1].dtype
    if not is_floating(kind):
        return function(*operands)
    result = np.asarray(function(*map(exact, operands)))
    return result if result.dtype == bool else rounded(result, kind)


@pytest.mark.parametrize("kind", FLOATS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function(name, kind):
    options, definition, domain = FUNCTIONS[name]
    op = getattr(fr, name.split()[0])
    for rng, shape in cases(each=1, most=200):
        x = array(rng, shape, kind, *domain)
        assert_close(op(x, **options), definition(exact(x)), kind, 8 if x.itemsize > 2 else 0.51)
        if kind == "float64":
            assert_gradient(op, x, **options)


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"polygamma", "lgamma"}))
def test_a_function_at_special_values(name, dtype):
    options, definition, _ = FUNCTIONS[name]
    x = np.array(SPECIAL, dtype)
    expected = definition(exact(x))
    if name.startswith(("silu", "gelu", "mish", "hardswish")):
        expected[3] = 0  # The limit, where the formula gives NaN.
    scale = np.maximum(abs(expected), name == "gelu tanh")
    assert_close(getattr(fr, name.split()[0])(x, **options), expected, dtype, 16, scale)


@pytest.mark.parametrize("n", [0, 1, 2, 3, 6, 20])
def test_polygamma_on_both_sides_of_zero(n, dtype):
    x = np.array([-40.3, -7.75, -2.125, -0.3, 0.25, 1.4, 3, 77, 1e4], dtype)
    # SciPy's polygamma takes no negative numbers, so they step up by the recurrence.
    steps = exact(x)[:, None] + np.arange(50)
    terms = (-1) ** (n + 1) * sc.factorial(n) / steps ** (n + 1)
    tail = sc.polygamma(n, exact(x) + 50)
    scale = abs(terms).sum(1) + abs(tail)
    assert_close(fr.polygamma(x, n), terms.sum(1) + tail, dtype, 8 + n, scale)


def test_lgamma_of_negative_numbers(dtype):
    x = np.array([-170.5, -7.75, -2.457, -1e-20, 1e-30, 1, 2, 1e30], dtype)
    expected = sc.gammaln(exact(x))
    assert_close(fr.lgamma(x), expected, dtype, 8, 1 + abs(expected))


@pytest.mark.parametrize(("name", "kind"), each_dtype(UNARY))
def test_an_exact_unary_op(name, kind):
    for rng, shape in cases(each=1, most=200):
        x = array(rng, shape, kind)
        expected = np.asarray(by_numpy(getattr(np, name), x))
        assert_equal(getattr(fr, name)(x), expected)
        if expected.dtype == "float64":
            assert_gradient(getattr(fr, name), x)


@pytest.mark.parametrize("kind", DTYPES)
def test_nan_to_num(kind):
    x = rounded(SPECIAL if is_floating(kind) else [0, 1], kind)
    options = {"nan": 3, "posinf": 5, "neginf": -7}
    assert_equal(fr.nan_to_num(x, **options), by_numpy(lambda x: np.nan_to_num(x, **options), x))
    if kind != "bfloat16":  # NumPy does not know its limits.
        assert_equal(fr.nan_to_num(x), np.nan_to_num(x))


@pytest.mark.parametrize("kind", FLOATS)
def test_prelu(kind):
    for rng, shape in cases(most=200):
        x, weight = array(rng, shape, kind), array(rng, shape[1:2] or (1,), kind)
        slopes = weight.reshape((-1, *[1] * (len(shape) - 2)) if len(shape) > 1 else ())
        assert_equal(
            fr.prelu(x, weight), by_numpy(lambda x, a: np.where(x > 0, x, a * x), x, slopes)
        )
        if kind == "float64":
            assert_gradient(fr.prelu, x, weight)


@pytest.mark.parametrize(("name", "kind"), each_dtype(BINARY))
def test_a_binary_op(name, kind):
    op = getattr(fr, name)
    for rng, shape in cases(each=1, most=200):
        a, b = (array(rng, broadcast_operand(rng, shape), kind) for _ in range(2))
        expected = np.asarray(by_numpy(getattr(np, name), a, b))
        assert_equal(op(a, b), expected)
        assert_equal(op(a, b, out=output(rng, expected.shape, expected.dtype)), expected)
        if expected.dtype == "float64":
            assert_gradient(op, a, np.asarray(b + np.sign(b) / 2))


@pytest.mark.parametrize("kind", FLOATS)
@pytest.mark.parametrize("name", ["arctan2", "hypot", "logaddexp"])
def test_a_function_of_two(name, kind):
    for rng, shape in cases(each=1, most=200):
        a, b = (array(rng, broadcast_operand(rng, shape), kind) for _ in range(2))
        expected = getattr(np, name)(exact(a), exact(b))
        scale = abs(expected) + (name == "logaddexp")
        assert_close(getattr(fr, name)(a, b), expected, kind, 4, scale)
        if kind == "float64":
            assert_gradient(getattr(fr, name), a, b)


@pytest.mark.parametrize(
    "name",
    ["arctan2", "hypot", "logaddexp", "floor_divide", "remainder", "copysign", "nextafter"],
)
def test_each_pair_of_special_values(name, dtype):
    x = np.array([*SPECIAL, np.finfo(dtype).max / 2], dtype)
    found, expected = getattr(fr, name)(x[:, None], x), getattr(np, name)(x[:, None], x)
    assert_close(found, expected, dtype, 0 if name in ("nextafter", "remainder") else 4)
    assert_equal(np.signbit(found[expected == 0]), np.signbit(expected[expected == 0]))


@pytest.mark.parametrize("kind", INTEGERS)
@pytest.mark.parametrize("name", ["floor_divide", "remainder", "left_shift", "right_shift"])
def test_integers_at_their_limits(name, kind):
    low, high = np.iinfo(kind).min, np.iinfo(kind).max
    x = np.array([low, low + 1, -7, -1, 0, 1, 3, 8, 31, 32, 63, 64, high - 1, high]).astype(kind)
    assert_equal(getattr(fr, name)(x[:, None], x), getattr(np, name)(x[:, None], x))
    for b in x:
        assert_equal(getattr(fr, name)(np.tile(x, 5), int(b)), getattr(np, name)(np.tile(x, 5), b))


@pytest.mark.parametrize("kind", NUMBERS)
def test_power(kind):
    for rng, shape in cases(each=1, most=200):
        if is_floating(kind):
            a, b = array(rng, shape, kind, 0.2, 9), array(rng, shape[1:], kind, -3, 3)
            assert_close(fr.power(a, b), exact(a) ** exact(b), kind, 2)
        else:
            a, b = array(rng, shape, kind), array(rng, shape[1:], kind, 0, 70)
            assert_equal(fr.power(a, b), a**b)
        if kind == "float64":
            assert_gradient(fr.power, a, b)


@pytest.mark.parametrize("kind", DTYPES)
def test_where_and_clip(kind):
    for rng, shape in cases(each=1, most=200):
        a, b, c = (array(rng, broadcast_operand(rng, shape), kind) for _ in range(3))
        mask = array(rng, shape, bool)
        assert_equal(fr.where(mask, a, b), np.where(mask, a, b))
        assert_equal(fr.clip(a, b, c), by_numpy(np.clip, a, b, c))
        assert_equal(fr.clip(a, None, c), by_numpy(np.minimum, a, c))
        if kind == "float64":
            assert_gradient(fr.where, mask, a, b)
            assert_gradient(fr.clip, a, b, c)


@pytest.mark.parametrize("kind", ["int32", "int64", "uint8"])
def test_integers_wrap(kind):
    x = np.array([np.iinfo(kind).min, np.iinfo(kind).max], kind)
    for name in ("negative", "abs", "square"):
        assert_equal(getattr(fr, name)(x), getattr(np, name)(x))
    for name in ("add", "subtract", "multiply"):
        assert_equal(getattr(fr, name)(x, x[1:]), getattr(np, name)(x, x[1:]))


def test_any_overlap_of_out_gives_the_right_answer(dtype):
    rng = np.random.default_rng(0)
    for pick in (lambda x: x, lambda x: x.T, lambda x: x[::-1], lambda x: x[3]):
        x = relaid(rng, values(rng, (70, 70), dtype))
        expected = x + pick(x)
        assert_equal(fr.add(x, pick(x), out=x), expected)


def test_log2_is_exact_at_every_power_of_two(dtype):
    info = np.finfo(dtype)
    exponents = np.arange(info.minexp - info.nmant, info.maxexp)
    assert fr.log2(np.ldexp(np.ones(1, dtype), exponents)).tolist() == exponents.tolist()
