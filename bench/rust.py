"""Times the Rust crate with Criterion beside faer, ndarray and sprs, each in its own process."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from bench import cases, contenders, wire
from bench.answers import Answer
from bench.contenders import ROOT
from bench.groups import GROUPS, Group

CRATE = ROOT / "bindings/rust/bench"
PEERS = {
    **dict.fromkeys(["matmul-large", "matmul-small"], ("faer", "ndarray")),
    **dict.fromkeys(["sparse-dense", "sparse-sparse", "planned-vector"], ("faer", "sprs")),
}
THREADS = dict.fromkeys(["RAYON_NUM_THREADS", "MATMUL_NUM_THREADS"], "2")


def save(problem: wire.Problem, folder: Path) -> None:
    for name, operand in zip("ab", problem.operands, strict=True):
        if wire.is_sparse(operand):
            parts = dict(zip(("values", "indptr", "indices"), wire.arrays(operand), strict=True))
            parts["shape"] = np.array(operand.shape, np.int64)
        else:
            parts = (
                {"values": operand} if operand.flags.c_contiguous else {"transposed": operand.mT}
            )
        for part, array in parts.items():
            np.save(folder / f"{name}.{part}.npy", array)


def measure(contender: str, folder: Path) -> dict[str, float]:
    """The median nanoseconds of each method."""
    command = [str(CRATE / "target/release/ferrule-bench"), contender, str(folder)]
    environment = contenders.worker_environment() | THREADS
    child = subprocess.run(command, env=environment, capture_output=True, text=True)
    if child.returncode != 0:
        sys.exit(f"{contender} failed: {child.stderr}")
    times = {}
    for file in folder.glob("methods/*/new/estimates.json"):
        times[file.parts[-3]] = json.loads(file.read_bytes())["median"]["point_estimate"]
        file.unlink()
    return times


def check(answer: Answer, method: str, folder: Path) -> str:
    def load(part: str, dtype: type) -> wire.Matrix:
        file = folder / f"{method}.{part}.npy"
        array = np.load(file).astype(dtype).ravel() if file.exists() else b""
        file.unlink(missing_ok=True)
        return array

    arrays = load("values", np.float32), load("indptr", np.int32), load("indices", np.int32)
    return answer.fault(wire.Reply(wire.COUNTED, method, "", None, arrays))


def compare(group: Group, case: cases.Case, rounds: int) -> float:
    problem = case.make()
    answer, ours = Answer(problem), "ferrule-planned" if group.planned else "ferrule"
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        save(problem, Path(name))
        for contender in (ours, *PEERS[group.op]) * rounds:
            for method, time in measure(contender, Path(name)).items():
                if fault := check(answer, method, Path(name)):
                    sys.exit(f"{case.name}: {contender}, {method}: {fault}")
                times[contender, method].append(time)
    medians = {key: statistics.median(values) for key, values in times.items()}
    own = medians.pop((ours, "matmul"))
    best = min(medians, key=medians.__getitem__)
    cells = f"{own / 1e3:.2f} | {medians[best] / 1e3:.2f} | {', '.join(best)}"
    print(f"| {case.name} | {cells} | {medians[best] / own:.2f} |", flush=True)
    return medians[best] / own


def compare_tiny(rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        runs = [measure("tiny", Path(name)) for _ in range(rounds)]
    print("\n| tiny op | Rust, ns | C++, ns | more |\n| --- | --- | --- | --- |")
    for op in sorted({method.rpartition(", ")[0] for method in runs[0]}):
        rust, cpp = (statistics.median(run[f"{op}, {s}"] for run in runs) for s in ("rust", "cpp"))
        print(f"| {op} | {rust:.0f} | {cpp:.0f} | {rust - cpp:+.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.rust", description=__doc__)
    parser.add_argument("--op", action="append", choices=[*PEERS, "tiny"], help="by default, all")
    parser.add_argument("--only", default="", metavar="TEXT", help="the cases whose name has it")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="of Matrix Market files")
    options = parser.parse_args()
    ops, shared = options.op or [*PEERS, "tiny"], ROOT.parent / "shared/data"
    folders = [options.data] if options.data else [shared / "matrices", shared / "graphs"]
    build = ["cargo", "build", "--release", "--target-dir", "target"]
    subprocess.run(build, cwd=CRATE, check=True)
    for group in (group for group in GROUPS if group.op in ops and group.op in PEERS):
        chosen = [c for c in cases.cases(group.op, folders, CRATE) if options.only in c.name]
        if not chosen:
            continue
        print(f"\n| {group.title} | Ferrule, µs | the fastest peer, µs | which | ratio |")
        print("| --- " * 5 + "|")
        ratios = [compare(group, case, options.rounds) for case in chosen]
        print(
            f"\n{len(ratios)} cases: geometric mean {statistics.geometric_mean(ratios):.2f}, "
            f"lowest {min(ratios):.2f}, for a floor of {group.floor}"
        )
    if "tiny" in ops:
        compare_tiny(options.rounds)


if __name__ == "__main__":
    main()
