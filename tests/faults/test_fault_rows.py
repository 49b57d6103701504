"""Faults that users met in other libraries, on each back end, a device, PyTorch and the command.

tests/ops/faults.cpp names the reports. Those about a whole process are in tests/backends.
"""

import numpy as np
import pytest
import scipy.sparse as sp
from numpy import inf, nan
from numpy.testing import assert_allclose, assert_array_equal

import ferrule as fr


def dense(rows):
    return np.array(rows, np.float32)


def csr(rows):
    return sp.csr_array(dense(rows))


def stored(values, columns, indptr, cols):
    return sp.csr_array((dense(values), columns, indptr), (len(indptr) - 1, cols))


def arrays(matrix):
    return [x.tolist() for x in (matrix.indptr, matrix.indices, matrix.data)]


def ones(*shape):
    return np.ones(shape, np.float32)


@pytest.mark.parametrize(
    "way", ["reference", "mkl", "eigen", "onednn", "blas", "opencl"], indirect=True
)
def test_these_tests_do_reach_each_back_end(run, request):
    assert run("matmul", ones(3, 4), ones(4, 5)).tolist() == [[4] * 5] * 3
    assert fr.last_backend() == request.node.callspec.params["way"]


def test_an_empty_dimension(run):
    assert_array_equal(run("matmul", ones(2, 0), ones(0, 5)), np.zeros((2, 5)))
    assert run("sum", ones(0, 3), axis=0).tolist() == [0, 0, 0]
    product = run("matmul", csr(ones(0, 4)), csr(ones(4, 2)))
    assert (product.shape, product.indptr.tolist()) == ((0, 2), [0])


def test_comparisons_keep_nan(run):
    assert_array_equal(run("relu", dense([-2, nan, 3, -inf, inf])), [0, nan, 3, 0, inf])
    image = dense([[[[1, nan, 2, 0], [9, 4, -1, 6]]]])
    assert_array_equal(run("max_pool2d", image, kernel_size=2), [[[[nan, 6]]]])


def test_the_softmax_of_masked_rows(run):
    y = run("softmax", dense([[0, -inf, np.log(3)], [-inf] * 3]))
    assert_allclose(y, [[0.25, 0, 0.75], [nan] * 3], rtol=1e-6)


def test_a_long_sum_does_not_drift(run):
    x = np.full((4_194_304, 2), 0.1, np.float32)
    assert_allclose(run("sum", x, axis=0), [419430.40625] * 2, rtol=1e-5)
    assert_allclose(run("mean", x, axis=0), [0.1] * 2, rtol=1e-5)


def test_the_variance_does_not_cancel(run):
    x = dense([30000, 30002, 30004, 30010])
    assert run("var", x) == 14
    assert_allclose(run("layer_norm", x), [-1.069045, -0.534522, 0, 1.603567], atol=1e-4)


def test_negative_and_zero_strides(run):
    a, v = dense([[1, 2, 3], [4, 5, 6]]), dense([1, 10, 100])
    assert run("matmul", a, v[::-1]).tolist() == [123, 456]
    assert run("matmul", a, np.broadcast_to(dense(2), 3)).tolist() == [12, 30]
    assert run("matmul", a[::-1, ::-1], v).tolist() == [456, 123]


def test_unsorted_and_duplicate_entries_add_first(run):
    values, columns = [1, 2, 4, 5], np.array([2, 0, 2, 1])
    from_triplets = run("coo_to_csr", np.array([0, 0, 0, 1]), columns, dense(values), shape=(2, 3))
    for a in stored(values, columns, [0, 3, 4], 3), from_triplets.astype(np.float32):
        assert run("to_dense", a).tolist() == [[2, 0, 5], [0, 5, 0]]
        assert run("multiply", a, a).toarray().tolist() == [[4, 0, 25], [0, 25, 0]]
        assert run("matmul", a, dense([1, 10, 100])).tolist() == [502, 50]


