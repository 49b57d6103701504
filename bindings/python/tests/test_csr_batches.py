"""The batches and the operators of ferrule.CSR."""

import copy
import pickle

import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_array_equal
from operands import exact, sparse, stored

import ferrule as fr

ITEMS = np.array([[[2.0, 0, 5], [0, 5, 0]], [[0, 0, 0], [0, 0, 0]], [[0, 1, 0], [7, 0, 3]]])


@pytest.fixture(
    params=[
        ((3,), (4, 5)),
        ((), (3, 4, 5)),
        ((2,), (3, 4, 5)),
        ((2, 3), (4, 5)),
        ((), (1, 1, 5)),
        ((), (0, 4, 5)),
        ((), (3, 0, 5)),
        ((0,), (4, 5)),
    ],
    ids=str,
)
def batch(request, dtype, index):
    sets, shape = request.param
    return sparse(np.random.default_rng(3), shape, dtype, index, sets)


def test_a_stack_has_one_indptr_through_all_items():
    stack = fr.CSR.stack([fr.CSR(ITEMS[0]), sp.coo_array(ITEMS[1]), sp.csc_matrix(ITEMS[2])])
    for a in stack, fr.CSR(ITEMS), fr.CSR.stack(iter(stack)):
        assert (a.shape, a.nnz, a.indices.dtype) == ((3, 2, 3), 6, np.int32)
        assert a.indptr.tolist() == [0, 2, 3, 3, 3, 4, 6]
        assert (a.indices.tolist(), a.data.tolist()) == ([0, 2, 1, 1, 0, 2], [2, 5, 5, 1, 7, 3])
    assert repr(stack) == "<ferrule.CSR shape=(3, 2, 3) nnz=6 dtype=float64 indices=int32>"


def test_a_stack_keeps_stored_zeros_and_the_widest_indices():
    narrow = fr.CSR(([0.0], np.int32([1]), np.int32([0, 1])), (1, 2))
    wide = fr.CSR(([4.0], np.int64([0]), np.int64([0, 1])), (1, 2))
    stack = fr.CSR.stack([narrow, wide])
    assert (stack.data.tolist(), stack.indptr.dtype) == ([0, 4], np.int64)


def test_unsorted_and_duplicate_columns_add_up_in_each_set_and_item():
    a = fr.CSR(([[1, 2, 4, 8], [10, 20, 40, 80]], [2, 0, 2, 2], [0, 3, 4]), (2, 2, 1, 3))
    assert a.shape == (2, 2, 1, 3)
    assert (a.indices.tolist(), a.data.tolist()) == ([0, 2, 2], [[2, 5, 8], [20, 50, 80]])


def test_rows_and_columns_are_enough_for_sets_of_values():
    for shape in (1, 3), (2, 1, 3):
        a = fr.CSR(([[1], [2]], [1], [0, 1]), shape)
        assert a.to_dense().tolist() == [[[0, 1, 0]], [[0, 2, 0]]]


def test_a_dense_array_stores_nan_and_converts_first():
    a = fr.CSR(np.array([[0, np.nan, -0.0, 1e-60]]), dtype="float32")
    assert (a.dtype, a.indices.tolist()) == (np.float32, [1])
    assert fr.CSR(np.eye(2, dtype=int), dtype=float).data.tolist() == [1, 1]


def test_indexing_and_iterating_give_the_items(batch):
    items = list(batch)
    assert len(items) == batch.shape[0]
    for i, item in enumerate(items):
        for same in item, batch[np.int64(i)], batch[i - len(items)]:
            assert_array_equal(stored(same), stored(batch)[i], strict=True)
            assert_array_equal(exact(same), exact(batch)[i])
            assert (same.dtype, same.indices.dtype) == (batch.dtype, batch.indices.dtype)
            assert same.data.size == 0 or np.shares_memory(same.data, batch.data)
    for i in len(items), -len(items) - 1:
        with pytest.raises(IndexError, match=f"got item {i} of a batch"):
            batch[i]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda a: pickle.loads(pickle.dumps(a))])
def test_pickling_keeps_the_kind_of_batch(batch, clone):
    other = clone(batch)
    assert other.shape == batch.shape
    for name in "data", "indices", "indptr":
        assert_array_equal(getattr(other, name), getattr(batch, name), strict=True)


def test_new_data_decides_the_sets():
    a = fr.CSR(ITEMS)
    a.data = np.stack([a.data, -a.data])
    assert_array_equal(a.to_dense(), [ITEMS, -ITEMS])


def test_operators(batch):
    a, b = batch, fr.with_values(batch, batch.data[..., ::-1])
    x, y = exact(a).astype(a.dtype), exact(b).astype(a.dtype)
    row = np.arange(5, dtype=a.dtype)
    for actual, expected in [
        (a + b, x + y),
        (a - b, x - y),
        (a * b, x * y),
        (-a, -x),
        (a * 3, x * 3),
        (0.5 * a, x / 2),
        (a.dtype.type(2) * a, 2 * x),
        (row * a, row * x),
        (a * row, row * x),
        (a.T, x.mT),
    ]:
        assert_array_equal(actual.to_dense(), expected, strict=True)


def test_a_scipy_array_may_stand_on_either_side_of_an_operator():
    a, b = fr.CSR(ITEMS[0]), sp.csr_array(ITEMS[2])
    for actual, expected in [
        (a + b, ITEMS[0] + ITEMS[2]),
        (b + a, ITEMS[0] + ITEMS[2]),
        (a - b, ITEMS[0] - ITEMS[2]),
        (b - a, ITEMS[2] - ITEMS[0]),
        (a * b, ITEMS[0] * ITEMS[2]),
        (b * a, ITEMS[0] * ITEMS[2]),
    ]:
        assert_array_equal(actual.to_dense(), expected)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda a: fr.CSR.stack([]), ValueError, "stack: argument 'matrices': got none"),
        (lambda a: fr.CSR.stack([a]), ValueError, r"got \(3, 2, 3\) of float64, expected plain"),
        (lambda a: fr.CSR.stack([a[0], a[0].T]), ValueError, r"\(2, 3\) of float64, \(3, 2\) of"),
        (lambda a: fr.CSR.stack([a[0], fr.astype(a[0], "float32")]), ValueError, "of float32"),
        (lambda a: a.to_scipy(), ValueError, r"to_scipy: got a batch of shape \(3, 2, 3\)"),
        (lambda a: a[0][0], TypeError, "got a plain matrix, which has no items"),
        (lambda a: list(fr.CSR(np.ones((0, 3)))), TypeError, "got a plain matrix"),
        (lambda a: a[1:], TypeError, "got slice, expected an integer; see take"),
        (lambda a: a[0, 1], TypeError, "got tuple, expected an integer"),
        (lambda a: sp.csr_matrix(ITEMS[0]) * a[0], TypeError, "SciPy means as a matrix product"),
        (lambda a: a + 1, TypeError, "add: argument 'b': got a dense tensor or a number"),
        (lambda a: ITEMS - a, TypeError, "subtract: argument 'a': got a dense tensor"),
    ],
)
def test_misuse_names_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call(fr.CSR(ITEMS))
