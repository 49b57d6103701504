"""The slow way into an op, for all but the plain ndarrays, CSRs and numbers that _core reads."""

import numpy as np

from ferrule import _arrays
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._types import Array, Elements
from ferrule.generated.table import OPS


def tensor(value: object, where: str, elements: Elements = "any") -> Array | CSR:
    if isinstance(value, CSR):
        return value
    if not is_scipy_matrix(value):
        return _arrays.readable(value, where, elements)
    try:
        return CSR(value)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{where}: {error}") from None


def is_plain_number(value: object) -> bool:
    """Whether it is a number without a dtype; numpy.float64 derives from float, and has one."""
    return isinstance(value, int | float) and not isinstance(value, np.generic)


def op_input(value: object, op: str, position: int) -> Array | CSR | float:
    spec = OPS[op].inputs[position]
    where = f"{op}: argument '{spec.name}'"
    if spec.updated:
        return value if isinstance(value, CSR) else _arrays.writable(value, where)
    if spec.number and isinstance(value, int | float) and is_plain_number(value):
        return _number(value, where)
    return tensor(value, where, spec.elements)


def op_out(value: object, op: str) -> Array:
    return _arrays.writable(value, f"{op}: argument 'out'")


def _number(value: float, where: str) -> float:
    if isinstance(value, int) and -(2**63) <= value < 2**63:
        return int(value)
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{where}: got an integer too large for float64") from None
