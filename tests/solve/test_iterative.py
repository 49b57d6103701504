"""The Krylov methods and their preconditioners, against SciPy's direct solve."""

import json
import re

import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp
from bench.solvers.matrices import differences, matrix, rigid_motions
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.linalg import cg, spsolve

import ferrule as fr

METHODS = ["cg", "minres", "gmres", "bicgstab"]
PRECONDITIONERS = ["none", "jacobi", "ilu", "amg"]


def residual(a, x, b):
    return np.linalg.norm(a @ x - b) / np.linalg.norm(b)


def iterations(a, **options):
    b = np.random.default_rng(0).uniform(-1, 2, a.shape[0])
    assert residual(a, fr.solve(a, b, **{"method": "cg", **options}), b) <= 1.001e-8
    return len(fr.last_residuals())


@pytest.mark.parametrize("preconditioner", PRECONDITIONERS)
@pytest.mark.parametrize("method", METHODS)
def test_solutions_and_gradients(rng, method, preconditioner):
    a = matrix("diffusion-2d-2e3" if method in ("cg", "minres") else "convection-2d-2e3")
    b, g = rng.standard_normal((2, a.shape[0], 2))
    x, pullback = fr.vjp(fr.solve, a, b, method=method, preconditioner=preconditioner, rtol=1e-11)
    assert fr.last_residuals()[-1] == pytest.approx(residual(a, x[:, 1], b[:, 1]), rel=0.05)
    expected, y = spsolve(a.tocsc(), b), spsolve(a.T.tocsc(), g)
    assert_allclose(x, expected, atol=1e-8)
    da, db = pullback(g)
    rows, columns = a.tocoo().coords
    assert_allclose(db, y, atol=1e-8)
    assert_allclose(da.data, -(y[rows] * expected[columns]).sum(1), atol=1e-7)


def test_cg_takes_scipys_steps():
    a, steps = matrix("diffusion-2d-2e3"), []
    b = np.ones(a.shape[0])
    cg(a, b, rtol=1e-6, callback=lambda x: steps.append(residual(a, x, b)))
    fr.solve(a, b, method="cg", rtol=1e-6)
    assert_allclose(fr.last_residuals(), steps, rtol=1e-3)


@pytest.mark.parametrize("method", ["minres", "gmres"])
@pytest.mark.parametrize("preconditioner", ["none", "jacobi"])
def test_a_saddle_point(method, preconditioner):
    assert iterations(matrix("saddle-2d-300"), method=method, preconditioner=preconditioner) > 0


def test_minres_takes_incomplete_factors_of_either_sign():
    a = matrix("diffusion-2d-400")
    both = sp.block_diag([a, -a], "csr")
    assert (
        iterations(both, method="minres", preconditioner="ilu")
        < iterations(both, method="minres") / 2
    )


def test_incomplete_factors_of_a_band_are_complete(rng):
    a = sp.diags_array([-1.0, 3, -1.5], offsets=[-1, 0, 1], shape=(500, 500)).tocsr()
    assert iterations(a, method="gmres", preconditioner="ilu") == 1


def test_incomplete_factors_recover_from_a_negative_pivot():
    kershaw = [[3.0, -2, 0, 2], [-2, 3, -2, 0], [0, -2, 3, -2], [2, 0, -2, 3]]
    assert iterations(sp.csr_array(kershaw), preconditioner="ilu") <= 5


def anisotropic(side):
    along, across = differences([side, side])
    return sp.csr_array(along.T @ along + 1e-3 * across.T @ across)


