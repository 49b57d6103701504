"""CHOLMOD through its C interface. Through scikit-sparse, factorising again is far slower."""

import ctypes
import sys
from ctypes import c_int, c_size_t, c_void_p
from typing import Any

import numpy as np

LOWER, REAL = -1, 1


def _fields(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class _Sparse(ctypes.Structure):
    _fields_ = (
        *_fields(c_size_t, "nrow ncol nzmax"),
        *_fields(c_void_p, "p i nz x z"),
        *_fields(c_int, "stype itype xtype dtype sorted packed"),
    )


class _Dense(ctypes.Structure):
    _fields_ = (
        *_fields(c_size_t, "nrow ncol nzmax d"),
        *_fields(c_void_p, "x z"),
        *_fields(c_int, "xtype dtype"),
    )


def _sparse(a: Any) -> Any:
    arrays = a.indptr.ctypes.data, a.indices.ctypes.data, None, a.data.ctypes.data, None
    return ctypes.byref(_Sparse(*a.shape, a.nnz, *arrays, LOWER, 0, REAL, 0, 1, 1))


class Cholmod:
    """Of a lower triangle by columns. A given order is taken if it beats CHOLMOD's own."""

    def __init__(self, a: Any, order: Any = None) -> None:
        self.library = ctypes.CDLL(f"{sys.prefix}/lib/libcholmod.so")
        self.library.cholmod_analyze_p.restype = c_void_p
        self.library.cholmod_solve.restype = ctypes.POINTER(_Dense)
        self.common = ctypes.create_string_buffer(1 << 16)
        self.library.cholmod_start(self.common)
        given = None if order is None else order.ctypes.data_as(c_void_p)
        found = self.library.cholmod_analyze_p(_sparse(a), given, None, c_size_t(0), self.common)
        self.factors = c_void_p(found)

    def factorize(self, a: Any) -> None:
        self.library.cholmod_factorize(_sparse(a), self.factors, self.common)

    def solve(self, b: Any) -> Any:
        b, n = np.ascontiguousarray(b), len(b)
        side = _Dense(n, 1, n, n, b.ctypes.data, None, REAL, 0)
        found = self.library.cholmod_solve(0, self.factors, ctypes.byref(side), self.common)
        x = np.array((ctypes.c_double * n).from_address(found.contents.x))
        self.library.cholmod_free_dense(ctypes.byref(found), self.common)
        return x

    def __del__(self) -> None:
        self.library.cholmod_free_factor(ctypes.byref(self.factors), self.common)
        self.library.cholmod_finish(self.common)
