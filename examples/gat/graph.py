"""A graph folder as torch tensors."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

import ferrule as fr
import ferrule.torch as ft


class Graph(NamedTuple):
    edges: Tensor  # CSR, with a loop at each node. Only its pattern counts.
    features: Tensor  # CSR; the magnitudes of each row add up to 1.
    labels: Tensor
    train: Tensor
    val: Tensor
    test: Tensor


def read_graph(folder: Path) -> Graph:
    adjacency = _read_matrix(folder / "adjacency.mtx")
    nodes = adjacency.shape[0]
    each_node = f"for each of the {nodes} nodes"
    _require(adjacency.shape[1] == nodes, folder / "adjacency.mtx", "a square matrix")
    features = _read_matrix(folder / "features.mtx")
    _require(features.shape[0] == nodes, folder / "features.mtx", f"a row {each_node}")
    labels = torch.from_numpy(fr.read(folder / "labels.npy", np.int64))
    _require(labels.shape == (nodes,), folder / "labels.npy", f"a class {each_node}")

    # The ops of ferrule.torch take a fr.CSR or a NumPy array as a constant, and give tensors.
    diagonal = np.arange(nodes, dtype=np.int32)
    loops = ft.coo_to_csr(diagonal, diagonal, torch.ones(nodes), (nodes, nodes))
    sums = ft.sum(ft.with_values(features, np.abs(features.data)), axis=1, keepdims=True)
    return Graph(
        ft.add(adjacency, loops),
        ft.multiply(features, torch.where(sums > 0, 1 / sums, 0)),
        labels,
        *(_read_nodes(folder / f"{name}.npy", labels) for name in ("train", "val", "test")),
    )


def _read_matrix(file: Path) -> fr.CSR:
    compressed = file.with_name(f"{file.name}.gz")
    matrix = fr.read(compressed if compressed.exists() and not file.exists() else file, np.float32)
    if not isinstance(matrix, fr.CSR):
        raise ValueError(f"{file}: expected a sparse matrix, in the coordinate format")
    return matrix


def _read_nodes(file: Path, labels: Tensor) -> Tensor:
    numbers = torch.from_numpy(fr.read(file, np.int64))
    is_mask = fr.read(file).dtype.itemsize == 1
    is_list = numbers.ndim == 1 and len(numbers) > 0
    _require(is_list and not is_mask, file, "a list of node numbers, not a mask")
    in_range = bool(((numbers >= 0) & (numbers < len(labels))).all())
    is_labelled = in_range and bool((labels[numbers] >= 0).all())
    _require(is_labelled, file, f"numbers of labelled nodes, below {len(labels)}")
    return numbers


def _require(holds: bool, file: Path, expected: str) -> None:
    if not holds:
        raise ValueError(f"{file}: expected {expected}")
