"""solve and its gradient against NumPy and SciPy, from Python and from the command.

For another back end, set FERRULE_TEST_BACKEND=mkl and FERRULE_BACKENDS=mkl:sparse,native.
"""

import os
import re
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.linalg
import scipy.sparse as sp
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse.linalg import spsolve

import ferrule as fr

ROOT = Path(__file__).resolve().parents[2]
SOLVER = os.environ.get("FERRULE_TEST_BACKEND", "native")
KINDS = ["general", "definite", "indefinite", "permuted"]


@pytest.fixture(autouse=True)
def _solver(installs):
    installs(SOLVER)


def matrix(rng, n, kind="general"):
    """Well conditioned: each row has one dominant entry."""
    a = sp.random_array((n, n), density=min(1, 3 / n), rng=rng, data_sampler=rng.standard_normal)
    if kind in ("definite", "indefinite"):
        a = a + a.T
    signs = (-1.0) ** np.arange(n) if kind == "indefinite" else 1
    a = (a + sp.diags_array(signs * (1 + abs(a).sum(axis=1)))).tocsr()
    return a[rng.permutation(n)].sorted_indices() if kind == "permuted" else a


def laplacian(side):
    """Of a grid with free edges, so singular."""
    steps = sp.diags_array([-1.0, 1.0], offsets=[0, 1], shape=(side - 1, side))
    return sp.kronsum(steps.T @ steps, steps.T @ steps).tocsr()


def sparse(rows, dtype="float64"):
    return sp.csr_array(np.array(rows, dtype))


def check_against_numpy(a, b, rng):
    """The result and both gradients, for a CSR with any batch and a dense or sparse b."""
    with fr.backend(SOLVER):
        x, pullback = fr.vjp(fr.solve, a, b)
        g = rng.standard_normal(x.shape).astype(x.dtype)
        da, db = pullback(g)
    assert fr.last_backend() == SOLVER
    assert x.dtype == da.dtype == db.dtype == a.dtype
    assert (da.shape, db.shape) == (a.shape, b.shape)
    assert_array_equal(da.indptr, a.indptr)
    assert_array_equal(da.indices, a.indices)

    def dense(tensor):
        return (tensor.to_dense() if isinstance(tensor, fr.CSR) else tensor).astype("float64")

    def check_gradient(gradient, term, like):
        term = term.sum(axis=tuple(range(term.ndim - like.ndim)))
        term = term.sum(axis=tuple(np.flatnonzero(np.equal(like.shape, 1))), keepdims=True)
        check(dense(gradient), term * (like != 0))

    def check(got, expected):
        assert got.shape == expected.shape
        scale = abs(expected).max(initial=1)
        assert_allclose(got, expected, rtol=0, atol=50 * np.finfo(a.dtype).eps * scale)

    a64, b64, g = dense(a), dense(b), dense(g)
    x64 = np.linalg.solve(a64, b64)
    check(x, x64)
    if b64.ndim == 1:
        x64, g, b64, db = (v[..., None] for v in (x64, g, b64, db))
    y = np.linalg.solve(a64.mT, g)
    check_gradient(da, -y @ x64.mT, a64)
    check_gradient(db, y, b64)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("index", ["int32", "int64"])
def test_matches_numpy(rng, kind, dtype, index):
    for n in 1, 2, 3, 17, 200:
        m = matrix(rng, n, kind).astype(dtype)
        a = fr.CSR((m.data, m.indices.astype(index), m.indptr.astype(index)), m.shape)
        for shape in (n,), (n, 1), (n, 5), (2, 3, n, 2), (n, 0), (0, n, 2):
            check_against_numpy(a, rng.standard_normal(shape).astype(dtype), rng)


def batch(rng, layout, n):
    """Its last leading axis has 3 items, which take different methods if it is a stack."""
    if "stack" in layout:
        a = fr.CSR.stack([fr.CSR(matrix(rng, n, kind)) for kind in KINDS[:3]])
    else:
        a = fr.CSR(matrix(rng, n))
    sets = {"sets": (3,), "grid": (2, 3), "stack": (), "sets of a stack": (2,)}[layout]
    if not sets:
        return a
    return fr.with_values(a, a.data * rng.uniform(0.9, 1.1, (*sets, a.data.size)))


