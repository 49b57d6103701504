"""fr.compile: what is recorded, what may change between calls, and what a program shows."""

import concurrent.futures
import gc
import re
import weakref

import numpy as np
import pytest
import scipy.sparse

import ferrule as fr

rng = np.random.default_rng(0)


class Counted:
    """A compiled function that counts its recordings."""

    def __init__(self, function, **options):
        self.recordings = 0

        def counting(*args, **kwargs):
            self.recordings += 1
            return function(*args, **kwargs)

        self.compiled = fr.compile(counting, **options)

    def __call__(self, *args, **kwargs):
        return self.compiled(*args, **kwargs)


def steps_of(function, *args, **options):
    text = fr.compile(function, **options).program(*args)
    return [line for line in text.splitlines() if re.match(r" *\d+  ", line)]


def test_it_records_once_for_each_shape_dtype_and_pattern():
    product = Counted(lambda a, x: fr.relu(a @ x))
    matrices = [
        scipy.sparse.random_array((6, 6), density=0.4, format="csr", rng=seed) for seed in (0, 1)
    ]
    for _ in range(3):
        for a, columns, dtype in [
            (matrices[0], 2, "d"),
            (matrices[1], 2, "d"),
            (matrices[0], 3, "d"),
            (matrices[0], 2, "f"),
        ]:
            scaled, x = (
                (a * rng.normal()).astype(dtype),
                rng.normal(size=(6, columns)).astype(dtype),
            )
            np.testing.assert_allclose(product(scaled, x), np.maximum(scaled @ x, 0), atol=1e-6)
    assert product.recordings == 4


def test_other_strides_never_run_a_stale_program():
    f = fr.compile(lambda x: x.reshape(-1)[1::2] + x[0, 0])
    x = rng.normal(size=(6, 6))
    for view in (x[:3, :3], x[:3, :3].T, x[::2, ::-2], np.broadcast_to(x[0, :3], (3, 3))):
        np.testing.assert_array_equal(f(view), view.reshape(-1)[1::2] + view[0, 0])


def training_step(params, states, x, labels, step, rate):
    def loss(params):
        hidden = fr.dropout(fr.relu(x @ params[0] + params[1]), 0.25, step + 100)
        return fr.cross_entropy(hidden @ params[2], labels)

    value, gradients = fr.value_and_grad(loss)(params)
    for param, gradient, (m, v) in zip(params, gradients, states, strict=True):
        fr.adam_step(param, gradient, m, v, step, lr=rate * 0.9**step)
    return value


def test_a_training_step_takes_new_numbers_without_a_new_recording():
    x, labels = rng.normal(size=(16, 5)), rng.integers(3, size=16)
    start = [rng.normal(size=shape) for shape in ((5, 8), (8,), (8, 3))]
    compiled, found = Counted(training_step), []
    for run in (training_step, compiled):
        params = [param.copy() for param in start]
        states = [(np.zeros_like(param), np.zeros_like(param)) for param in params]
        losses = [run(params, states, x, labels, step, 0.1 / step) for step in range(1, 6)]
        found.append(np.concatenate([losses, *(param.ravel() for param in params)]))
    np.testing.assert_allclose(found[1], found[0], rtol=1e-12)
    assert compiled.recordings == 1
    with pytest.raises(ValueError, match=r"adam_step: argument 'step': got 0.*in step \d+"):
        compiled(params, states, x, labels, 0, 0.1)


def test_a_number_takes_the_dtype_of_its_tensor():
    scale = Counted(lambda x, s: x * (s + 1))
    for dtype in (np.float16, np.float32):
        for s in (0.5, 70000.0, np.float32(2)):
            x = np.array([0.25, 0.125], dtype)
            found = scale(x, s)
            assert found.dtype == dtype
            np.testing.assert_array_equal(found, fr.multiply(x, float(s) + 1))
    assert scale.recordings == 2
    assert scale(np.array([3], np.uint8), 4).tolist() == [15]
    with pytest.raises(ValueError, match="got 301, expected a number that fits uint8"):
        scale(np.array([3], np.uint8), 300)


def test_a_number_that_decides_a_shape_records_anew():
    f = Counted(lambda x, axis, k: fr.topk(fr.sum(x, axis), k)[0][: k - 1])
    x = rng.normal(size=(4, 5))
    for axis, k in [(0, 2), (1, 2), (0, 3)] * 2:
        np.testing.assert_allclose(f(x, axis, k), np.sort(x.sum(axis))[::-1][: k - 1])
    assert f.recordings == 3


