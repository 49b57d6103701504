"""Derivatives of whole functions, and compiling them."""

import functools
import itertools
import operator
from collections.abc import Callable, Iterable, Sequence
from types import MethodType
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

from ferrule import _calls, _core, _numpy_reads, _trees
from ferrule._trees import Structure
from ferrule.generated import ops

P = ParamSpec("P")
R = TypeVar("R")

_MOST_SIGNATURES = 64


class _Partial:
    """A function of some of its positional arguments' leaves, as _core calls it."""

    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        args: Sequence[Any],
        kwargs: dict[str, Any],
        wrt: Sequence[int],
    ) -> None:
        self._name, self._function, self._args, self._kwargs = name, function, args, kwargs
        self._order = wrt
        self._positions = list(dict.fromkeys(wrt))
        leaves: list[Any] = []
        self.inputs = _trees.flatten(
            [args[i] for i in self._positions], leaves, f"{name}: an argument"
        )
        # A NumPy scalar has a dtype, which its gradient should have too.
        self.leaves = [np.asarray(x) if isinstance(x, np.floating) else x for x in leaves]
        self.outputs: Structure = None

    def __call__(self, recorded: list[Any]) -> tuple[list[Any], int]:
        args = list(self._args)
        for position, value in zip(
            self._positions, _trees.unflatten(self.inputs, iter(recorded)), strict=True
        ):
            args[position] = value
        leaves: list[Any] = []
        result = _numpy_reads.watched(None, self._function, *args, **self._kwargs)
        self.outputs = _trees.flatten(result, leaves, f"{self._name}: the function's result")
        return leaves, 0

    def forget_arguments(self) -> None:
        self._args, self._kwargs, self.leaves = (), {}, []

    def gradients(self, leaves: Iterable[Any]) -> tuple[Any, ...]:
        found = dict(zip(self._positions, _trees.unflatten(self.inputs, iter(leaves)), strict=True))
        return tuple(found[position] for position in self._order)


def _positions(name: str, argument: str, given: int | Iterable[int]) -> list[int]:
    try:
        return [operator.index(i) for i in (given if isinstance(given, Iterable) else [given])]
    except TypeError:
        raise TypeError(
            f"{name}: argument '{argument}': got {given!r}, "
            "expected a position or a sequence of positions"
        ) from None


def _check_positions(name: str, argument: str, positions: Sequence[int], count: int) -> None:
    for position in positions:
        if not 0 <= position < count:
            raise ValueError(
                f"{name}: argument '{argument}': got position {position}, "
                f"but the call has {count} positional arguments"
            )


def _check_callable(name: str, function: object) -> None:
    if not callable(function):
        raise TypeError(
            f"{name}: got {function!r}, expected a function, or an op such as ferrule.matmul"
        )


def _differentiated(
    name: str, function: Callable[..., Any], wrt: int | Iterable[int], with_value: bool
) -> Callable[..., Any]:
    _check_callable(name, function)
    positions = _positions(name, "wrt", wrt)

    @functools.wraps(function, updated=())
    def differentiate(*args: Any, **kwargs: Any) -> Any:
        _check_positions(name, "wrt", positions, len(args))
        body = _Partial(name, function, args, kwargs, positions)
        leaves = _core.grad(body, body.leaves, with_value)
        gradients = body.gradients(leaves[with_value:])
        chosen = gradients if isinstance(wrt, Iterable) else gradients[0]
        return (leaves[0], chosen) if with_value else chosen

    return differentiate


def grad(function: Callable[..., Any], /, wrt: int | Iterable[int] = 0) -> Callable[..., Any]:
    """The function that gives the gradient of one whose result is a scalar.

    `wrt` is the position of an argument, or a sequence of positions, which gives a tuple. An
    argument may nest tuples, lists and dicts, and its gradient is nested like it.
    """
    return _differentiated("grad", function, wrt, with_value=False)


def value_and_grad(
    function: Callable[..., Any], /, wrt: int | Iterable[int] = 0
) -> Callable[..., tuple[Any, Any]]:
    """As `grad`, but the function that it returns gives the value and the gradient."""
    return _differentiated("value_and_grad", function, wrt, with_value=True)