@pytest.mark.parametrize("layout", ["sets", "grid", "stack", "sets of a stack"])
@pytest.mark.parametrize("count", [1, 4])
def test_batches_broadcast(rng, threads, layout, count):
    threads(count)
    a = batch(rng, layout, 9)
    for shape in (9,), (9, 2), (3, 9, 2), (1, 9, 1), (2, 1, 9, 3), (4, 1, 3, 9, 2):
        check_against_numpy(a, rng.standard_normal(shape), rng)


def test_an_axis_of_one_matrix_is_stretched(rng):
    a = fr.CSR(matrix(rng, 6))
    a = fr.with_values(a, a.data * rng.uniform(0.9, 1.1, (2, 1, a.data.size)))
    check_against_numpy(a, rng.standard_normal((3, 6, 2)), rng)


def test_b_may_be_sparse(rng):
    sides = [fr.CSR(sp.random_array((9, 4), density=0.3, rng=rng).tocsr()) for _ in range(3)]
    for a in fr.CSR(matrix(rng, 9)), batch(rng, "grid", 9), batch(rng, "stack", 9):
        for b in sides[0], fr.CSR.stack(sides):
            check_against_numpy(a, b, rng)


def test_a_system_may_be_empty(rng):
    a = fr.CSR(sp.csr_array((0, 0)))
    for shape in (0,), (0, 3):
        check_against_numpy(a, np.zeros(shape), rng)
        assert fr.plan(fr.solve, a, np.zeros(shape), constant=(0,))(np.zeros(shape)).shape == shape


@pytest.mark.parametrize("kind", KINDS)
def test_gradients_match_finite_differences(rng, kind):
    a = fr.CSR(matrix(rng, 30, kind))
    b, g, along_b = rng.standard_normal((3, 30, 2))
    along_a = rng.standard_normal(a.nnz)

    def slope(step_a, step_b):
        above = fr.solve(fr.with_values(a, a.data + step_a), b + step_b)
        below = fr.solve(fr.with_values(a, a.data - step_a), b - step_b)
        return np.sum(g * (above - below)) / 2e-6

    (da,) = fr.vjp(fr.solve, a, b, wrt=(0,))[1](g)
    (db,) = fr.vjp(fr.solve, a, b, wrt=(1,))[1](g)
    assert da.data @ along_a == pytest.approx(slope(1e-6 * along_a, 0), abs=1e-7)
    assert np.sum(db * along_b) == pytest.approx(slope(0, 1e-6 * along_b), abs=1e-7)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("sides", ["rows", "columns", "both", "alike"])
@pytest.mark.parametrize(("dtype", "decades"), [("float32", 8), ("float64", 8), ("float64", 100)])
def test_scaling_does_not_make_a_matrix_singular(rng, kind, sides, dtype, decades):
    for n in 3, 40, 500:
        a, x = matrix(rng, n, kind), rng.uniform(1, 2, n)
        left, right = 2.0 ** np.round(np.log2(10) * rng.uniform(-decades, decades, (2, n)))
        left = np.ones(n) if sides == "columns" else left
        right = {"rows": np.ones(n), "alike": left}.get(sides, right)
        scaled = (sp.diags_array(left) @ a @ sp.diags_array(right)).astype(dtype)
        got = fr.solve(scaled, (left * (a @ x)).astype(dtype))
        assert_allclose(got * right, x, rtol=1e-5 if dtype == "float32" else 1e-9)


def test_values_may_span_all_of_float64():
    diagonal = np.array([5e-324, 1e-300, 1, 1e308])
    for signed in diagonal, -diagonal:
        assert_allclose(fr.solve(sp.diags_array(signed).tocsr(), signed), 1, rtol=1e-15)


