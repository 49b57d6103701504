"""The ops in autograd's graph, outside tracers and torch.func.

They keep the tensors that the gradient reads through save_for_backward alone, so that PyTorch
checks their versions, applies its hooks and frees them after the backward pass. A plain first
gradient goes straight to the library, and any other to _transforms.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ferrule import _core, _saved
from ferrule._csr import CSR
from ferrule._types import Op
from ferrule.torch import _operands, _tensors, _transforms
from ferrule.torch._autograd import (
    Gradients,
    chosen_backend,
    entry_point,
    is_in_forward_mode,
    is_transforming,
    save,
    saved,
)
from ferrule.torch._batching import is_legacy_batch
from ferrule.torch._known import held_values
from ferrule.torch._memory import array
from ferrule.torch._operands import Constant
from ferrule.torch._patterns import Source
from ferrule.torch._sparse_gradient import unwrapped
from ferrule.torch._tasks import Task


class DenseNode(torch.autograd.Function):
    """For the calls that _core.run_on_tensors takes. Each line here shows in a small op's time."""

    @staticmethod
    def forward(ctx: Any, op: Op, attributes: tuple[Any, ...], *inputs: Any) -> Any:
        result = _core.run_on_tensors(op.id, inputs, attributes, False)
        kept, tensors = [], []
        if op.family == "graphs":
            inputs = _without_unread(op, attributes, inputs, ctx.needs_input_grad[2:])
        for x, spec in zip(inputs, op.inputs * (len(inputs) if op.takes_list else 1), strict=False):
            if spec.saved and isinstance(x, Tensor):
                tensors.append(x)
                kept.append(...)
            else:
                kept.append(_core.blank_like(x))
        count = len(tensors)
        if op.result_count > 1:
            ctx.mark_non_differentiable(*result[1:])
            ctx.set_materialize_grads(False)
            if op.saves_indices:  # The caller may change them.
                tensors.append(result[1].clone())
        elif op.saves_result and op.gradient_reads_result(attributes):
            tensors.append(result)
        save(ctx, *tensors)
        ctx.call = op, attributes and _saved.attributes(attributes), kept, count, chosen_backend()
        return result

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Any:
        op, attributes, kept, count, backend = ctx.call
        tensors = saved(ctx)
        rest = iter(tensors)
        inputs = [next(rest) if x is ... else x for x in kept]
        if not (backend or torch.is_grad_enabled() or torch.compiler.is_dynamo_compiling()):
            # Beside the indices, the first result is not read.
            results = (cotangents[0], tensors[-1]) if op.saves_indices else tensors[count:]
            found = _core.gradients_of_tensors(
                op.id, (*inputs, *attributes), results, cotangents[0], ctx.needs_input_grad
            )
            if found is not None:
                return found
        task = Task(op, attributes, len(inputs), backend=backend or chosen_backend())
        return None, None, *_gradients(task, inputs, cotangents[0], ctx.needs_input_grad[2:])


def _without_unread(
    op: Op, attributes: tuple[Any, ...], inputs: tuple[Any, ...], needed: Sequence[bool]
) -> tuple[Any, ...]:
    """With zeros for what no derivative of this sum of messages reads, so that the caller may still
    change it in place, as in `x += layer(x)`."""
    named = dict(zip(op.attributes, attributes, strict=True))
    if "reduce" not in named or named.get("activation") is not None:
        return inputs
    unread = {"bias"}
    is_linear = named["reduce"] not in ("max", "min") and named.get("negative_slope") is None
    if is_linear and not any(needed[2:3]):  # The weight's gradient reads x.
        unread.add("x")
    return tuple(
        x.new_zeros(()).expand(x.shape) if spec.name in unread and x is not None else x
        for x, spec in zip(inputs, op.inputs, strict=True)
    )


@entry_point
def _gradients(task: Task, kept: list[Any], cotangent: Any, needed: Sequence[bool]) -> Gradients:
    inputs = [
        _transforms.Blank(x.shape, getattr(torch, _name_of(x.dtype)), torch.device("cpu"))
        if isinstance(x, _core.DeviceView)
        else x
        for x in kept
    ]
    is_dense = cotangent is None or cotangent.layout is torch.strided
    return _transforms.gradients(
        task, inputs, [cotangent if is_dense else cotangent.to_dense()], needed
    )


