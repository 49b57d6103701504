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

# A NumPy array, or a SciPy CSR or COO array.
Matrix = Any

# The roles of a method. The first enters a ratio, as does the second in a group of planned work.
COUNTED, PLANNED, UNSORTED = "counted", "planned", "unsorted"

_PLAIN, _TRANSPOSED, _TRIPLETS = range(3)


@dataclass(frozen=True)
class Problem:
    """Work in float32, which the function of that name in answers.py defines."""

    work: str
    operands: tuple[Matrix, ...]
    path: str = ""  # The file, if the work is to read one.
    weigh: bool = False  # Whether to find the peak memory too.

    @property
    def is_dense_op(self) -> bool:
        """Then the work is "dense", the op, and its axes."""
        return self.work.startswith("dense ")

    @property
    def is_layer(self) -> bool:
        """Then layer_cases.Layer reads the work."""
        return self.work.startswith("layer ")

    @property
    def op(self) -> str:
        return self.work.split()[1]

    @property
    def axis(self) -> Any:
        axes = tuple(map(int, self.work.split()[2:]))
        return axes[0] if len(axes) == 1 else axes or None

    @staticmethod
    def reading(path: str) -> Problem:
        return Problem("read", (), path)


@dataclass(frozen=True)
class Reply:
    role: str
    method: str
    remark: str  # The error if there is no time, otherwise what the work ran on.
    seconds: float | None
    arrays: tuple[Any, ...]  # The values, indptr and indices of each result in turn.
    peak_bytes: float | None = None


def is_sparse(matrix: Matrix) -> bool:
    return bool(scipy.sparse.issparse(matrix))


def arrays(matrix: Matrix) -> tuple[Any, ...]:
    if not is_sparse(matrix):
        return np.ravel(matrix), b"", b""
    places = matrix.coords if matrix.format == "coo" else (matrix.indptr, matrix.indices)
    return matrix.data, *(np.asarray(array, np.int32) for array in places)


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
    send(pipe, problem.work.encode(), problem.path.encode())
    send(pipe, struct.pack("2i", len(problem.operands), problem.weigh))
    for matrix in problem.operands:
        shape = (1, *matrix.shape, 1) if matrix.ndim == 1 else (1, *matrix.shape)[-3:]
        if is_sparse(matrix):
            form = _TRIPLETS if matrix.format == "coo" else _PLAIN
        else:
            form = _PLAIN if matrix.flags.c_contiguous else _TRANSPOSED
        send(pipe, struct.pack("4i", *shape, form))
        send(pipe, *arrays(matrix.mT if form == _TRANSPOSED else matrix))


def _receive_operand(pipe: IO[bytes]) -> Matrix:
    batch, rows, cols, form = struct.unpack("4i", _receive(pipe))
    values, indptr, indices = (np.frombuffer(_receive(pipe), t).copy() for t in ("f4", "i4", "i4"))
    if form == _TRIPLETS:
        return scipy.sparse.coo_array((values, (indptr, indices)), shape=(rows, cols))
    if indptr.size:
        return scipy.sparse.csr_array((values, indices, indptr), shape=(rows, cols))
    if batch == cols == 1:
        return values
    x = (
        values.reshape(batch, cols, rows).mT
        if form == _TRANSPOSED
        else values.reshape(batch, rows, cols)
    )
    return x[0] if batch == 1 else x


def receive_problem(pipe: IO[bytes]) -> Problem:
    work, path = (_receive(pipe).decode() for _ in range(2))
    count, weigh = struct.unpack("2i", _receive(pipe))
    return Problem(work, tuple(_receive_operand(pipe) for _ in range(count)), path, bool(weigh))


def send_reply(pipe: IO[bytes], reply: Reply) -> None:
    figures = b"" if reply.seconds is None else struct.pack("d", reply.seconds)
    send(pipe, reply.role.encode(), reply.method.encode(), reply.remark.encode(), figures)
    send(pipe, struct.pack("Q", len(reply.arrays)), *reply.arrays)


def receive_reply(pipe: IO[bytes]) -> Reply | None:
    role = _receive(pipe)
    if not role:
        return None
    method, remark, figures, count = (_receive(pipe) for _ in range(4))
    seconds, peak_bytes = (*struct.unpack(f"{len(figures) // 8}d", figures), None, None)[:2]
    results = tuple(_receive(pipe) for _ in range(*struct.unpack("Q", count)))
    return Reply(role.decode(), method.decode(), remark.decode(), seconds, results, peak_bytes)