def test_flags_words_and_keywords_choose_a_recording():
    def f(x, *, training=False, name="exp"):
        return {name: getattr(fr, name)(x)} if training else (x + 1, None)

    compiled, x = fr.compile(f), np.zeros(1)
    for _ in range(2):
        assert compiled(x)[0].tolist() == [1]
        assert compiled(x, training=True, name="sin")["sin"].tolist() == [0]
        assert compiled(x, training=True)["exp"].tolist() == [1]
    with pytest.raises(TypeError, match="compile: an argument: got object"):
        compiled(object())


def test_captured_arrays_are_read_anew():
    w, a = np.ones((3, 3)), fr.CSR(np.eye(3))
    f = Counted(lambda x: a @ fr.exp(fr.multiply(w.T[0], 0) + x) + fr.sum(w))
    x = np.zeros(3)
    assert f(x).tolist() == [10] * 3
    w += 1
    a.data[:] = 5
    assert f(x).tolist() == [23] * 3
    assert f.recordings == 1


def test_an_array_that_the_function_makes_starts_afresh_in_each_call():
    total = np.zeros(2)

    def f(x):
        own = np.ones(3)
        own[:2] += 1
        fr.add(own[1:], x, out=own[1:])
        fr.add(total, x, out=total)
        cycle = [own]
        cycle.append(cycle)
        return fr.copy(own)

    compiled = fr.compile(f)
    for calls in (1, 2, 3):
        assert compiled(np.array([10.0, 20.0])).tolist() == [2, 12, 21]
        assert total.tolist() == [10 * calls, 20 * calls]


def test_only_named_constants_are_copied():
    x, w, b = rng.normal(size=(20, 16)), rng.normal(size=(16, 24)), rng.normal(size=24)
    layer = Counted(lambda x, w, b: fr.gelu(x @ (w * 2) + b), constant=(1,))
    kept = w.copy()
    np.testing.assert_allclose(layer(x, w, b), fr.gelu(x @ (kept * 2) + b), atol=1e-13)
    w[:], b[:] = 0, 1
    for rows in (20, 7):
        np.testing.assert_allclose(
            layer(x[:rows], w, b), fr.gelu(x[:rows] @ (kept * 2) + 1), atol=1e-13
        )
    assert layer.recordings == 2
    np.testing.assert_allclose(layer(x, kept + 1, b), fr.gelu(x @ (kept * 2 + 2) + 1), atol=1e-12)
    (step,) = steps_of(lambda x, w, b: fr.gelu(x @ (w * 2) + b), x, w, b, constant=(1,))
    assert "linear(arg0, constant0, arg2, activation=gelu)" in step


def test_arguments_that_share_memory_behave_as_in_eager_calls():
    def f(a, b):
        before = fr.exp(b)
        a += b
        return before - fr.exp(b)

    compiled = fr.compile(f)
    for first, second in [(0, 4), (0, 0), (1, 0), (0, 2), (4, 0), (0, 0)]:
        eager, replayed = np.arange(8.0), np.arange(8.0)
        expected = f(eager[first : first + 4], eager[second : second + 4])
        np.testing.assert_array_equal(
            compiled(replayed[first : first + 4], replayed[second : second + 4]), expected
        )
        np.testing.assert_array_equal(replayed, eager)
    step, p = fr.compile(lambda p, g: fr.sgd_step(p, g)), np.ones(2)
    step(p, np.ones(2))
    with pytest.raises(ValueError, match="shares memory with 'grad'"):
        step(p, p)
    p.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        step(p, np.ones(2))


def test_results_share_no_memory():
    x = np.arange(4.0)
    results = fr.compile(lambda x: (x, (y := x + 1), y, y[1:]))(x)
    arrays = [x, *results]
    assert not any(np.shares_memory(a, b) for i, a in enumerate(arrays) for b in arrays[:i])
    assert [r.tolist() for r in results] == [[0, 1, 2, 3], [1, 2, 3, 4], [1, 2, 3, 4], [2, 3, 4]]


def test_a_pattern_that_depends_on_values_is_never_stale():
    def f(count, x, rows, values):
        count += 1
        a = fr.from_dense(fr.relu(x)) + fr.coo_to_csr(rows, [0, 1, 2], values, (3, 3))
        return fr.compress(a, a.data > 0.5) @ x

    compiled, count = Counted(f), np.zeros(())
    cases = [
        (rng.normal(size=(3, 3)), rng.integers(3, size=3), rng.normal(size=3)) for _ in range(4)
    ]
    for x, rows, values in cases * 2:
        np.testing.assert_allclose(
            compiled(count, x, rows, values), f(np.zeros(()), x, rows, values)
        )
    assert (count, compiled.recordings) == (8, 4)


