"""Between the benchmark's matrices and PyTorch's tensors."""

from __future__ import annotations

from typing import Any

import numpy as np
import scipy.sparse
import torch

from bench import wire


def tensor_of(matrix: wire.Matrix) -> Any:
    """A copy in PyTorch's own, aligned memory. CSR indices stay 32-bit, which its MKL takes."""
    if not wire.is_sparse(matrix):
        return torch.tensor(matrix)
    values = torch.tensor(matrix.data)
    if matrix.format == "coo":
        places = torch.tensor(np.array(matrix.coords, np.int64))
        return torch.sparse_coo_tensor(places, values, matrix.shape, check_invariants=True)
    pattern = map(torch.tensor, (matrix.indptr, matrix.indices))
    return torch.sparse_csr_tensor(*pattern, values, size=matrix.shape, check_invariants=True)


def view(tensor: Any) -> wire.Matrix:
    tensor = tensor.detach()
    if tensor.layout == torch.strided:
        return tensor.numpy()
    tensor = tensor.to_sparse_csr()
    parts = (tensor.values(), tensor.col_indices(), tensor.crow_indices())
    return scipy.sparse.csr_array(tuple(part.numpy() for part in parts), shape=tuple(tensor.shape))


def views(tensors: Any) -> list[wire.Matrix]:
    return [view(tensor) for tensor in tensors]


def with_values(a: Any, values: Any) -> Any:
    pattern = a.crow_indices(), a.col_indices()
    return torch.sparse_csr_tensor(*pattern, values, size=a.shape, check_invariants=False)


def product(a: Any, x: Any) -> Any:
    """CSR times dense, without the zeroing and copying of `mm`."""
    result = x.new_empty(a.shape[0], x.shape[1])
    return torch.addmm(result, a, x, beta=0, out=result)


class Transposer:
    """Keeps the transpose of a CSR tensor's pattern, as Ferrule's patterns do."""

    def __init__(self, a: Any) -> None:
        matrix = view(a)
        numbered = np.arange(matrix.nnz, dtype=np.int32), matrix.indices, matrix.indptr
        places = scipy.sparse.csr_array(numbered, shape=matrix.shape).T.tocsr()
        self._pattern = tensor_of(places)
        self._order = self._pattern.values()

    def __call__(self, values: Any) -> Any:
        return with_values(self._pattern, values.index_select(0, self._order))
