"""Times a sample of the ops through each language: python -m bench.every_op.languages [SEED].

It needs the Python of build/venv, and the jar that scripts/test-jvm builds.
"""

import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from bench import contenders, rust
from bench.every_op.draws import Draw
from bench.every_op.recipes import RECIPES
from bench.every_op.table import SIZES, Case
from bench.every_op.worker import sample_of
from bench.every_op.workers import PEERS, agree, started

BY_ROWS = [f"{op}, along rows" for op in ("sum", "cumsum", "sort", "softmax", "take_along_axis")]
SAMPLE = ["exp", "floor", "add", *BY_ROWS, "linear, few rows"]


def printed(command: list[str], folder: Path) -> dict[str, float]:
    settings = contenders.worker_environment()
    lines = subprocess.check_output([*command, folder], env=settings, text=True).splitlines()
    return {op: float(seconds) for op, seconds in map(str.split, lines)}


def from_rust(folder: Path) -> dict[str, float]:
    return {op: time / 1e9 for op, time in rust.measure("some-ops", folder).items()}


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else random.randrange(10**6)
    rust.build()
    java = ["java", "-cp", str(contenders.ROOT / "bindings/jvm/target/*")]
    languages = {
        "C++": partial(printed, contenders.worker_command(contenders.SOME_OPS)),
        "Java": partial(printed, [*java, str(contenders.ROOT / "bench/workers/SomeOps.java")]),
        "Rust": partial(from_rust),
    }
    print(
        f"seed {seed}\n\n| op | shapes | Python | {' | '.join(languages)} |\n" + "| --- " * 6 + "|"
    )
    with started() as workers, tempfile.TemporaryDirectory() as name:
        for size in SIZES:
            cases = [Case(recipe, "float32", "row-major", size, seed) for recipe in SAMPLE]
            for case in cases:
                for i, x in enumerate(RECIPES[case.recipe].arguments(Draw(case))):
                    np.save(f"{name}/{case.op}.{i}.npy", x)
            replies = {way: worker.ask(cases) for way, worker in workers.items()}
            times = [[own["passes"][0][0]] for own in replies["ferrule"]]
            for language, measure in languages.items():
                found = measure(Path(name))
                for case, row, peer in zip(cases, times, replies["torch"], strict=True):
                    result = np.load(file := Path(name, f"{case.op}.values.npy"))
                    file.unlink()
                    if not agree(case, sample_of(result), peer["passes"][0][1]):
                        sys.exit(f"{case.op}: the result from {language} is not PyTorch's")
                    row.append(found[case.op])
            for i, (case, row) in enumerate(zip(cases, times, strict=True)):
                best = min(run[0] for way in PEERS for run in replies[way][i]["passes"][:1])
                ratios = " | ".join(f"{best / seconds:.2f}" for seconds in row)
                print(f"| {case.op} | {replies['ferrule'][i]['shapes']} | {ratios} |")


if __name__ == "__main__":
    main()
