"""The messages between the driver and a worker; workers/harness.h is the native side.

A message is a row of fields, each a 64-bit length and that many bytes. The driver sends a Problem.
The worker answers with a Reply for each of its methods, and then one empty field.
"""

from __future__ import annotations

import struct
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
import scipy.sparse

# A NumPy array or a SciPy CSR array.
Matrix = Any

# The roles of a method. Only the first enters a ratio; the others are shown beside it.
COUNTED, PLANNED, UNSORTED = "counted", "planned", "unsorted"

_NOTHING = np.empty((0, 0), np.float32)


@dataclass(frozen=True)
class Problem:
    """a @ b in float32, or the reading of `path`. Only b may be a vector."""

    a: Matrix
    b: Matrix
    path: str = ""

    @staticmethod
    def reading(path: str) -> Problem:
        return Problem(_NOTHING, _NOTHING, path)


@dataclass(frozen=True)
class Reply:
    role: str
    method: str
    remark: str  # The error if there is no time, otherwise what the work ran on.
    seconds: float | None
    arrays: tuple[Any, ...]  # The result's values, indptr and indices.


def is_sparse(matrix: Matrix) -> bool:
    return bool(scipy.sparse.issparse(matrix))


def arrays(matrix: Matrix) -> tuple[Any, ...]:
    if not is_sparse(matrix):
        return np.ravel(matrix), b"", b""
    return matrix.data, np.asarray(matrix.indptr, np.int32), np.asarray(matrix.indices, np.int32)


def send(pipe: IO[bytes], *fields: Any) -> None:
    for field in fields:
        pipe.write(struct.pack("Q", memoryview(field).nbytes))
        pipe.write(field)
    pipe.flush()


def _read(pipe: IO[bytes], count: int) -> bytes:
    data = pipe.read(count)
    if len(data) < count:
        raise EOFError
    return data


def _receive(pipe: IO[bytes]) -> bytes:
    return _read(pipe, *struct.unpack("Q", _read(pipe, 8)))


def send_problem(pipe: IO[bytes], problem: Problem) -> None:
    send(pipe, problem.path.encode())
    for matrix in (problem.a, problem.b):
        shape = (1, *matrix.shape, 1) if matrix.ndim == 1 else (1, *matrix.shape)[-3:]
        transposed = not is_sparse(matrix) and not matrix.flags.c_contiguous
        send(pipe, struct.pack("4i", *shape, transposed))
        send(pipe, *arrays(matrix.mT if transposed else matrix))


def _receive_operand(pipe: IO[bytes]) -> Matrix:
    """Python workers get sparse problems only, whose dense operands are plain row-major."""
    _, rows, cols, _ = struct.unpack("4i", _receive(pipe))
    values, indptr, indices = (np.frombuffer(_receive(pipe), t).copy() for t in ("f4", "i4", "i4"))
    if indptr.size:
        return scipy.sparse.csr_array((values, indices, indptr), shape=(rows, cols))
    return values if cols == 1 else values.reshape(rows, cols)


def receive_problem(pipe: IO[bytes]) -> Problem:
    path = _receive(pipe).decode()
    return Problem(_receive_operand(pipe), _receive_operand(pipe), path)


def send_reply(pipe: IO[bytes], reply: Reply) -> None:
    seconds = b"" if reply.seconds is None else struct.pack("d", reply.seconds)
    send(pipe, reply.role.encode(), reply.method.encode(), reply.remark.encode(), seconds)
    send(pipe, *reply.arrays)


def receive_reply(pipe: IO[bytes]) -> Reply | None:
    role = _receive(pipe)
    if not role:
        return None
    method, remark, seconds, *result = (_receive(pipe) for _ in range(6))
    time = struct.unpack("d", seconds)[0] if seconds else None
    return Reply(role.decode(), method.decode(), remark.decode(), time, tuple(result))
