"""The time of a call in two processes at once, by what they import: python -m bench.sharing."""

import importlib
import statistics
import subprocess
import sys
import time

import numpy as np

import ferrule as fr


def time_calls(module: str) -> None:
    importlib.import_module(module)
    x, times = np.ones(160_000, np.float32), []
    print(flush=True)
    sys.stdin.read()  # Until the other process is ready too.
    end = time.perf_counter() + 2
    while (start := time.perf_counter()) < end:
        fr.exp(x)
        times.append(time.perf_counter() - start)
    print(statistics.mean(times))


def main() -> None:
    for module in "ferrule", "ferrule.torch":
        command, pipe = [sys.executable, "-m", "bench.sharing", module], subprocess.PIPE
        children = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(2)]
        pipes = [(child.stdin, child.stdout) for child in children if child.stdin and child.stdout]
        for _, output in pipes:
            output.readline()
        for start, _ in pipes:
            start.close()
        seconds = max(float(output.read()) for _, output in pipes)
        print(f"exp of 160,000 elements after importing {module}: {seconds * 1e6:.0f} µs")
        for child in children:
            child.wait()


if __name__ == "__main__":
    main() if len(sys.argv) == 1 else time_calls(sys.argv[1])
