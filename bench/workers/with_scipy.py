"""SciPy's sparse products, which use one thread, and its Matrix Market reader."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import scipy.io
import scipy.io._fast_matrix_market

from bench import wire
from bench.contenders import THREADS
from bench.workers.harness import Method, serve


def _sorted(matrix: wire.Matrix) -> wire.Matrix:
    matrix.sort_indices()
    return matrix


def _methods(problem: wire.Problem) -> Iterator[Method]:
    a, b = problem.a, problem.b
    if problem.path:
        read = partial(scipy.io.mmread, problem.path, spmatrix=False)
        yield Method("mmread", read, result=lambda triplets: triplets.tocsr(), starts_threads=True)
    elif wire.is_sparse(a) and wire.is_sparse(b):
        yield Method("@ + sort", lambda: _sorted(a @ b))
        yield Method("@", lambda: a @ b, wire.UNSORTED)
    else:
        yield Method("@", lambda: a @ b)


if __name__ == "__main__":
    scipy.io._fast_matrix_market.PARALLELISM = THREADS
    serve(_methods)
