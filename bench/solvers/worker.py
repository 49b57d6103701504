"""One way of one job: python -m bench.solvers.worker WAY JOB KIND FOLDER."""

import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

from bench.solvers.ways import Problem, Run, runner
from bench.whole_jobs import resident_megabytes, serve


def on_all_ranks(run: Run) -> Run:
    """Rank 0 gets a function, which the others follow until it is dropped."""
    from mpi4py import MPI

    world = MPI.COMM_WORLD

    def wait() -> None:
        # A blocking call would spin while the other ways are timed.
        request = world.Ibarrier()
        while not request.Test():
            time.sleep(0.001)

    def lead(goes_on: bool = True) -> Any:
        wait()
        return run() if world.bcast(goes_on) else sys.exit()

    while world.rank > 0:
        lead()
    ENDINGS.append(lambda: lead(False))
    return lead


ENDINGS: list[Run] = []


def main() -> None:
    way, job, kind, folder = sys.argv[1:]
    a, motions = sp.load_npz(f"{folder}/a.npz"), Path(folder, "near_null.npy")
    b = np.random.default_rng(1).uniform(-1, 2, a.shape[0])
    run = runner(job, way, Problem(a, b, kind, np.load(motions) if motions.exists() else None))
    if "OMPI_COMM_WORLD_SIZE" in os.environ:
        run = on_all_ranks(run)
    before, start = resident_megabytes("VmRSS"), time.perf_counter()
    Path("/proc/self/clear_refs").write_text("5")
    x = run()
    first, growth = time.perf_counter() - start, resident_megabytes("VmHWM") - before
    if job in ("eigsh", "logdet"):
        found = np.sort(x).tolist() if job == "eigsh" else []
    elif job == "multigrid":
        found = [np.linalg.norm(a @ x - b) / np.linalg.norm(b)]
    else:
        found = [abs(a @ x - b).max() / (abs(a) @ abs(x) + abs(b)).max()]
    serve(run, first, [growth, *found])
    for ending in ENDINGS:
        ending()


if __name__ == "__main__":
    main()
