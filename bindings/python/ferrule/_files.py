"""Matrix Market (.mtx, .mtx.gz) and NumPy (.npy) files."""

import os
from typing import Any, TypeAlias

from numpy.typing import DTypeLike

from ferrule import _convert, _core, _dtypes
from ferrule._csr import CSR
from ferrule._types import Array, Dense, Sparse

Path: TypeAlias = str | bytes | os.PathLike[Any]


def read(path: Path, dtype: DTypeLike | None = None) -> Array | CSR:
    """A coordinate file as a CSR; an array or .npy file as an ndarray.

    Without a dtype, Matrix Market gives float64 and .npy the file's own.
    """
    where = "read: argument 'dtype'"
    code = 0 if dtype is None else _core.dtype_code(_dtypes.supported(dtype, where))
    return _core.read(_encode("read", path), code)


def write(path: Path, tensor: "Dense | Sparse") -> None:
    """Writes the tensor in the format that the name ends with: the whole file, or nothing."""
    _core.write(_encode("write", path), _convert.tensor(tensor, "write: argument 'tensor'"))


def _encode(function: str, path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError(f"{function}: argument 'path': got {path!r}, expected no null character")
    return name
