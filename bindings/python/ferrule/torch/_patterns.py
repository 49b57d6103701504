"""A checked pattern, and its way from and to the index tensors of PyTorch's CSR layout.

PyTorch gives each item of a batch its own indices, all of one length. Where the items agree they
are one pattern with many sets of values; otherwise they are a stack, whose row pointers and values
run through all items.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ferrule import _core
from ferrule._csr import CSR
from ferrule._functions import vjp
from ferrule._settings import backend
from ferrule._types import Array
from ferrule.generated.ops import coo_to_csr


class Pattern:
    """The library's pattern, and the one copy of it that all tensors made from it share."""

    __slots__ = ("_indices", "_shuffled", "handle", "items")

    def __init__(self, matrix: CSR, shuffled: tuple[Array, Array] | None = None) -> None:
        """`shuffled` are the indices to lend, if those have the entries in another order."""
        self.handle: _core.Pattern = matrix._pattern
        self._shuffled = shuffled
        # The number of items in a stack; None for a single pattern.
        self.items = self.handle.shape[0] if len(self.handle.shape) == 3 else None
        self._indices: dict[tuple[int, ...], tuple[Tensor, Tensor]] = {}

    def matrix(self, values: Array) -> CSR:
        return CSR._of(values, self.handle)

    def by_item(self, values: Tensor, where: str) -> Tensor:
        """The library's values in PyTorch's shape, which has an axis for a stack's items."""
        if self.items is None:
            return values
        return values.unflatten(-1, self.entries_by_item(where))

    def entries_by_item(self, where: str) -> tuple[int, ...]:
        """The shape of one set of values in PyTorch."""
        return tuple(self._own_indices(where)[1].shape)

    def joined(self, values: Tensor) -> Tensor:
        """The inverse of by_item."""
        return values if self.items is None else values.flatten(-2)

    def lend_indices(self, where: str, batch: tuple[int, ...] = ()) -> tuple[Tensor, Tensor]:
        """Row pointers and columns, repeated for `batch`, that are copied only when written to.

        PyTorch's zero_, add_ and copy_ rewrite a tensor's indices in place. With plain sharing,
        that would change every other tensor on the pattern.
        """
        crow, col = self._own_indices(where, batch)
        return torch._lazy_clone(crow), torch._lazy_clone(col)

    def _own_indices(self, where: str, batch: tuple[int, ...] = ()) -> tuple[Tensor, Tensor]:
        if batch not in self._indices:
            crow, col = self._shuffled or (self.handle.indptr, self.handle.indices)
            if self.items is not None:
                crow, col = _split(crow, col, self.items, self.handle.shape[-2], where)
            with torch.inference_mode(False):  # They outlive the caller's mode.
                self._indices[batch] = _copied(crow, batch), _copied(col, batch)
        return self._indices[batch]


class Source:
    """What the check of a tensor's indices found."""

    __slots__ = ("__weakref__", "_given", "_places", "layout", "pattern")

    def __init__(self, pattern: Pattern) -> None:
        self.pattern = pattern
        # The same entries in the tensor's order, unless it has duplicates.
        self.layout = pattern
        # The indices that were checked, if they are not the pattern's own.
        self._given: tuple[Array, Array] | None = None
        # Where each of their entries went in the pattern.
        self._places: Tensor | None = None

    @classmethod
    def checked(cls, crow: Array, col: Array, shape: tuple[int, ...]) -> "Source":
        """From the arrays and the shape that `flattened` gives."""
        blank = np.broadcast_to(np.float32(0), col.shape)
        matrix = CSR((blank, col, crow), shape, copy=False)
        source = cls(Pattern(matrix))
        if not source.matches(crow, col, shape):
            source._given = crow.copy(), col.copy()
            source._places = sort_triplets(rows_of(crow), col, shape)[1]
            if not source.has_duplicates:
                source.layout = Pattern(matrix, source._given)
        return source

    @property
    def indices(self) -> tuple[Array, Array]:
        """The row pointers and columns that were checked, as `flattened` gives them."""
        return self._given or (self.pattern.handle.indptr, self.pattern.handle.indices)

    def matches(self, crow: Array, col: Array, shape: tuple[int, ...]) -> bool:
        items, (own_crow, own_col) = self.pattern.items, self.indices
        return (
            shape[:-2] == (() if items is None else (items,))
            and np.array_equal(crow, own_crow)
            and np.array_equal(col, own_col)
        )

    @property
    def is_canonical(self) -> bool:
        return self._places is None

    @property
    def has_duplicates(self) -> bool:
        return self._places is not None and len(self._places) > self.pattern.handle.nnz

    def without_duplicates(self) -> "Source":
        """What a tensor's gradient and its new values are laid out like."""
        return Source(self.pattern) if self.has_duplicates else self

    def as_given(self, values: Tensor, where: str) -> Tensor:
        """The library's values in the shape and order of a tensor that has no duplicates."""
        ordered = values if self._places is None else values[..., self._places]
        return self.layout.by_item(ordered, where)

    def arranged(self, values: Tensor) -> Tensor:
        """The tensor's values in the pattern's order: a view, if the columns were sorted."""
        values = self.pattern.joined(values)
        if self._places is None:
            return values
        return added_up(values, self._places, self.pattern.handle.nnz)


