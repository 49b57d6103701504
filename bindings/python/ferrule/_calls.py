"""Plans and gradients of single ops."""

import functools
import inspect
import operator
from collections.abc import Callable, Iterable, Sequence
from types import FunctionType
from typing import Any, cast

import numpy as np

from ferrule import _convert, _core, _dtypes, _lists, _saved
from ferrule._csr import CSR, is_scipy_matrix
from ferrule._types import Array, Op, SciPyMatrix
from ferrule.generated import ops
from ferrule.generated.table import OPS

_OP_OF_FUNCTION = {getattr(ops, name): op for name, op in OPS.items()}
_MOST_CONSTANTS = 32  # The library names them by the bits of a word.


class Plan:
    """An op whose work on shapes and patterns is done; see `plan`."""

    __module__ = "ferrule"

    def __init__(self, op: Op, arguments: tuple[object, ...], constant: Sequence[int]) -> None:
        count = len(arguments) - len(op.attributes)
        self._op = op
        self._handle = _core.Plan(op.id, arguments, sum(1 << i for i in set(constant)))
        self._positions = [i for i in range(count) if i not in constant]
        self._takes_list = op.takes_list
        self._gradient_reads_result = op.gradient_reads_result(arguments[count:])

    def __call__(self, *inputs: object, out: object = None) -> Any:
        """Runs the op on new values of the inputs that are not constant."""
        return _core.run(self._handle, out, *(self._items(inputs) if self._takes_list else inputs))

    def __repr__(self) -> str:
        positions = [0] if self._takes_list else self._positions
        names = ", ".join(self._op.inputs[i].name for i in positions)
        return f"<ferrule.Plan {self._op.name}({names})>"

    def _items(self, inputs: tuple[object, ...]) -> tuple[object, ...]:
        if len(inputs) != 1:
            raise TypeError(f"{self._op.name}: got {len(inputs)} arguments, expected one sequence")
        return _lists.items(inputs[0], self._op.name)

    def _given(self, args: tuple[object, ...], kwargs: dict[str, object]) -> tuple[object, ...]:
        """An item for each of the inputs that are not constant."""
        inputs = self._items(args) if self._takes_list else args
        left_off = [self._op.input(i).optional for i in self._positions[len(inputs) :]]
        if kwargs or len(inputs) > len(self._positions) or not all(left_off):
            raise TypeError(f"vjp: {self!r} takes just those inputs, by position")
        return inputs + (None,) * len(left_off)


def plan(
    op: Callable[..., object], /, *args: object, constant: Iterable[int] = (), **kwargs: object
) -> Plan:
    """Does once the work of `op(*args, **kwargs)` that depends only on shapes and patterns.

    The plan keeps the attributes, and a copy of the inputs at the positions in `constant`, where
    each item of a list counts. Call it with the other inputs, in the same shapes, dtypes and
    patterns. Those at the end that were None may be left off.
    """
    spec = _op_of("plan", op)
    arguments = bind(spec, args, kwargs)
    count = len(arguments) - len(spec.attributes)
    return Plan(spec, arguments, constant_positions(spec, constant, count))


def constant_positions(op: Op, given: Iterable[int], count: int) -> list[int]:
    return _choose(op, "constant", given, range(min(count, _MOST_CONSTANTS)), "an input")


def is_op_or_plan(function: object) -> bool:
    return isinstance(function, Plan) or (
        isinstance(function, FunctionType) and function in _OP_OF_FUNCTION
    )


def vjp_of_op(
    op: Callable[..., object],
    args: tuple[object, ...],
    wrt: Iterable[int] | None,
    kwargs: dict[str, object],
) -> tuple[Any, Callable[[object], tuple[Any, ...]]]:
    """ferrule.vjp without a recording, which one op has no need of."""
    target: int | _core.Plan
    positions: Sequence[int]
    attributes: tuple[object, ...] = ()
    if isinstance(op, Plan):
        spec, target, positions = op._op, op._handle, op._positions
        args, reads_result = op._given(args, kwargs), op._gradient_reads_result
        by_position = dict(zip(positions, args, strict=True))
        everything = tuple(by_position.get(i, ...) for i in range(len(spec.inputs)))
    else:
        spec = _op_of("vjp", op)
        args = bind(spec, args, kwargs)
        target, positions = spec.id, range(len(args) - len(spec.attributes))
        everything, attributes = args, args[len(positions) :]
        reads_result = spec.gradient_reads_result(attributes)
    if not spec.gradient:
        raise ValueError(f"{spec.name}: this op has no gradient")

    inputs = [
        _convert.op_input(x, spec.name, i, everything)
        for x, i in zip(args, positions, strict=False)
    ]
    # A SciPy pattern of integers has been given floats, which want no gradient.
    given = [x if is_scipy_matrix(x) else y for x, y in zip(args, inputs, strict=False)]
    wanted = [i for i, x in enumerate(given) if _is_floating_tensor(x)]
    if wrt is not None:
        wanted = _choose(spec, "wrt", wrt, wanted, "a floating-point tensor")
    asked = spec
    if not isinstance(op, Plan) and isinstance(inputs[0], np.ndarray):
        spec, attributes = _with_indices(spec, inputs[0], attributes)
        target = spec.id
    result = _core.run(target, None, *inputs, *attributes)
    needs_only_indices = spec.saves_indices and bool(inputs) and isinstance(inputs[0], np.ndarray)
    read = {i for i in positions if spec.input(i).saved and not needs_only_indices}
    factors = {positions[i] for i in wanted} & {0, 1}
    # A product's gradient for one factor takes only that factor's shape and memory order.
    unread = factors if spec.bilinear and len(factors) == 1 and not reads_result else set()
    kept = [
        _saved.same_view(x)
        if i in unread
        else _saved.snapshot(x)
        if i in read
        else _saved.without_elements(x)
        for x, i in zip(inputs, positions, strict=True)
    ]
    first = result[0] if isinstance(result, tuple) else result
    first = _saved.snapshot(first) if reads_result else _saved.without_elements(first)
    if spec.saves_indices:
        first = first, _saved.snapshot(result[1]) if spec is asked else result[1]
    pullback = _pullback(spec, target, (*kept, *_saved.attributes(attributes)), first, wanted)
    return result if spec is asked else result[0], pullback


