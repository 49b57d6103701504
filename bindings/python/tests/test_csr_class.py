"""ferrule.CSR, and SciPy's matrices as inputs."""

import copy
import pickle

import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_array_equal

import ferrule as fr

DENSE = np.array([[2.0, 0, 5], [0, 5, 0]])
FORMATS = ["csr", "csc", "coo", "bsr", "dia", "dok", "lil"]


@pytest.fixture
def a():
    return fr.CSR(sp.csr_array(DENSE))


def test_members(a):
    assert (a.shape, a.nnz, a.dtype, a.T.shape) == ((2, 3), 3, np.float64, (3, 2))
    assert [x.tolist() for x in (a.data, a.indices, a.indptr)] == [[2, 5, 5], [0, 2, 1], [0, 2, 3]]
    assert repr(a) == "<ferrule.CSR shape=(2, 3) nnz=3 dtype=float64 indices=int32>"


@pytest.mark.parametrize("kind", ["array", "matrix"])
@pytest.mark.parametrize("layout", FORMATS)
def test_every_scipy_format_is_taken(backend, dtype, layout, kind):
    matrix = getattr(sp, f"{layout}_{kind}")(DENSE.astype(dtype))
    assert_array_equal(fr.CSR(matrix).to_dense(), DENSE.astype(dtype), strict=True)
    assert fr.matmul(matrix, np.array([1, 10, 100], dtype)).tolist() == [502, 50]
    assert fr.last_backend() == backend
    for product in fr.CSR(matrix) @ matrix.T, matrix @ fr.CSR(matrix).T:
        assert_array_equal(product.to_dense(), DENSE @ DENSE.T)


@pytest.mark.parametrize(
    "matrix",
    [
        sp.csr_array(([1.0, 2, 4, 5], [2, 0, 2, 1], [0, 3, 4]), shape=(2, 3)),
        sp.csc_array(([2.0, 5, 4, 1], [0, 1, 0, 0], [0, 1, 2, 4]), shape=(2, 3)),
        sp.coo_array(([1.0, 5, 2, 4], ([0, 1, 0, 0], [2, 1, 0, 2])), shape=(2, 3)),
    ],
    ids=lambda matrix: matrix.format,
)
def test_duplicates_add_up_and_the_source_is_untouched(matrix, dtype):
    arrays = ["data", "row", "col"] if matrix.format == "coo" else ["data", "indices", "indptr"]
    before = [getattr(matrix, name).tolist() for name in arrays]
    a = fr.CSR(matrix, dtype=dtype)
    assert (a.dtype, a.indices.tolist(), a.data.tolist()) == (dtype, [0, 2, 1], [2, 5, 5])
    assert [getattr(matrix, name).tolist() for name in arrays] == before


def test_dtype_converts_before_duplicates_add_up():
    counts = sp.coo_array((np.array([100, 100], np.int8), ([0, 0], [0, 0])))
    assert fr.CSR(counts, dtype=np.float32).data.tolist() == [200]


def test_a_csr_converts_to_another_dtype(a):
    assert_array_equal(fr.CSR(a, dtype="float32").to_dense(), DENSE.astype("float32"), strict=True)


def test_spare_room_in_a_scipy_matrix_is_ignored():
    matrix = sp.csr_array(DENSE)
    matrix.indptr[-1] = 2
    assert fr.CSR(matrix).data.tolist() == [2, 5]


def test_values_are_shared_only_on_request_and_indices_never():
    matrix = sp.csr_array(DENSE)
    a = fr.CSR(matrix, copy=False)
    matrix.indices[:] = 99
    a.data *= 2
    assert matrix.data.tolist() == [4, 10, 10]
    assert_array_equal(a.to_dense(), 2 * DENSE)


@pytest.mark.parametrize(
    "make",
    [
        fr.CSR,
        lambda s: fr.CSR((s.data, s.indices, s.indptr), s.shape),
        lambda s: fr.CSR(fr.CSR(s, copy=False)),
        lambda s: fr.CSR.stack([s]),
        fr.to_host,
    ],
)
def test_a_source_may_move_its_values(make):
    source = sp.csr_array(([0.0, 2, 3], [0, 1, 1], [0, 2, 3]), (2, 2))
    a = make(source)
    source.eliminate_zeros()
    assert a.to_dense().reshape(2, 2).tolist() == [[0, 2], [0, 3]]


@pytest.mark.parametrize("other", [0, DENSE, sp.csr_array(DENSE), fr.CSR(DENSE)])
def test_comparing_elements_is_an_error_and_not_a_bool(a, other):
    for compare in lambda: a == other, lambda: a != other:
        with pytest.raises(TypeError, match="CSR"):
            compare()
    assert {a: 1}[a] == 1


@pytest.mark.parametrize("member", ["indices", "indptr"])
def test_index_arrays_are_frozen_and_outlive_the_matrix(member):
    def identity(shift):
        return fr.CSR((np.ones(999), np.arange(999) + shift, np.arange(1000)), (999, 2000))

    array = getattr(identity(0), member)
    others = [identity(7), fr.add(np.zeros(1000, np.int64), -1)]
    assert not any(np.shares_memory(array, x) for x in (others[0].indptr, others[1]))
    assert_array_equal(array, np.arange(len(array)))
    with pytest.raises(ValueError, match="read-only"):
        array[0] = 1
    with pytest.raises(ValueError, match="WRITEABLE"):
        array.flags.writeable = True


