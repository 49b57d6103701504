"""Tasks under vmap: as one call on the whole batch where the op allows it, or else item by item."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import torch
from torch import Tensor

from ferrule.torch._tasks import Task

Apply: TypeAlias = Callable[[Task, Sequence[Any]], list[Tensor]]

# The least rank of a first input whose leading axes are just more items.
_BY_LEADING_AXES = {"linear": 1, "layer_norm": 1, "rms_norm": 1, "tril": 2, "triu": 2}
_BY_LEADING_AXES |= {"embedding": 0, "astype": 0, "invert": 0}
_ALONG_AXIS = ("sort", "argsort", "topk", "take")
_ALONG_AXIS_OF_ALL = ("concatenate", "take_along_axis", "put_along_axis", "scatter_add")


def batched(
    apply: Apply, task: Task, inputs: Sequence[Any], axes: Sequence[int | None], size: int
) -> list[Tensor]:
    """`axes` has the batch's axis in each input, or None. The results have it first."""
    ranks = [
        x.ndim - (axis is not None) if isinstance(x, Tensor) else 0
        for x, axis in zip(inputs, axes, strict=True)
    ]
    how = _way(task, ranks) if task.parts is None and isinstance(task.op.id, int) else None
    own = [i for i in range(task.count) if inputs[i] is not None]
    itemwise = {*(own if how == "all" else [0]), *range(task.count, len(inputs))}
    needed = {i for i, axis in enumerate(axes) if axis is not None}
    needed |= {i for step in task.steps for i in step.wanted}
    is_dense = all(
        isinstance(x, int | float | None) or (isinstance(x, Tensor) and x.layout is torch.strided)
        for x in inputs
    )
    if how is None or not needed <= itemwise or not is_dense:
        items = [
            apply(
                task,
                [x if a is None else x.select(a, i) for x, a in zip(inputs, axes, strict=True)],
            )
            for i in range(size)
        ]
        return [torch.stack(results) for results in zip(*items, strict=True)]
    given, shapes = list(inputs), {}
    for i in itemwise:
        x, axis = inputs[i], axes[i]
        if not isinstance(x, Tensor):
            continue
        x = x.expand(size, *x.shape) if axis is None else x.movedim(axis, 0)
        shapes[i] = x.shape
        if how == "all":
            x = x[(slice(None), *[None] * (max(ranks) - ranks[i]))]
        given[i] = x.flatten(0, 1) if how == "images" else x
    results = apply(_counting_from_last_axis(task, ranks[0]), given)
    if task.steps:
        return [y.reshape(shapes[i]) for y, i in zip(results, task.steps[-1].wanted, strict=True)]
    return [y.unflatten(0, shapes[0][:2]) if how == "images" else y for y in results]


def _way(task: Task, ranks: list[int]) -> str | None:
    """ "all" if every input takes a new leading axis, "first" if the first does and the others are
    shared, or "images" if the first input's own batch grows."""
    op, named = task.op, dict(zip(task.op.attributes, task.attributes, strict=True))
    name, rank = op.name, ranks[0]
    if "axis" in named:
        axes = named["axis"]
        if axes is None:
            return "first" if op.family == "reductions" and rank > 0 and "arg" not in name else None
        if not all(-rank <= i < rank for i in (axes if isinstance(axes, list | tuple) else [axes])):
            return None
        if name in _ALONG_AXIS_OF_ALL:
            return "all" if set(ranks) == {rank} else None
        return (
            "first"
            if op.family in ("reductions", "softmax", "scans") or name in _ALONG_AXIS
            else None
        )
    if name == "matmul" or (name == "attention" and not named["dropout_p"]):
        return (
            "all"
            if min(ranks[: 2 + (name == "attention")]) >= 2 and max(ranks) == max(ranks[:3])
            else None
        )
    if op.elementwise:
        is_plain = name not in ("dropout", "prelu") and named.get("reduction", "none") == "none"
        return "all" if is_plain else None
    if name in _BY_LEADING_AXES:
        return "first" if rank >= _BY_LEADING_AXES[name] else None
    if name in ("interpolate", "group_norm", "batch_norm_inference"):
        return "images" if rank >= 2 else None
    if op.family in ("convolution", "pooling"):
        return "images" if f"{rank - 2}d" in name else None
    return None


def _counting_from_last_axis(task: Task, rank: int) -> Task:
    if "axis" not in task.op.attributes:
        return task
    attributes = list(task.attributes)
    place = task.op.attributes.index("axis")
    axes = range(rank) if attributes[place] is None else attributes[place]
    attributes[place] = (
        axes % rank - rank if isinstance(axes, int) else [i % rank - rank for i in axes]
    )
    return replace(task, attributes=tuple(attributes))


def is_legacy_batch(value: object) -> bool:
    """As `torch.autograd.grad` makes with is_grads_batched."""
    return isinstance(value, Tensor) and torch._C._functorch.is_legacy_batchedtensor(value)


def legacy_batched(apply: Apply, task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    level = torch._C._vmapmode_increment_nesting() - 1
    torch._C._vmapmode_decrement_nesting()
    axes = [0 if is_legacy_batch(x) else None for x in inputs]
    plain = [torch._remove_batch_dim(x, level, 1, 0) if is_legacy_batch(x) else x for x in inputs]
    size = len(plain[axes.index(0)])
    return [torch._add_batch_dim(y, 0, level) for y in batched(apply, task, plain, axes, size)]
