// Generated from spec/ by scripts/generate.py. Do not edit.
use crate::op::{self, Approximate, Combination, PadMode, Reduce, Side};
use crate::{DType, Input, Ints, Number, Output, Result, Scalar, Tensor, View};

/// The matrix product of dense or sparse operands.
///
/// As in `numpy.matmul`, leading axes are a batch and broadcast, and a vector is a row on the left
/// and a column on the right. Sparse times sparse is sparse and sorted, and stores every entry that
/// the two patterns reach, even one that cancels to zero; its indices are 64-bit if an operand's
/// are or if the result needs them. The gradient of a sparse operand is sparse, on that operand's
/// pattern. Integers wrap, and bools are and-ed and or-ed.
///
/// Inputs: `a` (dense or sparse, which may be 16-bit beside float32); `b` (dense or sparse, which
/// may be 16-bit beside float32). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8,
/// bool. It has a gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(a[i, :] * b[:, j]))` for sums of k products; for
/// sparse times sparse in float64, with `k` in place of the minimum. Where the processor's own
/// bfloat16 dot products are used, factors and sums below 2⁻¹²⁶ in size count as zero.
///
/// [`op::matmul`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn matmul<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::matmul(a, b).run()
}

/// The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.
///
/// Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and columns,
/// and their sum stores the union of their entries, even those that cancel.
///
/// Inputs: `a` (dense or sparse, or a number); `b` (dense or sparse, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::add`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn add<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::add(a, b).run()
}

/// The larger of each element and zero.
///
/// NaN stays NaN. The gradient is zero where `x <= 0`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::relu`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn relu<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::relu(x).run()
}

/// Zeroes each element with probability p, and scales the others by 1 / (1 - p).
///
/// The mask depends only on the seed and the element's row-major position: not on strides, dtype,
/// threads, instruction set or back end. Dropping multiplies by zero, so NaN and infinity give NaN,
/// as in PyTorch.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `eps` of the scaled element; `p` is rounded to a multiple of 2^-24.
///
/// [`op::dropout`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn dropout<'a>(x: impl Into<Input<'a>>, p: impl Into<Number<'a, f64>>, seed: impl Into<Number<'a, i64>>) -> Result<Tensor> {
    op::dropout(x, p, seed).run()
}

/// The int64 position of the largest element along an axis, or in the flattened tensor.
///
/// The first of equal elements wins, and NaN counts as the largest.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::argmax`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn argmax<'a>(a: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::argmax(a).axis(axis).run()
}

/// The slices at the given indices along an axis, or the elements of a flattened dense tensor.
///
/// Negative indices count from the end. The gradient adds up repeated indices in their order. A
/// sparse matrix needs an `axis` and a vector of indices, and gives its rows, its columns or items
/// of its batch.
///
/// Inputs: `a` (dense or sparse); `indices` (int32 or int64). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::take`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn take<'a>(a: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::take(a, indices).axis(axis).run()
}

/// The cross entropy between logits and class numbers or class probabilities.
///
/// `input` has shape `[C]`, `[N, C]` or `[N, C, ...]`, and `weight` has shape `[C]`. An integer
/// `target` holds class numbers, and has the shape of `input` without `C`; those equal to
/// `ignore_index` add nothing, and the mean divides by the sum of the others' weights. A
/// floating-point `target` holds probabilities, and has the shape of `input`; the mean divides by
/// the number of samples. The mean of nothing is NaN, as in PyTorch.
///
/// Inputs: `input` (dense); `target` (int32 or int64 labels, or dense); `weight` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Each sample's loss is within `24 * eps * (1 + max(abs(logits)))`, times the sum of its
/// weighted probabilities.
///
/// [`op::cross_entropy`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn cross_entropy<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Result<Tensor> {
    op::cross_entropy(input, target).run()
}

/// One step of Adam, which updates param, m and v in place.
///
/// The options mean what they do in `torch.optim.Adam`. `amsgrad` goes with `max_v`, the largest
/// `v` so far. `m`, `v` and `max_v` start as zeros, and `step` counts from 1. For a 16-bit `param`
/// they may be float32, and should be: in float16, `v` is 0 for gradients below 0.005, and the
/// steps grow wildly.
///
/// Inputs: `param` (dense, updated in place); `grad` (dense, which may be 16-bit beside float32);
/// `m` (dense, updated in place); `v` (dense, updated in place); `max_v` (dense, updated in place).
/// Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `8 * eps` of the largest term of each update.
///
/// `lr`: float.
///
/// [`op::adam_step`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn adam_step<'a>(param: impl Into<Output<'a>>, grad: impl Into<Input<'a>>, m: impl Into<Output<'a>>, v: impl Into<Output<'a>>, step: impl Into<Number<'a, i64>>, lr: impl Into<Number<'a, f64>>) -> Result<()> {
    op::adam_step(param, grad, m, v, step).lr(lr).run()
}

/// The transpose of a sparse matrix, or of each in a batch.
///
/// The pattern keeps its transpose, so after the first call only the values move.
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::transpose`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn transpose<'a>(a: impl Into<Input<'a>>) -> Result<Tensor> {
    op::transpose(a).run()
}

/// A sparse matrix from (row, column, value) triplets in any order.
///
/// Duplicates add up. Indices are 64-bit if `rows` or `cols` is, or if the matrix needs them. The
/// gradient has one value a triplet. `values` of shape `[..., triplets]` give a batch with one
/// pattern. A `shape` of `(items, r, c)` gives a pattern for each item: row i of item b is then `b
/// * r + i` in `rows`.
///
/// Inputs: `rows` (int32 or int64); `cols` (int32 or int64); `values` (dense). Dtypes: float32,
/// float64. It has a gradient.
///
/// Accuracy: Duplicates are added in their order in float64, then rounded.
///
/// [`op::coo_to_csr`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn coo_to_csr<'a>(rows: impl Into<Input<'a>>, cols: impl Into<Input<'a>>, values: impl Into<Input<'a>>, shape: impl Into<Ints>) -> Result<Tensor> {
    op::coo_to_csr(rows, cols, values, shape).run()
}

/// A view of a sparse matrix's stored values, row by row, of shape \[..., nnz\].
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// [`op::values`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn values<'a>(a: impl Into<View<'a>>) -> Result<View<'a>> {
    // SAFETY: the inputs are views, whose memory is borrowed for 'a.
    unsafe { op::values(a.into()).run_as_view() }
}

/// The sparse matrix with the pattern of a and a view of v as its values.
///
/// `v` has shape `[..., nnz]`, and decides the dtype and the batch. The gradient for `a` is zero.
///
/// Inputs: `a` (sparse); `v` (dense). Dtypes: float32, float64. It has a gradient.
///
/// [`op::with_values`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn with_values<'a>(a: impl Into<View<'a>>, v: impl Into<View<'a>>) -> Result<View<'a>> {
    // SAFETY: the inputs are views, whose memory is borrowed for 'a.
    unsafe { op::with_values(a.into(), v.into()).run_as_view() }
}

/// The dense form of a sparse matrix.
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::to_dense`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn to_dense<'a>(a: impl Into<Input<'a>>) -> Result<Tensor> {
    op::to_dense(a).run()
}

/// The elementwise difference, under the rules of add.
///
/// Inputs: `a` (dense or sparse, or a number); `b` (dense or sparse, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::subtract`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn subtract<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::subtract(a, b).run()
}

/// The elementwise product, with broadcasting; sparse if an operand is.
///
/// Integers wrap on overflow. Two sparse matrices give the intersection of their entries. A sparse
/// matrix times a number, or a dense tensor that broadcasts to its rows and columns, keeps its
/// pattern: NaN and infinity where it has no entry are not read.
///
/// Inputs: `a` (dense or sparse, or a number); `b` (dense or sparse, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::multiply`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn multiply<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::multiply(a, b).run()
}

/// A copy in another dtype. A sparse matrix keeps its pattern.
///
/// A float becomes an integer by truncation and stops at the integer's limits; NaN gives 0. An
/// integer wraps. All but zero is true. A sparse matrix takes float32 and float64 only.
///
/// Inputs: `x` (dense or sparse). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8,
/// bool. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::astype`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn astype<'a>(x: impl Into<Input<'a>>, dtype: DType) -> Result<Tensor> {
    op::astype(x, dtype).run()
}

/// The sum over some axes, or over all.
///
/// Integers and bools give int64, which wraps. A sparse matrix gives a dense sum over its rows or
/// columns. Over axes of a batch that has one pattern, the sum is sparse, on that pattern; over
/// just the one that has a pattern for each item, on their union.
///
/// Inputs: `a` (dense or sparse). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8,
/// bool. It has a gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(terms))` for sums of k terms.
///
/// `axis`: ints.
///
/// [`op::sum`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn sum<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::sum(a).axis(axis).run()
}