def test_to_scipy_gives_a_matrix_that_may_be_changed(a):
    matrix = a.to_scipy()
    assert_array_equal(matrix.toarray(), DENSE)
    matrix[0, 0] = 0
    matrix.eliminate_zeros()
    assert matrix.indices.tolist() == [2, 1]
    assert_array_equal(a.to_dense(), DENSE)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda a: pickle.loads(pickle.dumps(a))])
def test_pickling_keeps_dtypes_and_stored_zeros(clone, dtype, index):
    parts = (np.array([0, 3], dtype), np.array([0, 2], index), np.array([0, 0, 2], index))
    a = clone(fr.CSR(parts, (2, 4)))
    assert a.shape == (2, 4)
    assert not np.shares_memory(a.data, parts[0])
    for actual, expected in zip((a.data, a.indices, a.indptr), parts, strict=True):
        assert_array_equal(actual, expected, strict=True)


def test_matmul_operator_takes_lists_on_both_sides(a):
    assert (a @ [1, 10, 100]).tolist() == [502, 50]
    assert ([1, 10] @ a).tolist() == [2, 50, 5]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((([1], [3], [0, 1]), (1, 3)), ValueError, "'indices': got .*3"),
        ((([1], [0], [0, 2]), (1, 3)), ValueError, "'indptr': got 2 last"),
        ((([1, 2], [0], [0, 1]), (1, 3)), ValueError, "'values': got values of shape .2."),
        ((([1], [0.0], [0, 1]), (1, 3)), TypeError, "'indices': got dtype float64"),
        ((([1], [0], [0, 1]),), TypeError, "'shape': got None"),
        ((([1], [0], [0, 1]), (1, -3)), ValueError, "'shape': got"),
        ((([1], [0], [0, 1]), (1, 2**64)), ValueError, "'shape': got"),
        ((DENSE.tolist(),), TypeError, "'source': got list"),
        (
            (([1, 2], [0, 1], [0, 2, 1, 2]), (3, 3)),
            ValueError,
            "'indptr': got 1 after 2 .* never decrease",
        ),
        ((([1], [0], [0, 1]), (2, 1, 3)), ValueError, "'indptr': got 2 row pointers, expected 3"),
        ((([1], [3], [0, 0, 1]), (2, 1, 3)), ValueError, r"'indices': got index 3 .* \[0, 3\)"),
        ((([[1], [2]], [0], [0, 1]), (3, 1, 3)), ValueError, r"'shape': .* leading axes \[2\]"),
        ((([1], [0], [0, 1]), (1, 1, 1, 3)), ValueError, r"'shape': .* \[items, rows, columns\]"),
        ((([], [], [0]), (-1, 0, 3)), ValueError, r"'shape': got \[-1, 0, 3\]"),
        (
            (([], [], [0]), (2**40, 0, 2**40)),
            ValueError,
            "'shape': .* for each of 1099511627776 items",
        ),
        ((sp.coo_array(np.ones((2, 2, 2))),), ValueError, "'source': .* see stack"),
        ((sp.csr_array(DENSE), (3, 3)), ValueError, r"'shape': got \(3, 3\), expected \(2, 3\)"),
        ((sp.coo_array(np.ones(3)),), ValueError, r"'shape': got \(3,\)"),
        ((sp.csr_array(DENSE.astype(int)),), TypeError, "'values': got dtype int64"),
        ((sp.csr_array(DENSE * 1j), None, float), TypeError, "'values': got dtype complex128"),
    ],
)
def test_bad_matrices_are_refused(arguments, error, message):
    with pytest.raises(error, match=f"csr: argument {message}"):
        fr.CSR(*arguments)


@pytest.mark.parametrize("layout", ["csr", "csc", "coo"])
def test_a_corrupt_scipy_matrix_is_refused_on_each_call(layout):
    matrix = sp.coo_array(DENSE).asformat(layout)
    fr.matmul(matrix, np.ones(3))
    (matrix.row if layout == "coo" else matrix.indices)[0] = 10**9
    with pytest.raises(ValueError, match="matmul: argument 'a': .*1000000000"):
        fr.matmul(matrix, np.ones(3))


def test_numpy_does_not_take_a_matrix_for_one_object():
    with pytest.raises(TypeError, match="to_dense"):
        np.dot(fr.CSR(np.eye(2)), np.ones(2))


def test_a_dense_source_converts_whatever_back_end_is_chosen():
    with fr.backend("eigen"):
        assert fr.CSR(np.eye(2)).nnz == 2


@pytest.mark.parametrize("op", [fr.with_values, lambda a, v: fr.compress(a, v > 0)])
def test_elements_for_each_entry_never_go_to_other_entries(op):
    full = np.array([[1.0, -2], [3, 4]])
    unsorted = sp.csr_array(([-2.0, 1, 3, 4], [1, 0, 0, 1], [0, 2, 4]))
    for source in sp.csc_array(full), unsorted, sp.coo_array(full.T).T:
        with pytest.raises(ValueError, match="not in the order of sorted CSR"):
            op(source, source.data)
    for source in sp.csr_array(full), sp.coo_array(full):
        assert op(source, source.data).to_dense()[1].tolist() == [3, 4]


@pytest.mark.parametrize("dtype", [bool, np.int64, np.uint8])
def test_a_scipy_pattern_may_have_any_dtype_where_its_values_are_not_read(dtype):
    edges, x = sp.csr_array(np.eye(2, dtype=dtype)), np.array([[2.0], [3]])
    scores, pullback = fr.vjp(fr.sddmm, edges, x, x.T)
    assert scores.data.tolist() == [4, 9]
    assert [gradient.ravel().tolist() for gradient in pullback(scores)] == [[8, 27]] * 2
    assert fr.with_values(edges, [5.0, 6]).to_dense().tolist() == [[5, 0], [0, 6]]
