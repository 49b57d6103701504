"""Anything array-like as an array that the library can use in place.

A DeviceArray stands for an ndarray wherever its tensor is on a GPU, and a Recorded inside a
recorded function.

`where` starts each error message, as in "matmul: argument 'a'".
"""

import contextlib
import sys
from typing import Any, cast

import numpy as np

from ferrule import _core, _device_array
from ferrule._dtypes import SUPPORTED
from ferrule._errors import BackendError
from ferrule._strided import Strided
from ferrule._types import Array, Elements
from ferrule.generated import ops

_NARROWER = {
    "single_or_double": "float32 or float64",
    "float": "float16, bfloat16, float32 or float64",
    "labels": "int32 or int64, or a floating-point one",
    "index": "int32 or int64",
    "mask": "bool",
}
_DLPACK_ERRORS = (BufferError, RuntimeError, TypeError, ValueError)


def readable(value: Any, where: str, elements: Elements = "any", dtype: Any = None) -> Array:
    """The array behind `value`, copied only if its dtype, byte order or alignment must change."""
    array = _view(value.resolve_neg() if _is_lazily_negated(value) else value, where)
    if array is None:
        array = _from_items(value, where, elements)
    if dtype is not None:
        if not np.can_cast(array.dtype, dtype, "same_kind"):
            raise TypeError(f"{where}: got dtype {array.dtype}, which {dtype} cannot hold")
        if array.dtype != dtype:
            array = ops.astype(array, dtype) if isinstance(array, Strided) else array.astype(dtype)
    if _core.is_direct(array):
        return array
    native = _native_dtype(array, where, elements)
    if isinstance(value, np.ndarray) and _core.is_recording():
        raise TypeError(
            f"{where}: got a captured array that must be converted first, so a program could not "
            "read it anew; pass it as an argument, or convert it outside the function"
        )
    return array.astype(native)


def writable(value: object, where: str) -> Array:
    """The array behind `value`, never a copy."""
    if _is_lazily_negated(value):
        raise ValueError(f"{where}: got a lazily negated view, expected a plain tensor")
    array = _view(value, where)
    if array is None:
        raise TypeError(f"{where}: got {type(value).__name__}, expected an array to write to")
    if _core.is_direct(array):
        return array
    if array.dtype != _native_dtype(array, where):
        raise TypeError(f"{where}: got dtype {array.dtype}, expected this machine's byte order")
    raise ValueError(
        f"{where}: got a misaligned array, expected an address and strides "
        f"that are multiples of {array.itemsize} bytes"
    )


def _is_lazily_negated(value: Any) -> bool:
    """PyTorch keeps such a tensor's sign in a flag, which DLPack drops."""
    return hasattr(value, "is_neg") and value.is_neg()


def _view(value: Any, where: str) -> Array | None:
    if isinstance(value, np.ndarray):
        masked = sys.modules.get("numpy.ma")  # Slow to import, and loaded if `value` is masked.
        if masked is not None and isinstance(value, masked.MaskedArray):
            raise TypeError(f"{where}: got a masked array, expected a plain one; see its filled()")
        return np.asarray(value)
    if isinstance(value, Strided):
        return cast(Array, value)
    if not hasattr(value, "__dlpack__"):
        return None
    if _device_array.is_on_gpu(value):
        try:
            return cast(Array, _device_array.borrowed(value))
        except BackendError:
            raise
        except _DLPACK_ERRORS as error:
            raise TypeError(
                f"{where}: got a {type(value).__name__} that DLPack cannot share: {error}"
            ) from error
    try:
        return np.from_dlpack(value)
    except _DLPACK_ERRORS as error:
        with contextlib.suppress(*_DLPACK_ERRORS):  # NumPy has no bfloat16.
            if isinstance(array := _device_array.imported(value), np.ndarray):
                return array
        raise TypeError(
            f"{where}: got a {type(value).__name__} that DLPack cannot share on the CPU: {error}"
        ) from error


def _from_items(value: object, where: str, elements: Elements) -> Array:
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from error
    if array.dtype.kind not in "biufc" and not _core.dtype_code(array.dtype):
        raise TypeError(f"{where}: got {type(value).__name__}, expected an array of numbers")
    # Python's own numbers have no dtype, so NumPy's guess at one may be corrected.
    if isinstance(value, list | tuple | range | int):
        if elements in ("float", "single_or_double") and array.dtype == np.int64:
            return array.astype(np.float64)
        if elements in ("index", "labels", "mask") and array.size == 0:
            return array.astype(np.bool_ if elements == "mask" else np.int64)
    return array


def _native_dtype(array: Array, where: str, elements: Elements = "any") -> np.dtype[Any]:
    dtype: np.dtype[Any] = array.dtype if array.dtype.isnative else array.dtype.newbyteorder("=")
    if not _core.dtype_code(dtype):
        expected = _NARROWER.get(elements, SUPPORTED)
        raise TypeError(f"{where}: got dtype {array.dtype}, expected {expected}")
    return dtype
