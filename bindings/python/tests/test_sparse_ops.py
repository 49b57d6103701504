"""The sparse ops against dense NumPy in float64."""

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_array_equal
from operands import (
    assert_close,
    assert_pattern,
    assert_product,
    dense,
    exact,
    extents,
    relaid,
    rngs,
    sparse,
    stored,
)

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")


@given(rngs, extents, extents, extents)
def test_sparse_times_dense_on_either_side(dtype, index, rng, m, k, n):
    a = sparse(rng, (m, k), dtype, index)
    for x in dense(rng, (k, n), dtype), dense(rng, (k,), dtype):
        assert_product(a @ x, exact(a), exact(x), dtype)
    for x in dense(rng, (n, m), dtype), dense(rng, (m,), dtype):
        assert_product(x @ a, exact(x), exact(a), dtype)


@given(rngs, extents, extents, extents)
def test_sparse_times_sparse(dtype, index, rng, m, k, n):
    a, b = sparse(rng, (m, k), dtype, index), sparse(rng, (k, n), dtype)
    c = a @ b
    assert_pattern(c, stored(a) @ stored(b))
    assert_product(c, exact(a), exact(b), dtype)
    assert c.indices.dtype == c.indptr.dtype == index

    out = fr.with_values(c, relaid(rng, np.full(c.nnz, np.nan, dtype)))
    assert fr.matmul(a, b, out=out) is out
    assert_array_equal(out.data, c.data)


@given(rngs, extents, extents)
def test_transpose_and_to_dense(dtype, index, rng, m, n):
    a = sparse(rng, (m, n), dtype, index)
    assert_pattern(a.T, stored(a).T)
    assert_close(fr.transpose(a), exact(a).T, dtype, 0)
    assert_close(a.to_dense(), exact(a), dtype, 0)


@given(rngs, extents, extents)
def test_values_and_with_values(dtype, index, rng, m, n):
    a = sparse(rng, (m, n), "float64", index)
    assert_array_equal(fr.values(a), exact(a)[stored(a)], strict=True)
    v = dense(rng, (a.nnz,), dtype)
    b = fr.with_values(a, v)
    assert_pattern(b, stored(a))
    assert_array_equal(b.data, v, strict=True)


@given(rngs, extents.filter(bool), extents.filter(bool), extents)
def test_coo_to_csr(dtype, index, rng, m, n, count):
    rows, cols = (relaid(rng, rng.integers(0, extent, count).astype(index)) for extent in (m, n))
    values = dense(rng, (count,), dtype)
    sums, mask = np.zeros((m, n)), np.zeros((m, n), bool)
    np.add.at(sums, (rows, cols), exact(values))
    mask[rows, cols] = True
    a = fr.coo_to_csr(rows, cols, values, (m, n))
    assert_pattern(a, mask)
    assert_close(a, sums, dtype, np.abs(sums))
    assert a.indices.dtype == index


@pytest.mark.parametrize("symmetric", [False, True])
def test_later_transposes_of_a_pattern_agree_with_the_first(symmetric):
    full = np.random.default_rng(0).random((60, 60))
    full[(full + full.T if symmetric else 2 * full) < 1.4] = 0
    a = fr.CSR(full)
    for scale in 1, 2, 3:
        assert np.array_equal((a * scale).T.to_dense(), scale * full.T)
    assert np.array_equal(fr.plan(fr.transpose, a)(fr.CSR(full)).to_dense(), full.T)
