"""The slow way into an op, for all but the plain ndarrays, CSRs and numbers that _core reads."""

from typing import Any, TypeGuard

import numpy as np

from ferrule import _arrays
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._types import Array, Elements
from ferrule.generated.table import OPS

# These take an element for each entry of their first input.
_BY_ENTRIES = ("with_values", "compress")


def tensor(
    value: object, where: str, elements: Elements = "any", unread: bool = False
) -> Array | CSR:
    if isinstance(value, CSR):
        return value
    if not is_scipy_matrix(value):
        return _arrays.readable(value, where, elements)
    try:
        return CSR(value, dtype=np.float32 if unread and value.dtype.kind in "biu" else None)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{where}: {error}") from None


def is_plain_number(value: object) -> TypeGuard[float]:
    """Whether it takes the other operand's dtype. NumPy's float64 is a float: `1 / np.sqrt(8)`."""
    return isinstance(value, int | float)


def op_input(value: object, op: str, position: int) -> Array | CSR | float:
    spec = OPS[op].inputs[position]
    where = f"{op}: argument '{spec.name}'"
    if spec.updated:
        return value if isinstance(value, CSR) else _arrays.writable(value, where)
    if spec.number and is_plain_number(value):
        return _number(value, where)
    converted = tensor(value, where, spec.elements, spec.unread)
    if op in _BY_ENTRIES and position == 0 and is_scipy_matrix(value):
        assert isinstance(converted, CSR)
        _check_order(value, converted, where)
    return converted


def _check_order(given: Any, matrix: CSR, where: str) -> None:
    """Otherwise something made from `given.data` would silently go to other entries."""
    triplets = given.tocoo(copy=False)
    if not np.array_equal(triplets.col, matrix.indices) or (np.diff(triplets.row) < 0).any():
        raise ValueError(
            f"{where}: got a {type(given).__name__} whose entries are not in the order of sorted "
            "CSR, so its data does not line up with them; pass a = ferrule.CSR(it), and use a.data"
        )


def op_out(value: object, op: str) -> Array:
    return _arrays.writable(value, f"{op}: argument 'out'")


def _number(value: float, where: str) -> float:
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        return int(value)
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{where}: got an integer too large for float64") from None
