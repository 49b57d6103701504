"""The weights that `convert(model, freeze=True)` keeps, packed in a plan."""

import operator
import weakref
from collections.abc import Callable
from typing import Any

from torch import Tensor, nn

import ferrule as fr
from ferrule import _saved
from ferrule.torch._autograd import entry_point
from ferrule.torch._memory import array, dense_tensor


class Frozen:
    """A copy of a module's weight and bias, and their plan for one shape of input."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        self._sources = weight, bias, weight.dtype
        self._weight = _saved.snapshot(array(weight, "convert"))
        self._bias = None if bias is None else _saved.snapshot(array(bias, "convert"))
        self._planned: tuple[object, fr.Plan] | None = None
        self._last_key: object = None

    def is_of(self, weight: Tensor, bias: Tensor | None) -> bool:
        """A module may be given other parameters, as by torch.func.functional_call."""
        return all(map(operator.is_, self._sources, (weight, bias, weight.dtype)))

    def run(self, op: Callable[..., Any], x: Tensor, options: dict[str, Any]) -> Tensor:
        """The plan changes to another shape once that comes twice running."""
        given, key = array(x, op.__name__), (x.shape, options)
        planned, is_repeated, self._last_key = self._planned, key == self._last_key, key
        if planned is None or (planned[0] != key and is_repeated):
            plan = fr.plan(op, given, self._weight, self._bias, constant=(1,), **options)
            planned = self._planned = key, plan
        if planned[0] != key:
            return dense_tensor(op(given, self._weight, self._bias, **options))
        return dense_tensor(planned[1](given, self._bias))


# Outside the modules, so that those can be copied and pickled.
_frozen: weakref.WeakKeyDictionary[nn.Module, Frozen] = weakref.WeakKeyDictionary()


@entry_point
def keep(module: nn.Module, weight: Tensor, bias: Tensor | None) -> None:
    _frozen[module] = Frozen(weight, bias)


def forget(module: nn.Module) -> None:
    _frozen.pop(module, None)


@entry_point
def run(
    module: nn.Module,
    op: Callable[..., Any],
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    options: dict[str, Any],
) -> Tensor:
    """The op on the module's frozen weights, which are copied now if it has none."""
    frozen = _frozen.get(module)
    if frozen is None or not frozen.is_of(weight, bias):
        frozen = _frozen[module] = Frozen(weight, bias)
    return frozen.run(op, x, options)
