"""PyG's layers of attention over a node's edges."""

from typing import Any

import torch
import torch_geometric.nn as pyg
from torch import Tensor, nn

from ferrule.torch._autograd import new_seed
from ferrule.torch._geometric.dense import linear
from ferrule.torch._geometric.edges import Graph
from ferrule.torch._geometric.passing import Passing, is_unhooked, pair_of
from ferrule.torch.generated import ops

_FILLS: dict[str, Any] = {"add": "sum", "sum": "sum", "mean": "mean", "max": "max", "min": "min"}


class _Attending(Passing):
    _multiplies_by_adjacency = False

    def _in_heads(self, rows: Tensor) -> Tensor:
        return rows.view(rows.shape[0], self.heads, self.out_channels)

    def _attend(
        self,
        graph: Graph,
        key: Tensor,
        value: Tensor,
        query: Tensor | None,
        bias: Tensor | None,
        scale: float = 1.0,
        edge_values: bool = False,
        **scoring: Any,
    ) -> Tensor:
        """With the heads joined or averaged. `scoring` are arguments of `edge_scores`."""
        index, size = graph.edge_index, graph.targets
        p = self.dropout if self.training else 0.0
        adds_bias = bias is not None and (self.concat or self.heads == 1)
        own = bias.unflatten(-1, value.shape[1:]) if bias is not None and adds_bias else None
        if self._reduction == "sum":
            seed = new_seed() if p > 0 else None
            result = ops.graph_attention(
                *(key, index, value, query, size),
                scale=scale,
                edge_values=edge_values,
                dropout_p=p,
                seed=seed,
                bias=own,
                **scoring,
            )
        else:
            scores = scale * ops.edge_scores(key, index, query, size, **scoring)
            has_loops = scoring.get("self_loops", False)
            targets = index[1]
            if has_loops:
                loops = torch.arange(min(key.shape[0], size), dtype=index.dtype)
                targets = torch.cat([_without_loops(graph), loops])
            weights = nn.functional.dropout(ops.segment_softmax(scores, targets, size + 1), p)
            parts = {k: scoring[k] for k in ("edge_features", "projection") if edge_values}
            result = ops.aggregate(
                value, index, weights, self._reduction, size, has_loops, bias=own, **parts
            )
        joined = result.flatten(1) if self.concat or self.heads == 1 else result.mean(1)
        return joined if bias is None or adds_bias else joined + bias

    def _projected(self, features: Tensor | None) -> dict[str, Any]:
        if features is None or is_unhooked(self.lin_edge):
            weight = None if features is None else self.lin_edge.weight
            return {"edge_features": features, "projection": weight}
        return {"edge_features": self._in_heads(self.lin_edge(features)), "projection": None}


def _without_loops(graph: Graph) -> Tensor:
    """The targets, with one past the last for each self loop."""
    sources, targets = graph.edge_index
    return torch.where(sources == targets, graph.targets, targets)


class _Additive(_Attending):
    """GAT and GATv2."""

    @staticmethod
    def obstacle(module: Any) -> str:
        fill = module.fill_value
        if isinstance(fill, str) and fill not in _FILLS and module.edge_dim is not None:
            return f"its fill_value is {fill!r}"
        return Passing.obstacle(module)

    def _features(self, graph: Graph, sources: int, given: Tensor | None) -> Tensor | None:
        """With rows for the self loops."""
        if given is None or self.lin_edge is None:
            return None
        given = graph.checked("edge_attr", given)
        features: Tensor = given.unsqueeze(1) if given.ndim == 1 else given
        if not self.add_self_loops:
            return features
        count, fill = min(sources, graph.targets), self.fill_value
        if isinstance(fill, str):
            targets = _without_loops(graph).clamp(0, graph.targets)  # Attention checks them.
            loops = ops.segment_reduce(features, targets, graph.targets + 1, _FILLS[fill])[:count]
        else:
            one = torch.as_tensor(1.0 if fill is None else fill, dtype=features.dtype)
            loops = (one.unsqueeze(-1) if given.ndim == 1 else one).expand(count, features.shape[1])
        return torch.cat([features, loops])

    def _addend(self, target: Tensor | None) -> Tensor | None:
        bias: Tensor | None = self.bias
        if self.res is None or target is None:
            return bias
        residual: Tensor = self.res(target)
        return residual if bias is None else residual + bias


