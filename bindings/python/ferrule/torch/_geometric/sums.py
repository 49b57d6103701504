"""PyG's layers that sum their neighbours, or take their mean, maximum or minimum."""

from typing import Any, NamedTuple

import torch
import torch_geometric.nn as pyg
from torch import Tensor, nn
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from ferrule.torch._geometric.dense import linear
from ferrule.torch._geometric.edges import Graph
from ferrule.torch._geometric.passing import Passing, is_bare, is_hooked, is_unhooked, pair_of
from ferrule.torch.generated import ops


def _own_copy(x: Tensor) -> Tensor:
    """For the gradient to read. PyG's reads the gathered rows, so callers may change x in place."""
    return x.clone() if torch.is_grad_enabled() else x


class _Sum(NamedTuple):
    """A call of `aggregate` that waits for its features."""

    edge_index: Tensor
    weight: Tensor | None
    reduce: Any
    size: int
    self_loops: bool = False

    def of(self, x: Tensor, bias: Tensor | None = None) -> Tensor:
        if not self.is_linear() or (self.weight is not None and self.weight.requires_grad):
            x = _own_copy(x)
        return ops.aggregate(x, *self, bias=bias)

    def is_linear(self) -> bool:
        return self.reduce not in ("max", "min")

    def is_cheaper_after(self, x: Tensor, weight: Tensor) -> bool:
        """Whether summing the product with this weight moves less than summing x does. Only the
        product is sure to need a gradient, which takes a second pass."""
        passes = 2 if torch.is_grad_enabled() and not x.requires_grad else 1
        return x.shape[0] <= self.size and passes * weight.shape[0] <= weight.shape[1]

    def with_weights(self, x: Tensor) -> "_Sum":
        """With a weight for each edge in place of the rule for a symmetric sum."""
        if self.reduce != "symmetric":
            return self
        ones = x.new_ones(self.edge_index.shape[1] + (self.size if self.self_loops else 0))
        weight = ops.normalize_edges(ones, self.edge_index, self.size, self.self_loops)
        return _Sum(self.edge_index, weight, "sum", self.size, self.self_loops)


def _normalised(
    layer: Any, graph: Graph, x: Tensor, edge_weight: Tensor | None, loop_weight: float | None
) -> _Sum:
    """As `gcn_norm`. `loop_weight` is that of the self loops that are added, if any are."""
    index, nodes, reduce = graph.edge_index, graph.targets, layer._reduction
    weight = graph.weights(edge_weight)
    if not layer.normalize:
        return _Sum(index, weight, reduce, nodes)
    has_loops = loop_weight is not None
    if loop_weight is not None and graph.is_adjacency:
        if weight is not None or loop_weight != 1 or bool((index[0] == index[1]).any()):
            weight = x.new_ones(index.shape[1]) if weight is None else weight
            loops = x.new_full((nodes + 1,), loop_weight)
            weight = torch.cat([weight, loops.index_add(0, _loop_places(graph), weight)[:-1]])
    elif loop_weight is not None and weight is not None:  # An edge list's own loop stays as it is.
        loops = x.new_full((nodes + 1,), loop_weight)
        weight = torch.cat([weight, loops.index_put((_loop_places(graph),), weight)[:-1]])
    if weight is not None:
        weight = ops.normalize_edges(weight, index, nodes, has_loops)
        return _Sum(index, weight, reduce, nodes, has_loops)
    plain = _Sum(index, None, "symmetric", nodes, has_loops)
    return plain if reduce == "sum" else plain.with_weights(x)._replace(reduce=reduce)


def _loop_places(graph: Graph) -> Tensor:
    """The node of each self loop, and for the other edges one past the last."""
    sources, targets = graph.edge_index
    return torch.where(sources == targets, targets, graph.targets).clamp(0, graph.targets)


class _Normalising(Passing):
    """With PyG's own cache, which keeps the first graph whatever later calls pass."""

    _cached_edge_index: Any

    def _sum(
        self, x: Any, edge_index: Any, edge_weight: Tensor | None, improved: bool, *others: Any
    ) -> _Sum | None:
        cache = self._cached_edge_index if self.normalize else None
        edge_index, edge_weight = (edge_index, edge_weight) if cache is None else cache
        graph = self._graph(x, edge_index, None, edge_weight, *others)
        if graph is None or isinstance(x, (tuple, list)):
            return None
        if cache is not None:
            return _Sum(graph.edge_index, graph.weights(edge_weight), self._reduction, x.shape[0])
        loop_weight = (2.0 if improved else 1.0) if self.add_self_loops else None
        total = _normalised(self, graph, x, edge_weight, loop_weight)
        if not (self.normalize and self.cached):
            return total
        total.with_weights(x)  # A bad graph raises here, and is not cached.
        options = x.shape[0], improved, self.add_self_loops, self.flow, x.dtype
        self._cached_edge_index = gcn_norm(edge_index, edge_weight, *options)
        return self._sum(x, None, None, improved, *others)


class GCNConv(_Normalising, pyg.GCNConv):
    def forward(self, x: Tensor, edge_index: Any, edge_weight: Tensor | None = None) -> Tensor:
        lin, bias = self.lin, self.bias
        total = self._sum(x, edge_index, edge_weight, self.improved, bias)
        if total is None:
            return super().forward(x, edge_index, edge_weight)
        if total.is_linear() and is_bare(lin) and not total.is_cheaper_after(x, lin.weight):
            return linear(total.of(x), lin.weight, bias)
        return total.of(lin(x), bias)