/// Sparse times dense, with a choice of how each row's products are combined.
///
/// `x` is a vector, a matrix or a batch, as in `matmul`. Element (i, j) is the sum, mean, maximum
/// or minimum of `a[i, p] * x[p, j]` over the stored entries of row i, and 0 if it has none. NaN
/// counts as both the largest and the smallest; of equal products the first gets the gradient.
///
/// Inputs: `a` (sparse); `x` (dense, which may be 16-bit beside float32). Dtypes: float32, float64.
/// It has a gradient.
///
/// Accuracy: Sums as for `matmul`, and means within `eps` more; maxima and minima are correctly
/// rounded.
///
/// `reduce`: sum, mean, max, min.
///
/// [`op::spmm`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn spmm<'a>(a: impl Into<Input<'a>>, x: impl Into<Input<'a>>, reduce: Reduce) -> Result<Tensor> {
    op::spmm(a, x).reduce(reduce).run()
}

/// The product of dense a and b, computed only at the entries of a sparse matrix.
///
/// The values of `pattern` are not used, may have any dtype, and get a gradient of zero. The
/// leading axes of all three broadcast. It is fastest where `b` is the transposed view of a
/// row-major matrix.
///
/// Inputs: `pattern` (sparse); `a` (dense); `b` (dense). Dtypes: float32, float64. It has a
/// gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(a[i, :] * b[:, j]))` for sums of k products.
///
/// [`op::sddmm`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sddmm<'a>(pattern: impl Into<Input<'a>>, a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::sddmm(pattern, a, b).run()
}

/// The sparse matrix of a dense one's elements that are not zero.
///
/// NaN is stored. A tensor of three axes gives a pattern for each item. The gradient is zero where
/// nothing is stored.
///
/// Inputs: `x` (dense). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::from_dense`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn from_dense<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::from_dense(x).run()
}

/// The sparse matrix with only those of its stored entries where keep is true.
///
/// `keep` has shape `[nnz]`. The gradient is zero at the entries that were dropped.
///
/// Inputs: `a` (sparse); `keep` (bool). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::compress`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn compress<'a>(a: impl Into<Input<'a>>, keep: impl Into<Input<'a>>) -> Result<Tensor> {
    op::compress(a, keep).run()
}

/// exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse matrix.
///
/// Nothing overflows, and minus infinity gives exactly 0. A line that has NaN or infinity, or
/// nothing but minus infinity, gives NaN, as in PyTorch. For a sparse matrix, `axis` must be the
/// last.
///
/// Inputs: `x` (dense or sparse). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within a relative `(80 + max(line) - x) * eps`, or the smallest normal number if that
/// is more.
///
/// `axis`: int.
///
/// [`op::softmax`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn softmax<'a>(x: impl Into<Input<'a>>, axis: i64) -> Result<Tensor> {
    op::softmax(x).axis(axis).run()
}

/// A copy of a dense tensor.
///
/// The copy keeps the order of the axes in memory, or is row-major with `order="C"` and
/// column-major with `"F"`. Those orders, or the strides of `out`, make it a transposing copy.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::copy`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn copy<'a>(a: impl Into<Input<'a>>) -> Result<Tensor> {
    op::copy(a).run()
}

/// The dense x with a @ x = b, for a square matrix a.
///
/// `b` is a vector, a matrix or a batch, as in `numpy.linalg.solve`. The methods `auto`,
/// `cholesky`, `ldlt` and `lu` factorise `a`, and refuse one that is singular. The others iterate
/// from `x0` until `norm(b - a @ x) <= rtol * norm(b)`, and it is an error if `maxiter` iterations
/// do not get there. The columns of `near_null` are vectors that `a` maps to almost zero, for
/// `amg`. Solving says more.
///
/// Inputs: `a` (dense or sparse); `b` (dense or sparse); `x0` (dense); `near_null` (dense). Dtypes:
/// float32, float64. It has a gradient.
///
/// Accuracy: A direct method works in float64, and solves a system within 10⁻¹² of the given one,
/// relative to its norm after scaling. The solution is then rounded to the dtype.
///
/// [`op::solve`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn solve<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::solve(a, b).run()
}

/// The elementwise quotient, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::divide`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn divide<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::divide(a, b).run()
}

/// Each element of a to the power of that of b, with broadcasting.
///
/// Special values follow C's `pow`. Integers wrap, and a negative integer exponent is an error. As
/// in PyTorch, the gradient for `a` is zero where `b` is, and that for `b` where `a` is and `b` is
/// not negative.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::power`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn power<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::power(a, b).run()
}

/// The larger of each pair of elements, with broadcasting.
///
/// NaN wins. Equal elements get half of the gradient each.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::maximum`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn maximum<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::maximum(a, b).run()
}

/// The smaller of each pair of elements, under the rules of maximum.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::minimum`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn minimum<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::minimum(a, b).run()
}

/// Whether a == b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::equal`] gives the [`Call`](crate::Call), for plans.
pub fn equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::equal(a, b).run()
}

/// Whether a != b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::not_equal`] gives the [`Call`](crate::Call), for plans.
pub fn not_equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::not_equal(a, b).run()
}

/// Whether a \< b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::less`] gives the [`Call`](crate::Call), for plans.
pub fn less<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::less(a, b).run()
}

/// Whether a \<= b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::less_equal`] gives the [`Call`](crate::Call), for plans.
pub fn less_equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::less_equal(a, b).run()
}

/// Whether a \> b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::greater`] gives the [`Call`](crate::Call), for plans.
pub fn greater<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::greater(a, b).run()
}

/// Whether a \>= b, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::greater_equal`] gives the [`Call`](crate::Call), for plans.
pub fn greater_equal<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::greater_equal(a, b).run()
}

/// Whether both elements are other than zero, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::logical_and`] gives the [`Call`](crate::Call), for plans.
pub fn logical_and<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::logical_and(a, b).run()
}

/// Whether either element is other than zero, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::logical_or`] gives the [`Call`](crate::Call), for plans.
pub fn logical_or<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::logical_or(a, b).run()
}

/// Whether just one of the elements is other than zero, as bools, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::logical_xor`] gives the [`Call`](crate::Call), for plans.
pub fn logical_xor<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::logical_xor(a, b).run()
}

/// The element of x where the condition holds and of y elsewhere, with broadcasting.
///
/// Inputs: `condition` (bool); `x` (dense, or a number); `y` (dense, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::where`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn r#where<'a>(condition: impl Into<Input<'a>>, x: impl Into<Input<'a>>, y: impl Into<Input<'a>>) -> Result<Tensor> {
    op::r#where(condition, x, y).run()
}

/// The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
///
/// NaN wins. An element that equals a bound keeps its gradient.
///
/// Inputs: `a` (dense); `a_min` (dense, or a number); `a_max` (dense, or a number). Dtypes:
/// float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// `a_min`: dense, or a number. `a_max`: dense, or a number.
///
/// [`op::clip`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn clip<'a>(a: impl Into<Input<'a>>, a_min: impl Into<Input<'a>>, a_max: impl Into<Input<'a>>) -> Result<Tensor> {
    op::clip(a).a_min(a_min).a_max(a_max).run()
}

/// Each element with the other sign.
///
/// Integers wrap.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::negative`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn negative<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::negative(x).run()
}

/// The magnitude of each element.
///
/// The lowest integer stays as it is. The gradient at zero is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::abs`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn abs<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::abs(x).run()
}

/// -1, 0 or 1 for each element, and NaN for NaN.
///
/// The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::sign`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sign<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::sign(x).run()
}

/// Each element times itself.
///
/// Integers wrap.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::square`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn square<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::square(x).run()
}

/// The square root of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::sqrt`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sqrt<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::sqrt(x).run()
}

/// 1 over the square root of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1.5 ULP.
///
/// [`op::rsqrt`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn rsqrt<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::rsqrt(x).run()
}

/// 1 over each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::reciprocal`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn reciprocal<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::reciprocal(x).run()
}

/// e to the power of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1 ULP.
///
/// [`op::exp`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn exp<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::exp(x).run()
}

/// exp(x) - 1, accurate near zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
///
/// [`op::expm1`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn expm1<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::expm1(x).run()
}

/// The natural logarithm of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1 ULP.
///
/// [`op::log`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn log<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::log(x).run()
}

/// log(1 + x), accurate near zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
///
/// [`op::log1p`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn log1p<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::log1p(x).run()
}

/// The sine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2.5 ULP.
///
/// [`op::sin`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sin<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::sin(x).run()
}

/// The cosine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2.5 ULP.
///
/// [`op::cos`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn cos<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::cos(x).run()
}

/// The tangent of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP.
///
/// [`op::tan`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn tan<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::tan(x).run()
}

/// The inverse tangent of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3 ULP.
///
/// [`op::arctan`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arctan<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arctan(x).run()
}

/// The hyperbolic tangent of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::tanh`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn tanh<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::tanh(x).run()
}

/// The error function of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
///
/// [`op::erf`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn erf<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::erf(x).run()
}

/// The logarithm of the magnitude of the gamma function.
///
/// Zero and the negative integers give infinity.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP. A negative `x` may be near a zero, so there the bound is the larger of
/// that and `4 * eps * (1 - x * log1p(-x))`.
///
/// [`op::lgamma`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn lgamma<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::lgamma(x).run()
}

/// The derivative of lgamma.
///
/// Zero gives minus infinity, minus zero infinity, and the negative integers NaN.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP. A negative `x` may be near a zero, so there the bound is the larger of
/// that and `4 * eps * (1 + log1p(-x))`.
///
/// [`op::digamma`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn digamma<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::digamma(x).run()
}

