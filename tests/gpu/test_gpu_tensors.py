"""Device tensors in Python, against NumPy and SciPy."""

import copy
import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest
import scipy.sparse
import scipy.special

import ferrule as fr

DTYPES = ["float16", ml_dtypes.bfloat16, "float32", "float64", "int32", "int64", "uint8", "bool"]
BLOCK = np.arange(60, dtype=np.float32).reshape(3, 4, 5)


def assert_holds(tensor, expected, tolerance=0):
    found = fr.to_host(tensor)
    assert isinstance(tensor, fr.DeviceArray)
    assert tensor.shape == found.shape == expected.shape
    np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_goes_there_and_back(device, dtype):
    for x in BLOCK.astype(dtype), BLOCK.astype(dtype)[::-1, 1:, ::2].T, np.ones((), dtype):
        d = fr.to_device(x, device)
        assert (d.dtype, d.shape, d.device) == (x.dtype, x.shape, f"{device}:0")
        assert fr.to_host(d).tobytes() == x.tobytes()
    assert fr.to_host(fr.to_device(np.ones((0, 3), dtype), device)).shape == (0, 3)


def test_what_is_there_already_is_not_copied(device):
    d = fr.to_device(BLOCK, device)
    assert fr.to_device(d, d.device) is d
    assert fr.to_host(BLOCK) is BLOCK


@pytest.mark.parametrize(
    "key",
    [1, -1, (1, 2, 3), (), ..., (..., 2), (None, 1, ..., None), np.int64(2), slice(5, 9),
     (slice(None, None, -1), slice(1, None, 2)), (0, slice(-2, None), slice(9, -9, -3)),
     (slice(2, 1), 3), slice(None, None, 10**30)],
)  # fmt: skip
def test_indexing_is_numpys(device, key):
    assert_holds(fr.to_device(BLOCK, device)[key], np.asarray(BLOCK[key]))


def test_views_share_memory_and_keep_it(device):
    d = fr.to_device(BLOCK, device)
    assert_holds(d.T, BLOCK.T)
    assert_holds(d.transpose(1, -1, 0).reshape(-1, 6), BLOCK.transpose(1, -1, 0).reshape(-1, 6))
    part = d.reshape((12, 5))[4:8]
    fr.negative(part, out=part)
    assert_holds(d[1], -BLOCK[1])
    del d
    fr.to_device(0 * BLOCK, device)
    assert_holds(part, -BLOCK[1])
    assert_holds(fr.concatenate(part), -BLOCK[1].ravel())


def test_bad_views_are_refused(device):
    d = fr.to_device(BLOCK, device)
    for error, view in [
        (IndexError, lambda: d[3]),
        (IndexError, lambda: d[0, 0, 0, 0]),
        (TypeError, lambda: d[[0, 1]]),
        (TypeError, lambda: d[True]),
        (ValueError, lambda: d.reshape(7, -1)),
        (ValueError, lambda: d.transpose(0, 0, 1)),
        (ValueError, lambda: d.transpose(0, 1)),
        (ValueError, lambda: d[(None,) * 40]),
        (TypeError, fr.DeviceArray),
    ]:
        with pytest.raises(error):
            view()


@pytest.mark.parametrize("reading", [np.asarray, bool, float, pickle.dumps, np.sum])
def test_nothing_reads_elements_unasked(device, reading):
    with pytest.raises(TypeError, match="nothing moves unasked; see to_host"):
        reading(fr.to_device(BLOCK, device))


def test_comparing_is_an_op_and_copying_stays_there(device):
    d = fr.to_device(BLOCK, device)
    for comparison in lambda: d == 0, lambda: d != 0, lambda: 1 in d:
        with pytest.raises(TypeError, match="see ferrule.equal"):
            comparison()
    twin = copy.deepcopy({"d": d})["d"]
    fr.negative(d, out=d)
    assert_holds(twin, BLOCK)


@pytest.mark.parametrize("dtype", ["float16", "float32", "uint8"])
@pytest.mark.parametrize("part", [slice(None), slice(1, -3), slice(4, -1), slice(None, None, -1)])
def test_large_tensors_at_any_alignment(device, rng, dtype, part):
    x, y = rng.integers(1, 9, (2, 2**16)).astype(dtype)
    dx, dy = fr.to_device(x, device), fr.to_device(y, device)
    assert_holds(fr.add(dx[part], dy[part]), x[part] + y[part])
    assert_holds(fr.less(dx[part], 4), x[part] < 4)
    assert_holds(fr.max(dx[part]), np.asarray(x[part].max()))
    if dtype != "uint8":
        fr.sgd_step(dx[part], dy[part], lr=0.5)
        x[part] -= y[part] / 2
        assert_holds(dx, x)


