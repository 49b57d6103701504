"""The kinds of work that are measured, with the peers and the floor of each."""

from __future__ import annotations

from dataclasses import dataclass

LEAST_RATIO = 0.9  # Of any one case in a group that has a floor.


@dataclass(frozen=True)
class Group:
    op: str
    title: str
    peers: tuple[str, ...]
    floor: float | None  # Of the geometric mean.


_DENSE = ("openblas", "mkl", "onednn", "eigen")
_SPARSE = ("mkl", "graphblas", "scipy", "pytorch")

GROUPS = (
    Group("matmul-large", "Large matmul", _DENSE, 0.95),
    Group("matmul-small", "Small, batched and thin matmul", _DENSE, 1.1),
    Group("sparse-dense", "Sparse x dense", _SPARSE, 1.4),
    Group("sparse-sparse", "Sparse x sparse, sorted", (*_SPARSE, "eigen"), 2.0),
    Group("sparse-vector", "Sparse x vector", (*_SPARSE, "eigen"), None),
    Group("dense-sparse", "Dense x sparse", _SPARSE, None),
    Group("read", "Reading Matrix Market", ("scipy",), 1.0),
)
