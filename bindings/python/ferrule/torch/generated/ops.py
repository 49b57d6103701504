# Generated from spec/ by scripts/generate.py. Do not edit.
"""The ops on torch tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal
from typing import cast as _cast

from ferrule._lists import asked as _asked
from ferrule._lists import has_rows as _has_rows
from ferrule._lists import items as _items
from ferrule._lists import side_by_side as _side_by_side
from ferrule.generated.table import OPS as _OPS
from ferrule.torch import _calls, _edges, _entries

if TYPE_CHECKING:
    import torch
    from numpy.typing import DTypeLike
    from torch import Tensor

    from ferrule._types import Ints, Pairs
    from ferrule.torch._types import Dense, Sparse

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
    pattern. Integers wrap, and bools are and-ed and or-ed.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense or sparse, which may be 16-bit beside float32
        b: dense or sparse, which may be 16-bit beside float32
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

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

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
    weight: Dense | None = None,
    ignore_index: int = -100,
    reduction: Literal["none", "mean", "sum"] = "mean",
    label_smoothing: float = 0.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["cross_entropy"], out, (input, target, weight), (ignore_index, reduction, label_smoothing))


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
    for given in _side_by_side("adam_step", param, grad, m, v, max_v, step, lr, betas, eps, weight_decay, maximize, decoupled_weight_decay, amsgrad):
        _calls.call_generally(_OPS["adam_step"], None, given[:5], given[5:])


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
    return _calls.call_generally(_OPS["transpose"], out, (a,), ())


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
    return _calls.call_generally(_OPS["coo_to_csr"], out, (rows, cols, values), (shape,))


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
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
        x: dense, which may be 16-bit beside float32
        reduce: sum | mean | max | min
        out: where to write the result, which is then returned
    """
    return _edges.spmm(_OPS["spmm"], out, (a, x), (reduce,))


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
    return _calls.call_generally(_OPS["sddmm"], out, (pattern, a, b), ())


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
    return _calls.call_generally(_OPS["from_dense"], out, (x,), ())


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
    x: Dense | Sparse,
    axis: int = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    a: Dense | Sparse,
    b: Dense | Sparse,
    method: Literal["auto", "cholesky", "ldlt", "lu", "cg", "minres", "gmres", "bicgstab"] = "auto",
    preconditioner: Literal["none", "jacobi", "ilu", "amg"] = "none",
    rtol: float = 1e-08,
    maxiter: int | None = None,
    x0: Dense | None = None,
    near_null: Dense | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["solve"], out, (a, b, x0, near_null), (method, preconditioner, rtol, maxiter))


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

    NaN wins. An element that equals a bound keeps its gradient.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        a_min: dense, or a number
        a_max: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["clip"], out, (a, a_min, a_max), ())


def negative(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element with the other sign.

    Integers wrap.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["negative"], out, (x,), ())


def abs(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The magnitude of each element.

    The lowest integer stays as it is. The gradient at zero is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["abs"], out, (x,), ())


def sign(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """-1, 0 or 1 for each element, and NaN for NaN.

    The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sign"], out, (x,), ())


def square(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element times itself.

    Integers wrap.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["square"], out, (x,), ())


def sqrt(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The square root of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sqrt"], out, (x,), ())


def rsqrt(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """1 over the square root of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["rsqrt"], out, (x,), ())


def reciprocal(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """1 over each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["reciprocal"], out, (x,), ())


def exp(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """e to the power of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["exp"], out, (x,), ())


def expm1(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """exp(x) - 1, accurate near zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["expm1"], out, (x,), ())


def log(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The natural logarithm of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["log"], out, (x,), ())


def log1p(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """log(1 + x), accurate near zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["log1p"], out, (x,), ())


