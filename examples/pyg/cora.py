"""Trains a PyTorch Geometric model on Cora twice: as it is, and with one line added."""

import argparse
import statistics
import time
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F  # noqa: N812
from torch_geometric.data import Data
from torch_geometric.datasets import Planetoid
from torch_geometric.nn import GATConv, GCNConv, SAGEConv
from torch_geometric.transforms import NormalizeFeatures

import ferrule as fr
import ferrule.torch as ft


class Net(torch.nn.Module):
    def __init__(self, kind: str, features: int, classes: int) -> None:
        super().__init__()
        if kind == "gat":
            self.conv1 = GATConv(features, 8, heads=8, dropout=0.6)
            self.conv2 = GATConv(64, classes, dropout=0.6)
        else:
            layer = {"gcn": GCNConv, "sage": SAGEConv}[kind]
            self.conv1, self.conv2 = layer(features, 16), layer(16, classes)

    def forward(self, x: torch.Tensor, edge_index: torch.Tensor) -> Any:
        x = F.dropout(self.conv1(x, edge_index).relu(), 0.5, self.training)
        return self.conv2(x, edge_index)


def train(kind: str, data: Any, epochs: int, with_ferrule: bool) -> tuple[float, float]:
    """The test accuracy, and the seconds that an epoch takes."""
    model = Net(kind, data.num_features, int(data.y.max()) + 1)
    if with_ferrule:
        model = ft.convert(model)  # The one line.
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01, weight_decay=5e-4)
    times = []
    for _ in range(epochs):
        start = time.perf_counter()
        optimizer.zero_grad()
        out = model(data.x, data.edge_index)
        F.cross_entropy(out[data.train_mask], data.y[data.train_mask]).backward()
        optimizer.step()
        times.append(time.perf_counter() - start)
    with torch.no_grad():
        is_right = model.eval()(data.x, data.edge_index).argmax(1) == data.y
    return float(is_right[data.test_mask].float().mean()), statistics.median(times)


def read(folder: Path) -> Any:
    def matrix(name: str) -> torch.Tensor:
        found = fr.read(folder / f"{name}.mtx", "float32")
        return ft.to_dense(found) if isinstance(found, fr.CSR) else torch.from_numpy(found)

    features, adjacency = matrix("features"), matrix("adjacency")
    labels, train_nodes, test_nodes = (
        torch.from_numpy(fr.read(folder / f"{name}.npy", "int64"))
        for name in ("labels", "train", "test")
    )
    edge_index = adjacency.nonzero().T.contiguous()
    return Data(features, edge_index, y=labels, train_mask=train_nodes, test_mask=test_nodes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="with adjacency.mtx, features.mtx, labels.npy, train.npy and test.npy; "
        "without it, PyG downloads Cora into ./Planetoid",
    )
    parser.add_argument("--model", choices=("gcn", "sage", "gat"), default="gcn")
    parser.add_argument("--epochs", type=int, default=200)
    parser.add_argument("--seeds", type=int, default=1, help="how many runs to average")
    options = parser.parse_args()
    if min(options.epochs, options.seeds) < 1:
        parser.error("--epochs and --seeds must be 1 or more")
    try:
        data = read(options.folder) if options.folder else Planetoid("Planetoid", "Cora")[0]
    except (OSError, ValueError) as error:
        parser.error(str(error))
    data = NormalizeFeatures()(data)
    for name in "PyG", "Ferrule":
        runs = []
        for seed in range(options.seeds):
            torch.manual_seed(seed)
            runs.append(train(options.model, data, options.epochs, name == "Ferrule"))
        accuracy, seconds = map(statistics.mean, zip(*runs, strict=True))
        print(f"{name}: test accuracy {accuracy:.3f}, {seconds * 1e3:.1f} ms an epoch")


if __name__ == "__main__":
    main()
