"""The native factorizations, on systems large and odd enough to reach all of their code."""

import os
import platform
import re
import sys

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse as sp
from bench.solvers.matrices import matrix
from numpy.testing import assert_allclose, assert_array_equal

import ferrule as fr

# Row by row, so no scaling can hide an error. docs/solve.md promises less.
BACKWARD_ERROR = 1e-12


def backward_error(a, x, b):
    return (abs(a @ x - b) / (abs(a) @ abs(x) + abs(b))).max()


def check(a, rng, **options):
    b, g = rng.standard_normal((2, a.shape[0], rng.choice([1, 3, 21])))
    x, pullback = fr.vjp(fr.solve, a, b, wrt=(1,), **options)
    assert backward_error(a, x, b) <= BACKWARD_ERROR
    assert backward_error(a.T, pullback(g)[0], g) <= BACKWARD_ERROR


def noise(rng, rows, columns, each):
    density = min(1, each / columns)
    return sp.random_array(
        (rows, columns), density=density, rng=rng, data_sampler=rng.standard_normal
    )


def shuffled_identity(rng, n):
    return sp.eye_array(n).tocsr()[rng.permutation(n)]


def system(rng, kind, n):
    if kind == "mesh":
        a = matrix(f"mesh-2d-{n + 3}")
        return a - rng.uniform(0, 8) * sp.eye_array(n + 3)
    a = noise(rng, n, n, rng.choice([1, 3, 8]))
    if kind == "definite":
        return a @ a.T + 1e-9 * sp.eye_array(n)
    if kind == "indefinite":
        return a + a.T + sp.diags_array(rng.standard_normal(n) * 10 ** rng.uniform(-3, 0, n))
    if kind == "hollow":
        a = a + shuffled_identity(rng, n)
        return sp.block_array([[None, a], [a.T, None]])
    if kind == "saddle":
        constraints = noise(rng, n // 2 + 1, n, 2) + shuffled_identity(rng, n)[: n // 2 + 1]
        return sp.block_array([[a @ a.T + sp.eye_array(n), constraints.T], [constraints, None]])
    if kind == "nearly singular":
        a = (a + shuffled_identity(rng, n)).tolil()
        a[0] = a[n - 1] + 1e-7 * a[0]
        return a
    return a + shuffled_identity(rng, n)


KINDS = {
    "definite": ["auto", "cholesky", "ldlt", "lu"],
    "mesh": ["auto", "lu"],
    "indefinite": ["auto", "lu"],
    "hollow": ["auto", "ldlt"],
    "saddle": ["auto", "lu"],
    "general": ["auto"],
    "nearly singular": ["auto"],
}


@pytest.mark.parametrize("decades", [0, 12])
@pytest.mark.parametrize(("kind", "method"), [(k, m) for k, ms in KINDS.items() for m in ms])
def test_the_backward_error_is_small(kind, method, decades):
    for seed in range(int(os.environ.get("FERRULE_TEST_SEEDS", "8"))):
        rng = np.random.default_rng([seed, decades])
        a = system(rng, kind, int(rng.integers(2, [10, 100, 700][seed % 3])))
        left, right = 2.0 ** np.round(3.3 * rng.uniform(-decades, decades, (2, a.shape[0])))
        right = right if kind in ("general", "nearly singular") else left
        scaled = sp.csr_array(sp.diags_array(left) @ a @ sp.diags_array(right))
        b = left * rng.standard_normal(a.shape[0])
        x = fr.solve(scaled, b, method=method)
        assert backward_error(scaled, x, b) <= BACKWARD_ERROR, seed
        if decades == 0:
            check(scaled, rng, method=method)


MESHES = [
    "diffusion-2d-9e3",
    "diffusion-3d-8e3",
    "elasticity-3d-5e3",
    "convection-3d-8e3",
    "saddle-3d-8e3",
    "mesh-3d-4e3",
]


@pytest.mark.parametrize("name", MESHES)
def test_threads_change_no_bit_of_a_large_factorization(rng, threads, name):
    a = matrix(name)
    b = rng.standard_normal((a.shape[0], 9))
    found = []
    for count in 1, 2, 7:
        threads(count)
        fr.trim_cache()
        found.append(fr.solve(a, b))
        assert_array_equal(found[0], found[-1])
    assert backward_error(a, found[0], b) <= BACKWARD_ERROR
    assert_array_equal(fr.solve(a, b[:, 4]), found[0][:, 4])


@pytest.mark.parametrize(
    "isa", ["baseline", "sse4", "avx2"] if platform.machine() == "x86_64" else []
)
def test_the_lower_instruction_sets(in_child, isa):
    source = """
        from bench.solvers.matrices import matrix
        for name in "elasticity-3d-2e3", "saddle-3d-3e3", "convection-3d-3e3":
            a = matrix(name)
            x = np.random.default_rng(0).standard_normal((a.shape[0], 5))
            np.testing.assert_allclose(fr.solve(a, a @ x), x, atol=1e-9)
        a = matrix("elasticity-3d-1e3")
        inverse = fr.grad(fr.logdet)(fr.CSR(a))
        expected = np.linalg.inv(a.toarray())[a.tocoo().coords]
        np.testing.assert_allclose(inverse.data, expected, atol=1e-10)
    """
    in_child(source, FERRULE_ISA=isa)


@pytest.mark.parametrize("kind", ["general", "symmetric", "definite", "hollow", "reversed"])
@pytest.mark.parametrize("n", [1, 2, 47, 49, 194, 610])
def test_a_dense_matrix(rng, kind, n):
    a = rng.standard_normal((n, n))
    a = {
        "general": a.T,
        "symmetric": a + a.T,
        "definite": a @ a.T + np.eye(n),
        "hollow": a + a.T - 2 * np.diag(a.diagonal()) + (n == 1),
        "reversed": np.eye(n)[::-1] + 1e-4 * (a + a.T),
    }[kind]
    check(a, rng, method="ldlt" if kind in ("symmetric", "hollow", "reversed") else "auto")
    check(a, rng, method="lu")


def test_a_dense_batch_and_its_gradient(rng):
    a, b = rng.standard_normal((3, 1, 6, 6)), rng.standard_normal((2, 6, 4))
    x, pullback = fr.vjp(fr.solve, a, b)
    assert_allclose(x, np.linalg.solve(a, b), rtol=1e-9)
    y = np.linalg.solve(a.mT, x)
    da, db = pullback(x)
    assert_allclose(da, -(y @ x.mT).sum(1, keepdims=True), rtol=1e-9)
    assert_allclose(db, y.sum(0), rtol=1e-9)


def test_growth_under_partial_pivoting_does_no_harm(rng):
    a = np.eye(120) - np.tril(np.ones((120, 120)), -1)
    a[:, -1] = 1
    x = rng.standard_normal(120)
    for form in a, sp.csr_array(a):
        assert_allclose(fr.solve(form, a @ x), x, atol=1e-10)


@pytest.mark.parametrize("kind", ["general", "symmetric", "definite"])
def test_a_matrix_that_lacks_a_rank_is_singular(kind):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        n = int(rng.integers(3, 120))
        left, right = rng.integers(-3, 4, (2, n, n - 1)).astype(float)
        signs = rng.choice([-1, 1], n - 1) if kind == "symmetric" else 1
        with pytest.raises(ValueError, match="singular"):
            fr.solve(left * signs @ (right if kind == "general" else left).T, np.ones(n))


def test_many_separate_pieces(rng):
    pieces = [matrix("diffusion-2d-3e3"), sp.eye_array(3000), *[matrix("diffusion-2d-9")] * 300]
    order = rng.permutation(sum(piece.shape[0] for piece in pieces))
    check(sp.block_diag(pieces, "csr")[order][:, order], rng)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("method", ["cholesky", "ldlt", "cg", "minres"])
def test_rounding_does_not_make_a_matrix_unsymmetric(rng, method, dtype):
    a = matrix("diffusion-2d-400").astype(dtype)
    a.data *= 1 + np.finfo(dtype).eps * rng.integers(-2, 3, a.nnz).astype(dtype)
    b = np.ones(a.shape[0], dtype)
    assert_allclose(
        fr.solve(a, b, method=method), np.linalg.solve(a.toarray().astype(float), b), rtol=1e-6
    )


@pytest.mark.parametrize(
    ("rows", "method", "message"),
    [
        ([[2, 1], [0, 2]], "cholesky", r"not symmetric \(row 0, column 1 has 1.*'cholesky'"),
        ([[2, 1], [1.001, 2]], "ldlt", "not symmetric.*differs by 0.001.*'ldlt'"),
        ([[2, 1], [1, -2]], "cholesky", r"not positive definite \(row 1 has -2 on the diagonal"),
        ([[1, 2], [2, 1]], "cholesky", "not positive definite"),
        ([[1, -1], [-1, 1]], "cholesky", "singular"),
        ([[0, 1, 2], [1, 0, 0], [2, 0, 0]], "ldlt", "singular"),
        (scipy.linalg.hilbert(14), "ldlt", "singular"),
    ],
)
def test_a_method_refuses_what_it_cannot_take(rows, method, message):
    a = sp.csr_array(np.array(rows, float))
    with pytest.raises(ValueError, match=f"solve: argument 'a': .*{message}"):
        fr.solve(a, np.ones(len(rows)), method=method)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_factors_too_large_for_memory_are_refused(in_child):
    source = """
        import resource
        resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
        rng, n = np.random.default_rng(0), 60_000
        a = sp.csr_array((np.ones(8 * n), (np.arange(8 * n) // 8, rng.integers(n, size=8 * n))))
        a = a + a.T + 100 * sp.eye_array(n)
        try:
            fr.solve(a, np.ones(n))
        except MemoryError as error:
            print(error)
    """
    printed = in_child(source, OPENBLAS_NUM_THREADS=1, FERRULE_NUM_THREADS=2).stdout
    assert "solve: out of memory: the factors of 'a' need at least" in printed
    assert "iterative methods" in printed


@pytest.mark.parametrize("kind", ["least squares", "triangle"])
def test_factors_that_can_be_sparse_are(in_child, kind):
    source = f"""
        rng = np.random.default_rng(0)
        g = sp.random_array((6000, 200), density=3 / 200, rng=rng)
        a = sp.block_array([[1e-3 * sp.eye_array(6000), g], [g.T, None]])
        if {kind == "triangle"}:
            a = sp.tril(sp.random_array(a.shape, density=1e-3, rng=rng)) + 3 * sp.eye_array(6200)
            a = a.tocsr()[rng.permutation(6200)]
        x, y = rng.standard_normal((2, 6200, 3))
        found, pullback = fr.vjp(fr.solve, a.tocsr(), a @ x, wrt=(1,))
        np.testing.assert_allclose([found, pullback(a.T @ y)[0]], [x, y], atol=1e-9)
    """
    log = in_child(source, FERRULE_LOG="debug").stderr
    assert sum(map(int, re.findall(r"(\d+) numbers", log))) < 200_000


def test_a_huge_right_hand_side_overflows_only_where_the_solution_does():
    assert fr.solve(np.array([[1.0, 1], [1, -1]]), [1.5e308, -1.5e308]).tolist() == [0, 1.5e308]
    assert fr.solve(np.diag([0.5, 1]), [1e308, 1]).tolist() == [np.inf, 1]