def test_a_sparse_product_is_sorted(run):
    product = run("matmul", csr([[1, 2]]), csr([[0, 0, 3], [4, 5, 0]]))
    assert arrays(product) == [[0, 3], [0, 1, 2], [8, 10, 3]]


def test_stored_zeros_stay(run):
    total = run("add", stored([0, 3], [0, 1], [0, 2], 3), stored([-3, 8], [1, 2], [0, 2], 3))
    assert arrays(total) == [[0, 3], [0, 1, 2], [0, 0, 8]]


def test_a_stored_zero_gets_its_gradient(gradients):
    da, _ = gradients("matmul", stored([0, 3], [0, 1], [0, 2], 3), dense([2, 5, 7]), seed=ones(1))
    assert da.data.tolist() == [2, 5]


def test_a_flat_position_of_2_to_the_32(run):
    rows, cols = np.array([[0, 61356, 69999], [0, 47296, 69999]], np.int32)
    a = run("coo_to_csr", rows, cols, dense([1, 2, 3]), shape=(70_000, 70_000))
    y = run("matmul", a.astype(np.float32), ones(70_000))
    assert (a.nnz, y.nonzero()[0].tolist(), y[rows].tolist()) == (3, rows.tolist(), [1, 2, 3])


def test_the_gradients_of_sparse_products(gradients):
    seed = dense([[1, 2], [3, 4]])
    both = gradients("matmul", csr([[1, 2], [0, 3]]), csr([[4, 0], [5, 6]]), seed=seed)
    assert [g.data.tolist() for g in both] == [[4, 17, 39], [1, 11, 16]]
    x = ones(1_000_000, 2)
    da, dx = gradients("matmul", 3 * sp.eye_array(len(x), format="csr", dtype="f"), x, seed=x)
    assert_array_equal(da.data, np.full(len(x), 2))
    assert_array_equal(dx, 3 * x)


IMAGE = dense(range(1, 13)).reshape(1, 2, 1, 6)
FILTERS = dense([1, 2, 3, -1]).reshape(2, 1, 1, 2)
WINDOW = {"stride": (1, 2), "padding": (0, 1), "dilation": (1, 2), "groups": 2}


def test_stride_padding_dilation_and_groups_together(run):
    assert run("conv2d", IMAGE, FILTERS, **WINDOW).ravel().tolist() == [4, 10, 16, -8, 14, 18]


def test_the_gradients_of_that_convolution(gradients):
    dx, dw = gradients("conv2d", IMAGE, FILTERS, seed=ones(1, 2, 1, 3), **WINDOW)
    assert dx.ravel().tolist() == [0, 3, 0, 3, 0, 2, 0, 2, 0, 2, 0, -1]
    assert dw.ravel().tolist() == [6, 12, 18, 30]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_poles_of_the_gamma_functions(run, dtype):
    poles = np.array([0, -2, -40], dtype)
    assert_array_equal(run("polygamma", poles, n=1), [inf] * 3)
    assert_array_equal(run("lgamma", poles), [inf] * 3)
    assert_array_equal(run("digamma", poles), [-inf, nan, nan])


def test_a_singular_solve_is_an_error_and_a_zero_diagonal_is_not(run):
    with pytest.raises(ValueError, match="singular"):
        run("solve", csr([[2, 4], [1, 2]]), ones(2))
    assert run("solve", csr([[0, 2], [4, 0]]), dense([6, 8])).tolist() == [2, 3]


@pytest.mark.parametrize("threads", [1, 2, 3, 8])
def test_the_sum_is_right_on_any_number_of_threads(run, threads, request):
    before = fr.get_num_threads()
    request.addfinalizer(lambda: fr.set_num_threads(before))
    fr.set_num_threads(threads)
    row = 1 / dense([range(1, 2**20 + 1)])
    sums = run("sum", row), run("matmul", row, ones(2**20, 1))
    assert [x.item() for x in sums] == pytest.approx([14.4401598] * 2, rel=1e-5)
