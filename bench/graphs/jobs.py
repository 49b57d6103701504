"""The graphs, and the networks of three layers that train on them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import torch
from torch import Tensor, nn

from bench.graphs.geometric import pyg

DATA = Path(__file__).resolve().parents[3] / "shared/data"
WIDTH, CLASSES, HEADS, EDGE_WIDTH, RELATIONS = 64, 16, 4, 8, 8
GRAPHS_A_BATCH = 64
BATCHES = 150  # More than Ferrule keeps graphs, so each is fresh.


def _power_law(edges: int) -> tuple[Tensor, int]:
    """With 20 edges a node, in random order; a few nodes have thousands."""
    nodes, rng = edges // 20, np.random.default_rng(0)
    ends = rng.permutation(nodes)[(nodes * rng.random((2, edges)) ** 2).astype(np.int64)]
    return torch.from_numpy(ends), nodes


def _read(name: str) -> tuple[Tensor, int]:
    matrix = scipy.io.mmread(DATA / name).tocsr().tocoo()
    return torch.from_numpy(np.stack([matrix.row, matrix.col])).long(), matrix.shape[0]


def _molecules(rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    """A batch of trees of 10 to 40 nodes with a few more edges, and each node's graph."""
    sizes = rng.integers(10, 41, GRAPHS_A_BATCH)
    graph = np.repeat(np.arange(GRAPHS_A_BATCH), sizes)
    first = (np.cumsum(sizes) - sizes)[graph]
    later = np.flatnonzero(np.arange(len(graph)) > first)
    later = np.concatenate([later, rng.choice(later, len(later) // 8)])
    earlier = np.maximum(later - rng.integers(1, 6, len(later)), first[later])
    both = np.unique(np.concatenate([[later, earlier], [earlier, later]], 1), axis=1)
    return torch.from_numpy(np.ascontiguousarray(both)), torch.from_numpy(graph)


def batches_of(name: str) -> list[dict[str, Any]]:
    if name == "small":
        rng = np.random.default_rng(0)
        graphs = [(e, len(b), b) for e, b in (_molecules(rng) for _ in range(BATCHES))]
    else:
        files = {"astro-ph": "matrices/astro-ph.mtx.gz", "pubmed": "graphs/pubmed/adjacency.mtx.gz"}
        graphs = [(*(_read(files[name]) if name in files else _power_law(int(float(name)))), None)]  # type: ignore[list-item]
    return [
        {
            "x": torch.randn(nodes, WIDTH),
            "edge_index": edge_index,
            "batch": batch,
            "y": torch.randint(CLASSES, (nodes if batch is None else GRAPHS_A_BATCH,)),
        }
        for edge_index, nodes, batch in graphs
    ]


class Gated(pyg.nn.MessagePassing):
    """A layer such as users write, which `convert` does not know."""

    def __init__(self, size_in: int, size_out: int) -> None:
        super().__init__(aggr="sum")
        self.own, self.key, self.value = (nn.Linear(size_in, size_out) for _ in range(3))
        self.edge = nn.Linear(EDGE_WIDTH, size_out)

    def forward(self, x: Tensor, edge_index: Tensor, edge_attr: Tensor) -> Any:
        parts = {"key": self.key(x), "value": self.value(x), "edge": self.edge(edge_attr)}
        return self.own(x) + self.propagate(edge_index, **parts)

    def message(self, key_i: Tensor, value_j: Tensor, edge: Tensor) -> Tensor:
        return torch.sigmoid(key_i + edge) * value_j


class Rectified(pyg.nn.MessagePassing):
    """Another, as in the Open Graph Benchmark's examples."""

    def __init__(self, size_in: int, size_out: int) -> None:
        super().__init__(aggr="mean")
        self.node, self.edge = nn.Linear(size_in, size_out), nn.Linear(EDGE_WIDTH, size_out)

    def forward(self, x: Tensor, edge_index: Tensor, edge_attr: Tensor) -> Any:
        x = self.node(x)
        return x + self.propagate(edge_index, x=x, edge=self.edge(edge_attr))

    def message(self, x_j: Tensor, edge: Tensor) -> Tensor:
        return torch.relu(x_j + edge)


def _mlp(size_in: int, size_out: int) -> nn.Module:
    return nn.Sequential(nn.Linear(size_in, size_out), nn.ReLU(), nn.Linear(size_out, size_out))


def _in_heads(kind: Any) -> Callable[[int, int], Any]:
    return lambda a, b: kind(a, b // HEADS, HEADS) if b == WIDTH else kind(a, b)


# Each with what it takes for each edge.
LAYERS: dict[str, tuple[Callable[[int, int], Any], str]] = {
    "gcn": (pyg.nn.GCNConv, ""),
    "gcn-cached": (lambda a, b: pyg.nn.GCNConv(a, b, cached=True), ""),
    "sage": (pyg.nn.SAGEConv, ""),
    "sage-max": (lambda a, b: pyg.nn.SAGEConv(a, b, aggr="max"), ""),
    "graph": (pyg.nn.GraphConv, ""),
    "gin": (lambda a, b: pyg.nn.GINConv(_mlp(a, b)), ""),
    "gine": (lambda a, b: pyg.nn.GINEConv(_mlp(a, b), edge_dim=EDGE_WIDTH), "features"),
    "gat": (_in_heads(pyg.nn.GATConv), ""),
    "gatv2": (_in_heads(pyg.nn.GATv2Conv), ""),
    "transformer": (_in_heads(pyg.nn.TransformerConv), ""),
    "rgcn": (lambda a, b: pyg.nn.RGCNConv(a, b, RELATIONS), "types"),
    "lg": (lambda a, b: pyg.nn.LGConv(), ""),
    "appnp": (lambda a, b: pyg.nn.APPNP(4, 0.1), ""),
    "custom-gated": (Gated, "features"),
    "custom-relu": (Rectified, "features"),
}


class Network(nn.Module):
    def __init__(self, layer: str) -> None:
        super().__init__()
        sizes = [WIDTH, WIDTH, WIDTH, CLASSES]
        self.layers = nn.ModuleList(LAYERS[layer][0](*sizes[i : i + 2]) for i in range(3))
        self.first = nn.Identity() if [*self.parameters()] else nn.Linear(WIDTH, CLASSES)

    def forward(self, x: Tensor, graph: tuple[Any, ...], batch: Tensor | None) -> Any:
        x = self.first(x)
        for layer in self.layers[:-1]:
            x = layer(x, *graph).relu()
        x = self.layers[-1](x, *graph)
        return x if batch is None else pyg.nn.global_mean_pool(x, batch, GRAPHS_A_BATCH)
