"""The translations of ATen ops, and what they share.

A translation gets a `Site` and then the op's arguments, with recorded values for tensors. It may
return any memory order. It raises for a call that it cannot take, which then stays with PyTorch.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import torch

from ferrule import _core
from ferrule._dtypes import DType
from ferrule._strided import reshaped_steps, row_major
from ferrule.generated import ops as _ops
from ferrule.generated.table import OPS

Value: TypeAlias = Any  # A ferrule.Recorded, which the ops' signatures do not name.
ops: Any = _ops
_F = TypeVar("_F", bound=Callable[..., Any])


class UnsupportedError(Exception):
    pass


class Site(NamedTuple):
    """What the graph knows of one call."""

    dtype: DType  # Of the first result.
    promoted: DType  # Of the arguments.
    used: frozenset[int]  # Of several results.


class Translation(NamedTuple):
    function: Callable[..., Any]
    is_view: bool
    ignores: tuple[int, ...]  # The arguments that a forward pass then need not save.


TRANSLATIONS: dict[Any, Translation] = {}


def translates(
    names: str, is_view: bool = False, ignores: tuple[int, ...] = ()
) -> Callable[[_F], _F]:
    """The names are those of ATen's overloads, where "default" may be left off."""

    def register(function: _F) -> _F:
        for name in names.split():
            packet, _, overload = name.partition(".")
            op = getattr(getattr(torch.ops.aten, packet), overload or "default")
            TRANSLATIONS[op] = Translation(function, is_view, ignores)
        return function

    return register


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise UnsupportedError(otherwise)


def cast(x: Any, dtype: DType) -> Any:
    """A number stays one, and takes its dtype from the tensors beside it."""
    if isinstance(x, _core.DeviceView):
        return x if x.dtype == dtype else ops.astype(x, dtype)
    return int(x) if isinstance(x, bool) else x


def widened(x: Any) -> Any:
    """For several steps that PyTorch rounds to 16 bits only once."""
    return (
        ops.astype(x, "float32") if isinstance(x, _core.DeviceView) and x.dtype.itemsize == 2 else x
    )


def gradients(
    op: str, arguments: tuple[Any, ...], cotangent: Value, wanted: Sequence[bool]
) -> list[Value]:
    """Of an op with these inputs and attributes, for the inputs that have a true flag."""
    places = [i for i, is_wanted in enumerate(wanted) if is_wanted]
    return _core.gradients(OPS[op].id, arguments, None, cotangent, places, None)[: len(wanted)]


def permuted(x: Value, order: Sequence[int]) -> Value:
    shape, steps = x.shape, x._steps
    return x._restrided([shape[i] for i in order], [steps[i] for i in order], 0)


def inverse_of(order: Sequence[int]) -> list[int]:
    return sorted(range(len(order)), key=order.__getitem__)


def reshaped(x: Value, shape: Sequence[int]) -> Value:
    steps = None if 0 in shape else reshaped_steps(x.shape, x._steps, shape)
    return (x if steps is not None else ops.copy(x, "C"))._restrided(
        shape, steps or row_major(shape), 0
    )


def expanded(x: Value, shape: Sequence[int]) -> Value:
    steps = [step * (extent != 1) for extent, step in zip(x.shape, x._steps, strict=True)]
    return x._restrided(shape, [0] * (len(shape) - len(steps)) + steps, 0)


def order_of(x: Value) -> list[int]:
    """The axes from the outermost in memory to the innermost."""
    shape, steps = x.shape, x._steps
    if 0 in (step for extent, step in zip(shape, steps, strict=True) if extent > 1):
        return list(range(len(shape)))
    return sorted(range(len(shape)), key=lambda axis: (shape[axis] > 1, -abs(steps[axis])))


def strides_in(order: Sequence[int], shape: Sequence[int]) -> list[int]:
    steps = row_major([max(shape[axis], 1) for axis in order])
    return [steps[i] for i in inverse_of(order)]


def in_order(x: Value, order: Sequence[int]) -> Value:
    """With its axes in this order in memory, and no gaps. It copies only if it must."""
    shape, wanted = x.shape, strides_in(order, x.shape)
    if any(n > 1 and a != b for n, a, b in zip(shape, x._steps, wanted, strict=True)):
        x = ops.copy(permuted(x, order), "C")
    return x._restrided(shape, wanted, 0)


def zeros_in(order: Sequence[int], shape: Sequence[int], dtype: DType) -> Value:
    """A program drops the filling if an op then writes all of it."""
    return ops.zeros([shape[axis] for axis in order], dtype)._restrided(
        shape, strides_in(order, shape), 0
    )


def channels_last(x: Value, spatial: int) -> Value:
    """The order in which the library's layers are fastest, if it is a batch."""
    return in_order(x, [0, *range(2, x.ndim), 1]) if x.ndim == spatial + 2 else x
