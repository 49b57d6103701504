"""The recordings of one stage: for each set of frozen weights, those of the latest sizes."""

import operator
import weakref
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, fx, nn

from ferrule import _core

_BATCH_NORM = torch.ops.aten._native_batch_norm_legit_no_training.default
_MOST_LABELS = 4096
_version_of = operator.attrgetter("_version")


class Recordings:
    """A compiled function, and what its keys and tags stand for."""

    def __init__(self, constant: bytes | None = None, versions: tuple[int, ...] = ()) -> None:
        self.compiled = _core.Compiled(on_tensors=True)
        self.constant = constant  # A flag for each tensor.
        self.versions = versions
        self.watches: list[Any] = []
        self.keys: dict[tuple[str, ...], object] = {}
        self.recipes: dict[int, Any] = {}

    def key_of(self, numbers: Sequence[Any]) -> int:
        return id(self.keys.setdefault(tuple(map(repr, numbers)), object()))

    def tag_of(self, recipe: Any) -> int:
        self.recipes[id(recipe)] = recipe
        return id(recipe)


class Shelf:
    """Models of one class share their graphs. A model's frozen copies go when one of its weights
    does, and are made again when PyTorch has counted a write to one."""

    def __init__(self, inputs: Sequence[fx.Node], weights: set[fx.Node]) -> None:
        """`weights` are those of the inputs, all tensors, that may be frozen."""
        self._inputs, self._weights = inputs, weights
        self._places: list[int] | None = None
        self._kept: dict[tuple[int, ...], Recordings] = {}

    def recordings_for(self, tensors: list[Tensor]) -> Recordings:
        if self._places is None:
            pairs = enumerate(zip(self._inputs, tensors, strict=True))
            self._places = [i for i, (node, x) in pairs if self._is_frozen(node, x)]
        frozen = [tensors[i] for i in self._places]
        try:
            versions = tuple(map(_version_of, frozen))
        except RuntimeError:  # What is made under torch.inference_mode has none.
            versions = tuple(x._version for x in frozen if not x.is_inference())
        model = tuple(map(id, frozen))
        found = self._kept.get(model)
        if (
            found is None
            or found.versions != versions
            or len(found.keys) + len(found.recipes) > _MOST_LABELS
        ):
            places = set(self._places)
            constant = bytes(i in places for i in range(len(tensors))) if places else None
            kept = self._kept
            found = kept[model] = Recordings(constant, versions)
            found.watches = [weakref.ref(x, lambda _: kept.pop(model, None)) for x in frozen]
        return found

    def _is_frozen(self, node: fx.Node, value: Tensor) -> bool:
        """Buffers may be caches or counters, so of those only a batch norm's statistics are."""
        is_statistic = all(
            user.target is _BATCH_NORM and user.args[0] is not node for user in node.users
        )
        return node in self._weights and (isinstance(value, nn.Parameter) or is_statistic)
