// Generated from spec/ by scripts/generate.py. Do not edit.
package org.ferrule;

import java.util.List;

/**
 * Every op, run at once: with its required arguments, or with its usual options too. {@link
 * Calls} has the other options, plans and gradients.
 */
public final class Ops {
  private Ops() {}

  /**
   * The matrix product of dense or sparse operands.
   *
   * <p>As in <code>numpy.matmul</code>, leading axes are a batch and broadcast, and a vector is
   * a row on the left and a column on the right. Sparse times sparse is sparse and sorted, and
   * stores every entry that the two patterns reach, even one that cancels to zero; its indices
   * are 64-bit if an operand's are or if the result needs them. The gradient of a sparse operand
   * is sparse, on that operand's pattern. Integers wrap, and bools are and-ed and or-ed.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within <code>min(k, 1024) * eps * sum(abs(a[i, :] * b[:, j]))</code> for
   * sums of k products; for sparse times sparse in float64, with <code>k</code> in place of the
   * minimum. Where the processor's own bfloat16 dot products are used, factors and sums below
   * 2⁻¹²⁶ in size count as zero.
   *
   * @param a dense or sparse, which may be 16-bit beside float32
   * @param b dense or sparse, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor matmul(Tensor a, Tensor b) {
    return Calls.matmul(a, b).run();
  }

  /**
   * The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.
   *
   * <p>Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and
   * columns, and their sum stores the union of their entries, even those that cancel.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor add(Tensor a, Tensor b) {
    return Calls.add(a, b).run();
  }

  /**
   * The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.
   *
   * <p>Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and
   * columns, and their sum stores the union of their entries, even those that cancel.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b a number
   * @return the result
   */
  public static Tensor add(Tensor a, Number b) {
    return Calls.add(a, b).run();
  }

  /**
   * The elementwise sum of two dense tensors, with broadcasting, or of two sparse matrices.
   *
   * <p>Integers wrap on overflow, and bools are or-ed. Sparse matrices have the same rows and
   * columns, and their sum stores the union of their entries, even those that cancel.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param a a number
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor add(Number a, Tensor b) {
    return Calls.add(a, b).run();
  }

  /**
   * The larger of each element and zero.
   *
   * <p>NaN stays NaN. The gradient is zero where <code>x &lt;= 0</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor relu(Tensor x) {
    return Calls.relu(x).run();
  }

  /**
   * Zeroes each element with probability p, and scales the others by 1 / (1 - p).
   *
   * <p>The mask depends only on the seed and the element's row-major position: not on strides,
   * dtype, threads, instruction set or back end. Dropping multiplies by zero, so NaN and
   * infinity give NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>eps</code> of the scaled element; <code>p</code> is rounded to a multiple of 2^-24.
   *
   * @param x dense
   * @param p float
   * @param seed int
   * @return the result
   */
  public static Tensor dropout(Tensor x, double p, long seed) {
    return Calls.dropout(x, p, seed).run();
  }

  /**
   * Zeroes each element with probability p, and scales the others by 1 / (1 - p).
   *
   * <p>The mask depends only on the seed and the element's row-major position: not on strides,
   * dtype, threads, instruction set or back end. Dropping multiplies by zero, so NaN and
   * infinity give NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>eps</code> of the scaled element; <code>p</code> is rounded to a multiple of 2^-24.
   *
   * @param x dense
   * @param p float
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor dropout(Tensor x, double p, Tensor seed) {
    return Calls.dropout(x, p, seed).run();
  }

  /**
   * Zeroes each element with probability p, and scales the others by 1 / (1 - p).
   *
   * <p>The mask depends only on the seed and the element's row-major position: not on strides,
   * dtype, threads, instruction set or back end. Dropping multiplies by zero, so NaN and
   * infinity give NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>eps</code> of the scaled element; <code>p</code> is rounded to a multiple of 2^-24.
   *
   * @param x dense
   * @param p a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed int
   * @return the result
   */
  public static Tensor dropout(Tensor x, Tensor p, long seed) {
    return Calls.dropout(x, p, seed).run();
  }

  /**
   * Zeroes each element with probability p, and scales the others by 1 / (1 - p).
   *
   * <p>The mask depends only on the seed and the element's row-major position: not on strides,
   * dtype, threads, instruction set or back end. Dropping multiplies by zero, so NaN and
   * infinity give NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>eps</code> of the scaled element; <code>p</code> is rounded to a multiple of 2^-24.
   *
   * @param x dense
   * @param p a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor dropout(Tensor x, Tensor p, Tensor seed) {
    return Calls.dropout(x, p, seed).run();
  }

  /**
   * The int64 position of the largest element along an axis, or in the flattened tensor.
   *
   * <p>The first of equal elements wins, and NaN counts as the largest.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Argmax} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor argmax(Tensor a) {
    return Calls.argmax(a).run();
  }

  /**
   * The int64 position of the largest element along an axis, or in the flattened tensor.
   *
   * <p>The first of equal elements wins, and NaN counts as the largest.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Argmax} has all the options.
   *
   * @param a dense
   * @param axis int; by default none
   * @return the result
   */
  public static Tensor argmax(Tensor a, int axis) {
    return Calls.argmax(a).axis(axis).run();
  }

  /**
   * The slices at the given indices along an axis, or the elements of a flattened dense tensor.
   *
   * <p>Negative indices count from the end. The gradient adds up repeated indices in their
   * order. A sparse matrix needs an <code>axis</code> and a vector of indices, and gives its
   * rows, its columns or items of its batch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense or sparse
   * @param indices int32 or int64
   * @return the result
   */
  public static Tensor take(Tensor a, Tensor indices) {
    return Calls.take(a, indices).run();
  }

  /**
   * The slices at the given indices along an axis, or the elements of a flattened dense tensor.
   *
   * <p>Negative indices count from the end. The gradient adds up repeated indices in their
   * order. A sparse matrix needs an <code>axis</code> and a vector of indices, and gives its
   * rows, its columns or items of its batch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense or sparse
   * @param indices int32 or int64
   * @param axis int; by default none
   * @return the result
   */
  public static Tensor take(Tensor a, Tensor indices, int axis) {
    return Calls.take(a, indices).axis(axis).run();
  }

  /**
   * The cross entropy between logits and class numbers or class probabilities.
   *
   * <p><code>input</code> has shape <code>[C]</code>, <code>[N, C]</code> or <code>[N, C,
   * ...]</code>, and <code>weight</code> has shape <code>[C]</code>. An integer
   * <code>target</code> holds class numbers, and has the shape of <code>input</code> without
   * <code>C</code>; those equal to <code>ignore_index</code> add nothing, and the mean divides
   * by the sum of the others' weights. A floating-point <code>target</code> holds probabilities,
   * and has the shape of <code>input</code>; the mean divides by the number of samples. The mean
   * of nothing is NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Each sample's
   * loss is within <code>24 * eps * (1 + max(abs(logits)))</code>, times the sum of its weighted
   * probabilities.
   *
   * <p>{@link Calls.CrossEntropy} has all the options.
   *
   * @param input dense
   * @param target int32 or int64 labels, or dense
   * @return the result
   */
  public static Tensor crossEntropy(Tensor input, Tensor target) {
    return Calls.crossEntropy(input, target).run();
  }

