"""The communicator, and errors that all its ranks raise."""

import contextlib
import operator
from collections.abc import Iterator
from typing import Any, NamedTuple

from ferrule._errors import BackendError, FileError

try:
    from ferrule import _mpi
except ImportError as error:
    raise ImportError(
        "ferrule.mpi: this Ferrule was built without MPI, or cannot load it. Install one, as with "
        "apt-get install libopenmpi-dev, and then Ferrule again: pip install '.[mpi]'"
    ) from error

# The exception of each status, from 1 on.
_KINDS = (ValueError, TypeError, MemoryError, BackendError, FileError, RuntimeError)


class Traffic(NamedTuple):
    bytes: int
    messages: int


def _exception_of(error: _mpi.Error) -> Exception:
    status, message = error.args
    return _KINDS[status - 1](message.decode(errors="backslashreplace"))


def _status_of(error: Exception) -> int:
    kind = FileError if isinstance(error, OSError) else type(error)
    known = (_KINDS.index(base) for base in kind.__mro__ if base in _KINDS)
    return next(known, len(_KINDS) - 1) + 1


@contextlib.contextmanager
def alone() -> Iterator[None]:
    """Around a call that other ranks have no part in."""
    try:
        yield
    except _mpi.Error as error:
        raise _exception_of(error) from None


class Communicator:
    """A duplicate of an mpi4py communicator, by default of COMM_WORLD.

    Unless `threads` or the environment sets them, ranks that share cores divide them.
    """

    __module__ = "ferrule.mpi"

    def __init__(self, comm: Any = None, threads: int | None = None) -> None:
        from mpi4py import MPI

        ours, theirs = _mpi.library_version.strip(), MPI.Get_library_version().strip("\0 \n")
        if ours != theirs:
            raise RuntimeError(
                f"Communicator: mpi4py runs on {theirs!r}, expected Ferrule's MPI, {ours!r}"
            )
        comm = MPI.COMM_WORLD if comm is None else comm
        if not isinstance(comm, MPI.Comm):
            raise TypeError(f"Communicator: got {type(comm).__name__}, expected mpi4py's Comm")
        if not MPI.Is_initialized() or MPI.Is_finalized():
            raise ValueError("Communicator: got a call before MPI_Init or after MPI_Finalize")
        with alone():
            self._handle = _mpi.Communicator(comm.py2f(), operator.index(threads or 0))
        self._mark = object()  # Of the errors that all ranks have.

    @property
    def rank(self) -> int:
        return self._handle.rank

    @property
    def size(self) -> int:
        return self._handle.size

    @property
    def threads(self) -> int:
        """This rank's share of the cores. Pass it to `ferrule.set_num_threads` for local ops."""
        return self._handle.threads

    @property
    def traffic(self) -> Traffic:
        """What this rank has sent, without the few bytes of each agreement on errors."""
        return Traffic(*self._handle.traffic())

    @contextlib.contextmanager
    def together(self) -> Iterator[None]:
        """If the block raises on any rank, all raise the same error.

        The others do so at the block's end, or at their next call on this communicator inside it.
        """
        with self._in_step():
            yield
            self._handle.agree(0, "")

    @contextlib.contextmanager
    def _in_step(self) -> Iterator[None]:
        """Around a collective call. If this rank fails before it, the others learn so there."""
        cause = None
        try:
            try:
                yield
            except Exception as error:
                if isinstance(error, _mpi.Error) or getattr(error, "_mark", None) is self._mark:
                    raise
                cause = error
                text = str(error) if type(error) in _KINDS else repr(error)
                self._handle.agree(_status_of(error), text.encode(errors="replace").decode())
        except _mpi.Error as error:
            shared = _exception_of(error)
            vars(shared)["_mark"] = self._mark
            raise shared from cause

    def __repr__(self) -> str:
        return f"<ferrule.mpi.Communicator rank={self.rank} size={self.size}>"
