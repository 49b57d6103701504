"""Torch CSR tensors as the library's operands, and its results as such. No value is copied.

`where` starts each error message, as in "matmul: argument 'a'".
"""

import weakref
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ferrule._csr import CSR
from ferrule._types import Array
from ferrule.torch._known import source_of, tensor_on
from ferrule.torch._memory import array, refusal
from ferrule.torch._patterns import Pattern, Source

_constants: weakref.WeakKeyDictionary[CSR, Pattern] = weakref.WeakKeyDictionary()


def source(tensor: Tensor, where: str) -> Source:
    """The checked pattern of a tensor whose layout is CSR."""
    if not tensor.is_cpu:
        raise refusal(tensor, where)
    if tensor.dense_dim():
        raise TypeError(f"{where}: got a CSR tensor with dense axes, expected one number an entry")
    return source_of(tensor, where)


def check_values(tensor: Tensor, where: str) -> Tensor:
    """Returns those of a CSR tensor."""
    values, expected = tensor.values().detach(), tensor.col_indices().shape
    if values.dtype not in (torch.float32, torch.float64):
        raise TypeError(f"{where}: got dtype {values.dtype}, expected float32 or float64")
    if values.shape != expected:
        raise ValueError(
            f"{where}: got values of shape {list(values.shape)}, expected {list(expected)}"
        )
    return values


def matrix(tensor: Tensor, checked: Source, where: str) -> CSR:
    """For the length of a call."""
    return checked.pattern.matrix(array(checked.arranged(check_values(tensor, where)), where))


def pattern_alone(shape: Sequence[int], pattern: Pattern) -> CSR:
    """A matrix with the shape and entries of a tensor, whatever its dtype."""
    batch = shape[: -2 if pattern.items is None else -3]
    return pattern.matrix(blank((*batch, pattern.handle.nnz), np.dtype(np.float32)))


def blank(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    return np.ndarray(shape, dtype, bytes(8), strides=(0,) * len(shape))


def pattern_of_constant(constant: CSR) -> Pattern:
    pattern = _constants.get(constant)
    if pattern is None or pattern.handle is not constant._pattern:
        pattern = _constants[constant] = Pattern(constant)
    return pattern


def pattern_of_result(
    result: CSR, operands: Iterable[object], sources: Iterable[Source | None]
) -> Pattern:
    """An operand's pattern if the result shares it, so that the indices are not copied again."""
    for operand, checked in zip(operands, sources, strict=True):
        if isinstance(operand, CSR) and operand._pattern is result._pattern:
            return pattern_of_constant(operand) if checked is None else checked.pattern
    return Pattern(result)


def csr_tensor(like: Source, values: Array, where: str) -> Tensor:
    return tensor_on(like, like.as_given(torch.from_numpy(values), where), where)