/// The derivative of digamma of order n.
///
/// At the poles, odd orders give infinity, and even ones what `digamma` does. Orders above 1 are
/// computed one element at a time.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `digamma` for `n = 0`, and within 4 ULP for odd orders. Even orders are within
/// 4 ULP of the larger of the result and `polygamma(1 - x, n)`.
///
/// [`op::polygamma`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn polygamma<'a>(x: impl Into<Input<'a>>, n: i64) -> Result<Tensor> {
    op::polygamma(x, n).run()
}

/// Whether each element is zero, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::logical_not`] gives the [`Call`](crate::Call), for plans.
pub fn logical_not<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::logical_not(x).run()
}

/// A copy with numbers in place of NaN and the infinities.
///
/// The infinities become the dtype's largest and lowest numbers unless others are given. What is
/// replaced has a gradient of zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::nan_to_num`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn nan_to_num<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::nan_to_num(x).run()
}

/// The logarithm of each element to the base 2.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP, and exact at powers of two.
///
/// [`op::log2`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn log2<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::log2(x).run()
}

/// x where that is positive, and negative_slope \* x elsewhere.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 1.5 ULP.
///
/// `negative_slope`: float.
///
/// [`op::leaky_relu`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn leaky_relu<'a>(x: impl Into<Input<'a>>, negative_slope: f64) -> Result<Tensor> {
    op::leaky_relu(x).negative_slope(negative_slope).run()
}

/// leaky_relu with a slope that is learned.
///
/// `weight` has one element, or is a vector with one for each channel: each slice along axis 1.
///
/// Inputs: `x` (dense); `weight` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::prelu`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn prelu<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Result<Tensor> {
    op::prelu(x, weight).run()
}

/// 1 / (1 + exp(-x)).
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3 ULP.
///
/// [`op::sigmoid`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sigmoid<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::sigmoid(x).run()
}

/// x \* sigmoid(x).
///
/// Minus infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP, or `abs(x)` times the smallest positive number.
///
/// [`op::silu`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn silu<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::silu(x).run()
}

/// log(1 + exp(beta \* x)) / beta, and x itself where beta \* x is above the threshold.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP, once `beta * x` is rounded.
///
/// [`op::softplus`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn softplus<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::softplus(x).run()
}

/// x times the normal distribution function of x.
///
/// `approximate="tanh"` gives `x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x**3)))`. Minus
/// infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 7.5 ULP. The `tanh` form is within 4 ULP or `eps` of its own formula.
///
/// `approximate`: none, tanh.
///
/// [`op::gelu`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn gelu<'a>(x: impl Into<Input<'a>>, approximate: Approximate) -> Result<Tensor> {
    op::gelu(x).approximate(approximate).run()
}

/// x - log(sum(exp(x))) along an axis.
///
/// Nothing overflows, and minus infinity stays. A line that has NaN or infinity, or nothing but
/// minus infinity, gives NaN, as in PyTorch.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(24 + 2 * abs(result)) * eps`.
///
/// `axis`: int.
///
/// [`op::log_softmax`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn log_softmax<'a>(x: impl Into<Input<'a>>, axis: i64) -> Result<Tensor> {
    op::log_softmax(x).axis(axis).run()
}

/// The cross entropy between sigmoid(input) and the probabilities in target.
///
/// Each element's loss is `weight * (pos_weight * target * softplus(-input) + (1 - target) *
/// softplus(input))`, which does not overflow. `target` has the shape of `input`, and both weights
/// broadcast to it. The mean divides by the number of elements.
///
/// Inputs: `input` (dense); `target` (dense); `weight` (dense); `pos_weight` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: For targets in \[0, 1\] and weights of 0 or more, each element's loss is within a
/// relative `8 * eps` until it underflows, and their sum or mean within `48 * eps`.
///
/// [`op::binary_cross_entropy_with_logits`] gives the [`Call`](crate::Call), for the other options,
/// plans and gradients.
pub fn binary_cross_entropy_with_logits<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Result<Tensor> {
    op::binary_cross_entropy_with_logits(input, target).run()
}

/// The squared difference between input and target.
///
/// `target` has the shape of `input`. The mean of nothing is NaN.
///
/// Inputs: `input` (dense); `target` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Each element's loss is within a relative `8 * eps` until it underflows, and their sum
/// or mean within `48 * eps`.
///
/// [`op::mse_loss`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn mse_loss<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Result<Tensor> {
    op::mse_loss(input, target).run()
}

/// A loss that is quadratic in the difference up to delta, and linear beyond.
///
/// With `d = abs(input - target)`, each element's loss is `d * d / 2` up to `delta`, and `delta *
/// (d - delta / 2)` beyond. `target` has the shape of `input`. The mean of nothing is NaN.
///
/// Inputs: `input` (dense); `target` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Each element's loss is within a relative `8 * eps` until it underflows, and their sum
/// or mean within `48 * eps`.
///
/// [`op::huber_loss`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn huber_loss<'a>(input: impl Into<Input<'a>>, target: impl Into<Input<'a>>) -> Result<Tensor> {
    op::huber_loss(input, target).run()
}

/// One step of stochastic gradient descent, which updates param and velocity in place.
///
/// The options mean what they do in `torch.optim.SGD`. A `momentum` other than 0 needs `velocity`,
/// which starts as zeros and is otherwise left alone. PyTorch's first step sets the velocity to the
/// gradient, with no dampening: so does a call with `step=1`. Without `dampening`, `step` can be
/// left out. For a 16-bit `param`, `velocity` may be float32.
///
/// Inputs: `param` (dense, updated in place); `grad` (dense, which may be 16-bit beside float32);
/// `velocity` (dense, updated in place). Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `8 * eps` of the largest term of each update.
///
/// `lr`: float.
///
/// [`op::sgd_step`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn sgd_step<'a>(param: impl Into<Output<'a>>, grad: impl Into<Input<'a>>, lr: impl Into<Number<'a, f64>>) -> Result<()> {
    op::sgd_step(param, grad).lr(lr).run()
}

/// One step of RMSprop, which updates param and its averages in place.
///
/// The options mean what they do in `torch.optim.RMSprop`. A `momentum` other than 0 needs
/// `momentum_buffer`, which is otherwise left alone, and `centered` goes with `grad_avg`. These and
/// `square_avg` start as zeros. A centered variance that rounding makes negative counts as 0. For a
/// 16-bit `param` all three may be float32, and should be, as for `adam_step`.
///
/// Inputs: `param` (dense, updated in place); `grad` (dense, which may be 16-bit beside float32);
/// `square_avg` (dense, updated in place); `momentum_buffer` (dense, updated in place); `grad_avg`
/// (dense, updated in place). Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `8 * eps` of the largest term of each update. With `centered`, the error of the
/// step grows by the ratio of `square_avg` to the variance.
///
/// `lr`: float.
///
/// [`op::rmsprop_step`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn rmsprop_step<'a>(param: impl Into<Output<'a>>, grad: impl Into<Input<'a>>, square_avg: impl Into<Output<'a>>, lr: impl Into<Number<'a, f64>>) -> Result<()> {
    op::rmsprop_step(param, grad, square_avg).lr(lr).run()
}

/// The tensors joined along an axis, or flattened and joined if that is None.
///
/// They have one dtype and one rank, and the same extents on the other axes.
///
/// Inputs: `arrays` (dense, one or more). Dtypes: float16, bfloat16, float32, float64, int32,
/// int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::concatenate`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn concatenate<'a>(arrays: impl IntoIterator<Item = impl Into<Input<'a>>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::concatenate(arrays).axis(axis).run()
}

/// A copy with more elements before and after each axis.
///
/// `pad_width` is one width, one pair of widths before and after, or a pair for each axis. The
/// modes are those of `numpy.pad`. `constant_values` is one number, converted as `astype` does. It
/// must fit an integer dtype, and in int64 be below 2⁵³ in size or one of the two limits.
///
/// Inputs: `array` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
/// It has a gradient.
///
/// Accuracy: Exact.
///
/// `mode`: constant, edge, reflect, symmetric, wrap.
///
/// [`op::pad`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn pad<'a>(array: impl Into<Input<'a>>, pad_width: impl Into<Ints>, mode: PadMode) -> Result<Tensor> {
    op::pad(array, pad_width).mode(mode).run()
}

/// A copy whose elements are shifted along some axes, or in row-major order, and wrap around.
///
/// `shift` and `axis` have the same length, or one of them has one item.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: ints.
///
/// [`op::roll`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn roll<'a>(a: impl Into<Input<'a>>, shift: impl Into<Ints>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::roll(a, shift).axis(axis).run()
}

/// A copy of each matrix with zeros above diagonal k.
///
/// The matrices are the last two axes. A vector stands for each row of a square matrix.
///
/// Inputs: `m` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// `k`: int.
///
/// [`op::tril`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn tril<'a>(m: impl Into<Input<'a>>, k: i64) -> Result<Tensor> {
    op::tril(m).k(k).run()
}

