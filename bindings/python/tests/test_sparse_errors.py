"""Bad input to the sparse ops raises an error that names the cause, and prints nothing."""

import re

import numpy as np
import pytest

import ferrule as fr

pytestmark = pytest.mark.usefixtures("backend")

X = np.array([[2.0, 0, 5], [0, 5, 0]])
A = fr.CSR(X)
OTHER = fr.CSR(X[::-1])
STACK = fr.CSR.stack([A, OTHER])
SETS = fr.with_values(A, np.ones((3, 3)))
KEEP = np.array([True, False, True])
DEEP = np.ones((1,) * 31 + (3,))


def ones(*shape):
    return np.ones(shape)


@pytest.fixture(autouse=True)
def nothing_is_printed(capfd):
    yield
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: A + A.T, "add: argument 'b': got shape [3, 2], expected the rows and columns of"),
        (lambda: A * fr.CSR(X[:1]), "multiply: argument 'b': got shape [1, 3], expected the rows"),
        (lambda: STACK - SETS, "'b': got shape [3, 2, 3], expected leading axes that broadcast"),
        (lambda: fr.CSR.stack([A]) + SETS, "'a': got a stack of 1 pattern, expected 3 or a plain"),
        (lambda: fr.CSR.stack([A]) @ ones(2, 3, 1), "matmul: argument 'a': got a stack of 1"),
        (lambda: A * ones(2), "'b': got shape [2], expected one that broadcasts to the rows and"),
        (lambda: ones(2, 3) * fr.CSR(X[:1]), "got shape [2, 3], expected one that broadcasts to"),
        (lambda: fr.sum(SETS, axis=3), "sum: argument 'axis': got 3, expected an axis in [-3, 3)"),
        (lambda: fr.softmax(A, axis=0), "softmax: argument 'axis': got 0, expected the last axis"),
        (lambda: fr.take(A, [0]), "take: argument 'axis': got nothing, expected an axis of the"),
        (
            lambda: fr.take(A, 0, axis=0),
            "take: argument 'indices': got shape [], expected a vector",
        ),
        (
            lambda: fr.take(A, [0, 2], axis=0),
            "got index 2 at position 1, expected a value in [-2, 2)",
        ),
        (
            lambda: fr.take(A, [-4], axis=1),
            "got index -4 at position 0, expected a value in [-3, 3)",
        ),
        (lambda: fr.take(STACK, [2], axis=0), "take: argument 'indices': got index 2"),
        (lambda: fr.take(SETS, [3], axis=0), "take: argument 'indices': got index 3"),
        (
            lambda: fr.compress(A, KEEP[:2]),
            "compress: argument 'keep': got shape [2], expected [3]",
        ),
        (
            lambda: fr.from_dense(ones(3)),
            "from_dense: argument 'x': got shape [3], expected a matrix",
        ),
        (lambda: fr.from_dense(ones(1, 1, 1, 1)), "or a batch of three axes"),
        (lambda: fr.spmm(A, ones(2, 2)), "spmm: argument 'x': got shape [2, 2], expected 3 rows"),
        (
            lambda: fr.spmm(A, ones(3), "prod"),
            "spmm: argument 'reduce': got 'prod', expected sum |",
        ),
        (
            lambda: fr.sddmm(A, ones(3, 4), ones(4, 3)),
            "'a': got shape [3, 4], expected a matrix of 2",
        ),
        (lambda: fr.sddmm(A, ones(2), ones(1, 3)), "sddmm: argument 'a': got shape [2]"),
        (
            lambda: fr.sddmm(A, ones(2, 4), ones(3, 4)),
            "'b': got shape [3, 4], expected a matrix of [4",
        ),
        (
            lambda: fr.sddmm(STACK, ones(2, 1), ones(3, 1, 3)),
            "'b': got shape [3, 1, 3], expected lead",
        ),
        (lambda: fr.with_values(A, ones(3, 2)), "'v': got values of shape [3, 2], expected [3] or"),
        (lambda: fr.with_values(A, DEEP), "got a sparse tensor of rank 33, expected at most 32"),
        (lambda: fr.coo_to_csr([4], [0], [1], (2, 2, 3)), "'rows': got index 4 at position 0"),
        (
            lambda: fr.coo_to_csr([0], [0], [[1], [2]], (3, 2, 2)),
            "after the values' leading axes [2]",
        ),
        (lambda: fr.add(A, OTHER, out=fr.CSR(X)), "add: argument 'out': got another pattern"),
        (
            lambda: fr.vjp(fr.softmax, SETS)[1](A),
            "'cotangent': got shape [2, 3], expected the result",
        ),
    ],
)
def test_value_errors(call, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fr.add(X, A), "add: argument 'a': got a dense tensor or a number beside a sparse"),
        (
            lambda: A * fr.astype(A, "float32"),
            "multiply: argument 'b': got dtype float32, expected",
        ),
        (lambda: fr.compress(A, np.int64([1, 0, 1])), "'keep': got dtype int64, expected bool"),
        (lambda: fr.spmm(A, A.T), "spmm: argument 'x': got a sparse matrix, expected a dense"),
        (lambda: fr.sddmm(A, ones(2, 1), np.ones((1, 3), "f")), "'b': got dtype float32, expected"),
        (lambda: fr.CSR(X.astype("int64")), "got dtype int64, expected float32 or float64"),
        (lambda: fr.from_dense(A), "from_dense: argument 'x': got a sparse matrix"),
        (lambda: fr.astype(A, "no such"), "astype: argument 'dtype': got 'no such'"),
    ],
)
def test_type_errors(call, message):
    with pytest.raises(TypeError, match=re.escape(message)):
        call()


def test_astype_makes_no_integers():
    with pytest.raises((TypeError, ValueError), match="astype: argument 'dtype': got .*int32"):
        fr.astype(A, np.int32)


@pytest.mark.parametrize(
    ("op", "planned", "given", "message"),
    [
        (fr.add, (A, OTHER), (A, A), "'b': got another pattern"),
        (fr.subtract, (A, A), (OTHER, A), "'a': got another pattern"),
        (fr.multiply, (A, OTHER), (A, X), "'b': got a dense tensor, expected a sparse one"),
        (fr.matmul, (A, A.T), (A, OTHER.T), "'b': got another pattern"),
        (fr.softmax, (A,), (SETS,), "'x': got shape [3, 2, 3], expected [2, 3] as planned"),
        (fr.transpose, (STACK,), (fr.with_values(A, ones(2, 3)),), "'a': got another pattern"),
        (fr.sddmm, (A, X, ones(3, 3)), (OTHER, X, ones(3, 3)), "'pattern': got another pattern"),
        (fr.take, (A, [0, 1], 0), (A, [0, 0]), "'indices': got 0 at position 1, expected 1"),
        (fr.compress, (A, KEEP), (A, ~KEEP), "'keep': got another pattern: position 0 is left out"),
        (fr.from_dense, (X,), (X + 1,), "'x': got another pattern: position 1 is stored"),
    ],
)
def test_a_plan_refuses_another_pattern(op, planned, given, message):
    plan = fr.plan(op, *planned)
    with pytest.raises(ValueError, match=re.escape(f"{op.__name__}: argument {message}")):
        plan(*given)


def test_a_plan_names_the_first_row_that_differs():
    planned, given = (fr.CSR(np.eye(3)[rows]) for rows in ([0, 1, 2], [0, 2, 1]))
    with pytest.raises(ValueError, match="they first differ in row 1"):
        fr.plan(fr.transpose, planned)(given)
