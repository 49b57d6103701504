"""Plans and gradients, for any op."""

import functools
import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ferrule import _convert, _core
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._types import Array, Op, SciPyMatrix
from ferrule.generated import ops
from ferrule.generated.table import OPS

_OP_OF_FUNCTION = {getattr(ops, name): op for name, op in OPS.items()}
_ONE_ELEMENT = bytes(8)


class Plan:
    """An op whose work on shapes and patterns is done; see `plan`."""

    __module__ = "ferrule"

    def __init__(self, op: Op, arguments: tuple[object, ...], constant: Sequence[int]) -> None:
        self._op = op
        self._handle = _core.Plan(op.id, arguments, _bits(constant))
        self._positions = [i for i in range(len(op.inputs)) if i not in constant]

    def __call__(self, *inputs: object, out: object = None) -> Any:
        """Runs the op on new values of the inputs that are not constant."""
        return _core.run(self._handle, out, *inputs)

    def __repr__(self) -> str:
        names = ", ".join(self._op.inputs[i].name for i in self._positions)
        return f"<ferrule.Plan {self._op.name}({names})>"


def plan(
    op: Callable[..., object], /, *args: object, constant: Iterable[int] = (), **kwargs: object
) -> Plan:
    """Does once the work of `op(*args, **kwargs)` that depends only on shapes and patterns.

    The plan keeps the attributes, and a copy of the inputs at the positions in `constant`. Call it
    with the other inputs, in the same shapes, dtypes and patterns.
    """
    spec = _op_of("plan", op)
    bound = _choose(spec, "constant", constant, range(len(spec.inputs)), "an input")
    return Plan(spec, _bind(spec, args, kwargs), bound)


def vjp(
    op: Callable[..., object], /, *args: object, wrt: Iterable[int] | None = None, **kwargs: object
) -> tuple[Any, Callable[[object], tuple[Any, ...]]]:
    """Runs an op or a plan, and returns its result and its pullback.

    The pullback maps a cotangent of the result to a tuple of gradients: one for each position in
    `wrt`, by default for each floating-point tensor given. It shares the inputs that the gradient
    reads, so they must not change meanwhile.
    """
    target: int | _core.Plan
    if isinstance(op, Plan):
        spec, target, positions = op._op, op._handle, op._positions
        if kwargs or len(args) != len(positions):
            raise TypeError(f"vjp: {op!r} takes just those inputs, by position")
    else:
        spec = _op_of("vjp", op)
        target, positions = spec.id, list(range(len(spec.inputs)))
        args = _bind(spec, args, kwargs)
    if not spec.gradient:
        raise ValueError(f"{spec.name}: this op has no gradient")

    inputs = [_convert.op_input(x, spec.name, i) for x, i in zip(args, positions, strict=False)]
    attributes = args[len(inputs) :]
    # A SciPy pattern of integers has been given floats, which want no gradient.
    given = [x if is_scipy_matrix(x) else y for x, y in zip(args, inputs, strict=False)]
    wanted = [i for i, x in enumerate(given) if _is_floating_tensor(x)]
    if wrt is not None:
        wanted = _choose(spec, "wrt", wrt, wanted, "a floating-point tensor")
    result = _core.run(target, None, *inputs, *attributes)
    kept = [
        x if spec.inputs[i].saved else without_elements(x)
        for x, i in zip(inputs, positions, strict=True)
    ]
    return result, _pullback(spec, target, (*kept, *attributes), without_elements(result), wanted)


def _pullback(
    op: Op,
    target: int | _core.Plan,
    arguments: tuple[object, ...],
    result: Array | CSR,
    wanted: Sequence[int],
) -> Callable[[object], tuple[Any, ...]]:
    def pullback(cotangent: object) -> tuple[Any, ...]:
        if _convert.is_plain_number(cotangent):
            cotangent = np.asarray(cotangent, result.dtype)
        upstream = _convert.tensor(cotangent, f"{op.name}: argument 'cotangent'", "float")
        gradients = _core.gradients(target, arguments, result, upstream, _bits(wanted))
        return tuple(gradients[i] for i in wanted)

    return pullback


def _op_of(caller: str, function: object) -> Op:
    if not callable(function) or function not in _OP_OF_FUNCTION:
        raise TypeError(f"{caller}: got {function!r}, expected an op such as ferrule.matmul")
    return _OP_OF_FUNCTION[function]


@functools.cache
def _signature(name: str) -> inspect.Signature:
    parameters = inspect.signature(getattr(ops, name)).parameters.values()
    return inspect.Signature([p for p in parameters if p.name != "out"])


def _bind(op: Op, args: tuple[object, ...], kwargs: dict[str, object]) -> tuple[object, ...]:
    """All the op's inputs and attributes, in its order."""
    signature = _signature(op.name)
    if not kwargs and len(args) == len(signature.parameters):
        return args  # Signature.bind takes longer than a small op.
    try:
        bound = signature.bind(*args, **kwargs)
    except TypeError as error:
        raise TypeError(f"{op.name}: {error}") from None
    bound.apply_defaults()
    return bound.args


def _choose(
    op: Op, argument: str, given: Iterable[int], allowed: Sequence[int], what: str
) -> list[int]:
    problem = f"{op.name}: argument '{argument}': got {given!r}, expected"
    try:
        positions = [operator.index(position) for position in given]
    except TypeError:
        raise TypeError(f"{problem} a sequence of positions, such as (0,)") from None
    if not set(positions) <= set(allowed):
        raise ValueError(f"{problem} the position of {what}, among {tuple(allowed)}")
    return positions


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in set(positions))


def _is_floating_tensor(value: Array | CSR | SciPyMatrix | float) -> bool:
    return not isinstance(value, int | float) and value.dtype.kind == "f"


def without_elements(tensor: Any) -> Any:
    """A tensor of the same shape, dtype and pattern that keeps none of the values alive."""
    if isinstance(tensor, int | float):
        return tensor
    values = tensor.data if isinstance(tensor, CSR) else tensor
    blank: Array = np.ndarray(values.shape, values.dtype, _ONE_ELEMENT, strides=(0,) * values.ndim)
    if not isinstance(tensor, CSR):
        return blank
    # Not by with_values, which would replace the op in last_run().
    matrix = CSR.__new__(CSR)
    matrix._data, matrix._pattern = blank, tensor._pattern
    return matrix