/// A copy of each matrix with zeros below diagonal k, under the rules of tril.
///
/// Inputs: `m` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// `k`: int.
///
/// [`op::triu`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn triu<'a>(m: impl Into<Input<'a>>, k: i64) -> Result<Tensor> {
    op::triu(m).k(k).run()
}

/// From each line along an axis, the elements at that line's own indices.
///
/// `indices` has the rank of `arr`, and their other axes broadcast. With `axis=None` it is a
/// vector, and `arr` is flattened. Negative indices count from the end.
///
/// Inputs: `arr` (dense); `indices` (int32 or int64). Dtypes: float16, bfloat16, float32, float64,
/// int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::take_along_axis`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn take_along_axis<'a>(arr: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::take_along_axis(arr, indices).axis(axis).run()
}

/// The k largest or smallest elements along an axis, in order, and their int64 indices.
///
/// Of equal elements the first comes first, and zeros of either sign are equal. NaN is larger than
/// any number.
///
/// Inputs: `x` (dense). Results: values, indices. Dtypes: float16, bfloat16, float32, float64,
/// int32, int64, uint8. It has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::topk`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn topk<'a>(x: impl Into<Input<'a>>, k: i64, axis: i64) -> Result<[Tensor; 2]> {
    op::topk(x, k).axis(axis).run()
}

/// A copy of x with values added at the given indices along an axis.
///
/// Each index names a slice, and `values` broadcasts to the shape of `take(x, indices, axis)`, as
/// in `numpy.add.at` and `torch.index_add`. But if `indices` has the rank of `x`, and `values` no
/// more, each index names an element, and both broadcast to the shape of `take_along_axis(x,
/// indices, axis)`, as in `numpy.put_along_axis`. That is `torch.scatter_add` where `indices` spans
/// the other axes. Negative indices count from the end. Repeated ones add up in their order, and
/// floats in float64.
///
/// Inputs: `x` (dense); `indices` (int32 or int64); `values` (dense, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: As for `sum`.
///
/// [`op::scatter_add`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn scatter_add<'a>(x: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, values: impl Into<Input<'a>>) -> Result<Tensor> {
    op::scatter_add(x, indices, values).run()
}

/// activation(x @ weight.T + bias), in one pass over the result.
///
/// `x` has shape `[..., in]`, `weight` has `[out, in]` and `bias` has `[out]`. A plan keeps a
/// constant `weight` packed.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `matmul` with the bias as one more term, and then that of the activation.
///
/// `bias`: dense, which may be 16-bit beside float32.
///
/// [`op::linear`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn linear<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::linear(x, weight).bias(bias).run()
}

/// The mean over some axes, or over all.
///
/// The mean of nothing is NaN.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(min(k, 1024) + 1) * eps * mean(abs(terms))` for means of k terms.
///
/// `axis`: ints.
///
/// [`op::mean`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn mean<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::mean(a).axis(axis).run()
}

/// The product over some axes, or over all.
///
/// Floats are multiplied in float64. Integers and bools give int64, which wraps. The gradient is
/// right where elements are zero.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Within a relative `k * eps` for products of k factors.
///
/// `axis`: ints.
///
/// [`op::prod`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn prod<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::prod(a).axis(axis).run()
}

/// The largest element over some axes, or over all.
///
/// NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: ints.
///
/// [`op::max`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn max<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::max(a).axis(axis).run()
}

/// The smallest element, under the rules of max.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: ints.
///
/// [`op::min`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn min<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::min(a).axis(axis).run()
}

/// The int64 position of the smallest element, under the rules of argmax.
///
/// NaN counts as the smallest.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::argmin`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn argmin<'a>(a: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::argmin(a).axis(axis).run()
}

/// The variance over some axes, or over all, with the divisor k - ddof for k elements.
///
/// The squares are those of the distances from the mean, in float64, so nothing cancels.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within a relative `(min(k, 1024) + 4) * eps`, plus the square of the bound of `mean`
/// in float64.
///
/// `axis`: ints.
///
/// [`op::var`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn var<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::var(a).axis(axis).run()
}

/// The square root of var.
///
/// The gradient is zero where the result is, as in PyTorch.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `var`, before the root.
///
/// `axis`: ints.
///
/// [`op::std`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn std<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::std(a).axis(axis).run()
}

/// The logarithm of the sum of the exponentials over some axes, or over all.
///
/// Nothing overflows. That of nothing is minus infinity.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(min(k, 1024) + 4 + abs(result)) * eps` for k elements.
///
/// `axis`: ints.
///
/// [`op::logsumexp`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn logsumexp<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::logsumexp(a).axis(axis).run()
}

/// activation(the cross-correlation of sequences with filters + bias).
///
/// `conv2d` with one axis less: `x` is `[N, C, L]` or `[C, L]`, and `weight` is `[O, C / groups,
/// K]`. `padding` is one number, or `(left, right)`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `linear`, with a window's elements as the terms.
///
/// `bias`: dense, which may be 16-bit beside float32.
///
/// [`op::conv1d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn conv1d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::conv1d(x, weight).bias(bias).run()
}

/// activation(the cross-correlation of images with filters + bias).
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`, `weight` is `[O, C / groups, KH, KW]` and `bias` is `[O]`.
/// `padding` adds zeros: one number, `(rows, columns)`, `((top, bottom), (left, right))`, or at
/// stride 1 `"same"`. The result is channels-last if `x` is, which is the faster order. A plan
/// keeps a constant `weight` packed or transformed.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `linear`, with a window's elements as the terms. Where Winograd's method
/// applies, within `512 * eps * sum(abs(weight[o]))` times the largest `abs(x)` in the output's own
/// window, and the bias's rounding; so a window of zeros gives exactly the bias. The gradient of
/// `x` likewise, with the cotangent's windows. That of `weight` is within `512 * eps *
/// sum(abs(term))`, where both factors of a term count as their pixel's largest channel.
///
/// `bias`: dense, which may be 16-bit beside float32.
///
/// [`op::conv2d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn conv2d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::conv2d(x, weight).bias(bias).run()
}

/// activation(the transpose of conv2d's linear map, applied to x + bias).
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`, `weight` is `[C, O / groups, KH, KW]` and `bias` is `[O]`.
/// `padding` crops the result, and `output_padding`, which is less than the stride or the dilation,
/// extends it at the bottom and on the right. Orders and plans are as for `conv2d`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `conv2d`.
///
/// `bias`: dense, which may be 16-bit beside float32.
///
/// [`op::conv_transpose2d`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn conv_transpose2d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::conv_transpose2d(x, weight).bias(bias).run()
}

/// The largest element of each window of images.
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`. The stride is the window's size unless it is given.
/// `padding` is written as for `conv2d`, is smaller than the window, and never wins. With
/// `ceil_mode`, a last window may reach past it. NaN counts as the largest; of equal elements the
/// first gets the gradient.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// `stride`: ints.
///
/// [`op::max_pool2d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn max_pool2d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<Tensor> {
    op::max_pool2d(x, kernel_size).stride(stride).run()
}

/// The mean of each window of images.
///
/// The windows are those of `max_pool2d`. Padding counts as zeros unless `count_include_pad` is
/// false. `divisor_override` stands in for the count.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `(KH + KW) * eps` of the mean of the magnitudes, for a window of KH x KW.
///
/// `stride`: ints.
///
/// [`op::avg_pool2d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn avg_pool2d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<Tensor> {
    op::avg_pool2d(x, kernel_size).stride(stride).run()
}

/// Images at another size.
///
/// `x` is `[N, C, H, W]`, or for `nearest` also `[N, C, L]`. Give either `size` or `scale_factor`,
/// as one number or one for each axis. `align_corners` is for `bilinear` only. Pixels are placed as
/// in PyTorch, with no antialiasing. For `nearest` at a fractional factor its kernels disagree, and
/// this follows the channels-last one.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: `nearest` is exact, and `bilinear` within `4 * eps` of the same mix of the magnitudes.
///
/// `size`: ints.
///
/// [`op::interpolate`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn interpolate<'a>(x: impl Into<Input<'a>>, size: impl Into<Ints>) -> Result<Tensor> {
    op::interpolate(x).size(size).run()
}

/// The rows of a table that indices name.
///
/// `weight` is `[rows, width]`, and each index is in `[0, rows)`. The row `padding_idx`, which may
/// count from the end, gets a gradient of zero. The gradient is dense.
///
/// Inputs: `indices` (int32 or int64); `weight` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Exact; the gradient's sums are those of `scatter_add`.
///
/// [`op::embedding`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn embedding<'a>(indices: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Result<Tensor> {
    op::embedding(indices, weight).run()
}

/// softmax(scale \* q @ k.mT + mask) @ v, in memory linear in the sequences' lengths.
///
/// `q` is `[..., L, D]`, `k` is `[..., S, D]` and `v` is `[..., S, E]`; their leading axes
/// broadcast, and `mask` broadcasts to those and `[L, S]`. In a bool mask true attends; a
/// floating-point one is added. `causal` lets query i see the keys up to `i + S - L`, so the last
/// sees all. A query with nothing to attend to gives zeros. `scale` is `1 / sqrt(D)` unless it is
/// given. A weight of zero still multiplies its row of `v`, so NaN there is not masked. `dropout_p`
/// needs a `seed`, and drops the weights that `dropout` would drop of the whole matrix.
///
/// Inputs: `q` (dense); `k` (dense); `v` (dense); `mask` (bool, or dense). Dtypes: float16,
/// bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of the two `matmul` and the `softmax`, one after the other.
///
/// `mask`: bool, or dense.
///
/// [`op::attention`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn attention<'a>(q: impl Into<Input<'a>>, k: impl Into<Input<'a>>, v: impl Into<Input<'a>>, mask: impl Into<Input<'a>>) -> Result<Tensor> {
    op::attention(q, k, v).mask(mask).run()
}

