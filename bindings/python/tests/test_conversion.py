"""What ops take as arguments, and who owns the memory of what they return."""

import gc
import sys
import weakref

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from operands import in_child, linux_only

import ferrule as fr


class Foreign:
    """Another library's array, which offers DLPack and nothing else."""

    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


def misaligned(values):
    array = np.zeros(8 * len(values) + 1, np.uint8)[1:].view(np.float64)
    array[:] = values
    return array


def record_field(values):
    """Its stride, 12 bytes, is no multiple of the item size."""
    return np.array([(value, 0) for value in values], "f8,i4")["f0"]


def swapped(values):
    return np.array(values, np.dtype(np.float64).newbyteorder())


def diagonal(values):
    count = len(values)
    return fr.CSR((values, range(count), range(count + 1)), (count, count))


@pytest.mark.parametrize("wrap", [np.asarray, Foreign])
def test_inputs_and_out_are_not_copied(wrap):
    buffer = np.arange(-4.0, 4)
    view = fr.values(fr.with_values(diagonal([0] * 4), wrap(buffer[::-2])))
    assert (view.ctypes.data, view.strides) == (buffer[-1:].ctypes.data, (-16,))

    out = wrap(buffer)
    assert fr.relu(wrap(buffer), out=out) is out
    assert view.tolist() == [3, 1, 0, 0]


def test_a_broadcast_input_is_not_expanded():
    assert fr.take(np.broadcast_to(7.0, (2**25, 2**25)), [2**50 - 1]).tolist() == [7]


def test_out_may_overlap_an_input():
    a = np.array([[1.0, 2], [3, 4]])
    fr.matmul(a, a, out=a.T)
    assert a.T.tolist() == [[7, 10], [15, 22]]


def test_a_result_is_a_writable_ndarray_whose_memory_returns_to_the_cache():
    x = np.ones(10_000)
    y = fr.relu(x)
    assert (type(y), y.flags.writeable, y.flags.owndata) == (np.ndarray, True, False)
    address, tail = y.ctypes.data, y[1:]
    del y
    other = fr.add(x, x)
    assert other.ctypes.data != address
    assert tail.sum() == 9_999
    del tail
    assert fr.relu(x).ctypes.data == address


@pytest.mark.parametrize(
    "view_of",
    [
        lambda v: fr.CSR((v, [0, 1], [0, 1, 2]), (2, 2), copy=False).data,
        lambda v: fr.values(fr.CSR((v, [0, 1], [0, 1, 2]), (2, 2), copy=False)),
        lambda v: fr.with_values(diagonal([0, 0]), v).data,
        lambda v: fr.with_values(diagonal([0, 0]), Foreign(v)).data,
    ],
)
@pytest.mark.parametrize("writable", [True, False])
def test_a_view_keeps_its_source_alive_and_no_longer(view_of, writable):
    source = np.array([1.0, 2.0])
    source.flags.writeable = writable
    view, alive = view_of(source), weakref.ref(source)
    assert np.shares_memory(view, source)
    assert view.flags.writeable == writable
    del source
    gc.collect()
    assert alive() is not None
    del view
    assert alive() is None


def test_calls_hold_no_references_afterwards():
    x, a = np.ones(2), diagonal([1, 2])
    watched = (x, a, a.data, a._pattern, x.dtype)
    before = [sys.getrefcount(item) for item in watched]
    for _ in range(3):
        fr.matmul(a, x, out=x)
        fr.vjp(fr.plan(fr.matmul, a, x), a, x)[1](x)
        with pytest.raises(TypeError):
            fr.dropout(x, "p", 0)
        with pytest.raises(ValueError, match="shape"):
            fr.matmul(a, x[:1])
    gc.collect()
    assert [sys.getrefcount(item) for item in watched] == before


@linux_only
def test_results_are_freed_and_trim_cache_returns_their_memory():
    output = in_child("""
        def resident_mb():
            with open("/proc/self/statm") as statm:
                return int(statm.read().split()[1]) * __import__("mmap").PAGESIZE >> 20
        n = 2**19
        a, x = fr.CSR((np.ones(n), np.arange(n), np.arange(n + 1)), (n, n)), np.ones(n)
        fr.trim_cache()
        start = resident_mb()
        for _ in range(12):
            fr.vjp(fr.matmul, fr.CSR((a.data, a.indices, a.indptr), a.shape), x)[1](x)
        fr.relu(np.broadcast_to(1.0, 2**23))
        cached = resident_mb()
        fr.trim_cache()
        print(cached - start, resident_mb() - start)
    """)
    cached, trimmed = map(int, output.split())
    assert cached >= 60
    assert trimmed <= 20


@pytest.mark.parametrize("make", [misaligned, record_field, swapped, list, tuple])
def test_awkward_inputs_are_read_right(make):
    assert_array_equal(fr.relu(make([-1, 2, 3])), np.array([0.0, 2, 3]), strict=True)
    assert diagonal(make([1, 2])).data.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (misaligned, ValueError, "misaligned"),
        (record_field, ValueError, "multiples of 8 bytes"),
        (swapped, TypeError, "byte order"),
        (list, TypeError, "got list"),
        (np.ma.array, TypeError, "masked"),
        (lambda v: np.broadcast_to(np.array(v), 3), ValueError, "read-only"),
    ],
)
def test_what_cannot_be_written_in_place_is_refused(make, error, cause):
    target, (x, m, v) = make([1.0, 2.0, 3.0]), np.ones((3, 3))
    with pytest.raises(error, match=f"relu: argument 'out': .*{cause}"):
        fr.relu(x, out=target)
    with pytest.raises(error, match=f"adam_step: argument 'param': .*{cause}"):
        fr.adam_step(target, x, m, v, 1)
    assert list(target) == [1, 2, 3]


def test_subclasses_of_ndarray_are_used_in_place(tmp_path):
    mapped = np.memmap(tmp_path / "mapped", np.float32, "w+", shape=2)
    assert fr.add(mapped, 2, out=mapped) is mapped
    assert mapped.tolist() == [2, 2]


def test_numbers_take_the_tensors_dtype_and_arrays_keep_theirs():
    x = np.ones(1, np.float32)
    for number in 0.1, 3, True, 2**70, np.float32(2):
        assert_array_equal(fr.add(x, number), x + number, strict=True)
    assert fr.add(np.zeros(1, np.int64), 2**62 + 1)[0] == 2**62 + 1
    assert_array_equal(fr.multiply(x, 1 / np.sqrt(4)), x / 2, strict=True)
    with pytest.raises(TypeError, match="add: argument 'b': got dtype float64"):
        fr.add(x, np.array(1.0))


def test_indices_may_be_lists_ranges_and_numbers():
    a = np.arange(5.0)
    for indices in [3, -1], [[0], [1]], [], range(2), 2, np.int32(2):
        assert_array_equal(fr.take(a, indices), np.take(a, indices), strict=True)
    assert fr.coo_to_csr([], [], [], [2, 3]).shape == (2, 3)


def test_attributes_may_be_numpy_values():
    assert fr.argmax(np.eye(2), np.int64(1), np.True_).tolist() == [[0], [1]]
    assert fr.dropout(np.ones(1), np.float32(0), np.uint8(1))[0] == 1
    assert fr.coo_to_csr([0], [0], [1], np.array([2, 3])).shape == (2, 3)


def test_scipy_is_not_needed():
    source = """
        import sys
        sys.modules["scipy"] = None
        print(fr.CSR(([2], [0], [0, 1]), (1, 1)) @ [3])
    """
    assert in_child(source) == "[6.]"