@pytest.mark.parametrize("name", ["row", "column", "arrow"])
def test_a_full_row_or_column_makes_no_dense_factor(rng, name):
    n = 100_000
    full = sp.csr_array((rng.uniform(-1, 1, n), np.arange(n), [0] + [n] * n), (n, n))
    a = {"row": full, "column": full.T, "arrow": full + full.T / 2}[name] + 2 * sp.eye_array(n)
    x = rng.standard_normal(n)
    assert_allclose(fr.solve(a.tocsr(), a @ x), x, atol=1e-7)


SINGULAR = {
    "dependent rows": (sparse([[2, 4], [1, 2]]), "linearly dependent"),
    "semidefinite": (sparse([[1, 1], [1, 1]]), "linearly dependent"),
    "by rounding": (sparse(np.arange(1, 10).reshape(3, 3) / 10), "singular"),
    "by pattern": (sparse([[1, 2, 3], [4, 0, 0], [5, 0, 0]]), "linearly dependent"),
    "empty row": (sparse([[1, 2], [0, 0]]), "row 1 is all zero"),
    "empty column": (sparse([[0, 2], [0, 1]]), "column 0 is all zero"),
    "no entries": (sp.csr_array((100, 100)), "row 0 is all zero"),
    "stored zero": (sp.csr_array(([0.0], [0], [0, 1]), (1, 1)), "row 0 is all zero"),
    "hilbert": (sparse(scipy.linalg.hilbert(13)), "reciprocal condition is about .+ float64"),
    "laplacian": (laplacian(30) / 3, "singular"),
    "scaled laplacian": (sp.diags_array(1.1 ** np.arange(900)) @ laplacian(30), "singular"),
    "no small pivot": (sparse(np.eye(70) - np.triu(np.ones((70, 70)), 1)), "reciprocal condition"),
    "inverse overflows": (sp.eye_array(2000) - 3 * sp.eye_array(2000, k=1), "singular"),
}


@pytest.mark.parametrize("name", SINGULAR)
def test_a_singular_matrix_is_an_error_that_prints_nothing(name, capfd):
    a, cause = SINGULAR[name]
    a, b = a.tocsr(), np.ones(a.shape[0])
    for call in fr.solve, lambda *inputs: fr.plan(fr.solve, *inputs, constant=(0,)):
        with pytest.raises(ValueError, match="solve: argument 'a': got a singular matrix") as error:
            call(a, b)
        # PARDISO replaces a zero pivot by a tiny one.
        error.match(cause if SOLVER != "mkl" else f"{cause}|reciprocal condition")
    assert capfd.readouterr() == ("", "")


def test_a_zero_diagonal_is_not_singular():
    assert_array_equal(fr.solve(sparse([[0, 2], [4, 0]]), [6.0, 8.0]), [2, 3])
    assert fr.last_backend() == SOLVER


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_stored_numbers_count_as_exact(dtype):
    a = sparse([[1, 1], [1, 1 + 2**-23]], dtype)
    assert_allclose(fr.solve(a, np.ones(2, dtype)), [1, 0], atol=1e-8)


def second_differences(n):
    return sp.diags_array([-1.0, 2, -1], offsets=[-1, 0, 1], shape=(n, n)).tocsr()


def test_a_long_float32_chain_is_not_singular():
    i = np.arange(1, 5001)
    x = fr.solve(second_differences(5000).astype("float32"), np.ones(5000, "float32"))
    assert_allclose(x, i * (5001 - i) / 2, rtol=2e-7)


@pytest.mark.parametrize(
    "operator",
    [second_differences(1000), sp.kronsum(second_differences(150), second_differences(150))],
    ids=["beam", "plate"],
)
def test_fourth_differences_in_float32_are_not_singular(operator):
    a, b = (operator @ operator).tocsr(), np.ones(operator.shape[0])
    expected = spsolve(operator.tocsc(), spsolve(operator.tocsc(), b))
    assert_allclose(fr.solve(a.astype("float32"), b.astype("float32")), expected, rtol=1e-4)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("kind", ["undirected", "directed", "transposed", "one block of two"])
