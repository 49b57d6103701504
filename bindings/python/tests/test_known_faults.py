"""Faults that users met in other libraries, beyond the rows that tests/faults runs everywhere."""

import importlib.util

import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose, assert_array_equal
from operands import in_child, linux_only

import ferrule as fr


def csr(rows):
    return fr.CSR(sp.csr_array(np.array(rows, float)))


def test_the_extremes_of_a_row_keep_nan(backend, dtype):
    a = fr.CSR(np.array([[1, 1, 1, 0, 0], [0, 0, 1, 1, 1], [0, 1, 1, 0, 0]], dtype))
    x = np.array([1, np.nan, 9, -np.inf, np.inf], dtype)
    assert_array_equal(fr.spmm(a, x, "max"), [np.nan, np.inf, np.nan])
    assert_array_equal(fr.spmm(a, x, "min"), [np.nan, -np.inf, np.nan])


def test_the_softmax_of_masked_rows(backend, dtype):
    scores = np.array([0, -np.inf, np.log(3), *[-np.inf] * 3], dtype)
    y = fr.softmax(fr.CSR((scores, [0, 1, 2] * 2, [0, 3, 6]), (2, 3)))
    assert_allclose(y.data, [0.25, 0, 0.75, *[np.nan] * 3], rtol=1e-6)


def test_masked_logits_get_an_exact_zero(backend, dtype):
    logits = np.array([[0, -np.inf, np.log(3)], [-np.inf] * 3], dtype)
    losses, pullback = fr.vjp(fr.cross_entropy, logits, [0, 0], reduction="none")
    assert_allclose(losses, [np.log(4), np.nan], rtol=1e-6)
    assert_allclose(pullback(np.ones(2, dtype))[0], [[-0.75, 0, 0.75], [np.nan] * 3], rtol=1e-6)


def test_a_long_float32_sum_does_not_drift(backend):
    x = np.full((4_194_304, 2), 0.1, np.float32)
    a = fr.CSR(x)
    for sums in fr.sum(x, axis=0), fr.sum(a, axis=0), fr.sum(a.T, axis=1):
        assert_allclose(sums, [419430.40625] * 2, rtol=1e-5)
    assert_allclose(fr.spmm(a.T, np.ones(len(x), np.float32), "mean"), [0.1] * 2, rtol=1e-5)
    assert_allclose(fr.matmul(np.ones(len(x), np.float32), x), [419430.40625] * 2, rtol=1e-5)


def test_negative_and_zero_strides(backend, dtype, capfd):
    a, v = np.array([[1, 2, 3], [4, 5, 6]], dtype), np.array([1, 10, 100], dtype)
    assert fr.matmul(a, v[::-1]).tolist() == [123, 456]
    assert fr.matmul(a, np.broadcast_to(np.array(2, dtype), 3)).tolist() == [12, 30]
    assert fr.matmul(a[::-1, ::-1], v).tolist() == [456, 123]
    assert (fr.CSR(a) @ v[::-1]).tolist() == [123, 456]
    assert (fr.CSR(a) @ np.broadcast_to(np.array(2, dtype), 3)).tolist() == [12, 30]
    assert capfd.readouterr() == ("", "")


def test_stored_zeros_stay_and_get_their_gradient(backend):
    a = fr.CSR(([0, 3], [0, 1], [0, 2]), (1, 3))
    c = fr.add(a, fr.CSR(([-3, 8], [1, 2], [0, 2]), (1, 3)))
    assert (c.indices.tolist(), c.data.tolist()) == ([0, 1, 2], [0, 0, 8])
    assert fr.vjp(fr.matmul, a, [2, 5, 7])[1]([1])[0].data.tolist() == [2, 5]
    assert (csr([[1, 1]]) @ csr([[3], [-3]])).data.tolist() == [0]