def _by_heads(vectors: Tensor) -> Tensor:
    """From [..., heads, channels], a linear layer's weight for each head's dot product."""
    heads, channels = vectors.shape[-2:]
    apart = torch.eye(heads, dtype=vectors.dtype).unsqueeze(2)
    return (vectors.unsqueeze(-3) * apart).reshape(-1, heads * channels)


class GATConv(_Additive, pyg.GATConv):
    def forward(
        self,
        x: Any,
        edge_index: Any,
        edge_attr: Tensor | None = None,
        size: Any = None,
        return_attention_weights: bool | None = None,
    ) -> Any:
        graph = self._graph(x, edge_index, size, edge_attr, self.att_src)
        if graph is None or return_attention_weights is not None:
            return super().forward(x, edge_index, edge_attr, size, return_attention_weights)
        (source, target), lin = pair_of(x), self.lin
        addend = self._addend(target)
        value = (self.lin_src if lin is None else lin)(source)
        if lin is not None and target is source:
            both = linear(value, _by_heads(torch.cat([self.att_src, self.att_dst])), None)
            of_source, of_target = both.split(self.heads, 1)
        else:
            of_source, of_target = linear(value, _by_heads(self.att_src), None), None
            if target is not None:
                own = (self.lin_dst if lin is None else lin)(target)
                of_target = linear(own, _by_heads(self.att_dst), None)
        features, projection = self._features(graph, source.shape[0], edge_attr), None
        if features is not None and is_unhooked(self.lin_edge):
            projection = _by_heads(self.att_edge) @ self.lin_edge.weight
        elif features is not None:
            features = linear(self.lin_edge(features), _by_heads(self.att_edge), None)
        return self._attend(
            *(graph, of_source, self._in_heads(value), None, addend),
            self_loops=self.add_self_loops,
            negative_slope=self.negative_slope,
            target_features=of_target,
            edge_features=features,
            projection=projection,
        )


class GATv2Conv(_Additive, pyg.GATv2Conv):
    def forward(
        self,
        x: Any,
        edge_index: Any,
        edge_attr: Tensor | None = None,
        return_attention_weights: bool | None = None,
    ) -> Any:
        graph, (source, target) = self._graph(x, edge_index, None, edge_attr, self.att), pair_of(x)
        if (
            graph is None
            or target is None
            or return_attention_weights is not None
            or (edge_attr is not None and self.lin_edge is None)
        ):
            return super().forward(x, edge_index, edge_attr, return_attention_weights)
        addend = self._addend(target)
        left = self._in_heads(self.lin_l(source))
        is_shared = self.share_weights and target is source
        return self._attend(
            *(graph, left, left, self.att.squeeze(0), addend),
            self_loops=self.add_self_loops,
            negative_slope=self.negative_slope,
            target_features=left if is_shared else self._in_heads(self.lin_r(target)),
            **self._projected(self._features(graph, source.shape[0], edge_attr)),
        )


class TransformerConv(_Attending, pyg.TransformerConv):
    def forward(
        self,
        x: Any,
        edge_index: Any,
        edge_attr: Tensor | None = None,
        return_attention_weights: bool | None = None,
    ) -> Any:
        graph, (source, target) = self._graph(x, edge_index, None, edge_attr), pair_of(x)
        if (
            graph is None
            or target is None
            or return_attention_weights is not None
            or (edge_attr is None) != (self.lin_edge is None)
            or (edge_attr is not None and edge_attr.ndim != 2)
        ):
            return super().forward(x, edge_index, edge_attr, return_attention_weights)
        query = self._in_heads(self.lin_query(target))
        key, value = self._in_heads(self.lin_key(source)), self._in_heads(self.lin_value(source))
        skip = self.lin_skip(target) if self.root_weight else None
        is_gated = skip is not None and self.lin_beta is not None
        result = self._attend(
            *(graph, key, value, query, None if is_gated else skip),
            scale=self.out_channels**-0.5,
            edge_values=edge_attr is not None,
            **self._projected(None if edge_attr is None else graph.checked("edge_attr", edge_attr)),
        )
        if skip is None or not is_gated:
            return result
        share = self.lin_beta(torch.cat([result, skip, result - skip], -1)).sigmoid()
        return torch.lerp(result, skip, share)