/// Each channel normalised by its mean and variance over the batch, then scaled and shifted.
///
/// `x` is `[N, C, ...]`; `weight`, `bias`, `mean` and `var` are `[C]`. `var` is biased: running
/// statistics take `var * n / (n - 1)` for n elements a channel. The statistics of an empty batch
/// are NaN.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Results: y, mean, var. Dtypes: float16,
/// bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `64 * eps` of a channel's largest normalised element or of 1, times `weight`,
/// however large the mean is beside the deviation; in float64, the mean's own rounding adds to
/// that. Squares do not overflow.
///
/// `weight`: dense. `bias`: dense.
///
/// [`op::batch_norm`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn batch_norm<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<[Tensor; 3]> {
    op::batch_norm(x).weight(weight).bias(bias).run()
}

/// (x - mean) / sqrt(var + eps) \* weight + bias, for each channel.
///
/// `x` is `[N, C, ...]`, and the others are `[C]`. `weight` and `bias` may be None.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense); `mean` (dense); `var` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within `2 * eps` of the sum of the two terms' magnitudes.
///
/// [`op::batch_norm_inference`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn batch_norm_inference<'a>(x: impl Into<Input<'a>>, mean: impl Into<Input<'a>>, var: impl Into<Input<'a>>) -> Result<Tensor> {
    op::batch_norm_inference(x, mean, var).run()
}

/// Each line along the last axis normalised by its mean and variance, then scaled and shifted.
///
/// `weight` and `bias` are vectors as long as that axis.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `batch_norm`, for each line.
///
/// `weight`: dense. `bias`: dense.
///
/// [`op::layer_norm`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn layer_norm<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::layer_norm(x).weight(weight).bias(bias).run()
}

/// x / sqrt(mean(x \* x) + eps) \* weight, along the last axis.
///
/// `weight` is a vector as long as that axis.
///
/// Inputs: `x` (dense); `weight` (dense). Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Within `64 * eps` of each element. Squares do not overflow.
///
/// `weight`: dense.
///
/// [`op::rms_norm`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn rms_norm<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Result<Tensor> {
    op::rms_norm(x).weight(weight).run()
}

/// Each element as it is.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::positive`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn positive<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::positive(x).run()
}

/// The logarithm of each element to the base 10.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
///
/// [`op::log10`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn log10<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::log10(x).run()
}

/// The hyperbolic sine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::sinh`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sinh<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::sinh(x).run()
}

/// The hyperbolic cosine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::cosh`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn cosh<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::cosh(x).run()
}

/// The inverse sine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP.
///
/// [`op::arcsin`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arcsin<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arcsin(x).run()
}

/// The inverse cosine of each element, in radians.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4.5 ULP.
///
/// [`op::arccos`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arccos<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arccos(x).run()
}

/// The inverse hyperbolic sine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::arcsinh`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arcsinh<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arcsinh(x).run()
}

/// The inverse hyperbolic cosine of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::arccosh`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arccosh<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arccosh(x).run()
}

/// The inverse hyperbolic tangent of each element.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::arctanh`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arctanh<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arctanh(x).run()
}

/// 1 - erf(x), accurate where that is small.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 9 ULP.
///
/// [`op::erfc`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn erfc<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::erfc(x).run()
}

/// The inverse of erf.
///
/// 1 and -1 give infinities, and anything beyond them NaN.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 7 ULP.
///
/// [`op::erfinv`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn erfinv<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::erfinv(x).run()
}

/// The largest whole number that is not above each element.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::floor`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn floor<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::floor(x).run()
}

/// The smallest whole number that is not below each element.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::ceil`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn ceil<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::ceil(x).run()
}

/// Each element without its fraction.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::trunc`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn trunc<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::trunc(x).run()
}

/// The whole number nearest to each element, and of two the even one.
///
/// Integers stay as they are. The gradient is zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::rint`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn rint<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::rint(x).run()
}

/// The quotient rounded down, with broadcasting.
///
/// As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself. The
/// gradient is zero.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Exact while the quotient is below `1 / eps` in size, and within 2 ULP beyond.
///
/// [`op::floor_divide`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn floor_divide<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::floor_divide(a, b).run()
}

/// What floor_divide leaves over, with the sign of b.
///
/// An integer over zero leaves 0, and a float NaN.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: Correctly rounded.
///
/// [`op::remainder`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn remainder<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::remainder(a, b).run()
}

/// Whether each element is NaN, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::isnan`] gives the [`Call`](crate::Call), for plans.
pub fn isnan<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::isnan(x).run()
}

/// Whether each element is an infinity, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::isinf`] gives the [`Call`](crate::Call), for plans.
pub fn isinf<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::isinf(x).run()
}

/// Whether each element is neither NaN nor an infinity, as bools.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::isfinite`] gives the [`Call`](crate::Call), for plans.
pub fn isfinite<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::isfinite(x).run()
}

/// Whether each element has a minus sign, as bools.
///
/// Minus zero has one.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::signbit`] gives the [`Call`](crate::Call), for plans.
pub fn signbit<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::signbit(x).run()
}

/// The magnitude of a with the sign of b, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::copysign`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn copysign<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::copysign(a, b).run()
}

/// The number that follows a in the direction of b, with broadcasting.
///
/// The gradient is that of `a`.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::nextafter`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn nextafter<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::nextafter(a, b).run()
}

/// The angle of the point (b, a), in radians, with broadcasting.
///
/// Special values follow C's `atan2`. The gradient at the origin is zero.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Within 4 ULP.
///
/// [`op::arctan2`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn arctan2<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::arctan2(a, b).run()
}

/// sqrt(a \* a + b \* b) with no overflow on the way, with broadcasting.
///
/// An infinity wins over NaN. The gradient at the origin is zero.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
///
/// [`op::hypot`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn hypot<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::hypot(a, b).run()
}

/// log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: Within `4 * eps` of the larger of `abs(max(a, b))` and the result.
///
/// [`op::logaddexp`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn logaddexp<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::logaddexp(a, b).run()
}

/// The bits that both elements have, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::bitwise_and`] gives the [`Call`](crate::Call), for plans.
pub fn bitwise_and<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::bitwise_and(a, b).run()
}

/// The bits that either element has, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::bitwise_or`] gives the [`Call`](crate::Call), for plans.
pub fn bitwise_or<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::bitwise_or(a, b).run()
}

/// The bits that just one of the elements has, with broadcasting.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::bitwise_xor`] gives the [`Call`](crate::Call), for plans.
pub fn bitwise_xor<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::bitwise_xor(a, b).run()
}

/// Each element with all its bits flipped; of bools, logical_not.
///
/// Inputs: `x` (dense). Dtypes: int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::invert`] gives the [`Call`](crate::Call), for plans.
pub fn invert<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::invert(x).run()
}

/// The bits of a moved b places up, with broadcasting.
///
/// A shift that is negative, or at least the dtype's width, gives 0.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
///
/// [`op::left_shift`] gives the [`Call`](crate::Call), for plans.
pub fn left_shift<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::left_shift(a, b).run()
}

/// The bits of a moved b places down, with broadcasting.
///
/// The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.
///
/// Inputs: `a` (dense, or a number); `b` (dense, or a number). Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
///
/// [`op::right_shift`] gives the [`Call`](crate::Call), for plans.
pub fn right_shift<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::right_shift(a, b).run()
}

/// x where that is positive, and alpha \* (exp(x) - 1) elsewhere.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3.5 ULP.
///
/// [`op::elu`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn elu<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::elu(x).run()
}

/// x \* tanh(softplus(x)).
///
/// Minus infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 6 ULP, or `abs(x)` times the smallest positive number.
///
/// [`op::mish`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn mish<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::mish(x).run()
}

/// clip(x / 6 + 1 / 2, 0, 1).
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 2 ULP.
///
/// [`op::hardsigmoid`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn hardsigmoid<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::hardsigmoid(x).run()
}

/// x \* hardsigmoid(x).
///
/// Minus infinity gives zero.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Within 3 ULP.
///
/// [`op::hardswish`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn hardswish<'a>(x: impl Into<Input<'a>>) -> Result<Tensor> {
    op::hardswish(x).run()
}

/// A tensor of one value.
///
/// Without a `dtype`, the value decides: bool, int64 or float64. It is converted as `astype` does,
/// but an integer must fit.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Correctly rounded.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::full`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn full<'a>(shape: impl Into<Ints>, fill_value: impl Into<Scalar<'a>>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::full(shape, fill_value).dtype(dtype).run()
}

/// A tensor of zeros, by default in float64.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::zeros`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn zeros(shape: impl Into<Ints>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::zeros(shape).dtype(dtype).run()
}