@pytest.mark.parametrize("transform", [lambda f: f, fr.grad], ids=["value", "gradient"])
def test_a_bad_index_is_the_eager_error_with_its_step(transform):
    f = fr.compile(transform(lambda table, i: fr.sum(fr.embedding(i, table))))
    table = np.ones((3, 2))
    f(table, np.array([0, 1]))
    with pytest.raises(ValueError, match="embedding") as eager:
        fr.embedding(np.array([0, -1]), table)
    with pytest.raises(ValueError, match=re.escape(f"{eager.value} (in step 0 of the program)")):
        f(table, np.array([0, -1]))


def test_dead_and_repeated_steps_are_dropped_and_chains_fused():
    def f(x, y):
        fr.matmul(x, x)
        return fr.softmax(x) * fr.sigmoid(y + 1) - fr.where(y > 0, fr.softmax(x), 0.5)

    x, y = rng.normal(size=(2, 9, 9)).astype(np.float32)
    first, second = steps_of(f, x, y)
    assert "softmax(arg0)  on native" in first
    assert re.search(r"fused\{.*add.*sigmoid.*multiply.*greater.*where.*subtract.*\}", second)
    np.testing.assert_array_equal(fr.compile(f)(x, y), f(x, y))


def test_a_fused_derivative_does_not_overflow_where_the_gradient_is_finite():
    x = np.array([100, 1], np.float32)
    gradient = fr.compile(fr.grad(lambda x: fr.sum(fr.exp(x + 0) * np.float32(1e-30))))(x)
    np.testing.assert_allclose(gradient, np.exp(x.astype(float)) * 1e-30, rtol=1e-6)


def test_buffers_are_reused():
    def f(x):
        for _ in range(20):
            x = fr.softmax(x)
        return x

    assert "memory: 16.0 MiB in each run" in fr.compile(f).program(np.ones((1024, 1024)))


def test_timing_a_program_changes_no_argument():
    p = np.ones(3)
    text = fr.compile(lambda p: fr.sgd_step(p, fr.exp(p))).program(p, times=True)
    assert re.search(r"\d us  .*exp.*\n.*\d us  sgd_step.*time: [\d.]+ us", text, re.DOTALL)
    assert p.tolist() == [1, 1, 1]


def test_the_bits_do_not_depend_on_the_threads():
    x, w = rng.normal(size=(2, 300, 300)).astype(np.float32)
    f = fr.compile(fr.value_and_grad(lambda w: fr.mean(fr.gelu(x @ w * 0.1 + w[0]) * fr.tanh(x))))
    before, found = fr.get_num_threads(), []
    try:
        for threads in (1, 2, 5):
            fr.set_num_threads(threads)
            found.append(b"".join(result.tobytes() for result in f(w)))
    finally:
        fr.set_num_threads(before)
    assert len(set(found)) == 1


def test_many_threads_run_one_program():
    f = fr.compile(lambda x: fr.softmax(x @ x.T) @ x * 2 + 1)
    inputs = [rng.normal(size=(20 + i % 3, 16)) for i in range(200)]
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        for x, y in zip(inputs, pool.map(f, inputs), strict=True):
            np.testing.assert_allclose(y, fr.softmax(x @ x.T) @ x * 2 + 1, atol=1e-13)


@pytest.mark.parametrize(
    "name",
    [name for name in fr.backends() if name in ("reference", "eigen", "mkl", "blas", "onednn")],
)
def test_a_program_runs_on_the_chosen_back_end(name):
    x, w = rng.normal(size=(2, 9, 9)).astype(np.float32)
    f = fr.compile(lambda x, w: x @ w @ w, constant=(1,))
    for chosen in ("native", name, name):
        with fr.backend(chosen):
            np.testing.assert_allclose(f(x, w), x @ w @ w, atol=1e-4)
        assert fr.last_backend() == chosen


def test_old_programs_let_go_of_what_they_captured():
    made = []

    def f(x):
        captured = np.ones(x.shape)
        made.append(weakref.ref(captured))
        return x + captured

    compiled = fr.compile(f)
    for length in range(1, 101):
        compiled(np.ones(length))
    assert sum(ref() is not None for ref in made) == 64
    del compiled
    gc.collect()
    assert not any(ref() is not None for ref in made)


def test_large_steps_run_in_blocks_with_their_neighbours():
    rng = np.random.default_rng(0)
    x = rng.standard_normal((43, 20, 20, 16)).transpose(0, 3, 1, 2)
    w = rng.standard_normal((16, 16, 3, 3)) / 12

    def residual(x, w):
        y = fr.relu(fr.conv2d(x, w, padding=1) + x)
        return fr.mean(fr.square(fr.max_pool2d(y, 2) - 1))

    compiled = fr.compile(residual, constant=(1,))
    assert " blocks " in compiled.program(x, w).splitlines()[0]
    with fr.backend("reference"):
        expected = residual(x, w)
    np.testing.assert_allclose(compiled(x, w), expected, rtol=1e-12)


