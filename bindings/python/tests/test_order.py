"""Scans, counts, sorts and searches against NumPy."""

import itertools

import numpy as np
import pytest
from dense import (
    DTYPES,
    array,
    assert_close,
    assert_equal,
    assert_gradient,
    cases,
    exact,
    is_floating,
    relaid,
    rounded,
)

import ferrule as fr

pytestmark = [pytest.mark.usefixtures("backend"), pytest.mark.parametrize("kind", DTYPES)]


def some_axis(rng, shape):
    return int(rng.integers(-len(shape), len(shape))) if shape and rng.random() < 0.8 else None


def with_ties(rng, shape, kind):
    """Few different values. Floats have NaN, infinities and both zeros among them."""
    choices = [0, -0.0, 1, -1, 2.5, np.nan, -np.nan, np.inf, -np.inf]
    if not is_floating(kind):
        choices = [0, 0, 1, -1, 7, 200]
    return relaid(rng, rounded(rng.choice(choices, shape), kind))


def plain(x):
    """In a dtype that NumPy can sort."""
    return exact(x) if is_floating(x.dtype) else x


@pytest.mark.parametrize("name", ["cumsum", "cumprod"])
def test_a_scan(name, kind):
    op, theirs = getattr(fr, name), getattr(np, name)
    for rng, shape in cases(most=300):
        axis = some_axis(rng, shape)
        if not is_floating(kind):
            x = array(rng, shape, kind)
            assert_equal(op(x, axis), theirs(x, axis, np.int64))
            continue
        x = array(rng, shape, kind, *((-1, 1) if name == "cumsum" else (0.8, 1.2)))
        assert_close(op(x, axis), theirs(exact(x), axis), kind, 8, theirs(abs(exact(x)), axis))
        if kind == "float64":
            assert_gradient(op, np.where(rng.random(shape) < 0.1, 0, x), axis)


@pytest.mark.parametrize("name", ["any", "all", "count_nonzero"])
def test_a_count(name, kind):
    for rng, shape in cases():
        x = with_ties(rng, shape, kind)
        axes = tuple(axis for axis in range(x.ndim) if rng.random() < 0.5)
        for axis, keepdims in (None, False), (axes, True), (axes, False):
            expected = getattr(np, name)(plain(x), axis, keepdims=keepdims)
            assert_equal(getattr(fr, name)(x, axis, keepdims), expected)


def test_sort_and_argsort_are_stable(kind):
    lines = ((np.random.default_rng(n), (n,)) for n in (300, 5000, 100_000))
    for rng, shape in itertools.chain(cases(), lines):
        axis = some_axis(rng, shape)
        for x in with_ties(rng, shape, kind), array(rng, shape, kind):
            order = np.argsort(plain(x), axis, stable=True)
            assert_equal(fr.argsort(x, axis), order)
            expected = np.take_along_axis(x, order, axis)
            assert fr.sort(x, axis).tobytes() == expected.tobytes()
        if kind == "float64" and x.size < 500:
            assert_gradient(fr.sort, rng.standard_normal(shape), axis)


@pytest.mark.parametrize("side", ["left", "right"])
def test_searchsorted(side, kind):
    for rng, shape in cases():
        a = with_ties(rng, rng.integers(40), kind)
        a, v = relaid(rng, a[np.argsort(plain(a))]), with_ties(rng, shape, kind)
        assert_equal(fr.searchsorted(a, v, side), np.searchsorted(plain(a), plain(v), side))


def test_nonzero(kind):
    for rng, shape in cases(ranks=range(1, 7)):
        x = with_ties(rng, shape, kind)
        for found, expected in zip(fr.nonzero(x), np.nonzero(plain(x)), strict=True):
            assert_equal(found, expected)


def test_unique(kind):
    for rng, shape in cases():
        x, flags = with_ties(rng, shape, kind), (rng.random(3) < 0.6).tolist()
        found, expected = fr.unique(x, *flags), np.unique(plain(x), *flags)
        if not any(flags):
            found, expected = [found], [expected]
        assert_equal(found[0], expected[0].astype(kind))
        for ours, theirs in zip(found[1:], expected[1:], strict=True):
            assert_equal(ours, theirs)


def test_a_compiled_selection_follows_the_values(kind):
    def select(x):
        return fr.take(x, fr.nonzero(x)[0]), *fr.unique(x, return_counts=True)

    compiled, rng = fr.compile(select), np.random.default_rng(0)
    for _ in range(5):
        x = rounded(rng.integers(0, 4, 9), kind)
        for found, expected in zip(compiled(x), select(x), strict=True):
            assert_equal(found, expected)