def sin(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The sine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sin"], out, (x,), ())


def cos(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The cosine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["cos"], out, (x,), ())


def tan(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The tangent of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["tan"], out, (x,), ())


def arctan(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse tangent of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arctan"], out, (x,), ())


def tanh(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The hyperbolic tangent of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["tanh"], out, (x,), ())


def erf(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The error function of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["erf"], out, (x,), ())


def lgamma(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The logarithm of the magnitude of the gamma function.

    Zero and the negative integers give infinity.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["lgamma"], out, (x,), ())


def digamma(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The derivative of lgamma.

    Zero gives minus infinity, minus zero infinity, and the negative integers NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["digamma"], out, (x,), ())


def polygamma(
    x: Dense,
    n: int,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The derivative of digamma of order n.

    At the poles, odd orders give infinity, and even ones what `digamma` does. Orders above 1 are
    computed one element at a time.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        n: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["polygamma"], out, (x,), (n,))


def logical_not(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element is zero, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logical_not"], out, (x,), ())


def nan_to_num(
    x: Dense,
    *,
    nan: float = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["nan_to_num"], out, (x,), (nan, posinf, neginf))


def log2(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The logarithm of each element to the base 2.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["log2"], out, (x,), ())


def leaky_relu(
    x: Dense,
    negative_slope: float = 0.01,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x where that is positive, and negative_slope * x elsewhere.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        negative_slope: float
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["leaky_relu"], out, (x,), (negative_slope,))


def prelu(
    x: Dense,
    weight: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """leaky_relu with a slope that is learned.

    `weight` has one element, or is a vector with one for each channel: each slice along axis 1.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["prelu"], out, (x, weight), ())


def sigmoid(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """1 / (1 + exp(-x)).

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sigmoid"], out, (x,), ())


def silu(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x * sigmoid(x).

    Minus infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["silu"], out, (x,), ())


def softplus(
    x: Dense,
    beta: float = 1.0,
    threshold: float = 20.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """log(1 + exp(beta * x)) / beta, and x itself where beta * x is above the threshold.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        beta: float
        threshold: float
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["softplus"], out, (x,), (beta, threshold))


def gelu(
    x: Dense,
    approximate: Literal["none", "tanh"] = "none",
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x times the normal distribution function of x.

    `approximate="tanh"` gives `x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x**3)))`. Minus
    infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        approximate: none | tanh
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["gelu"], out, (x,), (approximate,))


def log_softmax(
    x: Dense,
    axis: int = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x - log(sum(exp(x))) along an axis.

    Nothing overflows, and minus infinity stays. A line that has NaN or infinity, or nothing but
    minus infinity, gives NaN, as in PyTorch.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["log_softmax"], out, (x,), (axis,))


def binary_cross_entropy_with_logits(
    input: Dense,
    target: Dense,
    weight: Dense | None = None,
    reduction: Literal["none", "mean", "sum"] = "mean",
    *,
    pos_weight: Dense | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["binary_cross_entropy_with_logits"], out, (input, target, weight, pos_weight), (reduction,))


def mse_loss(
    input: Dense,
    target: Dense,
    reduction: Literal["none", "mean", "sum"] = "mean",
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The squared difference between input and target.

    `target` has the shape of `input`. The mean of nothing is NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        input: dense
        target: dense
        reduction: none | mean | sum
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["mse_loss"], out, (input, target), (reduction,))


def huber_loss(
    input: Dense,
    target: Dense,
    reduction: Literal["none", "mean", "sum"] = "mean",
    delta: float = 1.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["huber_loss"], out, (input, target), (reduction, delta))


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
    for given in _side_by_side("sgd_step", param, grad, velocity, lr, momentum, dampening, weight_decay, nesterov, maximize, step):
        _calls.call_generally(_OPS["sgd_step"], None, given[:3], given[3:])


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
    for given in _side_by_side("rmsprop_step", param, grad, square_avg, momentum_buffer, grad_avg, lr, alpha, eps, weight_decay, momentum, centered, maximize):
        _calls.call_generally(_OPS["rmsprop_step"], None, given[:5], given[5:])


def concatenate(
    arrays: Sequence[Dense] | Tensor,
    axis: int | None = 0,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The tensors joined along an axis, or flattened and joined if that is None.

    They have one dtype and one rank, and the same extents on the other axes.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        arrays: dense, one or more
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["concatenate"], out, _items(arrays, "concatenate"), (axis,))


def pad(
    array: Dense,
    pad_width: Pairs,
    mode: Literal["constant", "edge", "reflect", "symmetric", "wrap"] = "constant",
    constant_values: float = 0.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["pad"], out, (array,), (pad_width, mode, constant_values))


def roll(
    a: Dense,
    shift: Ints,
    axis: Ints | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy whose elements are shifted along some axes, or in row-major order, and wrap around.

    `shift` and `axis` have the same length, or one of them has one item.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        shift: ints
        axis: ints
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["roll"], out, (a,), (shift, axis))


def tril(
    m: Dense,
    k: int = 0,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy of each matrix with zeros above diagonal k.

    The matrices are the last two axes. A vector stands for each row of a square matrix.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        m: dense
        k: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["tril"], out, (m,), (k,))


def triu(
    m: Dense,
    k: int = 0,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy of each matrix with zeros below diagonal k, under the rules of tril.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        m: dense
        k: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["triu"], out, (m,), (k,))


def take_along_axis(
    arr: Dense,
    indices: Dense,
    axis: int | None = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["take_along_axis"], out, (arr, indices), (axis,))


def topk(
    x: Dense,
    k: int,
    axis: int = -1,
    largest: bool = True,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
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
    return _calls.call(_OPS["topk"], out, (x,), (k, axis, largest))


def scatter_add(
    x: Dense,
    indices: Dense,
    values: Dense,
    axis: int = 0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["scatter_add"], out, (x, indices, values), (axis,))


def linear(
    x: Dense,
    weight: Dense,
    bias: Dense | None = None,
    activation: Literal["relu", "gelu", "silu", "sigmoid", "tanh"] | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["linear"], out, (x, weight, bias), (activation,))


def mean(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The mean over some axes, or over all.

    The mean of nothing is NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["mean"], out, (a,), (axis, keepdims))


def prod(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["prod"], out, (a,), (axis, keepdims))


def max(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The largest element over some axes, or over all.

    NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["max"], out, (a,), (axis, keepdims))


def min(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The smallest element, under the rules of max.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["min"], out, (a,), (axis, keepdims))


def argmin(
    a: Dense,
    axis: int | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The int64 position of the smallest element, under the rules of argmax.

    NaN counts as the smallest.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: int
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["argmin"], out, (a,), (axis, keepdims))


def var(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    ddof: float = 0.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["var"], out, (a,), (axis, keepdims, ddof))


def std(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    ddof: float = 0.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["std"], out, (a,), (axis, keepdims, ddof))


def logsumexp(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The logarithm of the sum of the exponentials over some axes, or over all.

    Nothing overflows. That of nothing is minus infinity.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logsumexp"], out, (a,), (axis, keepdims))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["conv1d"], out, (x, weight, bias), (stride, padding, dilation, groups, activation))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["conv2d"], out, (x, weight, bias), (stride, padding, dilation, groups, activation))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["conv_transpose2d"], out, (x, weight, bias), (stride, padding, output_padding, groups, dilation, activation))


def max_pool2d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: Tensor | None = None,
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
    return _calls.call(_OPS["max_pool2d"], out, (x,), (kernel_size, stride, padding, dilation, ceil_mode))


def avg_pool2d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["avg_pool2d"], out, (x,), (kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override))


def interpolate(
    x: Dense,
    size: Ints | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: Literal["nearest", "bilinear"] = "nearest",
    align_corners: bool | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["interpolate"], out, (x,), (size, scale_factor, mode, align_corners))


def embedding(
    indices: Dense,
    weight: Dense,
    padding_idx: int | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["embedding"], out, (indices, weight), (padding_idx,))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["attention"], out, (q, k, v, mask), (causal, scale, dropout_p, seed))


def batch_norm(
    x: Dense,
    weight: Dense | None = None,
    bias: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: tuple[Tensor | None, Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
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
    return _calls.call(_OPS["batch_norm"], out, (x, weight, bias), (eps,))


def batch_norm_inference(
    x: Dense,
    weight: Dense | None,
    bias: Dense | None,
    mean: Dense,
    var: Dense,
    eps: float = 1e-05,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["batch_norm_inference"], out, (x, weight, bias, mean, var), (eps,))


def layer_norm(
    x: Dense,
    weight: Dense | None = None,
    bias: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["layer_norm"], out, (x, weight, bias), (eps,))


def rms_norm(
    x: Dense,
    weight: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x / sqrt(mean(x * x) + eps) * weight, along the last axis.

    `weight` is a vector as long as that axis.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        weight: dense
        eps: float
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["rms_norm"], out, (x, weight), (eps,))


def positive(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element as it is.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["positive"], out, (x,), ())


def log10(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The logarithm of each element to the base 10.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["log10"], out, (x,), ())


def sinh(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The hyperbolic sine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sinh"], out, (x,), ())


def cosh(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The hyperbolic cosine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["cosh"], out, (x,), ())


def arcsin(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse sine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arcsin"], out, (x,), ())


def arccos(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse cosine of each element, in radians.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arccos"], out, (x,), ())


def arcsinh(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse hyperbolic sine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arcsinh"], out, (x,), ())


def arccosh(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse hyperbolic cosine of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arccosh"], out, (x,), ())


def arctanh(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse hyperbolic tangent of each element.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arctanh"], out, (x,), ())


def erfc(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """1 - erf(x), accurate where that is small.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["erfc"], out, (x,), ())


def erfinv(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The inverse of erf.

    1 and -1 give infinities, and anything beyond them NaN.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["erfinv"], out, (x,), ())


def floor(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The largest whole number that is not above each element.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["floor"], out, (x,), ())


def ceil(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The smallest whole number that is not below each element.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["ceil"], out, (x,), ())


def trunc(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element without its fraction.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["trunc"], out, (x,), ())


def rint(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The whole number nearest to each element, and of two the even one.

    Integers stay as they are. The gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["rint"], out, (x,), ())


def floor_divide(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The quotient rounded down, with broadcasting.

    As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself. The
    gradient is zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["floor_divide"], out, (a, b), ())


def remainder(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """What floor_divide leaves over, with the sign of b.

    An integer over zero leaves 0, and a float NaN.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["remainder"], out, (a, b), ())


def isnan(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element is NaN, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["isnan"], out, (x,), ())


def isinf(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element is an infinity, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["isinf"], out, (x,), ())


def isfinite(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element is neither NaN nor an infinity, as bools.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["isfinite"], out, (x,), ())


def signbit(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether each element has a minus sign, as bools.

    Minus zero has one.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["signbit"], out, (x,), ())


def copysign(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The magnitude of a with the sign of b, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["copysign"], out, (a, b), ())


def nextafter(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The number that follows a in the direction of b, with broadcasting.

    The gradient is that of `a`.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["nextafter"], out, (a, b), ())


def arctan2(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The angle of the point (b, a), in radians, with broadcasting.

    Special values follow C's `atan2`. The gradient at the origin is zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["arctan2"], out, (a, b), ())


def hypot(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """sqrt(a * a + b * b) with no overflow on the way, with broadcasting.

    An infinity wins over NaN. The gradient at the origin is zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["hypot"], out, (a, b), ())


def logaddexp(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logaddexp"], out, (a, b), ())


def bitwise_and(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The bits that both elements have, with broadcasting.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["bitwise_and"], out, (a, b), ())


def bitwise_or(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The bits that either element has, with broadcasting.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["bitwise_or"], out, (a, b), ())


def bitwise_xor(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The bits that just one of the elements has, with broadcasting.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["bitwise_xor"], out, (a, b), ())


def invert(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element with all its bits flipped; of bools, logical_not.

    Dtypes: int32, int64, uint8, bool. No gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["invert"], out, (x,), ())


def left_shift(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The bits of a moved b places up, with broadcasting.

    A shift that is negative, or at least the dtype's width, gives 0.

    Dtypes: int32, int64, uint8. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["left_shift"], out, (a, b), ())


def right_shift(
    a: Dense,
    b: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The bits of a moved b places down, with broadcasting.

    The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.

    Dtypes: int32, int64, uint8. No gradient.

    Args:
        a: dense, or a number
        b: dense, or a number
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["right_shift"], out, (a, b), ())


def elu(
    x: Dense,
    alpha: float = 1.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x where that is positive, and alpha * (exp(x) - 1) elsewhere.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        alpha: float
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["elu"], out, (x,), (alpha,))


def mish(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x * tanh(softplus(x)).

    Minus infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["mish"], out, (x,), ())


def hardsigmoid(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """clip(x / 6 + 1 / 2, 0, 1).

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["hardsigmoid"], out, (x,), ())


def hardswish(
    x: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """x * hardsigmoid(x).

    Minus infinity gives zero.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["hardswish"], out, (x,), ())


def full(
    shape: Ints,
    fill_value: float,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["full"], out, (), (shape, fill_value, dtype, device))


def zeros(
    shape: Ints,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """A tensor of zeros, by default in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        shape: ints
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    return _calls.create(_OPS["zeros"], out, (), (shape, dtype, device))


def ones(
    shape: Ints,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """A tensor of ones, by default in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        shape: ints
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        device: device
        out: where to write the result, which is then returned
    """
    return _calls.create(_OPS["ones"], out, (), (shape, dtype, device))


def full_like(
    a: Dense,
    fill_value: float,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """full with the shape, memory order and device of a tensor, and by default its dtype.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        fill_value: number
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    return _calls.create(_OPS["full_like"], out, (a,), (fill_value, dtype))


def zeros_like(
    a: Dense,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """full_like with zeros.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    return _calls.create(_OPS["zeros_like"], out, (a,), (dtype,))


def ones_like(
    a: Dense,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """full_like with ones.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        dtype: float16 | bfloat16 | float32 | float64 | int32 | int64 | uint8 | bool
        out: where to write the result, which is then returned
    """
    return _calls.create(_OPS["ones_like"], out, (a,), (dtype,))


def arange(
    start: float,
    stop: float | None = None,
    step: float = 1,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["arange"], out, (), (start, stop, step, dtype, device))


def linspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    *,
    dtype: torch.dtype | DTypeLike | None = None,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["linspace"], out, (), (start, stop, num, endpoint, dtype, device))


def eye(
    N: int,
    M: int | None = None,
    k: int = 0,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["eye"], out, (), (N, M, k, dtype, device))


def uniform(
    low: float = 0.0,
    high: float = 1.0,
    size: Ints | None = None,
    *,
    seed: int,
    dtype: torch.dtype | DTypeLike | None = None,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["uniform"], out, (), (low, high, size, seed, dtype, device))


def normal(
    loc: float = 0.0,
    scale: float = 1.0,
    size: Ints | None = None,
    *,
    seed: int,
    dtype: torch.dtype | DTypeLike | None = None,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["normal"], out, (), (loc, scale, size, seed, dtype, device))


def randint(
    low: int,
    high: int | None = None,
    size: Ints | None = None,
    dtype: torch.dtype | DTypeLike | None = None,
    *,
    seed: int,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["randint"], out, (), (low, high, size, dtype, seed, device))


def bernoulli(
    p: Dense,
    size: Ints | None = None,
    *,
    seed: int,
    dtype: torch.dtype | DTypeLike | None = None,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["bernoulli"], out, (p,), (size, seed, dtype, device))


def multinomial(
    n: int,
    pvals: Dense,
    size: Ints | None = None,
    *,
    seed: int,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.create(_OPS["multinomial"], out, (pvals,), (n, size, seed))


def permutation(
    x: Any,
    *,
    seed: int,
    device: torch.device | str | None = None,
    out: Tensor | None = None,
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
    return _calls.create(_OPS["permutation"], out, (), (x, seed, device))


def cumsum(
    a: Dense,
    axis: int | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The running sums along an axis, or of the flattened tensor.

    Integers and bools give int64, which wraps. On the CPU floats are added in float64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["cumsum"], out, (a,), (axis,))


def cumprod(
    a: Dense,
    axis: int | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The running products, under the rules of cumsum.

    The gradient is right where elements are zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["cumprod"], out, (a,), (axis,))


def any(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether some element is other than zero, over some axes or over all.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["any"], out, (a,), (axis, keepdims))


def all(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Whether every element is other than zero, over some axes or over all.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["all"], out, (a,), (axis, keepdims))


def count_nonzero(
    a: Dense,
    axis: Ints | None = None,
    keepdims: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """How many elements are other than zero, over some axes or over all, as int64.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: ints
        keepdims: bool
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["count_nonzero"], out, (a,), (axis, keepdims))


def sort(
    a: Dense,
    axis: int | None = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """A copy with each line along an axis in ascending order, or flattened if that is None.

    Equal elements keep their order, zeros of either sign are equal, and NaN comes last.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Has a gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["sort"], out, (a,), (axis,))


def argsort(
    a: Dense,
    axis: int | None = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The int64 positions that sort takes its elements from.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        axis: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["argsort"], out, (a,), (axis,))


def searchsorted(
    a: Dense,
    v: Dense,
    side: Literal["left", "right"] = "left",
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The int64 positions in a sorted vector at which each element of v would keep it sorted.

    The order is that of `sort`. `side` chooses the first such position or the last.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        v: dense, or a number
        side: left | right
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["searchsorted"], out, (a, v), (side,))


def nonzero(
    a: Dense,
    *,
    out: Tensor | None = None,
) -> Any:
    """The int64 indices of the elements that are not zero, with a row for each axis.

    They come in row-major order. In Python the rows are a tuple, as in NumPy. A compiled function
    is recorded again whenever other elements are zero.

    Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. No gradient.

    Args:
        a: dense
        out: where to write the result, which is then returned
    """
    return tuple(_calls.call(_OPS["nonzero"], out, (a,), ()))


def unique(
    ar: Dense,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    *,
    out: tuple[Tensor | None, Tensor | None, Tensor | None, Tensor | None] | None = None,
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
    return _asked(_calls.call(_OPS["unique"], out, (ar,), (return_index, return_inverse, return_counts)), return_index, return_inverse, return_counts)


def scatter_reduce(
    x: Dense,
    indices: Dense,
    values: Dense,
    reduce: Literal["sum", "mean", "max", "min", "prod"],
    axis: int = 0,
    include_self: bool = True,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["scatter_reduce"], out, (x, indices, values), (reduce, axis, include_self))


def put_along_axis(
    arr: Dense,
    indices: Dense,
    values: Dense,
    axis: int | None = -1,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["put_along_axis"], out, (arr, indices, values), (axis,))


def max_pool1d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: Tensor | None = None,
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
    return _calls.call(_OPS["max_pool1d"], out, (x,), (kernel_size, stride, padding, dilation, ceil_mode))


def max_pool3d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: Tensor | None = None,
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
    return _calls.call(_OPS["max_pool3d"], out, (x,), (kernel_size, stride, padding, dilation, ceil_mode))


def avg_pool1d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["avg_pool1d"], out, (x,), (kernel_size, stride, padding, ceil_mode, count_include_pad))


def avg_pool3d(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["avg_pool3d"], out, (x,), (kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override))


def max_pool1d_with_indices(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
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
    return _calls.call(_OPS["max_pool1d_with_indices"], out, (x,), (kernel_size, stride, padding, dilation, ceil_mode))


def max_pool2d_with_indices(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Pairs = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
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
    return _calls.call(_OPS["max_pool2d_with_indices"], out, (x,), (kernel_size, stride, padding, dilation, ceil_mode))


def max_pool3d_with_indices(
    x: Dense,
    kernel_size: Ints,
    stride: Ints | None = None,
    padding: Ints = 0,
    dilation: Ints = 1,
    ceil_mode: bool = False,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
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
    return _calls.call(_OPS["max_pool3d_with_indices"], out, (x,), (kernel_size, stride, padding, dilation, ceil_mode))


def adaptive_avg_pool1d(
    x: Dense,
    output_size: Ints,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The mean of each of as many windows as output_size asks for.

    `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["adaptive_avg_pool1d"], out, (x,), (output_size,))


def adaptive_avg_pool2d(
    x: Dense,
    output_size: Ints,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The mean of each of as many windows as output_size asks for.

    `x` is `[N, C, H, W]` or `[C, H, W]`. Of n windows on an axis of s pixels, number i reaches from
    `floor(i * s / n)` up to `ceil((i + 1) * s / n)`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["adaptive_avg_pool2d"], out, (x,), (output_size,))


def adaptive_avg_pool3d(
    x: Dense,
    output_size: Ints,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The mean of each of as many windows as output_size asks for.

    `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["adaptive_avg_pool3d"], out, (x,), (output_size,))


def adaptive_max_pool1d(
    x: Dense,
    output_size: Ints,
    *,
    out: Tensor | None = None,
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
    return _calls.call(_OPS["adaptive_max_pool1d"], out, (x,), (output_size,))


def adaptive_max_pool2d(
    x: Dense,
    output_size: Ints,
    *,
    out: Tensor | None = None,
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
    return _calls.call(_OPS["adaptive_max_pool2d"], out, (x,), (output_size,))


def adaptive_max_pool3d(
    x: Dense,
    output_size: Ints,
    *,
    out: Tensor | None = None,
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
    return _calls.call(_OPS["adaptive_max_pool3d"], out, (x,), (output_size,))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["conv_transpose1d"], out, (x, weight, bias), (stride, padding, output_padding, groups, dilation, activation))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["conv3d"], out, (x, weight, bias), (stride, padding, dilation, groups, activation))


def clip_grad_norm(
    grads: Sequence[Dense] | Tensor,
    max_norm: float,
    norm_type: float = 2.0,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call_generally(_OPS["clip_grad_norm"], out, _items(grads, "clip_grad_norm"), (max_norm, norm_type))


def group_norm(
    x: Dense,
    num_groups: int,
    weight: Dense | None = None,
    bias: Dense | None = None,
    eps: float = 1e-05,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["group_norm"], out, (x, weight, bias), (num_groups, eps))


def rotary(
    x: Dense,
    cos: Dense,
    sin: Dense,
    interleaved: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["rotary"], out, (x, cos, sin), (interleaved,))


def adaptive_max_pool1d_with_indices(
    x: Dense,
    output_size: Ints,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
    """adaptive_max_pool1d, and the int64 position of each winner in its sequence.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: a tuple of places for the results, (y, indices)
    """
    return _calls.call(_OPS["adaptive_max_pool1d_with_indices"], out, (x,), (output_size,))


def adaptive_max_pool2d_with_indices(
    x: Dense,
    output_size: Ints,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
    """adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: a tuple of places for the results, (y, indices)
    """
    return _calls.call(_OPS["adaptive_max_pool2d_with_indices"], out, (x,), (output_size,))


def adaptive_max_pool3d_with_indices(
    x: Dense,
    output_size: Ints,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
    """adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        output_size: ints
        out: a tuple of places for the results, (y, indices)
    """
    return _calls.call(_OPS["adaptive_max_pool3d_with_indices"], out, (x,), (output_size,))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["aggregate"], out, (x, edge_index, weight, bias, target_features, edge_features, projection), (reduce, size, self_loops, negative_slope, activation))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["edge_scores"], out, (x, edge_index, query, target_features, edge_features, projection), (size, self_loops, negative_slope))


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
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["graph_attention"], out, (x, edge_index, value, query, bias, target_features, edge_features, projection), (size, self_loops, negative_slope, scale, edge_values, dropout_p, seed))


def segment_reduce(
    x: Dense,
    index: Dense,
    size: int,
    reduce: Literal["sum", "mean", "max", "min"] = "sum",
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["segment_reduce"], out, (x, index), (size, reduce))


def segment_softmax(
    x: Dense,
    index: Dense,
    size: int,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The softmax over the rows of x that have the same index.

    `index` is as for `segment_reduce`. Special values are treated as in `softmax`.

    Dtypes: float16, bfloat16, float32, float64. Has a gradient.

    Args:
        x: dense
        index: int32 or int64
        size: int
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["segment_softmax"], out, (x, index), (size,))


def segment_matmul(
    x: Dense,
    offsets: Dense,
    weight: Dense,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["segment_matmul"], out, (x, offsets, weight), ())


def normalize_edges(
    weight: Dense,
    edge_index: Dense,
    size: int,
    self_loops: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["normalize_edges"], out, (weight, edge_index), (size, self_loops))


def solve_triangular(
    a: Sparse,
    b: Dense,
    lower: bool = False,
    unit_diagonal: bool = False,
    *,
    out: Tensor | None = None,
) -> Tensor:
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
    return _calls.call(_OPS["solve_triangular"], out, (a, b), (lower, unit_diagonal))


def logdet(
    a: Sparse,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """The logarithm of the determinant of a sparse, symmetric, positive definite matrix.

    A batch gives a number for each matrix. The gradient is the inverse at the entries of `a`; there
    is no second derivative.

    Dtypes: float32, float64. Has a gradient.

    Args:
        a: sparse
        out: where to write the result, which is then returned
    """
    return _calls.call(_OPS["logdet"], out, (a,), ())


def eigsh(
    a: Sparse,
    k: int = 6,
    which: Literal["LM", "SA", "LA"] = "LM",
    sigma: float | None = None,
    *,
    out: tuple[Tensor | None, Tensor | None] | None = None,
) -> tuple[Tensor, Tensor]:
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
    return _calls.call(_OPS["eigsh"], out, (a,), (k, which, sigma))
