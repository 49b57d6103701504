"""The float64 answer that a result must match before its time counts."""

from __future__ import annotations

import zlib

import numpy as np
import scipy.io
import scipy.sparse

from bench import wire

# Operands are positive, so nothing cancels and every element can be held to a relative error. This
# one admits a float32 sum of 10^5 terms in any order, and sees one term missing from 5,000.
_PRODUCT_TOLERANCE = 5e-5
_READ_TOLERANCE = 1e-15  # Duplicate entries may be added in any order.


class Answer:
    def __init__(self, problem: wire.Problem) -> None:
        if problem.path:
            self._exact = scipy.io.mmread(problem.path, spmatrix=False).astype(np.float64).tocsr()
        else:
            self._exact = problem.a.astype(np.float64) @ problem.b.astype(np.float64)
        if wire.is_sparse(self._exact):
            self._exact.sort_indices()
        self._dtype = np.dtype(np.float64 if problem.path else np.float32)
        self._tolerance = _READ_TOLERANCE if problem.path else _PRODUCT_TOLERANCE
        self._verdicts: dict[tuple[object, ...], str] = {}

    def fault(self, reply: wire.Reply) -> str:
        """What is wrong with the result, if anything. One seen before is known by its checksum."""
        key = (reply.role == wire.UNSORTED, *((len(a), zlib.crc32(a)) for a in reply.arrays))
        if key not in self._verdicts:
            self._verdicts[key] = self._compare(reply)
        return self._verdicts[key]

    def _compare(self, reply: wire.Reply) -> str:
        exact, exact_indptr, exact_indices = wire.arrays(self._exact)
        values = np.frombuffer(reply.arrays[0], self._dtype)
        if values.size != exact.size:
            return f"got {values.size} values, expected {exact.size}"
        if wire.is_sparse(self._exact):
            indptr, indices = (np.frombuffer(array, np.int32) for array in reply.arrays[1:])
            if not np.array_equal(indptr, exact_indptr):
                return "got other row lengths than expected"
            if reply.role == wire.UNSORTED:
                matrix = scipy.sparse.csr_array((values, indices, indptr), shape=self._exact.shape)
                values, _, indices = wire.arrays(matrix.sorted_indices())
            if not np.array_equal(indices, exact_indices):
                return "got other columns than expected, or unsorted ones"
        close = np.isclose(values, exact, rtol=self._tolerance, atol=0, equal_nan=True)
        if close.all():
            return ""
        first = close.argmin()
        return f"got {values[first]:.9g} at element {first}, expected {exact[first]:.9g}"
