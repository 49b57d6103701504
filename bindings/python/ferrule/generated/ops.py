# Generated from spec/ by scripts/generate.py. Do not edit.
"""The ops. Each is a single call of the extension module, which converts the arguments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, overload
from typing import cast as _cast

from ferrule._core import run as _run
from ferrule._core import run_all as _run_all
from ferrule._lists import asked as _asked
from ferrule._lists import has_rows as _has_rows
from ferrule._lists import items as _items
from ferrule._lists import side_by_side as _side_by_side

if TYPE_CHECKING:
    from numpy.typing import DTypeLike

    from ferrule._csr import CSR
    from ferrule._types import Array, Dense, DLPackArray, Ints, Pairs, Sparse

__all__ = [
    "abs",
    "adam_step",
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool1d_with_indices",
    "adaptive_max_pool2d",
    "adaptive_max_pool2d_with_indices",
    "adaptive_max_pool3d",
    "adaptive_max_pool3d_with_indices",
    "add",
    "aggregate",
    "all",
    "any",
    "arange",
    "arccos",
    "arccosh",
    "arcsin",
    "arcsinh",
    "arctan",
    "arctan2",
    "arctanh",
    "argmax",
    "argmin",
    "argsort",
    "astype",
    "attention",
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "batch_norm",
    "batch_norm_inference",
    "bernoulli",
    "binary_cross_entropy_with_logits",
    "bitwise_and",
    "bitwise_or",
    "bitwise_xor",
    "ceil",
    "clip",
    "clip_grad_norm",
    "compress",
    "concatenate",
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_transpose1d",
    "conv_transpose2d",
    "coo_to_csr",
    "copy",
    "copysign",
    "cos",
    "cosh",
    "count_nonzero",
    "cross_entropy",
    "cumprod",
    "cumsum",
    "digamma",
    "divide",
    "dropout",
    "edge_scores",
    "eigsh",
    "elu",
    "embedding",
    "equal",
    "erf",
    "erfc",
    "erfinv",
    "exp",
    "expm1",
    "eye",
    "floor",
    "floor_divide",
    "from_dense",
    "full",
    "full_like",
    "gelu",
    "graph_attention",
    "greater",
    "greater_equal",
    "group_norm",
    "hardsigmoid",
    "hardswish",
    "huber_loss",
    "hypot",
    "interpolate",
    "invert",
    "isfinite",
    "isinf",
    "isnan",
    "layer_norm",
    "leaky_relu",
    "left_shift",
    "less",
    "less_equal",
    "lgamma",
    "linear",
    "linspace",
    "log",
    "log10",
    "log1p",
    "log2",
    "log_softmax",
    "logaddexp",
    "logdet",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "logsumexp",
    "matmul",
    "max",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool2d_with_indices",
    "max_pool3d",
    "max_pool3d_with_indices",
    "maximum",
    "mean",
    "min",
    "minimum",
    "mish",
    "mse_loss",
    "multinomial",
    "multiply",
    "nan_to_num",
    "negative",
    "nextafter",
    "nonzero",
    "normal",
    "normalize_edges",
    "not_equal",
    "ones",
    "ones_like",
    "pad",
    "permutation",
    "polygamma",
    "positive",
    "power",
    "prelu",
    "prod",
    "put_along_axis",
    "randint",
    "reciprocal",
    "relu",
    "remainder",
    "right_shift",
    "rint",
    "rms_norm",
    "rmsprop_step",
    "roll",
    "rotary",
    "rsqrt",
    "scatter_add",
    "scatter_reduce",
    "sddmm",
    "searchsorted",
    "segment_matmul",
    "segment_reduce",
    "segment_softmax",
    "sgd_step",
    "sigmoid",
    "sign",
    "signbit",
    "silu",
    "sin",
    "sinh",
    "softmax",
    "softplus",
    "solve",
    "solve_triangular",
    "sort",
    "spmm",
    "sqrt",
    "square",
    "std",
    "subtract",
    "sum",
    "take",
    "take_along_axis",
    "tan",
    "tanh",
    "to_dense",
    "topk",
    "transpose",
    "tril",
    "triu",
    "trunc",
    "uniform",
    "unique",
    "values",
    "var",
    "where",
    "with_values",
    "zeros",
    "zeros_like",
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
    pattern. Integers wrap, and bools are and-ed and or-ed.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse, which may be 16-bit beside float32
        b: dense or sparse, which may be 16-bit beside float32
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

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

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
    weight: Dense | None = None,
    ignore_index: int = -100,
    reduction: Literal["none", "mean", "sum"] = "mean",
    label_smoothing: float = 0.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The cross entropy between logits and class numbers or class probabilities.

    `input` has shape `[C]`, `[N, C]` or `[N, C, ...]`, and `weight` has shape `[C]`. An integer
    `target` holds class numbers, and has the shape of `input` without `C`; those equal to
    `ignore_index` add nothing, and the mean divides by the sum of the others' weights. A floating-
    point `target` holds probabilities, and has the shape of `input`; the mean divides by the number
    of samples. The mean of nothing is NaN, as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        input: dense
        target: int32 or int64 labels, or dense
        weight: dense
        ignore_index: int
        reduction: none | mean | sum
        label_smoothing: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(7, out, input, target, weight, ignore_index, reduction, label_smoothing)
    return result


def adam_step(
    param: Dense | Sequence[Dense],
    grad: Dense | Sequence[Dense],
    m: Dense | Sequence[Dense],
    v: Dense | Sequence[Dense],
    step: int,
    lr: float = 0.001,
    betas: float | Sequence[float] = (0.9, 0.999),
    eps: float = 1e-08,
    weight_decay: float = 0.0,
    maximize: bool = False,
    decoupled_weight_decay: bool = False,
    amsgrad: bool = False,
    *,
    max_v: Dense | Sequence[Dense] | None = None,
) -> None:
    """One step of Adam, which updates param, m and v in place.

    The options mean what they do in `torch.optim.Adam`. `amsgrad` goes with `max_v`, the largest
    `v` so far. `m`, `v` and `max_v` start as zeros, and `step` counts from 1. For a 16-bit `param`
    they may be float32, and should be: in float16, `v` is 0 for gradients below 0.005, and the
    steps grow wildly.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        param: dense, updated in place
        grad: dense, which may be 16-bit beside float32
        m: dense, updated in place
        v: dense, updated in place
        step: int
        lr: float
        betas: 2 floats
        eps: float
        weight_decay: float
        maximize: bool
        decoupled_weight_decay: bool
        amsgrad: bool
        max_v: dense, updated in place
    """
    if isinstance(param, (list, tuple)):
        return _run_all(8, _side_by_side("adam_step", param, grad, m, v, max_v, step, lr, betas, eps, weight_decay, maximize, decoupled_weight_decay, amsgrad))
    return _run(8, None, param, grad, m, v, max_v, step, lr, betas, eps, weight_decay, maximize, decoupled_weight_decay, amsgrad)  # type: ignore[no-any-return]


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
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
    """The sum over some axes, or over all.

    Integers and bools give int64, which wraps. A sparse matrix gives a dense sum over its rows or
    columns. Over axes of a batch that has one pattern, the sum is sparse, on that pattern; over
    just the one that has a pattern for each item, on their union.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse
        axis: ints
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
        x: dense, which may be 16-bit beside float32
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


