"""The sparse matrix."""

import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from numbers import Number
from typing import Any, TypeGuard, overload

import numpy as np
from numpy.typing import DTypeLike

from ferrule import _arrays, _core, _numpy_reads
from ferrule._settings import backend
from ferrule._strided import Strided
from ferrule._types import Array, Dense, SciPyMatrix, Sparse
from ferrule.generated import ops


class CSR:
    """A sparse matrix in compressed rows, with sorted columns and no duplicates, or a batch.

    Make one from a SciPy matrix of any format, from another CSR, from a dense array, or from
    `(data, indices, indptr)` and a shape. The indices are checked and copied, and the values are
    copied. With `copy=False` they are shared with the source, unless they must be sorted, added up
    or converted to `dtype`.

    `data` of shape `[..., nnz]` makes a batch with one pattern; `stack` makes one with a pattern
    for each item.
    """

    __module__ = "ferrule"
    __slots__ = ("__weakref__", "_data", "_pattern")  # _core reads and sets these by name.
    __array_ufunc__ = None  # Makes `ndarray @ CSR` ask __rmatmul__.

    _data: Array
    _pattern: _core.Pattern

    def __init__(
        self,
        source: "Sparse | Array | tuple[Dense, Dense, Dense]",
        shape: Sequence[int] | None = None,
        dtype: DTypeLike | None = None,
        copy: bool = True,
    ) -> None:
        wanted = None if dtype is None else np.dtype(dtype)
        if isinstance(source, CSR):
            matrix = ops.with_values(source, _values(source.data, wanted))
        elif is_scipy_matrix(source):
            matrix = _from_scipy(source, wanted)
        elif isinstance(source, np.ndarray):
            with backend("native"):  # The caller's choice is for their op, and may lack this one.
                matrix = ops.from_dense(_values(source, wanted))
        elif isinstance(source, tuple) and len(source) == 3:
            data, indices, indptr = source
            matrix = _from_arrays(_values(data, wanted), indices, indptr, shape)
        else:
            raise TypeError(
                f"csr: argument 'source': got {type(source).__name__}, "
                "expected a sparse matrix, an ndarray or the tuple (data, indices, indptr)"
                + ("; coo_to_csr takes triplets" if isinstance(source, tuple) else "")
            )
        if shape is not None and _extents(shape) not in (matrix.shape, matrix.shape[-2:]):
            raise ValueError(f"csr: argument 'shape': got {shape}, expected {matrix.shape}")
        self._data, self._pattern = matrix._data, matrix._pattern
        # Values that an op has made afresh are no view of another array.
        if copy and isinstance(getattr(self._data, "base", self._data), np.ndarray | Strided):
            self._data = _core.transfer(self._data, self._data.__dlpack_device__())

    @staticmethod
    def _of(values: Array, pattern: _core.Pattern) -> "CSR":
        """With no check, and no op that would show in last_run()."""
        matrix = CSR.__new__(CSR)
        matrix._data, matrix._pattern = values, pattern
        return matrix

    @staticmethod
    def stack(matrices: Iterable[Sparse]) -> "CSR":
        """The batch of shape `(items, rows, columns)` in which each matrix keeps its pattern."""
        items = [CSR(matrix, copy=False) for matrix in matrices]
        kinds = list(dict.fromkeys(f"{item.shape} of {item.dtype}" for item in items))
        if len(kinds) != 1 or len(items[0].shape) != 2:
            raise ValueError(
                f"stack: argument 'matrices': got {', '.join(kinds[:2]) or 'none'}, "
                "expected plain matrices of one shape and dtype"
            )
        # The system may grant each array alone and then end the process, so ask for all at once.
        np.empty(sum(item.data.nbytes + 2 * item.indices.nbytes for item in items), np.uint8)
        indices = np.concatenate([item.indices for item in items])
        indptr = np.cumsum(np.concatenate([[0], *(np.diff(item.indptr) for item in items)]))
        if indices.size < 2**31:
            indptr = indptr.astype(indices.dtype)
        data = np.concatenate([item.data for item in items])
        return CSR((data, indices, indptr), (len(items), *items[0].shape), copy=False)

    @property
    def shape(self) -> tuple[int, ...]:
        """The axes of the batch, if any, and then the rows and the columns."""
        return self._data.shape[:-1] + self._pattern.shape

    @property
    def nnz(self) -> int:
        """The number of entries in the pattern, stored zeros among them."""
        return self._pattern.nnz

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._data.dtype

    @property
    def device(self) -> str:
        """Where the values are: "cpu", or a name such as "cuda:0"."""
        return self._data.device

    @property
    def data(self) -> Array:
        """The stored values by rows, of shape `[..., nnz]`. Writing to them changes the matrix."""
        return self._data

    @data.setter
    def data(self, values: Dense) -> None:
        self._data = ops.with_values(self, values)._data

    @property
    def indices(self) -> Array:
        """The column of each stored entry; read-only."""
        return self._pattern.indices

    @property
    def indptr(self) -> Array:
        """Where each row's entries start, and the last row's end; read-only."""
        return self._pattern.indptr

    @property
    def T(self) -> "CSR":  # noqa: N802
        """The transpose, or that of each matrix in a batch, with a copy of the values."""
        return ops.transpose(self)

    mT = T  # noqa: N815

    def to_dense(self) -> Array:
        return ops.to_dense(self)

    def to_scipy(self) -> Any:
        """A scipy.sparse.csr_array. It is a copy, since SciPy's methods rewrite arrays in place."""
        from scipy.sparse import csr_array

        if len(self.shape) > 2:
            raise ValueError(f"to_scipy: got a batch of shape {self.shape}; index it for a matrix")
        return csr_array((self.data, self.indices, self.indptr), shape=self.shape, copy=True)

    def __getitem__(self, index: int) -> "CSR":
        """An item along the first axis of a batch. It shares the values."""
        count = self._item_count()
        try:
            item = operator.index(index)
        except TypeError:
            raise TypeError(f"got {type(index).__name__}, expected an integer; see take") from None
        if not -count <= item < count:
            raise IndexError(f"got item {item} of a batch of shape {self.shape}")
        if self._data.ndim > 1:
            return ops.with_values(self, self._data[item])
        first = item % count * self.shape[1]
        indptr = self.indptr[first : first + self.shape[1] + 1]
        entries = slice(indptr[0], indptr[-1])
        values = self._data[entries]
        on_host = np.broadcast_to(np.zeros((), self.dtype), values.shape)
        arrays = on_host, self.indices[entries], indptr - indptr[0]
        return CSR._of(values, CSR(arrays, self.shape[1:], copy=False)._pattern)

    def __iter__(self) -> Iterator["CSR"]:
        return map(self.__getitem__, range(self._item_count()))

    def _item_count(self) -> int:
        if len(self.shape) == 2:
            raise TypeError("got a plain matrix, which has no items; see take for rows and columns")
        return self.shape[0]

    def __add__(self, other: Sparse) -> "CSR":
        return ops.add(self, other)

    def __radd__(self, other: Sparse) -> "CSR":
        return ops.add(other, self)

    def __sub__(self, other: Sparse) -> "CSR":
        return ops.subtract(self, other)

    def __rsub__(self, other: Sparse) -> "CSR":
        return ops.subtract(other, self)

    def __mul__(self, other: "Dense | Sparse") -> "CSR":
        return ops.multiply(self, _factor(other))

    def __rmul__(self, other: "Dense | Sparse") -> "CSR":
        return ops.multiply(_factor(other), self)

    def __neg__(self) -> "CSR":
        return ops.multiply(self, -1)

    @overload
    def __matmul__(self, other: Sparse) -> "CSR": ...
    @overload
    def __matmul__(self, other: Dense) -> Array: ...
    def __matmul__(self, other: "Dense | Sparse") -> "Array | CSR":
        return ops.matmul(self, other)

    @overload
    def __rmatmul__(self, other: Sparse) -> "CSR": ...
    @overload
    def __rmatmul__(self, other: Dense) -> Array: ...
    def __rmatmul__(self, other: "Dense | Sparse") -> "Array | CSR":
        return ops.matmul(other, self)

    def __eq__(self, other: object) -> bool:
        """Identity alone is answered, since False would pass for a comparison of the elements."""
        is_numeric = isinstance(other, CSR | Number | list | tuple) or hasattr(other, "dtype")
        if other is self or not is_numeric:
            return other is self
        raise TypeError(
            "a ferrule.CSR has no == or !=; compare its to_dense() or its data, or write 'is'"
        )

    __hash__ = object.__hash__

    def __array_function__(self, function: Any, *_: object) -> Any:
        """Without this, NumPy would take the matrix as one element of an array of objects."""
        raise TypeError(f"numpy.{function.__name__}: got a sparse ferrule.CSR; see its to_dense()")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ((self.data, self.indices, self.indptr), self.shape, None, False)

    def __repr__(self) -> str:
        place = "" if self.device == "cpu" else f" device={self.device}"
        return (
            f"<ferrule.CSR shape={self.shape} nnz={self.nnz} dtype={self.dtype} "
            f"indices={self.indices.dtype}{place}>"
        )