class LGConv(Passing, pyg.LGConv):
    def forward(self, x: Tensor, edge_index: Any, edge_weight: Tensor | None = None) -> Tensor:
        graph = (
            None if isinstance(x, (tuple, list)) else self._graph(x, edge_index, None, edge_weight)
        )
        if graph is None:
            return super().forward(x, edge_index, edge_weight)
        return _normalised(self, graph, x, edge_weight, None).of(x)


class APPNP(_Normalising, pyg.APPNP):
    def forward(self, x: Tensor, edge_index: Any, edge_weight: Tensor | None = None) -> Tensor:
        total = self._sum(x, edge_index, edge_weight, False)
        if total is None:
            return super().forward(x, edge_index, edge_weight)
        start, kept = self.alpha * x, 1 - self.alpha
        is_dropping = self.training and self.dropout > 0
        if is_dropping:
            total = total.with_weights(x)
        weight = total.weight
        for _ in range(self.K):
            if is_dropping:
                weight = x.new_ones(total.edge_index.shape[1]) if weight is None else weight
                weight = nn.functional.dropout(weight, self.dropout)
            step = total._replace(weight=weight)
            x = step.of(x * kept, start) if total.is_linear() else step.of(x) * kept + start
        return x


def _with_root(
    total: _Sum, source: Tensor, target: Tensor | None, lin: Any, root: Any | None
) -> Tensor:
    """lin(total(source)) + root(target)"""
    root = None if target is None else root
    if total.is_linear() and is_bare(lin, root) and total.is_cheaper_after(source, lin.weight):
        rest = lin.bias if root is None or target is None else linear(target, root.weight, lin.bias)
        return total.of(linear(source, lin.weight, None), rest)
    result: Tensor = lin(total.of(source))
    return result if root is None else result + root(target)


class SAGEConv(Passing, pyg.SAGEConv):
    def forward(self, x: Any, edge_index: Any, size: Any = None) -> Tensor:
        graph = self._graph(x, edge_index, size)
        if graph is None:
            return super().forward(x, edge_index, size)
        source, target = pair_of(x)
        if self.project:
            source = self.lin(source).relu()
        total = _Sum(graph.edge_index, graph.values, self._reduction, graph.targets)
        result = _with_root(
            total, source, target, self.lin_l, self.lin_r if self.root_weight else None
        )
        return nn.functional.normalize(result, dim=-1) if self.normalize else result


class GraphConv(Passing, pyg.GraphConv):
    def forward(
        self, x: Any, edge_index: Any, edge_weight: Tensor | None = None, size: Any = None
    ) -> Tensor:
        graph = self._graph(x, edge_index, size, edge_weight)
        if graph is None:
            return super().forward(x, edge_index, edge_weight, size)
        total = _Sum(graph.edge_index, graph.weights(edge_weight), self._reduction, graph.targets)
        return _with_root(total, *pair_of(x), self.lin_rel, self.lin_root)


def _own_share(eps: Tensor, target: Tensor | None) -> Tensor | None:
    if target is None:
        return None
    is_zero = not (eps.requires_grad or torch.compiler.is_compiling()) and eps.item() == 0
    return target if is_zero else (1 + eps) * target


def _has_one_width(source: Tensor, target: Tensor | None) -> bool:
    return target is None or target.shape[1] == source.shape[1]


def _is_plain_sequence(module: nn.Module) -> bool:
    return type(module) is nn.Sequential and len(module) > 0 and not is_hooked(module)


class GINConv(Passing, pyg.GINConv):
    def forward(self, x: Any, edge_index: Any, size: Any = None) -> Tensor:
        graph, (source, target) = self._graph(x, edge_index, size, None, self.eps), pair_of(x)
        if graph is None or not _has_one_width(source, target):
            return super().forward(x, edge_index, size)
        total = _Sum(graph.edge_index, graph.values, self._reduction, graph.targets)
        first, *rest = self.nn if _is_plain_sequence(self.nn) else [self.nn]
        if not (
            target is source
            and is_bare(first)
            and total.is_linear()
            and first.weight.shape[0] < source.shape[1]
            and total.is_cheaper_after(source, first.weight)
        ):
            return self.nn(total.of(source, _own_share(self.eps, target)))
        product = linear(source, first.weight, None)
        own = _own_share(self.eps, product)
        result = total.of(product, own if first.bias is None else own + first.bias)
        for module in rest:
            result = module(result)
        return result


class GINEConv(Passing, pyg.GINEConv):
    _multiplies_by_adjacency = False

    def forward(
        self, x: Any, edge_index: Any, edge_attr: Tensor | None = None, size: Any = None
    ) -> Tensor:
        graph = self._graph(x, edge_index, size, edge_attr, self.eps)
        (source, target), lin = pair_of(x), self.lin
        if (
            graph is None
            or edge_attr is None
            or edge_attr.ndim != 2
            or not _has_one_width(source, target)
            or source.shape[1] != (edge_attr.shape[1] if lin is None else lin.out_channels)
        ):
            return super().forward(x, edge_index, edge_attr, size)
        features, projection = graph.checked("edge_attr", edge_attr), None
        if lin is not None and is_unhooked(lin):
            source, projection = source + lin.bias, lin.weight
        else:
            source, features = _own_copy(source), features if lin is None else lin(features)
        total = ops.aggregate(
            source,
            graph.edge_index,
            reduce=self._reduction,
            size=graph.targets,
            negative_slope=0.0,
            bias=_own_share(self.eps, target),
            edge_features=features,
            projection=projection,
        )
        return self.nn(total)