def vjp(
    function: Callable[..., object],
    /,
    *args: object,
    wrt: Iterable[int] | None = None,
    **kwargs: object,
) -> tuple[Any, Callable[[object], tuple[Any, ...]]]:
    """Runs an op, a plan or a function made of ops, and returns its result and its pullback.

    The pullback maps a cotangent of the result to a tuple of gradients: one for each position in
    `wrt`, by default for each argument that holds floating-point tensors. Of an op with several
    results the cotangent is the first's, or for eigsh a tuple of both. Each item of an op's list
    has a position. The pullback keeps a copy of what it reads, so the arguments and the result may
    change meanwhile.
    """
    _check_callable("vjp", function)
    has_two = function is ops.eigsh
    if _calls.is_op_or_plan(function) and "return_indices" not in kwargs and not has_two:
        return _calls.vjp_of_op(function, args, wrt, kwargs)
    positions = _floating_positions(args) if wrt is None else _positions("vjp", "wrt", wrt)
    _check_positions("vjp", "wrt", positions, len(args))
    body = _Partial("vjp", function, args, kwargs, positions)
    leaves, pull = _core.vjp(body, body.leaves)
    body.forget_arguments()

    def pullback(cotangent: object) -> tuple[Any, ...]:
        cotangents: list[Any] = []
        if has_two and not isinstance(cotangent, tuple):
            cotangent = cotangent, ops.zeros_like(leaves[1])
        _trees.flatten_like(body.outputs, cotangent, cotangents, "pullback: argument 'cotangent'")
        return body.gradients(pull(cotangents))

    return _trees.unflatten(body.outputs, iter(leaves)), pullback


def _floating_positions(args: Sequence[Any]) -> list[int]:
    """Plain numbers are settings, as they are for an op, unless there is nothing else."""
    tensors: list[int] = []
    numbers: list[int] = []
    for position, argument in enumerate(args):
        leaves: list[Any] = []
        try:
            _trees.flatten(argument, leaves, "")
        except TypeError:
            continue
        if leaves and all(
            isinstance(x, float) or (hasattr(x, "dtype") and "float" in str(x.dtype))
            for x in leaves
        ):
            is_number = all(isinstance(x, float) or getattr(x, "_is_number", False) for x in leaves)
            (numbers if is_number else tensors).append(position)
    return tensors or numbers


def jvp(
    function: Callable[..., Any], primals: Sequence[Any], tangents: Sequence[Any], /
) -> tuple[Any, Any]:
    """Returns `function(*primals)`, and its derivative along `tangents`.

    Each tangent is nested and shaped like its primal, or is None for an argument that stays fixed.
    """
    _check_callable("jvp", function)
    if not isinstance(primals, tuple | list) or not isinstance(tangents, tuple | list):
        raise TypeError(
            "jvp: expected a tuple of arguments and a tuple of their tangents, "
            "as in jvp(f, (x,), (dx,))"
        )
    if len(tangents) != len(primals):
        raise ValueError(
            f"jvp: argument 'tangents': got {len(tangents)}, "
            f"expected one for each of the {len(primals)} arguments"
        )
    positions = [i for i, tangent in enumerate(tangents) if tangent is not None]
    body = _Partial("jvp", function, primals, {}, positions)
    directions: list[Any] = []
    _trees.flatten_like(
        body.inputs, [tangents[i] for i in positions], directions, "jvp: argument 'tangents'"
    )
    leaves = iter(_core.jvp(body, body.leaves, directions))
    return _trees.unflatten(body.outputs, leaves), _trees.unflatten(body.outputs, leaves)


