"""Fast dense and sparse tensor operations with their gradients."""

from ferrule import _core
from ferrule._calls import Plan, plan, vjp
from ferrule._csr import CSR
from ferrule._errors import BackendError, FileError
from ferrule._files import read, write
from ferrule._settings import (
    backend,
    backends,
    get_num_threads,
    last_backend,
    last_run,
    set_num_threads,
    trim_cache,
)
from ferrule.generated import ops as _ops
from ferrule.generated.ops import *  # noqa: F403

__version__: str = _core.version
__all__ = [
    "CSR",
    "BackendError",
    "FileError",
    "Plan",
    "backend",
    "backends",
    "get_num_threads",
    "last_backend",
    "last_run",
    "plan",
    "read",
    "set_num_threads",
    "trim_cache",
    "vjp",
    "write",
]
__all__ += _ops.__all__
