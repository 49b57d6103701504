"""Seeded shapes and arrays for a case. Each worker draws the same ones."""

import math
import zlib
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np
import scipy.sparse as sp

from bench.every_op.table import FLOATS, Case

Shape = tuple[int, ...]
_POOL = 1 << 24


@cache
def _fractions() -> Any:
    return np.random.default_rng(0).random(_POOL, np.float32)


class Draw:
    def __init__(self, case: Case) -> None:
        self.rng = np.random.default_rng(zlib.crc32(repr(tuple(case)).encode()))
        self.dtype = np.dtype(ml_dtypes.bfloat16 if case.dtype == "bfloat16" else case.dtype)
        self.is_float = case.dtype in FLOATS
        self.layout = case.layout
        self.is_large = case.size == "large"

    def between(self, low: float, high: float) -> int:
        """Each order of magnitude is as likely."""
        return round(math.exp(self.rng.uniform(math.log(low), math.log(high))))

    def sized(self, small: int, large: int) -> int:
        """Within a factor of 1.5 of one of the two."""
        middle = large if self.is_large else small
        return self.between(middle / 1.5, middle * 1.5)

    def count(self) -> int:
        return self.sized(4000, 1_000_000)

    def matrix_shape(self) -> tuple[int, int]:
        count = self.count()
        rows = self.between(count**0.3, count**0.7)
        return rows, count // rows

    def image_shape(self, axes: int = 2, channels: int = 0, count: int = 0) -> Shape:
        items, channels = self.sized(1, 6), channels or self.sized(12, 48)
        side = ((count or self.count()) / items / channels) ** (1 / axes)
        return items, channels, *(self.between(0.8 * side + 3, 1.2 * side + 3) for _ in range(axes))

    def plain(self, *shape: int, low: float = -2, high: float = 2, dtype: Any = None) -> Any:
        """Row-major. Integers are 25 times as large, and never negative."""
        dtype = np.dtype(dtype or self.dtype)
        start = self.rng.integers(_POOL - math.prod(shape))
        x = _fractions()[start : start + math.prod(shape)].reshape(shape)
        if dtype.kind == "b":
            return x < 0.5
        if dtype.kind in "iu":
            low, high = max(25 * low, 0), 25 * high
        return np.asarray(x * np.float32(high - low) + np.float32(low), dtype)

    def array(self, *shape: int, **values: Any) -> Any:
        """In the case's layout."""
        if self.layout == "stepped":
            return self.plain(*shape[:-1], 2 * shape[-1], **values)[..., ::2]
        if self.layout == "row-major" or len(shape) < 2:
            return self.plain(*shape, **values)
        axis = 1 if len(shape) > 2 else 0
        inner = self.plain(*shape[:axis], *shape[axis + 1 :], shape[axis], **values)
        return np.moveaxis(inner, -1, axis)

    def matrix(self, **values: Any) -> Any:
        return self.array(*self.matrix_shape(), **values)

    def alike(self, count: int, **values: Any) -> list[Any]:
        shape = self.matrix_shape()
        return [self.array(*shape, **values) for _ in range(count)]

    def image(self, axes: int = 2, channels: int = 0, count: int = 0) -> Any:
        return self.array(*self.image_shape(axes, channels, count))

    def indices(self, limit: int, *shape: int) -> Any:
        return self.rng.integers(limit, size=shape)

    def sparse(self, rows: int, cols: int, entries: int) -> Any:
        """With 64-bit indices in the layout "stepped"."""
        where = self.indices(rows, entries), self.indices(cols, entries)
        a = sp.csr_array((self.plain(entries), where), (rows, cols))
        width = np.int64 if self.layout == "stepped" else np.int32
        a.indices, a.indptr = a.indices.astype(width), a.indptr.astype(width)
        return a

    def graph(self) -> Any:
        order = self.sized(300, 40_000)
        return self.sparse(order, order, order * self.between(4, 16))
