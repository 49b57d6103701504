"""Threads, back ends and the memory cache."""

import json
import operator
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from ferrule import _core

# A library that was installed beside this interpreter is found, activated or not. NVIDIA's wheels
# put theirs among the packages, where NumPy is.
_PREFIXES = (sys.prefix, sys.base_prefix, os.path.split(np.__path__[0])[0])
for _prefix in filter(os.path.isabs, dict.fromkeys(_PREFIXES)):
    _core.add_search_prefix(os.fsencode(_prefix))

# Only the main thread handles signals, and in a forked child that is the one that forked.
_core.set_main_thread(threading.main_thread().ident or 0)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _core.set_main_thread(threading.get_ident()))


@dataclass(frozen=True)
class Run:
    """Who ran an op."""

    backend: str
    isa: str
    threads: int
    """How many the back end could use; small work stays on one."""
    declined: tuple[str, ...]
    """The reason of each back end that was asked before."""


def set_num_threads(count: int) -> None:
    """Sets how many threads an op may use, for the whole process."""
    # The C ABI takes 32 bits, and reads 0 as "no change".
    if not 0 < operator.index(count) < 2**31:
        raise ValueError(f"threads: got {count}, expected a positive number of threads")
    _core.set_num_threads(operator.index(count))


def get_num_threads() -> int:
    """How many threads an op may use."""
    return _core.get_num_threads()


@contextmanager
def backend(name: str) -> Iterator[None]:
    """Runs the block's ops on this back end alone, or raises BackendError with its reason.

    The choice holds for the current thread or asyncio task, and blocks may be nested.
    """
    if not isinstance(name, str):
        raise TypeError(f"back end: got {name!r}, expected a name such as 'native'")
    _core.check_backend(name)
    _core.heed_choices()
    token = _core.chosen_backend.set(name)
    try:
        yield
    finally:
        _core.chosen_backend.reset(token)


def backends() -> list[str]:
    """The names of the back ends that are usable here. It loads their libraries."""
    return _core.backends()


def doctor() -> dict[str, Any]:
    """What `ferrule doctor --json` prints, for this process: the CPU, the threads, and each back
    end with its version and path, or the places searched and the cure."""
    report: dict[str, Any] = json.loads(_core.doctor().decode(errors="replace"))
    return report


def last_run() -> Run | None:
    """Who ran this thread's last op; None before its first."""
    name, isa, threads, declined = _core.last_run()
    return Run(name, isa, threads, tuple(declined.splitlines())) if name else None


def last_backend() -> str | None:
    """The back end that ran this thread's last op; None before its first."""
    return _core.last_run()[0] or None


def last_residuals() -> list[float]:
    """The relative residual after each iteration of this thread's latest iterative solve, for its
    last right-hand side."""
    return _core.last_residuals()


def trim_cache() -> None:
    """Frees the kept graphs and factors, and returns cached memory to the system."""
    _core.trim_cache()