/// A tensor of ones, by default in float64.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::ones`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn ones(shape: impl Into<Ints>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::ones(shape).dtype(dtype).run()
}

/// full with the shape, memory order and device of a tensor, and by default its dtype.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Correctly rounded.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::full_like`] gives the [`Call`](crate::Call), for plans.
pub fn full_like<'a>(a: impl Into<Input<'a>>, fill_value: impl Into<Scalar<'a>>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::full_like(a, fill_value).dtype(dtype).run()
}

/// full_like with zeros.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::zeros_like`] gives the [`Call`](crate::Call), for plans.
pub fn zeros_like<'a>(a: impl Into<Input<'a>>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::zeros_like(a).dtype(dtype).run()
}

/// full_like with ones.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::ones_like`] gives the [`Call`](crate::Call), for plans.
pub fn ones_like<'a>(a: impl Into<Input<'a>>, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::ones_like(a).dtype(dtype).run()
}

/// The vector start, start + step, ... that ends before stop.
///
/// With `start` alone it counts from 0 to that. Without a `dtype` it is int64 if all three are
/// integers, and otherwise float64. Integers must fit the dtype.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8.
///
/// Accuracy: Integers are exact, and floats within `2 * eps` of the larger end.
///
/// [`op::arange`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn arange<'a>(start: impl Into<Scalar<'a>>) -> Result<Tensor> {
    op::arange(start).run()
}

/// num evenly spaced numbers from start to stop, by default in float64.
///
/// Without `endpoint`, `stop` is left out. An integer dtype rounds them down.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8.
///
/// Accuracy: Within `2 * eps` of the larger end; the ends themselves are correctly rounded.
///
/// `num`: int.
///
/// [`op::linspace`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn linspace(start: f64, stop: f64, num: i64) -> Result<Tensor> {
    op::linspace(start, stop).num(num).run()
}

/// An N x M matrix with ones on diagonal k, by default square and in float64.
///
/// Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `dtype`: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// [`op::eye`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn eye(n: i64, dtype: impl Into<Option<DType>>) -> Result<Tensor> {
    op::eye(n).dtype(dtype).run()
}

/// Random numbers in \[low, high), by default in float64.
///
/// Each element of a random op depends only on the seed and its row-major position, through the
/// Threefry generator. So it has the same bits on any number of threads, and calls with one seed
/// are not independent. Without a `size` the result has rank 0.
///
/// Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `2 * eps` of the larger end of the same draw in exact arithmetic.
///
/// `size`: ints.
///
/// [`op::uniform`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn uniform<'a>(seed: impl Into<Number<'a, i64>>, size: impl Into<Ints>) -> Result<Tensor> {
    op::uniform(seed).size(size).run()
}

/// Normally distributed numbers with mean loc and deviation scale, by default in float64.
///
/// They are seeded as for `uniform`, and lie within 6.8 deviations of the mean.
///
/// Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: Within `64 * eps * (abs(loc) + scale)` of the same draw in exact arithmetic, or for a
/// draw very near `loc` within `sqrt(eps) * scale`.
///
/// `size`: ints.
///
/// [`op::normal`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn normal<'a>(seed: impl Into<Number<'a, i64>>, size: impl Into<Ints>) -> Result<Tensor> {
    op::normal(seed).size(size).run()
}

/// Random integers in \[low, high), by default in int64.
///
/// With `low` alone they are in `[0, low)`. They are seeded as for `uniform`.
///
/// Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
///
/// `size`: ints.
///
/// [`op::randint`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn randint<'a>(low: impl Into<Number<'a, i64>>, seed: impl Into<Number<'a, i64>>, size: impl Into<Ints>) -> Result<Tensor> {
    op::randint(low, seed).size(size).run()
}

/// 1 with probability p and otherwise 0, by default in the shape and dtype of p.
///
/// `p` broadcasts to `size`. The draws are seeded as for `uniform`. On a GPU the call waits until a
/// tensor of probabilities has been checked.
///
/// Inputs: `p` (dense, or a number). Dtypes: float16, bfloat16, float32, float64.
///
/// Accuracy: `p` counts to 24 bits after the point, or in float64 to 53.
///
/// `size`: ints.
///
/// [`op::bernoulli`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn bernoulli<'a>(p: impl Into<Input<'a>>, seed: impl Into<Number<'a, i64>>, size: impl Into<Ints>) -> Result<Tensor> {
    op::bernoulli(p, seed).size(size).run()
}

/// How often each class comes up in n trials, as int64.
///
/// The last axis of `pvals` has the weights of the classes, which need not add up to 1. Its other
/// axes broadcast to `size`. To draw one class, take the `argmax` of one trial. The draws are
/// seeded as for `uniform`.
///
/// Inputs: `pvals` (dense). Dtypes: float16, bfloat16, float32, float64.
///
/// [`op::multinomial`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn multinomial<'a>(n: impl Into<Number<'a, i64>>, pvals: impl Into<Input<'a>>, seed: impl Into<Number<'a, i64>>) -> Result<Tensor> {
    op::multinomial(n, pvals, seed).run()
}

/// The int64 numbers from 0 to x - 1 in a random order.
///
/// It is seeded as for `uniform`. In Python `x` may be an array, whose rows are then shuffled into
/// a copy.
///
/// Dtypes: int32, int64, uint8.
///
/// Accuracy: Exact.
///
/// [`op::permutation`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn permutation<'a>(x: i64, seed: impl Into<Number<'a, i64>>) -> Result<Tensor> {
    op::permutation(x, seed).run()
}

/// The running sums along an axis, or of the flattened tensor.
///
/// Integers and bools give int64, which wraps. On the CPU floats are added in float64.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Within `k * eps * sum(abs(terms))` for sums of k terms.
///
/// `axis`: int.
///
/// [`op::cumsum`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn cumsum<'a>(a: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::cumsum(a).axis(axis).run()
}

/// The running products, under the rules of cumsum.
///
/// The gradient is right where elements are zero.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Within a relative `k * eps` for products of k factors.
///
/// `axis`: int.
///
/// [`op::cumprod`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn cumprod<'a>(a: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::cumprod(a).axis(axis).run()
}

/// Whether some element is other than zero, over some axes or over all.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `axis`: ints.
///
/// [`op::any`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn any<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::any(a).axis(axis).run()
}

/// Whether every element is other than zero, over some axes or over all.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `axis`: ints.
///
/// [`op::all`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn all<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::all(a).axis(axis).run()
}

/// How many elements are other than zero, over some axes or over all, as int64.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `axis`: ints.
///
/// [`op::count_nonzero`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn count_nonzero<'a>(a: impl Into<Input<'a>>, axis: impl Into<Ints>) -> Result<Tensor> {
    op::count_nonzero(a).axis(axis).run()
}

/// A copy with each line along an axis in ascending order, or flattened if that is None.
///
/// Equal elements keep their order, zeros of either sign are equal, and NaN comes last.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It
/// has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::sort`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn sort<'a>(a: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::sort(a).axis(axis).run()
}

/// The int64 positions that sort takes its elements from.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::argsort`] gives the [`Call`](crate::Call), for plans.
pub fn argsort<'a>(a: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::argsort(a).axis(axis).run()
}

/// The int64 positions in a sorted vector at which each element of v would keep it sorted.
///
/// The order is that of `sort`. `side` chooses the first such position or the last.
///
/// Inputs: `a` (dense); `v` (dense, or a number). Dtypes: float16, bfloat16, float32, float64,
/// int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// `side`: left, right.
///
/// [`op::searchsorted`] gives the [`Call`](crate::Call), for plans.
pub fn searchsorted<'a>(a: impl Into<Input<'a>>, v: impl Into<Input<'a>>, side: Side) -> Result<Tensor> {
    op::searchsorted(a, v).side(side).run()
}

/// The int64 indices of the elements that are not zero, with a row for each axis.
///
/// They come in row-major order. In Python the rows are a tuple, as in NumPy. A compiled function
/// is recorded again whenever other elements are zero.
///
/// Inputs: `a` (dense). Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::nonzero`] gives the [`Call`](crate::Call), for plans.
pub fn nonzero<'a>(a: impl Into<Input<'a>>) -> Result<Tensor> {
    op::nonzero(a).run()
}

/// The distinct elements of the flattened tensor, sorted.
///
/// All NaN count as one. The int64 results are the first position of each value, for each element
/// the position of its value, and how often each value occurs. Those that are not asked for are
/// empty, and Python leaves them out, as NumPy does. A compiled function is recorded again whenever
/// an element changes.
///
/// Inputs: `ar` (dense). Results: values, index, inverse, counts. Dtypes: float16, bfloat16,
/// float32, float64, int32, int64, uint8, bool.
///
/// Accuracy: Exact.
///
/// [`op::unique`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn unique<'a>(ar: impl Into<Input<'a>>) -> Result<[Tensor; 4]> {
    op::unique(ar).run()
}

