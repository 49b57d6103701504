"""The ops that take or give one element for each entry, in the tensor's own shape and order.

values and with_values return views that PyTorch made, so that it sees writes to them. Each one's
gradient is the other, so neither moves a value. PyTorch's own gradients of `values()` and
`sparse_csr_tensor` go through a dense matrix.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ferrule import _convert, _core
from ferrule._csr import CSR
from ferrule._types import Op
from ferrule.generated.table import OPS
from ferrule.torch import _layouts, _tensors
from ferrule.torch._autograd import Gradients, entry_point, is_recorded, linear, refuse_tracing
from ferrule.torch._calls import call_generally as call
from ferrule.torch._known import tensor_on
from ferrule.torch._operands import check_gradient_fits, cotangent_operand, operand
from ferrule.torch._patterns import Pattern, Source
from ferrule.torch._schemas import CSR as Parts  # noqa: N811
from ferrule.torch._sparse_gradient import SparseGradient, unwrapped
from ferrule.torch._writes import write

_Function = Callable[[Op, Any, tuple[Any, ...], object], Any]


def _in_any_layout(function: _Function) -> _Function:
    """A CSC tensor's entries are those of its transpose by rows, and a sparse result is CSC too."""

    def run(op: Op, out: Tensor | None, inputs: tuple[Any, ...], attributes: object) -> Any:
        if not _layouts.is_csc(inputs[0]):
            _layouts.check_coalesced(inputs[0], op.where(0))
            return function(op, out, _layouts.as_csr(op, inputs), attributes)
        if out is not None and out.layout is not torch.strided:
            raise TypeError(
                f"{op.name}: argument 'out': got one beside a CSC tensor, expected none"
            )
        where = op.where(0)
        result = function(op, out, (_layouts.mirrored(inputs[0], where), *inputs[1:]), attributes)
        return result if result.layout is torch.strided else _layouts.mirrored(result, where)

    on_tensors = entry_point(run)

    def in_parts_too(
        op: Op, out: Tensor | None, inputs: tuple[Any, ...], attributes: object
    ) -> Any:
        if not isinstance(inputs[0], Parts):
            return on_tensors(op, out, inputs, attributes)
        if op.name == "compress" or out is not None:
            return call(op, out, inputs, ())
        a = inputs[0]
        if op.name == "values":
            return a.values
        v = inputs[1]
        if not isinstance(v, Tensor) or v.shape[-1:] != a.col_indices.shape:
            raise ValueError(f"{op.where(1)}: expected a tensor with one value for each entry of a")
        return Parts(a.crow_indices, a.col_indices, v, (*v.shape[:-1], *a.shape[-2:]))

    return in_parts_too


@_in_any_layout
def values(op: Op, out: Tensor | None, inputs: tuple[Any, ...], _: object) -> Any:
    if out is not None:
        return write(op, out, inputs, ())
    if is_recorded(inputs) or torch._C._is_tracing():
        return _Values.apply(op, *inputs)
    return _values(op, *inputs)[0]


@_in_any_layout
def with_values(op: Op, out: Tensor | None, inputs: tuple[Any, ...], _: object) -> Any:
    if out is not None:
        return write(op, out, inputs, ())
    if is_recorded(inputs) or torch._C._is_tracing():
        return _WithValues.apply(op, *inputs)
    return _with_values(op, *inputs)[0]


@_in_any_layout
def compress(op: Op, out: Tensor | None, inputs: tuple[Any, ...], _: object) -> Any:
    """`keep` may also have the shape of a batch's values, whichever kind of batch that is."""
    a, keep = inputs
    if not isinstance(a, Tensor) or a.layout is not torch.sparse_csr:
        return call(op, out, inputs, ())
    where = op.where(1)
    source = _tensors.source(unwrapped(a), op.where(0)).without_duplicates()
    keep = keep if isinstance(keep, Tensor) else _shared(_constant(op, keep, 1))
    items, nnz = source.pattern.items, source.pattern.handle.nnz
    fits = source.layout.entries_by_item(where)
    if keep.dtype is not torch.bool or keep.layout is not torch.strided:
        return call(op, out, (a, keep), ())
    if items is None and a.dim() > 2 and a.shape[-3] > 0 and keep.shape == (a.shape[-3], nnz):
        return call(op, out, (_as_stack(a, source), source.arranged(keep).flatten()), ())
    if keep.shape not in (fits, fits[-1:]):
        raise ValueError(f"{where}: got shape {list(keep.shape)}, expected {list(fits)}")
    return call(op, out, (a, source.arranged(keep.expand(fits))), ())


def _as_stack(a: Tensor, source: Source) -> Any:
    """A batch of one pattern, with a copy of that for each item of its last axis."""
    from ferrule.torch.generated import ops  # It imports this module.

    blank = _tensors.blank((source.pattern.handle.nnz,), np.dtype(np.float32))
    stack = CSR.stack([source.pattern.matrix(blank)] * a.shape[-3])
    return ops.with_values(stack, source.arranged(ops.values(a)))


