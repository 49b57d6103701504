"""The results of a task on tensors without elements, for PyTorch's tracers."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ferrule import _core, _dtypes
from ferrule.torch._shapes import result_shapes
from ferrule.torch._tasks import Task, result_pattern

_UNKNOWN_SIZE = 64  # Stands for one that depends on values.


def example_of(value: Any) -> Any:
    """With the sizes of the traced call in place of symbols. It adds no guard."""
    if isinstance(value, list | tuple):
        return [example_of(item) for item in value]
    if not isinstance(value, torch.SymInt | torch.SymFloat | torch.SymBool):
        return value
    if value.node.hint is not None:
        return value.node.hint
    node: Any = value.node
    known = node.shape_env.backed_var_to_val
    sizes = {symbol: known.get(symbol, _UNKNOWN_SIZE) for symbol in node.expr.free_symbols}
    return node.pytype(node.expr.subs(sizes))


def memory_order(shape: Sequence[Any], strides: Sequence[Any]) -> list[int]:
    """The axes from the outermost in memory to the innermost. Those of one element keep their
    places, since PyTorch reads a memory format from their strides too."""
    sizes, steps = example_of(shape), example_of(strides)
    return sorted(range(len(steps)), key=lambda axis: (-steps[axis], sizes[axis] == 1))


def dense_strides(shape: Sequence[Any], order: Sequence[int]) -> list[Any]:
    strides, stride = [1] * len(shape), 1
    for axis in reversed(order):
        strides[axis], stride = stride, stride * torch.sym_max(shape[axis], 1)
    return strides


def gradient_strides(x: Tensor) -> list[Any]:
    """Those of a derivative's result for this input."""
    strides = example_of(x.stride())
    return dense_strides(x.shape, range(x.ndim) if 0 in strides else memory_order(x.shape, strides))


def results_of(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    if task.steps:
        wanted = [inputs[i] for i in task.steps[-1].wanted]
        return [x.new_empty_strided(x.shape, gradient_strides(x)) for x in wanted]
    if task.parts is not None:
        return _in_parts(task, inputs)
    if task.op.name in ("nonzero", "unique"):
        return _sized_by_values(task, inputs[0])
    if task.op.result == "none":
        return []
    named = dict(zip(task.op.attributes, task.attributes, strict=True))
    device = named.get("device") or next((x.device for x in inputs if x is not None), "cpu")
    examples = [
        None if name == "device" else 0 if isinstance(x, Tensor) else example_of(x)
        for name, x in named.items()
    ]
    found = _core.infer(task.op.id, (*map(_described, inputs), *examples))
    shapes = [None if x is None else x.shape for x in inputs]
    if _is_symbolic([*shapes, *task.attributes]):
        own = result_shapes(task.op, shapes, task.attributes)
        found = [
            (dtype, tuple(shape), tuple(dense_strides(shape, memory_order(shape, strides))))
            for shape, (dtype, _, strides) in zip(own, found, strict=True)
        ]
    return [
        torch.empty_strided(shape, strides, dtype=getattr(torch, dtype), device=device)
        for dtype, shape, strides in found
    ]


def _is_symbolic(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_is_symbolic, value))
    return isinstance(value, torch.SymInt)


def _described(x: Tensor | None) -> Any:
    if x is None:
        return None
    dtype = _dtypes.supported(x.dtype, "an operator's argument")
    return _core.described(dtype, example_of(x.shape), example_of(x.stride()))


def _sized_by_values(task: Task, x: Tensor) -> list[Tensor]:
    count = torch.library.get_ctx().new_dynamic_size()
    if task.op.name == "nonzero":
        return [x.new_empty((x.ndim, count), dtype=torch.int64)]
    shapes: Any = zip([(count,), x.shape, (count,)], task.attributes, strict=True)
    later = [
        x.new_empty(shape if is_asked else (0,), dtype=torch.int64) for shape, is_asked in shapes
    ]
    return [x.new_empty(count), *later]


def _in_parts(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    op, parts = task.op, task.parts or {}
    shapes = [
        parts.get(i, None if x is None else x.shape) for i, x in enumerate(inputs[: task.count])
    ]
    shape, *later = result_shapes(op, shapes, task.attributes)
    model = next(
        x
        for x, spec in zip(inputs, op.inputs, strict=False)
        if not spec.unread and x.is_floating_point()
    )
    dtype = task.attributes[0] if op.name == "astype" else model.dtype
    pattern = result_pattern(op, {i: len(own) for i, own in parts.items()}, task.attributes)
    if pattern == "dense":
        return [model.new_empty(own, dtype=dtype) for own in (shape, *later)]
    if isinstance(pattern, int):
        return [model.new_empty((*shape[:-2], inputs[pattern].shape[-1]), dtype=dtype)]
    count = (
        model.shape[-1] if op.name == "transpose" else torch.library.get_ctx().new_dynamic_size()
    )
    indices = [model.new_empty(n, dtype=torch.int64) for n in (shape[-2] + 1, count)]
    return [model.new_empty((*shape[:-2], count), dtype=dtype), *indices]
