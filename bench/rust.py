"""Times the Rust crate with Criterion beside faer, ndarray and sprs, each in its own process."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from bench import cases, contenders, folders
from bench.answers import Answer
from bench.contenders import ROOT
from bench.groups import GROUPS, Group

CRATE = ROOT / "bindings/rust/bench"
PEERS = {
    **dict.fromkeys(["matmul-large", "matmul-small"], ("faer", "ndarray")),
    **dict.fromkeys(["sparse-dense", "sparse-sparse", "planned-vector"], ("faer", "sprs")),
}
THREADS = dict.fromkeys(["RAYON_NUM_THREADS", "MATMUL_NUM_THREADS"], "2")


def build() -> None:
    subprocess.run(["cargo", "build", "--release", "--target-dir", "target"], cwd=CRATE, check=True)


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


def compare(group: Group, case: cases.Case, rounds: int) -> float:
    problem = case.make()
    answer, ours = Answer(problem), "ferrule-planned" if group.planned else "ferrule"
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folders.save(problem, Path(name))
        for contender in (ours, *PEERS[group.op]) * rounds:
            for method, time in measure(contender, Path(name)).items():
                if fault := folders.fault(answer, method, Path(name)):
                    sys.exit(f"{case.name}: {contender}, {method}: {fault}")
                times[contender, method].append(time)
    medians = {key: statistics.median(values) for key, values in times.items()}
    own = medians.pop((ours, "matmul"))
    best = min(medians, key=medians.__getitem__)
    cells = f"{own / 1e3:.2f} | {medians[best] / 1e3:.2f} | {', '.join(best)}"
    print(f"| {case.name} | {cells} | {medians[best] / own:.2f} |", flush=True)
    return medians[best] / own


def compare_tiny(rounds: int) -> None:
    """The machine's speed drifts by more than the difference, so that is taken within a round."""
    with tempfile.TemporaryDirectory() as name:
        runs = [measure("tiny", Path(name)) for _ in range(7 * rounds)]
    print("\n| tiny op | Rust, ns | C++, ns | more |\n| --- | --- | --- | --- |")
    for op in sorted({method.rpartition(", ")[0] for method in runs[0]}):
        rust, cpp = (statistics.median(run[f"{op}, {s}"] for run in runs) for s in ("rust", "cpp"))
        more = statistics.median(run[f"{op}, rust"] - run[f"{op}, cpp"] for run in runs)
        print(f"| {op} | {rust:.0f} | {cpp:.0f} | {more:+.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.rust", description=__doc__)
    parser.add_argument("--op", action="append", choices=[*PEERS, "tiny"], help="by default, all")
    folders.add_options(parser)
    options = parser.parse_args()
    ops = options.op or [*PEERS, "tiny"]
    build()
    for group in (group for group in GROUPS if group.op in ops and group.op in PEERS):
        chosen = folders.chosen_cases(group.op, options)
        print(f"\n| {group.title} | Ferrule, µs | the fastest peer, µs | which | ratio |")
        print("| --- " * 5 + "|")
        folders.summarise([compare(group, case, options.rounds) for case in chosen], group.floor)
    if "tiny" in ops:
        compare_tiny(options.rounds)


if __name__ == "__main__":
    main()
