"""PyTorch's products of CSR tensors."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import Any

import scipy.sparse
import torch

from bench import wire
from bench.workers.harness import Method, serve


def _tensor(matrix: wire.Matrix) -> Any:
    """A copy in PyTorch's own, aligned memory. Indices stay 32-bit, which its MKL takes as is."""
    if not wire.is_sparse(matrix):
        return torch.tensor(matrix)
    parts = map(torch.tensor, (matrix.indptr, matrix.indices, matrix.data))
    return torch.sparse_csr_tensor(*parts, size=matrix.shape, check_invariants=True)


def _view(tensor: Any) -> wire.Matrix:
    if not tensor.is_sparse_csr:
        return tensor.numpy()
    parts = (tensor.values(), tensor.col_indices(), tensor.crow_indices())
    return scipy.sparse.csr_array(tuple(part.numpy() for part in parts), shape=tuple(tensor.shape))


def _sorted(tensor: Any) -> wire.Matrix:
    """PyTorch has no call to sort a CSR tensor, so SciPy does it in the tensor's memory."""
    matrix = _view(tensor)
    matrix.sort_indices()
    return matrix


def _methods(problem: wire.Problem) -> Iterator[Method]:
    a, b = _tensor(problem.a), _tensor(problem.b)
    if a.is_sparse_csr and b.is_sparse_csr:
        yield Method("mm + sort", lambda: _sorted(torch.mm(a, b)))
        yield Method("mm", lambda: torch.mm(a, b), wire.UNSORTED, _view)
        return
    c = torch.full((a.shape[0], *b.shape[1:]), torch.nan)
    if b.ndim == 1:
        yield Method("addmv", lambda: torch.addmv(c, a, b, beta=0, out=c), result=_view)
        return
    yield Method("addmm", lambda: torch.addmm(c, a, b, beta=0, out=c), result=_view)
    if a.is_sparse_csr:
        # A reduction selects PyTorch's own kernel in place of MKL's.
        yield Method("reduce", lambda: torch.sparse.mm(a, b, "sum"), result=_view)


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
    with torch.inference_mode():
        serve(_methods)
