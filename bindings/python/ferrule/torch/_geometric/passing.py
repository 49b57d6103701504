"""Which layers and calls Ferrule takes, and which it leaves to PyG."""

from typing import Any

from torch import Tensor, nn
from torch_geometric.nn import aggr

from ferrule.torch import _modules
from ferrule.torch._geometric import dense
from ferrule.torch._geometric.edges import Graph, graph_of

_REDUCTIONS: dict[type, str] = {
    aggr.SumAggregation: "sum",
    aggr.MeanAggregation: "mean",
    aggr.MaxAggregation: "max",
    aggr.MinAggregation: "min",
}
_LINEAR_LAYERS = dense.Linear, _modules.Linear
_STEPS = "message", "aggregate", "message_and_aggregate", "update", "edge_update"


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


def is_unhooked(layer: Any) -> bool:
    """Whether it is a linear layer whose weights may be used in its place. A lazy one has a hook
    until it has run."""
    return type(layer) in _LINEAR_LAYERS and not is_hooked(layer)


def is_bare(*layers: Any) -> bool:
    """Whether each is missing, or such a layer that has no packed weights to gain from."""
    return all(layer is None or (is_unhooked(layer) and not layer._is_frozen) for layer in layers)


class Passing(dense.Geometric):
    _multiplies_by_adjacency = True  # In PyG, unless `fuse` is off.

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

    def _is_watched(self) -> bool:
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

    def _graph(
        self, x: Any, edge_index: Any, size: Any, by_edge: Tensor | None = None, *others: Any
    ) -> Graph | None:
        """None for a call that is left to PyG. `by_edge` and `others` are its other values."""
        source, target = pair_of(x)
        if (
            not self._can_run(source, target, by_edge, *others)
            or source.ndim != 2
            or (target is not None and target.ndim != 2)
            or self.obstacle(self)
            or self._is_watched()
        ):
            return None
        rows = None if target is None else target.shape[0]
        graph = graph_of(edge_index, source.shape[0], rows, size, source.dtype)
        if graph is None or (
            graph.is_adjacency and self._multiplies_by_adjacency and not self.fuse
        ):
            return None
        is_broadcast = by_edge is not None and (by_edge.ndim == 0 or by_edge.shape[0] == 1)
        return None if is_broadcast and graph.edge_index.shape[1] != 1 else graph
