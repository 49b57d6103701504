"""The reductions and the softmaxes against NumPy and SciPy in float64."""

import numpy as np
import pytest
import scipy.special as sc
from dense import (
    DTYPES,
    FLOATS,
    array,
    assert_close,
    assert_equal,
    assert_gradient,
    cases,
    exact,
    is_floating,
    rounded,
)

import ferrule as fr

pytestmark = [
    pytest.mark.usefixtures("backend"),
    pytest.mark.filterwarnings("ignore::RuntimeWarning"),
]


def reductions(kind, low=None, high=None, empty=True):
    """Tensors, and the options of reductions over all, one and some of their axes."""
    for rng, shape in cases(most=400, empty=empty):
        x = array(rng, shape, kind, low, high)
        some = [int(a) - x.ndim * int(rng.integers(2)) for a in rng.permutation(x.ndim)]
        for axis in [None, *some[:1], tuple(some[: rng.integers(x.ndim + 1)])]:
            yield x, {"axis": axis, "keepdims": bool(rng.integers(2))}


def logsumexp(x, **options):
    return np.log(np.sum(np.exp(x), **options))


def epsilons(kind):
    return 0.51 if np.dtype(kind).itemsize == 2 else 16


@pytest.mark.parametrize("kind", FLOATS)
@pytest.mark.parametrize("name", ["sum", "mean", "prod", "var", "std", "logsumexp"])
def test_floats(name, kind):
    op, definition = getattr(fr, name), getattr(np, name, logsumexp)
    for x, options in reductions(kind, 0.8, 1.25):
        if name in ("var", "std") and x.size > 2:
            options["ddof"] = x.size % 2
        expected = definition(exact(x), **options)
        # NumPy's own mean is rounded, so that equal elements have a tiny spread.
        scale = np.maximum(expected, name in ("var", "std"))
        assert_close(
            op(x, **options), expected, kind, epsilons(kind) * (1 + (name == "prod")), scale
        )
        if kind == "float64" and np.all(expected > 1e-3):
            assert_gradient(op, x, **options)


@pytest.mark.parametrize("kind", ["int32", "int64", "uint8", "bool"])
@pytest.mark.parametrize("name", ["sum", "prod"])
def test_integers_give_int64_and_wrap(name, kind):
    for x, options in reductions(kind):
        assert_equal(
            getattr(fr, name)(x, **options), getattr(np, name)(x, dtype="int64", **options)
        )


@pytest.mark.parametrize("kind", DTYPES)
@pytest.mark.parametrize("name", ["max", "min"])
def test_extremes_and_their_positions(name, kind):
    for x, options in reductions(kind, empty=False):
        plain = exact(x) if is_floating(kind) else x
        assert_equal(
            getattr(fr, name)(x, **options), rounded(getattr(np, name)(plain, **options), kind)
        )
        if not isinstance(options["axis"], tuple):
            position = getattr(fr, f"arg{name}")(x, **options)
            assert_equal(position, getattr(np, f"arg{name}")(plain, **options))
        if kind == "float64" and np.unique(x).size == x.size:
            assert_gradient(getattr(fr, name), x, **options)


def test_ties_share_the_gradient():
    _, pullback = fr.vjp(fr.max, np.array([[3.0, 1, 3], [0, 2, 1]]), axis=1)
    assert pullback(np.array([1.0, 4]))[0].tolist() == [[0.5, 0, 0.5], [0, 4, 0]]


@pytest.mark.parametrize("kind", FLOATS)
@pytest.mark.parametrize("name", ["softmax", "log_softmax"])
def test_softmax(name, kind):
    op = getattr(fr, name)
    for rng, shape in cases(most=400):
        x = array(rng, shape, kind)
        axis = int(rng.integers(-x.ndim, x.ndim)) if x.ndim else -1
        expected = getattr(sc, name)(exact(x), axis if x.ndim else None) if x.size else x
        assert_close(
            op(x, axis), expected, kind, epsilons(kind), abs(expected) + (name != "softmax")
        )
        if kind == "float64":
            assert_gradient(op, x, axis=axis)


def test_nothing_overflows_or_cancels(dtype):
    x = np.array([30000, 30002, 30004, 30010], dtype)
    assert fr.var(x) == 14
    assert_close(fr.logsumexp(x), sc.logsumexp(exact(x)), dtype)
    assert_close(fr.softmax(x), sc.softmax(exact(x)), dtype, 16)
    assert fr.logsumexp(np.zeros((0, 2), dtype), 0).tolist() == [-np.inf] * 2


@pytest.mark.usefixtures("restored_threads")
@pytest.mark.parametrize("name", ["sum", "var", "logsumexp", "log_softmax"])
def test_the_thread_count_changes_no_bit(name):
    x = np.random.default_rng(0).standard_normal((3, 20_001), "float32")
    results = set()
    for threads in (1, 2, 3, 8):
        fr.set_num_threads(threads)
        results.add(b"".join(getattr(fr, name)(x, axis).tobytes() for axis in (0, 1)))
    assert len(results) == 1


def test_long_running_sums_of_one_sign_stay_in_order():
    rng = np.random.default_rng(0)
    x = rng.random(200_000) * (rng.random(200_000) < 0.5)
    assert_equal(np.sign(np.diff(fr.cumsum(x))), np.sign(x[1:]))
    assert_equal(fr.cumsum(np.tile([1e308, -1e308], 40_000)), np.tile([1e308, 0], 40_000))
