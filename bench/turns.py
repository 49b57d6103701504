"""Runs the contenders on a case, each in its own process and one at a time."""

from __future__ import annotations

import contextlib
import fcntl
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

from bench import wire
from bench.answers import Answer
from bench.contenders import THREADS, worker_environment
from bench.records import Timing

_TURN_LIMIT_SECONDS = 120
_PIPE_BYTES = 1 << 20
_TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")
_TOLERATED_CORES = 0.1  # Of other programs' work on the cores that the contenders need.
_ROUNDING_SECONDS = 0.05  # The kernel counts in ticks.


class Worker:
    """A contender's process. It is stopped between turns, so its idle threads cannot spin."""

    def __init__(self, title: str, command: list[str]) -> None:
        """An empty command stands for a contender that could not be set up."""
        self.title = title
        self.command = command
        self._process: subprocess.Popen[bytes] | None = None

    def take_turn(self, problem: wire.Problem) -> list[wire.Reply]:
        if not self.command:
            return [_failure("could not be installed or built")]
        process = self._process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        replies = []
        watchdog = threading.Timer(_TURN_LIMIT_SECONDS, process.kill)
        watchdog.start()
        try:
            process.send_signal(signal.SIGCONT)
            wire.send_problem(process.stdin, problem)
            while reply := wire.receive_reply(process.stdout):
                replies.append(reply)
            process.send_signal(signal.SIGSTOP)
        except (EOFError, BrokenPipeError):
            replies.append(_failure(_cause_of_end(process.wait())))
            self.close()
        finally:
            watchdog.cancel()
        return replies

    def cpu_seconds(self) -> float:
        if self._process is None:
            return 0
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        user, system = map(int, fields[11:13])
        return (user + system) / _TICKS_PER_SECOND

    def close(self) -> None:
        if self._process:
            with contextlib.suppress(BrokenPipeError), self._process as process:
                process.kill()
            self._process = None

    def _start(self) -> subprocess.Popen[bytes]:
        # In a group of its own, a stopped worker gets SIGHUP if the driver is killed.
        process = subprocess.Popen(
            self.command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=worker_environment(),
            process_group=0,
        )
        for pipe in filter(None, (process.stdin, process.stdout)):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return process


def _failure(cause: str) -> wire.Reply:
    return wire.Reply(wire.COUNTED, "process", cause, None, ())


def _cause_of_end(status: int) -> str:
    if status == -signal.SIGKILL:
        return f"killed, for lack of memory or after {_TURN_LIMIT_SECONDS} s"
    return f"exit status {status}" if status >= 0 else str(signal.strsignal(-status))


class Disturbance:
    """Whether other programs took our cores, which slows a spinning pool a hundredfold."""

    def __init__(self, workers: list[Worker]) -> None:
        self._workers = workers
        self._cores = {f"cpu{number}" for number in os.sched_getaffinity(0)}
        self._start = time.monotonic()
        self._before = self._others_seconds()

    def happened(self) -> bool:
        spare = max(len(self._cores) - THREADS, 0) + _TOLERATED_CORES
        tolerated = spare * (time.monotonic() - self._start) + _ROUNDING_SECONDS
        return self._others_seconds() - self._before > tolerated

    def _others_seconds(self) -> float:
        lines = map(str.split, Path("/proc/stat").read_text().splitlines())
        # User, nice and system time, and what a virtual machine's host gave to others.
        ticks = sum(int(line[i]) for line in lines if line[0] in self._cores for i in (1, 2, 3, 8))
        ours = sum(os.times()[:4]) + sum(worker.cpu_seconds() for worker in self._workers)
        return ticks / _TICKS_PER_SECOND - ours


def measure(problem: wire.Problem, workers: list[Worker], rounds: int) -> list[Timing]:
    answer = Answer(problem)
    timings: dict[tuple[str, str, str], Timing] = {}
    for first in range(rounds):
        # The order rotates, so that nobody always follows the same neighbour's use of the caches.
        for i in range(first, first + len(workers)):
            worker = workers[i % len(workers)]
            for reply in worker.take_turn(problem):
                key = (worker.title, reply.role, reply.method)
                timing = timings.setdefault(key, Timing(*key))
                if reply.seconds is None:
                    timing.fault = f"failed: {reply.remark}"
                elif fault := answer.fault(reply):
                    timing.fault = f"wrong: {fault}"
                else:
                    timing.seconds.append(reply.seconds)
                    timing.ran_on = reply.remark
                    timing.peak_bytes = reply.peak_bytes
    return list(timings.values())
