#!/usr/bin/env python3
"""Trains the graph attention network of Velickovic et al. (ICLR 2018), with the paper's settings.

The sparse steps are Ferrule's; the dense ones, the parameters and the optimizer are PyTorch's.

GRAPH_DIR holds adjacency.mtx and features.mtx (sparse, in the coordinate format), labels.npy (a
class for each node), and train.npy, val.npy and test.npy (node numbers).
"""

import argparse
import copy
import math
import statistics
import sys
import time
import warnings
from pathlib import Path

import torch
from graph import Graph, read_graph
from torch import Tensor, nn

import ferrule.torch as ft

HEADS = 8
HIDDEN_UNITS = 8  # Of each head.
DROPOUT = 0.6
SLOPE = 0.2
LEARNING_RATE = 0.005
WEIGHT_DECAY = 5e-4
PATIENCE = 100  # Training stops after this many epochs without a better validation loss.


class Attention(nn.Module):
    """Each node takes a weighted mean of its neighbours, once for each head."""

    def __init__(self, inputs: int, heads: int, units: int) -> None:
        super().__init__()
        self.heads = heads
        self.weight = glorot((inputs, heads * units), inputs + units)
        self.score = glorot((heads, units, 2), units + 1)
        self.bias = nn.Parameter(torch.zeros(heads * units))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, edges: Tensor, x: Tensor) -> Tensor:
        if x.is_sparse_csr:
            # values and with_values bring any dense op to a sparse matrix's stored entries.
            h = ft.matmul(ft.with_values(x, self.dropout(ft.values(x))), self.weight)
        else:
            h = self.dropout(x) @ self.weight
        h = h.unflatten(1, (self.heads, -1)).transpose(0, 1)  # [heads, nodes, units]

        # Edge (i, j) scores own[i] + other[j], which is the product of (own[i], 1) and
        # (1, other[j]). From here on the heads are a batch of values on the graph's one pattern.
        own, other = (h @ self.score).unbind(-1)
        ones = torch.ones_like(own)
        scores = ft.sddmm(edges, torch.stack([own, ones], -1), torch.stack([ones, other], -1).mT)
        scores = ft.with_values(scores, nn.functional.leaky_relu(ft.values(scores), SLOPE))
        weights = ft.softmax(scores)
        weights = ft.with_values(weights, self.dropout(ft.values(weights)))
        return ft.spmm(weights, self.dropout(h)).transpose(0, 1).flatten(1) + self.bias


class Network(nn.Module):
    def __init__(self, features: int, classes: int) -> None:
        super().__init__()
        self.first = Attention(features, HEADS, HIDDEN_UNITS)
        self.second = Attention(HEADS * HIDDEN_UNITS, 1, classes)

    def forward(self, graph: Graph) -> Tensor:
        hidden = nn.functional.elu(self.first(graph.edges, graph.features))
        logits: Tensor = self.second(graph.edges, hidden)
        return logits


def glorot(shape: tuple[int, ...], fans: int) -> nn.Parameter:
    limit = math.sqrt(6 / fans)
    return nn.Parameter(torch.empty(shape).uniform_(-limit, limit))


@torch.no_grad()
def evaluate(network: Network, graph: Graph, nodes: Tensor) -> tuple[float, float]:
    """The loss and the accuracy on these nodes."""
    logits, labels = network.eval()(graph)[nodes], graph.labels[nodes]
    right = logits.argmax(1) == labels
    return nn.functional.cross_entropy(logits, labels).item(), right.float().mean().item()


def train(graph: Graph, seed: int, epochs: int) -> Network:
    """The network as it was at its lowest validation loss."""
    torch.manual_seed(seed)
    network = Network(graph.features.shape[1], int(graph.labels.max()) + 1)
    optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    best, best_loss, best_epoch = network, math.inf, 0
    start = time.perf_counter()
    for epoch in range(1, epochs + 1):
        optimizer.zero_grad()
        logits = network.train()(graph)[graph.train]
        loss = nn.functional.cross_entropy(logits, graph.labels[graph.train])
        if not loss.isfinite():
            raise ValueError("the loss is not finite; check the graph for NaN")
        torch.autograd.backward(loss)
        optimizer.step()

        val_loss, val_accuracy = evaluate(network, graph, graph.val)
        if val_loss < best_loss:
            best, best_loss, best_epoch = copy.deepcopy(network), val_loss, epoch
        if epoch % 100 == 0:
            log(
                f"epoch {epoch:4}  training loss {loss.item():.3f}  "
                f"validation loss {val_loss:.3f}, accuracy {val_accuracy:.3f}"
            )
        if epoch - best_epoch == PATIENCE:
            break
    log(f"{epoch} epochs in {time.perf_counter() - start:.1f} s")
    return best


def log(message: str) -> None:
    print(message, file=sys.stderr)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", metavar="GRAPH_DIR", type=Path, nargs="?")
    parser.add_argument("--seeds", type=positive, default=1, help="runs, from seed 0 (default: 1)")
    parser.add_argument("--epochs", type=positive, default=1000, help="at most (default: 1000)")
    options = parser.parse_args()
    if options.folder is None:
        parser.exit(2, parser.format_help())
    warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")

    accuracies = []
    try:
        graph = read_graph(options.folder)
        for seed in range(options.seeds):
            accuracies.append(evaluate(train(graph, seed, options.epochs), graph, graph.test)[1])
            log(f"seed {seed}: test accuracy {accuracies[-1]:.3f}")
    except (TypeError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")
    print(f"test accuracy {statistics.mean(accuracies):.3f}")


if __name__ == "__main__":
    main()