def test_a_sparse_product_and_its_gradients(device, rng):
    a = scipy.sparse.random_array((40, 30), density=0.2, dtype=np.float32, rng=rng).tocsr()
    x, g = rng.random((30, 7), np.float32), rng.random((40, 7), np.float32)
    da, dx, dg = (fr.to_device(tensor, device) for tensor in (a, x, g))
    assert (da.device, da.nnz) == (dx.device, a.nnz)
    y, pullback = fr.vjp(fr.matmul, da, dx)
    assert fr.last_backend() == device
    assert_holds(y, a @ x.astype(float), 1e-5)
    assert_holds(fr.plan(fr.matmul, da, dx, constant=[0])(dx), a @ x.astype(float), 1e-5)
    of_a, of_x = pullback(dg)
    assert_holds(of_x, a.T @ g.astype(float), 1e-5)
    assert_holds(of_a.data, (g.astype(float) @ x.T)[a.nonzero()], 1e-5)
    assert (fr.to_host(da.T).to_scipy() != a.T).nnz == 0


def test_a_batch_of_sparse_matrices_has_items(device):
    items = [np.eye(3, k=k, dtype=np.float32) * (k + 2) for k in (-1, 0, 1)]
    stack = fr.to_device(fr.CSR.stack(items), device)
    for item, expected in zip(stack, items, strict=True):
        assert item.device == stack.device
        np.testing.assert_array_equal(fr.to_host(item).to_dense(), expected)


def test_a_pullback_takes_a_number_and_keeps_only_what_it_reads(device):
    d = fr.to_device(BLOCK, device)
    _, pullback = fr.vjp(fr.sum, d)
    watcher = weakref.ref(d)
    del d
    gc.collect()
    assert watcher() is None
    assert_holds(pullback(2)[0], np.full(BLOCK.shape, 2.0))


def test_a_fused_activation_outlives_its_result(device, rng):
    x, w = rng.standard_normal((2, 6, 6), np.float32)
    y, pullback = fr.vjp(
        fr.linear, fr.to_device(x, device), fr.to_device(w, device), activation="relu"
    )
    fr.multiply(y, 0, out=y)
    assert_holds(pullback(fr.add(y, 1))[0], (x @ w.T > 0) @ w.astype(float), 1e-5)


def test_attention_over_several_bands(device, rng):
    q, k, v, g = rng.standard_normal((4, 4200, 2), np.float32)
    scores = np.where(np.tri(4200, dtype=bool), q.astype(float) @ k.T / 2**0.5, -np.inf)
    weights = scipy.special.softmax(scores, axis=1)
    y, pullback = fr.vjp(fr.attention, *(fr.to_device(x, device) for x in (q, k, v)), causal=True)
    assert_holds(y, weights @ v, 1e-4)
    assert_holds(pullback(fr.to_device(g, device))[2], weights.T @ g, 1e-4)


def test_threads_share_tensors(device):
    d = fr.to_device(np.ones(10**5, np.float32), device)

    def work(number):
        y = d
        for _ in range(20):
            y = fr.add(y, number)
        return y

    with ThreadPoolExecutor(4) as pool:
        for number, y in enumerate(pool.map(work, range(12))):
            assert_holds(y, np.full(10**5, 1.0 + 20 * number))


def test_tensors_in_different_places_are_refused(device):
    d = fr.to_device(BLOCK, device)
    with pytest.raises(ValueError, match=f"add: argument 'b'.*on the CPU.*{d.device}.*to_device"):
        fr.add(d, BLOCK)
    with pytest.raises(ValueError, match=f"'out': got a tensor on the CPU, expected .*{d.device}"):
        fr.relu(d, out=BLOCK.copy())
    with pytest.raises(ValueError, match="'cotangent': got a tensor on the CPU"):
        fr.vjp(fr.relu, d)[1](BLOCK)
    with pytest.raises(ValueError, match=f"got a tensor on the CPU, expected .*{d.device}"):
        fr.plan(fr.relu, d)(BLOCK)
    with pytest.raises(ValueError, match="see to_host"):
        fr.write("unwritten.npy", d)
    with fr.backend("native"), pytest.raises(fr.BackendError, match="see to_host"):
        fr.relu(d)
    with fr.backend(device), pytest.raises(fr.BackendError, match="see to_device"):
        fr.relu(BLOCK)


