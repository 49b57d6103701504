"""Fast dense and sparse tensor operations with their gradients."""

# First, so that under conda the process gets conda's C++ runtime. _core would load the system's,
# which can be too old for packages that are imported later, such as PyTorch.
import numpy as _numpy  # noqa: F401

from ferrule import _core
from ferrule._calls import Plan, plan
from ferrule._csr import CSR
from ferrule._device_array import DeviceArray
from ferrule._devices import stream, synchronize, to_device, to_host
from ferrule._errors import BackendError, FileError
from ferrule._files import read, write
from ferrule._functions import Compiled, compile, grad, jvp, value_and_grad, vjp
from ferrule._recorded import Recorded
from ferrule._settings import (
    backend,
    backends,
    doctor,
    get_num_threads,
    last_backend,
    last_residuals,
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
    "Compiled",
    "DeviceArray",
    "FileError",
    "Plan",
    "Recorded",
    "backend",
    "backends",
    "compile",
    "doctor",
    "get_num_threads",
    "grad",
    "jvp",
    "last_backend",
    "last_residuals",
    "last_run",
    "plan",
    "read",
    "set_num_threads",
    "stream",
    "synchronize",
    "to_device",
    "to_host",
    "trim_cache",
    "value_and_grad",
    "vjp",
    "write",
]
__all__ += _ops.__all__
