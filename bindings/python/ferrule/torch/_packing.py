"""Keeps a module's weight packed in a plan while it is being evaluated."""

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from torch import Tensor, nn

import ferrule as fr
from ferrule._types import Array
from ferrule.torch import _tensors
from ferrule.torch._calls import uncompiled

_FEWEST_SAMPLES = 256
_COMPARED_WHOLE = 4096  # Elements, which take no longer than a sample.


class _Packed:
    """A plan, and what shows that its weight is still the module's."""

    def __init__(self, key: object, weight: Tensor, values: Array, plan: fr.Plan) -> None:
        self.key, self.missed_key, self.plan = key, key, plan
        self._weight = weakref.ref(weight)
        self._state = _state_of(weight)
        # PyTorch counts no change that is made through .data or NumPy.
        self._values = values.transpose(np.argsort(values.strides)[::-1])  # As in memory.
        self._places = None if values.size <= _COMPARED_WHOLE else _sample_of(self._values.shape)
        self._sample = self._sampled()

    def holds(self, weight: Tensor) -> bool:
        return (
            self._weight() is weight
            and self._state == _state_of(weight)
            and self._sampled() == self._sample
        )

    def _sampled(self) -> bytes:
        return (self._values if self._places is None else self._values.take(self._places)).tobytes()


def _sample_of(shape: tuple[int, ...]) -> Array:
    """Scattered row-major numbers, with one or more in every slice along every axis."""
    count, random = max(_FEWEST_SAMPLES, *shape), np.random.default_rng(0)
    return np.sort(np.ravel_multi_index([random.permutation(count) % n for n in shape], shape))


# Outside the modules, so that those can be copied and pickled.
_packed: weakref.WeakKeyDictionary[nn.Module, _Packed] = weakref.WeakKeyDictionary()


def _state_of(weight: Tensor) -> object:
    return weight._version, weight.data_ptr(), weight.dtype, weight.shape, weight.stride()


def can_pack(weight: Tensor) -> bool:
    """Others keep no version, or are made anew for each call."""
    return type(weight) is nn.Parameter and not weight.is_inference() and weight.numel() > 0


def forget(module: nn.Module) -> None:
    _packed.pop(module, None)


@uncompiled
def run(
    module: nn.Module,
    op: Callable[..., Any],
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    options: dict[str, Any],
) -> Tensor:
    """The op, outside autograd. The plan changes to another shape once that comes twice running."""
    name = op.__name__
    inputs = _tensors.array(x, name), None if bias is None else _tensors.array(bias, name)
    key = x.shape, bias is None, options
    kept = _packed.get(module)
    if kept is None or not kept.holds(weight) or kept.key != key == kept.missed_key:
        values = _tensors.array(weight, name)
        plan = fr.plan(op, inputs[0], values, inputs[1], constant=(1,), **options)
        kept = _packed[module] = _Packed(key, weight, values, plan)
    kept.missed_key = key
    if kept.key != key:
        return _tensors.dense_tensor(
            op(inputs[0], _tensors.array(weight, name), inputs[1], **options)
        )
    return _tensors.dense_tensor(kept.plan(*inputs))
