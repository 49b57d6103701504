# Generated from spec/ by scripts/generate.py. Do not edit.
"""The ops. Each is a single call of the extension module, which converts the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, overload

from ferrule._core import run as _run

if TYPE_CHECKING:
    from ferrule._csr import CSR
    from ferrule._types import Array, Dense, DLPackArray, Sparse

__all__ = [
    "adam_step",
    "add",
    "argmax",
    "coo_to_csr",
    "cross_entropy",
    "dropout",
    "matmul",
    "relu",
    "take",
    "to_dense",
    "transpose",
    "values",
    "with_values",
]


@overload
def matmul(
    a: Sparse,
    b: Sparse,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def matmul(
    a: Dense,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def matmul(
    a: Dense | Sparse,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def matmul(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def matmul(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
    """The matrix product of dense or sparse operands.

    Dense operands follow `numpy.matmul`: leading axes are a batch and broadcast, and a vector is a
    row on the left and a column on the right. Beside a sparse matrix, a dense operand is a matrix
    or a vector. Sparse times sparse is sparse and sorted, and stores every entry that the two
    patterns reach, even one that cancels to zero; its indices are 64-bit if an operand's are or if
    the result needs them. The gradient of a sparse operand is sparse, on that operand's pattern.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: dense or sparse
        b: dense or sparse
        out: where to write the result, which is then returned
    """
    result: Array | CSR = _run(1, out, a, b)
    return result


def add(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The elementwise sum of dense tensors, with broadcasting.

    Integers wrap on overflow.

    Dtypes: float32, float64, int32, int64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(2, out, a, b)
    return result


def relu(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The larger of each element and zero.

    NaN stays NaN. The gradient is zero where `x <= 0`.

    Dtypes: float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(3, out, x)
    return result


def dropout(
    x: Dense,
    p: float,
    seed: int,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Zeroes each element with probability p, and scales the others by 1 / (1 - p).

    The mask depends only on the seed and the element's row-major position: not on strides, dtype,
    threads, instruction set or back end. Dropping multiplies by zero, so NaN and infinity give NaN,
    as in PyTorch.

    Dtypes: float32, float64. Has a gradient.

    Args:
        x: dense
        p: float
        seed: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(4, out, x, p, seed)
    return result


def argmax(
    a: Dense,
    axis: int | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The int64 position of the largest element along an axis, or in the flattened tensor.

    The first of equal elements wins, and NaN counts as the largest.

    Dtypes: float32, float64, int32, int64. No gradient.

    Args:
        a: dense
        axis: int
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(5, out, a, axis, keepdims)
    return result


def take(
    a: Dense,
    indices: Dense,
    axis: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The slices of a dense tensor at the given indices along an axis, or of the flattened tensor.

    Negative indices count from the end. The gradient adds up repeated indices in their order.

    Dtypes: float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        indices: int32 or int64
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(6, out, a, indices, axis)
    return result


def cross_entropy(
    input: Dense,
    target: Dense,
    ignore_index: int = -100,
    reduction: Literal["none", "mean", "sum"] = "mean",
    label_smoothing: float = 0.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The cross entropy between logits and class numbers.

    `input` has shape `[C]`, `[N, C]` or `[N, C, ...]`, and `target` the same without `C`. Targets
    equal to `ignore_index` add nothing and are left out of the mean; the mean of nothing is NaN, as
    in PyTorch.

    Dtypes: float32, float64. Has a gradient.

    Args:
        input: dense
        target: int32 or int64
        ignore_index: int
        reduction: none | mean | sum
        label_smoothing: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(7, out, input, target, ignore_index, reduction, label_smoothing)
    return result


def adam_step(
    param: Dense,
    grad: Dense,
    m: Dense,
    v: Dense,
    step: int,
    lr: float = 0.001,
    betas: Sequence[float] = (0.9, 0.999),
    eps: float = 1e-08,
    weight_decay: float = 0.0,
    maximize: bool = False,
    decoupled_weight_decay: bool = False,
) -> None:
    """One step of Adam, which updates param, m and v in place.

    The options mean what they do in `torch.optim.Adam`. `m` and `v` start as zeros, and `step`
    counts from 1.

    Dtypes: float32, float64. No gradient.

    Args:
        param: dense, updated in place
        grad: dense
        m: dense, updated in place
        v: dense, updated in place
        step: int
        lr: float
        betas: 2 floats
        eps: float
        weight_decay: float
        maximize: bool
        decoupled_weight_decay: bool
    """
    _run(8, None, param, grad, m, v, step, lr, betas, eps, weight_decay, maximize, decoupled_weight_decay)


def transpose(
    a: Sparse,
    *,
    out: CSR | None = None,
) -> CSR:
    """The transpose of a sparse matrix.

    The pattern keeps its transpose, so after the first call only the values move.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    result: CSR = _run(9, out, a)
    return result


def coo_to_csr(
    rows: Dense,
    cols: Dense,
    values: Dense,
    shape: Sequence[int],
    *,
    out: CSR | None = None,
) -> CSR:
    """A sparse matrix from (row, column, value) triplets in any order.

    Duplicates add up. Indices are 64-bit if `rows` or `cols` is, or if the matrix needs them. The
    gradient has one value a triplet.

    Dtypes: float32, float64. Has a gradient.

    Args:
        rows: int32 or int64
        cols: int32 or int64
        values: dense
        shape: 2 ints
        out: where to write the result, which is then returned
    """
    result: CSR = _run(10, out, rows, cols, values, shape)
    return result


def values(
    a: Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A view of a sparse matrix's stored values, row by row.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    result: Array = _run(11, out, a)
    return result


def with_values(
    a: Sparse,
    v: Dense,
    *,
    out: CSR | None = None,
) -> CSR:
    """The sparse matrix with the pattern of a and a view of v as its values.

    `v` has one value a stored entry, and decides the dtype. The gradient for `a` is zero.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        v: dense
        out: where to write the result, which is then returned
    """
    result: CSR = _run(12, out, a, v)
    return result


def to_dense(
    a: Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The dense form of a sparse matrix.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    result: Array = _run(13, out, a)
    return result
