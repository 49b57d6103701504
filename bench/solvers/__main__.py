"""Times the solvers beside CHOLMOD, PARDISO, UMFPACK, PyAMG, hypre, GAMG and SciPy's eigsh."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from bench import contenders
from bench.solvers import matrices
from bench.whole_jobs import measure

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "build/conda/solvers"
INSTALL = """source scripts/setup.sh
install_from_conda mkl mkl-devel
install_from_conda solvers scikit-sparse=0.5 pyamg petsc4py mpi4py 'libblas=*=*openblas'"""


def names(families: str, plane: str, solid: str) -> list[str]:
    sizes = [f"2d-{size}" for size in plane.split()] + [f"3d-{size}" for size in solid.split()]
    return [f"{family}-{size}" for family in families.split() for size in sizes]


DEFINITE = names("diffusion elasticity", "1e4 1e5 1e6", "1e4 5e4 2e5")
REAL = ["bcsstk13", "fidap007", "bips98_606", "wing", "astro-ph"]
DIRECT = [*DEFINITE, *names("convection saddle mesh", "2e5", "5e4"), *REAL]
SOME = names("diffusion elasticity", "2e5", "5e4")
JOBS = {
    "direct": DIRECT,
    "again": DIRECT,
    "gradient": SOME,
    "logdet": SOME,
    "multigrid": [*names("diffusion", "1e4 1e6", "1e6"), *names("elasticity mesh", "3e5", "1e5")],
    "eigsh": [*names("diffusion", "1e4 3e5", "5e4"), *names("elasticity mesh", "1e5", "3e4")],
}
WORST_RESIDUAL = {"direct": 1e-10, "again": 1e-10, "multigrid": 2e-8}


def kind_of(name: str, a: Any) -> str:
    if (a != a.T).nnz:
        return "general"
    return "definite" if (a.diagonal() > 0).all() and name != "fidap007" else "symmetric"


def groups_of(job: str, name: str, kind: str) -> list[list[str]]:
    """Those that Ferrule has a ratio against. It is over the fastest of each group."""
    if job == "multigrid":
        pyamg = ["pyamg-aggregation", *["pyamg-classical"] * ("elasticity" not in name)]
        return [pyamg, ["gamg", "hypre", "hypre-aggressive"]]
    if job == "eigsh":
        return [["cholmod", "pardiso", *["superlu"] * ("3d" not in name)]]
    if kind != "definite":
        return [["pardiso", "umfpack"]]
    return [["pardiso", "cholmod", *["cholmod-metis"] * (job == "again")]]


def python_of(way: str) -> list[str]:
    if way.startswith("ferrule"):
        return [sys.executable]
    python = ["env", "-u", "PYTHONPATH", str(PEERS / "bin/python")]
    if way.startswith("cholmod"):  # Its own loops ask for four threads, whatever the cores.
        return ["env", f"OMP_THREAD_LIMIT={len(os.sched_getaffinity(0))}", *python]
    if not way.startswith(("gamg", "hypre")):
        return python
    ranks = "-n", str(len(os.sched_getaffinity(0))), "--allow-run-as-root", "--oversubscribe"
    return ["env", "OMP_NUM_THREADS=1", str(PEERS / "bin/mpiexec"), *ranks, *python]


def run(job: str, ways: list[str], kind: str, folder: str, rounds: int) -> dict[str, Any]:
    """For each way that gave the right answer, its seconds and the megabytes of its first call."""
    found = measure("bench.solvers.worker", [job, kind, folder], ways, rounds, python_of=python_of)
    expected = found["ferrule"]["sample"][1:]
    for way, x in list(found.items()):
        answer = x["sample"][1:]
        if job in WORST_RESIDUAL:
            is_right = answer[0] <= WORST_RESIDUAL[job]
        else:
            is_right = np.allclose(answer, expected, rtol=1e-6, atol=0)
        if not is_right:
            print(f"{way} is left out for its answer: {answer}", file=sys.stderr)
            del found[way]
    return {way: (statistics.median(x["times"]), x["sample"][0]) for way, x in found.items()}


def row(job: str, name: str, folder: str, options: argparse.Namespace) -> str:
    a = matrices.matrix(name)
    kind = kind_of(name, a)
    sp.save_npz(f"{folder}/a.npz", a, compressed=False)
    if name.startswith("elasticity") and job == "multigrid":
        np.save(f"{folder}/near_null.npy", matrices.rigid_motions(*matrices.parse(name)[1:]))
    ratios, cells = [], []
    if job in ("gradient", "logdet"):
        for own in ("direct", "again") if job == "gradient" else ("logdet",):
            found = run(own, ["ferrule", "ferrule-gradient"], kind, folder, options.rounds)
            ratios.append(f"{found['ferrule-gradient'][0] / found['ferrule'][0]:.2f}")
            cells += [f"{own}: {found['ferrule'][0] * 1e3:.4g}"]
        return f"| {name} | {' | '.join(ratios)} | {', '.join(cells)} |"
    groups = [] if options.alone else groups_of(job, name, kind)
    ways = ["ferrule", *(way for group in groups for way in group)]
    found = run(job, ways, kind, folder, options.rounds)
    for group in groups:
        seconds, megabytes = min(found[way] for way in group if way in found)
        ratios.append(f"{seconds / found['ferrule'][0]:.2f}")
        if job == "direct":
            ratios.append(f"memory {found['ferrule'][1] / megabytes:.2f}")
    cells = [f"{way} {t * 1e3:.4g} ({megabytes:.0f})" for way, (t, megabytes) in found.items()]
    return f"| {' | '.join([name, *ratios, ', '.join(cells)])} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.solvers", description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(JOBS), help=", ".join(JOBS))
    parser.add_argument("--matrices", nargs="+", help="such as diffusion-3d-1e5, or bcsstk13")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="without the other libraries")
    options = parser.parse_args()
    if not options.alone:
        subprocess.run(["bash", "-ec", INSTALL], cwd=ROOT, check=True)
    os.environ.setdefault("MKLROOT", str(ROOT / "build/conda/mkl"))
    print(f"{contenders.cpu_name()}; ratios, and then for each way ms (MB of its first call)")
    for job in options.jobs:
        print(f"\n{job}\n")
        for name in options.matrices or JOBS[job]:
            with tempfile.TemporaryDirectory() as folder:
                print(row(job, name, folder, options), flush=True)


if __name__ == "__main__":
    main()