@pytest.mark.parametrize("kept", [1, 40])
def test_a_long_row_of_steps_runs_in_blocks_up_to_one_that_needs_all_rows(kept):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((43, 20, 20, 16)).transpose(0, 3, 1, 2)
    w, v = rng.standard_normal((16, 16, 1, 1)) / 4, rng.standard_normal((5, 16))

    def layers(x, w, v):
        found = []
        for _ in range(40):
            found.append(x := fr.tanh(fr.conv2d(x, w) + x))
        return [fr.linear(fr.mean(x, axis=(2, 3)), v), *found[-kept:]]

    compiled = fr.compile(layers, constant=(1, 2))
    assert (compiled.program(x, w, v).count(" blocks ") == 1) == (kept == 1)
    for found, expected in zip(compiled(x, w, v), layers(x, w, v), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-10)


def test_joining_one_tensor_is_a_copy_that_is_made_only_if_needed():
    x = np.arange(6.0).reshape(2, 3)
    doubled = fr.compile(lambda x: fr.concatenate([fr.concatenate([x]), x]))
    assert doubled.program(x).count("concatenate") == 1
    assert np.array_equal(doubled(x), np.concatenate([x, x]))

    def overwrites(x):
        before = fr.concatenate([x])
        fr.negative(x, out=x)
        return before + 1, before

    for found, expected in zip(fr.compile(overwrites)(x.copy()), (x + 1, x), strict=True):
        assert np.array_equal(found, expected)
    same = fr.compile(lambda x: fr.concatenate([x]))(x)
    assert np.array_equal(same, x)
    assert not np.shares_memory(same, x)


@pytest.mark.parametrize("side", [1, 5, 8, 30])
def test_programs_for_other_shapes_share_packed_weights_only_where_they_fit(side):
    rng = np.random.default_rng(0)
    w, v = rng.standard_normal((2, 16, 16, 3, 3), np.float32)

    def layers(x, w, v):
        y = fr.conv2d(x, w, padding=1) + fr.conv_transpose2d(x, w, padding=1)
        return (y + fr.conv2d(x, v, padding=1)).transpose(0, 2, 3, 1) @ w[:, :, 0, 0]

    compiled = fr.compile(layers, constant=(1, 2))
    for size in 12, side, 12:
        x = rng.standard_normal((2, 16, size, size), np.float32)
        np.testing.assert_allclose(compiled(x, w, v), layers(x, w, v), atol=5e-3)


def accumulated(x):
    total = np.zeros(2)
    total += x
    return (total * total).sum()


def replaced(x):
    x["w"] = x["w"] + 1


@pytest.mark.parametrize(
    ("function", "argument", "message"),
    [
        (accumulated, np.ones(2), "to write into a NumPy array"),
        (replaced, {"w": np.ones(2)}, "has replaced an item"),
        (lambda x: fr.add(x, np.ones(2, ">f8")), np.ones(2), "must be converted first"),
        (lambda x: np.reshape(x, (2, 2), order="F"), np.ones(4), "only the order 'C'"),
    ],
)
def test_what_a_program_could_not_repeat_is_refused(function, argument, message):
    with pytest.raises(TypeError, match=message):
        fr.compile(function)(argument)


def test_pythons_and_numpys_meanings_are_kept():
    rows, columns, out = np.array([[0], [1]]), np.array([1, 0]), np.zeros((2, 2))
    a = scipy.sparse.csr_array(np.array([[1.0, 2], [0, 3]]))

    def f(x, n):
        flat = x[:, 0].ravel()
        flat += 5
        y = fr.exp(x, out=out)
        y += 1
        return x[rows, columns], y * 2, fr.copy(out), x * 10.0**n, x * 2**-n, a @ x, x + 0

    compiled = fr.compile(f)
    for n in 20, 2:
        x = rng.normal(size=(2, 2))
        for found, expected in zip(compiled(x, n), f(x, n), strict=True):
            np.testing.assert_allclose(found, expected, rtol=1e-13)
        rows[:] = 1


def test_a_method_is_compiled_for_each_instance():
    class Layer:
        def __init__(self, weight):
            self.weight = np.array(weight)

        @fr.compile
        def forward(self, x):
            return x * self.weight

    assert [Layer(w).forward(np.ones(1)).item() for w in (2.0, 3.0)] == [2, 3]