def test_an_op_that_the_device_lacks_says_so(device):
    a = fr.to_device(fr.CSR(np.eye(3, dtype=np.float32)), device)
    x, places, mask = (fr.to_device(np.ones(3, t), device) for t in ("float32", "int32", "bool"))
    for call in [
        lambda: fr.solve_triangular(a, x),
        lambda: fr.coo_to_csr(places, places, x, (3, 3)),
        lambda: fr.from_dense(x[None]),
        lambda: fr.compress(a, mask),
        lambda: fr.take(a, places, axis=0),
        lambda: fr.sum(a),
        a.to_dense,
        lambda: a @ a,
        lambda: a + a,
        lambda: a * a,
    ]:
        with pytest.raises(fr.BackendError, match=f"lacks this op.*are on {device}:0.*to_host"):
            call()


def test_a_bad_index_is_reported_by_the_next_wait(device):
    d = fr.to_device(BLOCK[0], device)
    labels = fr.to_device(np.array([0, 1, 5, 2]), device)
    loss = fr.cross_entropy(d, labels)
    with pytest.raises(ValueError, match=r"cross_entropy: argument 'target': got index 5"):
        fr.to_host(loss)
    fr.embedding(labels, d)
    with pytest.raises(ValueError, match=r"embedding.*got index 5"):
        fr.synchronize(device)
    assert_holds(d, BLOCK[0])


def test_a_bad_index_is_reported_to_each_thread_that_uses_its_result(device):
    d, far = fr.to_device(BLOCK.ravel(), device), fr.to_device(np.array([1, 60]), device)
    with ThreadPoolExecutor(1) as pool:
        y = pool.submit(fr.take, d, far).result()
        assert_holds(fr.relu(d), BLOCK.ravel())
        with pytest.raises(ValueError, match="got index 60"):
            fr.to_host(fr.relu(y))
        with pytest.raises(ValueError, match="got index 60"):
            pool.submit(fr.to_host, y).result()
        z = pool.submit(fr.take, d, far).result()
    with pytest.raises(ValueError, match="got index 60"):
        fr.to_host(z)
    assert_holds(d, BLOCK.ravel())


def test_exhausted_memory_is_an_error_that_passes(device):
    column = fr.to_device(np.ones((10**6, 1), np.float32), device)
    with pytest.raises(MemoryError, match=f"out of memory on {device}:0: cannot get 4000000000000"):
        fr.add(column, column.T)
    fr.trim_cache()
    assert_holds(fr.sum(column), np.array(1e6))


@pytest.mark.parametrize("name", ["gpu", "", "opencl:", "cuda:x", "cpu:1", "opencl:0:0"])
def test_a_bad_name_is_refused(name):
    with pytest.raises(ValueError, match=f"got '{name}', expected cpu, cuda, hip or opencl"):
        fr.to_device(BLOCK, name)


def test_a_number_past_the_last_device_is_refused(device):
    with pytest.raises(ValueError, match=f"got {device}:99, expected a number below"):
        fr.to_device(BLOCK, f"{device}:99")


def test_a_child_of_fork_is_told_why_and_keeps_the_cpu(device, run_python):
    run_python(f"""
        import os
        x = np.ones(4, np.float32)
        d = fr.relu(fr.to_device(x, "{device}"))
        if os.fork() == 0:
            for use in (lambda: fr.relu(d), lambda: fr.to_host(d),
                        lambda: fr.to_device(x, "{device}")):
                with pytest.raises(fr.BackendError, match="was forked.*spawn"):
                    use()
            del d
            fr.trim_cache()
            assert "{device}" not in fr.backends()
            raise SystemExit(0 if fr.sum(x) == 4 else 1)
        assert os.wait()[1] == 0
        assert fr.to_host(fr.sum(d)) == 4
    """)


def test_a_process_may_end_with_work_pending(device, run_python):
    done = run_python(f"""
        d = fr.to_device(np.ones((500, 500), np.float32), "{device}")
        kept = [fr.tanh(fr.matmul(d, d)) for _ in range(5)]
    """)
    assert not done.stderr


def test_extreme_values_hold_up_as_on_the_cpu(device):
    def there(values, dtype=np.float32):
        return fr.to_device(np.array(values, dtype), device)

    unit = np.array([[1.0, -1, 3, -3]])
    x = there(unit * 1e19)
    for y in fr.rms_norm(x), fr.layer_norm(x), fr.batch_norm(x.T)[0].T:
        np.testing.assert_allclose(fr.to_host(y), unit / 5**0.5, rtol=1e-5)
    assert fr.to_host(fr.multiply(there([0.001], np.float16), 65536.0)).tolist() == [65.5625]
    (gradient,) = fr.vjp(fr.reciprocal, there([1e-25]))[1](there([1e-30]))
    np.testing.assert_allclose(fr.to_host(gradient), -1e20, rtol=1e-5)
    keys = there(np.full((1 << 20, 1), 0.1))
    np.testing.assert_allclose(fr.to_host(fr.attention(there([[1]]), keys, keys)), 0.1, rtol=2e-5)
