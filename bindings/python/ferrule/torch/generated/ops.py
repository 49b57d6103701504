# Generated from spec/ by scripts/generate.py. Do not edit.
"""The ops on torch tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from ferrule._lists import items as _items
from ferrule.generated.table import OPS as _OPS
from ferrule.torch import _calls, _entries

if TYPE_CHECKING:
    import torch
    from numpy.typing import DTypeLike
    from torch import Tensor

    from ferrule._types import Ints, Pairs
    from ferrule.torch._types import Dense, Sparse

__all__ = [
    "adam_step",
    "add",
    "argmax",
    "astype",
    "clip",
    "compress",
    "coo_to_csr",
    "copy",
    "cross_entropy",
    "divide",
    "dropout",
    "equal",
    "from_dense",
    "greater",
    "greater_equal",
    "less",
    "less_equal",
    "logical_and",
    "logical_or",
    "logical_xor",
    "matmul",
    "maximum",
    "minimum",
    "multiply",
    "not_equal",
    "power",
    "relu",
    "sddmm",
    "softmax",
    "solve",
    "spmm",
    "subtract",
    "sum",
    "take",
    "to_dense",
    "transpose",
    "values",
    "where",
    "with_values",
]


def matmul(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The matrix product of dense or sparse operands.

    As in `numpy.matmul`, leading axes are a batch and broadcast, and a vector is a row on the left
    and a column on the right. Sparse times sparse is sparse and sorted, and stores every entry that
    the two patterns reach, even one that cancels to zero; its indices are 64-bit if an operand's
    are or if the result needs them. The gradient of a sparse operand is sparse, on that operand's
    pattern.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense or sparse
        b: dense or sparse
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["matmul"], out, (a, b), ())


def add(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.

    Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and columns,
    and their sum stores the union of their entries, even those that cancel.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse, or a number
        b: dense or sparse, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["add"], out, (a, b), ())


def relu(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The larger of each element and zero.

    NaN stays NaN. The gradient is zero where `x <= 0`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["relu"], out, (x,), ())


def dropout(
    x: Dense,
    p: float,
    seed: int,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Zeroes each element with probability p, and scales the others by 1 / (1 - p).

    The mask depends only on the seed and the element's row-major position: not on strides, dtype,
    threads, instruction set or back end. Dropping multiplies by zero, so NaN and infinity give NaN,
    as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        p: float
        seed: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["dropout"], out, (x,), (p, seed))


def argmax(
    a: Dense,
    axis: int | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The int64 position of the largest element along an axis, or in the flattened tensor.

    The first of equal elements wins, and NaN counts as the largest.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. No gradient.

    Args:
        a: dense
        axis: int
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["argmax"], out, (a,), (axis, keepdims))


def take(
    a: Dense | Sparse,
    indices: Dense,
    axis: int | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The slices at the given indices along an axis, or the elements of a flattened dense tensor.

    Negative indices count from the end. The gradient adds up repeated indices in their order. A
    sparse matrix needs an `axis` and a vector of indices, and gives its rows, its columns or items
    of its batch.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse
        indices: int32 or int64
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["take"], out, (a, indices), (axis,))


def cross_entropy(
    input: Dense,
    target: Dense,
    ignore_index: int = -100,
    reduction: Literal["none", "mean", "sum"] = "mean",
    label_smoothing: float = 0.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The cross entropy between logits and class numbers.

    `input` has shape `[C]`, `[N, C]` or `[N, C, ...]`, and `target` the same without `C`. Targets
    equal to `ignore_index` add nothing and are left out of the mean; the mean of nothing is NaN, as
    in PyTorch.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        input: dense
        target: int32 or int64
        ignore_index: int
        reduction: none | mean | sum
        label_smoothing: float
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["cross_entropy"], out, (input, target), (ignore_index, reduction, label_smoothing))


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

    Dtypes: float16, bfloat16, float32, float64. No gradient.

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
    _calls.write(_OPS["adam_step"], None, (param, grad, m, v), (step, lr, betas, eps, weight_decay, maximize, decoupled_weight_decay))


def transpose(
    a: Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The transpose of a sparse matrix, or of each in a batch.

    The pattern keeps its transpose, so after the first call only the values move.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["transpose"], out, (a,), ())


def coo_to_csr(
    rows: Dense,
    cols: Dense,
    values: Dense,
    shape: Ints,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A sparse matrix from (row, column, value) triplets in any order.

    Duplicates add up. Indices are 64-bit if `rows` or `cols` is, or if the matrix needs them. The
    gradient has one value a triplet. `values` of shape `[..., triplets]` give a batch with one
    pattern. A `shape` of `(items, r, c)` gives a pattern for each item: row i of item b is then `b
    * r + i` in `rows`.

    Dtypes: float32, float64. Has a gradient.

    Args:
        rows: int32 or int64
        cols: int32 or int64
        values: dense
        shape: ints
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["coo_to_csr"], out, (rows, cols, values), (shape,))


def values(
    a: Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A view of a sparse matrix's stored values, row by row, of shape [..., nnz].

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    return _entries.values(_OPS["values"], out, (a,), ())


def with_values(
    a: Sparse,
    v: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The sparse matrix with the pattern of a and a view of v as its values.

    `v` has shape `[..., nnz]`, and decides the dtype and the batch. The gradient for `a` is zero.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        v: dense
        out: where to write the result, which is then returned
    """
    return _entries.with_values(_OPS["with_values"], out, (a, v), ())


def to_dense(
    a: Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The dense form of a sparse matrix.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["to_dense"], out, (a,), ())


def subtract(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The elementwise difference, under the rules of add.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense or sparse, or a number
        b: dense or sparse, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["subtract"], out, (a, b), ())