def is_scipy_matrix(value: object) -> TypeGuard[SciPyMatrix]:
    sparse = sys.modules.get("scipy.sparse")  # Optional, and loaded if `value` comes from it.
    return sparse is not None and bool(sparse.issparse(value))


def _factor(value: "Dense | Sparse") -> "Dense | Sparse":
    if is_scipy_matrix(value) and sys.modules["scipy.sparse"].isspmatrix(value):
        raise TypeError(
            f"multiply: got * with a {type(value).__name__}, which SciPy means as a matrix "
            "product; write @, or ferrule.multiply for the elementwise one"
        )
    return value


def _values(data: object, dtype: np.dtype[Any] | None) -> Array:
    where = "csr: argument 'values'"
    values = _arrays.readable(data, where, "single_or_double", dtype)
    if values.dtype not in (np.float32, np.float64):
        raise TypeError(
            f"{where}: got dtype {values.dtype}, expected float32 or float64; "
            "ferrule.CSR converts with dtype="
        )
    return values


def _extents(shape: Any) -> tuple[int, ...]:
    problem = f"csr: argument 'shape': got {shape!r}, expected (rows, columns)"
    try:
        extents = [operator.index(extent) for extent in shape]
    except TypeError:
        raise TypeError(problem) from None
    if len(extents) < 2 or any(extent.bit_length() > 63 for extent in extents):
        raise ValueError(problem)
    return tuple(extents)


