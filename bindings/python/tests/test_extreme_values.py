"""Results that are of ordinary size although a step on the way to them is not."""

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_allclose

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")
NORMS = {
    "rms": lambda x: (fr.rms_norm, x),
    "layer": lambda x: (fr.layer_norm, x),
    "batch": lambda x: (fr.batch_norm, x.T),
    "batch of images": lambda x: (fr.batch_norm, x.reshape(1, len(x), 2, -1).copy()),
}


def first(results):
    return results[0] if isinstance(results, tuple) else results


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("repeats", [1, 3000])
@pytest.mark.parametrize(
    ("dtype", "size"),
    [("float32", 1e19), ("float32", 1e38), ("float64", 1e160), ("float64", 5e307)],
)
def test_a_norm_survives_squares_that_overflow(norm, repeats, dtype, size):
    unit = np.tile([[1.0, -1, 3, -3], [2, 2, -2, -2]], repeats)
    op, x = NORMS[norm]((unit * [[size], [1]]).astype(dtype))
    y, pullback = fr.vjp(op, x, eps=0.0)
    assert_allclose(first(y), NORMS[norm](unit / [[5**0.5], [2]])[1], rtol=1e-5)
    # A norm does not depend on the size, so its gradient is inversely proportional to that.
    cotangent = NORMS[norm](np.tile([[4.0, 0, 1, 2]] * 2, repeats))[1]
    expected = fr.vjp(op, NORMS[norm](unit)[1], eps=0.0)[1](cotangent)[0]
    sizes = NORMS[norm](np.ones_like(unit) * [[size], [1]])[1]
    assert_allclose(pullback(cotangent.astype(dtype))[0] * sizes, expected, atol=1e-4)


@pytest.mark.parametrize(("dtype", "size"), [("float32", 1e30), ("float64", 1e200)])
def test_a_deviation_survives_squares_that_overflow(dtype, size):
    assert_allclose(fr.std(np.array([1, -1, 3, -3], dtype) * size), 5**0.5 * size, rtol=1e-6)


@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
@pytest.mark.parametrize("op", ["add", "subtract", "multiply", "divide"])
@pytest.mark.parametrize("number", [65536.0, 70001, 1e-8, 1.003, 0.1])
def test_a_plain_number_is_not_rounded_to_16_bits(dtype, op, number):
    x = np.concatenate([[0.001, -60000], np.linspace(-3, 3, 300)]).astype(dtype)
    for order in 1, -1:
        with np.errstate(over="ignore"):
            exact = getattr(np, op)(*(x.astype(np.float64), number)[::order])
            expected = np.where(np.isinf(exact.astype(dtype)), exact * np.inf, exact)
        found = getattr(fr, op)(*(x, number)[::order])
        assert found.dtype == dtype
        assert_allclose(
            found.astype(float), expected, 0.501 * float(ml_dtypes.finfo(dtype).eps), 3e-8
        )


def test_a_loss_scale_reaches_the_gradient_whole():
    y, pullback = fr.vjp(fr.multiply, np.float16([0.001]), 65536.0)
    assert y.tolist() == pullback(np.float16([0.001]))[0].tolist() == [65.5625]


# The op, its inputs, the cotangent, and the gradients, all of which float32 holds.
DERIVATIVES = [
    (fr.reciprocal, [1e-25], 1e-30, [-1e20]),
    (fr.reciprocal, [1e25], 1e30, [-1e-20]),
    (fr.rsqrt, [1e-30], 1e-20, [-5e24]),
    (fr.arctan, [1e25], 1e30, [1e-20]),
    (fr.square, [3e38], 1e-10, [6e28]),
    (fr.exp, [100.0], 1e-30, [2.6881171e13]),
    (fr.log, [1e-40], 1e-10, [1.0000054e30]),
    (fr.divide, [1e30, 1e-10], 1e-30, [1e-20, -1e20]),
    (fr.divide, [1e30, 1e25], 1e30, [1e5, -1e10]),
    (fr.power, [1e-20, -2.0], 1e-30, [-2e30, -4.6051702e11]),
]


@pytest.mark.parametrize(("op", "inputs", "cotangent", "expected"), DERIVATIVES)
@pytest.mark.parametrize("length", [1, 1001])
def test_a_finite_gradient_does_not_overflow(op, inputs, cotangent, expected, length):
    _, pullback = fr.vjp(op, *(np.full(length, x, np.float32) for x in inputs))
    found = pullback(np.full(length, cotangent, np.float32))
    assert_allclose(np.transpose(found), [expected] * length, rtol=2e-5)


def test_a_squared_errors_gradient_survives_a_difference_that_overflows():
    _, pullback = fr.vjp(fr.mse_loss, np.float32([3e38]), np.float32([-3e38]))
    assert_allclose(pullback(1e-10), [[1.2e29], [-1.2e29]], rtol=1e-6)


def test_a_number_as_the_cotangent_is_not_rounded_to_16_bits():
    x = np.ones(8, np.float16)
    for call, expected in [
        ((fr.mean, x), 8192),
        ((fr.mse_loss, x, 0 * x), 16384),
        ((fr.cross_entropy, np.zeros((8, 2), np.float16), [1] * 8), 4096),
    ]:
        gradient = fr.vjp(*call)[1](65536.0)[0]
        assert (gradient.dtype, gradient.flat[0]) == (np.float16, expected)


@pytest.mark.parametrize("transform", [lambda clip: clip, fr.compile])
@pytest.mark.parametrize(("size", "power"), [(2e19, 2), (1e5, 8), (1e-30, 2), (1e-3, 20), (0, 2)])
def test_the_norm_of_gradients_whose_powers_do_not_fit(transform, size, power):
    grad = np.full(2, size, np.float32)
    norm = transform(lambda grad: fr.clip_grad_norm([grad], 1, power))(grad)
    np.testing.assert_allclose(norm, size * 2 ** (1 / power), 1e-5)
    np.testing.assert_allclose(grad, min(size, 2 ** (-1 / power)), 1e-5)
