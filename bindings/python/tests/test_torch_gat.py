"""The graph attention example."""

import os
import subprocess
import sys

import numpy as np
import pytest
from operands import DATA, ROOT, needs_data
from with_torch import close, csr, dense, mask, torch

import ferrule as fr

EXAMPLE = ROOT / "examples/gat"


def run(*arguments, status=0):
    command = [sys.executable, EXAMPLE / "gat.py", *map(str, arguments)]
    # On a busy machine, PyTorch's threads spend their turns waiting for each other.
    environment = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        command, env=environment, capture_output=True, text=True, timeout=1200, check=False
    )
    assert done.returncode == status, done.stderr
    return done


def accuracy(*arguments):
    return float(run(*arguments).stdout.removeprefix("test accuracy"))


@pytest.fixture
def folder(tmp_path):
    """Three cliques. Only the first ten nodes of each have a feature, which is its class."""
    labels = np.arange(60) % 3
    fr.write(tmp_path / "adjacency.mtx.gz", fr.CSR((labels[:, None] == labels).astype(float)))
    fr.write(tmp_path / "features.mtx", fr.CSR(np.eye(3)[labels] * (np.arange(60) < 30)[:, None]))
    parts = zip(("train", "val", "test"), np.split(np.arange(60), 3), strict=True)
    for name, array in ("labels", labels), *parts:
        np.save(tmp_path / f"{name}.npy", array)
    return tmp_path


def test_a_layer_is_the_formula_of_the_paper(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    from gat import Attention

    where, x = mask(6, 6) | torch.eye(6, dtype=torch.bool), dense(6, 4)
    layer = Attention(4, heads=3, units=2).double().eval()
    heads = []
    for weight, score in zip(layer.weight.split(2, 1), layer.score, strict=True):
        h = x @ weight
        scores = torch.nn.functional.leaky_relu(h @ score[:, :1] + h @ score[:, 1], 0.2)
        heads.append(scores.masked_fill(~where, -torch.inf).softmax(1) @ h)
    close(layer(csr(dense(6, 6), where), x), torch.cat(heads, 1))


def test_it_learns_from_the_neighbours(folder):
    assert accuracy(folder, "--epochs", 50, "--seeds", 2) == 1


@needs_data
def test_it_reaches_its_accuracy_on_cora():
    assert accuracy(DATA / "graphs/cora") >= 0.81


def test_without_a_folder_it_explains_itself():
    assert "GRAPH_DIR holds adjacency.mtx" in run(status=2).stderr


def test_a_bad_file_is_named(folder):
    np.save(folder / "val.npy", [60])
    assert "val.npy: expected numbers of labelled nodes" in run(folder, status=1).stderr
