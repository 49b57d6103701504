"""Starts the workers, and compares what they find."""

import json
import math
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bench import contenders
from bench.every_op.table import Case

PEERS = ("torch", "numpy")
TOLERANCES = {"bfloat16": 0.1, "float16": 0.02}


class Worker:
    """One library's process. It is stopped between turns, so its idle threads cannot spin."""

    def __init__(self, command: list[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=contenders.worker_environment(),
            text=True,
            process_group=0,
        )

    def ask(self, cases: list[Case] | None) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        self._process.send_signal(signal.SIGCONT)
        print("" if cases is None else json.dumps(cases), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        if not line:
            sys.exit(f"{self._process.args!r} has ended in {cases}")
        self._process.send_signal(signal.SIGSTOP)
        return json.loads(line)

    def close(self) -> None:
        self._process.kill()


@contextmanager
def started(package: str | None = None) -> Iterator[dict[str, Worker]]:
    """Ferrule's worker and the peers'. `package` is the folder of another build's package."""
    contenders.install_pytorch_for_ferrule()
    start = contenders.worker_command(contenders.FERRULE_FROM_PYTHON)[:-1]
    if package:
        start[1] = f"PYTHONPATH={contenders.ROOT}:{package}"
    workers = {way: Worker([*start, "bench.every_op.worker", way]) for way in ("ferrule", *PEERS)}
    try:
        yield workers
    finally:
        for worker in workers.values():
            worker.close()


def agree(case: Case, ours: list[float], theirs: list[float]) -> bool:
    """Of samples, which start with the result's size. They are empty for a random result."""
    largest = max((abs(x) for x in theirs[1:] if math.isfinite(x)), default=0)
    room = TOLERANCES.get(case.dtype, 2e-3) * largest
    pairs = zip(ours[1:], theirs[1:], strict=False)
    return ours[:1] == theirs[:1] and all(a == b or abs(a - b) <= room for a, b in pairs)
