"""What the converted message-passing layers share: when they can run, and a call's graph."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric import EdgeIndex
from torch_geometric.nn import aggr

from ferrule.torch import _modules
from ferrule.torch._geometric import dense
from ferrule.torch._modules import Converted, is_plain

_REDUCTIONS: dict[type, str] = {
    aggr.SumAggregation: "sum",
    aggr.MeanAggregation: "mean",
    aggr.MaxAggregation: "max",
    aggr.MinAggregation: "min",
}
_LINEAR_LAYERS = dense.Linear, _modules.Linear
_STEPS = "message", "aggregate", "message_and_aggregate", "update", "edge_update"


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


def pair_of(x: Any) -> tuple[Any, Any]:
    """The features of the sources and of the targets."""
    return (x[0], x[1]) if isinstance(x, (tuple, list)) else (x, x)


def is_hooked(module: nn.Module) -> bool:
    hooks = nn.modules.module
    return bool(
        module._forward_hooks
        or module._forward_pre_hooks
        or module._backward_hooks
        or module._backward_pre_hooks
        or hooks._global_forward_hooks
        or hooks._global_forward_pre_hooks
    )


def is_bare(*layers: Any) -> bool:
    """Whether each is missing, or a linear layer whose live weights may be used in its place. A lazy
    one has a hook until it has run."""
    return all(
        layer is None
        or (type(layer) in _LINEAR_LAYERS and not layer._is_frozen and not is_hooked(layer))
        for layer in layers
    )


class Passing(Converted):
    aggr_module: Any

    @staticmethod
    def obstacle(module: Any) -> str:
        if type(module.aggr_module) not in _REDUCTIONS:
            return f"its aggregation is {module.aggr}, and not a sum, mean, maximum or minimum"
        if module.flow != "source_to_target":
            return f"its flow is {module.flow!r}"
        if module.node_dim not in (0, -2):
            return f"its node_dim is {module.node_dim}"
        own = [name for name in _STEPS if name in module.__dict__]
        return f"it has a {own[0]} of its own" if own else ""

    def _set_jittable_templates(self, raise_on_error: bool = False) -> None:
        """PyG has done that for its own class, and would undo `explain` if it did it again."""

    @property
    def _reduction(self) -> Any:
        return _REDUCTIONS[type(self.aggr_module)]

    def _is_watched(self: Any) -> bool:
        """Whether something expects to see the steps of message passing."""
        return bool(
            self._explain
            or self._propagate_forward_pre_hooks
            or self._propagate_forward_hooks
            or self._message_forward_pre_hooks
            or self._message_forward_hooks
            or self._aggregate_forward_pre_hooks
            or self._aggregate_forward_hooks
            or self._message_and_aggregate_forward_pre_hooks
            or self._message_and_aggregate_forward_hooks
            or self._edge_update_forward_pre_hooks
            or self._edge_update_forward_hooks
            or is_hooked(self.aggr_module)
        )

    def _graph(self, x: Any, edge_index: Any, size: Any, *others: Tensor | None) -> Graph | None:
        """None for a call that is left to PyG. `others` are the call's other values."""
        source, target = pair_of(x)
        if (
            not self._can_run(source, target, *others)
            or source.ndim != 2
            or (target is not None and target.ndim != 2)
            or self.obstacle(self)
            or self._is_watched()
        ):
            return None
        rows = None if target is None else target.shape[0]
        return graph_of(edge_index, source.shape[0], rows, size, source.dtype)


def graph_of(
    edge_index: Any, sources: int, targets: int | None, size: Any, dtype: torch.dtype
) -> Graph | None:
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
    return Graph(edge_index, targets)


def _is_adjacency(matrix: Any, dtype: torch.dtype) -> bool:
    return (
        type(matrix) is Tensor
        and matrix.is_cpu
        and matrix.layout in (torch.sparse_csr, torch.sparse_coo)
        and matrix.ndim == 2
        and matrix.dense_dim() == 0
        and matrix.dtype is dtype
        and not matrix.requires_grad
    )


def _edges_of(matrix: Tensor) -> Graph:
    """Its rows are the targets."""
    if matrix.layout is torch.sparse_coo:
        matrix = matrix.coalesce()
        edge_index = matrix.indices().flip(0)
    else:
        starts, sources = matrix.crow_indices(), matrix.col_indices()
        if starts[0] != 0 or starts[-1] != len(sources) or bool((starts[1:] < starts[:-1]).any()):
            raise ValueError("argument 'edge_index': got row pointers that do not fit its columns")
        edge_index = torch._convert_indices_from_csr_to_coo(starts, sources, transpose=True)
    values = matrix.values()
    are_ones = len(values) == 0 or all(end == 1 for end in values.aminmax())
    return Graph(edge_index, matrix.shape[0], True, None if are_ones else values)
