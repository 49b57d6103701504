"""The float64 answer that a result must match before its time counts."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse
import scipy.special

from bench import layer_answers, numpy_ops, wire
from bench.wire import Matrix

# Where operands are positive, nothing cancels and every element can be held to a relative error.
# This one admits a float32 sum of 10^5 terms in any order, and sees one term missing from 5,000.
_TOLERANCE = 5e-5
_TOLERANCES = {
    "read": 1e-15,  # Duplicate entries may be added in any order.
    "gcn_step": 1e-3,  # Rounding may switch off a hidden unit that is nearly zero.
    "training step": 2e-2,  # The same, in many layers.
}
# Their errors are relative to a result's largest element.
_SIGNED = ("attention", "gcn_step", "gelu", "sin", "layer", "training step")
# These have zeros and poles, so some error is absolute.
_MARGINS = {"lgamma": 2e-5, "digamma": 2e-5}
_BLOCK_ENTRIES = 1 << 12  # Their gathered rows stay in the cache.


def _with_values(a: Matrix, values: Matrix) -> Matrix:
    return scipy.sparse.csr_array((values, a.indices, a.indptr), shape=a.shape)


def _each_row(reduction: np.ufunc, a: Matrix) -> Matrix:
    """For each entry, the reduction of its row."""
    lengths = np.diff(a.indptr)
    return np.repeat(reduction.reduceat(a.data, a.indptr[:-1][lengths > 0]), lengths[lengths > 0])


def sddmm(a: Matrix, left: Matrix, right: Matrix) -> Matrix:
    """left @ right.T at the entries of a."""
    if wire.is_sparse(left):
        return (left @ right.T).multiply(a.astype(bool)).tocsr()
    places = (np.array_split(p, a.nnz // _BLOCK_ENTRIES + 1) for p in a.tocoo().coords)
    dots = [np.einsum("ij,ij->i", left[i], right[j]) for i, j in zip(*places, strict=True)]
    return _with_values(a, np.concatenate(dots))


def softmax(a: Matrix) -> Matrix:
    powers = _with_values(a, np.exp(a.data - _each_row(np.maximum, a)))
    return _with_values(a, powers.data / _each_row(np.add, powers))


def matmul_gradient(a: Matrix, b: Matrix, cotangent: Matrix) -> tuple[Matrix, ...]:
    """The backward pass of a @ b, for both operands."""
    d_b = sddmm(b, a.T, cotangent.T) if wire.is_sparse(b) else a.T @ cotangent
    return sddmm(a, cotangent, b), d_b


def attention(a: Matrix, q: Matrix, k: Matrix, v: Matrix, cotangent: Matrix) -> tuple[Matrix, ...]:
    """softmax(q @ k.T at the entries of a) @ v, and its gradients for q, k and v."""
    weights = softmax(sddmm(a, q, k))
    terms = _with_values(a, weights.data * sddmm(a, cotangent, v).data)
    d_scores = _with_values(a, terms.data - weights.data * _each_row(np.add, terms))
    return weights @ v, d_scores @ k, d_scores.T @ q, weights.T @ cotangent


def gcn_step(
    a: Matrix, x: Matrix, first: Matrix, second: Matrix, nodes: Matrix, labels: Matrix
) -> tuple[Matrix, ...]:
    """Adam's average of each layer's gradient after two steps of examples/gcn.

    Libraries draw different masks, so the checked steps drop nothing. The weights would be a poor
    check, as Adam divides a gradient near zero by its own size.
    """
    nodes, labels = nodes.astype(int), labels.astype(int)
    weights, means, squares = [first, second], [0.0, 0.0], [0.0, 0.0]
    for step in (1, 2):
        hidden = np.maximum(a @ (x @ weights[0]), 0)
        d_picked = scipy.special.softmax((a @ (hidden @ weights[1]))[nodes], 1)
        d_picked[np.arange(nodes.size), labels] -= 1
        d_mixed = a[nodes].T @ d_picked / nodes.size
        d_first = x.T @ (a.T @ (d_mixed @ weights[1].T * (hidden > 0))) + 5e-4 * weights[0]
        for i, gradient in enumerate((d_first, hidden.T @ d_mixed)):
            means[i] = 0.9 * means[i] + 0.1 * gradient
            squares[i] = 0.999 * squares[i] + 0.001 * gradient**2
            size = np.sqrt(squares[i] / (1 - 0.999**step)) + 1e-8
            weights[i] = weights[i] - 0.01 * means[i] / (1 - 0.9**step) / size
    return tuple(means)


_WORKS: dict[str, Callable[..., Any]] = {
    "matmul": lambda a, b: a @ b,
    "add": lambda a, b: a + b,
    "multiply": lambda a, b: a.multiply(b),
    "transpose": lambda a: a.T.tocsr(),
    "coo_to_csr": lambda a: a.tocsr(),
    **{work.__name__: work for work in (sddmm, softmax, matmul_gradient, attention, gcn_step)},
}


def _widened(x: Matrix) -> Matrix:
    """astype would sort triplets, which takes longer than all the rest."""
    return (x.tocsr() if wire.is_sparse(x) else x).astype(np.float64)


class Answer:
    def __init__(self, problem: wire.Problem) -> None:
        if problem.path:
            exact = scipy.io.mmread(problem.path, spmatrix=False).astype(np.float64).tocsr()
        elif problem.is_layer:
            exact = layer_answers.answer(problem)
        elif problem.is_dense_op:
            exact = numpy_ops.function_of(problem)(*map(_widened, problem.operands))
        else:
            exact = _WORKS[problem.work](*map(_widened, problem.operands))
        self._exact = exact if isinstance(exact, tuple) else (exact,)
        for matrix in filter(wire.is_sparse, self._exact):
            matrix.sort_indices()
        self._work = problem.op if problem.is_dense_op else problem.work
        if problem.is_layer:
            self._work = "training step" if problem.work.endswith("training step") else "layer"
        self._dtype = np.dtype(np.float64 if problem.path else np.float32)
        self._tolerance = _TOLERANCES.get(self._work, _TOLERANCE)
        self._verdicts: dict[tuple[object, ...], str] = {}

    def fault(self, reply: wire.Reply) -> str:
        """What is wrong with the results, if anything. One seen before is known by its checksum."""
        if len(reply.arrays) != 3 * len(self._exact):
            return f"got {len(reply.arrays) // 3} results, expected {len(self._exact)}"
        key = (reply.role == wire.UNSORTED, *((len(a), zlib.crc32(a)) for a in reply.arrays))
        if key not in self._verdicts:
            faults = (
                self._compare(reply.role, reply.arrays[3 * i : 3 * i + 3], exact)
                for i, exact in enumerate(self._exact)
            )
            self._verdicts[key] = next(filter(None, faults), "")
        return self._verdicts[key]

    def _compare(self, role: str, arrays: tuple[Any, ...], answer: Matrix) -> str:
        exact, exact_indptr, exact_indices = wire.arrays(answer)
        values = np.frombuffer(arrays[0], self._dtype)
        if wire.is_sparse(answer):
            indptr, indices = (np.frombuffer(array, np.int32) for array in arrays[1:])
            # A gradient may be unsorted, and may store a zero or leave it out.
            lax = self._work == "matmul_gradient"
            if (lax or role == wire.UNSORTED) and indptr.size == exact_indptr.size:
                parts = values, indices, indptr
                matrix = scipy.sparse.csr_array(parts, shape=answer.shape).sorted_indices()
                if lax:
                    matrix.eliminate_zeros()
                values, indptr, indices = wire.arrays(matrix)
            if not np.array_equal(indptr, exact_indptr):
                return "got other row lengths than expected"
            if not np.array_equal(indices, exact_indices):
                return "got other columns than expected, or unsorted ones"
        if values.size != exact.size:
            return f"got {values.size} values, expected {exact.size}"
        margin = (
            self._tolerance * np.abs(exact).max()
            if self._work in _SIGNED
            else _MARGINS.get(self._work, 0)
        )
        close = np.isclose(values, exact, rtol=self._tolerance, atol=margin, equal_nan=True)
        if close.all():
            return ""
        first = close.argmin()
        return f"got {values[first]:.9g} at element {first}, expected {exact[first]:.9g}"
