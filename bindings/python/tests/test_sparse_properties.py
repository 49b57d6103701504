"""Every sparse op and its gradients against closed forms in dense NumPy, on all kinds of batch."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from operands import assert_close, assert_pattern, dense, exact, relaid, rngs, sparse, stored

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")

# A kind of batch is the leading axes of the values, and the stack's axis if there is one.
PLAIN = ((), ())
KINDS = [PLAIN, ((3,), ()), ((), (3,)), ((2,), (3,)), ((1,), ()), ((2, 1), ()), ((2, 3), ())]
ODD_KINDS = [((0,), ()), ((), (0,)), ((), (1,)), ((2,), (1,)), ((0,), (2,))]
kinds = st.sampled_from(KINDS + ODD_KINDS)
pairs = st.one_of(
    st.tuples(st.sampled_from(KINDS), st.sampled_from(KINDS)),
    st.tuples(kinds, st.just(PLAIN)).flatmap(st.permutations),
    kinds.map(lambda kind: (kind, kind)),
)
extents = st.sampled_from([5, 1, 0, 2, 9, 19])


class Source:
    """Draws the operands of one example, and judges the op that is called on them."""

    def __init__(self, rng, dtype, index):
        self.rng, self.dtype, self.index = rng, dtype, index

    def sparse(self, kind, rows, cols):
        return sparse(self.rng, (*kind[1], rows, cols), self.dtype, self.index, kind[0])

    def dense(self, kind, *last):
        return dense(self.rng, (*kind[0], *kind[1], *last), self.dtype)

    def cotangent(self, y):
        """For a sparse result: dense, on its pattern, or on another of either kind of batch."""
        way = self.rng.integers(4) if isinstance(y, fr.CSR) else 0
        if way == 0:
            return dense(self.rng, y.shape, y.dtype)
        if way == 1:
            return fr.with_values(y, dense(self.rng, y.data.shape, y.dtype))
        own = min(way, len(y.shape))
        return sparse(self.rng, y.shape[-own:], y.dtype, sets=y.shape[:-own])

    def check(self, op, inputs, model, mask=None, bounds=None, **attributes):
        """`model(g, *inputs)` gives the result and the gradients, before sums over broadcasts.

        It takes the floating-point inputs alone. `mask` is the pattern of a sparse result. Without
        `bounds`, a function like `model`, each output is held to the bound of a sum of products.
        """
        y, pullback = fr.vjp(op, *inputs, **attributes)
        assert isinstance(y, fr.CSR) == (mask is not None)
        cotangent = self.cotangent(y)
        floating = [x for x in inputs if x.dtype.kind == "f"]
        arrays = [exact(cotangent) * (1 if mask is None else mask), *map(exact, floating)]

        def outputs(function, change=np.asarray):
            result, *terms = function(*map(change, arrays))
            return [result, *(summed(t, x.shape) for t, x in zip(terms, floating, strict=True))]

        if bounds is None:
            counts = outputs(model, lambda x: 1.0 * (x != 0))
            scales = [
                2 * np.abs(k * x) for k, x in zip(counts, outputs(model, np.abs), strict=True)
            ]
        else:
            scales = outputs(bounds)
        masks = [mask, *(stored(x) if isinstance(x, fr.CSR) else None for x in floating)]
        actuals = [y, *pullback(cotangent)]
        for actual, expected, scale, kept in zip(
            actuals, outputs(model), scales, masks, strict=True
        ):
            assert isinstance(actual, fr.CSR) == (kept is not None)
            if kept is not None:
                assert_pattern(actual, np.broadcast_to(kept, expected.shape))
                assert actual.indices.dtype == actual.indptr.dtype == self.index
            assert_close(actual, expected * (1 if kept is None else kept), self.dtype, scale)
        for x, dx in zip(floating, actuals[1:], strict=True):
            assert not isinstance(x, fr.CSR) or dx.data.shape == x.data.shape


sources = st.builds(
    Source, rngs, st.sampled_from(["float64", "float32"]), st.sampled_from(["int32", "int64"])
)
examples = settings(max_examples=120)


def summed(term, shape):
    """The term, summed over the axes along which this shape was broadcast."""
    term = np.broadcast_to(term, np.broadcast_shapes(np.shape(term), shape))
    term = term.sum(axis=tuple(range(term.ndim - len(shape))))
    return term.sum(axis=tuple(i for i, n in enumerate(shape) if n == 1), keepdims=True)


def product(g, a, b):
    if a.ndim == 1:
        return a @ b, np.einsum("...n,...kn->...k", g, b), a[:, None] * g[..., None, :]
    if b.ndim == 1:
        return a @ b, g[..., None] * b, np.einsum("...m,...mk->...k", g, a)
    return a @ b, g @ b.mT, a.mT @ g


@examples
@given(sources, pairs, extents, extents, st.booleans())
def test_add_subtract_and_multiply(s, pair, m, n, same_pattern):
    a, b = (s.sparse(kind, m, n) for kind in pair)
    if same_pattern:
        b = fr.CSR((dense(s.rng, a.data.shape, s.dtype), a.indices, a.indptr), a.shape)

    def rounding(g, a, b):
        terms = math.prod(g.shape[:-2]) * np.abs(g)
        return np.abs(a) + np.abs(b), terms, terms

    s.check(fr.add, (a, b), lambda g, a, b: (a + b, g, g), stored(a) | stored(b), rounding)
    s.check(fr.subtract, (a, b), lambda g, a, b: (a - b, g, -g), stored(a) | stored(b), rounding)
    s.check(fr.multiply, (a, b), lambda g, a, b: (a * b, g * b, g * a), stored(a) & stored(b))


@examples
@given(sources, pairs, extents, extents)
def test_multiply_by_a_dense_tensor(s, pair, m, n):
    a = s.sparse(pair[0], m, n)
    factors = [s.dense(pair[1], *last) for last in [(m, n), (m, 1), (1, n), (1, 1)]]
    for x in *factors, s.dense(PLAIN, n), s.dense(PLAIN):
        inputs = (a, x) if s.rng.random() < 0.5 else (x, a)
        s.check(fr.multiply, inputs, lambda g, a, b: (a * b, g * b, g * a), stored(a))


@examples
@given(sources, pairs, extents, extents, extents)
def test_matmul(s, pair, m, k, n):
    a, b = s.sparse(pair[0], m, k), s.sparse(pair[1], k, n)
    s.check(fr.matmul, (a, b), product, stored(a) @ stored(b))
    for x in s.dense(pair[1], k, n), s.dense(PLAIN, k):
        s.check(fr.matmul, (a, x), product)
    for x in s.dense(pair[0], m, k), s.dense(PLAIN, k):
        s.check(fr.matmul, (x, b), product)


@examples
@given(sources, pairs, extents, extents, extents)
def test_spmm_sums_and_means(s, pair, m, k, n):
    a = s.sparse(pair[0], m, k)
    weights = 1 / np.maximum(stored(a).sum(axis=-1, keepdims=True), 1)

    def mean(g, a, x):
        y, da, dx = product(g, weights * a, x)
        return y, weights * da, dx

    def bounds(g, *inputs):
        terms = 2 + max(m, k, n) * math.prod(g.shape[:-1])
        return [terms * x for x in mean(np.abs(g), *map(np.abs, inputs))]

    for x in s.dense(pair[1], k, n), s.dense(PLAIN, k):
        s.check(fr.spmm, (a, x), product)
        s.check(fr.spmm, (a, x), mean, bounds=bounds, reduce="mean")


@examples
@given(sources, pairs, extents, extents, extents, st.sampled_from(["max", "min"]), st.booleans())
def test_spmm_extremes_and_the_first_of_a_tie(s, pair, m, k, n, reduce, ties):
    a, x = s.sparse(pair[0], m, k), s.dense(pair[1], k, n)
    if ties:
        a, x = fr.with_values(a, a.data.round()), x.round()
    candidates = stored(a)[..., None]
    rounded = (exact(a)[..., None] * exact(x)[..., None, :, :]).astype(s.dtype)
    ranks = np.where(candidates, rounded if reduce == "max" else -rounded, -np.inf)
    best = candidates & (ranks == ranks.max(axis=-2, keepdims=True, initial=-np.inf))
    wins = best & (best.cumsum(axis=-2) == 1)

    def model(g, a, x):
        a, x, g = a[..., None], x[..., None, :, :], wins * g[..., None, :]
        return (wins * a * x).sum(axis=-2), (g * x).sum(axis=-1), (g * a).sum(axis=-3)

    s.check(fr.spmm, (a, x), model, reduce=reduce)


@examples
@given(sources, pairs, extents, extents, extents)
def test_sddmm(s, pair, m, k, n):
    pattern = s.sparse(pair[0], m, n)
    left, right = (pair[i] for i in s.rng.permutation([1, s.rng.integers(2)]))

    def model(g, pattern, a, b):
        y, da, db = product(g, a, b)
        return y + 0 * pattern, 0.0, da, db

    s.check(fr.sddmm, (pattern, s.dense(left, m, k), s.dense(right, k, n)), model, stored(pattern))


@examples
@given(sources, kinds, extents, extents, st.booleans())
def test_sum(s, kind, m, n, keepdims):
    a = s.sparse(kind, m, n)
    for axis in None, -2, -1, *range(len(a.shape) - 2):

        def model(g, a, axis=axis):
            kept = a.sum(axis, keepdims=True).shape
            return a.sum(axis, keepdims=keepdims), g.reshape(kept)

        mask = None
        if axis is not None and axis >= 0:
            pattern = stored(fr.with_values(a, np.zeros(a.nnz)))
            if axis == len(kind[0]):
                pattern = pattern.any(axis=0)
            mask = np.broadcast_to(pattern, exact(a).sum(axis, keepdims=keepdims).shape)
        s.check(fr.sum, (a,), model, mask, axis=axis, keepdims=keepdims)


@examples
@given(sources, kinds, extents, extents)
def test_softmax(s, kind, m, n):
    a = s.sparse(kind, m, n)

    def model(g, x, sign=-1):
        powers = np.exp(x) * stored(a)
        y = powers / np.maximum(powers.sum(axis=-1, keepdims=True), 1e-300)
        return y, y * (g + sign * (y * g).sum(axis=-1, keepdims=True))

    def bounds(g, x):
        return [(80 + 2 * np.abs(x).max(initial=0)) * y for y in model(np.abs(g), x, sign=2)]

    s.check(fr.softmax, (a,), model, stored(a), bounds)


@examples
@given(sources, kinds, extents, extents, extents)
def test_take(s, kind, m, n, count):
    a = s.sparse(kind, m, n)
    for axis, extent in enumerate(a.shape):
        picks = s.rng.integers(-extent, max(extent, 1), count if extent else 0)
        picks = relaid(s.rng, picks.astype(s.rng.choice(["int32", "int64"])))

        def model(g, a, axis=axis, picks=picks):
            da = np.zeros_like(a)
            np.add.at(da, (*[slice(None)] * axis, picks), g)
            return a.take(picks, axis), da

        s.check(fr.take, (a, picks), model, stored(a).take(picks, axis), axis=axis)


@examples
@given(sources, kinds, extents, extents)
def test_the_ops_that_only_move_values(s, kind, m, n):
    a = s.sparse(kind, m, n)
    s.check(fr.transpose, (a,), lambda g, a: (a.mT, g.mT), stored(a).mT)
    s.check(fr.to_dense, (a,), lambda g, a: (a, g))
    keep = relaid(s.rng, s.rng.random(a.nnz) < s.rng.choice([0, 0.5, 1]))
    kept = exact(fr.with_values(a, keep.astype(float))) != 0
    s.check(fr.compress, (a, keep), lambda g, a: (a * kept, g), kept)

    def spread(values):
        return exact(fr.with_values(a, values))

    def gathered(array):
        return array[stored(a)].reshape(a.data.shape)

    s.check(fr.values, (a,), lambda g, a: (gathered(a), spread(g)))
    v = dense(s.rng, a.data.shape, s.dtype)
    s.check(fr.with_values, (a, v), lambda g, _, v: (spread(v), 0.0, gathered(g)), stored(a))


@given(sources, kinds, extents, extents, st.sampled_from(["float32", "float64"]))
def test_astype(s, kind, m, n, target):
    a = s.sparse(kind, m, n)
    y, pullback = fr.vjp(fr.astype, a, target)
    g = s.cotangent(y)
    for actual, expected, dtype in (y, exact(a), target), (*pullback(g), exact(g), s.dtype):
        assert_pattern(actual, stored(a))
        assert_close(actual, expected.astype(dtype) * stored(a), dtype, 0)


@given(sources, st.sampled_from([(), (3,), (1,), (0,)]), extents, extents)
def test_from_dense(s, items, m, n):
    s.index = "int32"
    x = s.dense(((), items), m, n).round()
    s.check(fr.from_dense, (x,), lambda g, x: (x, g), x != 0)


@examples
@given(sources, kinds, extents, extents, st.sampled_from([0, 1, 7, 70]))
def test_coo_to_csr(s, kind, m, n, count):
    sets, items = kind
    all_rows = math.prod(items) * m
    count *= all_rows * n > 0
    rows, cols = (s.rng.integers(max(end, 1), size=count).astype(s.index) for end in (all_rows, n))
    shape = (*sets, *items, m, n)

    def model(g, values):
        sums = np.zeros((*sets, all_rows, n))
        np.add.at(sums, (..., rows, cols), values)
        return sums.reshape(shape), g.reshape(sums.shape)[..., rows, cols]

    values = dense(s.rng, (*sets, count), s.dtype)
    mask = model(np.zeros(shape), np.ones(values.shape))[0] > 0
    s.check(fr.coo_to_csr, (rows, cols, values), model, mask, shape=shape)
