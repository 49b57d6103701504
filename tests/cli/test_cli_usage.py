"""Help, ferrule ops, ferrule info and wrong usage."""

import re
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

OP_REFERENCE = Path(__file__).resolve().parents[2] / "docs/ops.md"


def test_version(ferrule):
    assert re.fullmatch(r"ferrule \d+\.\d+\.\d+\n", ferrule("--version").stdout)


@pytest.mark.parametrize("words", ["", "run", "info", "ops", "bench"])
def test_help_shows_an_example(ferrule, words):
    text = ferrule(*words.split(), "--help").stdout
    assert re.search(rf"Examples?:\s+ferrule {words}", text)


def test_ops_lists_the_reference(ferrule):
    documented = re.findall(r"^### `(.*)`$", OP_REFERENCE.read_text(), re.MULTILINE)
    wrapped = re.findall(r"^(\w+\(.*?\))\s+\[\w+", ferrule("ops").stdout, re.MULTILINE | re.DOTALL)
    listed = [" ".join(signature.split()) for signature in wrapped]
    assert "matmul(a, b)" in listed
    # Python takes some optional inputs last, after a *.
    words = [
        sorted(sorted(re.findall(r"[^\s(),*]+", signature)) for signature in signatures)
        for signatures in (listed, documented)
    ]
    assert words[0] == words[1]


def test_each_op_has_an_example_that_is_right_usage(ferrule):
    for op in re.findall(r"^(\w+)\(", ferrule("ops").stdout, re.MULTILINE):
        example = re.search(r"Example: ferrule (.*)", ferrule("ops", op).stdout)[1]
        assert example in ferrule("run", op, "--help").stdout
        if re.search(r"\.(npy|mtx)", example):
            assert "cannot open" in ferrule.error(*example.split())
        else:
            assert ferrule(*example.split()).stdout


def test_ops_describes_one(ferrule):
    text = ferrule("ops", "cross_entropy").stdout
    assert re.search(r"--reduction +none \| mean \| sum; default \"mean\"", text)
    assert "Back ends: native, reference" in text


def test_info_on_a_sparse_matrix(ferrule):
    a = scipy.sparse.coo_array([[1.0, 0, 0, 2], [0, 0, 0, 0], [0, 3, 4, 5], [1, 0, 0, 0]])
    scipy.io.mmwrite("a.mtx", a)
    info = ferrule.json("info", "a.mtx")
    assert (info["shape"], info["nnz"], info["dtype"]) == ([4, 4], 6, "float64")
    assert info["row_lengths"] == {"min": 0, "mean": 1.5, "max": 3, "empty": 1}
    assert info["picture"] == ["#  #", "    ", " ###", "#   "]
    text = ferrule("info", "a.mtx").stdout
    assert "stored entries  6\n" in text
    assert "min 0, mean 1.5, max 3; 1 empty" in text
    assert "\n| ###|\n" in text


def test_a_large_picture_fits_a_terminal_and_hides_no_entry(ferrule):
    a = scipy.sparse.eye(6400, format="lil")
    a[0, 6399] = 1
    scipy.io.mmwrite("a.mtx", a)
    picture = ferrule.json("info", "a.mtx")["picture"]
    expected = [(" " * 2 * line + "##").ljust(64) for line in range(32)]
    assert picture == [expected[0][:-1] + ".", *expected[1:]]


@pytest.mark.parametrize("sizes", ["0 0 0", "0 3 0", "3 0 0", "2 2 0"])
def test_info_on_empty_matrices(ferrule, sizes):
    Path("a.mtx").write_text(f"%%MatrixMarket matrix coordinate real general\n{sizes}\n")
    assert "min 0, mean 0.0, max 0" in ferrule("info", "a.mtx").stdout


def test_info_on_a_dense_tensor(ferrule):
    np.save("a.npy", np.array([[True, False], [True, True]], order="F"))
    info = ferrule.json("info", "a.npy")
    assert (info["shape"], info["entries"], info["dtype"]) == ([2, 2], 4, "bool")
    assert ferrule("info", "a.npy").stdout.endswith("[[ true, false],\n [ true,  true]]\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Usage"),
        ("frobnicate", "frobnicate"),
        ("info", "file is required"),
        ("ops matmull", "unknown op 'matmull'; did you mean matmul?"),
        ("bench --dtype int32", "int32 not in {float32,float64}"),
        ("bench --backend fast", "got 'fast', expected one of native"),
        ("bench --threads 0", "--threads"),
        ("run", "needs an op"),
        ("run astype a.npy", "--dtype is required"),
        ("run astype a.npy --dtype int16", "expected float16 | bfloat16"),
        ("run matmull a.npy --p 1", "unknown op 'matmull'"),
        ("run --p 1 dropout a.npy", "'--p', expected the op first"),
        ("run matmul a.npy", "b is required"),
        ("run relu a.npy b.npy", "b.npy"),
        ("run relu 3", "got the number 3, expected a file"),
        ("run relu a.npy --axis 1", "--axis"),
        ("run relu a.npy --threads 0", "--threads"),
        ("run relu a.npy --dtype int16", "int16"),
        ("run relu a.npy --backend fast", "got 'fast', expected one of native"),
        ("run dropout a.npy --p 0.5", "--seed is required"),
        ("run dropout a.npy --p 0,5 --seed 1", "--p: got '0,5', expected float"),
        ("run argmax a.npy --axis 1.5", "--axis: got '1.5', expected int"),
        ("run argmax a.npy --keepdims maybe", "expected bool"),
        ("run cross_entropy a.npy b.npy --reduction max", "expected none | mean | sum"),
        ("run adam_step p.npy g.npy m.npy v.npy --step 1 --betas 0.5", "expected 2 floats"),
        ("run coo_to_csr r.npy c.npy v.npy --shape 3x4", "expected ints with commas"),
    ],
)
def test_wrong_usage(ferrule, line, cause):
    assert cause in ferrule.error(*line.split(), status=2)
