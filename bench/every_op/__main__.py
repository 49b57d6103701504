"""Times every op and its gradient beside the fastest peer, and prints the worst first."""

import argparse
import random
import re
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bench import contenders
from bench.every_op.table import OPS, Case, cases_of
from bench.every_op.workers import PEERS, TOLERANCES, Worker, agree, started

LEAST, LEAST_MEAN = 0.7, 1.2


class Timing(NamedTuple):
    ratio: float
    case: Case
    is_gradient: bool
    shapes: str
    seconds: float
    peer: str


def measure(workers: dict[str, Worker], cases: list[Case], faults: set[str]) -> Iterator[Timing]:
    replies = {way: worker.ask(cases) for way, worker in workers.items()}
    for i, (case, own) in enumerate(zip(cases, replies["ferrule"], strict=True)):
        name = ", ".join(case[:4])
        if own["error"]:
            faults.add(f"{name}: {own['error']}")
        for number, (seconds, sample) in enumerate(own["passes"]):
            peers = {
                way: passes[number]
                for way in PEERS
                if len(passes := replies[way][i]["passes"]) > number
            }
            if not peers:
                continue
            # Libraries may send the gradient of a tie to different elements, and the peers round
            # each step of a 16-bit product.
            is_half = case.dtype in TOLERANCES
            is_open = is_half or case.op == "topk" if number > 0 else is_half and "prod" in case.op
            if not is_open and not any(agree(case, sample, s) for _, s in peers.values()):
                faults.add(f"{name}: the {'gradient' if number else 'result'} is no peer's")
                continue
            best = min(peers, key=lambda way: peers[way][0])
            yield Timing(peers[best][0] / seconds, case, number > 0, own["shapes"], seconds, best)


def confirmed(workers: dict[str, Worker], cases: list[Case], faults: set[str]) -> list[Timing]:
    """A miss is timed twice more, and the median counts."""
    timings = {(t.case, t.is_gradient): [t] for t in measure(workers, cases, faults)}
    misses = list(dict.fromkeys(key[0] for key, (t,) in timings.items() if t.ratio < LEAST))
    for _ in range(2):
        for timing in measure(workers, misses, faults):
            timings.setdefault((timing.case, timing.is_gradient), []).append(timing)
    return [sorted(runs)[len(runs) // 2] for runs in timings.values()]


def report(timings: list[Timing], rows: int) -> None:
    print("| ratio | op | pass | dtype | layout | shapes | µs | peer |\n" + "| --- " * 8 + "|")
    for t in sorted(timings)[:rows]:
        which = "gradient" if t.is_gradient else "forward"
        cells = t.case.recipe, which, t.case.dtype, t.case.layout, t.shapes
        print(f"| {t.ratio:.2f} | {' | '.join(cells)} | {t.seconds * 1e6:.1f} | {t.peer} |")
    families = defaultdict(list)
    for t in timings:
        families[OPS[t.case.op]["family"]].append(t.ratio)
    print(
        f"\n| family | timings | geometric mean | lowest | under {LEAST} |\n" + "| --- " * 5 + "|"
    )
    ranked = sorted(families.items(), key=lambda item: statistics.geometric_mean(item[1]))
    for family, ratios in [*ranked, ("all", [t.ratio for t in timings])]:
        mean, misses = statistics.geometric_mean(ratios), sum(r < LEAST for r in ratios)
        mark = ", **missed**" if mean < LEAST_MEAN else ""
        print(f"| {family} | {len(ratios)} | {mean:.2f}{mark} | {min(ratios):.2f} | {misses} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.every_op", description=__doc__)
    parser.add_argument(
        "only",
        nargs="?",
        default="",
        help="a pattern to find in 'family: op, use, dtype, layout, size'",
    )
    parser.add_argument("--share", type=float, default=1, help="of the cases, drawn by chance")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="by default new")
    parser.add_argument("--rows", type=int, default=100, help="how many of the worst to print")
    parser.add_argument("--package", help="the folder of another build's Python package")
    options = parser.parse_args()
    chance, timings, faults = random.Random(options.seed), [], set[str]()
    print(f"{contenders.cpu_name()}, seed {options.seed}\n")
    with started(options.package) as workers:
        for recipe, dtypes in workers["numpy"].ask(None).items():
            cases = [
                case
                for case in cases_of(recipe, options.seed)
                if chance.random() < options.share
                and (dtypes is None or case.dtype in dtypes)
                and re.search(options.only, f"{OPS[case.op]['family']}: {', '.join(case[:4])}")
            ]
            timings += confirmed(workers, cases, faults) if cases else []
    if not timings:
        sys.exit("\n".join(["No case was timed.", *sorted(faults)]))
    report(timings, options.rows)
    if faults:
        sys.exit("\n".join(sorted(faults)))


if __name__ == "__main__":
    main()
