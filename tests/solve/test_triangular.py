import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose

import ferrule as fr


def triangle(dense, lower, unit):
    part = np.tril(dense, -unit) if lower else np.triu(dense, unit)
    return part + unit * np.eye(dense.shape[-1])


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("unit", [0, 1])
@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize("batch", [(), (3,)])
def test_solutions_and_gradients(rng, batch, lower, unit, dtype):
    n = 30
    dense = (
        rng.uniform(-0.4, 0.4, (*batch, n, n)) * (rng.random((*batch, n, n)) < 0.2) + 2 * np.eye(n)
    ).astype(dtype)
    a, t = fr.from_dense(dense), triangle(dense, lower, unit)
    tolerance = 200 * np.finfo(dtype).eps
    options = {"lower": lower, "unit_diagonal": bool(unit)}
    b = rng.standard_normal((n, 11)).astype(dtype)
    x, pullback = fr.vjp(fr.solve_triangular, a, b, **options)
    assert_allclose(x, np.linalg.solve(t, b), atol=tolerance)
    assert_allclose(fr.solve_triangular(a, b[:, 3], **options), x[..., 3], rtol=0)
    y = np.linalg.solve(t.mT, x)
    da, db = pullback(x)
    assert_allclose(db, y.reshape(-1, n, 11).sum(0), atol=tolerance)
    is_read = (dense != 0) & (triangle(dense, lower, unit) == dense)
    assert_allclose(da.to_dense(), -y @ x.mT * is_read, atol=10 * tolerance)


def test_only_the_triangle_is_read():
    a = sp.csr_array(np.array([[np.nan, np.nan], [3, np.inf]]))
    assert fr.solve_triangular(a, [1.0, 5], lower=True, unit_diagonal=True).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[1, 2], [3, 0]], r"a singular matrix \(row 1 has zero on the diagonal"),
        ([[1, np.nan], [0, 1]], "NaN at row 0, column 1"),
        ([[np.inf, 1], [0, 1]], "infinity at row 0, column 0"),
    ],
)
@pytest.mark.parametrize("b", [0.0, 1.0])
def test_a_bad_triangle_is_named(rows, message, b):
    with pytest.raises(ValueError, match=f"solve_triangular: argument 'a': got {message}"):
        fr.solve_triangular(sp.csr_array(np.array(rows, float)), np.full(2, b))
