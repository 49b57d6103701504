"""Times programs beside PyTorch and JAX, and calls from C++: python3 -m bench.programs."""

import json
import math
import statistics
import subprocess
import sys

from bench import contenders

ROUNDS = 3
WORKER = "bench.workers.whole_functions"
JAX = contenders.Contender("JAX", "whole_functions.py", ("jax", "jaxlib=*=cpu*", "python=3.12"))


def output_of(command: list[str]) -> str:
    settings = contenders.worker_environment() | {"PYTHONPATH": str(contenders.ROOT)}
    return subprocess.run(
        command, env=settings, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def compare_functions() -> None:
    contenders.install_pytorch_for_ferrule()
    python = [*contenders.worker_command(contenders.FERRULE_FROM_PYTHON)[:-1], WORKER]
    ways = dict.fromkeys(("ferrule", "torch", "torch.compile"), python)
    ways["jax"] = contenders.python_command(JAX, WORKER)
    rounds = [
        {way: json.loads(output_of([*start, way])) for way, start in ways.items()}
        for _ in range(ROUNDS)
    ]
    for case, (_, answer) in rounds[0]["ferrule"].items():
        found = {way: [r[way][case] for r in rounds] for way in ways if case in rounds[0][way]}
        if not all(
            math.isclose(run[1], answer, rel_tol=1e-4) for runs in found.values() for run in runs
        ):
            sys.exit(f"{case}: the results differ: {found}")
        times = {way: statistics.median(run[0] for run in runs) for way, runs in found.items()}
        ours = times.pop("ferrule")
        ratios = "".join(f"; {way} {time / ours:.2f}" for way, time in times.items())
        print(f"{case}: {ours * 1e6:.1f} us{ratios}")


def time_calls() -> None:
    command = contenders.worker_command(contenders.CALL_COSTS)
    rounds = [
        dict(line.split("\t") for line in output_of(command).splitlines()) for _ in range(ROUNDS)
    ]
    for name in rounds[0]:
        print(f"{name}: {statistics.median(float(r[name]) for r in rounds) * 1e9:.0f} ns")


if __name__ == "__main__":
    compare_functions()
    time_calls()