def multiply(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The elementwise product, with broadcasting; sparse if an operand is.

    Integers wrap on overflow. Two sparse matrices give the intersection of their entries. A sparse
    matrix times a number, or a dense tensor that broadcasts to its rows and columns, keeps its
    pattern: NaN and infinity where it has no entry are not read.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse, or a number
        b: dense or sparse, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["multiply"], out, (a, b), ())


def astype(
    x: Dense | Sparse,
    dtype: torch.dtype | DTypeLike,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy in another dtype. A sparse matrix keeps its pattern.

    A float becomes an integer by truncation and stops at the integer's limits; NaN gives 0. An
    integer wraps. All but zero is true. A sparse matrix takes float32 and float64 only.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        x: dense or sparse
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["astype"], out, (x,), (dtype,))


def sum(
    a: Dense | Sparse,
    axis: int | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The sum along an axis, or of all elements.

    The sum of a sparse matrix, of its rows or of its columns is dense. Along an axis of a batch
    that has one pattern, it is sparse, on that pattern; along the one that has a pattern for each
    item, on their union.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense or sparse
        axis: int
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sum"], out, (a,), (axis, keepdims))


def spmm(
    a: Sparse,
    x: Dense,
    reduce: Literal["sum", "mean", "max", "min"] = "sum",
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Sparse times dense, with a choice of how each row's products are combined.

    `x` is a vector, a matrix or a batch, as in `matmul`. Element (i, j) is the sum, mean, maximum
    or minimum of `a[i, p] * x[p, j]` over the stored entries of row i, and 0 if it has none. NaN
    counts as both the largest and the smallest; of equal products the first gets the gradient.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        x: dense
        reduce: sum | mean | max | min
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["spmm"], out, (a, x), (reduce,))


def sddmm(
    pattern: Sparse,
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The product of dense a and b, computed only at the entries of a sparse matrix.

    The values of `pattern` are not used, may have any dtype, and get a gradient of zero. The
    leading axes of all three broadcast. It is fastest where `b` is the transposed view of a row-
    major matrix.

    Dtypes: float32, float64. Has a gradient.

    Args:
        pattern: sparse
        a: dense
        b: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sddmm"], out, (pattern, a, b), ())


def from_dense(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The sparse matrix of a dense one's elements that are not zero.

    NaN is stored. A tensor of three axes gives a pattern for each item. The gradient is zero where
    nothing is stored.

    Dtypes: float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["from_dense"], out, (x,), ())


def compress(
    a: Sparse,
    keep: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The sparse matrix with only those of its stored entries where keep is true.

    `keep` has shape `[nnz]`. The gradient is zero at the entries that were dropped.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        keep: bool
        out: where to write the result, which is then returned
    """
    return _entries.compress(_OPS["compress"], out, (a, keep), ())


def softmax(
    x: Sparse,
    axis: int = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The softmax over the stored entries of each row of a sparse matrix.

    `axis` must be the last. A row that has NaN or infinity, or nothing but minus infinity, gives
    NaN, as in PyTorch.

    Dtypes: float32, float64. Has a gradient.

    Args:
        x: sparse
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["softmax"], out, (x,), (axis,))


def copy(
    a: Dense,
    order: Literal["K", "C", "F"] = "K",
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy of a dense tensor.

    The copy keeps the order of the axes in memory, or is row-major with `order="C"` and column-
    major with `"F"`. Those orders, or the strides of `out`, make it a transposing copy.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        order: K | C | F
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["copy"], out, (a,), (order,))


def solve(
    a: Sparse,
    b: Dense | Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The dense x with a @ x = b, for a square sparse matrix a.

    `b` is a vector, a matrix or a batch, as in `numpy.linalg.solve`. A matrix is singular, which is
    an error, when its estimated reciprocal condition after scaling is below the dtype's epsilon. A
    plan with `a` constant factorises once. [Solving](solve.md) says more.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        b: dense or sparse
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["solve"], out, (a, b), ())


def divide(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The elementwise quotient, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["divide"], out, (a, b), ())


def power(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element of a to the power of that of b, with broadcasting.

    Special values follow C's `pow`. Integers wrap, and a negative integer exponent is an error. As
    in PyTorch, the gradient for `a` is zero where `b` is, and that for `b` where `a` is and `b` is
    not negative.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["power"], out, (a, b), ())


def maximum(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The larger of each pair of elements, with broadcasting.

    NaN wins. Equal elements get half of the gradient each.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["maximum"], out, (a, b), ())


def minimum(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The smaller of each pair of elements, under the rules of maximum.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["minimum"], out, (a, b), ())


def equal(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether a == b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["equal"], out, (a, b), ())


def not_equal(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether a != b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["not_equal"], out, (a, b), ())


def less(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether a < b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["less"], out, (a, b), ())


def less_equal(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether a <= b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["less_equal"], out, (a, b), ())


def greater(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether a > b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["greater"], out, (a, b), ())


def greater_equal(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether a >= b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["greater_equal"], out, (a, b), ())


def logical_and(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether both elements are other than zero, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logical_and"], out, (a, b), ())


def logical_or(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether either element is other than zero, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logical_or"], out, (a, b), ())


def logical_xor(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether just one of the elements is other than zero, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logical_xor"], out, (a, b), ())


def where(
    condition: Dense,
    x: Dense,
    y: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The element of x where the condition holds and of y elsewhere, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        condition: bool
        x: dense, or a number
        y: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["where"], out, (condition, x, y), ())


def clip(
    a: Dense,
    a_min: Dense | None = None,
    a_max: Dense | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The elements of a, raised to a_min and then lowered to a_max, with broadcasting.

    NaN wins. An element that equals a bound keeps its gradient, as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        a_min: dense, or a number
        a_max: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["clip"], out, (a, a_min, a_max), ())
