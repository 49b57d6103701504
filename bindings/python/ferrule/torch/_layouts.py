"""COO and CSC tensors as CSR ones, with gradients that go back in their own layout."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ferrule._settings import backend
from ferrule._types import Array, Op
from ferrule.torch import _tensors
from ferrule.torch._autograd import Gradients, linear
from ferrule.torch._known import checked_once, tensor_on
from ferrule.torch._memory import refusal
from ferrule.torch._patterns import Source, added_up, rows_of, sort_triplets
from ferrule.torch._sparse_gradient import SparseGradient, flipped, unwrapped


def as_csr(op: Op, inputs: Sequence[Any]) -> tuple[Any, ...]:
    """The op's inputs, with a CSR tensor for each COO or CSC one."""
    for x in inputs:
        if isinstance(x, Tensor) and x.layout in (torch.sparse_coo, torch.sparse_csc):
            return tuple(_converted(op, position, x) for position, x in enumerate(inputs))
    return tuple(inputs)


def is_csc(value: object) -> bool:
    return isinstance(value, Tensor) and value.layout is torch.sparse_csc


def check_coalesced(value: object, where: str) -> None:
    """Other triplets are sorted and added up first, so an array in their order would not fit."""
    if not isinstance(value, Tensor) or value.layout is not torch.sparse_coo:
        return
    if _triplets_of(value, where).places is not None:
        raise ValueError(
            f"{where}: got a COO tensor with unsorted or repeated entries, expected a coalesced "
            "one; ferrule.torch.coo_to_csr takes values in any order"
        )


def mirrored(tensor: Tensor, where: str) -> Tensor:
    """The transpose of a CSC tensor as a CSR one on the same arrays, or the reverse."""
    if not tensor.is_cpu:
        raise refusal(tensor, where)
    if tensor.dense_dim():
        raise TypeError(f"{where}: got a tensor with dense axes, expected one number an entry")
    result = _Mirrored.apply(tensor)
    if is_csc(tensor) and tensor.is_leaf and result.grad_fn is not None:
        _accumulate_by_hook(tensor, result.grad_fn.next_functions[0][0])
    return result


def _accumulate_by_hook(leaf: Tensor, accumulator: Any) -> None:
    """PyTorch's own node raises an error on the way to a CSC leaf's `.grad`."""

    def accumulate(gradients: Gradients) -> Gradients | None:
        (gradient,) = gradients
        if gradient is None or gradient.layout is not torch.sparse_csc:
            return None
        total = gradient if leaf.grad is None else leaf.grad + gradient
        leaf.grad = total.clone()
        return (None,)

    if "ferrule" not in accumulator.metadata:
        accumulator.metadata["ferrule"] = accumulator.register_prehook(accumulate)


def _converted(op: Op, position: int, x: Any) -> Any:
    from ferrule.torch.generated import ops  # It imports this module.

    if not isinstance(x, Tensor) or x.layout not in (torch.sparse_coo, torch.sparse_csc):
        return x
    where, is_unread = op.where(position), op.input(position).unread
    if x.layout is torch.sparse_coo:
        return _FromCoo.apply(x.detach() if is_unread else x, where)
    transposed = mirrored(x.detach() if is_unread else x, where)
    source = _tensors.source(transposed, where)
    if is_unread:  # Its values may have any dtype.
        blank = _tensors.pattern_alone(transposed.shape, source.pattern).data.copy()
        transposed = _tensors.csr_tensor(Source(source.pattern), blank, where)
    _tensors.check_values(transposed, where)
    with backend("native"):  # The caller's choice is for their op, and may lack this one.
        return ops.transpose(transposed)


class _Mirrored(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, tensor: Tensor) -> Tensor:
        ctx.set_materialize_grads(False)
        result = flipped(unwrapped(tensor))
        ctx.layouts = result.layout, tensor.layout
        return result

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        there, back = (partial(_transposed, layout) for layout in ctx.layouts)
        return (linear("csc", there, back, cotangents[0]),)


def _transposed(layout: torch.layout, cotangent: Tensor) -> Tensor:
    cotangent = unwrapped(cotangent).detach()
    if cotangent.layout is torch.strided:
        return cotangent.mT
    return SparseGradient(flipped(cotangent.to_sparse(layout=layout)))


class _Triplets:
    """What the check of a COO tensor's indices found."""

    def __init__(self, indices: Array, shape: tuple[int, ...]) -> None:
        for axis, (along, extent) in enumerate(zip(indices, shape, strict=True)):
            if along.size and not 0 <= along.min() <= along.max() < extent:
                raise ValueError(f"got an index out of range along axis {axis} of {list(shape)}")
        self._given = indices.copy()
        rows = np.ravel_multi_index(tuple(indices[:-1]), shape[:-1]) if indices.size else indices[0]
        pattern, places = sort_triplets(rows, indices[-1], shape)
        self.source = Source(pattern)
        self.places = None if np.array_equal(places, np.arange(len(rows))) else places

    def matches(self, indices: Array, _: tuple[int, ...]) -> bool:
        return np.array_equal(indices, self._given)


def _triplets_of(coo: Tensor, where: str) -> _Triplets:
    if not coo.is_cpu:
        raise refusal(coo, where)
    if coo.dense_dim() or coo.ndim not in (2, 3):
        raise TypeError(
            f"{where}: got a COO tensor with {coo.sparse_dim()} sparse and {coo.dense_dim()} "
            "dense axes, expected a matrix or a batch with one number an entry"
        )
    return checked_once((coo._indices(),), coo.shape, lambda *given: given, _Triplets, where)


class _FromCoo(torch.autograd.Function):
    """Repeated entries add up, as they do in all of PyTorch's ops on a COO tensor."""

    @staticmethod
    def forward(ctx: Any, coo: Tensor, where: str) -> Tensor:
        known = _triplets_of(coo, where)
        pattern, values = known.source.pattern, coo._values().detach()
        if known.places is not None:
            values = added_up(values, known.places, pattern.handle.nnz)
        ctx.where = where
        ctx.set_materialize_grads(False)
        # A copy, since autograd would not see a later change to the COO tensor in a view.
        return tensor_on(known.source, pattern.by_item(values.clone(), where), where)

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        maps = partial(_as_triplets, ctx.where), partial(_by_rows, ctx.where)
        return linear("coo", *maps, cotangents[0]), None


def _as_triplets(where: str, gradient: Tensor) -> Tensor:
    gradient = unwrapped(gradient).detach()
    source = _tensors.source(gradient, where)
    shape, (crow, col) = gradient.shape, source.indices
    if source.pattern.items is None and len(shape) == 3:  # One pattern serves all items.
        rows = (np.arange(shape[0])[:, None] * shape[1] + rows_of(crow)).ravel()
        col = np.tile(col, shape[0])
    else:
        rows = rows_of(crow)
    leading = np.divmod(rows, max(shape[1], 1)) if len(shape) == 3 else (rows,)
    indices = torch.tensor(np.stack([*leading, col]), device="cpu")
    values = gradient.values().flatten()
    return torch.sparse_coo_tensor(
        indices, values, shape, device="cpu", check_invariants=False, is_coalesced=True
    )


def _by_rows(where: str, cotangent: Tensor) -> Tensor:
    """For the gradient's own gradient, which may be dense."""
    cotangent = cotangent.detach()
    return _FromCoo.apply(cotangent, where) if cotangent.layout is torch.sparse_coo else cotangent