def test_a_weighted_laplacian_is_singular_whatever_its_rounding(rng, dtype, kind):
    for n in 3, 40, 300:
        weights = (rng.random((n, n)) * (rng.random((n, n)) < 30 / n)).astype(dtype)
        if kind == "undirected":
            weights += weights.T.copy()
        np.fill_diagonal(weights, 0)
        a = sp.csr_array(np.diag(weights.sum(1)) - weights)
        if kind == "one block of two":
            a = sp.block_diag([second_differences(5).astype(dtype), a])
        with pytest.raises(ValueError, match="singular"):
            fr.solve((a.T if kind == "transposed" else a).tocsr(), np.ones(a.shape[0], dtype))


@pytest.mark.parametrize("weight", [1, 0.1, 1 / 3])
def test_a_dense_laplacian_is_singular_until_it_is_shifted(weight):
    weights = np.float32(weight) * (1 - np.eye(600, dtype="float32"))
    a, b = np.diag(weights.cumsum(1)[:, -1]) - weights, np.ones(600, "float32")
    with pytest.raises(ValueError, match="singular"):
        fr.solve(fr.CSR(a), b)
    a += np.float32(weight / 32) * np.eye(600, dtype="float32")
    assert_allclose(fr.solve(fr.CSR(a), b), np.linalg.solve(a.astype(float), b), rtol=1e-6)


def test_a_grounded_star_is_not_singular():
    a = sp.eye_array(5000, dtype="float32").tolil()
    a[0, 1:], a[1:, 0], a[0, 0] = -1, -1, 5000
    assert_allclose(fr.solve(a.tocsr(), np.ones(5000, "float32"))[:2], [5000, 5001])


def test_the_first_bad_item_is_named(threads):
    threads(4)
    a = fr.CSR(sp.eye_array(500).tocsr())
    values = np.ones((2, 3, 500))
    values[1, 0, 499] = values[1, 1, 0] = 0
    with pytest.raises(ValueError, match=r"\(row 499 is all zero\) in item \[1, 0\]"):
        fr.solve(fr.with_values(a, values), np.ones(500))


@pytest.mark.parametrize(
    ("a", "b", "error", "message"),
    [
        (sparse([[1, 2]]), np.ones(1), ValueError, r"'a': got shape \[1, 2\], expected a square"),
        (sparse([[1]]), np.ones(2), ValueError, r"'b': got shape \[2\], expected 1 elements"),
        (sparse([[1]]), np.ones(()), ValueError, r"'b': got shape \[\]"),
        (sparse([[1]]), np.ones(1, "float32"), TypeError, "'b': got dtype float32"),
        (np.ones(1), np.ones(1), ValueError, r"'a': got shape \[1\], expected a square"),
        (sparse([[1, np.nan], [0, 1]]), np.ones(2), ValueError, "'a': got NaN at row 0, column 1"),
        (sparse([[-np.inf]]), np.ones(1), ValueError, "'a': got infinity at row 0, column 0"),
    ],
)
def test_bad_arguments_are_named(a, b, error, message):
    with pytest.raises(error, match=f"solve: argument {message}"):
        fr.solve(a, b)


@pytest.mark.parametrize("kind", KINDS)
def test_nan_in_b_stays_in_its_column(rng, kind):
    a, b = matrix(rng, 20, kind), rng.standard_normal((20, 3))
    expected = fr.solve(a, b)
    b[4, 1] = np.nan
    x = fr.solve(a, b)
    assert_array_equal(x[:, ::2], expected[:, ::2])
    assert np.isnan(x[:, 1]).any()


def test_the_result_may_replace_b(rng):
    a, b = matrix(rng, 20), rng.standard_normal((20, 3))
    expected = fr.solve(a, b)
    with fr.backend(SOLVER):
        fr.solve(a, b, out=b)
    assert_array_equal(b, expected)
    assert fr.last_backend() == SOLVER


