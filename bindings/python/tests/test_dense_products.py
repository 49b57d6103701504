"""matmul in every dtype, and linear, against NumPy in float64."""

import numpy as np
import pytest
import scipy.special as sc
from dense import (
    DTYPES,
    FLOATS,
    array,
    assert_close,
    assert_equal,
    assert_gradient,
    broadcast_operand,
    cases,
    exact,
    is_floating,
)

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")
ACTIVATIONS = {
    None: lambda x: x,
    "relu": lambda x: np.maximum(x, 0),
    "gelu": lambda x: x * sc.ndtr(x),
    "silu": lambda x: x * sc.expit(x),
    "sigmoid": sc.expit,
    "tanh": np.tanh,
}


@pytest.mark.parametrize("kind", DTYPES)
def test_matmul(kind):
    for rng, shape in cases(ranks=range(1, 7), most=400):
        a = array(rng, shape, kind)
        b = array(rng, (*broadcast_operand(rng, shape[:-2]), shape[-1], 19), kind)
        if is_floating(kind):
            scale = abs(exact(a)) @ abs(exact(b))
            assert_close(fr.matmul(a, b), exact(a) @ exact(b), kind, 4, scale)
        else:
            assert_equal(fr.matmul(a, b), a @ b)
        if kind == "float64":
            assert_gradient(fr.matmul, a, b)


@pytest.mark.parametrize("kind", ["float16", "bfloat16"])
def test_halves_are_summed_in_float32(kind):
    ones = np.ones(4096, kind)
    assert fr.matmul(ones, ones) == fr.sum(ones) == fr.linear(ones, ones[None]) == 4096


@pytest.mark.parametrize("kind", FLOATS)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_linear(kind, activation):
    for rng, shape in cases(ranks=range(1, 7), most=400):
        n = int(rng.choice([1, 9, 70]))
        x, weight = array(rng, shape, kind), array(rng, (n, shape[-1]), kind)
        bias = array(rng, (n,), kind) if rng.integers(3) else None
        offset = 0 if bias is None else exact(bias)
        expected = ACTIVATIONS[activation](exact(x) @ exact(weight).T + offset)
        scale = 1 + abs(exact(x)) @ abs(exact(weight)).T + abs(offset)
        assert_close(fr.linear(x, weight, bias, activation), expected, kind, 4, scale)
        if bias is not None:
            layer = fr.plan(fr.linear, x, weight, bias, activation, constant=(1, 2))
            assert_close(layer(x), expected, kind, 4, scale)
        if kind == "float64":
            assert_gradient(fr.linear, x, weight, bias, activation)