def flattened(crow: Array, col: Array, shape: tuple[int, ...]) -> tuple[Array, Array, Any]:
    """A tensor's indices as the vectors of one pattern or of one stack, with its shape."""
    batch, rows = shape[:-2], shape[-2]
    if crow.shape != (*batch, rows + 1) or col.ndim != crow.ndim or col.shape[:-1] != batch:
        raise ValueError(
            f"got row pointers of shape {list(crow.shape)} and columns of shape "
            f"{list(col.shape)}, which do not fit a matrix of shape {list(shape)}"
        )
    if 0 in batch:
        nnz = col.shape[-1]
        if nnz > rows * shape[-1]:
            raise ValueError(f"got {nnz} entries, more than a matrix of shape {list(shape)} has")
        # No item says what the pattern is, so any one with that many entries serves.
        pointers = np.minimum(np.arange(rows + 1) * shape[-1], nnz)
        return pointers, np.arange(nnz) % max(shape[-1], 1), shape[-2:]
    while col.ndim > 1 and _repeats(crow) and _repeats(col):
        crow, col = crow[0], col[0]
    if col.ndim == 1:
        return crow, col, shape[-2:]
    if col.ndim > 2:
        raise ValueError(
            f"got a batch of shape {list(batch)} whose patterns differ along an axis before the "
            "last, expected them to differ along the last alone; flatten the batch"
        )
    items, nnz = col.shape
    if (crow[:, 0] != 0).any() or (crow[:, -1] != nnz).any():
        raise ValueError(f"expected each item's row pointers to run from 0 to {nnz}")
    index = crow.dtype if col.size <= np.iinfo(crow.dtype).max else np.dtype(np.int64)
    starts = np.arange(items, dtype=index)[:, None] * nnz
    pointers = np.concatenate([np.zeros(1, index), (crow[:, 1:] + starts).ravel()])
    return pointers, col.ravel(), shape[-3:]


def _repeats(indices: Array) -> bool:
    return indices.strides[0] == 0 or bool((indices[1:] == indices[0]).all())


def _split(crow: Array, col: Array, items: int, rows: int, where: str) -> tuple[Array, Array]:
    """A stack's indices with an axis for its items."""
    pointers = crow[np.arange(items)[:, None] * rows + np.arange(rows + 1)]
    pointers = pointers - pointers[:, :1]
    counts = np.unique(pointers[:, -1])
    if len(counts) > 1:
        raise ValueError(
            f"{where}: got a batch whose items have from {counts[0]} to {counts[-1]} entries, "
            "but a torch CSR tensor needs as many in each; make it one block-diagonal matrix"
        )
    return pointers, col.reshape(items, len(col) // max(items, 1))


def rows_of(crow: Array) -> Array:
    """The row of each entry."""
    return np.repeat(np.arange(len(crow) - 1), np.diff(crow))


def sort_triplets(rows: Array, cols: Array, shape: tuple[int, ...]) -> tuple[Pattern, Tensor]:
    """Their pattern, and the number of the entry that each is added to."""
    with backend("native"):  # The caller's choice is for their op, and may lack this one.
        matrix, pullback = vjp(coo_to_csr, rows, cols, np.zeros(len(cols)), shape)
        pattern = Pattern(matrix)
        # The gradient of coo_to_csr hands each triplet the cotangent of its entry.
        numbers = pattern.matrix(np.arange(matrix.data.size, dtype=np.float64))
        return pattern, torch.from_numpy(pullback(numbers)[0].astype(np.int64))


def added_up(values: Tensor, places: Tensor, count: int) -> Tensor:
    """In float64 where floats repeat, since a running sum of many would drift."""
    terms = values.double() if values.is_floating_point() and len(places) > count else values
    sums = terms.new_zeros((*values.shape[:-1], count)).index_add_(-1, places, terms)
    return sums.to(values.dtype)


def _copied(indices: Array, batch: tuple[int, ...]) -> Tensor:
    """In PyTorch's own memory, since no other can be cloned lazily."""
    copy = torch.tensor(indices, device="cpu")
    return copy.expand(*batch, -1).contiguous() if batch else copy
