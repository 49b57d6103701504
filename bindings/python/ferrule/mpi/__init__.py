"""Sparse matrices that are spread over the ranks of an mpi4py communicator by rows.

A dense operand is an array with this rank's rows. All ranks make the same calls in the same order,
and a call that fails on one rank raises the same error on all.
"""

from ferrule.mpi._communicator import Communicator
from ferrule.mpi._matrix import Matrix, coo_to_csr, read_matrix, read_rows, write
from ferrule.mpi._ops import matmul, plan, sddmm, softmax, solve, sum, transpose, vjp

__all__ = [
    "Communicator",
    "Matrix",
    "coo_to_csr",
    "matmul",
    "plan",
    "read_matrix",
    "read_rows",
    "sddmm",
    "softmax",
    "solve",
    "sum",
    "transpose",
    "vjp",
    "write",
]