def _name_of(dtype: Any) -> str:
    name: str = dtype.name if dtype.names is None else dtype.names[0]
    return name


class Node(torch.autograd.Function):
    """For sparse tensors, constants and all else."""

    @staticmethod
    def forward(ctx: Any, head: tuple[Op, tuple[Any, ...]], *inputs: object) -> Any:
        op, attributes = head
        operands, sources = _operands.operands(op, inputs)
        for position, (x, source) in enumerate(zip(inputs, sources, strict=True)):
            if isinstance(x, Tensor) and source is not None and not op.input(position).unread:
                _operands.check_gradient_fits(x, source, op.where(position))
        found = _core.run(op.id, None, *operands, *attributes)
        returned = _operands.result_tensor(op, found, operands, sources)
        first, *later = returned if isinstance(returned, tuple) else (returned,)
        fixed = [] if op.second_gradient else later
        ctx.mark_non_differentiable(*fixed, *([] if first.is_floating_point() else [first]))
        tensors, watched = [], []
        for position, x in enumerate(inputs):
            if not op.input(position).saved:
                operands[position] = _saved.without_elements(operands[position])
            elif isinstance(x, Tensor):
                operands[position] = ...
                tensors.append(x)
                if sources[position] is not None:
                    watched.append(held_values(unwrapped(x)))
            else:  # PyTorch would not see a change to a constant.
                operands[position] = _saved.snapshot(operands[position])
        result: Any = ...
        if op.gradient_reads_result(attributes):
            watched.append(first)
        else:
            result = _saved.without_elements(found[0] if later else found)
        if op.saves_indices:
            watched.append(later[0].clone())
        save(ctx, *tensors, *watched)
        ctx.set_materialize_grads(False)  # Zeros for a sparse result would be dense.
        task = Task(op, _saved.attributes(attributes), len(inputs), backend=chosen_backend())
        ctx.call = task, operands, sources, result
        return returned

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        task, kept, sources, result = ctx.call
        needed = ctx.needs_input_grad[1:]
        return None, *_backward(task, kept, sources, result, saved(ctx), cotangents, needed)


@entry_point
def _backward(
    task: Task,
    kept: list[Any],
    sources: list[Source | None],
    result: Any,
    tensors: Sequence[Tensor],
    cotangents: Sequence[Tensor | None],
    needed: Sequence[bool],
) -> Gradients:
    cotangent, second = cotangents[0], cotangents[1] if task.op.second_gradient else None
    op, rest, where = task.op, iter(tensors), f"{task.op.name}: the gradient"
    wanted = [i for i, is_needed in enumerate(needed) if is_needed and task.has_gradient_for(i)]
    is_sparse = isinstance(result, CSR)
    is_plain = wanted and op.gradient and second is None
    if cotangent is None or not is_plain or _is_transformed(cotangent):
        inputs = [
            next(rest) if x is ... else Constant(x, source)
            for x, source in zip(kept, sources, strict=True)
        ]
        if cotangent is not None and not is_sparse and cotangent.layout is not torch.strided:
            cotangent = cotangent.to_dense()
        return _transforms.gradients(task, inputs, [cotangent, second], needed)
    operands = list(kept)
    for position, source in enumerate(sources):
        if operands[position] is ...:
            x, name = next(rest), op.where(position)
            operands[position] = (
                array(x, name) if source is None else _tensors.matrix(unwrapped(x), source, name)
            )
    output: Any = array(tensors[-1], where) if result is ... else result
    if op.saves_indices:
        output = output, array(tensors[-1], where)
    upstream = _operands.cotangent_operand(cotangent, is_sparse, where)[0]
    arguments, backend = (*operands, *task.attributes), task.backend or chosen_backend()
    found = _core.gradients(op.id, arguments, output, upstream, wanted, backend)
    return tuple(
        None if x is None else _operands.gradient_tensor(x, source, where)
        for x, source in zip(found, sources, strict=True)
    )


def _is_transformed(cotangent: Tensor) -> bool:
    return (
        torch.is_grad_enabled()
        or is_transforming()
        or is_in_forward_mode()
        or is_legacy_batch(cotangent)
        or _transforms.is_watched([cotangent])
    )
