"""Inputs too large for the caches, which the kernels prefetch, stream or store differently."""

import numpy as np
import pytest
import scipy.sparse

import ferrule as fr


def whole_numbers(*shape):
    """Their sums are exact in float32, in any order."""
    values = np.random.default_rng(shape).integers(-4, 5, shape).astype(np.float32)
    return fr.add(values, 0)  # In the library's aligned memory.


@pytest.mark.parametrize(
    ("m", "k", "n"),
    [(2100, 700, 300), (1, 1500, 1501), (5, 1500, 1501), (4, 600, 601), (3, 70_000, 200)],
)
def test_dense(m, k, n):
    a, b = whole_numbers(m, k), whole_numbers(k, n)
    np.testing.assert_array_equal(fr.matmul(a, b), a.astype(np.float64) @ b)


@pytest.mark.parametrize("width", [64, 80, 200])
def test_sparse_times_dense(width):
    short_rows = scipy.sparse.random_array((90_000, 5000), density=0.001, rng=1).ceil()
    long_row = scipy.sparse.coo_array(np.ones((1, 5000)))
    a = scipy.sparse.vstack([long_row, short_rows], format="csr", dtype=np.float32)
    x = whole_numbers(5000, width)
    np.testing.assert_array_equal(fr.matmul(a, x), a @ x)


@pytest.mark.parametrize("shape", [(50_000, 70_001), (3, 20_000, 5_000)])
def test_many_scattered_entries_are_sorted_as_by_scipy(dtype, index, shape):
    rng = np.random.default_rng(0)
    m, n, count = np.prod(shape[:-1]), shape[-1], 600_000
    rows, cols = rng.integers(m, size=count, dtype=index), rng.integers(n, size=count, dtype=index)
    values = rng.integers(1, 100, count).astype(dtype)
    expected = scipy.sparse.csr_array((values, (rows, cols)), (m, n))
    items = [expected[first : first + shape[-2]] for first in range(0, m, shape[-2])]
    transposed = scipy.sparse.vstack([item.T for item in items], "csr")
    a = fr.coo_to_csr(rows, cols, values, shape)
    planned = fr.plan(fr.coo_to_csr, rows, cols, values, shape)(rows, cols, values)
    for got, answer in (a, expected), (planned, expected), (a.T, transposed), (a.T, transposed):
        np.testing.assert_array_equal(got.indptr, answer.indptr)
        np.testing.assert_array_equal(got.indices, answer.indices)
        np.testing.assert_array_equal(got.data, answer.data)


# From 32 MiB, a result may be written past the caches.
ROWS, COLS = 2100, 4112


@pytest.mark.parametrize("offset", [0, 3])
@pytest.mark.parametrize(
    "operand",
    [lambda x: x, lambda x: x[0], lambda x: x[:, :1], lambda x: x[::-1], np.asfortranarray],
    ids=["plain", "row", "column", "flipped", "transposed"],
)
def test_streamed_results_fill_out_and_no_more(operand, offset):
    x = whole_numbers(ROWS, COLS)
    y = operand(x)
    memory = fr.add(np.zeros(ROWS * COLS + 64, np.float32), 99)
    out = memory[offset : offset + x.size].reshape(x.shape)
    assert np.array_equal(fr.add(x, y, out=out), x + y)
    y = np.broadcast_to(y, x.shape)
    assert np.array_equal(fr.astype(y, "float32", out=out), y)
    assert (memory[:offset] == 99).all()
    assert (memory[offset + x.size :] == 99).all()


def test_a_streamed_dropout_keeps_the_elements_that_one_in_place_does():
    x = np.ones((ROWS, COLS), np.float32)
    streamed = fr.dropout(x, 0.5, 7)
    assert np.array_equal(streamed, fr.dropout(x, 0.5, 7, out=x))


@pytest.mark.parametrize("cols", [95, 96, 197, 3001])
def test_rows_that_repeat_one_element(cols):
    rng = np.random.default_rng(cols)
    x, column = rng.random((3, 7, cols), np.float32), rng.random((3, 7, 1), np.float32)
    np.testing.assert_array_equal(fr.subtract(column, x), column - x)
    np.testing.assert_array_equal(fr.less(x[:, ::-1], column[0]), x[:, ::-1] < column[0])
    np.testing.assert_array_equal(fr.clip(x, column / 2, column), x.clip(column / 2, column))


@pytest.mark.parametrize("length", [9, 21, 300])
def test_a_softmax_across_rows_that_are_whole_pages_apart(length):
    x = np.random.default_rng(0).standard_normal((2, length, 1024), np.float32)
    powers = np.exp(x.astype(np.float64))
    np.testing.assert_allclose(fr.softmax(x, 1), powers / powers.sum(1, keepdims=True), 2e-6)


def test_layers_whose_results_are_streamed():
    """Each image, or line, gets the bits that it gets in a batch that fits the caches."""
    x = whole_numbers(5, 120, 120, 64).transpose(0, 3, 1, 2)
    vector, taps = np.linspace(1, 2, 64, dtype=np.float32), whole_numbers(64, 1, 3, 3)
    for op, *others in (
        (fr.conv2d, taps, vector, 1, 1, 1, 64),
        (fr.max_pool2d, 3, 2, 1),
        (fr.batch_norm_inference, *[vector] * 4),
        (fr.layer_norm, None, None),
    ):
        images = x.transpose(0, 2, 3, 1) if op is fr.layer_norm else x
        y, pullback = fr.vjp(op, images, *others, wrt=[0])
        (dx,) = pullback(np.rint(y))  # The order of a sum of whole numbers does not matter.
        for i in 0, 4:
            alone, pullback = fr.vjp(op, images[i : i + 1], *others, wrt=[0])
            np.testing.assert_array_equal(y[i], alone[0])
            np.testing.assert_array_equal(dx[i], pullback(np.rint(alone))[0][0])
