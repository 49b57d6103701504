"""Tasks under autograd in both modes and to any order, under torch.func, and under tracers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.autograd import forward_ad

from ferrule import _saved
from ferrule.torch import _batching, _operands
from ferrule.torch._autograd import (
    Gradients,
    is_recorded,
    is_transforming,
    is_under_mode,
    save,
    saved,
)
from ferrule.torch._known import held_values
from ferrule.torch._operands import Constant
from ferrule.torch._schemas import call_task
from ferrule.torch._sparse_gradient import SparseGradient, unwrapped
from ferrule.torch._tasks import Task, evaluate

_PLAIN = Tensor, nn.Parameter, SparseGradient


class Blank(NamedTuple):
    """Stands for a tensor whose elements no derivative reads."""

    shape: Sequence[int]
    dtype: torch.dtype
    device: torch.device

    @classmethod
    def like(cls, x: Tensor) -> "Blank":
        return cls(x.shape, x.dtype, x.device)

    def zeros(self) -> Tensor:
        return torch.zeros((), dtype=self.dtype, device=self.device).expand(self.shape)


def is_watched(inputs: Sequence[object]) -> bool:
    """Whether something in PyTorch wants to see the call as an operator."""
    return is_under_mode() or any(
        isinstance(x, Tensor)
        and (type(x) not in _PLAIN or x.is_meta or torch._is_functional_tensor(x))
        for x in inputs
    )


def apply(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    if any(map(_batching.is_legacy_batch, inputs)):
        return _batching.legacy_batched(apply, task, inputs)
    if is_transforming() or is_recorded(inputs):
        return list(_Node.apply(task, *inputs))
    return _compute(task, inputs)


def _compute(task: Task, inputs: Sequence[Any]) -> list[Tensor]:
    are_dense = all(
        x is None or (isinstance(x, Tensor) and x.layout is torch.strided) for x in inputs
    )
    if are_dense and isinstance(task.op.id, int) and is_watched(inputs):
        return call_task(task, inputs)
    return evaluate(task, inputs)


def gradients(
    task: Task, inputs: Sequence[Any], cotangents: Sequence[Any], needed: Sequence[bool]
) -> Gradients:
    """One for each input. A cotangent of None is zero."""
    if not task.op.gradient:
        raise RuntimeError(f"{task.op.name}: this op has no gradient")
    wanted = [i for i, is_needed in enumerate(needed) if is_needed and task.has_gradient_for(i)]
    given = {i: g for i, g in enumerate(cotangents) if g is not None}
    if not wanted or not given:
        return (None,) * len(inputs)
    found = apply(task.derivative(wanted, list(given)), [*_filled(inputs), *given.values()])
    by_position = dict(zip(wanted, found, strict=True))
    return tuple(by_position.get(i) for i in range(len(inputs)))


def _filled(inputs: Sequence[Any]) -> list[Any]:
    return [x.zeros() if isinstance(x, Blank) else x for x in inputs]


class _Node(torch.autograd.Function):
    @staticmethod
    def forward(task: Task, *inputs: Any) -> tuple[Tensor, ...]:
        return tuple(_compute(task, inputs))

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: tuple[Tensor, ...]) -> None:
        task, *given = inputs
        ctx.task, ctx.inputs, tensors, watched = task, [], [], []
        for position, x in enumerate(given):
            is_sparse = isinstance(x, Tensor) and x.layout is torch.sparse_csr
            if isinstance(x, Tensor) and task.reads(position):
                ctx.inputs.append(...)
                tensors.append(x)
                watched += [held_values(unwrapped(x))] if is_sparse else []
            elif is_sparse:
                operand, source = _operands.operand(
                    x, task.op.where(position), unread=task.op.input(position).unread
                )
                ctx.inputs.append(Constant(_saved.without_elements(operand), source))
            else:
                ctx.inputs.append(Blank.like(x) if isinstance(x, Tensor) else x)
        # The same as the other nodes save, in case a checkpoint's two runs go different ways.
        if not task.steps and (
            task.op.saves_indices or task.op.gradient_reads_result(task.attributes)
        ):
            watched.append(output[-1].clone() if task.op.saves_indices else output[0])
        save(ctx, *tensors, *watched)
        ctx.save_for_forward(*tensors)
        # Of most ops' own results only the first has a derivative.
        has_all = task.steps or task.op.second_gradient
        count = len(output) if has_all else int(output[0].is_floating_point())
        ctx.mark_non_differentiable(*output[count:])
        ctx.results = [Blank.like(y) if y.layout is torch.strided else None for y in output[:count]]
        ctx.result_count = len(output)
        ctx.set_materialize_grads(False)

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        fitting = [
            g if g is None or result is None or g.layout is torch.strided else g.to_dense()
            for g, result in zip(cotangents, ctx.results, strict=False)
        ]
        inputs = _restored(ctx.inputs, saved(ctx))
        return None, *gradients(ctx.task, inputs, fitting, ctx.needs_input_grad[1:])

    @staticmethod
    def jvp(ctx: Any, *tangents: Any) -> Gradients:
        """The reverse derivative is linear in its cotangents, and its own reverse is this one."""
        task, count = ctx.task, len(ctx.results)
        given = {
            i: t for i, t in enumerate(tangents[1:]) if t is not None and task.has_gradient_for(i)
        }
        if not given or not count:
            return (None,) * ctx.result_count
        if not task.op.gradient:
            raise RuntimeError(f"{task.op.name}: this op has no gradient")
        # Autograd turns forward mode off here, which would hide the call from an outer jvp.
        with forward_ad._set_fwd_grad_enabled(True):
            primals = [
                forward_ad.unpack_dual(x, level=0).primal if x.layout is torch.strided else x
                for x in ctx.saved_tensors
            ]
            inputs = _filled([*_restored(ctx.inputs, primals), *ctx.results])
            reverse = task.derivative(list(given), range(count))
            forward = reverse.derivative(range(len(ctx.inputs), len(inputs)), range(len(given)))
            found = apply(forward, [*inputs, *given.values()])
        return *found, *[None] * (ctx.result_count - count)

    @staticmethod
    def vmap(info: Any, in_dims: Any, task: Task, *inputs: Any) -> Any:
        results = _batching.batched(apply, task, inputs, in_dims[1:], info.batch_size)
        return tuple(results), (0,) * len(results)


def _restored(kept: Sequence[Any], tensors: Sequence[Tensor]) -> list[Any]:
    rest = iter(tensors)
    return [next(rest) if x is ... else x for x in kept]
