"""MKL's PARDISO, with nothing between it and the clock."""

import ctypes
import os
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp

KINDS = {"definite": 2, "symmetric": -2, "general": 11}
ANALYSE, FACTORISE, SOLVE, RELEASE = 11, 22, 33, -1


class Pardiso:
    """A symmetric matrix comes as `upper_triangle` gives it."""

    def __init__(self, a: Any, kind: str) -> None:
        self.library = ctypes.CDLL(str(Path(os.environ["MKLROOT"]) / "lib/libmkl_rt.so"))
        self.a, self.kind = a, KINDS[kind]
        self.state, self.settings = np.zeros(64, "int64"), np.zeros(64, "int32")
        self.library.pardisoinit(*map(_address, (self.state, self.kind, self.settings)))
        self.settings[1] = 3  # Nested dissection on all threads.
        self.settings[34] = 1  # Indices from zero.
        self.call(ANALYSE)

    def call(self, phase: int, b: Any = 0, x: Any = 0) -> None:
        a, error = self.a, np.zeros(1, "int32")
        arguments = (
            self.state,
            1,
            1,
            self.kind,
            phase,
            a.shape[0],
            a.data,
            a.indptr,
            a.indices,
            0,
            1,
        )
        self.library.pardiso(*map(_address, (*arguments, self.settings, 0, b, x, error)))
        if error[0] != 0:
            raise RuntimeError(f"PARDISO failed with error {error[0]}")

    def factorize(self, a: Any) -> None:
        self.a = a
        self.call(FACTORISE)

    def solve(self, b: Any) -> Any:
        x = np.empty_like(b)
        self.call(SOLVE, np.ascontiguousarray(b), x)
        return x

    def __del__(self) -> None:
        self.call(RELEASE)


def _address(value: Any) -> Any:
    if isinstance(value, int):
        return ctypes.byref(ctypes.c_int32(value))
    return value.ctypes.data_as(ctypes.c_void_p)


def upper_triangle(a: Any) -> Any:
    """With the whole diagonal stored, zeros too."""
    upper, rows = sp.triu(a, 1, "coo"), np.arange(a.shape[0], dtype="int32")
    places = np.r_[upper.row, rows], np.r_[upper.col, rows]
    return sp.coo_array((np.r_[upper.data, a.diagonal()], places)).tocsr()