def layered(side):
    steps = differences([side, side])
    weights = [10.0 ** (4 * (np.arange(d.shape[0]) * 7 // d.shape[0] % 2)) for d in steps]
    return sp.csr_array(
        sum(d.T @ sp.diags_array(w) @ d for d, w in zip(steps, weights, strict=True))
    )


@pytest.mark.parametrize(
    "make",
    [
        lambda side: matrix(f"diffusion-2d-{side**2}"),
        lambda side: matrix(f"diffusion-3d-{side**2}"),
        lambda side: matrix(f"mesh-2d-{side**2}"),
        anisotropic,
        layered,
    ],
    ids=["plane", "solid", "mesh", "anisotropic", "layered"],
)
def test_multigrid_needs_few_iterations_at_any_size(make):
    assert max(iterations(make(side), preconditioner="amg") for side in (50, 250)) <= 22


@pytest.mark.parametrize(("size", "dimensions"), [(2e4, 2), (1e4, 3)])
def test_rigid_motions_help_with_elasticity(size, dimensions):
    a = matrix(f"elasticity-{dimensions}d-{size}")
    helped = iterations(a, preconditioner="amg", near_null=rigid_motions(size, dimensions))
    assert helped <= 20
    assert helped < iterations(a, preconditioner="amg") <= 60


def test_multigrid_takes_matrices_that_it_cannot_coarsen(rng):
    star = sp.eye_array(5000).tolil()
    star[0, 1:], star[1:, 0], star[0, 0] = -1, -1, 5001
    for a in sp.diags_array(rng.uniform(1, 2, 2000)), star:
        assert iterations(a.tocsr(), preconditioner="amg") <= 10


@pytest.mark.parametrize("preconditioner", PRECONDITIONERS)
def test_a_singular_system_is_solved_only_if_it_has_solutions(rng, preconditioner):
    a = matrix("mesh-2d-3e3")
    a = sp.csr_array(a - sp.diags_array(a.sum(1)))
    b = a @ rng.standard_normal(3000)
    assert residual(a, fr.solve(a, b, method="cg", preconditioner=preconditioner), b) <= 1e-8
    with pytest.raises(ValueError, match="did not converge|not positive definite"):
        fr.solve(a, b + 1, method="cg", preconditioner=preconditioner, maxiter=2000)


@pytest.mark.parametrize("preconditioner", PRECONDITIONERS)
def test_threads_change_no_bit(rng, threads, preconditioner):
    a = matrix("diffusion-3d-4e4")
    b, found = rng.standard_normal(a.shape[0]), []
    for count in 1, 3:
        threads(count)
        fr.trim_cache()
        found.append(fr.solve(a, b, method="cg", preconditioner=preconditioner, rtol=1e-4))
    assert_array_equal(*found)


@pytest.mark.parametrize("method", METHODS)
def test_the_start_and_the_scale(rng, method):
    a = matrix("diffusion-2d-100")
    x = rng.standard_normal(a.shape[0])
    assert_array_equal(fr.solve(a, a @ x, method=method, x0=x), x)
    assert fr.last_residuals() == []
    assert_array_equal(fr.solve(a, 0 * x, method=method, x0=x), 0)
    for scale in 1e-300, 1e300:
        assert_allclose(fr.solve(a, scale * (a @ x), method=method) / scale, x, atol=1e-6)
    assert_allclose(
        fr.solve(a.astype("float32"), (a @ x).astype("float32"), method=method), x, atol=1e-5
    )


def test_batches_and_dense_matrices(rng):
    a = matrix("diffusion-2d-30").toarray() * rng.uniform(1, 2, (3, 1, 1))
    b = rng.standard_normal((2, 1, a.shape[-1], 2))
    for form in a, fr.from_dense(a):
        x = fr.solve(form, b, method="cg", preconditioner="jacobi", x0=b)
        assert_allclose(x, np.linalg.solve(a, b), atol=1e-7)


@pytest.mark.parametrize("method", METHODS)
def test_too_few_iterations_are_an_error_with_the_residual(method):
    a = matrix("diffusion-2d-2e3")
    with pytest.raises(
        ValueError, match=f"{method} did not converge.* after 5 iterations"
    ) as error:
        fr.solve(a, np.ones(a.shape[0]), method=method, maxiter=5)
    told = float(re.search(r"residual is (\S+)", str(error.value))[1])
    assert told == pytest.approx(fr.last_residuals()[4], rel=0.01)


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([[2, 1], [0, 2]], {"method": "cg"}, "'a': got a matrix that is not symmetric"),
        ([[2, 1], [0, 2]], {"method": "minres"}, "'a': got a matrix that is not symmetric"),
        ([[1, -3], [-3, 2]], {"method": "cg"}, "'a': got a matrix that is .*not positive definite"),
        ([[1, np.nan], [0, 1]], {"method": "gmres"}, "'a': got NaN at row 0, column 1"),
        ([[0, 1], [-1, 0]], {"method": "bicgstab"}, "bicgstab broke down"),
        ([[1, 2], [2, 4]], {"method": "gmres"}, "did not converge"),
        (
            [[0, 1], [1, 1]],
            {"method": "gmres", "preconditioner": "ilu"},
            "zero on the diagonal in row 0",
        ),
        (
            [[1, 0], [0, -1]],
            {"method": "gmres", "preconditioner": "amg"},
            "row 1 has -1 on the diagonal",
        ),
        (np.eye(2), {"method": "cg", "x0": [np.inf, 0]}, "NaN or infinity"),
        (np.eye(2), {"method": "cg", "x0": np.ones(3)}, r"'x0': got shape \[3\]"),
        (np.eye(2), {"method": "cg", "rtol": 0}, "'rtol': got 0"),
        (np.eye(2), {"method": "cg", "maxiter": 0}, "'maxiter': got 0"),
        (np.eye(2), {"method": "qr"}, "'method': got 'qr'"),
        (np.eye(2), {"preconditioner": "amg"}, "with the direct method 'auto'"),
        (np.eye(2), {"method": "cg", "near_null": np.ones(2)}, "only the preconditioner 'amg'"),
        (
            np.eye(2),
            {"method": "cg", "preconditioner": "amg", "near_null": np.ones(3)},
            "expected 2 rows",
        ),
    ],
)
def test_failures_name_their_cause(rows, options, message):
    with pytest.raises(ValueError, match=f"solve: .*{message}"):
        fr.solve(sp.csr_array(np.array(rows, float)), np.ones(2), **options)


@pytest.mark.parametrize("method", METHODS)
def test_an_rtol_below_the_rounding_ends_soon(method):
    a = matrix("diffusion-2d-2e3")
    with pytest.raises(ValueError, match="stopped falling"):
        fr.solve(a, np.ones(a.shape[0]), method=method, preconditioner="amg", rtol=1e-17)
    assert len(fr.last_residuals()) < 500


def test_the_command_shows_the_iterations(ferrule):
    a = matrix("diffusion-2d-400")
    scipy.io.mmwrite("a.mtx", a)
    np.save("b.npy", np.ones(a.shape[0]))
    command = "run", "solve", "a.mtx", "b.npy", "--method", "cg", "--preconditioner", "ilu"
    residuals = json.loads(ferrule(*command, "--json").stdout)["residuals"]
    assert residuals[-1] <= 1e-8 < residuals[-2]
    assert (
        f"iteration {len(residuals)}, relative residual" in ferrule(*command, "-o", "x.npy").stderr
    )
    assert residual(a, np.load("x.npy"), np.ones(a.shape[0])) <= 1e-8


def with_free_edges(side):
    a = sum(d.T @ d for d in differences([side, side]))
    return sp.csr_array(a - sp.diags_array(a.sum(1)))


@pytest.mark.parametrize("preconditioner", ["none", "ilu", "amg"])
@pytest.mark.parametrize("method", ["minres", "bicgstab"])
def test_a_system_without_a_solution_is_given_up_early(rng, method, preconditioner):
    with pytest.raises(ValueError, match=r"residual is [\d.]+ .*may be singular"):
        fr.solve(
            with_free_edges(60), rng.random(3600), method=method, preconditioner=preconditioner
        )
    assert len(fr.last_residuals()) < 10_000


@pytest.mark.parametrize("method", ["cg", "minres"])
def test_multigrid_on_a_singular_system_in_float32(rng, method):
    a, b = with_free_edges(100).astype("float32"), rng.standard_normal(10_000)
    b = (b - b.mean()).astype("float32")
    assert residual(a, fr.solve(a, b, method=method, preconditioner="amg", rtol=1e-6), b) < 1e-5


def test_minres_names_a_preconditioner_that_is_not_definite():
    a = with_free_edges(60) - 0.05 * sp.eye_array(3600)
    with pytest.raises(ValueError, match="'preconditioner': got one that is not positive definite"):
        fr.solve(a.tocsr(), np.ones(3600), method="minres", preconditioner="amg")


@pytest.mark.parametrize("preconditioner", ["jacobi", "ilu", "amg"])
def test_a_penalty_does_not_pass_for_convergence(preconditioner):
    a = matrix("diffusion-2d-2e3")
    penalties = 1e30 * (np.arange(a.shape[0]) < 40)
    held = sp.csr_array(a + sp.diags_array(penalties))
    with pytest.raises(ValueError, match=r"rows of such different sizes .* is not solved"):
        fr.solve(held, penalties, method="cg", preconditioner=preconditioner)
    b = 1.0 * (penalties == 0)
    x = fr.solve(held, b, method="cg", preconditioner=preconditioner)
    assert_allclose(x, fr.solve(held, b), atol=1e-4)
