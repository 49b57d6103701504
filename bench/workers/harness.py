"""What the Python workers share: the request loop and the timing rule of timing.h."""

from __future__ import annotations

import math
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bench import wire

_WARM_UP_SECONDS = 0.005
_SAMPLE_SECONDS = 1e-4
_MEASURE_SECONDS = 0.025
_PATIENCE_SECONDS = 0.1
_LEAST_SAMPLES = 3


@dataclass(frozen=True)
class Method:
    """One way to do the work. `result` turns what `run` returns into one or more wire.Matrix."""

    name: str
    run: Callable[[], Any]
    role: str = wire.COUNTED
    result: Callable[[Any], Any] = lambda returned: returned
    starts_threads: bool = False  # In every call; they would inherit the caller's one core.


def dense_methods(
    name: str,
    function: Callable[..., Any],
    operands: Any,
    result: Callable[[Any], Any],
    takes_out: bool,
) -> Iterator[Method]:
    """A dense op into fresh memory and, if it can, into an earlier result."""
    run = partial(function, *operands)
    yield Method(name, run, result=result)
    if takes_out:
        out = run()
        out[...] = 0
        yield Method(f"{name}, out", partial(run, out=out), result=result)


def as_float32(result: Any) -> Any:
    return np.asarray(result, np.float32)


def _place(own: set[int], rest: set[int]) -> None:
    for thread in (int(task.name) for task in Path("/proc/self/task").iterdir()):
        os.sched_setaffinity(thread, own if thread == os.getpid() else rest)


@contextmanager
def _separate_cores() -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    own = {min(allowed)}
    _place(own, allowed - own or own)
    try:
        yield
    finally:
        _place(allowed, allowed)


def time_calls(run: Callable[[], Any], starts_threads: bool, share: float = 1) -> tuple[float, Any]:
    """The median seconds of a call and the last one's result, in a share of the usual time."""
    returned = None

    def sample(calls: int) -> float:
        nonlocal returned
        start = time.perf_counter()
        for _ in range(calls):
            returned = None  # Frees the memory for the next result.
            returned = run()
        return time.perf_counter() - start

    def collect(calls: int, seconds: float, least: int) -> float:
        samples: list[float] = []
        spent = 0.0
        while spent < share * (_PATIENCE_SECONDS if len(samples) < least else seconds):
            samples.append(sample(calls))
            spent += samples[-1]
        return statistics.median_low(samples) / calls

    estimate = sample(1)
    with nullcontext() if starts_threads else _separate_cores():
        if estimate < share * _PATIENCE_SECONDS:
            estimate = collect(1, _WARM_UP_SECONDS, 0)
        seconds = collect(math.ceil(_SAMPLE_SECONDS / estimate), _MEASURE_SECONDS, _LEAST_SAMPLES)
    return seconds, returned


def _measure(method: Method) -> wire.Reply:
    try:
        seconds, returned = time_calls(method.run, method.starts_threads)
        results = method.result(returned)
    except (RuntimeError, ValueError, MemoryError) as error:
        return wire.Reply(method.role, method.name, str(error), None, ())
    each = results if isinstance(results, list) else [results]
    arrays = tuple(array for result in each for array in wire.arrays(result))
    return wire.Reply(method.role, method.name, "", seconds, arrays)


def serve(methods: Callable[[wire.Problem], Iterator[Method]]) -> None:
    """Measures the methods of each problem until the driver hangs up."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError):
        while True:
            for method in methods(wire.receive_problem(sys.stdin.buffer)):
                wire.send_reply(replies, _measure(method))
            wire.send(replies, b"")
