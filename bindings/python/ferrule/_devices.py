"""Moving tensors to a GPU and back, and the order of the work there."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, overload

from ferrule import _convert, _core
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._device_array import CPU, LEGACY_STREAM, DeviceArray
from ferrule._types import Array, Dense, Sparse


@overload
def to_device(tensor: Sparse, device: str) -> CSR: ...
@overload
def to_device(tensor: Dense, device: str) -> DeviceArray: ...
def to_device(tensor: "Dense | Sparse", device: str) -> Any:
    """A copy on a device such as "cuda", "hip:1" or "opencl"; no copy if it is there already."""
    return _moved(tensor, _find("to_device", device), "to_device")


@overload
def to_host(tensor: Sparse) -> CSR: ...
@overload
def to_host(tensor: Dense) -> Array: ...
def to_host(tensor: "Dense | Sparse") -> Any:
    """A copy in the CPU's memory, once the work on it is done; no copy if it is there already."""
    return _moved(tensor, (CPU, 0), "to_host")


def synchronize(device: str) -> None:
    """Waits for the work on the current stream, and raises if it has met an index out of range."""
    _core.synchronize(_find("synchronize", device))


@contextmanager
def stream(handle: Any) -> Iterator[None]:
    """Queues the block's work on a CUDA or HIP stream: PyTorch's, CuPy's, or a handle as an int.

    The choice holds for the current thread or asyncio task, and blocks may be nested.
    """
    number = getattr(handle, "cuda_stream", getattr(handle, "ptr", handle))
    if not isinstance(number, int) or not 0 <= number < 2**63:
        raise TypeError(f"stream: got {handle!r}, expected a stream or its handle")
    _core.heed_choices()
    token = _core.chosen_stream.set(operator.index(number) or LEGACY_STREAM)
    try:
        yield
    finally:
        _core.chosen_stream.reset(token)


def _find(function: str, device: object) -> tuple[int, int]:
    if not isinstance(device, str):
        raise TypeError(
            f"{function}: argument 'device': got {device!r}, expected a name such as 'cuda'"
        )
    return _core.find_device(device)


def _moved(value: object, device: tuple[int, int], function: str) -> Any:
    tensor = _convert.tensor(value, f"{function}: argument 'tensor'")
    values = tensor.data if isinstance(tensor, CSR) else tensor
    if values.__dlpack_device__() != device or is_scipy_matrix(value):
        return _core.transfer(tensor, device)
    if isinstance(tensor, DeviceArray) and tensor is not value:
        tensor._adopt()
    return tensor