  /**
   * One step of Adam, which updates param, m and v in place.
   *
   * <p>The options mean what they do in <code>torch.optim.Adam</code>. <code>amsgrad</code> goes
   * with <code>max_v</code>, the largest <code>v</code> so far. <code>m</code>, <code>v</code>
   * and <code>max_v</code> start as zeros, and <code>step</code> counts from 1. For a 16-bit
   * <code>param</code> they may be float32, and should be: in float16, <code>v</code> is 0 for
   * gradients below 0.005, and the steps grow wildly.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.AdamStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step int
   */
  public static void adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, int step) {
    Calls.adamStep(param, grad, m, v, step).run();
  }

  /**
   * One step of Adam, which updates param, m and v in place.
   *
   * <p>The options mean what they do in <code>torch.optim.Adam</code>. <code>amsgrad</code> goes
   * with <code>max_v</code>, the largest <code>v</code> so far. <code>m</code>, <code>v</code>
   * and <code>max_v</code> start as zeros, and <code>step</code> counts from 1. For a 16-bit
   * <code>param</code> they may be float32, and should be: in float16, <code>v</code> is 0 for
   * gradients below 0.005, and the steps grow wildly.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.AdamStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step a number as a tensor of rank 0, such as a compiled function's argument
   */
  public static void adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, Tensor step) {
    Calls.adamStep(param, grad, m, v, step).run();
  }

  /**
   * One step of Adam, which updates param, m and v in place.
   *
   * <p>The options mean what they do in <code>torch.optim.Adam</code>. <code>amsgrad</code> goes
   * with <code>max_v</code>, the largest <code>v</code> so far. <code>m</code>, <code>v</code>
   * and <code>max_v</code> start as zeros, and <code>step</code> counts from 1. For a 16-bit
   * <code>param</code> they may be float32, and should be: in float16, <code>v</code> is 0 for
   * gradients below 0.005, and the steps grow wildly.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.AdamStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step int
   * @param lr float; by default 0.001
   */
  public static void adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, int step, double lr) {
    Calls.adamStep(param, grad, m, v, step).lr(lr).run();
  }

  /**
   * One step of Adam, which updates param, m and v in place.
   *
   * <p>The options mean what they do in <code>torch.optim.Adam</code>. <code>amsgrad</code> goes
   * with <code>max_v</code>, the largest <code>v</code> so far. <code>m</code>, <code>v</code>
   * and <code>max_v</code> start as zeros, and <code>step</code> counts from 1. For a 16-bit
   * <code>param</code> they may be float32, and should be: in float16, <code>v</code> is 0 for
   * gradients below 0.005, and the steps grow wildly.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.AdamStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step int
   * @param lr a number as a tensor of rank 0, such as a compiled function's argument
   */
  public static void adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, int step, Tensor lr) {
    Calls.adamStep(param, grad, m, v, step).lr(lr).run();
  }

  /**
   * One step of Adam, which updates param, m and v in place.
   *
   * <p>The options mean what they do in <code>torch.optim.Adam</code>. <code>amsgrad</code> goes
   * with <code>max_v</code>, the largest <code>v</code> so far. <code>m</code>, <code>v</code>
   * and <code>max_v</code> start as zeros, and <code>step</code> counts from 1. For a 16-bit
   * <code>param</code> they may be float32, and should be: in float16, <code>v</code> is 0 for
   * gradients below 0.005, and the steps grow wildly.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.AdamStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step a number as a tensor of rank 0, such as a compiled function's argument
   * @param lr float; by default 0.001
   */
  public static void adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, Tensor step, double lr) {
    Calls.adamStep(param, grad, m, v, step).lr(lr).run();
  }

  /**
   * One step of Adam, which updates param, m and v in place.
   *
   * <p>The options mean what they do in <code>torch.optim.Adam</code>. <code>amsgrad</code> goes
   * with <code>max_v</code>, the largest <code>v</code> so far. <code>m</code>, <code>v</code>
   * and <code>max_v</code> start as zeros, and <code>step</code> counts from 1. For a 16-bit
   * <code>param</code> they may be float32, and should be: in float16, <code>v</code> is 0 for
   * gradients below 0.005, and the steps grow wildly.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.AdamStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step a number as a tensor of rank 0, such as a compiled function's argument
   * @param lr a number as a tensor of rank 0, such as a compiled function's argument
   */
  public static void adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, Tensor step, Tensor lr) {
    Calls.adamStep(param, grad, m, v, step).lr(lr).run();
  }

  /**
   * The transpose of a sparse matrix, or of each in a batch.
   *
   * <p>The pattern keeps its transpose, so after the first call only the values move.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a sparse
   * @return the result
   */
  public static Tensor transpose(Tensor a) {
    return Calls.transpose(a).run();
  }

  /**
   * A sparse matrix from (row, column, value) triplets in any order.
   *
   * <p>Duplicates add up. Indices are 64-bit if <code>rows</code> or <code>cols</code> is, or if
   * the matrix needs them. The gradient has one value a triplet. <code>values</code> of shape
   * <code>[..., triplets]</code> give a batch with one pattern. A <code>shape</code> of
   * <code>(items, r, c)</code> gives a pattern for each item: row i of item b is then <code>b *
   * r + i</code> in <code>rows</code>.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Duplicates are added in their
   * order in float64, then rounded.
   *
   * @param rows int32 or int64
   * @param cols int32 or int64
   * @param values dense
   * @param shape ints
   * @return the result
   */
  public static Tensor cooToCsr(Tensor rows, Tensor cols, Tensor values, long... shape) {
    return Calls.cooToCsr(rows, cols, values, shape).run();
  }

  /**
   * A view of a sparse matrix's stored values, row by row, of shape [..., nnz].
   *
   * <p>Dtypes: float32, float64. It has a gradient.
   *
   * @param a sparse
   * @return the result
   */
  public static Tensor values(Tensor a) {
    return Calls.values(a).run();
  }

  /**
   * The sparse matrix with the pattern of a and a view of v as its values.
   *
   * <p><code>v</code> has shape <code>[..., nnz]</code>, and decides the dtype and the batch.
   * The gradient for <code>a</code> is zero.
   *
   * <p>Dtypes: float32, float64. It has a gradient.
   *
   * @param a sparse
   * @param v dense
   * @return the result
   */
  public static Tensor withValues(Tensor a, Tensor v) {
    return Calls.withValues(a, v).run();
  }

  /**
   * The dense form of a sparse matrix.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a sparse
   * @return the result
   */
  public static Tensor toDense(Tensor a) {
    return Calls.toDense(a).run();
  }

  /**
   * The elementwise difference, under the rules of add.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor subtract(Tensor a, Tensor b) {
    return Calls.subtract(a, b).run();
  }

  /**
   * The elementwise difference, under the rules of add.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b a number
   * @return the result
   */
  public static Tensor subtract(Tensor a, Number b) {
    return Calls.subtract(a, b).run();
  }

  /**
   * The elementwise difference, under the rules of add.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a a number
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor subtract(Number a, Tensor b) {
    return Calls.subtract(a, b).run();
  }

  /**
   * The elementwise product, with broadcasting; sparse if an operand is.
   *
   * <p>Integers wrap on overflow. Two sparse matrices give the intersection of their entries. A
   * sparse matrix times a number, or a dense tensor that broadcasts to its rows and columns,
   * keeps its pattern: NaN and infinity where it has no entry are not read.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor multiply(Tensor a, Tensor b) {
    return Calls.multiply(a, b).run();
  }

  /**
   * The elementwise product, with broadcasting; sparse if an operand is.
   *
   * <p>Integers wrap on overflow. Two sparse matrices give the intersection of their entries. A
   * sparse matrix times a number, or a dense tensor that broadcasts to its rows and columns,
   * keeps its pattern: NaN and infinity where it has no entry are not read.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b a number
   * @return the result
   */
  public static Tensor multiply(Tensor a, Number b) {
    return Calls.multiply(a, b).run();
  }

  /**
   * The elementwise product, with broadcasting; sparse if an operand is.
   *
   * <p>Integers wrap on overflow. Two sparse matrices give the intersection of their entries. A
   * sparse matrix times a number, or a dense tensor that broadcasts to its rows and columns,
   * keeps its pattern: NaN and infinity where it has no entry are not read.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param a a number
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor multiply(Number a, Tensor b) {
    return Calls.multiply(a, b).run();
  }

  /**
   * A copy in another dtype. A sparse matrix keeps its pattern.
   *
   * <p>A float becomes an integer by truncation and stops at the integer's limits; NaN gives 0.
   * An integer wraps. All but zero is true. A sparse matrix takes float32 and float64 only.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Correctly rounded.
   *
   * @param x dense or sparse
   * @param dtype the dtype
   * @return the result
   */
  public static Tensor astype(Tensor x, DType dtype) {
    return Calls.astype(x, dtype).run();
  }

  /**
   * The sum over some axes, or over all.
   *
   * <p>Integers and bools give int64, which wraps. A sparse matrix gives a dense sum over its
   * rows or columns. Over axes of a batch that has one pattern, the sum is sparse, on that
   * pattern; over just the one that has a pattern for each item, on their union.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within <code>min(k, 1024) * eps * sum(abs(terms))</code> for sums of k
   * terms.
   *
   * <p>{@link Calls.Sum} has all the options.
   *
   * @param a dense or sparse
   * @return the result
   */
  public static Tensor sum(Tensor a) {
    return Calls.sum(a).run();
  }

  /**
   * The sum over some axes, or over all.
   *
   * <p>Integers and bools give int64, which wraps. A sparse matrix gives a dense sum over its
   * rows or columns. Over axes of a batch that has one pattern, the sum is sparse, on that
   * pattern; over just the one that has a pattern for each item, on their union.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within <code>min(k, 1024) * eps * sum(abs(terms))</code> for sums of k
   * terms.
   *
   * <p>{@link Calls.Sum} has all the options.
   *
   * @param a dense or sparse
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor sum(Tensor a, int... axis) {
    return Calls.sum(a).axis(axis).run();
  }

  /**
   * Sparse times dense, with a choice of how each row's products are combined.
   *
   * <p><code>x</code> is a vector, a matrix or a batch, as in <code>matmul</code>. Element (i,
   * j) is the sum, mean, maximum or minimum of <code>a[i, p] * x[p, j]</code> over the stored
   * entries of row i, and 0 if it has none. NaN counts as both the largest and the smallest; of
   * equal products the first gets the gradient.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Sums as for <code>matmul</code>,
   * and means within <code>eps</code> more; maxima and minima are correctly rounded.
   *
   * @param a sparse
   * @param x dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor spmm(Tensor a, Tensor x) {
    return Calls.spmm(a, x).run();
  }

  /**
   * Sparse times dense, with a choice of how each row's products are combined.
   *
   * <p><code>x</code> is a vector, a matrix or a batch, as in <code>matmul</code>. Element (i,
   * j) is the sum, mean, maximum or minimum of <code>a[i, p] * x[p, j]</code> over the stored
   * entries of row i, and 0 if it has none. NaN counts as both the largest and the smallest; of
   * equal products the first gets the gradient.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Sums as for <code>matmul</code>,
   * and means within <code>eps</code> more; maxima and minima are correctly rounded.
   *
   * @param a sparse
   * @param x dense, which may be 16-bit beside float32
   * @param reduce sum | mean | max | min; by default "sum"
   * @return the result
   */
  public static Tensor spmm(Tensor a, Tensor x, String reduce) {
    return Calls.spmm(a, x).reduce(reduce).run();
  }

  /**
   * The product of dense a and b, computed only at the entries of a sparse matrix.
   *
   * <p>The values of <code>pattern</code> are not used, may have any dtype, and get a gradient
   * of zero. The leading axes of all three broadcast. It is fastest where <code>b</code> is the
   * transposed view of a row-major matrix.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Within <code>min(k, 1024) * eps *
   * sum(abs(a[i, :] * b[:, j]))</code> for sums of k products.
   *
   * @param pattern sparse
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor sddmm(Tensor pattern, Tensor a, Tensor b) {
    return Calls.sddmm(pattern, a, b).run();
  }

  /**
   * The sparse matrix of a dense one's elements that are not zero.
   *
   * <p>NaN is stored. A tensor of three axes gives a pattern for each item. The gradient is zero
   * where nothing is stored.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor fromDense(Tensor x) {
    return Calls.fromDense(x).run();
  }

  /**
   * The sparse matrix with only those of its stored entries where keep is true.
   *
   * <p><code>keep</code> has shape <code>[nnz]</code>. The gradient is zero at the entries that
   * were dropped.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a sparse
   * @param keep bool
   * @return the result
   */
  public static Tensor compress(Tensor a, Tensor keep) {
    return Calls.compress(a, keep).run();
  }

  /**
   * exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse
   * matrix.
   *
   * <p>Nothing overflows, and minus infinity gives exactly 0. A line that has NaN or infinity,
   * or nothing but minus infinity, gives NaN, as in PyTorch. For a sparse matrix,
   * <code>axis</code> must be the last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within a
   * relative <code>(80 + max(line) - x) * eps</code>, or the smallest normal number if that is
   * more.
   *
   * @param x dense or sparse
   * @return the result
   */
  public static Tensor softmax(Tensor x) {
    return Calls.softmax(x).run();
  }

  /**
   * exp(x) / sum(exp(x)) along an axis, or over the stored entries of each row of a sparse
   * matrix.
   *
   * <p>Nothing overflows, and minus infinity gives exactly 0. A line that has NaN or infinity,
   * or nothing but minus infinity, gives NaN, as in PyTorch. For a sparse matrix,
   * <code>axis</code> must be the last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within a
   * relative <code>(80 + max(line) - x) * eps</code>, or the smallest normal number if that is
   * more.
   *
   * @param x dense or sparse
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor softmax(Tensor x, int axis) {
    return Calls.softmax(x).axis(axis).run();
  }

  /**
   * A copy of a dense tensor.
   *
   * <p>The copy keeps the order of the axes in memory, or is row-major with
   * <code>order="C"</code> and column-major with <code>"F"</code>. Those orders, or the strides
   * of <code>out</code>, make it a transposing copy.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Copy} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor copy(Tensor a) {
    return Calls.copy(a).run();
  }

  /**
   * The dense x with a &#64; x = b, for a square matrix a.
   *
   * <p><code>b</code> is a vector, a matrix or a batch, as in <code>numpy.linalg.solve</code>.
   * The methods <code>auto</code>, <code>cholesky</code>, <code>ldlt</code> and <code>lu</code>
   * factorise <code>a</code>, and refuse one that is singular. The others iterate from
   * <code>x0</code> until <code>norm(b - a &#64; x) &lt;= rtol * norm(b)</code>, and it is an
   * error if <code>maxiter</code> iterations do not get there. The columns of
   * <code>near_null</code> are vectors that <code>a</code> maps to almost zero, for
   * <code>amg</code>. Solving says more.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: A direct method works in float64,
   * and solves a system within 10⁻¹² of the given one, relative to its norm after scaling. The
   * solution is then rounded to the dtype.
   *
   * <p>{@link Calls.Solve} has all the options.
   *
   * @param a dense or sparse
   * @param b dense or sparse
   * @return the result
   */
  public static Tensor solve(Tensor a, Tensor b) {
    return Calls.solve(a, b).run();
  }

  /**
   * The elementwise quotient, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor divide(Tensor a, Tensor b) {
    return Calls.divide(a, b).run();
  }

  /**
   * The elementwise quotient, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor divide(Tensor a, Number b) {
    return Calls.divide(a, b).run();
  }

  /**
   * The elementwise quotient, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor divide(Number a, Tensor b) {
    return Calls.divide(a, b).run();
  }

  /**
   * Each element of a to the power of that of b, with broadcasting.
   *
   * <p>Special values follow C's <code>pow</code>. Integers wrap, and a negative integer
   * exponent is an error. As in PyTorch, the gradient for <code>a</code> is zero where
   * <code>b</code> is, and that for <code>b</code> where <code>a</code> is and <code>b</code> is
   * not negative.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Within 4 ULP.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor power(Tensor a, Tensor b) {
    return Calls.power(a, b).run();
  }

  /**
   * Each element of a to the power of that of b, with broadcasting.
   *
   * <p>Special values follow C's <code>pow</code>. Integers wrap, and a negative integer
   * exponent is an error. As in PyTorch, the gradient for <code>a</code> is zero where
   * <code>b</code> is, and that for <code>b</code> where <code>a</code> is and <code>b</code> is
   * not negative.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Within 4 ULP.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor power(Tensor a, Number b) {
    return Calls.power(a, b).run();
  }

  /**
   * Each element of a to the power of that of b, with broadcasting.
   *
   * <p>Special values follow C's <code>pow</code>. Integers wrap, and a negative integer
   * exponent is an error. As in PyTorch, the gradient for <code>a</code> is zero where
   * <code>b</code> is, and that for <code>b</code> where <code>a</code> is and <code>b</code> is
   * not negative.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Within 4 ULP.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor power(Number a, Tensor b) {
    return Calls.power(a, b).run();
  }

  /**
   * The larger of each pair of elements, with broadcasting.
   *
   * <p>NaN wins. Equal elements get half of the gradient each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor maximum(Tensor a, Tensor b) {
    return Calls.maximum(a, b).run();
  }

  /**
   * The larger of each pair of elements, with broadcasting.
   *
   * <p>NaN wins. Equal elements get half of the gradient each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor maximum(Tensor a, Number b) {
    return Calls.maximum(a, b).run();
  }

  /**
   * The larger of each pair of elements, with broadcasting.
   *
   * <p>NaN wins. Equal elements get half of the gradient each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor maximum(Number a, Tensor b) {
    return Calls.maximum(a, b).run();
  }

  /**
   * The smaller of each pair of elements, under the rules of maximum.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor minimum(Tensor a, Tensor b) {
    return Calls.minimum(a, b).run();
  }

  /**
   * The smaller of each pair of elements, under the rules of maximum.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor minimum(Tensor a, Number b) {
    return Calls.minimum(a, b).run();
  }

  /**
   * The smaller of each pair of elements, under the rules of maximum.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor minimum(Number a, Tensor b) {
    return Calls.minimum(a, b).run();
  }

  /**
   * Whether a == b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor equal(Tensor a, Tensor b) {
    return Calls.equal(a, b).run();
  }

  /**
   * Whether a == b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor equal(Tensor a, Number b) {
    return Calls.equal(a, b).run();
  }

  /**
   * Whether a == b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor equal(Number a, Tensor b) {
    return Calls.equal(a, b).run();
  }

  /**
   * Whether a != b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor notEqual(Tensor a, Tensor b) {
    return Calls.notEqual(a, b).run();
  }

  /**
   * Whether a != b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor notEqual(Tensor a, Number b) {
    return Calls.notEqual(a, b).run();
  }

  /**
   * Whether a != b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor notEqual(Number a, Tensor b) {
    return Calls.notEqual(a, b).run();
  }

  /**
   * Whether a &lt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor less(Tensor a, Tensor b) {
    return Calls.less(a, b).run();
  }

  /**
   * Whether a &lt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor less(Tensor a, Number b) {
    return Calls.less(a, b).run();
  }

  /**
   * Whether a &lt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor less(Number a, Tensor b) {
    return Calls.less(a, b).run();
  }

  /**
   * Whether a &lt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor lessEqual(Tensor a, Tensor b) {
    return Calls.lessEqual(a, b).run();
  }

  /**
   * Whether a &lt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor lessEqual(Tensor a, Number b) {
    return Calls.lessEqual(a, b).run();
  }

  /**
   * Whether a &lt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor lessEqual(Number a, Tensor b) {
    return Calls.lessEqual(a, b).run();
  }

  /**
   * Whether a &gt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor greater(Tensor a, Tensor b) {
    return Calls.greater(a, b).run();
  }

  /**
   * Whether a &gt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor greater(Tensor a, Number b) {
    return Calls.greater(a, b).run();
  }

  /**
   * Whether a &gt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor greater(Number a, Tensor b) {
    return Calls.greater(a, b).run();
  }

  /**
   * Whether a &gt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor greaterEqual(Tensor a, Tensor b) {
    return Calls.greaterEqual(a, b).run();
  }

  /**
   * Whether a &gt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor greaterEqual(Tensor a, Number b) {
    return Calls.greaterEqual(a, b).run();
  }

  /**
   * Whether a &gt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor greaterEqual(Number a, Tensor b) {
    return Calls.greaterEqual(a, b).run();
  }

  /**
   * Whether both elements are other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor logicalAnd(Tensor a, Tensor b) {
    return Calls.logicalAnd(a, b).run();
  }

  /**
   * Whether both elements are other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor logicalAnd(Tensor a, Number b) {
    return Calls.logicalAnd(a, b).run();
  }

  /**
   * Whether both elements are other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor logicalAnd(Number a, Tensor b) {
    return Calls.logicalAnd(a, b).run();
  }

  /**
   * Whether either element is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor logicalOr(Tensor a, Tensor b) {
    return Calls.logicalOr(a, b).run();
  }

  /**
   * Whether either element is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor logicalOr(Tensor a, Number b) {
    return Calls.logicalOr(a, b).run();
  }

  /**
   * Whether either element is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor logicalOr(Number a, Tensor b) {
    return Calls.logicalOr(a, b).run();
  }

  /**
   * Whether just one of the elements is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor logicalXor(Tensor a, Tensor b) {
    return Calls.logicalXor(a, b).run();
  }

  /**
   * Whether just one of the elements is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor logicalXor(Tensor a, Number b) {
    return Calls.logicalXor(a, b).run();
  }

  /**
   * Whether just one of the elements is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor logicalXor(Number a, Tensor b) {
    return Calls.logicalXor(a, b).run();
  }

  /**
   * The element of x where the condition holds and of y elsewhere, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param condition bool
   * @param x dense
   * @param y dense
   * @return the result
   */
  public static Tensor where(Tensor condition, Tensor x, Tensor y) {
    return Calls.where(condition, x, y).run();
  }

  /**
   * The element of x where the condition holds and of y elsewhere, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param condition bool
   * @param x dense
   * @param y a number
   * @return the result
   */
  public static Tensor where(Tensor condition, Tensor x, Number y) {
    return Calls.where(condition, x, y).run();
  }

  /**
   * The element of x where the condition holds and of y elsewhere, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param condition bool
   * @param x a number
   * @param y dense
   * @return the result
   */
  public static Tensor where(Tensor condition, Number x, Tensor y) {
    return Calls.where(condition, x, y).run();
  }

  /**
   * The element of x where the condition holds and of y elsewhere, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param condition bool
   * @param x a number
   * @param y a number
   * @return the result
   */
  public static Tensor where(Tensor condition, Number x, Number y) {
    return Calls.where(condition, x, y).run();
  }

  /**
   * The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
   *
   * <p>NaN wins. An element that equals a bound keeps its gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor clip(Tensor a) {
    return Calls.clip(a).run();
  }

  /**
   * The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
   *
   * <p>NaN wins. An element that equals a bound keeps its gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param aMin dense
   * @param aMax dense
   * @return the result
   */
  public static Tensor clip(Tensor a, Tensor aMin, Tensor aMax) {
    return Calls.clip(a).aMin(aMin).aMax(aMax).run();
  }

  /**
   * The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
   *
   * <p>NaN wins. An element that equals a bound keeps its gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param aMin dense
   * @param aMax a number
   * @return the result
   */
  public static Tensor clip(Tensor a, Tensor aMin, Number aMax) {
    return Calls.clip(a).aMin(aMin).aMax(aMax).run();
  }

  /**
   * The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
   *
   * <p>NaN wins. An element that equals a bound keeps its gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param aMin a number
   * @param aMax dense
   * @return the result
   */
  public static Tensor clip(Tensor a, Number aMin, Tensor aMax) {
    return Calls.clip(a).aMin(aMin).aMax(aMax).run();
  }

  /**
   * The elements of a, raised to a_min and then lowered to a_max, with broadcasting.
   *
   * <p>NaN wins. An element that equals a bound keeps its gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param aMin a number
   * @param aMax a number
   * @return the result
   */
  public static Tensor clip(Tensor a, Number aMin, Number aMax) {
    return Calls.clip(a).aMin(aMin).aMax(aMax).run();
  }

  /**
   * Each element with the other sign.
   *
   * <p>Integers wrap.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor negative(Tensor x) {
    return Calls.negative(x).run();
  }

  /**
   * The magnitude of each element.
   *
   * <p>The lowest integer stays as it is. The gradient at zero is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor abs(Tensor x) {
    return Calls.abs(x).run();
  }

  /**
   * -1, 0 or 1 for each element, and NaN for NaN.
   *
   * <p>The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor sign(Tensor x) {
    return Calls.sign(x).run();
  }

  /**
   * Each element times itself.
   *
   * <p>Integers wrap.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor square(Tensor x) {
    return Calls.square(x).run();
  }

  /**
   * The square root of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor sqrt(Tensor x) {
    return Calls.sqrt(x).run();
  }

  /**
   * 1 over the square root of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor rsqrt(Tensor x) {
    return Calls.rsqrt(x).run();
  }

  /**
   * 1 over each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor reciprocal(Tensor x) {
    return Calls.reciprocal(x).run();
  }

  /**
   * e to the power of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor exp(Tensor x) {
    return Calls.exp(x).run();
  }

  /**
   * exp(x) - 1, accurate near zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor expm1(Tensor x) {
    return Calls.expm1(x).run();
  }

  /**
   * The natural logarithm of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor log(Tensor x) {
    return Calls.log(x).run();
  }

  /**
   * log(1 + x), accurate near zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor log1p(Tensor x) {
    return Calls.log1p(x).run();
  }

  /**
   * The sine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor sin(Tensor x) {
    return Calls.sin(x).run();
  }

  /**
   * The cosine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor cos(Tensor x) {
    return Calls.cos(x).run();
  }

  /**
   * The tangent of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor tan(Tensor x) {
    return Calls.tan(x).run();
  }

  /**
   * The inverse tangent of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor arctan(Tensor x) {
    return Calls.arctan(x).run();
  }

  /**
   * The hyperbolic tangent of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor tanh(Tensor x) {
    return Calls.tanh(x).run();
  }

  /**
   * The error function of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor erf(Tensor x) {
    return Calls.erf(x).run();
  }

  /**
   * The logarithm of the magnitude of the gamma function.
   *
   * <p>Zero and the negative integers give infinity.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP. A
   * negative <code>x</code> may be near a zero, so there the bound is the larger of that and
   * <code>4 * eps * (1 - x * log1p(-x))</code>.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor lgamma(Tensor x) {
    return Calls.lgamma(x).run();
  }

  /**
   * The derivative of lgamma.
   *
   * <p>Zero gives minus infinity, minus zero infinity, and the negative integers NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   * A negative <code>x</code> may be near a zero, so there the bound is the larger of that and
   * <code>4 * eps * (1 + log1p(-x))</code>.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor digamma(Tensor x) {
    return Calls.digamma(x).run();
  }

  /**
   * The derivative of digamma of order n.
   *
   * <p>At the poles, odd orders give infinity, and even ones what <code>digamma</code> does.
   * Orders above 1 are computed one element at a time.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>digamma</code> for <code>n = 0</code>, and within 4 ULP for odd orders. Even orders
   * are within 4 ULP of the larger of the result and <code>polygamma(1 - x, n)</code>.
   *
   * @param x dense
   * @param n int
   * @return the result
   */
  public static Tensor polygamma(Tensor x, int n) {
    return Calls.polygamma(x, n).run();
  }

  /**
   * Whether each element is zero, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor logicalNot(Tensor x) {
    return Calls.logicalNot(x).run();
  }

  /**
   * A copy with numbers in place of NaN and the infinities.
   *
   * <p>The infinities become the dtype's largest and lowest numbers unless others are given.
   * What is replaced has a gradient of zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.NanToNum} has all the options.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor nanToNum(Tensor x) {
    return Calls.nanToNum(x).run();
  }

  /**
   * The logarithm of each element to the base 2.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP,
   * and exact at powers of two.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor log2(Tensor x) {
    return Calls.log2(x).run();
  }

  /**
   * x where that is positive, and negative_slope * x elsewhere.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor leakyRelu(Tensor x) {
    return Calls.leakyRelu(x).run();
  }

  /**
   * x where that is positive, and negative_slope * x elsewhere.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1.5 ULP.
   *
   * @param x dense
   * @param negativeSlope float; by default 0.01
   * @return the result
   */
  public static Tensor leakyRelu(Tensor x, double negativeSlope) {
    return Calls.leakyRelu(x).negativeSlope(negativeSlope).run();
  }

  /**
   * leaky_relu with a slope that is learned.
   *
   * <p><code>weight</code> has one element, or is a vector with one for each channel: each slice
   * along axis 1.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param x dense
   * @param weight dense
   * @return the result
   */
  public static Tensor prelu(Tensor x, Tensor weight) {
    return Calls.prelu(x, weight).run();
  }

  /**
   * 1 / (1 + exp(-x)).
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor sigmoid(Tensor x) {
    return Calls.sigmoid(x).run();
  }

  /**
   * x * sigmoid(x).
   *
   * <p>Minus infinity gives zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP,
   * or <code>abs(x)</code> times the smallest positive number.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor silu(Tensor x) {
    return Calls.silu(x).run();
  }

  /**
   * log(1 + exp(beta * x)) / beta, and x itself where beta * x is above the threshold.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP,
   * once <code>beta * x</code> is rounded.
   *
   * <p>{@link Calls.Softplus} has all the options.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor softplus(Tensor x) {
    return Calls.softplus(x).run();
  }

  /**
   * x times the normal distribution function of x.
   *
   * <p><code>approximate="tanh"</code> gives <code>x / 2 * (1 + tanh(sqrt(2 / pi) * (x +
   * 0.044715 * x**3)))</code>. Minus infinity gives zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 7.5 ULP.
   * The <code>tanh</code> form is within 4 ULP or <code>eps</code> of its own formula.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor gelu(Tensor x) {
    return Calls.gelu(x).run();
  }

  /**
   * x times the normal distribution function of x.
   *
   * <p><code>approximate="tanh"</code> gives <code>x / 2 * (1 + tanh(sqrt(2 / pi) * (x +
   * 0.044715 * x**3)))</code>. Minus infinity gives zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 7.5 ULP.
   * The <code>tanh</code> form is within 4 ULP or <code>eps</code> of its own formula.
   *
   * @param x dense
   * @param approximate none | tanh; by default "none"
   * @return the result
   */
  public static Tensor gelu(Tensor x, String approximate) {
    return Calls.gelu(x).approximate(approximate).run();
  }

  /**
   * x - log(sum(exp(x))) along an axis.
   *
   * <p>Nothing overflows, and minus infinity stays. A line that has NaN or infinity, or nothing
   * but minus infinity, gives NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(24 + 2 * abs(result)) * eps</code>.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor logSoftmax(Tensor x) {
    return Calls.logSoftmax(x).run();
  }

  /**
   * x - log(sum(exp(x))) along an axis.
   *
   * <p>Nothing overflows, and minus infinity stays. A line that has NaN or infinity, or nothing
   * but minus infinity, gives NaN, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(24 + 2 * abs(result)) * eps</code>.
   *
   * @param x dense
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor logSoftmax(Tensor x, int axis) {
    return Calls.logSoftmax(x).axis(axis).run();
  }

  /**
   * The cross entropy between sigmoid(input) and the probabilities in target.
   *
   * <p>Each element's loss is <code>weight * (pos_weight * target * softplus(-input) + (1 -
   * target) * softplus(input))</code>, which does not overflow. <code>target</code> has the
   * shape of <code>input</code>, and both weights broadcast to it. The mean divides by the
   * number of elements.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: For targets in
   * [0, 1] and weights of 0 or more, each element's loss is within a relative <code>8 *
   * eps</code> until it underflows, and their sum or mean within <code>48 * eps</code>.
   *
   * <p>{@link Calls.BinaryCrossEntropyWithLogits} has all the options.
   *
   * @param input dense
   * @param target dense
   * @return the result
   */
  public static Tensor binaryCrossEntropyWithLogits(Tensor input, Tensor target) {
    return Calls.binaryCrossEntropyWithLogits(input, target).run();
  }

  /**
   * The squared difference between input and target.
   *
   * <p><code>target</code> has the shape of <code>input</code>. The mean of nothing is NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Each element's
   * loss is within a relative <code>8 * eps</code> until it underflows, and their sum or mean
   * within <code>48 * eps</code>.
   *
   * <p>{@link Calls.MseLoss} has all the options.
   *
   * @param input dense
   * @param target dense
   * @return the result
   */
  public static Tensor mseLoss(Tensor input, Tensor target) {
    return Calls.mseLoss(input, target).run();
  }

  /**
   * A loss that is quadratic in the difference up to delta, and linear beyond.
   *
   * <p>With <code>d = abs(input - target)</code>, each element's loss is <code>d * d / 2</code>
   * up to <code>delta</code>, and <code>delta * (d - delta / 2)</code> beyond.
   * <code>target</code> has the shape of <code>input</code>. The mean of nothing is NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Each element's
   * loss is within a relative <code>8 * eps</code> until it underflows, and their sum or mean
   * within <code>48 * eps</code>.
   *
   * <p>{@link Calls.HuberLoss} has all the options.
   *
   * @param input dense
   * @param target dense
   * @return the result
   */
  public static Tensor huberLoss(Tensor input, Tensor target) {
    return Calls.huberLoss(input, target).run();
  }

  /**
   * One step of stochastic gradient descent, which updates param and velocity in place.
   *
   * <p>The options mean what they do in <code>torch.optim.SGD</code>. A <code>momentum</code>
   * other than 0 needs <code>velocity</code>, which starts as zeros and is otherwise left alone.
   * PyTorch's first step sets the velocity to the gradient, with no dampening: so does a call
   * with <code>step=1</code>. Without <code>dampening</code>, <code>step</code> can be left out.
   * For a 16-bit <code>param</code>, <code>velocity</code> may be float32.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.SgdStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   */
  public static void sgdStep(Tensor param, Tensor grad) {
    Calls.sgdStep(param, grad).run();
  }

  /**
   * One step of stochastic gradient descent, which updates param and velocity in place.
   *
   * <p>The options mean what they do in <code>torch.optim.SGD</code>. A <code>momentum</code>
   * other than 0 needs <code>velocity</code>, which starts as zeros and is otherwise left alone.
   * PyTorch's first step sets the velocity to the gradient, with no dampening: so does a call
   * with <code>step=1</code>. Without <code>dampening</code>, <code>step</code> can be left out.
   * For a 16-bit <code>param</code>, <code>velocity</code> may be float32.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.SgdStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param lr float; by default 0.001
   */
  public static void sgdStep(Tensor param, Tensor grad, double lr) {
    Calls.sgdStep(param, grad).lr(lr).run();
  }

  /**
   * One step of stochastic gradient descent, which updates param and velocity in place.
   *
   * <p>The options mean what they do in <code>torch.optim.SGD</code>. A <code>momentum</code>
   * other than 0 needs <code>velocity</code>, which starts as zeros and is otherwise left alone.
   * PyTorch's first step sets the velocity to the gradient, with no dampening: so does a call
   * with <code>step=1</code>. Without <code>dampening</code>, <code>step</code> can be left out.
   * For a 16-bit <code>param</code>, <code>velocity</code> may be float32.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update.
   *
   * <p>{@link Calls.SgdStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param lr a number as a tensor of rank 0, such as a compiled function's argument
   */
  public static void sgdStep(Tensor param, Tensor grad, Tensor lr) {
    Calls.sgdStep(param, grad).lr(lr).run();
  }

  /**
   * One step of RMSprop, which updates param and its averages in place.
   *
   * <p>The options mean what they do in <code>torch.optim.RMSprop</code>. A
   * <code>momentum</code> other than 0 needs <code>momentum_buffer</code>, which is otherwise
   * left alone, and <code>centered</code> goes with <code>grad_avg</code>. These and
   * <code>square_avg</code> start as zeros. A centered variance that rounding makes negative
   * counts as 0. For a 16-bit <code>param</code> all three may be float32, and should be, as for
   * <code>adam_step</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update. With <code>centered</code>, the error of the step grows by the
   * ratio of <code>square_avg</code> to the variance.
   *
   * <p>{@link Calls.RmspropStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param squareAvg dense, updated in place
   */
  public static void rmspropStep(Tensor param, Tensor grad, Tensor squareAvg) {
    Calls.rmspropStep(param, grad, squareAvg).run();
  }

  /**
   * One step of RMSprop, which updates param and its averages in place.
   *
   * <p>The options mean what they do in <code>torch.optim.RMSprop</code>. A
   * <code>momentum</code> other than 0 needs <code>momentum_buffer</code>, which is otherwise
   * left alone, and <code>centered</code> goes with <code>grad_avg</code>. These and
   * <code>square_avg</code> start as zeros. A centered variance that rounding makes negative
   * counts as 0. For a 16-bit <code>param</code> all three may be float32, and should be, as for
   * <code>adam_step</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update. With <code>centered</code>, the error of the step grows by the
   * ratio of <code>square_avg</code> to the variance.
   *
   * <p>{@link Calls.RmspropStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param squareAvg dense, updated in place
   * @param lr float; by default 0.01
   */
  public static void rmspropStep(Tensor param, Tensor grad, Tensor squareAvg, double lr) {
    Calls.rmspropStep(param, grad, squareAvg).lr(lr).run();
  }

  /**
   * One step of RMSprop, which updates param and its averages in place.
   *
   * <p>The options mean what they do in <code>torch.optim.RMSprop</code>. A
   * <code>momentum</code> other than 0 needs <code>momentum_buffer</code>, which is otherwise
   * left alone, and <code>centered</code> goes with <code>grad_avg</code>. These and
   * <code>square_avg</code> start as zeros. A centered variance that rounding makes negative
   * counts as 0. For a 16-bit <code>param</code> all three may be float32, and should be, as for
   * <code>adam_step</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>8 * eps</code> of the
   * largest term of each update. With <code>centered</code>, the error of the step grows by the
   * ratio of <code>square_avg</code> to the variance.
   *
   * <p>{@link Calls.RmspropStep} has all the options.
   *
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param squareAvg dense, updated in place
   * @param lr a number as a tensor of rank 0, such as a compiled function's argument
   */
  public static void rmspropStep(Tensor param, Tensor grad, Tensor squareAvg, Tensor lr) {
    Calls.rmspropStep(param, grad, squareAvg).lr(lr).run();
  }

  /**
   * The tensors joined along an axis, or flattened and joined if that is None.
   *
   * <p>They have one dtype and one rank, and the same extents on the other axes.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arrays dense, one or more
   * @return the result
   */
  public static Tensor concatenate(List<Tensor> arrays) {
    return Calls.concatenate(arrays).run();
  }

  /**
   * The tensors joined along an axis, or flattened and joined if that is None.
   *
   * <p>They have one dtype and one rank, and the same extents on the other axes.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arrays dense, one or more
   * @param axis int; by default 0
   * @return the result
   */
  public static Tensor concatenate(List<Tensor> arrays, int axis) {
    return Calls.concatenate(arrays).axis(axis).run();
  }

  /**
   * A copy with more elements before and after each axis.
   *
   * <p><code>pad_width</code> is one width, one pair of widths before and after, or a pair for
   * each axis. The modes are those of <code>numpy.pad</code>. <code>constant_values</code> is
   * one number, converted as <code>astype</code> does. It must fit an integer dtype, and in
   * int64 be below 2⁵³ in size or one of the two limits.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Pad} has all the options.
   *
   * @param array dense
   * @param padWidth one number, one for each axis, or two for each: before and after
   * @return the result
   */
  public static Tensor pad(Tensor array, int... padWidth) {
    return Calls.pad(array, padWidth).run();
  }

  /**
   * A copy with more elements before and after each axis.
   *
   * <p><code>pad_width</code> is one width, one pair of widths before and after, or a pair for
   * each axis. The modes are those of <code>numpy.pad</code>. <code>constant_values</code> is
   * one number, converted as <code>astype</code> does. It must fit an integer dtype, and in
   * int64 be below 2⁵³ in size or one of the two limits.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Pad} has all the options.
   *
   * @param array dense
   * @param padWidth one number, one for each axis, or two for each: before and after
   * @param mode constant | edge | reflect | symmetric | wrap; by default "constant"
   * @return the result
   */
  public static Tensor pad(Tensor array, int[] padWidth, String mode) {
    return Calls.pad(array, padWidth).mode(mode).run();
  }

  /**
   * A copy whose elements are shifted along some axes, or in row-major order, and wrap around.
   *
   * <p><code>shift</code> and <code>axis</code> have the same length, or one of them has one
   * item.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param shift ints
   * @return the result
   */
  public static Tensor roll(Tensor a, int... shift) {
    return Calls.roll(a, shift).run();
  }

  /**
   * A copy whose elements are shifted along some axes, or in row-major order, and wrap around.
   *
   * <p><code>shift</code> and <code>axis</code> have the same length, or one of them has one
   * item.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param shift ints
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor roll(Tensor a, int[] shift, int... axis) {
    return Calls.roll(a, shift).axis(axis).run();
  }

  /**
   * A copy of each matrix with zeros above diagonal k.
   *
   * <p>The matrices are the last two axes. A vector stands for each row of a square matrix.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param m dense
   * @return the result
   */
  public static Tensor tril(Tensor m) {
    return Calls.tril(m).run();
  }

  /**
   * A copy of each matrix with zeros above diagonal k.
   *
   * <p>The matrices are the last two axes. A vector stands for each row of a square matrix.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param m dense
   * @param k int; by default 0
   * @return the result
   */
  public static Tensor tril(Tensor m, int k) {
    return Calls.tril(m).k(k).run();
  }

  /**
   * A copy of each matrix with zeros below diagonal k, under the rules of tril.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param m dense
   * @return the result
   */
  public static Tensor triu(Tensor m) {
    return Calls.triu(m).run();
  }

  /**
   * A copy of each matrix with zeros below diagonal k, under the rules of tril.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param m dense
   * @param k int; by default 0
   * @return the result
   */
  public static Tensor triu(Tensor m, int k) {
    return Calls.triu(m).k(k).run();
  }

  /**
   * From each line along an axis, the elements at that line's own indices.
   *
   * <p><code>indices</code> has the rank of <code>arr</code>, and their other axes broadcast.
   * With <code>axis=None</code> it is a vector, and <code>arr</code> is flattened. Negative
   * indices count from the end.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arr dense
   * @param indices int32 or int64
   * @return the result
   */
  public static Tensor takeAlongAxis(Tensor arr, Tensor indices) {
    return Calls.takeAlongAxis(arr, indices).run();
  }

  /**
   * From each line along an axis, the elements at that line's own indices.
   *
   * <p><code>indices</code> has the rank of <code>arr</code>, and their other axes broadcast.
   * With <code>axis=None</code> it is a vector, and <code>arr</code> is flattened. Negative
   * indices count from the end.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arr dense
   * @param indices int32 or int64
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor takeAlongAxis(Tensor arr, Tensor indices, int axis) {
    return Calls.takeAlongAxis(arr, indices).axis(axis).run();
  }

  /**
   * The k largest or smallest elements along an axis, in order, and their int64 indices.
   *
   * <p>Of equal elements the first comes first, and zeros of either sign are equal. NaN is
   * larger than any number.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * <p>{@link Calls.Topk} has all the options.
   *
   * @param x dense
   * @param k int
   * @return values, indices
   */
  public static List<Tensor> topk(Tensor x, int k) {
    return Calls.topk(x, k).runAll();
  }

  /**
   * The k largest or smallest elements along an axis, in order, and their int64 indices.
   *
   * <p>Of equal elements the first comes first, and zeros of either sign are equal. NaN is
   * larger than any number.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * <p>{@link Calls.Topk} has all the options.
   *
   * @param x dense
   * @param k int
   * @param axis int; by default -1
   * @return values, indices
   */
  public static List<Tensor> topk(Tensor x, int k, int axis) {
    return Calls.topk(x, k).axis(axis).runAll();
  }

  /**
   * A copy of x with values added at the given indices along an axis.
   *
   * <p>Each index names a slice, and <code>values</code> broadcasts to the shape of
   * <code>take(x, indices, axis)</code>, as in <code>numpy.add.at</code> and
   * <code>torch.index_add</code>. But if <code>indices</code> has the rank of <code>x</code>,
   * and <code>values</code> no more, each index names an element, and both broadcast to the
   * shape of <code>take_along_axis(x, indices, axis)</code>, as in
   * <code>numpy.put_along_axis</code>. That is <code>torch.scatter_add</code> where
   * <code>indices</code> spans the other axes. Negative indices count from the end. Repeated
   * ones add up in their order, and floats in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: As for <code>sum</code>.
   *
   * <p>{@link Calls.ScatterAdd} has all the options.
   *
   * @param x dense
   * @param indices int32 or int64
   * @param values dense
   * @return the result
   */
  public static Tensor scatterAdd(Tensor x, Tensor indices, Tensor values) {
    return Calls.scatterAdd(x, indices, values).run();
  }

  /**
   * A copy of x with values added at the given indices along an axis.
   *
   * <p>Each index names a slice, and <code>values</code> broadcasts to the shape of
   * <code>take(x, indices, axis)</code>, as in <code>numpy.add.at</code> and
   * <code>torch.index_add</code>. But if <code>indices</code> has the rank of <code>x</code>,
   * and <code>values</code> no more, each index names an element, and both broadcast to the
   * shape of <code>take_along_axis(x, indices, axis)</code>, as in
   * <code>numpy.put_along_axis</code>. That is <code>torch.scatter_add</code> where
   * <code>indices</code> spans the other axes. Negative indices count from the end. Repeated
   * ones add up in their order, and floats in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: As for <code>sum</code>.
   *
   * <p>{@link Calls.ScatterAdd} has all the options.
   *
   * @param x dense
   * @param indices int32 or int64
   * @param values a number
   * @return the result
   */
  public static Tensor scatterAdd(Tensor x, Tensor indices, Number values) {
    return Calls.scatterAdd(x, indices, values).run();
  }

  /**
   * activation(x &#64; weight.T + bias), in one pass over the result.
   *
   * <p><code>x</code> has shape <code>[..., in]</code>, <code>weight</code> has <code>[out,
   * in]</code> and <code>bias</code> has <code>[out]</code>. A plan keeps a constant
   * <code>weight</code> packed.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>matmul</code> with the bias as one more term, and then that of the activation.
   *
   * <p>{@link Calls.Linear} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor linear(Tensor x, Tensor weight) {
    return Calls.linear(x, weight).run();
  }

  /**
   * activation(x &#64; weight.T + bias), in one pass over the result.
   *
   * <p><code>x</code> has shape <code>[..., in]</code>, <code>weight</code> has <code>[out,
   * in]</code> and <code>bias</code> has <code>[out]</code>. A plan keeps a constant
   * <code>weight</code> packed.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>matmul</code> with the bias as one more term, and then that of the activation.
   *
   * <p>{@link Calls.Linear} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @param bias dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor linear(Tensor x, Tensor weight, Tensor bias) {
    return Calls.linear(x, weight).bias(bias).run();
  }

  /**
   * The mean over some axes, or over all.
   *
   * <p>The mean of nothing is NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(min(k, 1024) + 1) * eps * mean(abs(terms))</code> for means of k terms.
   *
   * <p>{@link Calls.Mean} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor mean(Tensor a) {
    return Calls.mean(a).run();
  }

  /**
   * The mean over some axes, or over all.
   *
   * <p>The mean of nothing is NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(min(k, 1024) + 1) * eps * mean(abs(terms))</code> for means of k terms.
   *
   * <p>{@link Calls.Mean} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor mean(Tensor a, int... axis) {
    return Calls.mean(a).axis(axis).run();
  }

  /**
   * The product over some axes, or over all.
   *
   * <p>Floats are multiplied in float64. Integers and bools give int64, which wraps. The
   * gradient is right where elements are zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within a relative <code>k * eps</code> for products of k factors.
   *
   * <p>{@link Calls.Prod} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor prod(Tensor a) {
    return Calls.prod(a).run();
  }

  /**
   * The product over some axes, or over all.
   *
   * <p>Floats are multiplied in float64. Integers and bools give int64, which wraps. The
   * gradient is right where elements are zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within a relative <code>k * eps</code> for products of k factors.
   *
   * <p>{@link Calls.Prod} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor prod(Tensor a, int... axis) {
    return Calls.prod(a).axis(axis).run();
  }

  /**
   * The largest element over some axes, or over all.
   *
   * <p>NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Max} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor max(Tensor a) {
    return Calls.max(a).run();
  }

  /**
   * The largest element over some axes, or over all.
   *
   * <p>NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Max} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor max(Tensor a, int... axis) {
    return Calls.max(a).axis(axis).run();
  }

  /**
   * The smallest element, under the rules of max.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Min} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor min(Tensor a) {
    return Calls.min(a).run();
  }

  /**
   * The smallest element, under the rules of max.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.Min} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor min(Tensor a, int... axis) {
    return Calls.min(a).axis(axis).run();
  }

  /**
   * The int64 position of the smallest element, under the rules of argmax.
   *
   * <p>NaN counts as the smallest.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Argmin} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor argmin(Tensor a) {
    return Calls.argmin(a).run();
  }

  /**
   * The int64 position of the smallest element, under the rules of argmax.
   *
   * <p>NaN counts as the smallest.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Argmin} has all the options.
   *
   * @param a dense
   * @param axis int; by default none
   * @return the result
   */
  public static Tensor argmin(Tensor a, int axis) {
    return Calls.argmin(a).axis(axis).run();
  }

  /**
   * The variance over some axes, or over all, with the divisor k - ddof for k elements.
   *
   * <p>The squares are those of the distances from the mean, in float64, so nothing cancels.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within a
   * relative <code>(min(k, 1024) + 4) * eps</code>, plus the square of the bound of
   * <code>mean</code> in float64.
   *
   * <p>{@link Calls.Var} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor var(Tensor a) {
    return Calls.var(a).run();
  }

  /**
   * The variance over some axes, or over all, with the divisor k - ddof for k elements.
   *
   * <p>The squares are those of the distances from the mean, in float64, so nothing cancels.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within a
   * relative <code>(min(k, 1024) + 4) * eps</code>, plus the square of the bound of
   * <code>mean</code> in float64.
   *
   * <p>{@link Calls.Var} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor var(Tensor a, int... axis) {
    return Calls.var(a).axis(axis).run();
  }

  /**
   * The square root of var.
   *
   * <p>The gradient is zero where the result is, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>var</code>, before the root.
   *
   * <p>{@link Calls.Std} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor std(Tensor a) {
    return Calls.std(a).run();
  }

  /**
   * The square root of var.
   *
   * <p>The gradient is zero where the result is, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>var</code>, before the root.
   *
   * <p>{@link Calls.Std} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor std(Tensor a, int... axis) {
    return Calls.std(a).axis(axis).run();
  }

  /**
   * The logarithm of the sum of the exponentials over some axes, or over all.
   *
   * <p>Nothing overflows. That of nothing is minus infinity.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(min(k, 1024) + 4 + abs(result)) * eps</code> for k elements.
   *
   * <p>{@link Calls.Logsumexp} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor logsumexp(Tensor a) {
    return Calls.logsumexp(a).run();
  }

  /**
   * The logarithm of the sum of the exponentials over some axes, or over all.
   *
   * <p>Nothing overflows. That of nothing is minus infinity.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(min(k, 1024) + 4 + abs(result)) * eps</code> for k elements.
   *
   * <p>{@link Calls.Logsumexp} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor logsumexp(Tensor a, int... axis) {
    return Calls.logsumexp(a).axis(axis).run();
  }

  /**
   * activation(the cross-correlation of sequences with filters + bias).
   *
   * <p><code>conv2d</code> with one axis less: <code>x</code> is <code>[N, C, L]</code> or
   * <code>[C, L]</code>, and <code>weight</code> is <code>[O, C / groups, K]</code>.
   * <code>padding</code> is one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>linear</code>, with a window's elements as the terms.
   *
   * <p>{@link Calls.Conv1d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor conv1d(Tensor x, Tensor weight) {
    return Calls.conv1d(x, weight).run();
  }

  /**
   * activation(the cross-correlation of sequences with filters + bias).
   *
   * <p><code>conv2d</code> with one axis less: <code>x</code> is <code>[N, C, L]</code> or
   * <code>[C, L]</code>, and <code>weight</code> is <code>[O, C / groups, K]</code>.
   * <code>padding</code> is one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>linear</code>, with a window's elements as the terms.
   *
   * <p>{@link Calls.Conv1d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @param bias dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor conv1d(Tensor x, Tensor weight, Tensor bias) {
    return Calls.conv1d(x, weight).bias(bias).run();
  }

  /**
   * activation(the cross-correlation of images with filters + bias).
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>,
   * <code>weight</code> is <code>[O, C / groups, KH, KW]</code> and <code>bias</code> is
   * <code>[O]</code>. <code>padding</code> adds zeros: one number, <code>(rows, columns)</code>,
   * <code>((top, bottom), (left, right))</code>, or at stride 1 <code>"same"</code>. The result
   * is channels-last if <code>x</code> is, which is the faster order. A plan keeps a constant
   * <code>weight</code> packed or transformed.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>linear</code>, with a window's elements as the terms. Where Winograd's method applies,
   * within <code>512 * eps * sum(abs(weight[o]))</code> times the largest <code>abs(x)</code> in
   * the output's own window, and the bias's rounding; so a window of zeros gives exactly the
   * bias. The gradient of <code>x</code> likewise, with the cotangent's windows. That of
   * <code>weight</code> is within <code>512 * eps * sum(abs(term))</code>, where both factors of
   * a term count as their pixel's largest channel.
   *
   * <p>{@link Calls.Conv2d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor conv2d(Tensor x, Tensor weight) {
    return Calls.conv2d(x, weight).run();
  }

  /**
   * activation(the cross-correlation of images with filters + bias).
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>,
   * <code>weight</code> is <code>[O, C / groups, KH, KW]</code> and <code>bias</code> is
   * <code>[O]</code>. <code>padding</code> adds zeros: one number, <code>(rows, columns)</code>,
   * <code>((top, bottom), (left, right))</code>, or at stride 1 <code>"same"</code>. The result
   * is channels-last if <code>x</code> is, which is the faster order. A plan keeps a constant
   * <code>weight</code> packed or transformed.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>linear</code>, with a window's elements as the terms. Where Winograd's method applies,
   * within <code>512 * eps * sum(abs(weight[o]))</code> times the largest <code>abs(x)</code> in
   * the output's own window, and the bias's rounding; so a window of zeros gives exactly the
   * bias. The gradient of <code>x</code> likewise, with the cotangent's windows. That of
   * <code>weight</code> is within <code>512 * eps * sum(abs(term))</code>, where both factors of
   * a term count as their pixel's largest channel.
   *
   * <p>{@link Calls.Conv2d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @param bias dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor conv2d(Tensor x, Tensor weight, Tensor bias) {
    return Calls.conv2d(x, weight).bias(bias).run();
  }

  /**
   * activation(the transpose of conv2d's linear map, applied to x + bias).
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>,
   * <code>weight</code> is <code>[C, O / groups, KH, KW]</code> and <code>bias</code> is
   * <code>[O]</code>. <code>padding</code> crops the result, and <code>output_padding</code>,
   * which is less than the stride or the dilation, extends it at the bottom and on the right.
   * Orders and plans are as for <code>conv2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>conv2d</code>.
   *
   * <p>{@link Calls.ConvTranspose2d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor convTranspose2d(Tensor x, Tensor weight) {
    return Calls.convTranspose2d(x, weight).run();
  }

  /**
   * activation(the transpose of conv2d's linear map, applied to x + bias).
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>,
   * <code>weight</code> is <code>[C, O / groups, KH, KW]</code> and <code>bias</code> is
   * <code>[O]</code>. <code>padding</code> crops the result, and <code>output_padding</code>,
   * which is less than the stride or the dilation, extends it at the bottom and on the right.
   * Orders and plans are as for <code>conv2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>conv2d</code>.
   *
   * <p>{@link Calls.ConvTranspose2d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @param bias dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor convTranspose2d(Tensor x, Tensor weight, Tensor bias) {
    return Calls.convTranspose2d(x, weight).bias(bias).run();
  }

  /**
   * The largest element of each window of images.
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>. The stride is the
   * window's size unless it is given. <code>padding</code> is written as for
   * <code>conv2d</code>, is smaller than the window, and never wins. With
   * <code>ceil_mode</code>, a last window may reach past it. NaN counts as the largest; of equal
   * elements the first gets the gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool2d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the result
   */
  public static Tensor maxPool2d(Tensor x, int... kernelSize) {
    return Calls.maxPool2d(x, kernelSize).run();
  }

  /**
   * The largest element of each window of images.
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>. The stride is the
   * window's size unless it is given. <code>padding</code> is written as for
   * <code>conv2d</code>, is smaller than the window, and never wins. With
   * <code>ceil_mode</code>, a last window may reach past it. NaN counts as the largest; of equal
   * elements the first gets the gradient.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool2d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return the result
   */
  public static Tensor maxPool2d(Tensor x, int[] kernelSize, int... stride) {
    return Calls.maxPool2d(x, kernelSize).stride(stride).run();
  }

  /**
   * The mean of each window of images.
   *
   * <p>The windows are those of <code>max_pool2d</code>. Padding counts as zeros unless
   * <code>count_include_pad</code> is false. <code>divisor_override</code> stands in for the
   * count.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(KH + KW) * eps</code> of the mean of the magnitudes, for a window of KH x KW.
   *
   * <p>{@link Calls.AvgPool2d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the result
   */
  public static Tensor avgPool2d(Tensor x, int... kernelSize) {
    return Calls.avgPool2d(x, kernelSize).run();
  }

  /**
   * The mean of each window of images.
   *
   * <p>The windows are those of <code>max_pool2d</code>. Padding counts as zeros unless
   * <code>count_include_pad</code> is false. <code>divisor_override</code> stands in for the
   * count.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(KH + KW) * eps</code> of the mean of the magnitudes, for a window of KH x KW.
   *
   * <p>{@link Calls.AvgPool2d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return the result
   */
  public static Tensor avgPool2d(Tensor x, int[] kernelSize, int... stride) {
    return Calls.avgPool2d(x, kernelSize).stride(stride).run();
  }

  /**
   * Images at another size.
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code>, or for <code>nearest</code> also <code>[N,
   * C, L]</code>. Give either <code>size</code> or <code>scale_factor</code>, as one number or
   * one for each axis. <code>align_corners</code> is for <code>bilinear</code> only. Pixels are
   * placed as in PyTorch, with no antialiasing. For <code>nearest</code> at a fractional factor
   * its kernels disagree, and this follows the channels-last one.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy:
   * <code>nearest</code> is exact, and <code>bilinear</code> within <code>4 * eps</code> of the
   * same mix of the magnitudes.
   *
   * <p>{@link Calls.Interpolate} has all the options.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor interpolate(Tensor x) {
    return Calls.interpolate(x).run();
  }

  /**
   * Images at another size.
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code>, or for <code>nearest</code> also <code>[N,
   * C, L]</code>. Give either <code>size</code> or <code>scale_factor</code>, as one number or
   * one for each axis. <code>align_corners</code> is for <code>bilinear</code> only. Pixels are
   * placed as in PyTorch, with no antialiasing. For <code>nearest</code> at a fractional factor
   * its kernels disagree, and this follows the channels-last one.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy:
   * <code>nearest</code> is exact, and <code>bilinear</code> within <code>4 * eps</code> of the
   * same mix of the magnitudes.
   *
   * <p>{@link Calls.Interpolate} has all the options.
   *
   * @param x dense
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor interpolate(Tensor x, int... size) {
    return Calls.interpolate(x).size(size).run();
  }

  /**
   * The rows of a table that indices name.
   *
   * <p><code>weight</code> is <code>[rows, width]</code>, and each index is in <code>[0,
   * rows)</code>. The row <code>padding_idx</code>, which may count from the end, gets a
   * gradient of zero. The gradient is dense.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact; the
   * gradient's sums are those of <code>scatter_add</code>.
   *
   * <p>{@link Calls.Embedding} has all the options.
   *
   * @param indices int32 or int64
   * @param weight dense
   * @return the result
   */
  public static Tensor embedding(Tensor indices, Tensor weight) {
    return Calls.embedding(indices, weight).run();
  }

  /**
   * softmax(scale * q &#64; k.mT + mask) &#64; v, in memory linear in the sequences' lengths.
   *
   * <p><code>q</code> is <code>[..., L, D]</code>, <code>k</code> is <code>[..., S, D]</code>
   * and <code>v</code> is <code>[..., S, E]</code>; their leading axes broadcast, and
   * <code>mask</code> broadcasts to those and <code>[L, S]</code>. In a bool mask true attends;
   * a floating-point one is added. <code>causal</code> lets query i see the keys up to <code>i +
   * S - L</code>, so the last sees all. A query with nothing to attend to gives zeros.
   * <code>scale</code> is <code>1 / sqrt(D)</code> unless it is given. A weight of zero still
   * multiplies its row of <code>v</code>, so NaN there is not masked. <code>dropout_p</code>
   * needs a <code>seed</code>, and drops the weights that <code>dropout</code> would drop of the
   * whole matrix.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of the two
   * <code>matmul</code> and the <code>softmax</code>, one after the other.
   *
   * <p>{@link Calls.Attention} has all the options.
   *
   * @param q dense
   * @param k dense
   * @param v dense
   * @return the result
   */
  public static Tensor attention(Tensor q, Tensor k, Tensor v) {
    return Calls.attention(q, k, v).run();
  }

  /**
   * softmax(scale * q &#64; k.mT + mask) &#64; v, in memory linear in the sequences' lengths.
   *
   * <p><code>q</code> is <code>[..., L, D]</code>, <code>k</code> is <code>[..., S, D]</code>
   * and <code>v</code> is <code>[..., S, E]</code>; their leading axes broadcast, and
   * <code>mask</code> broadcasts to those and <code>[L, S]</code>. In a bool mask true attends;
   * a floating-point one is added. <code>causal</code> lets query i see the keys up to <code>i +
   * S - L</code>, so the last sees all. A query with nothing to attend to gives zeros.
   * <code>scale</code> is <code>1 / sqrt(D)</code> unless it is given. A weight of zero still
   * multiplies its row of <code>v</code>, so NaN there is not masked. <code>dropout_p</code>
   * needs a <code>seed</code>, and drops the weights that <code>dropout</code> would drop of the
   * whole matrix.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of the two
   * <code>matmul</code> and the <code>softmax</code>, one after the other.
   *
   * <p>{@link Calls.Attention} has all the options.
   *
   * @param q dense
   * @param k dense
   * @param v dense
   * @param mask bool, or dense
   * @return the result
   */
  public static Tensor attention(Tensor q, Tensor k, Tensor v, Tensor mask) {
    return Calls.attention(q, k, v).mask(mask).run();
  }

  /**
   * Each channel normalised by its mean and variance over the batch, then scaled and shifted.
   *
   * <p><code>x</code> is <code>[N, C, ...]</code>; <code>weight</code>, <code>bias</code>,
   * <code>mean</code> and <code>var</code> are <code>[C]</code>. <code>var</code> is biased:
   * running statistics take <code>var * n / (n - 1)</code> for n elements a channel. The
   * statistics of an empty batch are NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>64
   * * eps</code> of a channel's largest normalised element or of 1, times <code>weight</code>,
   * however large the mean is beside the deviation; in float64, the mean's own rounding adds to
   * that. Squares do not overflow.
   *
   * <p>{@link Calls.BatchNorm} has all the options.
   *
   * @param x dense
   * @return y, mean, var
   */
  public static List<Tensor> batchNorm(Tensor x) {
    return Calls.batchNorm(x).runAll();
  }

  /**
   * Each channel normalised by its mean and variance over the batch, then scaled and shifted.
   *
   * <p><code>x</code> is <code>[N, C, ...]</code>; <code>weight</code>, <code>bias</code>,
   * <code>mean</code> and <code>var</code> are <code>[C]</code>. <code>var</code> is biased:
   * running statistics take <code>var * n / (n - 1)</code> for n elements a channel. The
   * statistics of an empty batch are NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>64
   * * eps</code> of a channel's largest normalised element or of 1, times <code>weight</code>,
   * however large the mean is beside the deviation; in float64, the mean's own rounding adds to
   * that. Squares do not overflow.
   *
   * <p>{@link Calls.BatchNorm} has all the options.
   *
   * @param x dense
   * @param weight dense
   * @param bias dense
   * @return y, mean, var
   */
  public static List<Tensor> batchNorm(Tensor x, Tensor weight, Tensor bias) {
    return Calls.batchNorm(x).weight(weight).bias(bias).runAll();
  }

  /**
   * (x - mean) / sqrt(var + eps) * weight + bias, for each channel.
   *
   * <p><code>x</code> is <code>[N, C, ...]</code>, and the others are <code>[C]</code>.
   * <code>weight</code> and <code>bias</code> may be None.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>2
   * * eps</code> of the sum of the two terms' magnitudes.
   *
   * <p>{@link Calls.BatchNormInference} has all the options.
   *
   * @param x dense
   * @param weight dense
   * @param bias dense
   * @param mean dense
   * @param var dense
   * @return the result
   */
  public static Tensor batchNormInference(Tensor x, Tensor weight, Tensor bias, Tensor mean, Tensor var) {
    return Calls.batchNormInference(x, weight, bias, mean, var).run();
  }

  /**
   * Each line along the last axis normalised by its mean and variance, then scaled and shifted.
   *
   * <p><code>weight</code> and <code>bias</code> are vectors as long as that axis.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>batch_norm</code>, for each line.
   *
   * <p>{@link Calls.LayerNorm} has all the options.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor layerNorm(Tensor x) {
    return Calls.layerNorm(x).run();
  }

  /**
   * Each line along the last axis normalised by its mean and variance, then scaled and shifted.
   *
   * <p><code>weight</code> and <code>bias</code> are vectors as long as that axis.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>batch_norm</code>, for each line.
   *
   * <p>{@link Calls.LayerNorm} has all the options.
   *
   * @param x dense
   * @param weight dense
   * @param bias dense
   * @return the result
   */
  public static Tensor layerNorm(Tensor x, Tensor weight, Tensor bias) {
    return Calls.layerNorm(x).weight(weight).bias(bias).run();
  }

  /**
   * x / sqrt(mean(x * x) + eps) * weight, along the last axis.
   *
   * <p><code>weight</code> is a vector as long as that axis.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>64
   * * eps</code> of each element. Squares do not overflow.
   *
   * <p>{@link Calls.RmsNorm} has all the options.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor rmsNorm(Tensor x) {
    return Calls.rmsNorm(x).run();
  }

  /**
   * x / sqrt(mean(x * x) + eps) * weight, along the last axis.
   *
   * <p><code>weight</code> is a vector as long as that axis.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>64
   * * eps</code> of each element. Squares do not overflow.
   *
   * <p>{@link Calls.RmsNorm} has all the options.
   *
   * @param x dense
   * @param weight dense
   * @return the result
   */
  public static Tensor rmsNorm(Tensor x, Tensor weight) {
    return Calls.rmsNorm(x).weight(weight).run();
  }

  /**
   * Each element as it is.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor positive(Tensor x) {
    return Calls.positive(x).run();
  }

  /**
   * The logarithm of each element to the base 10.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor log10(Tensor x) {
    return Calls.log10(x).run();
  }

  /**
   * The hyperbolic sine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor sinh(Tensor x) {
    return Calls.sinh(x).run();
  }

  /**
   * The hyperbolic cosine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor cosh(Tensor x) {
    return Calls.cosh(x).run();
  }

  /**
   * The inverse sine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor arcsin(Tensor x) {
    return Calls.arcsin(x).run();
  }

  /**
   * The inverse cosine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor arccos(Tensor x) {
    return Calls.arccos(x).run();
  }

  /**
   * The inverse hyperbolic sine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor arcsinh(Tensor x) {
    return Calls.arcsinh(x).run();
  }

  /**
   * The inverse hyperbolic cosine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor arccosh(Tensor x) {
    return Calls.arccosh(x).run();
  }

  /**
   * The inverse hyperbolic tangent of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor arctanh(Tensor x) {
    return Calls.arctanh(x).run();
  }

  /**
   * 1 - erf(x), accurate where that is small.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 9 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor erfc(Tensor x) {
    return Calls.erfc(x).run();
  }

  /**
   * The inverse of erf.
   *
   * <p>1 and -1 give infinities, and anything beyond them NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 7 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor erfinv(Tensor x) {
    return Calls.erfinv(x).run();
  }

  /**
   * The largest whole number that is not above each element.
   *
   * <p>Integers stay as they are. The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor floor(Tensor x) {
    return Calls.floor(x).run();
  }

  /**
   * The smallest whole number that is not below each element.
   *
   * <p>Integers stay as they are. The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor ceil(Tensor x) {
    return Calls.ceil(x).run();
  }

  /**
   * Each element without its fraction.
   *
   * <p>Integers stay as they are. The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor trunc(Tensor x) {
    return Calls.trunc(x).run();
  }

  /**
   * The whole number nearest to each element, and of two the even one.
   *
   * <p>Integers stay as they are. The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor rint(Tensor x) {
    return Calls.rint(x).run();
  }

  /**
   * The quotient rounded down, with broadcasting.
   *
   * <p>As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself.
   * The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact while the quotient is below <code>1 / eps</code> in size, and within 2 ULP
   * beyond.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor floorDivide(Tensor a, Tensor b) {
    return Calls.floorDivide(a, b).run();
  }

  /**
   * The quotient rounded down, with broadcasting.
   *
   * <p>As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself.
   * The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact while the quotient is below <code>1 / eps</code> in size, and within 2 ULP
   * beyond.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor floorDivide(Tensor a, Number b) {
    return Calls.floorDivide(a, b).run();
  }

  /**
   * The quotient rounded down, with broadcasting.
   *
   * <p>As in NumPy, an integer over zero gives 0, and the lowest integer over -1 gives itself.
   * The gradient is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact while the quotient is below <code>1 / eps</code> in size, and within 2 ULP
   * beyond.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor floorDivide(Number a, Tensor b) {
    return Calls.floorDivide(a, b).run();
  }

  /**
   * What floor_divide leaves over, with the sign of b.
   *
   * <p>An integer over zero leaves 0, and a float NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor remainder(Tensor a, Tensor b) {
    return Calls.remainder(a, b).run();
  }

  /**
   * What floor_divide leaves over, with the sign of b.
   *
   * <p>An integer over zero leaves 0, and a float NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor remainder(Tensor a, Number b) {
    return Calls.remainder(a, b).run();
  }

  /**
   * What floor_divide leaves over, with the sign of b.
   *
   * <p>An integer over zero leaves 0, and a float NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor remainder(Number a, Tensor b) {
    return Calls.remainder(a, b).run();
  }

  /**
   * Whether each element is NaN, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor isnan(Tensor x) {
    return Calls.isnan(x).run();
  }

  /**
   * Whether each element is an infinity, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor isinf(Tensor x) {
    return Calls.isinf(x).run();
  }

  /**
   * Whether each element is neither NaN nor an infinity, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor isfinite(Tensor x) {
    return Calls.isfinite(x).run();
  }

  /**
   * Whether each element has a minus sign, as bools.
   *
   * <p>Minus zero has one.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor signbit(Tensor x) {
    return Calls.signbit(x).run();
  }

  /**
   * The magnitude of a with the sign of b, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor copysign(Tensor a, Tensor b) {
    return Calls.copysign(a, b).run();
  }

  /**
   * The magnitude of a with the sign of b, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor copysign(Tensor a, Number b) {
    return Calls.copysign(a, b).run();
  }

  /**
   * The magnitude of a with the sign of b, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor copysign(Number a, Tensor b) {
    return Calls.copysign(a, b).run();
  }

  /**
   * The number that follows a in the direction of b, with broadcasting.
   *
   * <p>The gradient is that of <code>a</code>.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor nextafter(Tensor a, Tensor b) {
    return Calls.nextafter(a, b).run();
  }

  /**
   * The number that follows a in the direction of b, with broadcasting.
   *
   * <p>The gradient is that of <code>a</code>.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor nextafter(Tensor a, Number b) {
    return Calls.nextafter(a, b).run();
  }

  /**
   * The number that follows a in the direction of b, with broadcasting.
   *
   * <p>The gradient is that of <code>a</code>.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor nextafter(Number a, Tensor b) {
    return Calls.nextafter(a, b).run();
  }

  /**
   * The angle of the point (b, a), in radians, with broadcasting.
   *
   * <p>Special values follow C's <code>atan2</code>. The gradient at the origin is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor arctan2(Tensor a, Tensor b) {
    return Calls.arctan2(a, b).run();
  }

  /**
   * The angle of the point (b, a), in radians, with broadcasting.
   *
   * <p>Special values follow C's <code>atan2</code>. The gradient at the origin is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor arctan2(Tensor a, Number b) {
    return Calls.arctan2(a, b).run();
  }

  /**
   * The angle of the point (b, a), in radians, with broadcasting.
   *
   * <p>Special values follow C's <code>atan2</code>. The gradient at the origin is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor arctan2(Number a, Tensor b) {
    return Calls.arctan2(a, b).run();
  }

  /**
   * sqrt(a * a + b * b) with no overflow on the way, with broadcasting.
   *
   * <p>An infinity wins over NaN. The gradient at the origin is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor hypot(Tensor a, Tensor b) {
    return Calls.hypot(a, b).run();
  }

  /**
   * sqrt(a * a + b * b) with no overflow on the way, with broadcasting.
   *
   * <p>An infinity wins over NaN. The gradient at the origin is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor hypot(Tensor a, Number b) {
    return Calls.hypot(a, b).run();
  }

  /**
   * sqrt(a * a + b * b) with no overflow on the way, with broadcasting.
   *
   * <p>An infinity wins over NaN. The gradient at the origin is zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor hypot(Number a, Tensor b) {
    return Calls.hypot(a, b).run();
  }

  /**
   * log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>4
   * * eps</code> of the larger of <code>abs(max(a, b))</code> and the result.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor logaddexp(Tensor a, Tensor b) {
    return Calls.logaddexp(a, b).run();
  }

  /**
   * log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>4
   * * eps</code> of the larger of <code>abs(max(a, b))</code> and the result.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor logaddexp(Tensor a, Number b) {
    return Calls.logaddexp(a, b).run();
  }

  /**
   * log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>4
   * * eps</code> of the larger of <code>abs(max(a, b))</code> and the result.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor logaddexp(Number a, Tensor b) {
    return Calls.logaddexp(a, b).run();
  }

  /**
   * The bits that both elements have, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor bitwiseAnd(Tensor a, Tensor b) {
    return Calls.bitwiseAnd(a, b).run();
  }

  /**
   * The bits that both elements have, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor bitwiseAnd(Tensor a, Number b) {
    return Calls.bitwiseAnd(a, b).run();
  }

  /**
   * The bits that both elements have, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor bitwiseAnd(Number a, Tensor b) {
    return Calls.bitwiseAnd(a, b).run();
  }

  /**
   * The bits that either element has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor bitwiseOr(Tensor a, Tensor b) {
    return Calls.bitwiseOr(a, b).run();
  }

  /**
   * The bits that either element has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor bitwiseOr(Tensor a, Number b) {
    return Calls.bitwiseOr(a, b).run();
  }

  /**
   * The bits that either element has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor bitwiseOr(Number a, Tensor b) {
    return Calls.bitwiseOr(a, b).run();
  }

  /**
   * The bits that just one of the elements has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor bitwiseXor(Tensor a, Tensor b) {
    return Calls.bitwiseXor(a, b).run();
  }

  /**
   * The bits that just one of the elements has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor bitwiseXor(Tensor a, Number b) {
    return Calls.bitwiseXor(a, b).run();
  }

  /**
   * The bits that just one of the elements has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor bitwiseXor(Number a, Tensor b) {
    return Calls.bitwiseXor(a, b).run();
  }

  /**
   * Each element with all its bits flipped; of bools, logical_not.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor invert(Tensor x) {
    return Calls.invert(x).run();
  }

  /**
   * The bits of a moved b places up, with broadcasting.
   *
   * <p>A shift that is negative, or at least the dtype's width, gives 0.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor leftShift(Tensor a, Tensor b) {
    return Calls.leftShift(a, b).run();
  }

  /**
   * The bits of a moved b places up, with broadcasting.
   *
   * <p>A shift that is negative, or at least the dtype's width, gives 0.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor leftShift(Tensor a, Number b) {
    return Calls.leftShift(a, b).run();
  }

  /**
   * The bits of a moved b places up, with broadcasting.
   *
   * <p>A shift that is negative, or at least the dtype's width, gives 0.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor leftShift(Number a, Tensor b) {
    return Calls.leftShift(a, b).run();
  }

  /**
   * The bits of a moved b places down, with broadcasting.
   *
   * <p>The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the result
   */
  public static Tensor rightShift(Tensor a, Tensor b) {
    return Calls.rightShift(a, b).run();
  }

  /**
   * The bits of a moved b places down, with broadcasting.
   *
   * <p>The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the result
   */
  public static Tensor rightShift(Tensor a, Number b) {
    return Calls.rightShift(a, b).run();
  }

  /**
   * The bits of a moved b places down, with broadcasting.
   *
   * <p>The sign stays. A shift that is negative, or at least the dtype's width, gives 0 or -1.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the result
   */
  public static Tensor rightShift(Number a, Tensor b) {
    return Calls.rightShift(a, b).run();
  }

  /**
   * x where that is positive, and alpha * (exp(x) - 1) elsewhere.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3.5 ULP.
   *
   * <p>{@link Calls.Elu} has all the options.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor elu(Tensor x) {
    return Calls.elu(x).run();
  }

  /**
   * x * tanh(softplus(x)).
   *
   * <p>Minus infinity gives zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 6 ULP,
   * or <code>abs(x)</code> times the smallest positive number.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor mish(Tensor x) {
    return Calls.mish(x).run();
  }

  /**
   * clip(x / 6 + 1 / 2, 0, 1).
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor hardsigmoid(Tensor x) {
    return Calls.hardsigmoid(x).run();
  }

  /**
   * x * hardsigmoid(x).
   *
   * <p>Minus infinity gives zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3 ULP.
   *
   * @param x dense
   * @return the result
   */
  public static Tensor hardswish(Tensor x) {
    return Calls.hardswish(x).run();
  }

  /**
   * A tensor of one value.
   *
   * <p>Without a <code>dtype</code>, the value decides: bool, int64 or float64. It is converted
   * as <code>astype</code> does, but an integer must fit.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param shape ints
   * @param fillValue number
   * @return the result
   */
  public static Tensor full(long[] shape, Number fillValue) {
    return Calls.full(shape, fillValue).run();
  }

  /**
   * A tensor of one value.
   *
   * <p>Without a <code>dtype</code>, the value decides: bool, int64 or float64. It is converted
   * as <code>astype</code> does, but an integer must fit.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param shape ints
   * @param fillValue a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor full(long[] shape, Tensor fillValue) {
    return Calls.full(shape, fillValue).run();
  }

  /**
   * A tensor of one value.
   *
   * <p>Without a <code>dtype</code>, the value decides: bool, int64 or float64. It is converted
   * as <code>astype</code> does, but an integer must fit.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param shape ints
   * @param fillValue number
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor full(long[] shape, Number fillValue, DType dtype) {
    return Calls.full(shape, fillValue).dtype(dtype).run();
  }

  /**
   * A tensor of one value.
   *
   * <p>Without a <code>dtype</code>, the value decides: bool, int64 or float64. It is converted
   * as <code>astype</code> does, but an integer must fit.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param shape ints
   * @param fillValue a number as a tensor of rank 0, such as a compiled function's argument
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor full(long[] shape, Tensor fillValue, DType dtype) {
    return Calls.full(shape, fillValue).dtype(dtype).run();
  }

  /**
   * A tensor of zeros, by default in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param shape ints
   * @return the result
   */
  public static Tensor zeros(long... shape) {
    return Calls.zeros(shape).run();
  }

  /**
   * A tensor of zeros, by default in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param shape ints
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor zeros(long[] shape, DType dtype) {
    return Calls.zeros(shape).dtype(dtype).run();
  }

  /**
   * A tensor of ones, by default in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param shape ints
   * @return the result
   */
  public static Tensor ones(long... shape) {
    return Calls.ones(shape).run();
  }

  /**
   * A tensor of ones, by default in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param shape ints
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor ones(long[] shape, DType dtype) {
    return Calls.ones(shape).dtype(dtype).run();
  }

  /**
   * full with the shape, memory order and device of a tensor, and by default its dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param a dense
   * @param fillValue number
   * @return the result
   */
  public static Tensor fullLike(Tensor a, Number fillValue) {
    return Calls.fullLike(a, fillValue).run();
  }

  /**
   * full with the shape, memory order and device of a tensor, and by default its dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param a dense
   * @param fillValue a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor fullLike(Tensor a, Tensor fillValue) {
    return Calls.fullLike(a, fillValue).run();
  }

  /**
   * full with the shape, memory order and device of a tensor, and by default its dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param a dense
   * @param fillValue number
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor fullLike(Tensor a, Number fillValue, DType dtype) {
    return Calls.fullLike(a, fillValue).dtype(dtype).run();
  }

  /**
   * full with the shape, memory order and device of a tensor, and by default its dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param a dense
   * @param fillValue a number as a tensor of rank 0, such as a compiled function's argument
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor fullLike(Tensor a, Tensor fillValue, DType dtype) {
    return Calls.fullLike(a, fillValue).dtype(dtype).run();
  }

  /**
   * full_like with zeros.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor zerosLike(Tensor a) {
    return Calls.zerosLike(a).run();
  }

  /**
   * full_like with zeros.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor zerosLike(Tensor a, DType dtype) {
    return Calls.zerosLike(a).dtype(dtype).run();
  }

  /**
   * full_like with ones.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor onesLike(Tensor a) {
    return Calls.onesLike(a).run();
  }

  /**
   * full_like with ones.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor onesLike(Tensor a, DType dtype) {
    return Calls.onesLike(a).dtype(dtype).run();
  }

  /**
   * The vector start, start + step, ... that ends before stop.
   *
   * <p>With <code>start</code> alone it counts from 0 to that. Without a <code>dtype</code> it
   * is int64 if all three are integers, and otherwise float64. Integers must fit the dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Accuracy: Integers are
   * exact, and floats within <code>2 * eps</code> of the larger end.
   *
   * <p>{@link Calls.Arange} has all the options.
   *
   * @param start number
   * @return the result
   */
  public static Tensor arange(Number start) {
    return Calls.arange(start).run();
  }

  /**
   * num evenly spaced numbers from start to stop, by default in float64.
   *
   * <p>Without <code>endpoint</code>, <code>stop</code> is left out. An integer dtype rounds
   * them down.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Accuracy: Within
   * <code>2 * eps</code> of the larger end; the ends themselves are correctly rounded.
   *
   * <p>{@link Calls.Linspace} has all the options.
   *
   * @param start float
   * @param stop float
   * @return the result
   */
  public static Tensor linspace(double start, double stop) {
    return Calls.linspace(start, stop).run();
  }

  /**
   * num evenly spaced numbers from start to stop, by default in float64.
   *
   * <p>Without <code>endpoint</code>, <code>stop</code> is left out. An integer dtype rounds
   * them down.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. Accuracy: Within
   * <code>2 * eps</code> of the larger end; the ends themselves are correctly rounded.
   *
   * <p>{@link Calls.Linspace} has all the options.
   *
   * @param start float
   * @param stop float
   * @param num int; by default 50
   * @return the result
   */
  public static Tensor linspace(double start, double stop, int num) {
    return Calls.linspace(start, stop).num(num).run();
  }

  /**
   * An N x M matrix with ones on diagonal k, by default square and in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Eye} has all the options.
   *
   * @param n int
   * @return the result
   */
  public static Tensor eye(int n) {
    return Calls.eye(n).run();
  }

  /**
   * An N x M matrix with ones on diagonal k, by default square and in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Eye} has all the options.
   *
   * @param n int
   * @param dtype the dtype; by default none
   * @return the result
   */
  public static Tensor eye(int n, DType dtype) {
    return Calls.eye(n).dtype(dtype).run();
  }

  /**
   * Random numbers in [low, high), by default in float64.
   *
   * <p>Each element of a random op depends only on the seed and its row-major position, through
   * the Threefry generator. So it has the same bits on any number of threads, and calls with one
   * seed are not independent. Without a <code>size</code> the result has rank 0.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>2 * eps</code> of the
   * larger end of the same draw in exact arithmetic.
   *
   * <p>{@link Calls.Uniform} has all the options.
   *
   * @param seed int
   * @return the result
   */
  public static Tensor uniform(long seed) {
    return Calls.uniform(seed).run();
  }

  /**
   * Random numbers in [low, high), by default in float64.
   *
   * <p>Each element of a random op depends only on the seed and its row-major position, through
   * the Threefry generator. So it has the same bits on any number of threads, and calls with one
   * seed are not independent. Without a <code>size</code> the result has rank 0.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>2 * eps</code> of the
   * larger end of the same draw in exact arithmetic.
   *
   * <p>{@link Calls.Uniform} has all the options.
   *
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor uniform(Tensor seed) {
    return Calls.uniform(seed).run();
  }

  /**
   * Random numbers in [low, high), by default in float64.
   *
   * <p>Each element of a random op depends only on the seed and its row-major position, through
   * the Threefry generator. So it has the same bits on any number of threads, and calls with one
   * seed are not independent. Without a <code>size</code> the result has rank 0.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>2 * eps</code> of the
   * larger end of the same draw in exact arithmetic.
   *
   * <p>{@link Calls.Uniform} has all the options.
   *
   * @param seed int
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor uniform(long seed, int... size) {
    return Calls.uniform(seed).size(size).run();
  }

  /**
   * Random numbers in [low, high), by default in float64.
   *
   * <p>Each element of a random op depends only on the seed and its row-major position, through
   * the Threefry generator. So it has the same bits on any number of threads, and calls with one
   * seed are not independent. Without a <code>size</code> the result has rank 0.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>2 * eps</code> of the
   * larger end of the same draw in exact arithmetic.
   *
   * <p>{@link Calls.Uniform} has all the options.
   *
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor uniform(Tensor seed, int... size) {
    return Calls.uniform(seed).size(size).run();
  }

  /**
   * Normally distributed numbers with mean loc and deviation scale, by default in float64.
   *
   * <p>They are seeded as for <code>uniform</code>, and lie within 6.8 deviations of the mean.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>64 * eps * (abs(loc)
   * + scale)</code> of the same draw in exact arithmetic, or for a draw very near
   * <code>loc</code> within <code>sqrt(eps) * scale</code>.
   *
   * <p>{@link Calls.Normal} has all the options.
   *
   * @param seed int
   * @return the result
   */
  public static Tensor normal(long seed) {
    return Calls.normal(seed).run();
  }

  /**
   * Normally distributed numbers with mean loc and deviation scale, by default in float64.
   *
   * <p>They are seeded as for <code>uniform</code>, and lie within 6.8 deviations of the mean.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>64 * eps * (abs(loc)
   * + scale)</code> of the same draw in exact arithmetic, or for a draw very near
   * <code>loc</code> within <code>sqrt(eps) * scale</code>.
   *
   * <p>{@link Calls.Normal} has all the options.
   *
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor normal(Tensor seed) {
    return Calls.normal(seed).run();
  }

  /**
   * Normally distributed numbers with mean loc and deviation scale, by default in float64.
   *
   * <p>They are seeded as for <code>uniform</code>, and lie within 6.8 deviations of the mean.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>64 * eps * (abs(loc)
   * + scale)</code> of the same draw in exact arithmetic, or for a draw very near
   * <code>loc</code> within <code>sqrt(eps) * scale</code>.
   *
   * <p>{@link Calls.Normal} has all the options.
   *
   * @param seed int
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor normal(long seed, int... size) {
    return Calls.normal(seed).size(size).run();
  }

  /**
   * Normally distributed numbers with mean loc and deviation scale, by default in float64.
   *
   * <p>They are seeded as for <code>uniform</code>, and lie within 6.8 deviations of the mean.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: Within <code>64 * eps * (abs(loc)
   * + scale)</code> of the same draw in exact arithmetic, or for a draw very near
   * <code>loc</code> within <code>sqrt(eps) * scale</code>.
   *
   * <p>{@link Calls.Normal} has all the options.
   *
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor normal(Tensor seed, int... size) {
    return Calls.normal(seed).size(size).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low int
   * @param seed int
   * @return the result
   */
  public static Tensor randint(long low, long seed) {
    return Calls.randint(low, seed).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low int
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor randint(long low, Tensor seed) {
    return Calls.randint(low, seed).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed int
   * @return the result
   */
  public static Tensor randint(Tensor low, long seed) {
    return Calls.randint(low, seed).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor randint(Tensor low, Tensor seed) {
    return Calls.randint(low, seed).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low int
   * @param seed int
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor randint(long low, long seed, int... size) {
    return Calls.randint(low, seed).size(size).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low int
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor randint(long low, Tensor seed, int... size) {
    return Calls.randint(low, seed).size(size).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed int
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor randint(Tensor low, long seed, int... size) {
    return Calls.randint(low, seed).size(size).run();
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * <p>{@link Calls.Randint} has all the options.
   *
   * @param low a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor randint(Tensor low, Tensor seed, int... size) {
    return Calls.randint(low, seed).size(size).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p dense
   * @param seed int
   * @return the result
   */
  public static Tensor bernoulli(Tensor p, long seed) {
    return Calls.bernoulli(p, seed).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor bernoulli(Tensor p, Tensor seed) {
    return Calls.bernoulli(p, seed).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p a number
   * @param seed int
   * @return the result
   */
  public static Tensor bernoulli(Number p, long seed) {
    return Calls.bernoulli(p, seed).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p a number
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor bernoulli(Number p, Tensor seed) {
    return Calls.bernoulli(p, seed).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p dense
   * @param seed int
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor bernoulli(Tensor p, long seed, int... size) {
    return Calls.bernoulli(p, seed).size(size).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor bernoulli(Tensor p, Tensor seed, int... size) {
    return Calls.bernoulli(p, seed).size(size).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p a number
   * @param seed int
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor bernoulli(Number p, long seed, int... size) {
    return Calls.bernoulli(p, seed).size(size).run();
  }

  /**
   * 1 with probability p and otherwise 0, by default in the shape and dtype of p.
   *
   * <p><code>p</code> broadcasts to <code>size</code>. The draws are seeded as for
   * <code>uniform</code>. On a GPU the call waits until a tensor of probabilities has been
   * checked.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: <code>p</code> counts to 24 bits
   * after the point, or in float64 to 53.
   *
   * <p>{@link Calls.Bernoulli} has all the options.
   *
   * @param p a number
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @param size ints; by default none
   * @return the result
   */
  public static Tensor bernoulli(Number p, Tensor seed, int... size) {
    return Calls.bernoulli(p, seed).size(size).run();
  }

  /**
   * How often each class comes up in n trials, as int64.
   *
   * <p>The last axis of <code>pvals</code> has the weights of the classes, which need not add up
   * to 1. Its other axes broadcast to <code>size</code>. To draw one class, take the
   * <code>argmax</code> of one trial. The draws are seeded as for <code>uniform</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64.
   *
   * <p>{@link Calls.Multinomial} has all the options.
   *
   * @param n int
   * @param pvals dense
   * @param seed int
   * @return the result
   */
  public static Tensor multinomial(int n, Tensor pvals, long seed) {
    return Calls.multinomial(n, pvals, seed).run();
  }

  /**
   * How often each class comes up in n trials, as int64.
   *
   * <p>The last axis of <code>pvals</code> has the weights of the classes, which need not add up
   * to 1. Its other axes broadcast to <code>size</code>. To draw one class, take the
   * <code>argmax</code> of one trial. The draws are seeded as for <code>uniform</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64.
   *
   * <p>{@link Calls.Multinomial} has all the options.
   *
   * @param n int
   * @param pvals dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor multinomial(int n, Tensor pvals, Tensor seed) {
    return Calls.multinomial(n, pvals, seed).run();
  }

  /**
   * How often each class comes up in n trials, as int64.
   *
   * <p>The last axis of <code>pvals</code> has the weights of the classes, which need not add up
   * to 1. Its other axes broadcast to <code>size</code>. To draw one class, take the
   * <code>argmax</code> of one trial. The draws are seeded as for <code>uniform</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64.
   *
   * <p>{@link Calls.Multinomial} has all the options.
   *
   * @param n a number as a tensor of rank 0, such as a compiled function's argument
   * @param pvals dense
   * @param seed int
   * @return the result
   */
  public static Tensor multinomial(Tensor n, Tensor pvals, long seed) {
    return Calls.multinomial(n, pvals, seed).run();
  }

  /**
   * How often each class comes up in n trials, as int64.
   *
   * <p>The last axis of <code>pvals</code> has the weights of the classes, which need not add up
   * to 1. Its other axes broadcast to <code>size</code>. To draw one class, take the
   * <code>argmax</code> of one trial. The draws are seeded as for <code>uniform</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64.
   *
   * <p>{@link Calls.Multinomial} has all the options.
   *
   * @param n a number as a tensor of rank 0, such as a compiled function's argument
   * @param pvals dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor multinomial(Tensor n, Tensor pvals, Tensor seed) {
    return Calls.multinomial(n, pvals, seed).run();
  }

  /**
   * The int64 numbers from 0 to x - 1 in a random order.
   *
   * <p>It is seeded as for <code>uniform</code>. In Python <code>x</code> may be an array, whose
   * rows are then shuffled into a copy.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param x int
   * @param seed int
   * @return the result
   */
  public static Tensor permutation(int x, long seed) {
    return Calls.permutation(x, seed).run();
  }

  /**
   * The int64 numbers from 0 to x - 1 in a random order.
   *
   * <p>It is seeded as for <code>uniform</code>. In Python <code>x</code> may be an array, whose
   * rows are then shuffled into a copy.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param x int
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the result
   */
  public static Tensor permutation(int x, Tensor seed) {
    return Calls.permutation(x, seed).run();
  }

  /**
   * The running sums along an axis, or of the flattened tensor.
   *
   * <p>Integers and bools give int64, which wraps. On the CPU floats are added in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within <code>k * eps * sum(abs(terms))</code> for sums of k terms.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor cumsum(Tensor a) {
    return Calls.cumsum(a).run();
  }

  /**
   * The running sums along an axis, or of the flattened tensor.
   *
   * <p>Integers and bools give int64, which wraps. On the CPU floats are added in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within <code>k * eps * sum(abs(terms))</code> for sums of k terms.
   *
   * @param a dense
   * @param axis int; by default none
   * @return the result
   */
  public static Tensor cumsum(Tensor a, int axis) {
    return Calls.cumsum(a).axis(axis).run();
  }

  /**
   * The running products, under the rules of cumsum.
   *
   * <p>The gradient is right where elements are zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within a relative <code>k * eps</code> for products of k factors.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor cumprod(Tensor a) {
    return Calls.cumprod(a).run();
  }

  /**
   * The running products, under the rules of cumsum.
   *
   * <p>The gradient is right where elements are zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Within a relative <code>k * eps</code> for products of k factors.
   *
   * @param a dense
   * @param axis int; by default none
   * @return the result
   */
  public static Tensor cumprod(Tensor a, int axis) {
    return Calls.cumprod(a).axis(axis).run();
  }

  /**
   * Whether some element is other than zero, over some axes or over all.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Any} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor any(Tensor a) {
    return Calls.any(a).run();
  }

  /**
   * Whether some element is other than zero, over some axes or over all.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Any} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor any(Tensor a, int... axis) {
    return Calls.any(a).axis(axis).run();
  }

  /**
   * Whether every element is other than zero, over some axes or over all.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.All} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor all(Tensor a) {
    return Calls.all(a).run();
  }

  /**
   * Whether every element is other than zero, over some axes or over all.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.All} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor all(Tensor a, int... axis) {
    return Calls.all(a).axis(axis).run();
  }

  /**
   * How many elements are other than zero, over some axes or over all, as int64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.CountNonzero} has all the options.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor countNonzero(Tensor a) {
    return Calls.countNonzero(a).run();
  }

  /**
   * How many elements are other than zero, over some axes or over all, as int64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.CountNonzero} has all the options.
   *
   * @param a dense
   * @param axis ints; by default none
   * @return the result
   */
  public static Tensor countNonzero(Tensor a, int... axis) {
    return Calls.countNonzero(a).axis(axis).run();
  }

  /**
   * A copy with each line along an axis in ascending order, or flattened if that is None.
   *
   * <p>Equal elements keep their order, zeros of either sign are equal, and NaN comes last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor sort(Tensor a) {
    return Calls.sort(a).run();
  }

  /**
   * A copy with each line along an axis in ascending order, or flattened if that is None.
   *
   * <p>Equal elements keep their order, zeros of either sign are equal, and NaN comes last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor sort(Tensor a, int axis) {
    return Calls.sort(a).axis(axis).run();
  }

  /**
   * The int64 positions that sort takes its elements from.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor argsort(Tensor a) {
    return Calls.argsort(a).run();
  }

  /**
   * The int64 positions that sort takes its elements from.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor argsort(Tensor a, int axis) {
    return Calls.argsort(a).axis(axis).run();
  }

  /**
   * The int64 positions in a sorted vector at which each element of v would keep it sorted.
   *
   * <p>The order is that of <code>sort</code>. <code>side</code> chooses the first such position
   * or the last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param v dense
   * @return the result
   */
  public static Tensor searchsorted(Tensor a, Tensor v) {
    return Calls.searchsorted(a, v).run();
  }

  /**
   * The int64 positions in a sorted vector at which each element of v would keep it sorted.
   *
   * <p>The order is that of <code>sort</code>. <code>side</code> chooses the first such position
   * or the last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param v a number
   * @return the result
   */
  public static Tensor searchsorted(Tensor a, Number v) {
    return Calls.searchsorted(a, v).run();
  }

  /**
   * The int64 positions in a sorted vector at which each element of v would keep it sorted.
   *
   * <p>The order is that of <code>sort</code>. <code>side</code> chooses the first such position
   * or the last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param v dense
   * @param side left | right; by default "left"
   * @return the result
   */
  public static Tensor searchsorted(Tensor a, Tensor v, String side) {
    return Calls.searchsorted(a, v).side(side).run();
  }

  /**
   * The int64 positions in a sorted vector at which each element of v would keep it sorted.
   *
   * <p>The order is that of <code>sort</code>. <code>side</code> chooses the first such position
   * or the last.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param v a number
   * @param side left | right; by default "left"
   * @return the result
   */
  public static Tensor searchsorted(Tensor a, Number v, String side) {
    return Calls.searchsorted(a, v).side(side).run();
  }

  /**
   * The int64 indices of the elements that are not zero, with a row for each axis.
   *
   * <p>They come in row-major order. In Python the rows are a tuple, as in NumPy. A compiled
   * function is recorded again whenever other elements are zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the result
   */
  public static Tensor nonzero(Tensor a) {
    return Calls.nonzero(a).run();
  }

  /**
   * The distinct elements of the flattened tensor, sorted.
   *
   * <p>All NaN count as one. The int64 results are the first position of each value, for each
   * element the position of its value, and how often each value occurs. Those that are not asked
   * for are empty, and Python leaves them out, as NumPy does. A compiled function is recorded
   * again whenever an element changes.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * <p>{@link Calls.Unique} has all the options.
   *
   * @param ar dense
   * @return values, index, inverse, counts
   */
  public static List<Tensor> unique(Tensor ar) {
    return Calls.unique(ar).runAll();
  }

  /**
   * A copy of x with values combined into it at the given indices along an axis.
   *
   * <p>Indices and values are as for <code>scatter_add</code>. Without
   * <code>include_self</code>, an element that gets values forgets its own; one that gets none
   * always keeps it. NaN wins a maximum or minimum, and equal elements share its gradient
   * evenly. The mean of integers is rounded down.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: As for <code>sum</code>, <code>mean</code>, <code>max</code>, <code>min</code> and
   * <code>prod</code>.
   *
   * <p>{@link Calls.ScatterReduce} has all the options.
   *
   * @param x dense
   * @param indices int32 or int64
   * @param values dense
   * @param reduce sum | mean | max | min | prod
   * @return the result
   */
  public static Tensor scatterReduce(Tensor x, Tensor indices, Tensor values, String reduce) {
    return Calls.scatterReduce(x, indices, values, reduce).run();
  }

  /**
   * A copy of x with values combined into it at the given indices along an axis.
   *
   * <p>Indices and values are as for <code>scatter_add</code>. Without
   * <code>include_self</code>, an element that gets values forgets its own; one that gets none
   * always keeps it. NaN wins a maximum or minimum, and equal elements share its gradient
   * evenly. The mean of integers is rounded down.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: As for <code>sum</code>, <code>mean</code>, <code>max</code>, <code>min</code> and
   * <code>prod</code>.
   *
   * <p>{@link Calls.ScatterReduce} has all the options.
   *
   * @param x dense
   * @param indices int32 or int64
   * @param values a number
   * @param reduce sum | mean | max | min | prod
   * @return the result
   */
  public static Tensor scatterReduce(Tensor x, Tensor indices, Number values, String reduce) {
    return Calls.scatterReduce(x, indices, values, reduce).run();
  }

  /**
   * A copy of arr with values written where take_along_axis would read.
   *
   * <p><code>indices</code> and <code>values</code> broadcast to the lines of <code>arr</code>.
   * Of repeated indices the last wins. Unlike NumPy's, it changes <code>arr</code> only if that
   * is given as <code>out</code> too, and then touches just those elements.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arr dense
   * @param indices int32 or int64
   * @param values dense
   * @return the result
   */
  public static Tensor putAlongAxis(Tensor arr, Tensor indices, Tensor values) {
    return Calls.putAlongAxis(arr, indices, values).run();
  }

  /**
   * A copy of arr with values written where take_along_axis would read.
   *
   * <p><code>indices</code> and <code>values</code> broadcast to the lines of <code>arr</code>.
   * Of repeated indices the last wins. Unlike NumPy's, it changes <code>arr</code> only if that
   * is given as <code>out</code> too, and then touches just those elements.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arr dense
   * @param indices int32 or int64
   * @param values a number
   * @return the result
   */
  public static Tensor putAlongAxis(Tensor arr, Tensor indices, Number values) {
    return Calls.putAlongAxis(arr, indices, values).run();
  }

  /**
   * A copy of arr with values written where take_along_axis would read.
   *
   * <p><code>indices</code> and <code>values</code> broadcast to the lines of <code>arr</code>.
   * Of repeated indices the last wins. Unlike NumPy's, it changes <code>arr</code> only if that
   * is given as <code>out</code> too, and then touches just those elements.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arr dense
   * @param indices int32 or int64
   * @param values dense
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor putAlongAxis(Tensor arr, Tensor indices, Tensor values, int axis) {
    return Calls.putAlongAxis(arr, indices, values).axis(axis).run();
  }

  /**
   * A copy of arr with values written where take_along_axis would read.
   *
   * <p><code>indices</code> and <code>values</code> broadcast to the lines of <code>arr</code>.
   * Of repeated indices the last wins. Unlike NumPy's, it changes <code>arr</code> only if that
   * is given as <code>out</code> too, and then touches just those elements.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param arr dense
   * @param indices int32 or int64
   * @param values a number
   * @param axis int; by default -1
   * @return the result
   */
  public static Tensor putAlongAxis(Tensor arr, Tensor indices, Number values, int axis) {
    return Calls.putAlongAxis(arr, indices, values).axis(axis).run();
  }

  /**
   * max_pool2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. <code>padding</code> is
   * one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool1d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the result
   */
  public static Tensor maxPool1d(Tensor x, int... kernelSize) {
    return Calls.maxPool1d(x, kernelSize).run();
  }

  /**
   * max_pool2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. <code>padding</code> is
   * one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool1d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return the result
   */
  public static Tensor maxPool1d(Tensor x, int[] kernelSize, int... stride) {
    return Calls.maxPool1d(x, kernelSize).stride(stride).run();
  }

  /**
   * max_pool2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>.
   * <code>padding</code> is one number, one for each axis, or six: before and after each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool3d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the result
   */
  public static Tensor maxPool3d(Tensor x, int... kernelSize) {
    return Calls.maxPool3d(x, kernelSize).run();
  }

  /**
   * max_pool2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>.
   * <code>padding</code> is one number, one for each axis, or six: before and after each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool3d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return the result
   */
  public static Tensor maxPool3d(Tensor x, int[] kernelSize, int... stride) {
    return Calls.maxPool3d(x, kernelSize).stride(stride).run();
  }

  /**
   * avg_pool2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. <code>padding</code> is
   * one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>.
   *
   * <p>{@link Calls.AvgPool1d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the result
   */
  public static Tensor avgPool1d(Tensor x, int... kernelSize) {
    return Calls.avgPool1d(x, kernelSize).run();
  }

  /**
   * avg_pool2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. <code>padding</code> is
   * one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>.
   *
   * <p>{@link Calls.AvgPool1d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return the result
   */
  public static Tensor avgPool1d(Tensor x, int[] kernelSize, int... stride) {
    return Calls.avgPool1d(x, kernelSize).stride(stride).run();
  }

  /**
   * avg_pool2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>.
   * <code>padding</code> is one number, one for each axis, or six: before and after each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>, with the third side added.
   *
   * <p>{@link Calls.AvgPool3d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the result
   */
  public static Tensor avgPool3d(Tensor x, int... kernelSize) {
    return Calls.avgPool3d(x, kernelSize).run();
  }

  /**
   * avg_pool2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>.
   * <code>padding</code> is one number, one for each axis, or six: before and after each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>, with the third side added.
   *
   * <p>{@link Calls.AvgPool3d} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return the result
   */
  public static Tensor avgPool3d(Tensor x, int[] kernelSize, int... stride) {
    return Calls.avgPool3d(x, kernelSize).stride(stride).run();
  }

  /**
   * max_pool1d, and the int64 position of each winner in its sequence.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool1dWithIndices} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return y, indices
   */
  public static List<Tensor> maxPool1dWithIndices(Tensor x, int... kernelSize) {
    return Calls.maxPool1dWithIndices(x, kernelSize).runAll();
  }

  /**
   * max_pool1d, and the int64 position of each winner in its sequence.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool1dWithIndices} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return y, indices
   */
  public static List<Tensor> maxPool1dWithIndices(Tensor x, int[] kernelSize, int... stride) {
    return Calls.maxPool1dWithIndices(x, kernelSize).stride(stride).runAll();
  }

  /**
   * max_pool2d, and the int64 position of each winner in its flattened plane.
   *
   * <p>A window that dilation leaves no pixel gives -1. In Python the plain op does this with
   * <code>return_indices=True</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool2dWithIndices} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return y, indices
   */
  public static List<Tensor> maxPool2dWithIndices(Tensor x, int... kernelSize) {
    return Calls.maxPool2dWithIndices(x, kernelSize).runAll();
  }

  /**
   * max_pool2d, and the int64 position of each winner in its flattened plane.
   *
   * <p>A window that dilation leaves no pixel gives -1. In Python the plain op does this with
   * <code>return_indices=True</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool2dWithIndices} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return y, indices
   */
  public static List<Tensor> maxPool2dWithIndices(Tensor x, int[] kernelSize, int... stride) {
    return Calls.maxPool2dWithIndices(x, kernelSize).stride(stride).runAll();
  }

  /**
   * max_pool3d, and the int64 position of each winner in its flattened volume.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool3dWithIndices} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @return y, indices
   */
  public static List<Tensor> maxPool3dWithIndices(Tensor x, int... kernelSize) {
    return Calls.maxPool3dWithIndices(x, kernelSize).runAll();
  }

  /**
   * max_pool3d, and the int64 position of each winner in its flattened volume.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * <p>{@link Calls.MaxPool3dWithIndices} has all the options.
   *
   * @param x dense
   * @param kernelSize ints
   * @param stride ints; by default none
   * @return y, indices
   */
  public static List<Tensor> maxPool3dWithIndices(Tensor x, int[] kernelSize, int... stride) {
    return Calls.maxPool3dWithIndices(x, kernelSize).stride(stride).runAll();
  }

  /**
   * The mean of each of as many windows as output_size asks for.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. The windows are those of
   * <code>adaptive_avg_pool2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>.
   *
   * @param x dense
   * @param outputSize ints
   * @return the result
   */
  public static Tensor adaptiveAvgPool1d(Tensor x, int... outputSize) {
    return Calls.adaptiveAvgPool1d(x, outputSize).run();
  }

  /**
   * The mean of each of as many windows as output_size asks for.
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>. Of n windows on an
   * axis of s pixels, number i reaches from <code>floor(i * s / n)</code> up to <code>ceil((i +
   * 1) * s / n)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>.
   *
   * @param x dense
   * @param outputSize ints
   * @return the result
   */
  public static Tensor adaptiveAvgPool2d(Tensor x, int... outputSize) {
    return Calls.adaptiveAvgPool2d(x, outputSize).run();
  }

  /**
   * The mean of each of as many windows as output_size asks for.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>. The windows
   * are those of <code>adaptive_avg_pool2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>avg_pool2d</code>.
   *
   * @param x dense
   * @param outputSize ints
   * @return the result
   */
  public static Tensor adaptiveAvgPool3d(Tensor x, int... outputSize) {
    return Calls.adaptiveAvgPool3d(x, outputSize).run();
  }

  /**
   * The largest element of each of as many windows as output_size asks for.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. The windows are those of
   * <code>adaptive_avg_pool2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return the result
   */
  public static Tensor adaptiveMaxPool1d(Tensor x, int... outputSize) {
    return Calls.adaptiveMaxPool1d(x, outputSize).run();
  }

  /**
   * The largest element of each of as many windows as output_size asks for.
   *
   * <p><code>x</code> is <code>[N, C, H, W]</code> or <code>[C, H, W]</code>. The windows are
   * those of <code>adaptive_avg_pool2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return the result
   */
  public static Tensor adaptiveMaxPool2d(Tensor x, int... outputSize) {
    return Calls.adaptiveMaxPool2d(x, outputSize).run();
  }

  /**
   * The largest element of each of as many windows as output_size asks for.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>. The windows
   * are those of <code>adaptive_avg_pool2d</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return the result
   */
  public static Tensor adaptiveMaxPool3d(Tensor x, int... outputSize) {
    return Calls.adaptiveMaxPool3d(x, outputSize).run();
  }

  /**
   * conv_transpose2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>, and <code>weight</code>
   * is <code>[C, O / groups, K]</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>conv1d</code>.
   *
   * <p>{@link Calls.ConvTranspose1d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor convTranspose1d(Tensor x, Tensor weight) {
    return Calls.convTranspose1d(x, weight).run();
  }

  /**
   * conv_transpose2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>, and <code>weight</code>
   * is <code>[C, O / groups, K]</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>conv1d</code>.
   *
   * <p>{@link Calls.ConvTranspose1d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @param bias dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor convTranspose1d(Tensor x, Tensor weight, Tensor bias) {
    return Calls.convTranspose1d(x, weight).bias(bias).run();
  }

  /**
   * conv2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>, and
   * <code>weight</code> is <code>[O, C / groups, KD, KH, KW]</code>. <code>padding</code> is one
   * number, one for each axis, or six: before and after each. It takes memory for
   * <code>KD</code> copies of <code>x</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>conv2d</code>.
   *
   * <p>{@link Calls.Conv3d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor conv3d(Tensor x, Tensor weight) {
    return Calls.conv3d(x, weight).run();
  }

  /**
   * conv2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>, and
   * <code>weight</code> is <code>[O, C / groups, KD, KH, KW]</code>. <code>padding</code> is one
   * number, one for each axis, or six: before and after each. It takes memory for
   * <code>KD</code> copies of <code>x</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>conv2d</code>.
   *
   * <p>{@link Calls.Conv3d} has all the options.
   *
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @param bias dense, which may be 16-bit beside float32
   * @return the result
   */
  public static Tensor conv3d(Tensor x, Tensor weight, Tensor bias) {
    return Calls.conv3d(x, weight).bias(bias).run();
  }

  /**
   * Scales the gradients in place so that their joint norm is at most max_norm, and returns the
   * norm that they had.
   *
   * <p>As in <code>torch.nn.utils.clip_grad_norm_</code>, the factor is <code>max_norm / (norm +
   * 1e-6)</code> where that is below 1. <code>norm_type</code> is a positive number or infinity.
   * The norm of 16-bit floats is a float32.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. Accuracy: That of <code>sum</code>, on the
   * powers of the elements.
   *
   * <p>{@link Calls.ClipGradNorm} has all the options.
   *
   * @param grads dense, one or more, updated in place
   * @param maxNorm float
   * @return the result
   */
  public static Tensor clipGradNorm(List<Tensor> grads, double maxNorm) {
    return Calls.clipGradNorm(grads, maxNorm).run();
  }

  /**
   * Each item's groups of channels normalised by their mean and variance, then scaled and
   * shifted.
   *
   * <p><code>x</code> is <code>[N, C, ...]</code>, <code>num_groups</code> divides
   * <code>C</code>, and <code>weight</code> and <code>bias</code> are <code>[C]</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>batch_norm</code>, for each group.
   *
   * <p>{@link Calls.GroupNorm} has all the options.
   *
   * @param x dense
   * @param numGroups int
   * @return the result
   */
  public static Tensor groupNorm(Tensor x, int numGroups) {
    return Calls.groupNorm(x, numGroups).run();
  }

  /**
   * Each item's groups of channels normalised by their mean and variance, then scaled and
   * shifted.
   *
   * <p><code>x</code> is <code>[N, C, ...]</code>, <code>num_groups</code> divides
   * <code>C</code>, and <code>weight</code> and <code>bias</code> are <code>[C]</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>batch_norm</code>, for each group.
   *
   * <p>{@link Calls.GroupNorm} has all the options.
   *
   * @param x dense
   * @param numGroups int
   * @param weight dense
   * @param bias dense
   * @return the result
   */
  public static Tensor groupNorm(Tensor x, int numGroups, Tensor weight, Tensor bias) {
    return Calls.groupNorm(x, numGroups).weight(weight).bias(bias).run();
  }

  /**
   * Turns pairs of elements along the last axis by the angles whose cosines and sines are given.
   *
   * <p>For rotary position embeddings. <code>cos</code> and <code>sin</code> have one shape,
   * with an element for each of P pairs on the last axis, and their other axes broadcast to
   * those of <code>x</code>. Pair i is the elements i and P + i, or with
   * <code>interleaved</code> 2i and 2i + 1. Elements past the pairs are copied.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>2
   * * eps</code> of the sum of the two terms' magnitudes.
   *
   * <p>{@link Calls.Rotary} has all the options.
   *
   * @param x dense
   * @param cos dense
   * @param sin dense
   * @return the result
   */
  public static Tensor rotary(Tensor x, Tensor cos, Tensor sin) {
    return Calls.rotary(x, cos, sin).run();
  }

  /**
   * adaptive_max_pool1d, and the int64 position of each winner in its sequence.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return y, indices
   */
  public static List<Tensor> adaptiveMaxPool1dWithIndices(Tensor x, int... outputSize) {
    return Calls.adaptiveMaxPool1dWithIndices(x, outputSize).runAll();
  }

  /**
   * adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return y, indices
   */
  public static List<Tensor> adaptiveMaxPool2dWithIndices(Tensor x, int... outputSize) {
    return Calls.adaptiveMaxPool2dWithIndices(x, outputSize).runAll();
  }

  /**
   * adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return y, indices
   */
  public static List<Tensor> adaptiveMaxPool3dWithIndices(Tensor x, int... outputSize) {
    return Calls.adaptiveMaxPool3dWithIndices(x, outputSize).runAll();
  }

  /**
   * For each node of a graph, the sum, mean, maximum or minimum of the messages along its
   * incoming edges.
   *
   * <p><code>x</code> is <code>[sources, channels]</code> or <code>[sources, heads,
   * channels]</code>, and <code>edge_index</code> is <code>[2, edges]</code>, with the sources
   * in its first row. Edge e from s to t carries <code>weight[e] * leaky_relu(x[s] +
   * target_features[t] + edge_features[e], negative_slope)</code>, without the parts that are
   * left out. <code>weight</code> is <code>[edges]</code> or <code>[edges, heads]</code>. A node
   * that gets nothing has 0. Then <code>bias</code>, which broadcasts to the result, is added
   * and <code>activation</code> applied. <code>symmetric</code> is the sum with each message
   * divided by the square root of the product of its two ends' numbers of incoming edges. NaN
   * wins a maximum or minimum, and equal messages share its gradient evenly. Graphs explains
   * <code>size</code>, <code>self_loops</code> and <code>projection</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Sums as for
   * <code>matmul</code>, with a few <code>eps</code> more for each message.
   *
   * <p>{@link Calls.Aggregate} has all the options.
   *
   * @param x dense
   * @param edgeIndex int32 or int64
   * @return the result
   */
  public static Tensor aggregate(Tensor x, Tensor edgeIndex) {
    return Calls.aggregate(x, edgeIndex).run();
  }

  /**
   * For each node of a graph, the sum, mean, maximum or minimum of the messages along its
   * incoming edges.
   *
   * <p><code>x</code> is <code>[sources, channels]</code> or <code>[sources, heads,
   * channels]</code>, and <code>edge_index</code> is <code>[2, edges]</code>, with the sources
   * in its first row. Edge e from s to t carries <code>weight[e] * leaky_relu(x[s] +
   * target_features[t] + edge_features[e], negative_slope)</code>, without the parts that are
   * left out. <code>weight</code> is <code>[edges]</code> or <code>[edges, heads]</code>. A node
   * that gets nothing has 0. Then <code>bias</code>, which broadcasts to the result, is added
   * and <code>activation</code> applied. <code>symmetric</code> is the sum with each message
   * divided by the square root of the product of its two ends' numbers of incoming edges. NaN
   * wins a maximum or minimum, and equal messages share its gradient evenly. Graphs explains
   * <code>size</code>, <code>self_loops</code> and <code>projection</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Sums as for
   * <code>matmul</code>, with a few <code>eps</code> more for each message.
   *
   * <p>{@link Calls.Aggregate} has all the options.
   *
   * @param x dense
   * @param edgeIndex int32 or int64
   * @param weight dense
   * @return the result
   */
  public static Tensor aggregate(Tensor x, Tensor edgeIndex, Tensor weight) {
    return Calls.aggregate(x, edgeIndex).weight(weight).run();
  }

  /**
   * For each edge of a graph, its message, or that message's dot product with its target's
   * query.
   *
   * <p>The message is <code>leaky_relu(x[s] + target_features[t] + edge_features[e],
   * negative_slope)</code>, as in <code>aggregate</code>. <code>query</code> has a row like
   * <code>x</code>'s for each target, or is one such row for all; the products run along the
   * last axis. The result has a row for each edge, in their order.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(channels + 3) * eps</code> of the sum of the terms' magnitudes.
   *
   * <p>{@link Calls.EdgeScores} has all the options.
   *
   * @param x dense
   * @param edgeIndex int32 or int64
   * @return the result
   */
  public static Tensor edgeScores(Tensor x, Tensor edgeIndex) {
    return Calls.edgeScores(x, edgeIndex).run();
  }

  /**
   * For each edge of a graph, its message, or that message's dot product with its target's
   * query.
   *
   * <p>The message is <code>leaky_relu(x[s] + target_features[t] + edge_features[e],
   * negative_slope)</code>, as in <code>aggregate</code>. <code>query</code> has a row like
   * <code>x</code>'s for each target, or is one such row for all; the products run along the
   * last axis. The result has a row for each edge, in their order.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(channels + 3) * eps</code> of the sum of the terms' magnitudes.
   *
   * <p>{@link Calls.EdgeScores} has all the options.
   *
   * @param x dense
   * @param edgeIndex int32 or int64
   * @param query dense
   * @return the result
   */
  public static Tensor edgeScores(Tensor x, Tensor edgeIndex, Tensor query) {
    return Calls.edgeScores(x, edgeIndex).query(query).run();
  }

  /**
   * For each node of a graph, its neighbours' values weighted by the softmax of the edges'
   * scores, in one pass.
   *
   * <p>The scores are <code>scale</code> times <code>edge_scores</code> of <code>x</code> and
   * the arguments of the same names, and have shape <code>[edges, heads]</code> for a
   * <code>value</code> of <code>[sources, heads, channels]</code>, or <code>[edges]</code> for
   * one of <code>[sources, channels]</code>. With <code>edge_values</code> the edge features are
   * added to the values too. A node without edges has 0. <code>bias</code> broadcasts to the
   * result. <code>dropout_p</code> needs a <code>seed</code>, and drops the weights that
   * <code>dropout</code> would drop of all of them.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>edge_scores</code>, <code>softmax</code> and <code>aggregate</code>, one after the
   * other.
   *
   * <p>{@link Calls.GraphAttention} has all the options.
   *
   * @param x dense
   * @param edgeIndex int32 or int64
   * @param value dense
   * @return the result
   */
  public static Tensor graphAttention(Tensor x, Tensor edgeIndex, Tensor value) {
    return Calls.graphAttention(x, edgeIndex, value).run();
  }

  /**
   * For each node of a graph, its neighbours' values weighted by the softmax of the edges'
   * scores, in one pass.
   *
   * <p>The scores are <code>scale</code> times <code>edge_scores</code> of <code>x</code> and
   * the arguments of the same names, and have shape <code>[edges, heads]</code> for a
   * <code>value</code> of <code>[sources, heads, channels]</code>, or <code>[edges]</code> for
   * one of <code>[sources, channels]</code>. With <code>edge_values</code> the edge features are
   * added to the values too. A node without edges has 0. <code>bias</code> broadcasts to the
   * result. <code>dropout_p</code> needs a <code>seed</code>, and drops the weights that
   * <code>dropout</code> would drop of all of them.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>edge_scores</code>, <code>softmax</code> and <code>aggregate</code>, one after the
   * other.
   *
   * <p>{@link Calls.GraphAttention} has all the options.
   *
   * @param x dense
   * @param edgeIndex int32 or int64
   * @param value dense
   * @param query dense
   * @return the result
   */
  public static Tensor graphAttention(Tensor x, Tensor edgeIndex, Tensor value, Tensor query) {
    return Calls.graphAttention(x, edgeIndex, value).query(query).run();
  }

  /**
   * The sum, mean, maximum or minimum of the rows of x that have the same index.
   *
   * <p><code>index</code> has an element in <code>[0, size)</code> for each row, in any order. A
   * segment without rows has 0. NaN and equal elements are treated as in <code>aggregate</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: As for
   * <code>aggregate</code>.
   *
   * <p>{@link Calls.SegmentReduce} has all the options.
   *
   * @param x dense
   * @param index int32 or int64
   * @param size int
   * @return the result
   */
  public static Tensor segmentReduce(Tensor x, Tensor index, int size) {
    return Calls.segmentReduce(x, index, size).run();
  }

  /**
   * The softmax over the rows of x that have the same index.
   *
   * <p><code>index</code> is as for <code>segment_reduce</code>. Special values are treated as
   * in <code>softmax</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: As for
   * <code>softmax</code>, with <code>min(rows, 512) * eps</code> more for a segment of that many
   * rows.
   *
   * @param x dense
   * @param index int32 or int64
   * @param size int
   * @return the result
   */
  public static Tensor segmentSoftmax(Tensor x, Tensor index, int size) {
    return Calls.segmentSoftmax(x, index, size).run();
  }

  /**
   * Each stretch of rows of x times a matrix of its own, as for the relation types of a graph.
   *
   * <p><code>x</code> is <code>[rows, in]</code> and <code>weight</code> is <code>[segments, in,
   * out]</code>. Segment i is the rows from <code>offsets[i]</code> up to <code>offsets[i +
   * 1]</code>, so <code>offsets</code> goes from 0 to <code>rows</code> and never falls.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: As for
   * <code>matmul</code>.
   *
   * @param x dense
   * @param offsets int32 or int64
   * @param weight dense
   * @return the result
   */
  public static Tensor segmentMatmul(Tensor x, Tensor offsets, Tensor weight) {
    return Calls.segmentMatmul(x, offsets, weight).run();
  }

  /**
   * Each edge's weight divided by the square root of the product of its two ends' degrees.
   *
   * <p><code>weight</code> is <code>[edges]</code>, and a node's degree is the sum of its
   * incoming edges' weights. A degree of 0 gives weights of 0. For a graph without weights,
   * <code>aggregate</code> does the same with <code>reduce="symmetric"</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>segment_reduce</code>, and <code>4 * eps</code> more.
   *
   * <p>{@link Calls.NormalizeEdges} has all the options.
   *
   * @param weight dense
   * @param edgeIndex int32 or int64
   * @param size int
   * @return the result
   */
  public static Tensor normalizeEdges(Tensor weight, Tensor edgeIndex, int size) {
    return Calls.normalizeEdges(weight, edgeIndex, size).run();
  }

  /**
   * The dense x with t &#64; x = b, where t is the upper or the lower triangle of a sparse
   * matrix a.
   *
   * <p><code>b</code> is as in <code>solve</code>. The entries in the other triangle are not
   * read, nor with <code>unit_diagonal</code> those on the diagonal, and their gradient is zero.
   * A zero on the diagonal is an error.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: That of substitution in float64,
   * rounded to the dtype.
   *
   * <p>{@link Calls.SolveTriangular} has all the options.
   *
   * @param a sparse
   * @param b dense
   * @return the result
   */
  public static Tensor solveTriangular(Tensor a, Tensor b) {
    return Calls.solveTriangular(a, b).run();
  }

  /**
   * The logarithm of the determinant of a sparse, symmetric, positive definite matrix.
   *
   * <p>A batch gives a number for each matrix. The gradient is the inverse at the entries of
   * <code>a</code>; there is no second derivative.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: That of Cholesky's factorization
   * in float64, rounded to the dtype.
   *
   * @param a sparse
   * @return the result
   */
  public static Tensor logdet(Tensor a) {
    return Calls.logdet(a).run();
  }

  /**
   * k eigenvalues of a sparse symmetric matrix in ascending order, and its eigenvectors as
   * columns.
   *
   * <p><code>which</code> picks those of the largest magnitude (<code>LM</code>), the smallest
   * (<code>SA</code>) or the largest (<code>LA</code>). With <code>sigma</code> it picks by
   * <code>1 / (w - sigma)</code>, as SciPy does, so <code>LM</code> gives those nearest to
   * <code>sigma</code>. Each vector's largest element is positive. There is no second
   * derivative.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: In float64, <code>norm(a &#64; v -
   * w * v)</code> is about 10⁻¹⁰ of the rows' norms, with <code>abs(w)</code> and
   * <code>abs(sigma)</code> added to each.
   *
   * <p>{@link Calls.Eigsh} has all the options.
   *
   * @param a sparse
   * @return w, v
   */
  public static List<Tensor> eigsh(Tensor a) {
    return Calls.eigsh(a).runAll();
  }

  /**
   * k eigenvalues of a sparse symmetric matrix in ascending order, and its eigenvectors as
   * columns.
   *
   * <p><code>which</code> picks those of the largest magnitude (<code>LM</code>), the smallest
   * (<code>SA</code>) or the largest (<code>LA</code>). With <code>sigma</code> it picks by
   * <code>1 / (w - sigma)</code>, as SciPy does, so <code>LM</code> gives those nearest to
   * <code>sigma</code>. Each vector's largest element is positive. There is no second
   * derivative.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: In float64, <code>norm(a &#64; v -
   * w * v)</code> is about 10⁻¹⁰ of the rows' norms, with <code>abs(w)</code> and
   * <code>abs(sigma)</code> added to each.
   *
   * <p>{@link Calls.Eigsh} has all the options.
   *
   * @param a sparse
   * @param k int; by default 6
   * @return w, v
   */
  public static List<Tensor> eigsh(Tensor a, int k) {
    return Calls.eigsh(a).k(k).runAll();
  }
}