@pytest.mark.parametrize("layout", ["grid", "sets of a stack"])
def test_threads_and_plans_change_no_bit(rng, threads, layout):
    a, b = batch(rng, layout, 300), rng.standard_normal((2, 3, 300, 7))

    def outputs(op, *inputs):
        x, pullback = fr.vjp(op, *inputs)
        return [x, *(np.asarray(g.data) for g in reversed(pullback(b)))]

    threads(1)
    expected = outputs(fr.solve, a, b)
    for count in 1, 2, 5:
        threads(count)
        with fr.backend(SOLVER):
            free, bound = fr.plan(fr.solve, a, b), fr.plan(fr.solve, a, b, constant=(0,))
            runs = outputs(fr.solve, a, b), outputs(free, a, b), outputs(bound, b)
        for run in runs:
            for got, wanted in zip(run, expected, strict=False):
                assert_array_equal(got, wanted)


@pytest.mark.parametrize("kind", ["general", "definite"])
@pytest.mark.parametrize("counts", [(1, 4), (4, 1)])
def test_factors_may_be_used_on_other_threads_than_made_them(rng, threads, kind, counts):
    a, b = matrix(rng, 2000, kind), rng.standard_normal((2000, 3))
    threads(counts[0])
    with fr.backend(SOLVER):
        bound = fr.plan(fr.solve, a, b, constant=(0,))
        threads(counts[1])
        assert_allclose(a @ bound(b), b, atol=1e-12)
        assert_allclose(a @ bound(b[:, ::-1]), b[:, ::-1], atol=1e-12)


def test_a_plan_takes_new_values_that_need_another_method(rng):
    m, b = matrix(rng, 40, "definite"), rng.standard_normal(40)
    a = fr.CSR(m)
    plan = fr.plan(fr.solve, fr.with_values(a, 0 * m.data), b)
    for values in m.data, -m.data, m.data * rng.uniform(0.9, 1.1, m.nnz):
        other = fr.with_values(a, values)
        assert_allclose(plan(other, b), np.linalg.solve(other.to_dense(), b), atol=1e-14)
    with pytest.raises(ValueError, match="another pattern"):
        plan(matrix(rng, 40), b)


def test_a_plan_owns_its_constants(rng):
    a, b = fr.CSR(matrix(rng, 10)), rng.standard_normal(10)
    values, expected = a.data.copy(), fr.solve(a, b)
    of_b = fr.plan(fr.solve, fr.with_values(a, values), b, constant=(0,))
    of_a = fr.plan(fr.solve, a, b, constant=(1,))
    values[:] = np.nan
    assert_array_equal(of_b(b), expected)
    b[:] = np.nan
    assert_array_equal(of_a(a), expected)


@pytest.mark.parametrize(
    ("rows", "source", "methods"),
    [
        ([[2, 1], [1, 2]], "fr.solve(a, b)", ["Cholesky"]),
        ([[1, 2], [2, 1]], "fr.solve(a, b)", ["LDLT" if SOLVER == "native" else "LU"]),
        ([[2, 1], [0, 2]], "fr.solve(a, np.ones((5, 2, 3)))", ["LU"]),
        (
            [[2, 1], [0, 2]],
            "fr.vjp(fr.solve, a, b)[1](b)",
            ["LU"] * (1 if SOLVER == "native" else 2),
        ),
        (
            [[2, 1], [0, 2]],
            "p = fr.plan(fr.solve, a, b, constant=(0,)); p(b); fr.vjp(p, b)[1](b)",
            ["LU"],
        ),
    ],
)
def test_what_is_factorised_how_and_how_often(in_child, rows, source, methods):
    inputs = f"a, b = sp.csr_array(np.array({rows}, float)), np.ones(2)\n"
    log = in_child(inputs + source, FERRULE_LOG="debug").stderr
    assert re.findall(r"factorised by (\w+)", log) == methods


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
@pytest.mark.parametrize("lean", [0, 0.5])
def test_running_out_of_memory_at_any_point_is_an_error(in_child, lean):
    # Not on MKL: an OpenMP runtime that cannot start a thread ends the process.
    backends = "eigen,native" if SOLVER == "eigen" else "native"
    source = f"""
        import resource
        line = sp.diags_array([-1 - {lean}, 2.1, -1 + {lean}], offsets=[-1, 0, 1], shape=(80, 80))
        m = sp.kronsum(line, line).tocsr()
        a, b = fr.CSR(m), m @ np.ones(80 * 80)
        unlimited = resource.getrlimit(resource.RLIMIT_AS)
        for failures in range(1000):
            used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + failures * 150_000, unlimited[1]))
            try:
                x = fr.solve(a, b)
                break
            except MemoryError:
                pass
            finally:
                resource.setrlimit(resource.RLIMIT_AS, unlimited)
        print(failures > 10, np.allclose(x, 1))
    """
    # With a fixed threshold, glibc gives each large block back and asks for it again.
    done = in_child(
        source, FERRULE_BACKENDS=backends, FERRULE_CACHE_MB="0", MALLOC_MMAP_THRESHOLD_="65536"
    )
    assert (done.stdout, done.stderr) == ("True True\n", "")


