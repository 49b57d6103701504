"""An op's arguments as the library's operands, and its results as torch tensors."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ferrule import _convert
from ferrule._csr import CSR
from ferrule._types import Array, Op
from ferrule.generated.table import OPS
from ferrule.torch import _tensors
from ferrule.torch._autograd import refuse_tracing
from ferrule.torch._memory import array, dense_tensor
from ferrule.torch._patterns import Source
from ferrule.torch._sparse_gradient import SparseGradient, unwrapped


class Constant:
    """An operand that has been converted already, in an object that PyTorch does not look into."""

    __slots__ = ("operand", "source")

    def __init__(self, operand: Any, source: Source | None = None) -> None:
        self.operand, self.source = operand, source


def operand(tensor: Tensor, where: str, unread: bool = False) -> tuple[Array | CSR, Source | None]:
    if tensor.layout is not torch.sparse_csr:
        return array(tensor, where), None
    tensor = unwrapped(tensor)
    source = _tensors.source(tensor, where)
    if unread:
        return _tensors.pattern_alone(tensor.shape, source.pattern), source
    return _tensors.matrix(tensor, source, where), source


def operands(op: Op, inputs: Sequence[object]) -> tuple[list[Any], list[Source | None]]:
    refuse_tracing(op.name)
    found: list[Any] = []
    sources: list[Source | None] = []
    for position, x in enumerate(inputs):
        source = None
        if isinstance(x, Tensor):
            x, source = operand(x, op.where(position), op.input(position).unread)
        elif isinstance(x, Constant):
            x, source = x.operand, x.source
        else:
            if type(x) is float and op.input(position).number and _are_numbers(op, inputs):
                x = array(torch.tensor(x, device="cpu"), op.where(position))  # The default dtype.
            # A plan's row lacks its constant inputs.
            place = position if op.takes_list else OPS[op.name].inputs.index(op.input(position))
            x = _convert.op_input(x, op.name, place, inputs)
        found.append(x)
        sources.append(source)
    return found, sources


def _are_numbers(op: Op, inputs: Sequence[object]) -> bool:
    """Whether no input gives the call a dtype, as in where(mask, 1.0, 0.0)."""
    for x, spec in zip(inputs, op.inputs, strict=False):
        if type(x) not in (int, float) and spec.elements != "mask":
            return False
    return True


def cotangent_operand(
    cotangent: Tensor, of_sparse: bool, where: str
) -> tuple[Array | CSR, Source | None]:
    """PyTorch's own ops send gradients of any layout to a result of any layout."""
    if cotangent.layout is not torch.strided:
        if not of_sparse:
            cotangent = cotangent.to_dense()
        elif cotangent.layout is not torch.sparse_csr:
            cotangent = cotangent.to_sparse_csr()
    return operand(cotangent, where)


def check_gradient_fits(tensor: Tensor, source: Source, where: str) -> None:
    """PyTorch's own backward passes pair a gradient with a tensor's values by position."""
    if source.has_duplicates and tensor.grad_fn is not None:
        raise ValueError(
            f"{where}: got a CSR tensor with duplicate entries from an op that autograd follows, "
            "expected each entry once; ferrule.torch.coo_to_csr adds duplicates up"
        )
    if not source.is_canonical and "SparseCompressedTensor" in type(tensor.grad_fn).__name__:
        raise ValueError(
            f"{where}: got unsorted columns from torch.sparse_csr_tensor, whose gradient goes to "
            "the wrong values; give the values with ferrule.torch.with_values instead"
        )


def result_tensor(op: Op, result: Any, given: list[Any], sources: list[Source | None]) -> Any:
    if isinstance(result, tuple):
        return tuple(result_tensor(op, item, given, sources) for item in result)
    if not isinstance(result, CSR):
        return dense_tensor(result)
    pattern = _tensors.pattern_of_result(result, given, sources)
    return _tensors.csr_tensor(Source(pattern), result.data, f"{op.name}: the result")


def gradient_tensor(found: Any, source: Source | None, where: str) -> Tensor:
    if source is None:
        return dense_tensor(found)
    return SparseGradient(_tensors.csr_tensor(source.without_duplicates(), found.data, where))
