// Generated from spec/ by scripts/generate.py. Do not edit.
use crate::op::{self, Approximate, PadMode, Reduce};
use crate::{DType, Input, Ints, Number, Output, Result, Tensor, View};

/// The matrix product of dense or sparse operands.
///
/// As in `numpy.matmul`, leading axes are a batch and broadcast, and a vector is a row on the left
/// and a column on the right. Sparse times sparse is sparse and sorted, and stores every entry that
/// the two patterns reach, even one that cancels to zero; its indices are 64-bit if an operand's
/// are or if the result needs them. The gradient of a sparse operand is sparse, on that operand's
/// pattern. Integers wrap, and bools are and-ed and or-ed.
///
/// Inputs: `a` (dense or sparse); `b` (dense or sparse). Dtypes: float16, bfloat16, float32,
/// float64, int32, int64, uint8, bool. It has a gradient.
///
/// Accuracy: Within `min(k, 1024) * eps * sum(abs(a[i, :] * b[:, j]))` for sums of k products; for
/// sparse times sparse in float64, with `k` in place of the minimum.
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
/// Inputs: `param` (dense, updated in place); `grad` (dense); `m` (dense, updated in place); `v`
/// (dense, updated in place); `max_v` (dense, updated in place). Dtypes: float16, bfloat16,
/// float32, float64.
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
/// Inputs: `a` (sparse); `x` (dense). Dtypes: float32, float64. It has a gradient.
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

/// The dense x with a @ x = b, for a square sparse matrix a.
///
/// `b` is a vector, a matrix or a batch, as in `numpy.linalg.solve`. A matrix is singular, which is
/// an error, when its estimated reciprocal condition after scaling is below the dtype's epsilon. A
/// plan with `a` constant factorises once. Solving says more.
///
/// Inputs: `a` (sparse); `b` (dense or sparse). Dtypes: float32, float64. It has a gradient.
///
/// Accuracy: That of Cholesky or of LU with partial pivoting in float64, rounded to the dtype: in
/// practice `(n * cond(a) * 2**-52 + eps) * max(abs(x))` for n rows.
///
/// [`op::solve`] gives the [`Call`](crate::Call), for plans and gradients.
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
/// Inputs: `param` (dense, updated in place); `grad` (dense); `velocity` (dense, updated in place).
/// Dtypes: float16, bfloat16, float32, float64.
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
/// Inputs: `param` (dense, updated in place); `grad` (dense); `square_avg` (dense, updated in
/// place); `momentum_buffer` (dense, updated in place); `grad_avg` (dense, updated in place).
/// Dtypes: float16, bfloat16, float32, float64.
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
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `matmul` with the bias as one more term, and then that of the activation.
///
/// `bias`: dense.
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
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `linear`, with a window's elements as the terms.
///
/// `bias`: dense.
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
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `linear`, with a window's elements as the terms. Where Winograd's method
/// applies, within `512 * eps * sum(abs(weight[o]))` times the largest `abs(x)` in the output's own
/// window, and the bias's rounding; so a window of zeros gives exactly the bias. The gradient of
/// `x` likewise, with the cotangent's windows. That of `weight` is within `512 * eps *
/// sum(abs(term))`, where both factors of a term count as their pixel's largest channel.
///
/// `bias`: dense.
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
/// Inputs: `x` (dense); `weight` (dense); `bias` (dense). Dtypes: float16, bfloat16, float32,
/// float64. It has a gradient.
///
/// Accuracy: That of `conv2d`.
///
/// `bias`: dense.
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
/// given. A weight of zero still multiplies its row of `v`, so NaN there is not masked.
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
