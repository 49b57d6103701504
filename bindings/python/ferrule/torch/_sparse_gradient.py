"""The tensor class of sparse gradients, which lets Ferrule add them up.

Autograd adds the gradients of a tensor that is used twice, and adds them into `.grad`. PyTorch's
own sum of CSR tensors returns a malformed tensor for a batch, needs MKL, and makes new indices.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

from ferrule._settings import backend
from ferrule.generated.ops import add
from ferrule.torch import _tensors
from ferrule.torch._known import held_values, tensor_on
from ferrule.torch._patterns import Source

_WHERE = "the sum of two gradients"
_aten = torch.ops.aten


class SparseGradient(Tensor):
    """A CSR or CSC tensor with its own `add` and `add_`, whose `clone` gives a plain one."""

    __torch_function__ = torch._C._disabled_torch_function_impl  # type: ignore[assignment]
    plain: Tensor

    def __new__(cls, plain: Tensor) -> "SparseGradient":
        self = Tensor._make_subclass(cls, plain)
        self.plain = plain
        return self

    @classmethod
    def __torch_dispatch__(  # type: ignore[override]
        cls, func: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        args, kwargs = tree_map_only(cls, unwrapped, (args, kwargs or {}))
        if func is _aten.add.Tensor and _are_summable(*args, **kwargs):
            return cls(_by_rows(_sum, *args))
        if func is _aten.add_.Tensor and _are_summable(*args, **kwargs):
            return _add_into(*args)
        if func is _aten.clone.default and _is_floating_matrix(args[0]):
            return _by_rows(_clone, args[0])
        return func(*args, **kwargs)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.plain.__reduce_ex__(protocol)

    def __deepcopy__(self, memo: Any) -> Tensor:
        return _by_rows(_clone, self.plain)

    def __repr__(self) -> str:  # type: ignore[override]
        return repr(self.plain)


def unwrapped(tensor: Tensor) -> Tensor:
    return tensor.plain if type(tensor) is SparseGradient else tensor


def flipped(tensor: Tensor) -> Tensor:
    """The transpose of a CSR tensor as a CSC one on the same arrays, or the reverse."""
    *batch, rows, cols = tensor.shape
    is_csr = tensor.layout is torch.sparse_csr
    return torch.sparse_compressed_tensor(
        tensor.crow_indices() if is_csr else tensor.ccol_indices(),
        tensor.col_indices() if is_csr else tensor.row_indices(),
        held_values(tensor),
        (*batch, cols, rows),
        layout=torch.sparse_csc if is_csr else torch.sparse_csr,
        device="cpu",
        check_invariants=False,
    )


def _by_rows(function: Callable[..., Tensor], *tensors: Tensor) -> Tensor:
    """A function of CSR tensors, on CSC ones too."""
    if tensors[0].layout is torch.sparse_csr:
        return function(*tensors)
    return flipped(function(*map(flipped, tensors)))


def _is_floating_matrix(value: object) -> bool:
    return (
        isinstance(value, Tensor)
        and value.layout in (torch.sparse_csr, torch.sparse_csc)
        and value.dtype in (torch.float32, torch.float64)
        and value.is_cpu
    )


def _are_summable(a: Tensor, b: Tensor, alpha: float = 1) -> bool:
    are_matrices = _is_floating_matrix(a) and _is_floating_matrix(b) and a.layout is b.layout
    return are_matrices and alpha == 1 and a.shape == b.shape and a.dtype == b.dtype


def _are_alike(a: Source, b: Source) -> bool:
    if a.has_duplicates and b.has_duplicates:
        return all(map(np.array_equal, a.indices, b.indices))
    return a.layout is b.layout and not a.has_duplicates and not b.has_duplicates


def _sum(a: Tensor, b: Tensor) -> Tensor:
    sources = [_tensors.source(x, _WHERE) for x in (a, b)]
    if _are_alike(*sources):
        if sources[0].has_duplicates:
            return _add_into(a.clone(), b)
        return tensor_on(sources[0], a.values() + b.values(), _WHERE)
    operands = [_tensors.matrix(x, s, _WHERE) for x, s in zip((a, b), sources, strict=True)]
    with backend("native"):  # The caller's choice is for their op, and may lack this one.
        total = add(operands[0], operands[1])
    pattern = _tensors.pattern_of_result(total, operands, sources)
    return _tensors.csr_tensor(Source(pattern), total.data, _WHERE)


def _add_into(total: Tensor, term: Tensor) -> Tensor:
    by_rows = (x if x.layout is torch.sparse_csr else flipped(x) for x in (total, term))
    if _are_alike(*(_tensors.source(x, _WHERE) for x in by_rows)):
        total.values().add_(term.values())
    else:
        union = _by_rows(_sum, total, term)
        total.resize_as_sparse_(union).copy_(union)
    return total


def _clone(tensor: Tensor) -> Tensor:
    """Autograd clones a leaf's first gradient, and `.grad` should still know its pattern."""
    checked = _tensors.source(tensor, _WHERE)
    if checked.has_duplicates:
        return tensor.clone()
    values = tensor.values().clone(memory_format=torch.contiguous_format)
    return tensor_on(checked, values, _WHERE, rewritable=True)
