"""ferrule bench: what it runs and reports. No test depends on how long anything takes."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

HEADER = "%%MatrixMarket matrix coordinate real general\n"
OPS = {"matmul", "spmm", "sddmm", "softmax", "add", "multiply", "transpose", "coo_to_csr"}


@pytest.fixture
def wide(ferrule, rng):
    scipy.io.mmwrite("a.mtx", scipy.sparse.random(30, 50, 0.1, rng=rng))


def statuses(matrix, backend="native"):
    """Of all but solve, which needs a square matrix."""
    results = [r for r in matrix["results"] if r["op"] != "solve"]
    return {r["work"]: r["status"] for r in results if r["backend"] == backend}


def test_a_file_goes_through_every_op_on_every_back_end(ferrule, wide):
    done = ferrule("bench", "a.mtx", "--dtype", "float32", "--threads", 2, "--json")
    report = json.loads(done.stdout)
    (matrix,) = report["matrices"]
    assert report["threads"] == 2
    assert (matrix["name"], matrix["shape"], matrix["nnz"]) == ("a.mtx", [30, 50], 150)
    assert matrix["dtype"] == "float32"
    assert {"native", "reference"} <= set(report["backends"])
    for backend in report["backends"]:
        assert {r["op"] for r in matrix["results"] if r["backend"] == backend} == OPS | {"solve"}
    for backend in ("native", "reference"):
        assert set(statuses(matrix, backend).values()) == {"done"}
    assert "matmul, A x A^T" in statuses(matrix)
    assert "a.mtx [11/12] coo_to_csr\n" in done.stderr
    for result in matrix["results"]:
        assert (result["seconds"] is not None) == (result["status"] == "done")
        listed = re.search(r"Back ends: (.*)", ferrule("ops", result["op"]).stdout)[1].split(", ")
        assert result["status"] == "missing" or result["backend"] in listed
    for backend in {"mkl", "eigen"} & set(report["backends"]):
        assert statuses(matrix, backend)["matmul, A x A^T"] == "done"


def test_the_table_has_a_column_for_each_back_end(ferrule, wide):
    title, heading, *lines = ferrule("bench", "a.mtx").stdout.splitlines()
    assert title == "a.mtx: sparse float64 [30, 50] with 150 entries, on 3 threads"
    assert heading.split()[:2] == ["native", "reference"]
    assert re.match(r"  matmul, vector( +[\d.]+ [um]?s){2}", lines[0])
    assert {len(line) for line in lines[:12]} == {len(heading)}


def test_solve_runs_on_a_square_matrix_whatever_its_values(ferrule, wide):
    Path("singular.mtx").write_text(f"{HEADER}3 3 2\n1 2 0\n3 3 -1\n")
    Path("empty.mtx").write_text(f"{HEADER}0 0 0\n")
    report = ferrule.json("bench", "singular.mtx", "empty.mtx", "a.mtx", "--backend", "native")
    solves = [matrix["results"][-1] for matrix in report["matrices"]]
    assert [solve["status"] for solve in solves] == ["done", "done", "skipped"]
    assert solves[2]["reason"] == "the matrix is not square"


def test_built_in_work_on_one_back_end(ferrule):
    report = ferrule.json("bench", "--backend", "native")
    assert report["backends"] == ["native"]
    assert [matrix["name"] for matrix in report["matrices"]] == ["mesh", "power-law graph"]
    assert report["matrices"][0]["nnz"] == 450_000
    for matrix in report["matrices"]:
        assert set(statuses(matrix).values()) <= {"done", "too slow"}
    assert [(r["op"], r["status"]) for r in report["dense"]] == [
        ("matmul", "done"),
        ("conv2d", "done"),
    ]


def test_an_unusable_back_end_is_a_failure(ferrule):
    assert "'hip' declined" in ferrule.error("bench", "--backend", "hip")


@pytest.mark.parametrize("sizes", ["0 0 0", "0 3 0", "3 0 0", "2 2 0"])
def test_empty_matrices(ferrule, sizes):
    Path("a.mtx").write_text(f"{HEADER}{sizes}\n")
    (matrix,) = ferrule.json("bench", "a.mtx", "--backend", "native")["matrices"]
    assert set(statuses(matrix).values()) == {"done"}


def test_bad_files_cost_no_other_files_result(ferrule, wide):
    np.save("dense.npy", np.eye(2))
    assert "dense.npy: got a dense tensor" in ferrule.error("bench", "dense.npy", "--json")
    done = ferrule("bench", "no.mtx", "a.mtx", "--backend", "native", "--json", status=1)
    assert [matrix["name"] for matrix in json.loads(done.stdout)["matrices"]] == ["a.mtx"]
    assert "ferrule: " in next(line for line in done.stderr.splitlines() if "cannot open" in line)


def test_a_very_wide_matrix_takes_no_array_that_long(ferrule, memory_cap):
    Path("a.mtx").write_text(f"{HEADER}2 {2**40} 2\n1 1 1\n2 {2**40} 1\n")
    (matrix,) = ferrule.json("bench", "a.mtx", "--backend", "native", limits=memory_cap)["matrices"]
    done = [work for work, status in statuses(matrix).items() if status != "skipped"]
    assert done == ["softmax", "add", "multiply", "coo_to_csr"]
    assert set(statuses(matrix).values()) == {"done", "skipped"}


def test_a_dense_square_is_cut_and_running_out_of_memory_is_survived(ferrule, memory_cap):
    # A star of n leaves: its square has n^2 entries.
    n = 100_000
    hub, leaves = np.zeros(n, int), np.arange(1, n + 1)
    star = scipy.sparse.coo_array((np.ones(2 * n), (np.r_[hub, leaves], np.r_[leaves, hub])))
    scipy.io.mmwrite("a.mtx", star)
    limits = dict.fromkeys(memory_cap, 1 << 30)
    (matrix,) = ferrule.json("bench", "a.mtx", "--backend", "native", limits=limits)["matrices"]
    # The hub's entries cost one multiplication each, and those of the leaves n.
    assert statuses(matrix)[f"matmul, A x A, first {n + 999} entries"] in {"no memory", "too slow"}
    assert statuses(matrix)["coo_to_csr"] in {"done", "too slow"}
