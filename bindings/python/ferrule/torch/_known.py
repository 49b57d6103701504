"""Which index tensors have been checked, so that a pattern is checked once and not at each step.

An entry is found by the identity of the indices' storage and dies with it, so neither a leak nor a
reused address can outlive them. PyTorch counts no write through NumPy or `.data`, so each call
compares the indices with those that were checked, and checks them anew if they differ. The only
ones that need no comparing are those that Pattern.lend_indices gave and nobody has written to.
"""

import weakref
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

import torch
from torch import Tensor

from ferrule.torch._memory import array
from ferrule.torch._patterns import Source, flattened

_CSR_KERNEL = torch._C.DispatchKeySet(torch._C.DispatchKey.SparseCsrCPU)


class _Checked(Protocol):
    @property
    def matches(self) -> Callable[..., bool]: ...


_C = TypeVar("_C", bound=_Checked)


class _Entry(NamedTuple):
    checked: Any
    lent_from: list[int] | None  # The addresses of the pattern's own copy of the indices.
    watchers: object


_entries: dict[Hashable, _Entry] = {}


def checked_once(
    indices: Sequence[Tensor],
    shape: tuple[int, ...],
    arrange: Callable[..., tuple[Any, ...]],
    check: Callable[..., _C],
    where: str,
) -> _C:
    """`check(*arrange(*indices, shape))`, or an earlier result that `matches` the same."""
    key = _key(indices, shape)
    entry = _entries.get(key)
    known: _C | None = None if entry is None else entry.checked
    if entry is not None and known is not None and entry.lent_from == _addresses(indices):
        return known
    arrays = [array(x, where) for x in indices]
    try:
        arranged = arrange(*arrays, tuple(shape))
        if known is not None and known.matches(*arranged):
            if entry is not None and entry.lent_from is not None:  # They have been copied.
                _keep(key, indices, known, None)
            return known
        checked = check(*arranged)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{where}: {error}") from None
    _keep(key, indices, checked, None)
    return checked


def source_of(tensor: Tensor, where: str) -> Source:
    """The checked pattern of a CSR tensor on the CPU."""
    indices = tensor.crow_indices(), tensor.col_indices()
    return checked_once(indices, tensor.shape, flattened, Source.checked, where)


def tensor_on(source: Source, values: Tensor, where: str, rewritable: bool = False) -> Tensor:
    """A CSR tensor that shares the values, given in PyTorch's shape, and is known to be sound.

    A batch's indices are a broadcast view, which copy_ refuses, unless it is to be `rewritable`.
    """
    pattern, batch = source.layout, values.shape[:-1]
    is_repeated = len(batch) > (pattern.items is not None)
    crow, col = pattern.lend_indices(where, batch if is_repeated and rewritable else ())
    if is_repeated:
        crow, col = crow.expand(*batch, -1), col.expand(*batch, -1)
    shape = (*batch, *pattern.handle.shape[-2:])
    _keep(_key((crow, col), shape), (crow, col), source, _addresses((crow, col)))
    return torch.sparse_csr_tensor(crow, col, values, shape, device="cpu", check_invariants=False)


def held_values(tensor: Tensor) -> Tensor:
    """The values with the version of the dense tensor that the CSR tensor was made from.

    The result of values() counts the CSR tensor's versions, which miss writes to that dense one.
    Its kernel, called directly, gives a plain view of it.
    """
    return torch.ops.aten.values.default.redispatch(_CSR_KERNEL, tensor).detach()


def _keep(
    key: Hashable, indices: Sequence[Tensor], checked: object, lent_from: list[int] | None
) -> None:
    def forget(_: object, entries: dict[Hashable, _Entry] = _entries) -> None:
        entries.pop(key, None)

    watchers = [weakref.ref(x.untyped_storage(), forget) for x in indices]
    _entries[key] = _Entry(checked, lent_from, watchers)


def _addresses(indices: Sequence[Tensor]) -> list[int]:
    """A lazy clone moves to other memory before anything can write to it."""
    return [torch._C._data_address(x) for x in indices]  # type: ignore[attr-defined]


def _key(indices: Sequence[Tensor], shape: tuple[int, ...]) -> Hashable:
    parts = [(id(x.untyped_storage()), x.storage_offset(), x.shape, x.stride()) for x in indices]
    return *parts, indices[-1].dtype, shape
