"""Each kind of bad call raises its own exception, with the op and the argument."""

import numpy as np
import pytest
import scipy.sparse as sp

import ferrule as fr

X = np.ones((2, 3))
A = fr.CSR(sp.csr_array(X))


class OnAnotherDevice:
    def __dlpack__(self, **options):
        raise BufferError("it is on a GPU")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fr.matmul(X, X), r"matmul: argument 'b': got shape \[2, 3\]"),
        (lambda: fr.relu(X, out=X.T), r"relu: argument 'out': got shape \[3, 2\]"),
        (lambda: fr.relu(np.ones((1,) * 33)), "relu: argument 'x': got rank 33"),
        (lambda: fr.relu([[1], [2, 3]]), "relu: argument 'x': .*inhomogeneous"),
        (lambda: fr.add(X, 10**400), "add: argument 'b': got an integer too large"),
        (lambda: fr.add(X.astype("int32"), 2**31), "add: argument 'b': got 2147483648"),
        (lambda: fr.take(X, [6]), "take: argument 'indices': got .*6"),
        (lambda: fr.argmax(X, axis=2), "argmax: argument 'axis': got 2"),
        (lambda: fr.dropout(X, 1.5, 0), "dropout: argument 'p': got 1.5"),
        (lambda: fr.dropout(X, 0.5, 2**63), "dropout: argument 'seed': .*64 signed bits"),
        (lambda: fr.coo_to_csr([], [], [], 3), "coo_to_csr: argument 'shape': got"),
        (lambda: fr.cross_entropy(X, [0, 0], reduction="avg"), "'reduction': got 'avg'"),
        (lambda: fr.cross_entropy(X, [0, 0], reduction="sum\0"), "'reduction': got 'sum"),
        (lambda: fr.coo_to_csr([], [], [], range(99)), "'shape': got 99 numbers"),
        (lambda: fr.vjp(fr.argmax, X), "argmax: this op has no gradient"),
        (lambda: fr.vjp(fr.take, X, [0], wrt=(1,)), r"take: argument 'wrt': got \(1,\)"),
        (lambda: fr.vjp(fr.relu, X)[1](X.T), "relu: argument 'cotangent': got shape"),
        (lambda: fr.plan(fr.relu, X, constant=(-1,)), r"relu: argument 'constant': got \(-1,\)"),
        (lambda: fr.set_num_threads(0), "threads: got 0"),
        (lambda: fr.set_num_threads(10**6), "threads: got 1000000"),
        (lambda: fr.backend("fastest").__enter__(), "got 'fastest', expected one of .*native"),
    ],
)
def test_value_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fr.matmul(X, X.T.astype("f")), "matmul: argument 'b': got dtype float32.*astype"),
        (lambda: fr.relu(X.astype(int)), "relu: argument 'x': got dtype int64"),
        (lambda: fr.relu(X, out=X.astype("f")), "relu: argument 'out': got dtype float32"),
        (lambda: fr.relu(A), "relu: argument 'x': got a sparse matrix"),
        (lambda: fr.transpose(X), "transpose: argument 'a': got a dense tensor"),
        (lambda: fr.transpose(A, out=A.T.to_scipy()), "transpose: argument 'out': got csr_array"),
        (lambda: fr.transpose(sp.csr_array(X * 1j)), "transpose: argument 'a': .*complex128"),
        (lambda: fr.relu(None), "relu: argument 'x': got NoneType"),
        (lambda: A @ "text", "matmul: argument 'b': got str"),
        (lambda: fr.relu(np.ma.array(X)), "relu: argument 'x': got a masked array"),
        (lambda: fr.relu(OnAnotherDevice()), "relu: argument 'x': .*it is on a GPU"),
        (lambda: fr.take(X, [0.0]), "take: argument 'indices': got dtype float64"),
        (lambda: fr.argmax(X, axis=1.0), "argmax: argument 'axis': got 1.0, expected int"),
        (lambda: fr.argmax(X, keepdims="no"), "argmax: argument 'keepdims': got 'no'"),
        (lambda: fr.dropout(X, 0.5, None), "dropout: argument 'seed': got None"),
        (lambda: fr.cross_entropy(X, [0, 0], reduction=1), "argument 'reduction': got 1"),
        (lambda: fr.vjp("matmul", X, X), "vjp: got .*, expected a function"),
        (lambda: fr.vjp(fr.relu, X, wrt=0), "relu: argument 'wrt': got 0, expected a sequence"),
        (lambda: fr.vjp(fr.relu, X, out=X), "relu: .*'out'"),
        (lambda: fr.plan(fr.matmul, X), "matmul: missing .*'b'"),
        (lambda: fr.backend(None).__enter__(), "back end: got None"),
    ],
)
def test_type_errors(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize("kind", ["complex64", "int16", "uint64", "O", "<U1", "m8[s]"])
def test_unsupported_dtypes_are_named(kind):
    with pytest.raises(TypeError, match="take: argument 'a': got dtype") as caught:
        fr.take(np.zeros(2, kind), [0])
    assert str(np.dtype(kind)) in str(caught.value)


def test_a_result_too_large_for_any_machine_is_a_memory_error():
    with pytest.raises(MemoryError, match="relu: out of memory"):
        fr.relu(np.broadcast_to(1.0, 2**55))


def test_a_failed_call_writes_nothing():
    out = np.zeros(2)
    with pytest.raises(ValueError, match="indices"):
        fr.take(X, [0, 6], out=out)
    assert not out.any()
