"""Which index tensors have been checked, so that a pattern is checked once and not at each step.

An entry is found by the identity of the indices' storage and dies with it, so neither a leak nor a
reused address can outlive them. It is trusted while its stamp holds. Once the stamp has changed,
the indices are compared with those that were checked, and checked anew only if they differ.
"""

import weakref
from collections.abc import Hashable

import numpy as np
import torch
from torch import Tensor

from ferrule.torch._patterns import Source, flattened

_CSR_KERNEL = torch._C.DispatchKeySet(torch._C.DispatchKey.SparseCsrCPU)
# The stamp of indices that Pattern.lend_indices gave. They are unchanged while still not copied.
_LENT = object()


class _Entry:
    __slots__ = ("source", "stamp", "watchers")

    def __init__(self, key: Hashable, crow: Tensor, col: Tensor, source: Source, stamp: object):
        def forget(_: object, entries: dict[Hashable, _Entry] = _entries) -> None:
            entries.pop(key, None)

        self.source, self.stamp = source, stamp
        self.watchers = [weakref.ref(x.untyped_storage(), forget) for x in (crow, col)]


_entries: dict[Hashable, _Entry] = {}


def source_of(tensor: Tensor, where: str) -> Source:
    """The checked pattern of a CSR tensor on the CPU."""
    crow, col = tensor.crow_indices(), tensor.col_indices()
    key = _key(crow, col, tensor.shape)
    entry = _entries.get(key)
    if entry is not None and entry.stamp is _LENT and _is_lazy(crow) and _is_lazy(col):
        return entry.source
    stamp = _stamp(tensor)
    if entry is not None and stamp is not None and entry.stamp == stamp:
        return entry.source
    try:
        indices = flattened(np.from_dlpack(crow), np.from_dlpack(col), tuple(tensor.shape))
        is_same = entry is not None and entry.source.matches(*indices)
        source = entry.source if entry is not None and is_same else Source.checked(*indices)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{where}: {error}") from None
    _entries[key] = _Entry(key, crow, col, source, stamp)
    return source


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
    key = _key(crow, col, shape)
    _entries[key] = _Entry(key, crow, col, source, _LENT)
    return torch.sparse_csr_tensor(crow, col, values, shape, device="cpu", check_invariants=False)


def held_values(tensor: Tensor) -> Tensor:
    """The values with the version of the dense tensor that the CSR tensor was made from."""
    return _held(torch.ops.aten.values.default, tensor).detach()


def _held(accessor: "torch._ops.OpOverload[..., Tensor]", tensor: Tensor) -> Tensor:
    """A part of a CSR tensor, with the version of the dense tensor that was given for it.

    The accessors' results count the CSR tensor's versions, which miss writes to that dense one.
    Their kernels, called directly, give plain views of it.
    """
    return accessor.redispatch(_CSR_KERNEL, tensor)


def _is_lazy(indices: Tensor) -> bool:
    return torch._C._is_cow_tensor(indices)


def _key(crow: Tensor, col: Tensor, shape: tuple[int, ...]) -> Hashable:
    return (
        (id(crow.untyped_storage()), crow.storage_offset(), crow.shape, crow.stride()),
        (id(col.untyped_storage()), col.storage_offset(), col.shape, col.stride(), col.dtype),
        shape,
    )


def _stamp(tensor: Tensor) -> object:
    """Something that every write to the indices through PyTorch changes; None if there is none."""
    crow = _held(torch.ops.aten.crow_indices.default, tensor)
    col = _held(torch.ops.aten.col_indices.default, tensor)
    if tensor.is_inference() or crow.is_inference() or col.is_inference():
        return None
    # Tensors on the same indices each count their own versions, so a count needs its owner.
    own = (_Identity(tensor), tensor._version) if tensor._version else None
    return crow._version, col._version, own


class _Identity:
    """Equal for the same living tensor. Weak references would compare the tensors' elements."""

    __slots__ = ("_tensor",)

    def __init__(self, tensor: Tensor) -> None:
        self._tensor = weakref.ref(tensor)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and self._tensor() is other._tensor()
