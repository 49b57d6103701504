"""ferrule.mpi against SciPy and one process. scripts/test-mpi runs this on every rank."""

import re
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import ferrule as fr
from ferrule import mpi

world = mpi.Communicator()
IS_LAST = world.rank == world.size - 1
LAST = f"^rank {world.size - 1}: "


def own(whole, split):
    return whole[split[world.rank] : split[world.rank + 1]]


def even(count):
    return [count * rank // world.size for rank in range(world.size + 1)]


def dense(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def sparse(rows, cols):
    return scipy.sparse.random_array((rows, cols), density=0.2, format="csr", rng=rows + cols)


def spread(whole):
    if not scipy.sparse.issparse(whole):
        return own(whole, even(len(whole)))
    return mpi.Matrix(world, own(whole, even(whole.shape[0])))


def assert_part(ours, whole):
    if isinstance(ours, mpi.Matrix):
        whole = own(fr.CSR(whole).to_scipy(), ours.row_split)
        assert ours.rows().indices.tolist() == whole.indices.tolist()
        ours, whole = ours.rows().to_dense(), whole.toarray()
    else:
        whole = spread(whole)
    np.testing.assert_allclose(ours, whole, rtol=1e-12, atol=1e-12, strict=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    from mpi4py import MPI

    monkeypatch.chdir(MPI.COMM_WORLD.bcast(tmp_path))
    yield
    MPI.COMM_WORLD.barrier()


def test_products_agree_with_scipy():
    a, b, x = sparse(17, 11), sparse(11, 2), dense(11, 4)
    assert_part(spread(a) @ spread(x), a @ x)
    assert_part(spread(a) @ spread(np.asfortranarray(x)[:, 1]), a @ x[:, 1])
    assert_part(spread(a) @ spread(b), (a @ b).sorted_indices())
    assert_part(mpi.plan(spread(a), spread(x))(spread(2 * x)), 2 * a @ x)


@pytest.mark.parametrize(
    ("name", "operands"),
    [("matmul", (dense(11, 3),)), ("matmul", (sparse(11, 6),)), ("softmax", ()), ("transpose", ())],
)
def test_gradients_agree_with_one_process(name, operands):
    whole = sparse(17, 11), *operands
    expected, back = fr.vjp(getattr(fr, name), *whole)
    result, pullback = mpi.vjp(getattr(mpi, name), *map(spread, whole))
    assert_part(result, expected)
    for ours, theirs in zip(pullback(result), back(expected), strict=True):
        assert_part(ours, theirs)


def test_sddmm_and_a_choice_of_gradients():
    a, p, q = sparse(17, 11), dense(17, 5), dense(11, 5)
    expected, back = fr.vjp(fr.sddmm, a, p, q.T)
    result, pullback = mpi.vjp(mpi.sddmm, spread(a), spread(p), spread(q).T, wrt=(2, 0))
    assert_part(result, expected)
    dq, da = pullback(result)
    assert_part(dq.T, back(expected)[2].T)
    assert_part(da, back(expected)[0])


def test_a_sparse_plan_takes_new_values():
    whole = sparse(9, 9)
    a = spread(whole)
    result, pullback = mpi.vjp(mpi.plan(a, a), a, a.with_values(3 * a.data), wrt=[1])
    expected, back = fr.vjp(fr.matmul, whole, 3 * whole, wrt=[1])
    assert_part(result, expected)
    assert_part(pullback(result)[0], back(expected)[0])


@pytest.mark.parametrize("preconditioner", ["none", "jacobi"])
@pytest.mark.parametrize("method", ["cg", "minres", "gmres", "bicgstab"])
def test_solve_takes_the_steps_of_one_process(method, preconditioner):
    links = sparse(40, 40)
    links = links + links.T if method in ("cg", "minres") else links
    a, b = (links + scipy.sparse.diags_array(1 + links.sum(1))).tocsr(), dense(40)
    options, residuals = {"method": method, "preconditioner": preconditioner, "rtol": 1e-14}, []
    expected, back = fr.vjp(fr.solve, a, b, **options)
    steps = fr.last_residuals()
    x, pullback = mpi.vjp(mpi.solve, spread(a), spread(b), residuals=residuals, **options)
    assert_part(x, np.linalg.solve(a.toarray(), b))
    np.testing.assert_allclose(residuals[:5], steps[:5], rtol=1e-6)
    for ours, theirs in zip(pullback(x), back(expected), strict=True):
        assert_part(ours, theirs)
    mpi.solve(spread(a), spread(b), method=method, x0=x, residuals=residuals)
    assert residuals == []


def test_a_solve_fails_on_all_ranks():
    a, b = spread((sparse(40, 40) + 3 * scipy.sparse.eye_array(40)).tocsr()), spread(dense(40))
    with pytest.raises(ValueError, match="not symmetric"):
        mpi.solve(a, b)
    with pytest.raises(ValueError, match="did not converge"):
        mpi.solve(a, b, method="gmres", maxiter=2)
    with pytest.raises(ValueError, match="NaN"):
        mpi.solve(a, b * (np.nan if IS_LAST else 1), method="gmres")
    with pytest.raises(ValueError, match=f"{LAST}solve: argument 'b'"):
        mpi.solve(a, b[: -1 if IS_LAST else None], method="gmres")
    with pytest.raises(ValueError, match="'preconditioner': got 'amg'"):
        mpi.solve(a, b, preconditioner="amg")


def test_sum():
    total, pullback = mpi.vjp(mpi.sum, world, np.float32([1, world.rank]))
    assert total.tolist() == [world.size, sum(range(world.size))]
    assert pullback([2.0, 3.0])[0].tolist() == [2, 3]
    assert mpi.sum(world, 1).shape == ()


def test_values_are_shared_and_stay_read_only():
    rows = fr.CSR(own(sparse(8, 8), even(8)))
    a = mpi.Matrix(world, rows)
    a.data[:] = 7
    assert (rows.data == 7).all()
    rows.data.flags.writeable = False
    assert not a.with_values(rows.data).data.flags.writeable


@pytest.mark.usefixtures("folder")
def test_files_and_triplets():
    whole = sparse(12, 12).astype(np.float32).tocoo()
    mine = slice(world.rank, None, world.size)
    a = mpi.coo_to_csr(world, whole.row[mine], whole.col[mine], whole.data[mine], whole.shape)
    mpi.write(world, "é.mtx.gz", a)
    assert (fr.read("é.mtx.gz").to_dense() == whole.toarray()).all()
    assert_part(mpi.read_matrix(world, Path("é.mtx.gz"), "float32", row_split=even(12)), whole)
    mpi.write(world, "x.npy", own(dense(12, 2), a.row_split))
    assert_part(mpi.read_rows(world, "x.npy", even(12)), dense(12, 2))


@pytest.mark.parametrize(
    ("bad", "kind", "words"),
    [
        (lambda x: np.append(x, 1), ValueError, "matmul: argument 'x': got shape"),
        (lambda x: x.astype(complex), TypeError, "matmul: argument 'x': got dtype complex128"),
        (lambda x: "text", TypeError, "matmul: argument 'x'"),
        (lambda x: np.broadcast_to(1.0, 2**55), MemoryError, ""),
    ],
)
def test_a_bad_argument_on_one_rank_is_an_error_on_all(bad, kind, words):
    a, x = spread(sparse(8, 8)), spread(dense(8))
    with pytest.raises(kind, match=LAST + re.escape(words)):
        a @ (bad(x) if IS_LAST else x)
    assert_part(a @ x, sparse(8, 8) @ dense(8))


@pytest.mark.usefixtures("folder")
def test_other_errors():
    with pytest.raises(fr.FileError, match="none.mtx"):
        mpi.read_matrix(world, "none.mtx")
    with pytest.raises(ValueError, match=LAST + ".*fit int64"):
        mpi.coo_to_csr(world, [], [], [], (2**70 if IS_LAST else 1, 1))
    with pytest.raises(ValueError, match=LAST + "vjp: argument 'wrt'"):
        mpi.vjp(mpi.softmax, spread(sparse(3, 3)), wrt=[int(IS_LAST)])
    with pytest.raises(TypeError, match="expected mpi4py's Comm"):
        mpi.Communicator(0)
    with pytest.raises(ValueError, match=LAST + "Communicator: argument 'threads'"):
        mpi.Communicator(threads=2.5 if IS_LAST else 1)
    with pytest.raises(TypeError, match="expected a ferrule.mpi.Communicator"):
        mpi.sum(None, 1)


@pytest.mark.parametrize("calls_before", [0, 1])
def test_together_shares_the_callers_own_error(calls_before):
    def work():
        with world.together():
            for step in 0, 1:
                if IS_LAST and step == calls_before:
                    raise KeyError("mine")
                mpi.sum(world, 1)

    with pytest.raises(RuntimeError, match=LAST + re.escape("KeyError('mine')")) as caught:
        work()
    assert isinstance(caught.value.__cause__, KeyError) == IS_LAST
    assert mpi.sum(world, 1) == world.size


def test_a_rank_that_exits_tells_the_others():
    def work():
        with world.together():
            if IS_LAST:
                raise SystemExit(3)
            try:
                mpi.sum(world, 1)
            except RuntimeError as error:
                raise ValueError("with more context") from error

    with pytest.raises(SystemExit if IS_LAST else ValueError):
        work()
    assert_part(spread(sparse(5, 3)).T, sparse(5, 3).T)


@pytest.mark.usefixtures("folder")
def test_the_manuals_snippet():
    page = (Path(__file__).parents[2] / "docs/mpi.md").read_text(encoding="utf-8")
    mpi.write(world, "a.mtx", spread(sparse(9, 9)))
    mpi.write(world, "x.npy", spread(dense(9, 4)))
    exec(re.search(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL)[1], {})
    np.testing.assert_allclose(np.load("y.npy"), sparse(9, 9) @ dense(9, 4), rtol=1e-4, atol=1e-5)
