"""Nested tuples, lists and dicts as a flat list of their tensors and numbers, and back."""

from collections.abc import Iterable, Iterator
from enum import Enum
from types import BuiltinFunctionType, FunctionType
from typing import Any, TypeAlias

import numpy as np

from ferrule import _convert, _core
from ferrule._csr import CSR, is_scipy_matrix

# None for a tensor or a number. Otherwise a container's type, its keys or None, and its items'
# structures; or for any other value its type, itself and None. It can be hashed and compared.
Structure: TypeAlias = "tuple[type, Any, tuple[Structure, ...] | None] | None"

_USUAL_LEAVES = frozenset({np.ndarray, CSR, float, int})
# A function is recorded for each value of these. What can change in place would go stale.
_FIXED = (
    type(None),
    bool,
    np.bool_,
    str,
    bytes,
    type,
    np.dtype,
    Enum,
    range,
    FunctionType,
    BuiltinFunctionType,
)


def flatten(tree: Any, leaves: list[Any], where: str) -> Structure:
    """Appends the tensors and numbers to `leaves`."""
    kind = type(tree)
    if kind in _USUAL_LEAVES:
        leaves.append(tree)
        return None
    items: Iterable[Any]
    if isinstance(tree, tuple | list):
        keys, items = None, tree
    elif isinstance(tree, dict):
        keys, items = tuple(tree), tree.values()
    elif isinstance(tree, _FIXED):
        return kind, tree, None
    elif _is_leaf(tree):
        leaves.append(tree)
        return None
    else:
        raise TypeError(
            f"{where}: got {kind.__name__}, expected arrays, sparse matrices and numbers, "
            "alone or in tuples, lists and dicts"
        )
    structures: list[Structure] = []
    for item in items:  # Written out, because a call for each leaf is much of a small step's time.
        if type(item) in _USUAL_LEAVES:
            leaves.append(item)
            structures.append(None)
        else:
            structures.append(flatten(item, leaves, where))
    return kind, keys, tuple(structures)


def _is_leaf(value: Any) -> bool:
    return (
        isinstance(value, _core.DeviceView | CSR)
        or hasattr(value, "__dlpack__")
        or _convert.is_number(value)
        or is_scipy_matrix(value)
    )


def unflatten(structure: Structure, leaves: Iterator[Any]) -> Any:
    if structure is None:
        return next(leaves)
    kind, keys, structures = structure
    if structures is None:
        return keys
    items = [next(leaves) if item is None else unflatten(item, leaves) for item in structures]
    if keys is not None:
        return dict(zip(keys, items, strict=True))
    if kind is list:
        return items
    return kind(*items) if hasattr(kind, "_fields") else kind(items)


def flatten_like(structure: Structure, tree: Any, leaves: list[Any], where: str) -> None:
    """For cotangents and tangents. Whatever stands in a tensor's place is a leaf, even a list."""
    if structure is None:
        leaves.append(tree)
        return
    _, keys, structures = structure
    if structures is None:
        return
    if tree is None:
        items = [None] * len(structures)
    elif keys is not None and isinstance(tree, dict) and tree.keys() == set(keys):
        items = [tree[key] for key in keys]
    elif keys is None and isinstance(tree, tuple | list) and len(tree) == len(structures):
        items = list(tree)
    else:
        expected = (
            f"a tuple or list of {len(structures)}"
            if keys is None
            else f"a dict with the keys {keys}"
        )
        got = f" of {len(tree)}" if isinstance(tree, tuple | list | dict) else ""
        raise ValueError(f"{where}: got {type(tree).__name__}{got}, expected {expected}")
    for inner, item in zip(structures, items, strict=True):
        flatten_like(inner, item, leaves, where)


def leaf_count(structure: Structure) -> int:
    return 1 if structure is None else sum(map(leaf_count, structure[2] or ()))


def as_tensor(leaf: Any) -> Any:
    """For _core, of a leaf that it cannot read as it is."""
    if _convert.is_number(leaf):
        return _convert.number(leaf, "record: an argument")
    return _convert.tensor(leaf, "record: an argument or a result", "float")
