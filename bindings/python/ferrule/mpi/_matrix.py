"""The spread matrix, and how one is made, read and written."""

import operator
from collections.abc import Iterable
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike

from ferrule import _arrays, _core, _dtypes, _mpi
from ferrule._csr import CSR
from ferrule._files import Path, _encode
from ferrule._types import Array, Dense, Sparse
from ferrule.mpi._communicator import Communicator, alone, in_step

Split = Iterable[int] | None


def dense(value: object, where: str, elements: Any = "any") -> Array:
    """In row-major order, copied only if it is not."""
    array = _arrays.readable(value, where, elements)
    if not isinstance(array, np.ndarray):
        raise ValueError(f"{where}: got a tensor on a device, expected the CPU; see to_host")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{where}: got dtype {array.dtype}, expected one of NumPy's own")
    return np.asarray(array, order="C")


def _ints(numbers: Split) -> list[int]:
    integers = [] if numbers is None else list(map(operator.index, numbers))
    if any(integer.bit_length() > 63 for integer in integers):
        raise ValueError(f"got {integers}, expected numbers that fit int64")
    return integers


def _dtype_code(dtype: DTypeLike) -> int:
    return _core.dtype_code(_dtypes.supported(dtype, "read: argument 'dtype'"))


class Matrix:
    """A sparse matrix, of which each rank gives its own rows with all the columns.

    A split says where each rank's rows start, and where the last one's end. `col_split` is that of
    a dense operand's rows: by default the matrix's own if it is square, and else even.
    """

    __module__ = "ferrule.mpi"
    __array_ufunc__ = None

    def __init__(
        self, world: Communicator, rows: "Sparse | Array", col_split: Split = None
    ) -> None:
        with in_step(world):
            own = CSR(rows, copy=not isinstance(rows, CSR))
            arrays = dense(own.data, "Matrix: argument 'rows'"), own.indices, own.indptr
            self._handle = _mpi.Matrix(world._handle, *arrays, list(own.shape), _ints(col_split))
        self._world = world

    @classmethod
    def _of(cls, world: Communicator, handle: _mpi.Matrix) -> "Matrix":
        matrix = cls.__new__(cls)
        matrix._world, matrix._handle = world, handle
        return matrix

    @property
    def communicator(self) -> Communicator:
        return self._world

    @property
    def shape(self) -> tuple[int, int]:
        return self.row_split[-1], self.col_split[-1]

    @property
    def nnz(self) -> int:
        """The stored entries of all ranks."""
        return self._handle.nnz

    @property
    def row_split(self) -> tuple[int, ...]:
        return tuple(self._handle.row_split)

    @property
    def col_split(self) -> tuple[int, ...]:
        return tuple(self._handle.col_split)

    @property
    def halo(self) -> int:
        """How many rows of a dense operand this rank needs from others."""
        return self._handle.halo

    @property
    def data(self) -> Array:
        """This rank's stored values by rows. Writing to them changes the matrix."""
        return self._handle.values

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.data.dtype

    @property
    def T(self) -> "Matrix":  # noqa: N802
        """The transpose, which all ranks must ask for."""
        with self._world._in_step():
            return Matrix._of(self._world, _mpi.transpose(self._handle))

    def with_values(self, values: Dense) -> "Matrix":
        """Other values on this pattern. It is local: a call that uses them checks them."""
        array = dense(values, "with_values: argument 'values'")
        return Matrix._of(self._world, self._handle.with_values(array))

    def rows(self) -> CSR:
        """This rank's rows with all the columns, on the same values. It is local."""
        with alone():
            indices, indptr = self._handle.pattern()
        return CSR((self.data, indices, indptr), (indptr.size - 1, self.shape[1]), copy=False)

    @overload
    def __matmul__(self, other: "Matrix") -> "Matrix": ...
    @overload
    def __matmul__(self, other: Dense) -> Array: ...
    def __matmul__(self, other: "Matrix | Dense") -> "Matrix | Array":
        with self._world._in_step():
            if not isinstance(other, Matrix):
                return _mpi.matmul(self._handle, dense(other, "matmul: argument 'x'"))
            product = _mpi.SparsePlan(self._handle, other._handle)
            return Matrix._of(self._world, product(self._handle, other._handle))

    def __repr__(self) -> str:
        return f"<ferrule.mpi.Matrix shape={self.shape} nnz={self.nnz} dtype={self.dtype}>"


def coo_to_csr(
    world: Communicator,
    rows: Dense,
    cols: Dense,
    values: Dense,
    shape: Iterable[int],
    row_split: Split = None,
    col_split: Split = None,
) -> Matrix:
    """Each rank gives any of the triplets. By default, the ranks get about as many entries."""
    with in_step(world):
        handle = _mpi.coo_to_csr(
            world._handle,
            dense(rows, "coo_to_csr: argument 'rows'", "index"),
            dense(cols, "coo_to_csr: argument 'cols'", "index"),
            dense(values, "coo_to_csr: argument 'values'", "single_or_double"),
            _ints(shape),
            _ints(row_split),
            _ints(col_split),
        )
    return Matrix._of(world, handle)


def read_matrix(
    world: Communicator,
    path: Path,
    dtype: DTypeLike = "float64",
    row_split: Split = None,
    col_split: Split = None,
) -> Matrix:
    """Each rank reads its share of the file. By default, the ranks get about as many entries."""
    with in_step(world):
        name, code = _encode("read", path), _dtype_code(dtype)
        handle = _mpi.read_matrix(world._handle, name, code, _ints(row_split), _ints(col_split))
    return Matrix._of(world, handle)


def read_rows(
    world: Communicator, path: Path, split: Split = None, dtype: DTypeLike | None = None
) -> Array:
    """This rank's rows of the file as an array; by default, about as many for each."""
    with in_step(world):
        code = 0 if dtype is None else _dtype_code(dtype)
        if code and np.dtype(dtype).kind not in "biuf":
            raise TypeError(f"read: argument 'dtype': got {dtype}, expected one of NumPy's own")
        return _mpi.read_rows(world._handle, _encode("read", path), _ints(split), code)


def write(world: Communicator, path: Path, value: "Matrix | Dense") -> None:
    """Writes a matrix as .mtx or .mtx.gz, or the ranks' rows as .npy: all of it, or nothing."""
    with in_step(world):
        name = _encode("write", path)
        if not isinstance(value, Matrix):
            _mpi.write_rows(world._handle, name, dense(value, "write: argument 'value'"))
        elif value._world is world:
            _mpi.write(name, value._handle)
        else:
            raise ValueError("write: argument 'value': got a matrix on another Communicator")
