"""matmul, dropout, cross_entropy and the optimizers against NumPy and SciPy in float64."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import mutually_broadcastable_shapes
from operands import assert_close, assert_product, dense, exact, extents, relaid, rngs, shapes
from scipy.special import log_softmax

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")
shape_pairs = mutually_broadcastable_shapes(num_shapes=2, min_side=0, max_side=4, max_dims=3)


@given(rngs, shape_pairs, extents, extents, extents)
def test_matmul_batches_and_broadcasts(backend, dtype, rng, batches, m, k, n):
    a = dense(rng, (*batches.input_shapes[0], m, k), dtype)
    b = dense(rng, (*batches.input_shapes[1], k, n), dtype)
    assert_product(fr.matmul(a, b), exact(a), exact(b), dtype)
    assert fr.last_backend() == backend


@given(rngs, extents, extents)
def test_matmul_takes_vectors(dtype, rng, m, k):
    v = dense(rng, (k,), dtype)
    for a, b in [(dense(rng, (m, k), dtype), v), (v, dense(rng, (2, k, m), dtype)), (v, v)]:
        assert_product(fr.matmul(a, b), exact(a), exact(b), dtype)


@given(rngs, extents, extents, extents)
def test_matmul_fills_a_strided_out(dtype, rng, m, k, n):
    a, b = dense(rng, (m, k), dtype), dense(rng, (k, n), dtype)
    out = relaid(rng, np.full((m, n), np.nan, dtype))
    assert fr.matmul(a, b, out=out) is out
    assert_product(out, exact(a), exact(b), dtype)


@given(rngs, shapes, st.integers(0, 2**63 - 1))
def test_dropout_has_one_mask_for_every_layout_dtype_and_back_end(dtype, rng, shape, seed):
    with fr.backend("reference"):
        kept = fr.dropout(np.ones(shape), 0.25, seed) != 0
    x = dense(rng, shape, dtype)
    assert_close(fr.dropout(x, 0.25, seed), exact(x) * kept / 0.75, dtype, 3 * np.abs(x))


def test_dropout_drops_its_share_and_follows_the_seed(dtype):
    x = np.ones(40_000, dtype)
    first, second = (fr.dropout(x, p=0.25, seed=seed) == 0 for seed in (1, 2))
    assert first.mean() == pytest.approx(0.25, abs=0.01)
    assert (first & second).mean() == pytest.approx(0.25**2, abs=0.01)


@given(rngs, extents, st.sampled_from([1, 3, 17]), st.sampled_from([(), (3,)]), st.booleans())
def test_cross_entropy(dtype, index, rng, n, classes, rest, smooth):
    logits, smoothing = dense(rng, (n, classes, *rest), dtype), 0.1 * smooth
    target = relaid(rng, rng.integers(-1, classes, (n, *rest)).astype(index))
    logs = log_softmax(exact(logits), axis=1)
    chosen = np.take_along_axis(logs, target[:, None], axis=1)[:, 0]
    losses = -((1 - smoothing) * chosen + smoothing * logs.mean(axis=1)) * (target != -1)
    count, bound = np.sum(target != -1), 32 * (1 + np.abs(logits).max(initial=0))

    def loss(reduction):
        return fr.cross_entropy(logits, target, None, -1, reduction, label_smoothing=smoothing)

    assert_close(loss("none"), losses, dtype, bound)
    assert_close(loss("sum"), losses.sum(), dtype, bound * count)
    if count:
        assert_close(loss("mean"), losses.sum() / count, dtype, bound)
    else:
        assert np.isnan(loss("mean"))


@given(rngs, shapes, st.integers(1, 50), st.booleans(), st.booleans())
def test_adam_step(dtype, rng, shape, step, maximize, decoupled):
    grad = dense(rng, shape, dtype)
    state = [relaid(rng, np.array(rng.uniform(0.5, 1, shape), dtype)) for _ in range(3)]
    param, m, v = map(exact, state)
    g = -exact(grad) if maximize else exact(grad)
    param, g = (param * (1 - 0.1 * 0.2), g) if decoupled else (param, g + 0.2 * param)
    m, v = 0.8 * m + 0.2 * g, 0.9 * v + 0.1 * g * g
    param = param - 0.1 * m / (1 - 0.8**step) / (np.sqrt(v / (1 - 0.9**step)) + 1e-3)

    options = {"lr": 0.1, "betas": (0.8, 0.9), "eps": 1e-3, "weight_decay": 0.2}
    options |= {"maximize": maximize, "decoupled_weight_decay": decoupled}
    assert fr.adam_step(state[0], grad, state[1], state[2], step, **options) is None
    for actual, expected in zip(state, (param, m, v), strict=True):
        assert_close(actual, expected, dtype, 16 * (1 + np.abs(expected)))


def test_the_first_adam_step_moves_by_the_default_rate(dtype):
    param, m, v = np.zeros((3, 2), dtype)
    fr.adam_step(param, np.array([5, -7], dtype), m, v, step=1)
    np.testing.assert_allclose(param, [-0.001, 0.001], rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "states", "options"),
    [
        ("sgd_step", 1, {"momentum": 0.9}),
        ("adam_step", 2, {"step": 1}),
        ("rmsprop_step", 1, {}),
    ],
)
def test_a_16_bit_parameter_may_have_float32_state(name, states, options):
    found = []
    for kind in np.float16, np.float32:
        param, state = np.ones(37, kind), np.zeros((states, 37), np.float32)
        for grad in 2**-10, 0:  # Its share of the mean square is too small for float16.
            getattr(fr, name)(param, np.full(37, grad, kind), *state, lr=0.01, **options)
        found.append((param, state))
    np.testing.assert_allclose(found[0][0], found[1][0], rtol=2e-3)
    np.testing.assert_array_equal(found[0][1], found[1][1])
    with pytest.raises(TypeError, match="got dtype float16, expected float32"):
        getattr(fr, name)(param, param.copy(), *state.astype(np.float16), **options)


@pytest.mark.parametrize("transform", [lambda step: step, fr.compile])
def test_a_step_on_lists_is_the_step_on_each_tensor(transform):
    rng = np.random.default_rng(0)
    lists = [[rng.random(n) for n in (3, 0, 70_000, 131)] for _ in range(4)]
    expected = [[x.copy() for x in tensors] for tensors in lists]
    for tensors in zip(*expected, strict=True):
        fr.adam_step(*tensors, 2)
    transform(lambda *given: fr.adam_step(*given, 2))(*lists)
    np.testing.assert_equal(lists, expected)


def test_a_fault_in_a_list_changes_no_tensor():
    params, grads = [np.zeros(3), np.zeros(4)], [np.ones(3), np.ones(5)]
    with pytest.raises(ValueError, match="sgd_step: argument 'grad': got shape"):
        fr.sgd_step(params, grads, lr=1)
    with pytest.raises(ValueError, match="'grad': got 1 tensors, expected a list of 2"):
        fr.sgd_step(params, grads[:1], lr=1)
    assert not params[0].any()
