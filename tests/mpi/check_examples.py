"""The examples on several ranks, and an outside project. scripts/test-mpi runs this."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build/release"
CORA = ROOT.parent / "shared/data/graphs/cora"
needs_cora = pytest.mark.skipif(not CORA.exists(), reason="there is no ../shared")


def launch(ranks, *command, status=0):
    words = [HERE / "launch", str(ranks), "shared", *command]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done


def train(ranks, folder):
    """The accuracy, which is all that it prints, and the nodes in the halos."""
    done = launch(ranks, BUILD / "bin/example-gcn-mpi", folder)
    accuracy = re.fullmatch(r"test accuracy (\d\.\d{3})\n", done.stdout)[1]
    return float(accuracy), int(re.search(r"halos have (\d+)", done.stderr)[1])


@pytest.fixture
def pairs(tmp_path):
    """Two pairs of nodes, of which the one to test has its class only through its neighbour."""
    scipy.io.mmwrite(tmp_path / "adjacency.mtx", scipy.sparse.coo_array(np.eye(4)[[2, 3, 0, 1]]))
    scipy.io.mmwrite(tmp_path / "features.mtx", scipy.sparse.coo_array(np.eye(4, 2)))
    for name, items in {
        "labels": [0, 1, 0, 1],
        "train": [0, 1],
        "val": [0, 1],
        "test": [2, 3],
    }.items():
        np.save(tmp_path / name, items)
    return tmp_path


@needs_cora
@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_cora_is_learnt(ranks):
    assert train(ranks, CORA)[0] >= 0.8


@needs_cora
def test_metis_cuts_the_traffic(tmp_path):
    subprocess.run([BUILD / "bin/example-partition", CORA, "4", tmp_path / "new"], check=True)
    accuracy, halo = train(4, tmp_path / "new")
    assert accuracy > 0.78
    assert halo < train(4, CORA)[1] / 5


def test_more_ranks_than_nodes(pairs):
    assert train(5, pairs)[0] == 1


def test_what_one_rank_finds_is_printed_once(pairs):
    np.save(pairs / "labels", [0, 1, 0, -1])
    done = launch(2, BUILD / "bin/example-gcn-mpi", pairs, status=1)
    assert done.stderr.count("test.npy: expected numbers of labelled nodes") == 1
    assert done.stdout == ""


def test_the_manuals_program_builds_against_an_install(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/mpi.md").read_text(encoding="utf-8")
    program, lines = (
        re.search(rf"```{name}\n(.*?)```", page, re.DOTALL)[1] for name in ("cpp", "cmake")
    )
    Path("app.cpp").write_text(program)
    start = "cmake_minimum_required(VERSION 3.25)\nproject(App CXX)\nadd_executable(app app.cpp)\n"
    Path("CMakeLists.txt").write_text(start + lines)
    subprocess.run(["cmake", "--install", BUILD, "--prefix", "first"], check=True)
    shutil.move("first", "moved")
    subprocess.run(
        ["cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={tmp_path}/moved"], check=True
    )
    subprocess.run(["cmake", "--build", "build"], check=True)
    scipy.io.mmwrite("a.mtx", scipy.sparse.coo_array([[1.0, 2], [3, 0]]))
    np.save("x", [1.0, 10])
    launch(2, "build/app")
    assert np.load("y.npy").tolist() == [21, 3]