@pytest.mark.parametrize("name", ["bcsstk13", "fidap007", "bips98_606"])
def test_real_matrices(shared_data, rng, name):
    path = shared_data / f"matrices/{name}.mtx.gz"
    m = scipy.io.mmread(path).tocsc()
    b, g = m @ rng.uniform(1, 2, m.shape[0]), m.T @ rng.uniform(1, 2, m.shape[0])
    x, pullback = fr.vjp(fr.solve, fr.read(path), b, wrt=(1,))
    for a, solution, side in (m, x, b), (m.T, pullback(g)[0], g):
        assert np.all(abs(a @ solution - side) <= 1e-12 * (abs(a) @ abs(solution)))
        assert_allclose(solution, spsolve(a.tocsc(), side), rtol=1e-3)


@pytest.mark.parametrize(("name", "cause"), [("mbeacxc", "square"), ("wiki-Vote", "singular")])
def test_real_matrices_without_an_inverse(shared_data, name, cause):
    a = fr.read(shared_data / f"matrices/{name}.mtx.gz")
    with pytest.raises(ValueError, match=cause):
        fr.solve(a, np.ones(a.shape[0]))


def test_the_command(ferrule, rng):
    a, b = matrix(rng, 30), rng.standard_normal((30, 2))
    scipy.io.mmwrite("a.mtx", a)
    scipy.io.mmwrite("b.mtx", sp.coo_array(b))
    np.save("b.npy", b)
    expected = np.linalg.solve(a.toarray(), b)
    for options in ("b.npy",), ("b.mtx", "--backend", SOLVER):
        assert_allclose(ferrule.result("solve", "a.mtx", *options), expected, atol=1e-14)
    assert ferrule.json("run", "solve", "a.mtx", "b.npy")["backend"] == "native"
    assert re.search(f"Back ends: .*{SOLVER}", ferrule("ops", "solve").stdout)
    scipy.io.mmwrite("a.mtx", sp.coo_array(np.ones((30, 30))))
    assert "singular matrix" in ferrule.error("run", "solve", "a.mtx", "b.npy", "-o", "x.npy")


def test_the_example_finds_the_values(in_child):
    done = in_child((ROOT / "examples/solve/learn_matrix.py").read_text())
    assert float(re.search(r"largest error in the 1216 values: (.+)", done.stdout)[1]) < 1e-4


@pytest.mark.parametrize("is_inside", [False, True])
def test_autograd_solves_on_the_back_end_of_the_forward_pass(installs, in_child, is_inside):
    pytest.importorskip("torch", reason="no PyTorch")
    installs("mkl")
    source = f"""
        import torch, ferrule as fr, ferrule.torch as ft
        values = torch.tensor([2.0, 1, 4], requires_grad=True)
        k = ft.coo_to_csr([0, 1, 1], [0, 0, 1], ft.take(values, [0, 1, 2]), (2, 2))
        with fr.backend("mkl"):
            loss = ft.solve(k, torch.tensor([2.0, 9])).sum()
            if {is_inside}:
                loss.backward()
        if not {is_inside}:
            loss.backward()
        print(values.grad.tolist())
    """
    done = in_child(textwrap.dedent(source), FERRULE_LOG="info", FERRULE_BACKENDS=None)
    assert done.stdout == "[-0.375, -0.25, -0.5]\n"
    assert re.findall(r"solve_both_ways: ran on (\w+)", done.stderr) == ["mkl"]
