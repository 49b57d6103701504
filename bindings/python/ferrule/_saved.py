"""What a pullback keeps of a call, so that later changes to the arguments cannot reach it."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from ferrule import _core
from ferrule._csr import CSR
from ferrule._strided import Strided
from ferrule.generated import ops

_ONE_ELEMENT = bytes(8)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | None) or getattr(value, "_is_number", False)


def snapshot(tensor: Any) -> Any:
    """A copy of an array or a CSR in its memory order. What a broadcast repeats is copied once."""
    if _is_number(tensor):
        return tensor
    if isinstance(tensor, CSR):
        return CSR._of(snapshot(tensor.data), tensor._pattern)
    if _core.is_recording():  # Then the copy has to be made in each replay.
        return ops.copy(tensor)
    strides = tensor.strides
    if isinstance(tensor, np.ndarray) and not tensor.flags.forc and 0 not in strides:
        low, high = np.lib.array_utils.byte_bounds(tensor)
        if high - low < tensor.nbytes:  # Its elements overlap, as sliding windows do.
            return _copy_of_span(tensor, high - low)
    if 0 not in strides:
        return _core.transfer(tensor, tensor.__dlpack_device__())
    distinct = tensor[tuple(slice(None if stride else 1) for stride in strides)]
    kept = _core.transfer(distinct, tensor.__dlpack_device__())
    if isinstance(kept, Strided):
        steps = [step if stride else 0 for step, stride in zip(kept._steps, strides, strict=True)]
        return kept._restrided(tensor.shape, steps, 0)
    return np.broadcast_to(kept, tensor.shape)


def _copy_of_span(array: Any, size: int) -> Any:
    """A view with the same strides, on a copy of the `size` bytes that the array reaches over."""
    forward = array[tuple(slice(None, None, -1 if step < 0 else 1) for step in array.strides)]
    span = np.lib.stride_tricks.as_strided(forward, (size // array.itemsize,), (array.itemsize,))
    offset = array.ctypes.data - forward.ctypes.data
    return np.ndarray(array.shape, array.dtype, span.copy().view(np.uint8), offset, array.strides)


def same_view(tensor: Any) -> Any:
    """The same memory, in an object whose shape and `data` nobody else can assign."""
    if isinstance(tensor, CSR):
        return CSR._of(same_view(tensor.data), tensor._pattern)
    return tensor.view() if isinstance(tensor, np.ndarray) else tensor


def without_elements(tensor: Any) -> Any:
    """A tensor of the same shape, dtype and pattern that keeps none of the values alive."""
    if _is_number(tensor):
        return tensor
    if isinstance(tensor, CSR):
        return CSR._of(without_elements(tensor.data), tensor._pattern)
    if isinstance(tensor, Strided):
        return tensor._blank()
    return np.ndarray(tensor.shape, tensor.dtype, _ONE_ELEMENT, strides=(0,) * tensor.ndim)


def attributes(values: Sequence[Any]) -> tuple[Any, ...]:
    """The values of a call that has run, with their lists and arrays copied."""
    return tuple([_attribute(value) for value in values])


def _attribute(value: Any) -> Any:
    if isinstance(value, int | float | str | type | Strided | None):
        return value
    if isinstance(value, Sequence):
        return attributes(value)
    return value.tolist() if hasattr(value, "tolist") else copy.copy(value)