@linux_only
def test_a_product_of_2_5_billion_entries_is_a_memory_error_under_2_gb():
    source = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        n = 50_000
        a = fr.CSR((np.ones(n), np.zeros(n, "int32"), np.arange(n + 1, dtype="int32")), (n, 1))
        try:
            a @ a.T
        except MemoryError as error:
            print(error)
        print((a.T @ a).data)
    """
    message, afterwards = in_child(source, FERRULE_NUM_THREADS="2").splitlines()
    assert message.startswith("matmul: out of memory")
    assert afterwards == "[50000.]"


@linux_only
def test_a_child_multiplies_after_a_fork():
    source = """
        import os, signal, warnings
        warnings.simplefilter("ignore", DeprecationWarning)  # Python's own, about threads.
        def works():
            return bool((fr.matmul(np.ones((512, 512)), np.ones((512, 512))) == 512).all())
        fr.set_num_threads(2)
        before = works()
        if os.fork() == 0:
            signal.alarm(60)
            os._exit(0 if works() else 1)
        print(before, works(), os.wait()[1])
    """
    assert in_child(source) == "True True 0"


@linux_only
def test_importing_starts_no_thread_and_running_loads_no_openmp():
    source = """
        import os, re
        print(len(os.listdir("/proc/self/task")))
        def runtimes():
            with open("/proc/self/maps") as maps:
                return set(re.findall(r"lib[gi]?omp", maps.read()))
        fr.matmul(np.ones((256, 256)), np.ones((256, 256)))
        print(runtimes())
    """
    assert in_child(source, FERRULE_NUM_THREADS="2").split() == ["1", "set()"]


@pytest.mark.skipif(importlib.util.find_spec("torch") is None, reason="no PyTorch")
@pytest.mark.parametrize("order", ["ferrule as fr, torch", "torch, ferrule as fr"])
def test_pytorch_shares_the_process(order):
    source = """
        torch.set_num_threads(2)
        x = torch.ones(512, 512)
        print((fr.matmul(x, x) == 512).all(), bool((x @ x == 512).all()))
    """
    assert in_child(source, imports=order, FERRULE_NUM_THREADS="2") == "True True"


@linux_only
def test_the_default_thread_count_follows_the_affinity_mask():
    source = """
        import os
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        print(fr.get_num_threads())
    """
    assert in_child(source) == "1"


@pytest.mark.usefixtures("restored_threads")
@pytest.mark.parametrize("make", [np.asarray, sp.csr_array])
def test_the_thread_count_changes_no_bit(make):
    row = make((1 / np.arange(1, 2**20 + 1)).astype(np.float32)[None])
    sums, totals = set(), set()
    for threads in 1, 2, 3, 8:
        fr.set_num_threads(threads)
        with fr.backend("native"):
            sums.add(fr.matmul(row, np.ones((2**20, 1), np.float32)).item())
            totals.add(fr.sum(row).item())
    assert [*sums, *totals] == pytest.approx([14.4401598] * 2, rel=1e-5)


@pytest.mark.parametrize("value", ["-4E1", "-4D1"])
def test_a_skew_symmetric_file_and_a_short_one(tmp_path, value):
    path = tmp_path / "skew.mtx"
    text = f"%%MatrixMarket matrix coordinate real skew-symmetric\n3 3 2\n2 1 1.5\n\n3 2 {value}\n"
    path.write_text(text)
    assert fr.read(path).to_dense().tolist() == [[0, -1.5, 0], [1.5, 0, 40], [0, -40, 0]]
    path.write_text(text.replace("3 3 2", "3 3 3"))
    with pytest.raises(ValueError, match="skew.mtx.*entries"):
        fr.read(path)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_a_fortran_order_npy_file(tmp_path, version):
    with (tmp_path / "a.npy").open("wb") as file:
        np.lib.format.write_array(file, np.array([[1.0, 2, 3], [4, 5, 6]], order="F"), version)
    assert fr.read(tmp_path / "a.npy").tolist() == [[1, 2, 3], [4, 5, 6]]


def test_attention_over_many_keys_does_not_drift():
    keys = np.broadcast_to(np.float32(0.1), (1 << 22, 1))
    assert_allclose(fr.attention(np.ones((1, 1), np.float32), keys, keys), 0.1, rtol=1e-5)


@pytest.mark.parametrize("groups", [1, 8])
def test_a_long_filter_does_not_drift(groups):
    x, weight = (
        np.full((8, 1 << 18), 0.1, np.float32),
        np.ones((8, 8 // groups, 1 << 18), np.float32),
    )
    assert_allclose(fr.conv1d(x, weight, groups=groups), 0.1 * weight[0].size, rtol=2e-5)


@linux_only
def test_shared_keys_get_one_gradient_and_not_one_for_each_query():
    source = """
        def peak():
            return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) >> 10
        q, k = np.ones((40, 1, 64), np.float32), np.ones((1, 20_000, 64), np.float32)
        y, pullback = fr.vjp(fr.attention, q, k, k)
        before, gradients = peak(), pullback(y)
        print(peak() - before)
        np.testing.assert_allclose(gradients[2], 40 / 20_000, rtol=1e-4)
    """
    assert int(in_child(source, FERRULE_NUM_THREADS="2")) < 50


@linux_only
def test_the_cache_leaves_room_under_a_cap_on_address_space():
    source = """
        import resource
        x = np.ones(1 << 20, np.float32)
        fr.exp(x)
        used = int(open("/proc/self/statm").read().split()[0]) * 4096
        resource.setrlimit(resource.RLIMIT_AS, (used + (1000 << 20), resource.RLIM_INFINITY))
        results = [fr.add(np.broadcast_to(x, (10 + i, x.size)), 1) for i in range(12)]
        del results
        print(np.empty(700 << 20, np.uint8).size >> 20)
    """
    assert in_child(source, FERRULE_NUM_THREADS="2") == "700"


@pytest.mark.parametrize("field", ["integer", "real", "pattern"])
def test_a_hermitian_file_without_complex_values_is_symmetric(tmp_path, field):
    entry = "2 1" if field == "pattern" else "2 1 1"
    path = tmp_path / "a.mtx"
    path.write_text(f"%%MatrixMarket matrix coordinate {field} hermitian\n2 2 1\n{entry}\n")
    assert fr.read(path).to_dense().tolist() == [[0, 1], [1, 0]]
