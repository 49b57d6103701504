"""The slow way into an op, for all but the plain ndarrays, CSRs and numbers that _core reads."""

from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from ferrule import _arrays, _core, _dtypes
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._types import Array, Elements, Op
from ferrule.generated.table import OPS


def tensor(
    value: object, where: str, elements: Elements = "any", unread: bool = False
) -> Array | CSR:
    if isinstance(value, CSR):
        return value
    if not is_scipy_matrix(value):
        return _arrays.readable(value, where, elements)
    try:
        dtype = np.float32 if unread and value.dtype.kind in "biu" else None
        return CSR(value, dtype=dtype, copy=False)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{where}: {error}") from None


def is_number(value: object) -> TypeGuard[float]:
    """Whether it is a real scalar of Python's or NumPy's. An array of rank 0 is not."""
    if isinstance(value, np.generic):
        return value.dtype.kind in "biu" or _dtypes.is_floating(value.dtype)
    return isinstance(value, int | float)


def op_input(value: object, name: str, position: int, inputs: Sequence[object] = ()) -> Any:
    """An array, a CSR, a number or None. `inputs` are all the call's: they give numbers a dtype."""
    op = OPS[name]
    spec, where = op.input(position), op.where(position)
    if value is None and spec.optional:
        return None
    if spec.updated:
        return value if isinstance(value, CSR) else _arrays.writable(value, where)
    if spec.number and is_number(value):
        dtype = None if type(value) in (int, float) else _dtype_of_numbers(op, inputs)
        return number(value, where) if dtype is None else np.asarray(value, dtype)
    elements = spec.elements
    if elements == "any" and isinstance(value, list | tuple | range) and _has_floats(op, inputs):
        elements = "float"
    converted = tensor(value, where, elements, spec.unread)
    if op.by_entries and position == 0 and len(op.inputs) > 1 and is_scipy_matrix(value):
        assert isinstance(converted, CSR)
        _check_order(value, converted, where)
    return converted


def _has_floats(op: Op, inputs: Sequence[Any]) -> bool:
    """Whether a tensor makes it a call on floats, so that a list of integers stands for those."""
    return any(
        op.input(position).elements == "any" and "float" in str(getattr(x, "dtype", ""))
        for position, x in enumerate(inputs)
    )


def _dtype_of_numbers(op: Op, inputs: Sequence[Any]) -> _dtypes.DType | None:
    """Where no tensor gives the call a dtype, bools and NumPy's scalars do, by NumPy's rules."""
    values = [
        x
        for x, spec in zip(inputs, op.inputs, strict=False)
        if x is not None and spec.elements not in ("index", "mask")
    ]
    if not values or not all(map(is_number, values)):
        return None
    dtype = np.result_type(*values)
    fits = op.inputs[-1].elements != "float" or _dtypes.is_floating(dtype)
    return dtype if fits and _core.dtype_code(dtype) else None


def _check_order(given: Any, matrix: CSR, where: str) -> None:
    """Otherwise something made from `given.data` would silently go to other entries."""
    triplets = given.tocoo(copy=False)
    if not np.array_equal(triplets.col, matrix.indices) or (np.diff(triplets.row) < 0).any():
        raise ValueError(
            f"{where}: got a {type(given).__name__} whose entries are not in the order of sorted "
            "CSR, so its data does not line up with them; pass a = ferrule.CSR(it), and use a.data"
        )


def op_out(value: object, op: str, item: int | None = None) -> Array:
    return _arrays.writable(value, out_where(op, item))


def out_where(op: str, item: int | None) -> str:
    return f"{op}: argument 'out'" if item is None else f"{op}: argument 'out[{item}]'"


def number(value: float, where: str) -> float:
    if isinstance(value, int | np.integer | np.bool_) and -(2**63) <= int(value) < 2**63:
        return int(value)
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{where}: got an integer too large for float64") from None