def _from_arrays(values: Array, indices: object, indptr: object, shape: object) -> CSR:
    return _core.csr(
        _extents(shape),
        _arrays.readable(indptr, "csr: argument 'indptr'", "index"),
        _arrays.readable(indices, "csr: argument 'indices'", "index"),
        values,
    )


def _from_scipy(matrix: Any, dtype: np.dtype[Any] | None) -> CSR:
    """The library converts CSC and COO: SciPy would trust their indices, and add in their dtype."""
    shape = _extents(matrix.shape)
    if len(shape) > 2:
        raise ValueError(f"csr: argument 'source': got shape {shape}, expected a matrix; see stack")
    if matrix.format == "csr":
        return _from_compressed(matrix, shape, dtype)
    _numpy_reads.note_copied(matrix, "a SciPy matrix")
    with backend("native"):  # The caller's choice is for their op, and may lack these two.
        if matrix.format == "csc":
            return _from_compressed(matrix, (shape[1], shape[0]), dtype).T
        triplets = matrix.tocoo(copy=False)
        return ops.coo_to_csr(triplets.row, triplets.col, _values(triplets.data, dtype), shape)


def _from_compressed(matrix: Any, shape: tuple[int, ...], dtype: np.dtype[Any] | None) -> CSR:
    used = slice(matrix.nnz)  # SciPy allows spare room past the last entry.
    values = _values(matrix.data[used], dtype)
    made = _from_arrays(values, matrix.indices[used], matrix.indptr, shape)
    if _core.is_recording():
        is_shared = isinstance(made.data, np.ndarray) and np.may_share_memory(
            made.data, matrix.data
        )
        copied = (matrix.indices, matrix.indptr) if is_shared else matrix
        _numpy_reads.note_copied(copied, "a SciPy matrix")
    return made
