"""NumPy's and SciPy's ops, which use one thread, and SciPy's Matrix Market reader."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import numpy as np
import scipy.io
import scipy.io._fast_matrix_market

from bench import numpy_ops, wire
from bench.contenders import THREADS
from bench.workers.harness import Method, as_float32, dense_methods, serve


def _sorted(matrix: wire.Matrix) -> wire.Matrix:
    matrix.sort_indices()
    return matrix


def _methods(problem: wire.Problem) -> Iterator[Method]:
    match problem.work, problem.operands:
        case _, operands if problem.is_dense_op:
            function = numpy_ops.function_of(problem)
            takes_out = isinstance(function, np.ufunc)
            yield from dense_methods(problem.op, function, operands, as_float32, takes_out)
        case "read", _:
            read = partial(scipy.io.mmread, problem.path, spmatrix=False)
            yield Method("mmread", read, result=lambda coo: coo.tocsr(), starts_threads=True)
        case "matmul", (a, b) if wire.is_sparse(a) and wire.is_sparse(b):
            yield Method("@ + sort", lambda: _sorted(a @ b))
            yield Method("@", lambda: a @ b, wire.UNSORTED)
        case "matmul", (a, b):
            yield Method("@", lambda: a @ b)
        case "add", (a, b):
            yield Method("+", lambda: a + b)
        case "multiply", (a, b):
            yield Method("multiply", lambda: a.multiply(b))
        case "transpose", (a,):
            yield Method("tocsc", a.tocsc, result=lambda by_column: by_column.T)
        case "coo_to_csr", (a,):
            yield Method("tocsr", a.tocsr)


if __name__ == "__main__":
    scipy.io._fast_matrix_market.PARALLELISM = THREADS
    serve(_methods)