class _Signature:
    """One way in which a compiled function's arguments have been nested, as _core calls it."""

    def __init__(
        self, function: Callable[..., Any], inputs: Structure, constant: Sequence[int], key: int
    ) -> None:
        self._function, self._inputs, self.key = function, inputs, key
        self.outputs: list[Structure] = []  # By a program's tag.
        assert inputs is not None
        assert inputs[2] is not None
        counts = [_trees.leaf_count(argument) for argument in inputs[2]]
        _check_positions("compile", "constant", constant, len(counts) - 1)
        self.constant = b"".join(bytes([i in constant]) * count for i, count in enumerate(counts))

    def __call__(self, recorded: list[Any]) -> tuple[list[Any], int]:
        *args, kwargs = _trees.unflatten(self._inputs, iter(recorded))
        leaves: list[Any] = []
        outputs = _trees.flatten(
            self._function(*args, **kwargs), leaves, "compile: the function's result"
        )
        left: list[Any] = []
        inputs = _trees.flatten((*args, kwargs), left, "compile: an argument")
        if inputs != self._inputs or any(map(operator.is_not, left, recorded)):
            raise TypeError(
                "compile: the function has replaced an item of a list or dict among its arguments, "
                "which a program cannot do; change the array in place, or return the new one"
            )
        if outputs not in self.outputs:
            self.outputs.append(outputs)
        return leaves, self.outputs.index(outputs)


class _Recordings:
    """A function's programs. They hold while the arrays that NumPy has read for them stay."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.reads = _numpy_reads.Reads()
        self.function = functools.partial(_numpy_reads.watched, self.reads, function)
        self.programs = _core.Compiled()
        self.signatures: dict[Structure, _Signature] = {}


class Compiled(Generic[P, R]):
    """A function that is recorded once and then replayed; see `compile`."""

    __module__ = "ferrule"

    def __init__(self, function: Callable[P, R], constant: Sequence[int]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function, self._constant = function, constant
        self._recordings = _Recordings(function)
        self._keys = itertools.count()

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        if _core.is_recording():  # Its steps join those of the function that calls it.
            return self._function(*args, **kwargs)
        programs, body, leaves = self._bind(args, kwargs)
        results, tag = programs.run(body, leaves, body.constant, body.key)
        result: R = _trees.unflatten(body.outputs[tag], iter(results))
        return result

    def program(self, *args: Any, times: bool = False, **kwargs: Any) -> str:
        """The steps that a call with these arguments takes, who runs each, and the memory.

        With `times` it also runs them, on copies of the arrays that they change in place.
        """
        programs, body, leaves = self._bind(args, kwargs)
        return programs.program(body, leaves, body.constant, body.key, times)

    def __set_name__(self, _: type, name: str) -> None:
        self._attribute = name

    def __get__(self, instance: object, _: type | None = None) -> Any:
        """As a method it is compiled for each instance, and `constant` does not count `self`."""
        if instance is None:
            return self
        bound = Compiled(MethodType(self._function, instance), self._constant)
        return vars(instance).setdefault(self._attribute, bound)

    def __repr__(self) -> str:
        return f"<ferrule.Compiled {getattr(self._function, '__qualname__', self._function)}>"

    def _bind(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[_core.Compiled, _Signature, list[Any]]:
        leaves: list[Any] = []
        inputs = _trees.flatten((*args, kwargs), leaves, "compile: an argument")
        known = self._recordings
        if known.reads.copies and known.reads.have_changed():
            known = self._recordings = _Recordings(self._function)
        body = known.signatures.get(inputs)
        if body is None:
            if len(known.signatures) >= _MOST_SIGNATURES:
                known.signatures = dict(list(known.signatures.items())[1:])
            body = known.signatures[inputs] = _Signature(
                known.function, inputs, self._constant, next(self._keys)
            )
        return known.programs, body, leaves


def compile(function: Callable[P, R], /, constant: int | Iterable[int] = ()) -> Compiled[P, R]:
    """The function as a program, recorded once for each set of shapes, dtypes and patterns.

    Arrays and numbers that are passed as arguments may change from call to call, and arrays that
    the function captures are read anew. The arguments at the positions in `constant` are copied
    and packed once, so later changes to their elements have no effect.
    """
    _check_callable("compile", function)
    return Compiled(function, _positions("compile", "constant", constant))
