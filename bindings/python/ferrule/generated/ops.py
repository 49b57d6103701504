# Generated from spec/ by scripts/generate.py. Do not edit.
"""The ops. Each is a single call of the extension module, which converts the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, overload

from ferrule._core import run as _run
from ferrule._lists import items as _items

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ferrule._csr import CSR
    from ferrule._types import Array, Dense, DLPackArray, Ints, Pairs, Sparse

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
    result: Array | CSR = _run(1, out, a, b)
    return result


@overload
def add(
    a: Sparse,
    b: Sparse,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def add(
    a: Dense,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def add(
    a: Dense | Sparse,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def add(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def add(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
    """The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.

    Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and columns,
    and their sum stores the union of their entries, even those that cancel.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse, or a number
        b: dense or sparse, or a number
        out: where to write the result, which is then returned
    """
    result: Array | CSR = _run(2, out, a, b)
    return result


def relu(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The larger of each element and zero.

    NaN stays NaN. The gradient is zero where `x <= 0`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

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

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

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

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. No gradient.

    Args:
        a: dense
        axis: int
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(5, out, a, axis, keepdims)
    return result


@overload
def take(
    a: Sparse,
    indices: Dense,
    axis: int | None = None,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def take(
    a: Dense,
    indices: Dense,
    axis: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def take(
    a: Dense | Sparse,
    indices: Dense,
    axis: int | None = None,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def take(
    a: Dense | Sparse,
    indices: Dense,
    axis: int | None = None,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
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
    result: Array | CSR = _run(6, out, a, indices, axis)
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

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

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
    _run(8, None, param, grad, m, v, step, lr, betas, eps, weight_decay, maximize, decoupled_weight_decay)


def transpose(
    a: Sparse,
    *,
    out: CSR | None = None,
) -> CSR:
    """The transpose of a sparse matrix, or of each in a batch.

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
    shape: Ints,
    *,
    out: CSR | None = None,
) -> CSR:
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
    result: CSR = _run(10, out, rows, cols, values, shape)
    return result


def values(
    a: Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A view of a sparse matrix's stored values, row by row, of shape [..., nnz].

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

    `v` has shape `[..., nnz]`, and decides the dtype and the batch. The gradient for `a` is zero.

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


@overload
def subtract(
    a: Sparse,
    b: Sparse,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def subtract(
    a: Dense,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def subtract(
    a: Dense | Sparse,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def subtract(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def subtract(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
    """The elementwise difference, under the rules of add.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense or sparse, or a number
        b: dense or sparse, or a number
        out: where to write the result, which is then returned
    """
    result: Array | CSR = _run(14, out, a, b)
    return result


@overload
def multiply(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def multiply(
    a: Sparse,
    b: Dense | Sparse,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def multiply(
    a: Dense | Sparse,
    b: Sparse,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def multiply(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def multiply(
    a: Dense | Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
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
    result: Array | CSR = _run(15, out, a, b)
    return result


@overload
def astype(
    x: Sparse,
    dtype: DTypeLike,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def astype(
    x: Dense,
    dtype: DTypeLike,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def astype(
    x: Dense | Sparse,
    dtype: DTypeLike,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def astype(
    x: Dense | Sparse,
    dtype: DTypeLike,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
    """A copy in another dtype. A sparse matrix keeps its pattern.

    A float becomes an integer by truncation and stops at the integer's limits; NaN gives 0. An
    integer wraps. All but zero is true. A sparse matrix takes float32 and float64 only.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        x: dense or sparse
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    result: Array | CSR = _run(16, out, x, dtype)
    return result


def sum(
    a: Dense | Sparse,
    axis: int | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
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
    result: Array | CSR = _run(17, out, a, axis, keepdims)
    return result


def spmm(
    a: Sparse,
    x: Dense,
    reduce: Literal["sum", "mean", "max", "min"] = "sum",
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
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
    result: Array = _run(18, out, a, x, reduce)
    return result


def sddmm(
    pattern: Sparse,
    a: Dense,
    b: Dense,
    *,
    out: CSR | None = None,
) -> CSR:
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
    result: CSR = _run(19, out, pattern, a, b)
    return result


def from_dense(
    x: Dense,
    *,
    out: CSR | None = None,
) -> CSR:
    """The sparse matrix of a dense one's elements that are not zero.

    NaN is stored. A tensor of three axes gives a pattern for each item. The gradient is zero where
    nothing is stored.

    Dtypes: float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: CSR = _run(20, out, x)
    return result


def compress(
    a: Sparse,
    keep: Dense,
    *,
    out: CSR | None = None,
) -> CSR:
    """The sparse matrix with only those of its stored entries where keep is true.

    `keep` has shape `[nnz]`. The gradient is zero at the entries that were dropped.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        keep: bool
        out: where to write the result, which is then returned
    """
    result: CSR = _run(21, out, a, keep)
    return result


def softmax(
    x: Sparse,
    axis: int = -1,
    *,
    out: CSR | None = None,
) -> CSR:
    """The softmax over the stored entries of each row of a sparse matrix.

    `axis` must be the last. A row that has NaN or infinity, or nothing but minus infinity, gives
    NaN, as in PyTorch.

    Dtypes: float32, float64. Has a gradient.

    Args:
        x: sparse
        axis: int
        out: where to write the result, which is then returned
    """
    result: CSR = _run(22, out, x, axis)
    return result


def copy(
    a: Dense,
    order: Literal["K", "C", "F"] = "K",
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy of a dense tensor.

    The copy keeps the order of the axes in memory, or is row-major with `order="C"` and column-
    major with `"F"`. Those orders, or the strides of `out`, make it a transposing copy.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        order: K | C | F
        out: where to write the result, which is then returned
    """
    result: Array = _run(23, out, a, order)
    return result


def solve(
    a: Sparse,
    b: Dense | Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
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
    result: Array = _run(30, out, a, b)
    return result


def divide(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The elementwise quotient, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(40, out, a, b)
    return result


def power(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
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
    result: Array = _run(41, out, a, b)
    return result


def maximum(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The larger of each pair of elements, with broadcasting.

    NaN wins. Equal elements get half of the gradient each.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(42, out, a, b)
    return result


def minimum(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The smaller of each pair of elements, under the rules of maximum.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(43, out, a, b)
    return result


def equal(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether a == b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(44, out, a, b)
    return result


def not_equal(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether a != b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(45, out, a, b)
    return result


def less(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether a < b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(46, out, a, b)
    return result


def less_equal(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether a <= b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(47, out, a, b)
    return result


def greater(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether a > b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(48, out, a, b)
    return result


def greater_equal(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether a >= b, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(49, out, a, b)
    return result


def logical_and(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether both elements are other than zero, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(50, out, a, b)
    return result


def logical_or(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether either element is other than zero, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(51, out, a, b)
    return result


def logical_xor(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether just one of the elements is other than zero, as bools, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(52, out, a, b)
    return result


def where(
    condition: Dense,
    x: Dense,
    y: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The element of x where the condition holds and of y elsewhere, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        condition: bool
        x: dense, or a number
        y: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(53, out, condition, x, y)
    return result


def clip(
    a: Dense,
    a_min: Dense | None = None,
    a_max: Dense | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The elements of a, raised to a_min and then lowered to a_max, with broadcasting.

    NaN wins. An element that equals a bound keeps its gradient, as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        a_min: dense, or a number
        a_max: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(54, out, a, a_min, a_max)
    return result
