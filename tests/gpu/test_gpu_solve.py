"""The iterative methods on a device, against SciPy's direct solve."""

import numpy as np
import pytest
from bench.solvers.matrices import matrix
from numpy.testing import assert_allclose
from scipy.sparse.linalg import spsolve

import ferrule as fr


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    ("method", "preconditioner"),
    [
        ("cg", "jacobi"),
        ("cg", "none"),
        ("minres", "jacobi"),
        ("gmres", "jacobi"),
        ("bicgstab", "none"),
    ],
)
def test_solutions_and_gradients(device, rng, method, preconditioner, dtype):
    m = matrix("diffusion-2d-60" if method in ("cg", "minres") else "convection-2d-60").astype(
        dtype
    )
    b, g, start = rng.standard_normal((3, m.shape[0], 2)).astype(dtype)
    a, *sent = (fr.to_device(x, device) for x in (fr.CSR(m), b, g, start))
    options = {"method": method, "preconditioner": preconditioner}
    x, pullback = fr.vjp(fr.solve, a, sent[0], x0=sent[2], wrt=(0, 1), **options)
    assert fr.last_backend() == device
    assert fr.last_residuals()[-1] <= 1e-8
    expected, y = spsolve(m.astype(float), b), spsolve(m.T.astype(float), g)
    da, db = map(fr.to_host, pullback(sent[1]))
    rows, columns = m.tocoo().coords
    assert_allclose(fr.to_host(x), expected, atol=1e-5)
    assert_allclose(db, y, atol=1e-5)
    assert_allclose(da.data, -(y[rows] * expected[columns]).sum(1), atol=1e-5)


def test_failures_name_their_cause(device):
    m = matrix("convection-2d-60")
    a, b = fr.to_device(fr.CSR(m), device), fr.to_device(np.ones(m.shape[0]), device)
    with pytest.raises(fr.BackendError, match="only the iterative methods"):
        fr.solve(a, b)
    with pytest.raises(ValueError, match="not symmetric"):
        fr.solve(a, b, method="cg")
    with pytest.raises(ValueError, match="did not converge"):
        fr.solve(a, b, method="gmres", maxiter=2)
    with pytest.raises(ValueError, match="NaN"):
        fr.solve(a, fr.multiply(b, np.nan), method="gmres")
