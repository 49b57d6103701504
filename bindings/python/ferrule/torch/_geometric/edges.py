"""The graph of a call, from any of the forms that PyG takes."""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch_geometric import EdgeIndex

from ferrule.torch._modules import is_plain


class Graph(NamedTuple):
    edge_index: Tensor
    targets: int
    is_adjacency: bool = False
    values: Tensor | None = None  # Of an adjacency, unless they are all 1.

    def weights(self, edge_weight: Tensor | None) -> Tensor | None:
        """Beside an adjacency, PyG ignores the argument."""
        if self.is_adjacency or edge_weight is None:
            return self.values
        return self.checked("edge_weight", edge_weight).reshape(self.edge_index.shape[1])

    def checked(self, name: str, rows: Tensor) -> Tensor:
        count = self.edge_index.shape[1]
        if rows.shape[:1] != (count,):
            raise ValueError(
                f"argument '{name}': got shape {list(rows.shape)}, expected a row for each of the "
                f"{count} edges"
            )
        return rows


def graph_of(
    edge_index: Any, sources: int, targets: int | None, size: Any, dtype: torch.dtype
) -> Graph | None:
    """None for a form that is left to PyG."""
    if isinstance(edge_index, EdgeIndex):
        size, edge_index = edge_index.sparse_size(), edge_index.as_tensor()
    is_list = is_plain(edge_index)
    if not is_list:
        if not _is_adjacency(edge_index, dtype):
            return None
        size = edge_index.shape[::-1]
    if size is not None:
        targets = size[1] if targets is None else targets
        if size[0] not in (None, sources) or size[1] not in (None, targets):
            return None  # For PyG's error.
    targets = sources if targets is None else targets
    if not is_list:
        return _edges_of(edge_index)
    if edge_index.dtype not in (torch.int64, torch.int32):
        raise TypeError(
            f"argument 'edge_index': got dtype {edge_index.dtype}, expected int64 or int32"
        )
    if edge_index.ndim != 2 or edge_index.shape[0] != 2:
        raise ValueError(
            f"argument 'edge_index': got shape {list(edge_index.shape)}, expected [2, edges]"
        )
    if not torch.compiler.is_compiling() and edge_index.is_inference() and torch.is_grad_enabled():
        edge_index = edge_index.clone()  # Autograd cannot save the original.
    return Graph(edge_index, targets)


def _is_adjacency(matrix: Any, dtype: torch.dtype) -> bool:
    return (
        type(matrix) is Tensor
        and matrix.is_cpu
        and matrix.layout in (torch.sparse_csr, torch.sparse_coo)
        # Coalescing would reorder the edges under their features.
        and (matrix.layout is torch.sparse_csr or matrix.is_coalesced())
        and matrix.ndim == 2
        and matrix.dense_dim() == 0
        and matrix.dtype is dtype
        and not matrix.requires_grad
    )


def _edges_of(matrix: Tensor) -> Graph:
    """Its rows are the targets."""
    if matrix.layout is torch.sparse_coo:
        edge_index = matrix.indices().flip(0)
    else:
        starts, sources = matrix.crow_indices(), matrix.col_indices()
        if starts[0] != 0 or starts[-1] != len(sources) or bool((starts[1:] < starts[:-1]).any()):
            raise ValueError("argument 'edge_index': got row pointers that do not fit its columns")
        edge_index = torch._convert_indices_from_csr_to_coo(starts, sources, transpose=True)
    values = matrix.values()
    are_ones = len(values) == 0 or all(end == 1 for end in values.aminmax())
    return Graph(edge_index, matrix.shape[0], True, None if are_ones else values)
