"""For each job and way, a function that does it and returns the solution.

Each imports its library itself, since Ferrule and the others are in different environments.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from bench.solvers.cholmod import Cholmod
from bench.solvers.pardiso import Pardiso, upper_triangle

RTOL = 1e-8
Run: TypeAlias = Callable[[], Any]


@dataclass
class Problem:
    a: Any
    b: Any
    kind: str
    near_null: Any


def by_ferrule(job: str, problem: Problem) -> Run:
    import ferrule as fr

    m, b = problem.a, problem.b
    known = fr.CSR(m)

    def unseen() -> Any:
        fr.trim_cache()
        return fr.CSR(m)

    def with_new_values() -> Any:
        m.data[0] *= 1 + 1e-15
        return fr.with_values(known, m.data)

    def with_gradient(a: Any) -> Any:
        x, pullback = fr.vjp(fr.solve, a, b)
        pullback(b)
        return x

    options = {"preconditioner": "amg", "rtol": RTOL, "near_null": problem.near_null}
    jobs: dict[str, Run] = {
        "direct": lambda: fr.solve(unseen(), b),
        "again": lambda: fr.solve(with_new_values(), b),
        "direct-gradient": lambda: with_gradient(unseen()),
        "again-gradient": lambda: with_gradient(with_new_values()),
        "logdet": lambda: fr.logdet(with_new_values()),
        "logdet-gradient": lambda: fr.vjp(fr.logdet, with_new_values())[1](1.0),
        "multigrid": lambda: fr.solve(with_new_values(), b, method="cg", **options),
        "eigsh": lambda: fr.eigsh(unseen(), k=6, sigma=0.0)[0],
    }
    return jobs[job]


def analyser(way: str, problem: Problem) -> tuple[Any, Callable[[Any], Any]]:
    """The matrix in the library's best form, and the function that analyses it."""
    a = problem.a
    if way == "pardiso":
        own = a if problem.kind == "general" else upper_triangle(a)
        return own, lambda m: Pardiso(m, problem.kind)
    if way == "umfpack":
        from sksparse.umfpack import UMFFactor

        return a.tocsc(), UMFFactor
    from sksparse.cholmod import metis

    order = metis(a.tocsc()).astype("int32") if way == "cholmod-metis" else None
    return sp.tril(a, format="csc"), lambda m: Cholmod(m, order)


def by_factors(job: str, way: str, problem: Problem) -> Run:
    a, analyse = analyser(way, problem)
    known = analyse(a) if job == "again" else None

    def run() -> Any:
        factors = known or analyse(a)
        factors.factorize(a)
        if job != "eigsh":
            return factors.solve(problem.b)
        inverse = LinearOperator(a.shape, factors.solve, dtype=float)
        return eigsh(problem.a, 6, sigma=0, OPinv=inverse, tol=1e-10)[0]

    return run


def by_superlu(problem: Problem) -> Run:
    a = problem.a.tocsc()

    def run() -> Any:
        factors = splu(a, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        inverse = LinearOperator(a.shape, factors.solve, dtype=float)
        return eigsh(problem.a, 6, sigma=0, OPinv=inverse, tol=1e-10)[0]

    return run


def unknowns_per_point(problem: Problem) -> int:
    return 1 if problem.near_null is None else {3: 2, 6: 3}[problem.near_null.shape[1]]


def by_pyamg(way: str, problem: Problem) -> Run:
    import pyamg

    size = unknowns_per_point(problem)
    a = problem.a if size == 1 else problem.a.tobsr((size, size))

    def run() -> Any:
        if way == "pyamg-classical":
            levels = pyamg.ruge_stuben_solver(a)
        else:
            levels = pyamg.smoothed_aggregation_solver(a, B=problem.near_null)
        return levels.solve(problem.b, tol=RTOL, accel="cg", maxiter=1000)

    return run


# The settings that hypre's manual recommends for speed in three dimensions.
AGGRESSIVE = {"coarsen_type": "HMIS", "interp_type": "ext+i", "P_max": 4, "agg_nl": 1}


def by_petsc(way: str, problem: Problem) -> Run:
    """Each rank calls the function, and gets the whole solution."""
    from petsc4py import PETSc

    world, size, n = PETSc.COMM_WORLD, unknowns_per_point(problem), len(problem.b)
    first, end = (n // size * rank // world.size * size for rank in (world.rank, world.rank + 1))
    rows, layout = problem.a[first:end], (end - first, n)
    a = PETSc.Mat().createAIJ((layout, layout), size, csr=(rows.indptr, rows.indices, rows.data))
    a.setOption(PETSc.Mat.Option.SPD, True)
    b, x = a.createVecs()
    b.array[:] = problem.b[first:end]
    if size > 1 and way == "gamg":
        vectors = [b.duplicate() for _ in problem.near_null.T]
        for vector, column in zip(vectors, np.linalg.qr(problem.near_null)[0].T, strict=True):
            vector.array[:] = column[first:end]
        a.setNearNullSpace(PETSc.NullSpace().create(vectors=vectors))
    options = {"ksp_type": "cg", "ksp_rtol": RTOL, "ksp_norm_type": "unpreconditioned"}
    options["pc_type"] = way.split("-")[0]
    if way == "hypre-aggressive":
        options |= {f"pc_hypre_boomeramg_{name}": value for name, value in AGGRESSIVE.items()}
    for name, value in options.items():
        PETSc.Options()[name] = value

    def run() -> Any:
        solver = PETSc.KSP().create()
        solver.setOperators(a)
        solver.setFromOptions()
        solver.solve(b, x)
        solver.destroy()
        return np.concatenate(world.tompi4py().allgather(x.array))

    return run


def runner(job: str, way: str, problem: Problem) -> Run:
    if way.startswith("ferrule"):
        return by_ferrule(job + way.removeprefix("ferrule"), problem)
    if way.startswith("pyamg"):
        return by_pyamg(way, problem)
    if job == "multigrid":
        return by_petsc(way, problem)
    return by_superlu(problem) if way == "superlu" else by_factors(job, way, problem)
