"""values and with_values, which return views that PyTorch made, so that it sees writes to them.

Each one's gradient is the other, so neither moves a value. PyTorch's own gradients of `values()`
and `sparse_csr_tensor` go through a dense matrix.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from ferrule import _convert, _core
from ferrule._csr import CSR
from ferrule.torch import _tensors
from ferrule.torch._calls import (
    Gradients,
    cotangent_operand,
    first_derivative,
    is_recorded,
    operand,
    uncompiled,
    write,
)
from ferrule.torch._known import tensor_on
from ferrule.torch._patterns import Pattern
from ferrule.torch._sparse_gradient import SparseGradient, unwrapped
from ferrule.torch._types import Op


@uncompiled
def values(op: Op, out: Tensor | None, inputs: tuple[Any, ...], _: object) -> Any:
    if out is not None:
        return write(op, out, inputs, ())
    if is_recorded(inputs):
        return _Values.apply(op, *inputs)
    return _values(op, *inputs)[0]


@uncompiled
def with_values(op: Op, out: Tensor | None, inputs: tuple[Any, ...], _: object) -> Any:
    if out is not None:
        return write(op, out, inputs, ())
    if is_recorded(inputs):
        return _WithValues.apply(op, *inputs)
    return _with_values(op, *inputs)[0]


class _Values(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, op: Op, a: Tensor) -> Tensor:
        result, ctx.pattern = _values(op, a)
        ctx.set_materialize_grads(False)
        return result

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        def compute() -> Gradients:
            dense = cotangents[0].detach().to_dense()
            return (SparseGradient(tensor_on(ctx.pattern, dense, "values: the gradient")),)

        if cotangents[0] is None:
            return None, None
        return None, *first_derivative("values", compute, cotangents)


class _WithValues(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, op: Op, a: object, v: object) -> Tensor:
        result, pattern, matrix = _with_values(op, a, v)
        ctx.call = op, pattern, _tensors.blank(matrix.data.shape, matrix.dtype)
        ctx.set_materialize_grads(False)
        return result

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        op, pattern, blank = ctx.call
        where = "with_values: the gradient"

        def compute() -> Gradients:
            cotangent = unwrapped(cotangents[0])
            if cotangent.layout is torch.sparse_csr:
                source = _tensors.source(cotangent, where)
                if source.pattern is pattern and source.is_canonical:
                    return (cotangent.values().detach(),)
            upstream = cotangent_operand(cotangent, True, where)
            result = pattern.matrix(blank)
            found = _core.gradients(op.id, (result, blank), result, upstream, 0b10)[1]
            return (pattern.by_item(torch.from_numpy(found), where),)

        if cotangents[0] is None or not ctx.needs_input_grad[2]:
            return None, None, None
        return None, None, *first_derivative("with_values", compute, cotangents)


def _values(op: Op, a: object) -> tuple[Tensor, Pattern]:
    where = op.inputs[0].where
    matrix, source = operand(a, where) if isinstance(a, Tensor) else (_constant(op, a, 0), None)
    found = _core.run(op.id, None, matrix)
    assert isinstance(matrix, CSR)
    if source is not None and source.is_canonical:
        assert isinstance(a, Tensor)
        return unwrapped(a).values(), source.pattern
    pattern = _tensors.pattern_of_constant(matrix) if source is None else source.pattern
    return pattern.by_item(_shared(found), where), pattern


def _with_values(op: Op, a: object, v: object) -> tuple[Tensor, Pattern, CSR]:
    a_where, v_where = (spec.where for spec in op.inputs)
    matrix, source = (
        operand(a, a_where, unread=True) if isinstance(a, Tensor) else (_constant(op, a, 0), None)
    )
    given = operand(v, v_where)[0] if isinstance(v, Tensor) else _constant(op, v, 1)
    if isinstance(matrix, CSR) and isinstance(given, np.ndarray):
        pattern = _tensors.pattern_of_constant(matrix) if source is None else source.pattern
        given = _joined(pattern, given, v_where)
    result = _core.run(op.id, None, matrix, given)  # Refuses any other kind of operand.
    shared = v.detach() if isinstance(v, Tensor) else pattern.by_item(_shared(result.data), v_where)
    return tensor_on(pattern, shared, a_where), pattern, result


def _joined(pattern: Pattern, v: Any, where: str) -> Any:
    if pattern.items is None:
        return v
    expected = pattern.items, pattern.handle.nnz // max(pattern.items, 1)
    if v.shape[-2:] != expected:
        raise ValueError(
            f"{where}: got shape {list(v.shape)}, expected [..., {expected[0]}, {expected[1]}], "
            "one value for each stored entry of each item of a"
        )
    return v.reshape(*v.shape[:-2], expected[0] * expected[1])


def _constant(op: Op, value: object, position: int) -> Any:
    return _convert.op_input(value, op.name, position)


def _shared(array: Any) -> Tensor:
    """PyTorch has no read-only tensors and no negative strides, so such an array is copied."""
    is_shareable = array.flags.writeable and min(array.strides, default=0) >= 0
    return torch.from_numpy(array if is_shareable else array.copy())