def _with_indices(op: Op, x: Array, attributes: tuple[Any, ...]) -> tuple[Op, tuple[Any, ...]]:
    """An op that also gives the indices of what this one selects. A pullback keeps those in place
    of a copy of the input, and need not select again."""
    if _core.is_recording() or _core.chosen_backend.get("") or not _dtypes.is_floating(x.dtype):
        return op, attributes
    if op.name == "sort" and type(attributes[0]) is int and -x.ndim <= attributes[0] < x.ndim:
        return OPS["topk"], (x.shape[attributes[0]], attributes[0], False)
    if op.name == "max_pool2d" and _selects_again_quickly(x, attributes[0]):
        return op, attributes
    return OPS.get(f"{op.name}_with_indices", op), attributes


def _selects_again_quickly(images: Array, window: object) -> bool:
    """The gradient's kernel for vectors of channels, with the copy, beats a scatter by indices."""
    sides = window if isinstance(window, (tuple, list)) else [window]
    return (
        images.ndim >= 3
        and images.shape[-3] >= 8
        and (images.strides[-3] == images.itemsize or images.shape[-1] < 32)
        and all(type(side) is int and side <= 8 for side in sides)
    )


def _pullback(
    op: Op,
    target: int | _core.Plan,
    arguments: tuple[object, ...],
    result: Array | CSR | tuple[Array, Array],
    wanted: list[int],
) -> Callable[[object], tuple[Any, ...]]:
    chosen, where = _core.chosen_backend.get(None), f"{op.name}: argument 'cotangent'"

    def pullback(cotangent: object) -> tuple[Any, ...]:
        is_number = type(cotangent) is not np.ndarray and _convert.is_number(cotangent)
        upstream = (
            float(cast("float", cotangent))
            if is_number
            else _convert.tensor(cotangent, where, "float")
        )
        preferred = None if _core.chosen_backend.get(None) else chosen
        gradients = _core.gradients(target, arguments, result, upstream, wanted, preferred)
        return tuple([gradients[i] for i in wanted])

    return pullback


def _op_of(caller: str, function: object) -> Op:
    if not callable(function) or function not in _OP_OF_FUNCTION:
        raise TypeError(f"{caller}: got {function!r}, expected an op such as ferrule.matmul")
    return _OP_OF_FUNCTION[function]


class _Parameters:
    """Those of an op's function, but for `out`. Signature.bind takes longer than a small op."""

    def __init__(self, op: Op) -> None:
        parameters = dict(inspect.signature(getattr(ops, op.name)).parameters)
        parameters.pop("out", None)
        parameters.pop("return_indices", None)
        self.signature = inspect.Signature(list(parameters.values()))
        self.positional = [name for name, p in parameters.items() if p.kind != p.KEYWORD_ONLY]
        self.defaults = {
            name: p.default for name, p in parameters.items() if p.default is not p.empty
        }
        self.in_order = [i.name for i in op.inputs] + list(op.attributes)
        self.names = set(self.in_order)


@functools.cache
def _parameters(name: str) -> _Parameters:
    return _Parameters(OPS[name])


def bind(op: Op, args: tuple[object, ...], kwargs: dict[str, object]) -> tuple[object, ...]:
    """All the op's inputs and attributes, in its order, with a list's items in its place."""
    parameters = _parameters(op.name)
    given = dict(zip(parameters.positional, args, strict=False), **kwargs)
    values = parameters.defaults | given
    if len(given) != len(args) + len(kwargs) or values.keys() != parameters.names:
        try:
            parameters.signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{op.name}: {error}") from None
    bound = tuple([values[name] for name in parameters.in_order])
    return _lists.items(bound[0], op.name) + bound[1:] if op.takes_list else bound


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


def _is_floating_tensor(value: Array | CSR | SciPyMatrix | float | None) -> bool:
    if isinstance(value, int | float | None) or getattr(value, "_is_number", False):
        return False
    return _dtypes.is_floating(value.dtype)
