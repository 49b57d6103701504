"""Times Ferrule::mpi on two ranks beside PETSc and two threads, and weighs a rank's memory."""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import scipy.io

from bench import cases, contenders, folders, sources
from bench.answers import Answer
from bench.contenders import ROOT

BUILD = ROOT / "build/release"
WORKER = BUILD / "bin/bench-on-ranks"
# The groups of cases, the peer, the dtype and the floor. PETSc has only float64.
COMPARISONS = {
    "dense": (["sparse-dense"], "petsc", "float64", 1.2),
    "vector": (["planned-vector"], "petsc", "float64", 1.0),
    "threads": (["sparse-dense", "planned-vector"], "threads", "float32", 0.8),
}


def compile_worker() -> None:
    if subprocess.run(["pkg-config", "--exists", "PETSc", "mpi"], check=False).returncode != 0:
        sys.exit("This needs PETSc: apt-get install libpetsc-real-dev")
    subprocess.run(
        ["cmake", "--build", BUILD, "--target", "ferrule_mpi"], stdout=sys.stderr, check=True
    )
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "PETSc", "mpi"], text=True)
    command = ["c++", "-std=c++20", "-O2", "-DOMPI_SKIP_MPICXX", f"-I{ROOT}/include", f"-o{WORKER}"]
    command += [f"{ROOT}/bench/workers/on_ranks.cpp", f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib"]
    subprocess.run([*command, "-lferrule_mpi", "-lferrule", *shlex.split(flags)], check=True)


def launch(ranks: int, environment: dict[str, str], *words: str) -> list[dict[str, float]]:
    command = [str(ROOT / "tests/mpi/launch"), str(ranks), "shared", str(WORKER), *words]
    child = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if child.returncode != 0:
        sys.exit(f"{words[0]} failed: {child.stderr}")
    return list(map(json.loads, child.stdout.splitlines()))


def compare(case: cases.Case, peer: str, dtype: str, rounds: int) -> float:
    problem = case.make()
    answer = Answer(problem)
    settings = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    environment = contenders.worker_environment() | settings | {"LAUNCH_YIELDS": "0"}
    times: dict[str, list[float]] = {"ranks": [], peer: []}
    with tempfile.TemporaryDirectory() as name:
        folders.save(problem, Path(name))
        for contender in list(times) * rounds:
            (reply,) = launch(
                1 if contender == "threads" else 2, environment, contender, dtype, name
            )
            if fault := folders.fault(answer, contender, Path(name)):
                sys.exit(f"{case.name}: {contender}: {fault}")
            times[contender].append(reply["seconds"])
    ours, theirs = map(statistics.median, times.values())
    print(
        f"| {case.name} | {ours * 1e6:.1f} | {theirs * 1e6:.1f} | {theirs / ours:.2f} |", flush=True
    )
    return theirs / ours


def weigh() -> None:
    """Of each figure, the highest among the ranks."""
    counts, sizes = (
        ("entries", "rows", "halo", "messages"),
        ("bytes", "matrix", "reading", "product"),
    )
    print(f"\n| structure | ranks | {' | '.join(counts)} | {', MB | '.join(sizes)}, MB |")
    print("| --- " * 10 + "|")
    for source in sources.of_size(10**7)[:2]:
        with tempfile.TemporaryDirectory() as name:
            scipy.io.mmwrite(f"{name}/a.mtx", sources.matrix_of(source), symmetry="general")
            for ranks in 1, 2, 4, 8:
                replies = launch(ranks, dict(os.environ), "memory", "float32", name)
                most = {key: max(reply[key] for reply in replies) for key in replies[0]}
                cells = [
                    *(f"{most[key]}" for key in counts),
                    *(f"{most[key] / 1e6:.1f}" for key in sizes),
                ]
                print(f"| {source.name} | {ranks} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.ranks", description=__doc__)
    parser.add_argument(
        "--op", action="append", choices=[*COMPARISONS, "memory"], help="by default, all"
    )
    folders.add_options(parser)
    options = parser.parse_args()
    compile_worker()
    for op in options.op or [*COMPARISONS, "memory"]:
        if op == "memory":
            weigh()
            continue
        groups, peer, dtype, floor = COMPARISONS[op]
        chosen = [case for group in groups for case in folders.chosen_cases(group, options)]
        chosen = [case for case in chosen if peer != "threads" or case.name.startswith("mesh")]
        print(
            f"\n| {op}, {dtype} | two ranks, µs | {peer}, µs | ratio |\n| --- | --- | --- | --- |"
        )
        folders.summarise([compare(case, peer, dtype, options.rounds) for case in chosen], floor)


if __name__ == "__main__":
    main()
