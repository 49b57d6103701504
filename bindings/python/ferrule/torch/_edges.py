"""spmm on a tensor whose entries repeat, as the edges of a multigraph do.

PyTorch counts each repeat as a term of a mean or a maximum. The library adds them up first, so each
later repeat of an entry is moved to a new column, whose row of the dense operand is a copy.
"""

import weakref
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ferrule._settings import backend
from ferrule._types import Array, Op
from ferrule.torch import _layouts, _tensors
from ferrule.torch._autograd import Gradients, entry_point, linear
from ferrule.torch._calls import call
from ferrule.torch._known import tensor_on
from ferrule.torch._operands import check_gradient_fits
from ferrule.torch._patterns import Pattern, Source, rows_of, sort_triplets
from ferrule.torch._sparse_gradient import SparseGradient, unwrapped


class _Apart(NamedTuple):
    pattern: Pattern
    order: Tensor  # For each of its entries, the tensor's.
    columns: Array  # For each of its columns, the tensor's.


# For a tensor's indices as rows, and as columns.
_known: dict[bool, weakref.WeakKeyDictionary[Source, _Apart]] = {
    False: weakref.WeakKeyDictionary(),
    True: weakref.WeakKeyDictionary(),
}


def spmm(op: Op, out: Tensor | None, inputs: tuple[Any, ...], attributes: tuple[Any, ...]) -> Any:
    may_repeat = isinstance(inputs[0], Tensor) and attributes[0] in ("mean", "max", "min")
    return (_with_repeats if may_repeat else call)(op, out, inputs, attributes)


@entry_point
def _with_repeats(op: Op, out: Any, inputs: tuple[Any, ...], attributes: tuple[Any, ...]) -> Any:
    from ferrule.torch.generated import ops  # It imports this module.

    (a, x), where = inputs, op.where(0)
    is_csc = _layouts.is_csc(a)
    if not is_csc and a.layout is not torch.sparse_csr:
        return call(op, out, inputs, attributes)
    by_rows = _layouts.mirrored(a, where) if is_csc else a
    source = _tensors.source(unwrapped(by_rows), where)
    shape = np.shape(x)
    axis = max(len(shape) - 2, 0)
    if not source.has_duplicates or not shape or shape[axis] != a.shape[-1]:
        return call(op, out, inputs, attributes)  # It words the error.
    check_gradient_fits(a, source, where)
    _tensors.check_values(unwrapped(by_rows), where)
    if source not in _known[is_csc]:
        _known[is_csc][source] = _set_apart(source, is_csc)
    apart = _known[is_csc][source]
    values = source.pattern.joined(_Entries.apply(by_rows)).index_select(-1, apart.order)
    with backend("native"):  # The caller's choice is for their op, and may lack these.
        like = tensor_on(
            Source(apart.pattern), apart.pattern.by_item(values.detach(), where), where
        )
        matrix = ops.with_values(like, apart.pattern.by_item(values, where))
        x = ops.take(x, apart.columns, axis)
    return call(op, out, (matrix, x), attributes)


def _set_apart(source: Source, is_transposed: bool) -> _Apart:
    crow, cols = source.indices
    *items, height, width = source.pattern.handle.shape
    rows = rows_of(crow)
    if is_transposed:
        rows, cols, height, width = rows // height * width + cols, rows % height, width, height
    order = np.lexsort((cols, rows))
    is_first = np.ones(len(order), bool)
    is_first[1:] = (np.diff(rows[order]) != 0) | (np.diff(cols[order]) != 0)
    ranks = np.arange(len(order))
    repeat = np.empty_like(ranks)
    repeat[order] = ranks - np.maximum.accumulate(np.where(is_first, ranks, 0))
    # In the order of the old columns, so that of equal products the same one comes first.
    pairs, moved = np.unique(np.stack([cols, repeat], 1), axis=0, return_inverse=True)
    pattern, places = sort_triplets(rows, moved.ravel(), (*items, height, len(pairs)))
    with torch.inference_mode(False):  # It outlives the caller's mode.
        return _Apart(pattern, torch.from_numpy(np.argsort(np.from_dlpack(places))), pairs[:, 0])


class _Entries(torch.autograd.Function):
    """The values of a CSR tensor. Its gradient has the same indices, repeats and all."""

    @staticmethod
    def forward(ctx: Any, a: Tensor) -> Tensor:
        a = unwrapped(a)
        ctx.indices, ctx.shape = (a.crow_indices().clone(), a.col_indices().clone()), a.shape
        ctx.set_materialize_grads(False)
        return a.values().detach().clone()

    @staticmethod
    def backward(ctx: Any, *cotangents: Any) -> Gradients:
        def as_gradient(values: Tensor) -> Tensor:
            crow, col = (x.clone() for x in ctx.indices)
            gradient = torch.sparse_csr_tensor(
                crow,
                col,
                values.detach().contiguous(),
                ctx.shape,
                device="cpu",
                check_invariants=False,
            )
            return SparseGradient(gradient)

        def at_entries(gradient: Tensor) -> Tensor:
            gradient = unwrapped(gradient).detach()
            own = gradient.crow_indices(), gradient.col_indices()
            if not all(map(torch.equal, own, ctx.indices)):
                raise RuntimeError(
                    "spmm: a second derivative for a matrix with repeated entries needs its own "
                    "indices"
                )
            return gradient.values()

        return (linear("spmm", as_gradient, at_entries, cotangents[0]),)