class _Values(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, op: Op, a: Tensor) -> Tensor:
        result, ctx.like = _values(op, a)
        where = op.where(0)
        check_gradient_fits(a, _tensors.source(unwrapped(a), where), where)
        ctx.set_materialize_grads(False)
        return result

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        maps = partial(_as_gradient, ctx.like), partial(_at_entries, ctx.like)
        return None, linear("values", *maps, cotangents[0])


def _as_gradient(like: Source, values: Tensor) -> Tensor:
    return SparseGradient(tensor_on(like, values.detach().to_dense(), "values: the gradient"))


def _at_entries(like: Source, cotangent: Tensor) -> Tensor:
    where, cotangent = "with_values: the gradient", unwrapped(cotangent)
    if cotangent.layout is torch.sparse_csr:
        source = _tensors.source(cotangent, where)
        if source.layout is like.layout and not source.has_duplicates:
            return cotangent.values().detach()
    upstream = cotangent_operand(cotangent, True, where)[0]
    sets = _tensors.pattern_alone(cotangent.shape, like.pattern).data.shape
    blank = _tensors.blank(sets, upstream.dtype)
    result = like.pattern.matrix(blank)
    found = _core.gradients(OPS["with_values"].id, (result, blank), result, upstream, [1], "native")
    return like.as_given(torch.from_numpy(found[1]), where)


class _WithValues(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, op: Op, a: object, v: object) -> Tensor:
        result, ctx.like = _with_values(op, a, v)
        # A leaf changes only outside autograd, so the gradient still holds for it afterwards.
        is_inner = isinstance(v, Tensor) and v.grad_fn is not None
        ctx.watched = (v.detach(), v._version) if isinstance(v, Tensor) and is_inner else None
        ctx.set_materialize_grads(False)
        return result

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        if ctx.watched is not None and ctx.watched[0]._version != ctx.watched[1]:
            raise RuntimeError(
                "with_values: argument 'v' has since been modified by an inplace operation, which "
                "autograd cannot follow into the matrix; change it first, or out of place"
            )
        maps = partial(_at_entries, ctx.like), partial(_as_gradient, ctx.like)
        cotangent = cotangents[0] if ctx.needs_input_grad[2] else None
        return None, None, linear("with_values", *maps, cotangent)


def _values(op: Op, a: object) -> tuple[Tensor, Source]:
    refuse_tracing(op.name)
    where = op.where(0)
    matrix, source = operand(a, where) if isinstance(a, Tensor) else (_constant(op, a, 0), None)
    found = _core.run(op.id, None, matrix)
    assert isinstance(matrix, CSR)
    if source is not None and not source.has_duplicates:
        assert isinstance(a, Tensor)
        return unwrapped(a).values(), source
    like = _like(matrix, source)
    return like.as_given(_shared(found), where), like


def _with_values(op: Op, a: object, v: object) -> tuple[Tensor, Source]:
    refuse_tracing(op.name)
    a_where, v_where = op.where(0), op.where(1)
    matrix, source = (
        operand(a, a_where, unread=True) if isinstance(a, Tensor) else (_constant(op, a, 0), None)
    )
    given = operand(v, v_where)[0] if isinstance(v, Tensor) else _constant(op, v, 1)
    if isinstance(matrix, CSR) and isinstance(given, np.ndarray):
        like = _like(matrix, source)
        given = _joined(like.pattern, given, v_where)
    result = _core.run(op.id, None, matrix, given)  # Refuses any other kind of operand.
    if isinstance(v, Tensor):
        return tensor_on(like, v.detach(), a_where), like
    shared = like.layout.by_item(_shared(result.data), v_where)
    return tensor_on(like, shared, a_where), like


def _like(matrix: CSR, source: Source | None) -> Source:
    if source is None:
        return Source(_tensors.pattern_of_constant(matrix))
    return source.without_duplicates()


def _joined(pattern: Pattern, v: Any, where: str) -> Any:
    if pattern.items is None:
        return v
    items, each = pattern.entries_by_item(where)
    if v.shape[-2:] != (items, each):
        raise ValueError(
            f"{where}: got shape {list(v.shape)}, expected [..., {items}, {each}], "
            "one value for each stored entry of each item of a"
        )
    return v.reshape(*v.shape[:-2], items * each)


def _constant(op: Op, value: object, position: int) -> Any:
    return _convert.op_input(value, op.name, position)


def _shared(array: Any) -> Tensor:
    """PyTorch has no read-only tensors and no negative strides, so such an array is copied."""
    is_shareable = array.flags.writeable and min(array.strides, default=0) >= 0
    return torch.from_numpy(array if is_shareable else array.copy())
