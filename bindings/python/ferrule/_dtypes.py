"""The library's eight dtypes as NumPy's."""

import functools
from typing import Any, TypeAlias

import numpy as np

from ferrule import _core

DType: TypeAlias = np.dtype[Any]

SUPPORTED = "float16, bfloat16, float32, float64, int32, int64, uint8 or bool"


@functools.cache
def bfloat16() -> DType:
    """NumPy has none. Without ml_dtypes, this is a record of the bits, which only Ferrule reads."""
    try:
        import ml_dtypes
    except ImportError:
        return np.dtype([("bfloat16", np.uint16)])
    dtype: DType = np.dtype(ml_dtypes.bfloat16)
    return dtype


def is_bfloat16(dtype: DType) -> bool:
    return dtype.itemsize == 2 and dtype.kind not in "fiu" and dtype == bfloat16()


def is_floating(dtype: DType) -> bool:
    return dtype.kind == "f" or is_bfloat16(dtype)


def supported(value: Any, where: str) -> DType:
    """The dtype that NumPy or PyTorch means by `value`, which must be one of the library's."""
    spelling = str(value).removeprefix("torch.") if type(value).__module__ == "torch" else value
    if isinstance(spelling, str) and spelling == "bfloat16":
        return bfloat16()
    try:
        dtype: DType = np.dtype(spelling)
    except (TypeError, ValueError, SyntaxError):
        raise TypeError(f"{where}: got {value!r}, expected {SUPPORTED}") from None
    if not _core.dtype_code(dtype):
        raise TypeError(f"{where}: got {dtype}, expected {SUPPORTED}")
    return dtype


def attribute_dtype(value: object, op: str) -> DType:
    return supported(value, f"{op}: argument 'dtype'")
