"""Times Ferrule's JNI libraries beside those of another folder, each in its own JVM, in turns."""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
STAND_INS = ROOT / "bindings/jvm/src/test/java"
EMPTY_CALL = "an empty JNI call"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.diffkt", description=__doc__)
    parser.add_argument("folder", type=Path, help="has the three libraries to compare with")
    parser.add_argument("--ours", type=Path, default=ROOT / "build/release/lib", metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", metavar="TEXT", help="the cases whose name has it")
    parser.add_argument(
        "--kotlin",
        metavar="CLASSPATH",
        help="time training steps instead; it has DiffKt, its dependencies and Steps.kt, compiled",
    )
    options = parser.parse_args()
    for folder in (options.folder, options.ours):
        if not any(folder.glob("libdnnlops_jni.*")):
            parser.error(f"{folder} has no libdnnlops_jni")
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    return options


def measure(folder: Path, classpath: str, main: str, only: str) -> dict[str, tuple[float, float]]:
    """Each case's seconds, and a weighted sum of its result."""
    warm_heap = dict.fromkeys(["MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"], str(1 << 30))
    command = ["java", "-Xms4g", "-Xmx4g", "-XX:+AlwaysPreTouch", "-cp"]
    command += [f"{folder}{os.pathsep}{classpath}", main, only]
    child = subprocess.run(command, env=os.environ | warm_heap, stdout=subprocess.PIPE, text=True)
    if child.returncode != 0:
        sys.exit(f"{child.stdout}The JVM failed on {folder}.")
    rows = (line.split("\t") for line in child.stdout.splitlines() if line.count("\t") == 2)
    return {name: (float(seconds), float(checksum)) for name, seconds, checksum in rows}


def main() -> None:
    options = parse()
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with tempfile.TemporaryDirectory() as classes:
        if not options.kotlin:
            javac = ["javac", "-d", classes, "-sourcepath", str(STAND_INS)]
            sources = [HERE / "Methods.java", STAND_INS / "org/diffkt/DimData.java"]
            subprocess.run([*javac, *sources], check=True)
        classpath, program = options.kotlin or classes, "StepsKt" if options.kotlin else "Methods"
        for number in range(options.rounds):
            print(f"round {number + 1} of {options.rounds}", file=sys.stderr)
            ours = measure(options.ours, classpath, program, options.only)
            theirs = measure(options.folder, classpath, program, options.only)
            for name in (name for name in ours if name in theirs):
                if not math.isclose(ours[name][1], theirs[name][1], rel_tol=2e-3):
                    sys.exit(f"{name}: the results differ: {ours[name][1]}, {theirs[name][1]}")
                times[name][0].append(ours[name][0])
                times[name][1].append(theirs[name][0])
    print("| case | Ferrule, µs | the other, µs | ratio |\n| --- | --- | --- | --- |")
    ratios = []
    for name, (own, other) in times.items():
        a, b = statistics.median(own), statistics.median(other)
        print(f"| {name} | {a * 1e6:.3f} | {b * 1e6:.3f} | {b / a:.2f} |")
        ratios += [b / a] * (name != EMPTY_CALL)
    if ratios:
        print(
            f"\n{len(ratios)} cases: geometric mean {statistics.geometric_mean(ratios):.2f}, "
            f"lowest {min(ratios):.2f}, {sum(ratio < 1 for ratio in ratios)} under 1"
        )


main()