/// A copy of x with values combined into it at the given indices along an axis.
///
/// Indices and values are as for `scatter_add`. Without `include_self`, an element that gets values
/// forgets its own; one that gets none always keeps it. NaN wins a maximum or minimum, and equal
/// elements share its gradient evenly. The mean of integers is rounded down.
///
/// Inputs: `x` (dense); `indices` (int32 or int64); `values` (dense, or a number). Dtypes: float16,
/// bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
///
/// Accuracy: As for `sum`, `mean`, `max`, `min` and `prod`.
///
/// [`op::scatter_reduce`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn scatter_reduce<'a>(x: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, values: impl Into<Input<'a>>, reduce: Combination) -> Result<Tensor> {
    op::scatter_reduce(x, indices, values, reduce).run()
}

/// A copy of arr with values written where take_along_axis would read.
///
/// `indices` and `values` broadcast to the lines of `arr`. Of repeated indices the last wins.
/// Unlike NumPy's, it changes `arr` only if that is given as `out` too, and then touches just those
/// elements.
///
/// Inputs: `arr` (dense); `indices` (int32 or int64); `values` (dense, or a number). Dtypes:
/// float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Exact.
///
/// `axis`: int.
///
/// [`op::put_along_axis`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn put_along_axis<'a>(arr: impl Into<Input<'a>>, indices: impl Into<Input<'a>>, values: impl Into<Input<'a>>, axis: impl Into<Option<i64>>) -> Result<Tensor> {
    op::put_along_axis(arr, indices, values).axis(axis).run()
}

/// max_pool2d with one axis less.
///
/// `x` is `[N, C, L]` or `[C, L]`. `padding` is one number, or `(left, right)`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// `stride`: ints.
///
/// [`op::max_pool1d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn max_pool1d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<Tensor> {
    op::max_pool1d(x, kernel_size).stride(stride).run()
}

/// max_pool2d with one axis more.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. `padding` is one number, one for each axis, or six:
/// before and after each.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// `stride`: ints.
///
/// [`op::max_pool3d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn max_pool3d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<Tensor> {
    op::max_pool3d(x, kernel_size).stride(stride).run()
}

/// avg_pool2d with one axis less.
///
/// `x` is `[N, C, L]` or `[C, L]`. `padding` is one number, or `(left, right)`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
///
/// `stride`: ints.
///
/// [`op::avg_pool1d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn avg_pool1d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<Tensor> {
    op::avg_pool1d(x, kernel_size).stride(stride).run()
}

/// avg_pool2d with one axis more.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. `padding` is one number, one for each axis, or six:
/// before and after each.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`, with the third side added.
///
/// `stride`: ints.
///
/// [`op::avg_pool3d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn avg_pool3d<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<Tensor> {
    op::avg_pool3d(x, kernel_size).stride(stride).run()
}

/// max_pool1d, and the int64 position of each winner in its sequence.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// `stride`: ints.
///
/// [`op::max_pool1d_with_indices`] gives the [`Call`](crate::Call), for the other options, plans
/// and gradients.
pub fn max_pool1d_with_indices<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<[Tensor; 2]> {
    op::max_pool1d_with_indices(x, kernel_size).stride(stride).run()
}

/// max_pool2d, and the int64 position of each winner in its flattened plane.
///
/// A window that dilation leaves no pixel gives -1. In Python the plain op does this with
/// `return_indices=True`.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// `stride`: ints.
///
/// [`op::max_pool2d_with_indices`] gives the [`Call`](crate::Call), for the other options, plans
/// and gradients.
pub fn max_pool2d_with_indices<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<[Tensor; 2]> {
    op::max_pool2d_with_indices(x, kernel_size).stride(stride).run()
}

/// max_pool3d, and the int64 position of each winner in its flattened volume.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// `stride`: ints.
///
/// [`op::max_pool3d_with_indices`] gives the [`Call`](crate::Call), for the other options, plans
/// and gradients.
pub fn max_pool3d_with_indices<'a>(x: impl Into<Input<'a>>, kernel_size: impl Into<Ints>, stride: impl Into<Ints>) -> Result<[Tensor; 2]> {
    op::max_pool3d_with_indices(x, kernel_size).stride(stride).run()
}

/// The mean of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
///
/// [`op::adaptive_avg_pool1d`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn adaptive_avg_pool1d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<Tensor> {
    op::adaptive_avg_pool1d(x, output_size).run()
}

/// The mean of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`. Of n windows on an axis of s pixels, number i reaches from
/// `floor(i * s / n)` up to `ceil((i + 1) * s / n)`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
///
/// [`op::adaptive_avg_pool2d`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn adaptive_avg_pool2d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<Tensor> {
    op::adaptive_avg_pool2d(x, output_size).run()
}

/// The mean of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `avg_pool2d`.
///
/// [`op::adaptive_avg_pool3d`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn adaptive_avg_pool3d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<Tensor> {
    op::adaptive_avg_pool3d(x, output_size).run()
}

/// The largest element of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, L]` or `[C, L]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::adaptive_max_pool1d`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn adaptive_max_pool1d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<Tensor> {
    op::adaptive_max_pool1d(x, output_size).run()
}

/// The largest element of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, H, W]` or `[C, H, W]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::adaptive_max_pool2d`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn adaptive_max_pool2d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<Tensor> {
    op::adaptive_max_pool2d(x, output_size).run()
}

/// The largest element of each of as many windows as output_size asks for.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`. The windows are those of `adaptive_avg_pool2d`.
///
/// Inputs: `x` (dense). Dtypes: float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Exact.
///
/// [`op::adaptive_max_pool3d`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn adaptive_max_pool3d<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<Tensor> {
    op::adaptive_max_pool3d(x, output_size).run()
}

/// conv_transpose2d with one axis less.
///
/// `x` is `[N, C, L]` or `[C, L]`, and `weight` is `[C, O / groups, K]`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `conv1d`.
///
/// `bias`: dense, which may be 16-bit beside float32.
///
/// [`op::conv_transpose1d`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn conv_transpose1d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::conv_transpose1d(x, weight).bias(bias).run()
}

/// conv2d with one axis more.
///
/// `x` is `[N, C, D, H, W]` or `[C, D, H, W]`, and `weight` is `[O, C / groups, KD, KH, KW]`.
/// `padding` is one number, one for each axis, or six: before and after each. It takes memory for
/// `KD` copies of `x`.
///
/// Inputs: `x` (dense, which may be 16-bit beside float32); `weight` (dense, which may be 16-bit
/// beside float32); `bias` (dense, which may be 16-bit beside float32). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: That of `conv2d`.
///
/// `bias`: dense, which may be 16-bit beside float32.
///
/// [`op::conv3d`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn conv3d<'a>(x: impl Into<Input<'a>>, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::conv3d(x, weight).bias(bias).run()
}

/// Scales the gradients in place so that their joint norm is at most max_norm, and returns the norm
/// that they had.
///
/// As in `torch.nn.utils.clip_grad_norm_`, the factor is `max_norm / (norm + 1e-6)` where that is
/// below 1. `norm_type` is a positive number or infinity. The norm of 16-bit floats is a float32.
///
/// Inputs: `grads` (dense, one or more, updated in place). Dtypes: float16, bfloat16, float32,
/// float64.
///
/// Accuracy: That of `sum`, on the powers of the elements.
///
/// [`op::clip_grad_norm`] gives the [`Call`](crate::Call), for the other options, plans.
pub fn clip_grad_norm<'a>(grads: impl IntoIterator<Item = impl Into<Output<'a>>>, max_norm: f64) -> Result<Tensor> {
    op::clip_grad_norm(grads, max_norm).run()
}

/// Each item's groups of channels normalised by their mean and variance, then scaled and shifted.
///
/// `x` is `[N, C, ...]`, `num_groups` divides `C`, and `weight` and `bias` are `[C]`.
///
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `batch_norm`, for each group.
///
/// `weight`: dense. `bias`: dense.
///
/// [`op::group_norm`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn group_norm<'a>(x: impl Into<Input<'a>>, num_groups: i64, weight: impl Into<Input<'a>>, bias: impl Into<Input<'a>>) -> Result<Tensor> {
    op::group_norm(x, num_groups).weight(weight).bias(bias).run()
}

/// Turns pairs of elements along the last axis by the angles whose cosines and sines are given.
///
/// For rotary position embeddings. `cos` and `sin` have one shape, with an element for each of P
/// pairs on the last axis, and their other axes broadcast to those of `x`. Pair i is the elements i
/// and P + i, or with `interleaved` 2i and 2i + 1. Elements past the pairs are copied.
///
/// Inputs: `x` (dense); `cos` (dense); `sin` (dense). Dtypes: float16, bfloat16, float32, float64.
/// It has a gradient.
///
/// Accuracy: Within `2 * eps` of the sum of the two terms' magnitudes.
///
/// [`op::rotary`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn rotary<'a>(x: impl Into<Input<'a>>, cos: impl Into<Input<'a>>, sin: impl Into<Input<'a>>) -> Result<Tensor> {
    op::rotary(x, cos, sin).run()
}

/// adaptive_max_pool1d, and the int64 position of each winner in its sequence.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::adaptive_max_pool1d_with_indices`] gives the [`Call`](crate::Call), for plans and
/// gradients.
pub fn adaptive_max_pool1d_with_indices<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<[Tensor; 2]> {
    op::adaptive_max_pool1d_with_indices(x, output_size).run()
}

/// adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::adaptive_max_pool2d_with_indices`] gives the [`Call`](crate::Call), for plans and
/// gradients.
pub fn adaptive_max_pool2d_with_indices<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<[Tensor; 2]> {
    op::adaptive_max_pool2d_with_indices(x, output_size).run()
}

/// adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.
///
/// Inputs: `x` (dense). Results: y, indices. Dtypes: float16, bfloat16, float32, float64. It has a
/// gradient.
///
/// Accuracy: Exact.
///
/// [`op::adaptive_max_pool3d_with_indices`] gives the [`Call`](crate::Call), for plans and
/// gradients.
pub fn adaptive_max_pool3d_with_indices<'a>(x: impl Into<Input<'a>>, output_size: impl Into<Ints>) -> Result<[Tensor; 2]> {
    op::adaptive_max_pool3d_with_indices(x, output_size).run()
}

/// For each node of a graph, the sum, mean, maximum or minimum of the messages along its incoming
/// edges.
///
/// `x` is `[sources, channels]` or `[sources, heads, channels]`, and `edge_index` is `[2, edges]`,
/// with the sources in its first row. Edge e from s to t carries `weight[e] * leaky_relu(x[s] +
/// target_features[t] + edge_features[e], negative_slope)`, without the parts that are left out.
/// `weight` is `[edges]` or `[edges, heads]`. A node that gets nothing has 0. Then `bias`, which
/// broadcasts to the result, is added and `activation` applied. `symmetric` is the sum with each
/// message divided by the square root of the product of its two ends' numbers of incoming edges.
/// NaN wins a maximum or minimum, and equal messages share its gradient evenly. Graphs explains
/// `size`, `self_loops` and `projection`.
///
/// Inputs: `x` (dense); `edge_index` (int32 or int64); `weight` (dense); `bias` (dense);
/// `target_features` (dense); `edge_features` (dense); `projection` (dense). Dtypes: float16,
/// bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: Sums as for `matmul`, with a few `eps` more for each message.
///
/// `weight`: dense.
///
/// [`op::aggregate`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn aggregate<'a>(x: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Result<Tensor> {
    op::aggregate(x, edge_index).weight(weight).run()
}

/// For each edge of a graph, its message, or that message's dot product with its target's query.
///
/// The message is `leaky_relu(x[s] + target_features[t] + edge_features[e], negative_slope)`, as in
/// `aggregate`. `query` has a row like `x`'s for each target, or is one such row for all; the
/// products run along the last axis. The result has a row for each edge, in their order.
///
/// Inputs: `x` (dense); `edge_index` (int32 or int64); `query` (dense); `target_features` (dense);
/// `edge_features` (dense); `projection` (dense). Dtypes: float16, bfloat16, float32, float64. It
/// has a gradient.
///
/// Accuracy: Within `(channels + 3) * eps` of the sum of the terms' magnitudes.
///
/// `query`: dense.
///
/// [`op::edge_scores`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn edge_scores<'a>(x: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>, query: impl Into<Input<'a>>) -> Result<Tensor> {
    op::edge_scores(x, edge_index).query(query).run()
}

/// For each node of a graph, its neighbours' values weighted by the softmax of the edges' scores,
/// in one pass.
///
/// The scores are `scale` times `edge_scores` of `x` and the arguments of the same names, and have
/// shape `[edges, heads]` for a `value` of `[sources, heads, channels]`, or `[edges]` for one of
/// `[sources, channels]`. With `edge_values` the edge features are added to the values too. A node
/// without edges has 0. `bias` broadcasts to the result. `dropout_p` needs a `seed`, and drops the
/// weights that `dropout` would drop of all of them.
///
/// Inputs: `x` (dense); `edge_index` (int32 or int64); `value` (dense); `query` (dense); `bias`
/// (dense); `target_features` (dense); `edge_features` (dense); `projection` (dense). Dtypes:
/// float16, bfloat16, float32, float64. It has a gradient.
///
/// Accuracy: That of `edge_scores`, `softmax` and `aggregate`, one after the other.
///
/// `query`: dense.
///
/// [`op::graph_attention`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn graph_attention<'a>(x: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>, value: impl Into<Input<'a>>, query: impl Into<Input<'a>>) -> Result<Tensor> {
    op::graph_attention(x, edge_index, value).query(query).run()
}

/// The sum, mean, maximum or minimum of the rows of x that have the same index.
///
/// `index` has an element in `[0, size)` for each row, in any order. A segment without rows has 0.
/// NaN and equal elements are treated as in `aggregate`.
///
/// Inputs: `x` (dense); `index` (int32 or int64). Dtypes: float16, bfloat16, float32, float64. It
/// has a gradient.
///
/// Accuracy: As for `aggregate`.
///
/// [`op::segment_reduce`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn segment_reduce<'a>(x: impl Into<Input<'a>>, index: impl Into<Input<'a>>, size: i64) -> Result<Tensor> {
    op::segment_reduce(x, index, size).run()
}

/// The softmax over the rows of x that have the same index.
///
/// `index` is as for `segment_reduce`. Special values are treated as in `softmax`.
///
/// Inputs: `x` (dense); `index` (int32 or int64). Dtypes: float16, bfloat16, float32, float64. It
/// has a gradient.
///
/// Accuracy: As for `softmax`, with `min(rows, 512) * eps` more for a segment of that many rows.
///
/// [`op::segment_softmax`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn segment_softmax<'a>(x: impl Into<Input<'a>>, index: impl Into<Input<'a>>, size: i64) -> Result<Tensor> {
    op::segment_softmax(x, index, size).run()
}

/// Each stretch of rows of x times a matrix of its own, as for the relation types of a graph.
///
/// `x` is `[rows, in]` and `weight` is `[segments, in, out]`. Segment i is the rows from
/// `offsets[i]` up to `offsets[i + 1]`, so `offsets` goes from 0 to `rows` and never falls.
///
/// Inputs: `x` (dense); `offsets` (int32 or int64); `weight` (dense). Dtypes: float16, bfloat16,
/// float32, float64. It has a gradient.
///
/// Accuracy: As for `matmul`.
///
/// [`op::segment_matmul`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn segment_matmul<'a>(x: impl Into<Input<'a>>, offsets: impl Into<Input<'a>>, weight: impl Into<Input<'a>>) -> Result<Tensor> {
    op::segment_matmul(x, offsets, weight).run()
}

/// Each edge's weight divided by the square root of the product of its two ends' degrees.
///
/// `weight` is `[edges]`, and a node's degree is the sum of its incoming edges' weights. A degree
/// of 0 gives weights of 0. For a graph without weights, `aggregate` does the same with
/// `reduce="symmetric"`.
///
/// Inputs: `weight` (dense); `edge_index` (int32 or int64). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `segment_reduce`, and `4 * eps` more.
///
/// [`op::normalize_edges`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn normalize_edges<'a>(weight: impl Into<Input<'a>>, edge_index: impl Into<Input<'a>>, size: i64) -> Result<Tensor> {
    op::normalize_edges(weight, edge_index, size).run()
}

/// The dense x with t @ x = b, where t is the upper or the lower triangle of a sparse matrix a.
///
/// `b` is as in `solve`. The entries in the other triangle are not read, nor with `unit_diagonal`
/// those on the diagonal, and their gradient is zero. A zero on the diagonal is an error.
///
/// Inputs: `a` (sparse); `b` (dense). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: That of substitution in float64, rounded to the dtype.
///
/// [`op::solve_triangular`] gives the [`Call`](crate::Call), for the other options, plans and
/// gradients.
pub fn solve_triangular<'a>(a: impl Into<Input<'a>>, b: impl Into<Input<'a>>) -> Result<Tensor> {
    op::solve_triangular(a, b).run()
}

/// The logarithm of the determinant of a sparse, symmetric, positive definite matrix.
///
/// A batch gives a number for each matrix. The gradient is the inverse at the entries of `a`; there
/// is no second derivative.
///
/// Inputs: `a` (sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: That of Cholesky's factorization in float64, rounded to the dtype.
///
/// [`op::logdet`] gives the [`Call`](crate::Call), for plans and gradients.
pub fn logdet<'a>(a: impl Into<Input<'a>>) -> Result<Tensor> {
    op::logdet(a).run()
}

/// k eigenvalues of a sparse symmetric matrix in ascending order, and its eigenvectors as columns.
///
/// `which` picks those of the largest magnitude (`LM`), the smallest (`SA`) or the largest (`LA`).
/// With `sigma` it picks by `1 / (w - sigma)`, as SciPy does, so `LM` gives those nearest to
/// `sigma`. Each vector's largest element is positive. There is no second derivative.
///
/// Inputs: `a` (sparse). Results: w, v. Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: In float64, `norm(a @ v - w * v)` is about 10⁻¹⁰ of the rows' norms, with `abs(w)` and
/// `abs(sigma)` added to each.
///
/// `k`: int.
///
/// [`op::eigsh`] gives the [`Call`](crate::Call), for the other options, plans and gradients.
pub fn eigsh<'a>(a: impl Into<Input<'a>>, k: i64) -> Result<[Tensor; 2]> {
    op::eigsh(a).k(k).run()
}
