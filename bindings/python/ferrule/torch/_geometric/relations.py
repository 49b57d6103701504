"""RGCNConv. The edges of one relation into one node are combined first, so there is a product only
for each such pair that has edges."""

from typing import Any, NamedTuple

import torch
import torch_geometric.nn as pyg
from torch import Tensor
from torch.utils.weak import WeakIdKeyDictionary

from ferrule.torch._geometric.dense import linear
from ferrule.torch._geometric.edges import Graph, graph_of
from ferrule.torch._geometric.passing import Passing, pair_of
from ferrule.torch._modules import is_plain
from ferrule.torch.generated import ops


class _Pairs(NamedTuple):
    """The pairs of a relation and a target, in that order."""

    given: tuple[Tensor, Tensor, tuple[int, int]]  # Copies of what they were found from.
    edge_index: Tensor  # From the sources to the pairs.
    offsets: Tensor  # Where each relation's pairs start.
    targets: Tensor


_kept: Any = WeakIdKeyDictionary()  # type: ignore[no-untyped-call]


def _check_range(name: str, what: str, numbers: Tensor, count: int) -> None:
    for number in map(int, numbers.aminmax() if len(numbers) > 0 else ()):
        if not 0 <= number < count:
            raise ValueError(
                f"argument '{name}': got {what} {number}, expected one in [0, {count})"
            )


@torch.compiler.disable
def _pairs_of(graph: Graph, edge_type: Tensor, relations: int) -> _Pairs:
    """They are kept while `edge_type` lives, and used while all indices compare equal."""
    index, sizes = graph.edge_index, (graph.targets, relations)
    known: _Pairs | None = _kept.get(edge_type)
    if known is not None and known.given[2] == sizes:
        pairs = zip(known.given[:2], (index, edge_type), strict=True)
        if all(a.dtype == b.dtype and torch.equal(a, b) for a, b in pairs):
            return known
    _check_range("edge_type", "type", edge_type, relations)
    _check_range("edge_index", "target", index[1], graph.targets)
    with torch.inference_mode(False):
        step = max(graph.targets, 1)
        keys, numbers = torch.unique(edge_type.long() * step + index[1], return_inverse=True)
        found = _kept[edge_type] = _Pairs(
            (index.clone(), edge_type.clone(), sizes),
            torch.stack([index[0].long(), numbers]),
            torch.searchsorted(keys, torch.arange(relations + 1) * step),
            keys % step,
        )
    return found


class RGCNConv(Passing, pyg.RGCNConv):
    def forward(self, x: Any, edge_index: Any, edge_type: Tensor | None = None) -> Tensor:
        source, target = pair_of(x)
        if x is None:
            source = target = torch.arange(self.in_channels_l)
        graph = self._relations(source, target, edge_index, edge_type)
        if graph is None or edge_type is None:
            return super().forward(x, edge_index, edge_type)
        pairs = _pairs_of(graph, graph.checked("edge_type", edge_type), self.num_relations)
        weight, root, bias = self.weight, self.root, self.bias
        if self.num_bases is not None:
            weight = (self.comp @ weight.flatten(1)).unflatten(1, weight.shape[1:])
        count = pairs.targets.shape[0]
        if source.is_floating_point():
            rows = ops.aggregate(source, pairs.edge_index, None, self._reduction, count)
            rows = _products(rows, pairs.offsets, weight)
            rest = bias if root is None else linear(target, root.T, bias)
        else:  # Each node has a row of its own in each relation's weight.
            sources, numbers = pairs.edge_index
            _check_range("edge_index", "source", sources, source.shape[0])
            _check_range("x", "node", source, weight.shape[1])
            index = torch.stack([edge_type * weight.shape[1] + source[sources], numbers])
            rows = ops.aggregate(weight.flatten(0, 1), index, None, self._reduction, count)
            rest = bias if root is None else root[target] if bias is None else root[target] + bias
        result = ops.segment_reduce(rows, pairs.targets, graph.targets)
        result = result.to(torch.promote_types(result.dtype, torch.get_default_dtype()))
        return result if rest is None else result + rest

    def _relations(self, source: Any, target: Any, edge_index: Any, edge_type: Any) -> Graph | None:
        if not (is_plain(source) and is_plain(target) and is_plain(edge_type)):
            return None
        if source.is_floating_point():
            graph = self._graph((source, target), edge_index, None, None, self.weight)
        elif (
            source.dtype is target.dtype is torch.int64
            and source.ndim == target.ndim == 1
            and self.num_blocks is None
            and self._can_run(self.weight)
            and not (self.obstacle(self) or self._is_watched())
        ):
            graph = graph_of(edge_index, source.shape[0], target.shape[0], None, self.weight.dtype)
        else:
            return None
        has_types = edge_type.ndim == 1 and edge_type.dtype in (torch.int64, torch.int32)
        return graph if graph is not None and has_types and not graph.is_adjacency else None


def _products(rows: Tensor, offsets: Tensor, weight: Tensor) -> Tensor:
    if weight.ndim == 3:
        return ops.segment_matmul(rows, offsets, weight)
    # Each block of each relation's matrix has a segment of its own.
    count, (_, blocks, depth, width) = rows.shape[0], weight.shape
    apart = rows.view(count, blocks, depth).transpose(0, 1).flatten(0, 1)
    starts = (torch.arange(blocks).unsqueeze(1) * count + offsets[:-1]).flatten()
    ends = torch.cat([starts, offsets[-1:] * blocks])
    products = ops.segment_matmul(apart, ends, weight.transpose(0, 1).flatten(0, 1))
    return products.view(blocks, count, width).transpose(0, 1).flatten(1)
