"""16-bit floats in products and layers, alone and beside float32, against float64."""

import itertools

import numpy as np
import pytest
import scipy.sparse as sp
from dense import HALVES, array, assert_close, assert_equal, exact, values

import ferrule as fr

pytestmark = pytest.mark.parametrize("half", HALVES)
SIZES = [(1, 70, 33), (3, 257, 130), (9, 1, 5), (40, 131, 67), (130, 600, 49), (2, 0, 3)]


def assert_product(found, a, b, dtype, bias=0):
    """Sums in float32, and one rounding to the dtype."""
    expected, size = exact(a) @ exact(b) + bias, abs(exact(a)) @ abs(exact(b)) + abs(bias)
    if dtype != "float32":
        size = abs(expected) + size * 2**-10
    assert_close(found, expected, dtype, 8 if dtype == "float32" else 0.6, size)


@pytest.mark.parametrize("narrow", ["a", "b", "both"])
@pytest.mark.parametrize(("m", "k", "n"), SIZES)
def test_products(backend, half, narrow, m, k, n):
    rng = np.random.default_rng([m, k, n])
    dtype = half if narrow == "both" else "float32"
    for make in values, array, array:
        a = make(rng, (m, k), "float32" if narrow == "b" else half)
        b = make(rng, (n, k), "float32" if narrow == "a" else half)
        bias = make(rng, (n,), b.dtype)
        assert_product(fr.matmul(a, b.T), a, b.T, dtype)
        assert_product(fr.matmul(a, b.T.copy()), a, b.T, dtype)
        assert_product(fr.linear(a, b, bias), a, b.T, dtype, exact(bias))
        assert_product(
            fr.plan(fr.linear, a, b, bias, constant=[1])(a, bias), a, b.T, dtype, exact(bias)
        )


def test_each_gradient_has_the_dtype_of_its_input(half):
    rng = np.random.default_rng(0)
    x, weight, g = (
        values(rng, (9, 70), "float32"),
        values(rng, (33, 70), half),
        values(rng, (9, 33), "float32"),
    )

    def loss(x, weight):
        return fr.sum(fr.linear(x, weight) * g)

    for dx, dw in fr.vjp(fr.linear, x, weight)[1](g), fr.grad(loss, (0, 1))(x, weight):
        assert_product(dx, g, weight, "float32")
        assert_product(dw, g.T, x, half)


def test_a_sparse_product_takes_narrow_features(backend, half):
    rng = np.random.default_rng(1)
    a = sp.random_array((50, 40), density=0.2, format="csr", dtype=np.float32, rng=rng)
    x = array(rng, (40, 37), half)
    assert_product(fr.spmm(a, x), a.toarray(), x, "float32")
    assert_product(fr.matmul(a, x), a.toarray(), x, "float32")


@pytest.mark.parametrize("op", [fr.conv2d, fr.conv_transpose2d])
def test_a_convolution_takes_a_narrow_weight(backend, half, op):
    rng = np.random.default_rng(2)
    x, weight = array(rng, (2, 9, 8, 7), "float32"), array(rng, (9, 9, 3, 2), half)
    assert_close(op(x, weight), op(exact(x), exact(weight)), "float32", 8, 54)


def test_an_optimizer_takes_a_narrow_gradient(backend, half):
    rng = np.random.default_rng(3)
    grad, start = array(rng, (5, 37), half), values(rng, (5, 37), "float32")
    ends = []
    for given in grad, grad.astype("float32"):
        param, m, v = start.copy(), np.zeros_like(start), np.zeros_like(start)
        fr.adam_step(param, given, m, v, step=1)
        fr.sgd_step(param, given, lr=0.1)
        ends.append(param)
    assert_equal(*ends)


def test_other_mixtures_are_errors(half):
    a = np.ones((2, 2), half)
    for other in "float64", *(set(HALVES) - {half}):
        with pytest.raises(TypeError, match="matmul: argument"):
            fr.matmul(a, a.astype(other))


LARGE = {
    "softmax": lambda x: (fr.softmax, x),
    "layer_norm": lambda x: (fr.layer_norm, x, x[0, 0, 0]),
    "batch_norm": lambda x: (fr.batch_norm, x, x[0, :, 0, 0]),
    "group_norm": lambda x: (fr.group_norm, x, 4, x[0, :, 0, 0]),
    "avg_pool2d": lambda x: (fr.avg_pool2d, x, 3, 2),
    "max_pool2d": lambda x: (fr.max_pool2d, x, 3, 2),
    "conv2d": lambda x: (fr.conv2d, x, x[0, :, None, :3, :3], None, 1, 1, 1, 16),
    "attention": lambda x: (fr.attention, x, x[::-1], x[:, ::-1]),
}


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (0, 2, 3, 1)])
@pytest.mark.parametrize("name", LARGE)
def test_a_layer_that_is_widened_in_blocks(half, name, order):
    rng = np.random.default_rng(4)
    x = values(rng, np.take((11, 16, 60, 64), order), half).transpose(np.argsort(order))
    y, pullback = fr.vjp(*LARGE[name](x))
    expected, exact_pullback = fr.vjp(*LARGE[name](exact(x)))
    y, expected = (z[0] if isinstance(z, tuple) else z for z in (y, expected))
    g = values(rng, y.shape, half)
    for found, wanted in zip((y, *pullback(g)), (expected, *exact_pullback(exact(g))), strict=True):
        assert_close(found, wanted, half, 1, abs(wanted).max())


@pytest.mark.parametrize("width", [3, 4])
def test_a_long_scatter_does_not_drift(half, width):
    terms = np.full((300_000, width), 0.01, half)
    total = fr.scatter_add(np.zeros((1, width), half), np.zeros(len(terms), int), terms)
    assert_close(total, exact(terms).sum(0, keepdims=True), half, 0.5)


@pytest.mark.parametrize("other", [None, "float32"])
@pytest.mark.parametrize("k", [1, 2, 3, 4])
def test_short_products_of_slices(half, other, k):
    rng = np.random.default_rng(k)
    for m, n, step in itertools.product((1, 9, 33, 300), (1, 16, 100), (1, -1)):
        a, b = (
            values(rng, (m, 10), half)[::step, :k],
            values(rng, (n, 6), other or half)[::step, :k],
        )
        for x, y in (a, b), (b, a), (a.T.copy().T, b), (a, np.tile(b.T, 2)[:, :n].T):
            assert_product(fr.linear(x, y), x, y.T, other or half)


def test_the_gradient_of_conv3d_is_rounded_once(half):
    weight, g = (np.array(pair, half).reshape(1, 1, 2, 1, 1) for pair in ([300, -300], [300, 300]))
    assert fr.vjp(fr.conv3d, np.zeros((1, 1, 3, 1, 1), half), weight)[1](g)[0][0, 0, 1] == 0