@overload
def softmax(
    x: Sparse,
    axis: int = -1,
    *,
    out: CSR | None = None,
) -> CSR: ...
@overload
def softmax(
    x: Dense,
    axis: int = -1,
    *,
    out: Array | DLPackArray | None = None,
) -> Array: ...
@overload
def softmax(
    x: Dense | Sparse,
    axis: int = -1,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR: ...
def softmax(
    x: Dense | Sparse,
    axis: int = -1,
    *,
    out: Array | DLPackArray | CSR | None = None,
) -> Array | CSR:
    """exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse
    matrix.

    Nothing overflows, and minus infinity gives exactly 0. A line that has NaN or infinity, or
    nothing but minus infinity, gives NaN, as in PyTorch. For a sparse matrix, `axis` must be the
    last.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense or sparse
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array | CSR = _run(22, out, x, axis)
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
    a: Dense | Sparse,
    b: Dense | Sparse,
    method: Literal["auto", "cholesky", "ldlt", "lu", "cg", "minres", "gmres", "bicgstab"] = "auto",
    preconditioner: Literal["none", "jacobi", "ilu", "amg"] = "none",
    rtol: float = 1e-08,
    maxiter: int | None = None,
    x0: Dense | None = None,
    near_null: Dense | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The dense x with a @ x = b, for a square matrix a.

    `b` is a vector, a matrix or a batch, as in `numpy.linalg.solve`. The methods `auto`,
    `cholesky`, `ldlt` and `lu` factorise `a`, and refuse one that is singular. The others iterate
    from `x0` until `norm(b - a @ x) <= rtol * norm(b)`, and it is an error if `maxiter` iterations
    do not get there. The columns of `near_null` are vectors that `a` maps to almost zero, for
    `amg`. [Solving](solve.md) says more.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: dense or sparse
        b: dense or sparse
        method: auto | cholesky | ldlt | lu | cg | minres | gmres | bicgstab
        preconditioner: none | jacobi | ilu | amg
        rtol: float
        maxiter: int
        x0: dense
        near_null: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(30, out, a, b, x0, near_null, method, preconditioner, rtol, maxiter)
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

    NaN wins. An element that equals a bound keeps its gradient.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        a_min: dense, or a number
        a_max: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(54, out, a, a_min, a_max)
    return result


def negative(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each element with the other sign.

    Integers wrap.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(60, out, x)
    return result


def abs(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The magnitude of each element.

    The lowest integer stays as it is. The gradient at zero is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(61, out, x)
    return result


def sign(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """-1, 0 or 1 for each element, and NaN for NaN.

    The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(62, out, x)
    return result


def square(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each element times itself.

    Integers wrap.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(63, out, x)
    return result


def sqrt(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The square root of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(64, out, x)
    return result


def rsqrt(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """1 over the square root of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(65, out, x)
    return result


def reciprocal(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """1 over each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(66, out, x)
    return result


def exp(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """e to the power of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(67, out, x)
    return result


def expm1(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """exp(x) - 1, accurate near zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(68, out, x)
    return result


def log(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The natural logarithm of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(69, out, x)
    return result


def log1p(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """log(1 + x), accurate near zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(70, out, x)
    return result


def sin(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The sine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(71, out, x)
    return result


def cos(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The cosine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(72, out, x)
    return result


def tan(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The tangent of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(73, out, x)
    return result


def arctan(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse tangent of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(74, out, x)
    return result


def tanh(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The hyperbolic tangent of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(75, out, x)
    return result


def erf(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The error function of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(76, out, x)
    return result


def lgamma(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The logarithm of the magnitude of the gamma function.

    Zero and the negative integers give infinity.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(77, out, x)
    return result


def digamma(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The derivative of lgamma.

    Zero gives minus infinity, minus zero infinity, and the negative integers NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(78, out, x)
    return result


def polygamma(
    x: Dense,
    n: int,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The derivative of digamma of order n.

    At the poles, odd orders give infinity, and even ones what `digamma` does. Orders above 1 are
    computed one element at a time.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        n: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(79, out, x, n)
    return result


def logical_not(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether each element is zero, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(80, out, x)
    return result


def nan_to_num(
    x: Dense,
    *,
    nan: float = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy with numbers in place of NaN and the infinities.

    The infinities become the dtype's largest and lowest numbers unless others are given. What is
    replaced has a gradient of zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        x: dense
        nan: float
        posinf: float
        neginf: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(81, out, x, nan, posinf, neginf)
    return result


def log2(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The logarithm of each element to the base 2.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(82, out, x)
    return result


def leaky_relu(
    x: Dense,
    negative_slope: float = 0.01,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x where that is positive, and negative_slope * x elsewhere.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        negative_slope: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(85, out, x, negative_slope)
    return result


def prelu(
    x: Dense,
    weight: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """leaky_relu with a slope that is learned.

    `weight` has one element, or is a vector with one for each channel: each slice along axis 1.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(86, out, x, weight)
    return result


def sigmoid(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """1 / (1 + exp(-x)).

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(87, out, x)
    return result


def silu(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x * sigmoid(x).

    Minus infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(88, out, x)
    return result


def softplus(
    x: Dense,
    beta: float = 1.0,
    threshold: float = 20.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """log(1 + exp(beta * x)) / beta, and x itself where beta * x is above the threshold.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        beta: float
        threshold: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(89, out, x, beta, threshold)
    return result


def gelu(
    x: Dense,
    approximate: Literal["none", "tanh"] = "none",
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x times the normal distribution function of x.

    `approximate="tanh"` gives `x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x**3)))`. Minus
    infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        approximate: none | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(90, out, x, approximate)
    return result


def log_softmax(
    x: Dense,
    axis: int = -1,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x - log(sum(exp(x))) along an axis.

    Nothing overflows, and minus infinity stays. A line that has NaN or infinity, or nothing but
    minus infinity, gives NaN, as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(100, out, x, axis)
    return result


def binary_cross_entropy_with_logits(
    input: Dense,
    target: Dense,
    weight: Dense | None = None,
    reduction: Literal["none", "mean", "sum"] = "mean",
    *,
    pos_weight: Dense | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The cross entropy between sigmoid(input) and the probabilities in target.

    Each element's loss is `weight * (pos_weight * target * softplus(-input) + (1 - target) *
    softplus(input))`, which does not overflow. `target` has the shape of `input`, and both weights
    broadcast to it. The mean divides by the number of elements.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        input: dense
        target: dense
        weight: dense
        reduction: none | mean | sum
        pos_weight: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(101, out, input, target, weight, pos_weight, reduction)
    return result


def mse_loss(
    input: Dense,
    target: Dense,
    reduction: Literal["none", "mean", "sum"] = "mean",
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The squared difference between input and target.

    `target` has the shape of `input`. The mean of nothing is NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        input: dense
        target: dense
        reduction: none | mean | sum
        out: where to write the result, which is then returned
    """
    result: Array = _run(102, out, input, target, reduction)
    return result


def huber_loss(
    input: Dense,
    target: Dense,
    reduction: Literal["none", "mean", "sum"] = "mean",
    delta: float = 1.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A loss that is quadratic in the difference up to delta, and linear beyond.

    With `d = abs(input - target)`, each element's loss is `d * d / 2` up to `delta`, and `delta *
    (d - delta / 2)` beyond. `target` has the shape of `input`. The mean of nothing is NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        input: dense
        target: dense
        reduction: none | mean | sum
        delta: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(103, out, input, target, reduction, delta)
    return result


def sgd_step(
    param: Dense | Sequence[Dense],
    grad: Dense | Sequence[Dense],
    velocity: Dense | Sequence[Dense] | None = None,
    lr: float = 0.001,
    momentum: float = 0.0,
    dampening: float = 0.0,
    weight_decay: float = 0.0,
    nesterov: bool = False,
    maximize: bool = False,
    step: int | None = None,
) -> None:
    """One step of stochastic gradient descent, which updates param and velocity in place.

    The options mean what they do in `torch.optim.SGD`. A `momentum` other than 0 needs `velocity`,
    which starts as zeros and is otherwise left alone. PyTorch's first step sets the velocity to the
    gradient, with no dampening: so does a call with `step=1`. Without `dampening`, `step` can be
    left out. For a 16-bit `param`, `velocity` may be float32.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        param: dense, updated in place
        grad: dense, which may be 16-bit beside float32
        velocity: dense, updated in place
        lr: float
        momentum: float
        dampening: float
        weight_decay: float
        nesterov: bool
        maximize: bool
        step: int
    """
    if isinstance(param, (list, tuple)):
        return _run_all(104, _side_by_side("sgd_step", param, grad, velocity, lr, momentum, dampening, weight_decay, nesterov, maximize, step))
    return _run(104, None, param, grad, velocity, lr, momentum, dampening, weight_decay, nesterov, maximize, step)  # type: ignore[no-any-return]


def rmsprop_step(
    param: Dense | Sequence[Dense],
    grad: Dense | Sequence[Dense],
    square_avg: Dense | Sequence[Dense],
    lr: float = 0.01,
    alpha: float = 0.99,
    eps: float = 1e-08,
    weight_decay: float = 0.0,
    momentum: float = 0.0,
    centered: bool = False,
    maximize: bool = False,
    *,
    momentum_buffer: Dense | Sequence[Dense] | None = None,
    grad_avg: Dense | Sequence[Dense] | None = None,
) -> None:
    """One step of RMSprop, which updates param and its averages in place.

    The options mean what they do in `torch.optim.RMSprop`. A `momentum` other than 0 needs
    `momentum_buffer`, which is otherwise left alone, and `centered` goes with `grad_avg`. These and
    `square_avg` start as zeros. A centered variance that rounding makes negative counts as 0. For a
    16-bit `param` all three may be float32, and should be, as for `adam_step`.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        param: dense, updated in place
        grad: dense, which may be 16-bit beside float32
        square_avg: dense, updated in place
        lr: float
        alpha: float
        eps: float
        weight_decay: float
        momentum: float
        centered: bool
        maximize: bool
        momentum_buffer: dense, updated in place
        grad_avg: dense, updated in place
    """
    if isinstance(param, (list, tuple)):
        return _run_all(105, _side_by_side("rmsprop_step", param, grad, square_avg, momentum_buffer, grad_avg, lr, alpha, eps, weight_decay, momentum, centered, maximize))
    return _run(105, None, param, grad, square_avg, momentum_buffer, grad_avg, lr, alpha, eps, weight_decay, momentum, centered, maximize)  # type: ignore[no-any-return]


def concatenate(
    arrays: Sequence[Dense] | Array,
    axis: int | None = 0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The tensors joined along an axis, or flattened and joined if that is None.

    They have one dtype and one rank, and the same extents on the other axes.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        arrays: dense, one or more
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(120, out, *_items(arrays, "concatenate"), axis)
    return result


def pad(
    array: Dense,
    pad_width: Pairs,
    mode: Literal["constant", "edge", "reflect", "symmetric", "wrap"] = "constant",
    constant_values: float = 0.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy with more elements before and after each axis.

    `pad_width` is one width, one pair of widths before and after, or a pair for each axis. The
    modes are those of `numpy.pad`. `constant_values` is one number, converted as `astype` does. It
    must fit an integer dtype, and in int64 be below 2⁵³ in size or one of the two limits.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        array: dense
        pad_width: ints, or pairs of them
        mode: constant | edge | reflect | symmetric | wrap
        constant_values: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(121, out, array, pad_width, mode, constant_values)
    return result


def roll(
    a: Dense,
    shift: Ints,
    axis: Ints | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy whose elements are shifted along some axes, or in row-major order, and wrap around.

    `shift` and `axis` have the same length, or one of them has one item.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        shift: ints
        axis: ints
        out: where to write the result, which is then returned
    """
    result: Array = _run(122, out, a, shift, axis)
    return result


def tril(
    m: Dense,
    k: int = 0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy of each matrix with zeros above diagonal k.

    The matrices are the last two axes. A vector stands for each row of a square matrix.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        m: dense
        k: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(123, out, m, k)
    return result


def triu(
    m: Dense,
    k: int = 0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy of each matrix with zeros below diagonal k, under the rules of tril.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        m: dense
        k: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(124, out, m, k)
    return result


def take_along_axis(
    arr: Dense,
    indices: Dense,
    axis: int | None = -1,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """From each line along an axis, the elements at that line's own indices.

    `indices` has the rank of `arr`, and their other axes broadcast. With `axis=None` it is a
    vector, and `arr` is flattened. Negative indices count from the end.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        arr: dense
        indices: int32 or int64
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(125, out, arr, indices, axis)
    return result


def topk(
    x: Dense,
    k: int,
    axis: int = -1,
    largest: bool = True,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """The k largest or smallest elements along an axis, in order, and their int64 indices.

    Of equal elements the first comes first, and zeros of either sign are equal. NaN is larger than
    any number.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        k: int
        axis: int
        largest: bool
        out: a tuple of places for the results, (values, indices)
    """
    result: tuple[Array, Array] = _run(126, out, x, k, axis, largest)
    return result


def scatter_add(
    x: Dense,
    indices: Dense,
    values: Dense,
    axis: int = 0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy of x with values added at the given indices along an axis.

    Each index names a slice, and `values` broadcasts to the shape of `take(x, indices, axis)`, as
    in `numpy.add.at` and `torch.index_add`. But if `indices` has the rank of `x`, and `values` no
    more, each index names an element, and both broadcast to the shape of `take_along_axis(x,
    indices, axis)`, as in `numpy.put_along_axis`. That is `torch.scatter_add` where `indices` spans
    the other axes. Negative indices count from the end. Repeated ones add up in their order, and
    floats in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        indices: int32 or int64
        values: dense, or a number
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(127, out, x, indices, values, axis)
    return result


def linear(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """activation(x @ weight.T + bias), in one pass over the result.

    `x` has shape `[..., in]`, `weight` has `[out, in]` and `bias` has `[out]`. A plan keeps a
    constant `weight` packed.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense, which may be 16-bit beside float32
        weight: dense, which may be 16-bit beside float32
        bias: dense, which may be 16-bit beside float32
        activation: relu | gelu | silu | sigmoid | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(128, out, x, weight, bias, activation)
    return result


def mean(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The mean over some axes, or over all.

    The mean of nothing is NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(140, out, a, axis, keepdims)
    return result


def prod(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The product over some axes, or over all.

    Floats are multiplied in float64. Integers and bools give int64, which wraps. The gradient is
    right where elements are zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(141, out, a, axis, keepdims)
    return result


def max(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The largest element over some axes, or over all.

    NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(142, out, a, axis, keepdims)
    return result


def min(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The smallest element, under the rules of max.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(143, out, a, axis, keepdims)
    return result


def argmin(
    a: Dense,
    axis: int | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The int64 position of the smallest element, under the rules of argmax.

    NaN counts as the smallest.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: int
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(144, out, a, axis, keepdims)
    return result


def var(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    ddof: float = 0.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The variance over some axes, or over all, with the divisor k - ddof for k elements.

    The squares are those of the distances from the mean, in float64, so nothing cancels.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        ddof: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(145, out, a, axis, keepdims, ddof)
    return result


def std(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    ddof: float = 0.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The square root of var.

    The gradient is zero where the result is, as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        ddof: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(146, out, a, axis, keepdims, ddof)
    return result


def logsumexp(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The logarithm of the sum of the exponentials over some axes, or over all.

    Nothing overflows. That of nothing is minus infinity.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(147, out, a, axis, keepdims)
    return result


def conv1d(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    stride: Ints = 1,
    padding: Pairs | Literal["valid", "same"] = 0,
    dilation: Ints = 1,
    groups: int = 1,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """activation(the cross-correlation of sequences with filters + bias).

    `conv2d` with one axis less: `x` is `[N, C, L]` or `[C, L]`, and `weight` is `[O, C / groups,
    K]`. `padding` is one number, or `(left, right)`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense, which may be 16-bit beside float32
        weight: dense, which may be 16-bit beside float32
        bias: dense, which may be 16-bit beside float32
        stride: ints
        padding: ints, or pairs of them | valid | same
        dilation: ints
        groups: int
        activation: relu | gelu | silu | sigmoid | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(160, out, x, weight, bias, stride, padding, dilation, groups, activation)
    return result


def conv2d(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    stride: Ints = 1,
    padding: Pairs | Literal["valid", "same"] = 0,
    dilation: Ints = 1,
    groups: int = 1,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """activation(the cross-correlation of images with filters + bias).

    `x` is `[N, C, H, W]` or `[C, H, W]`, `weight` is `[O, C / groups, KH, KW]` and `bias` is `[O]`.
    `padding` adds zeros: one number, `(rows, columns)`, `((top, bottom), (left, right))`, or at
    stride 1 `"same"`. The result is channels-last if `x` is, which is the faster order. A plan
    keeps a constant `weight` packed or transformed.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense, which may be 16-bit beside float32
        weight: dense, which may be 16-bit beside float32
        bias: dense, which may be 16-bit beside float32
        stride: ints
        padding: ints, or pairs of them | valid | same
        dilation: ints
        groups: int
        activation: relu | gelu | silu | sigmoid | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(161, out, x, weight, bias, stride, padding, dilation, groups, activation)
    return result


def conv_transpose2d(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    stride: Ints = 1,
    padding: Pairs = 0,
    output_padding: Ints = 0,
    groups: int = 1,
    dilation: Ints = 1,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """activation(the transpose of conv2d's linear map, applied to x + bias).

    `x` is `[N, C, H, W]` or `[C, H, W]`, `weight` is `[C, O / groups, KH, KW]` and `bias` is `[O]`.
    `padding` crops the result, and `output_padding`, which is less than the stride or the dilation,
    extends it at the bottom and on the right. Orders and plans are as for `conv2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense, which may be 16-bit beside float32
        weight: dense, which may be 16-bit beside float32
        bias: dense, which may be 16-bit beside float32
        stride: ints
        padding: ints, or pairs of them
        output_padding: ints
        groups: int
        dilation: ints
        activation: relu | gelu | silu | sigmoid | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(162, out, x, weight, bias, stride, padding, output_padding, groups, dilation, activation)
    return result


def max_pool2d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: Array | DLPackArray | None = None,
    return_indices: bool = False,
) -> Any:
    """The largest element of each window of images.

    `x` is `[N, C, H, W]` or `[C, H, W]`. The stride is the window's size unless it is given.
    `padding` is written as for `conv2d`, is smaller than the window, and never wins. With
    `ceil_mode`, a last window may reach past it. NaN counts as the largest; of equal elements the
    first gets the gradient.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints, or pairs of them
        dilation: ints
        ceil_mode: bool
        out: where to write the result, which is then returned
    """
    if return_indices:
        return max_pool2d_with_indices(x, kernel_size, stride, padding, dilation, ceil_mode, out=_cast("Any", out))
    result: Any = _run(163, out, x, kernel_size, stride, padding, dilation, ceil_mode)
    return result


def avg_pool2d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The mean of each window of images.

    The windows are those of `max_pool2d`. Padding counts as zeros unless `count_include_pad` is
    false. `divisor_override` stands in for the count.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints, or pairs of them
        ceil_mode: bool
        count_include_pad: bool
        divisor_override: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(164, out, x, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)
    return result


def interpolate(
    x: Dense,
    size: Ints | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: Literal["nearest", "bilinear"] = "nearest",
    align_corners: bool | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Images at another size.

    `x` is `[N, C, H, W]`, or for `nearest` also `[N, C, L]`. Give either `size` or `scale_factor`,
    as one number or one for each axis. `align_corners` is for `bilinear` only. Pixels are placed as
    in PyTorch, with no antialiasing. For `nearest` at a fractional factor its kernels disagree, and
    this follows the channels-last one.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        size: ints
        scale_factor: floats
        mode: nearest | bilinear
        align_corners: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(165, out, x, size, scale_factor, mode, align_corners)
    return result


def embedding(
    indices: Dense,
    weight: Dense,
    padding_idx: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The rows of a table that indices name.

    `weight` is `[rows, width]`, and each index is in `[0, rows)`. The row `padding_idx`, which may
    count from the end, gets a gradient of zero. The gradient is dense.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        indices: int32 or int64
        weight: dense
        padding_idx: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(166, out, indices, weight, padding_idx)
    return result


def attention(
    q: Dense,
    k: Dense,
    v: Dense,
    mask: Dense | None = None,
    causal: bool = False,
    scale: float | None = None,
    dropout_p: float = 0.0,
    seed: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """softmax(scale * q @ k.mT + mask) @ v, in memory linear in the sequences' lengths.

    `q` is `[..., L, D]`, `k` is `[..., S, D]` and `v` is `[..., S, E]`; their leading axes
    broadcast, and `mask` broadcasts to those and `[L, S]`. In a bool mask true attends; a floating-
    point one is added. `causal` lets query i see the keys up to `i + S - L`, so the last sees all.
    A query with nothing to attend to gives zeros. `scale` is `1 / sqrt(D)` unless it is given. A
    weight of zero still multiplies its row of `v`, so NaN there is not masked. `dropout_p` needs a
    `seed`, and drops the weights that `dropout` would drop of the whole matrix.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        q: dense
        k: dense
        v: dense
        mask: bool, or dense
        causal: bool
        scale: float
        dropout_p: float
        seed: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(167, out, q, k, v, mask, causal, scale, dropout_p, seed)
    return result


def batch_norm(
    x: Dense,
    weight: Dense | None = None,
    bias: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array, Array]:
    """Each channel normalised by its mean and variance over the batch, then scaled and shifted.

    `x` is `[N, C, ...]`; `weight`, `bias`, `mean` and `var` are `[C]`. `var` is biased: running
    statistics take `var * n / (n - 1)` for n elements a channel. The statistics of an empty batch
    are NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        bias: dense
        eps: float
        out: a tuple of places for the results, (y, mean, var)
    """
    result: tuple[Array, Array, Array] = _run(170, out, x, weight, bias, eps)
    return result


def batch_norm_inference(
    x: Dense,
    weight: Dense | None,
    bias: Dense | None,
    mean: Dense,
    var: Dense,
    eps: float = 1e-05,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """(x - mean) / sqrt(var + eps) * weight + bias, for each channel.

    `x` is `[N, C, ...]`, and the others are `[C]`. `weight` and `bias` may be None.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        bias: dense
        mean: dense
        var: dense
        eps: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(171, out, x, weight, bias, mean, var, eps)
    return result


def layer_norm(
    x: Dense,
    weight: Dense | None = None,
    bias: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each line along the last axis normalised by its mean and variance, then scaled and shifted.

    `weight` and `bias` are vectors as long as that axis.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        bias: dense
        eps: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(172, out, x, weight, bias, eps)
    return result


def rms_norm(
    x: Dense,
    weight: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x / sqrt(mean(x * x) + eps) * weight, along the last axis.

    `weight` is a vector as long as that axis.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        eps: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(173, out, x, weight, eps)
    return result


def positive(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each element as it is.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(200, out, x)
    return result


def log10(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The logarithm of each element to the base 10.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(201, out, x)
    return result


def sinh(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The hyperbolic sine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(202, out, x)
    return result


def cosh(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The hyperbolic cosine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(203, out, x)
    return result


def arcsin(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse sine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(204, out, x)
    return result


def arccos(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse cosine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(205, out, x)
    return result


def arcsinh(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse hyperbolic sine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(206, out, x)
    return result


def arccosh(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse hyperbolic cosine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(207, out, x)
    return result


def arctanh(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse hyperbolic tangent of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(208, out, x)
    return result


def erfc(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """1 - erf(x), accurate where that is small.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(209, out, x)
    return result


def erfinv(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The inverse of erf.

    1 and -1 give infinities, and anything beyond them NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(210, out, x)
    return result


def floor(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The largest whole number that is not above each element.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(211, out, x)
    return result


def ceil(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The smallest whole number that is not below each element.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(212, out, x)
    return result


def trunc(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each element without its fraction.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(213, out, x)
    return result


def rint(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The whole number nearest to each element, and of two the even one.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(214, out, x)
    return result


def floor_divide(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The quotient rounded down, with broadcasting.

    As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself. The
    gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(215, out, a, b)
    return result


def remainder(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """What floor_divide leaves over, with the sign of b.

    An integer over zero leaves 0, and a float NaN.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(216, out, a, b)
    return result


def isnan(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether each element is NaN, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(217, out, x)
    return result


def isinf(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether each element is an infinity, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(218, out, x)
    return result


def isfinite(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether each element is neither NaN nor an infinity, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(219, out, x)
    return result


def signbit(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether each element has a minus sign, as bools.

    Minus zero has one.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(220, out, x)
    return result


def copysign(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The magnitude of a with the sign of b, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(221, out, a, b)
    return result


def nextafter(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The number that follows a in the direction of b, with broadcasting.

    The gradient is that of `a`.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(222, out, a, b)
    return result


def arctan2(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The angle of the point (b, a), in radians, with broadcasting.

    Special values follow C's `atan2`. The gradient at the origin is zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(223, out, a, b)
    return result


def hypot(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """sqrt(a * a + b * b) with no overflow on the way, with broadcasting.

    An infinity wins over NaN. The gradient at the origin is zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(224, out, a, b)
    return result


def logaddexp(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(225, out, a, b)
    return result


def bitwise_and(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The bits that both elements have, with broadcasting.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(226, out, a, b)
    return result


def bitwise_or(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The bits that either element has, with broadcasting.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(227, out, a, b)
    return result


def bitwise_xor(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The bits that just one of the elements has, with broadcasting.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(228, out, a, b)
    return result


def invert(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each element with all its bits flipped; of bools, logical_not.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(229, out, x)
    return result


def left_shift(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The bits of a moved b places up, with broadcasting.

    A shift that is negative, or at least the dtype's width, gives 0.

    Dtypes: int32, int64, uint8. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(230, out, a, b)
    return result


def right_shift(
    a: Dense,
    b: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The bits of a moved b places down, with broadcasting.

    The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.

    Dtypes: int32, int64, uint8. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    result: Array = _run(231, out, a, b)
    return result


def elu(
    x: Dense,
    alpha: float = 1.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x where that is positive, and alpha * (exp(x) - 1) elsewhere.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        alpha: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(232, out, x, alpha)
    return result


def mish(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x * tanh(softplus(x)).

    Minus infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(233, out, x)
    return result


def hardsigmoid(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """clip(x / 6 + 1 / 2, 0, 1).

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(234, out, x)
    return result


def hardswish(
    x: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """x * hardsigmoid(x).

    Minus infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(235, out, x)
    return result


def full(
    shape: Ints,
    fill_value: float,
    dtype: DTypeLike | None = None,
    *,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A tensor of one value.

    Without a `dtype`, the value decides: bool, int64 or float64. It is converted as `astype` does,
    but an integer must fit.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        shape: ints
        fill_value: number
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(240, out, shape, fill_value, dtype, device)
    return result


def zeros(
    shape: Ints,
    dtype: DTypeLike | None = None,
    *,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A tensor of zeros, by default in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        shape: ints
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(241, out, shape, dtype, device)
    return result


def ones(
    shape: Ints,
    dtype: DTypeLike | None = None,
    *,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A tensor of ones, by default in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        shape: ints
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(242, out, shape, dtype, device)
    return result


def full_like(
    a: Dense,
    fill_value: float,
    dtype: DTypeLike | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """full with the shape, memory order and device of a tensor, and by default its dtype.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        fill_value: number
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(243, out, a, fill_value, dtype)
    return result


def zeros_like(
    a: Dense,
    dtype: DTypeLike | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """full_like with zeros.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(244, out, a, dtype)
    return result


def ones_like(
    a: Dense,
    dtype: DTypeLike | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """full_like with ones.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(245, out, a, dtype)
    return result


def arange(
    start: float,
    stop: float | None = None,
    step: float = 1,
    dtype: DTypeLike | None = None,
    *,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The vector start, start + step, ... that ends before stop.

    With `start` alone it counts from 0 to that. Without a `dtype` it is int64 if all three are
    integers, and otherwise float64. Integers must fit the dtype.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. No gradient.

    Args:
        start: number
        stop: number
        step: number
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(246, out, start, stop, step, dtype, device)
    return result


def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    *,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """num evenly spaced numbers from start to stop, by default in float64.

    Without `endpoint`, `stop` is left out. An integer dtype rounds them down.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. No gradient.

    Args:
        start: float
        stop: float
        num: int
        endpoint: bool
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(247, out, start, stop, num, endpoint, dtype, device)
    return result


def eye(
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: DTypeLike | None = None,
    *,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """An N x M matrix with ones on diagonal k, by default square and in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        N: int
        M: int
        k: int
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(248, out, N, M, k, dtype, device)
    return result


def uniform(
    low: float = 0.0,
    high: float = 1.0,
    size: Ints | None = None,
    *,
    seed: int,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Random numbers in [low, high), by default in float64.

    Each element of a random op depends only on the seed and its row-major position, through the
    Threefry generator. So it has the same bits on any number of threads, and calls with one seed
    are not independent. Without a `size` the result has rank 0.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        low: float
        high: float
        size: ints
        seed: int
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(250, out, low, high, size, seed, dtype, device)
    return result


def normal(
    loc: float = 0.0,
    scale: float = 1.0,
    size: Ints | None = None,
    *,
    seed: int,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Normally distributed numbers with mean loc and deviation scale, by default in float64.

    They are seeded as for `uniform`, and lie within 6.8 deviations of the mean.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        loc: float
        scale: float
        size: ints
        seed: int
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(251, out, loc, scale, size, seed, dtype, device)
    return result


def randint(
    low: int,
    high: int | None = None,
    size: Ints | None = None,
    dtype: DTypeLike | None = None,
    *,
    seed: int,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Random integers in [low, high), by default in int64.

    With `low` alone they are in `[0, low)`. They are seeded as for `uniform`.

    Dtypes: int32, int64, uint8. No gradient.

    Args:
        low: int
        high: int
        size: ints
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        seed: int
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(252, out, low, high, size, dtype, seed, device)
    return result


def bernoulli(
    p: Dense,
    size: Ints | None = None,
    *,
    seed: int,
    dtype: DTypeLike | None = None,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """1 with probability p and otherwise 0, by default in the shape and dtype of p.

    `p` broadcasts to `size`. The draws are seeded as for `uniform`. On a GPU the call waits until a
    tensor of probabilities has been checked.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        p: dense, or a number
        size: ints
        seed: int
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    result: Array = _run(253, out, p, size, seed, dtype, device)
    return result


def multinomial(
    n: int,
    pvals: Dense,
    size: Ints | None = None,
    *,
    seed: int,
    out: Array | DLPackArray | None = None,
) -> Array:
    """How often each class comes up in n trials, as int64.

    The last axis of `pvals` has the weights of the classes, which need not add up to 1. Its other
    axes broadcast to `size`. To draw one class, take the `argmax` of one trial. The draws are
    seeded as for `uniform`.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        n: int
        pvals: dense
        size: ints
        seed: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(254, out, pvals, n, size, seed)
    return result


def permutation(
    x: Any,
    *,
    seed: int,
    device: str | None = None,
    out: Array | DLPackArray | None = None,
) -> Any:
    """The int64 numbers from 0 to x - 1 in a random order.

    It is seeded as for `uniform`. In Python `x` may be an array, whose rows are then shuffled into
    a copy.

    Dtypes: int32, int64, uint8. No gradient.

    Args:
        x: int
        seed: int
        device: device
        out: where to write the result, which is then returned
    """
    if _has_rows(x):
        rows = permutation(len(x), seed=seed, device=getattr(x, "device", device))
        return take(x, rows, 0, out=out)
    result: Any = _run(255, out, x, seed, device)
    return result


def cumsum(
    a: Dense,
    axis: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The running sums along an axis, or of the flattened tensor.

    Integers and bools give int64, which wraps. On the CPU floats are added in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(260, out, a, axis)
    return result


def cumprod(
    a: Dense,
    axis: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The running products, under the rules of cumsum.

    The gradient is right where elements are zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(261, out, a, axis)
    return result


def any(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether some element is other than zero, over some axes or over all.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(262, out, a, axis, keepdims)
    return result


def all(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Whether every element is other than zero, over some axes or over all.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(263, out, a, axis, keepdims)
    return result


def count_nonzero(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """How many elements are other than zero, over some axes or over all, as int64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(264, out, a, axis, keepdims)
    return result


def sort(
    a: Dense,
    axis: int | None = -1,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy with each line along an axis in ascending order, or flattened if that is None.

    Equal elements keep their order, zeros of either sign are equal, and NaN comes last.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(265, out, a, axis)
    return result


def argsort(
    a: Dense,
    axis: int | None = -1,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The int64 positions that sort takes its elements from.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(266, out, a, axis)
    return result


def searchsorted(
    a: Dense,
    v: Dense,
    side: Literal["left", "right"] = "left",
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The int64 positions in a sorted vector at which each element of v would keep it sorted.

    The order is that of `sort`. `side` chooses the first such position or the last.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        v: dense, or a number
        side: left | right
        out: where to write the result, which is then returned
    """
    result: Array = _run(267, out, a, v, side)
    return result


def nonzero(
    a: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Any:
    """The int64 indices of the elements that are not zero, with a row for each axis.

    They come in row-major order. In Python the rows are a tuple, as in NumPy. A compiled function
    is recorded again whenever other elements are zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        out: where to write the result, which is then returned
    """
    result: Any = _run(268, out, a)
    return tuple(result)


def unique(
    ar: Dense,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None, Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> Any:
    """The distinct elements of the flattened tensor, sorted.

    All NaN count as one. The int64 results are the first position of each value, for each element
    the position of its value, and how often each value occurs. Those that are not asked for are
    empty, and Python leaves them out, as NumPy does. A compiled function is recorded again whenever
    an element changes.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        ar: dense
        return_index: bool
        return_inverse: bool
        return_counts: bool
        out: a tuple of places for the results, (values, index, inverse, counts)
    """
    result: Any = _run(269, out, ar, return_index, return_inverse, return_counts)
    return _asked(result, return_index, return_inverse, return_counts)


def scatter_reduce(
    x: Dense,
    indices: Dense,
    values: Dense,
    reduce: Literal["sum", "mean", "max", "min", "prod"],
    axis: int = 0,
    include_self: bool = True,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy of x with values combined into it at the given indices along an axis.

    Indices and values are as for `scatter_add`. Without `include_self`, an element that gets values
    forgets its own; one that gets none always keeps it. NaN wins a maximum or minimum, and equal
    elements share its gradient evenly. The mean of integers is rounded down.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        indices: int32 or int64
        values: dense, or a number
        reduce: sum | mean | max | min | prod
        axis: int
        include_self: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(270, out, x, indices, values, reduce, axis, include_self)
    return result


def put_along_axis(
    arr: Dense,
    indices: Dense,
    values: Dense,
    axis: int | None = -1,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """A copy of arr with values written where take_along_axis would read.

    `indices` and `values` broadcast to the lines of `arr`. Of repeated indices the last wins.
    Unlike NumPy's, it changes `arr` only if that is given as `out` too, and then touches just those
    elements.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        arr: dense
        indices: int32 or int64
        values: dense, or a number
        axis: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(271, out, arr, indices, values, axis)
    return result


def max_pool1d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: Array | DLPackArray | None = None,
    return_indices: bool = False,
) -> Any:
    """max_pool2d with one axis less.

    `x` is `[N, C, L]` or `[C, L]`. `padding` is one number, or `(left, right)`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints, or pairs of them
        dilation: ints
        ceil_mode: bool
        out: where to write the result, which is then returned
    """
    if return_indices:
        return max_pool1d_with_indices(x, kernel_size, stride, padding, dilation, ceil_mode, out=_cast("Any", out))
    result: Any = _run(272, out, x, kernel_size, stride, padding, dilation, ceil_mode)
    return result


def max_pool3d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: Array | DLPackArray | None = None,
    return_indices: bool = False,
) -> Any:
    """max_pool2d with one axis more.

    `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. `padding` is one number, one for each axis, or six:
    before and after each.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints
        dilation: ints
        ceil_mode: bool
        out: where to write the result, which is then returned
    """
    if return_indices:
        return max_pool3d_with_indices(x, kernel_size, stride, padding, dilation, ceil_mode, out=_cast("Any", out))
    result: Any = _run(273, out, x, kernel_size, stride, padding, dilation, ceil_mode)
    return result


def avg_pool1d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """avg_pool2d with one axis less.

    `x` is `[N, C, L]` or `[C, L]`. `padding` is one number, or `(left, right)`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints, or pairs of them
        ceil_mode: bool
        count_include_pad: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(274, out, x, kernel_size, stride, padding, ceil_mode, count_include_pad)
    return result


def avg_pool3d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """avg_pool2d with one axis more.

    `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. `padding` is one number, one for each axis, or six:
    before and after each.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints
        ceil_mode: bool
        count_include_pad: bool
        divisor_override: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(275, out, x, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override)
    return result


def max_pool1d_with_indices(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """max_pool1d, and the int64 position of each winner in its sequence.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints, or pairs of them
        dilation: ints
        ceil_mode: bool
        out: a tuple of places for the results, (y, indices)
    """
    result: tuple[Array, Array] = _run(276, out, x, kernel_size, stride, padding, dilation, ceil_mode)
    return result


def max_pool2d_with_indices(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """max_pool2d, and the int64 position of each winner in its flattened plane.

    A window that dilation leaves no pixel gives -1. In Python the plain op does this with
    `return_indices=True`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints, or pairs of them
        dilation: ints
        ceil_mode: bool
        out: a tuple of places for the results, (y, indices)
    """
    result: tuple[Array, Array] = _run(277, out, x, kernel_size, stride, padding, dilation, ceil_mode)
    return result


def max_pool3d_with_indices(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """max_pool3d, and the int64 position of each winner in its flattened volume.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        kernel_size: ints
        stride: ints
        padding: ints
        dilation: ints
        ceil_mode: bool
        out: a tuple of places for the results, (y, indices)
    """
    result: tuple[Array, Array] = _run(278, out, x, kernel_size, stride, padding, dilation, ceil_mode)
    return result


def adaptive_avg_pool1d(
    x: Dense,
    output_size: Ints,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The mean of each of as many windows as output_size asks for.

    `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    result: Array = _run(279, out, x, output_size)
    return result


def adaptive_avg_pool2d(
    x: Dense,
    output_size: Ints,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The mean of each of as many windows as output_size asks for.

    `x` is `[N, C, H, W]` or `[C, H, W]`. Of n windows on an axis of s pixels, number i reaches from
    `floor(i * s / n)` up to `ceil((i + 1) * s / n)`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    result: Array = _run(280, out, x, output_size)
    return result


def adaptive_avg_pool3d(
    x: Dense,
    output_size: Ints,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The mean of each of as many windows as output_size asks for.

    `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    result: Array = _run(281, out, x, output_size)
    return result


def adaptive_max_pool1d(
    x: Dense,
    output_size: Ints,
    *,
    out: Array | DLPackArray | None = None,
    return_indices: bool = False,
) -> Any:
    """The largest element of each of as many windows as output_size asks for.

    `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    if return_indices:
        return adaptive_max_pool1d_with_indices(x, output_size, out=_cast("Any", out))
    result: Any = _run(282, out, x, output_size)
    return result


def adaptive_max_pool2d(
    x: Dense,
    output_size: Ints,
    *,
    out: Array | DLPackArray | None = None,
    return_indices: bool = False,
) -> Any:
    """The largest element of each of as many windows as output_size asks for.

    `x` is `[N, C, H, W]` or `[C, H, W]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    if return_indices:
        return adaptive_max_pool2d_with_indices(x, output_size, out=_cast("Any", out))
    result: Any = _run(283, out, x, output_size)
    return result


def adaptive_max_pool3d(
    x: Dense,
    output_size: Ints,
    *,
    out: Array | DLPackArray | None = None,
    return_indices: bool = False,
) -> Any:
    """The largest element of each of as many windows as output_size asks for.

    `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    if return_indices:
        return adaptive_max_pool3d_with_indices(x, output_size, out=_cast("Any", out))
    result: Any = _run(284, out, x, output_size)
    return result


def conv_transpose1d(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    stride: Ints = 1,
    padding: Pairs = 0,
    output_padding: Ints = 0,
    groups: int = 1,
    dilation: Ints = 1,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """conv_transpose2d with one axis less.

    `x` is `[N, C, L]` or `[C, L]`, and `weight` is `[C, O / groups, K]`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense, which may be 16-bit beside float32
        weight: dense, which may be 16-bit beside float32
        bias: dense, which may be 16-bit beside float32
        stride: ints
        padding: ints, or pairs of them
        output_padding: ints
        groups: int
        dilation: ints
        activation: relu | gelu | silu | sigmoid | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(285, out, x, weight, bias, stride, padding, output_padding, groups, dilation, activation)
    return result


def conv3d(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    stride: Ints = 1,
    padding: Ints | Literal["valid", "same"] = 0,
    dilation: Ints = 1,
    groups: int = 1,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """conv2d with one axis more.

    `x` is `[N, C, D, H, W]` or `[C, D, H, W]`, and `weight` is `[O, C / groups, KD, KH, KW]`.
    `padding` is one number, one for each axis, or six: before and after each. It takes memory for
    `KD` copies of `x`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense, which may be 16-bit beside float32
        weight: dense, which may be 16-bit beside float32
        bias: dense, which may be 16-bit beside float32
        stride: ints
        padding: ints | valid | same
        dilation: ints
        groups: int
        activation: relu | gelu | silu | sigmoid | tanh
        out: where to write the result, which is then returned
    """
    result: Array = _run(286, out, x, weight, bias, stride, padding, dilation, groups, activation)
    return result


def clip_grad_norm(
    grads: Sequence[Dense] | Array,
    max_norm: float,
    norm_type: float = 2.0,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Scales the gradients in place so that their joint norm is at most max_norm, and returns the
    norm that they had.

    As in `torch.nn.utils.clip_grad_norm_`, the factor is `max_norm / (norm + 1e-6)` where that is
    below 1. `norm_type` is a positive number or infinity. The norm of 16-bit floats is a float32.

    Dtypes: float16, bfloat16, float32, float64. No gradient.

    Args:
        grads: dense, one or more, updated in place
        max_norm: float
        norm_type: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(287, out, *_items(grads, "clip_grad_norm"), max_norm, norm_type)
    return result


def group_norm(
    x: Dense,
    num_groups: int,
    weight: Dense | None = None,
    bias: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each item's groups of channels normalised by their mean and variance, then scaled and
    shifted.

    `x` is `[N, C, ...]`, `num_groups` divides `C`, and `weight` and `bias` are `[C]`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        num_groups: int
        weight: dense
        bias: dense
        eps: float
        out: where to write the result, which is then returned
    """
    result: Array = _run(288, out, x, weight, bias, num_groups, eps)
    return result


def rotary(
    x: Dense,
    cos: Dense,
    sin: Dense,
    interleaved: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Turns pairs of elements along the last axis by the angles whose cosines and sines are given.

    For rotary position embeddings. `cos` and `sin` have one shape, with an element for each of P
    pairs on the last axis, and their other axes broadcast to those of `x`. Pair i is the elements i
    and P + i, or with `interleaved` 2i and 2i + 1. Elements past the pairs are copied.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        cos: dense
        sin: dense
        interleaved: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(289, out, x, cos, sin, interleaved)
    return result


def adaptive_max_pool1d_with_indices(
    x: Dense,
    output_size: Ints,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """adaptive_max_pool1d, and the int64 position of each winner in its sequence.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: a tuple of places for the results, (y, indices)
    """
    result: tuple[Array, Array] = _run(290, out, x, output_size)
    return result


def adaptive_max_pool2d_with_indices(
    x: Dense,
    output_size: Ints,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: a tuple of places for the results, (y, indices)
    """
    result: tuple[Array, Array] = _run(291, out, x, output_size)
    return result


def adaptive_max_pool3d_with_indices(
    x: Dense,
    output_size: Ints,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: a tuple of places for the results, (y, indices)
    """
    result: tuple[Array, Array] = _run(292, out, x, output_size)
    return result


def aggregate(
    x: Dense,
    edge_index: Dense,
    weight: Dense | None = None,
    reduce: Literal["sum", "mean", "max", "min", "symmetric"] = "sum",
    size: int | None = None,
    self_loops: bool = False,
    negative_slope: float | None = None,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    bias: Dense | None = None,
    target_features: Dense | None = None,
    edge_features: Dense | None = None,
    projection: Dense | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """For each node of a graph, the sum, mean, maximum or minimum of the messages along its
    incoming edges.

    `x` is `[sources, channels]` or `[sources, heads, channels]`, and `edge_index` is `[2, edges]`,
    with the sources in its first row. Edge e from s to t carries `weight[e] * leaky_relu(x[s] +
    target_features[t] + edge_features[e], negative_slope)`, without the parts that are left out.
    `weight` is `[edges]` or `[edges, heads]`. A node that gets nothing has 0. Then `bias`, which
    broadcasts to the result, is added and `activation` applied. `symmetric` is the sum with each
    message divided by the square root of the product of its two ends' numbers of incoming edges.
    NaN wins a maximum or minimum, and equal messages share its gradient evenly.
    [Graphs](graphs.md#the-ops) explains `size`, `self_loops` and `projection`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        edge_index: int32 or int64
        weight: dense
        reduce: sum | mean | max | min | symmetric
        size: int
        self_loops: bool
        negative_slope: float
        activation: relu | gelu | silu | sigmoid | tanh
        bias: dense
        target_features: dense
        edge_features: dense
        projection: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(293, out, x, edge_index, weight, bias, target_features, edge_features, projection, reduce, size, self_loops, negative_slope, activation)
    return result


def edge_scores(
    x: Dense,
    edge_index: Dense,
    query: Dense | None = None,
    size: int | None = None,
    self_loops: bool = False,
    negative_slope: float | None = None,
    *,
    target_features: Dense | None = None,
    edge_features: Dense | None = None,
    projection: Dense | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """For each edge of a graph, its message, or that message's dot product with its target's query.

    The message is `leaky_relu(x[s] + target_features[t] + edge_features[e], negative_slope)`, as in
    `aggregate`. `query` has a row like `x`'s for each target, or is one such row for all; the
    products run along the last axis. The result has a row for each edge, in their order.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        edge_index: int32 or int64
        query: dense
        size: int
        self_loops: bool
        negative_slope: float
        target_features: dense
        edge_features: dense
        projection: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(294, out, x, edge_index, query, target_features, edge_features, projection, size, self_loops, negative_slope)
    return result


def graph_attention(
    x: Dense,
    edge_index: Dense,
    value: Dense,
    query: Dense | None = None,
    size: int | None = None,
    self_loops: bool = False,
    negative_slope: float | None = None,
    scale: float = 1.0,
    edge_values: bool = False,
    dropout_p: float = 0.0,
    seed: int | None = None,
    *,
    bias: Dense | None = None,
    target_features: Dense | None = None,
    edge_features: Dense | None = None,
    projection: Dense | None = None,
    out: Array | DLPackArray | None = None,
) -> Array:
    """For each node of a graph, its neighbours' values weighted by the softmax of the edges'
    scores, in one pass.

    The scores are `scale` times `edge_scores` of `x` and the arguments of the same names, and have
    shape `[edges, heads]` for a `value` of `[sources, heads, channels]`, or `[edges]` for one of
    `[sources, channels]`. With `edge_values` the edge features are added to the values too. A node
    without edges has 0. `bias` broadcasts to the result. `dropout_p` needs a `seed`, and drops the
    weights that `dropout` would drop of all of them.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        edge_index: int32 or int64
        value: dense
        query: dense
        size: int
        self_loops: bool
        negative_slope: float
        scale: float
        edge_values: bool
        dropout_p: float
        seed: int
        bias: dense
        target_features: dense
        edge_features: dense
        projection: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(295, out, x, edge_index, value, query, bias, target_features, edge_features, projection, size, self_loops, negative_slope, scale, edge_values, dropout_p, seed)
    return result


def segment_reduce(
    x: Dense,
    index: Dense,
    size: int,
    reduce: Literal["sum", "mean", "max", "min"] = "sum",
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The sum, mean, maximum or minimum of the rows of x that have the same index.

    `index` has an element in `[0, size)` for each row, in any order. A segment without rows has 0.
    NaN and equal elements are treated as in `aggregate`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        index: int32 or int64
        size: int
        reduce: sum | mean | max | min
        out: where to write the result, which is then returned
    """
    result: Array = _run(296, out, x, index, size, reduce)
    return result


def segment_softmax(
    x: Dense,
    index: Dense,
    size: int,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The softmax over the rows of x that have the same index.

    `index` is as for `segment_reduce`. Special values are treated as in `softmax`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        index: int32 or int64
        size: int
        out: where to write the result, which is then returned
    """
    result: Array = _run(297, out, x, index, size)
    return result


def segment_matmul(
    x: Dense,
    offsets: Dense,
    weight: Dense,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each stretch of rows of x times a matrix of its own, as for the relation types of a graph.

    `x` is `[rows, in]` and `weight` is `[segments, in, out]`. Segment i is the rows from
    `offsets[i]` up to `offsets[i + 1]`, so `offsets` goes from 0 to `rows` and never falls.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        offsets: int32 or int64
        weight: dense
        out: where to write the result, which is then returned
    """
    result: Array = _run(298, out, x, offsets, weight)
    return result


def normalize_edges(
    weight: Dense,
    edge_index: Dense,
    size: int,
    self_loops: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """Each edge's weight divided by the square root of the product of its two ends' degrees.

    `weight` is `[edges]`, and a node's degree is the sum of its incoming edges' weights. A degree
    of 0 gives weights of 0. For a graph without weights, `aggregate` does the same with
    `reduce="symmetric"`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        weight: dense
        edge_index: int32 or int64
        size: int
        self_loops: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(299, out, weight, edge_index, size, self_loops)
    return result


def solve_triangular(
    a: Sparse,
    b: Dense,
    lower: bool = False,
    unit_diagonal: bool = False,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The dense x with t @ x = b, where t is the upper or the lower triangle of a sparse matrix a.

    `b` is as in `solve`. The entries in the other triangle are not read, nor with `unit_diagonal`
    those on the diagonal, and their gradient is zero. A zero on the diagonal is an error.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        b: dense
        lower: bool
        unit_diagonal: bool
        out: where to write the result, which is then returned
    """
    result: Array = _run(300, out, a, b, lower, unit_diagonal)
    return result


def logdet(
    a: Sparse,
    *,
    out: Array | DLPackArray | None = None,
) -> Array:
    """The logarithm of the determinant of a sparse, symmetric, positive definite matrix.

    A batch gives a number for each matrix. The gradient is the inverse at the entries of `a`; there
    is no second derivative.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    result: Array = _run(301, out, a)
    return result


def eigsh(
    a: Sparse,
    k: int = 6,
    which: Literal["LM", "SA", "LA"] = "LM",
    sigma: float | None = None,
    *,
    out: tuple[Array | DLPackArray | None, Array | DLPackArray | None] | None = None,
) -> tuple[Array, Array]:
    """k eigenvalues of a sparse symmetric matrix in ascending order, and its eigenvectors as
    columns.

    `which` picks those of the largest magnitude (`LM`), the smallest (`SA`) or the largest (`LA`).
    With `sigma` it picks by `1 / (w - sigma)`, as SciPy does, so `LM` gives those nearest to
    `sigma`. Each vector's largest element is positive. There is no second derivative.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        k: int
        which: LM | SA | LA
        sigma: float
        out: a tuple of places for the results, (w, v)
    """
    result: tuple[Array, Array] = _run(302, out, a, k, which, sigma)
    return result
