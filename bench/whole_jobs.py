"""Times one job in several ways, which take turns."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

SECONDS_A_ROUND = 0.5


def reply_of(worker: "subprocess.Popen[str]") -> Any:
    assert worker.stdout is not None
    return json.loads(worker.stdout.readline() or "null")


def measure(
    worker_module: str,
    job: list[str],
    ways: list[str],
    rounds: int,
    starts_together: bool = False,
    python_of: Callable[[str], list[str]] = lambda _: [sys.executable],
) -> dict[str, Any]:
    """Each way has its own process, with a warm heap and an empty cache of compiled code.
    `starts_together` is quicker, and makes the first call's time meaningless."""
    found, workers = {}, {}
    with ExitStack() as stack:
        environment = os.environ | {
            "MALLOC_TRIM_THRESHOLD_": str(1 << 34),
            "MALLOC_MMAP_THRESHOLD_": str(1 << 34),
            "TORCHINDUCTOR_CACHE_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
        }

        def start(way: str) -> "subprocess.Popen[str]":
            command = [*python_of(way), "-m", worker_module, way, *job]
            return stack.enter_context(
                subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                    env=environment,
                )
            )

        started = map(start, ways)
        for way, worker in zip(ways, list(started) if starts_together else started, strict=True):
            if ready := reply_of(worker):
                found[way], workers[way] = ready | {"times": []}, worker
        for _ in range(rounds):
            for way, worker in workers.items():
                time.sleep(0.2)  # The last one's threads stop spinning.
                print(file=worker.stdin, flush=True)
                timing = reply_of(worker)
                found[way]["times"].append(timing["seconds"])
                found[way]["peak"] = timing["peak"]
    return found


def resident_megabytes(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def serve(run: Callable[[], Any], first: float, sample: list[float]) -> None:
    """A worker's side: it prints a line when it is ready, and one for each line of its input."""
    print(json.dumps({"first": first, "sample": sample}), flush=True)
    Path("/proc/self/clear_refs").write_text("5")  # The peak starts afresh.
    for _ in sys.stdin:
        times: list[float] = []
        while len(times) < 2 or sum(times) < SECONDS_A_ROUND:
            start = time.perf_counter()
            run()
            times.append(time.perf_counter() - start)
        peak = resident_megabytes("VmHWM")
        print(
            json.dumps({"seconds": sorted(times)[(len(times) - 1) // 2], "peak": peak}), flush=True
        )
