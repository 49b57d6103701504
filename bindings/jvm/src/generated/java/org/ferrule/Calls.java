// Generated from spec/ by scripts/generate.py. Do not edit.
package org.ferrule;

import java.util.List;

/**
 * Every op as a {@link Call}: to set its options, and then to run, plan or differentiate it.
 *
 * <p>{@code Calls.conv2d(x, w).padding(1).stride(2).run()}
 */
public final class Calls {
  private Calls() {}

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
   * @return the call, which has not run yet
   */
  public static Call matmul(Tensor a, Tensor b) {
    Call call = new Call("matmul", 1, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call add(Tensor a, Tensor b) {
    Call call = new Call("add", 2, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call add(Tensor a, Number b) {
    Call call = new Call("add", 2, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call add(Number a, Tensor b) {
    Call call = new Call("add", 2, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The larger of each element and zero.
   *
   * <p>NaN stays NaN. The gradient is zero where <code>x &lt;= 0</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call relu(Tensor x) {
    Call call = new Call("relu", 3, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call dropout(Tensor x, double p, long seed) {
    Call call = new Call("dropout", 4, 1, 2);
    call.input(0, call.required("x", x));
    call.attribute(0, p);
    call.attribute(1, seed);
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call dropout(Tensor x, double p, Tensor seed) {
    Call call = new Call("dropout", 4, 1, 2);
    call.input(0, call.required("x", x));
    call.attribute(0, p);
    call.attribute(1, call.required("seed", seed));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call dropout(Tensor x, Tensor p, long seed) {
    Call call = new Call("dropout", 4, 1, 2);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("p", p));
    call.attribute(1, seed);
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call dropout(Tensor x, Tensor p, Tensor seed) {
    Call call = new Call("dropout", 4, 1, 2);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("p", p));
    call.attribute(1, call.required("seed", seed));
    return call;
  }

  /**
   * The int64 position of the largest element along an axis, or in the flattened tensor.
   *
   * <p>The first of equal elements wins, and NaN counts as the largest.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Argmax argmax(Tensor a) {
    Argmax call = new Argmax();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>argmax</code>, with its options. */
  public static final class Argmax extends Call {
    private Argmax() {
      super("argmax", 5, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default none
     * @return this call
     */
    public Argmax axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Argmax keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Argmax backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Argmax threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Take take(Tensor a, Tensor indices) {
    Take call = new Take();
    call.input(0, call.required("a", a));
    call.input(1, call.required("indices", indices));
    return call;
  }

  /** A call of <code>take</code>, with its options. */
  public static final class Take extends Call {
    private Take() {
      super("take", 6, 2, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default none
     * @return this call
     */
    public Take axis(int axis) {
      attribute(0, axis);
      return this;
    }

    @Override
    public Take backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Take threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param input dense
   * @param target int32 or int64 labels, or dense
   * @return the call, which has not run yet
   */
  public static CrossEntropy crossEntropy(Tensor input, Tensor target) {
    CrossEntropy call = new CrossEntropy();
    call.input(0, call.required("input", input));
    call.input(1, call.required("target", target));
    return call;
  }

  /** A call of <code>crossEntropy</code>, with its options. */
  public static final class CrossEntropy extends Call {
    private CrossEntropy() {
      super("crossEntropy", 7, 3, 3);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public CrossEntropy weight(Tensor weight) {
      input(2, weight);
      return this;
    }

    /**
     * Sets <code>ignore_index</code>.
     *
     * @param ignoreIndex int; by default -100
     * @return this call
     */
    public CrossEntropy ignoreIndex(int ignoreIndex) {
      attribute(0, ignoreIndex);
      return this;
    }

    /**
     * Sets <code>reduction</code>.
     *
     * @param reduction none | mean | sum; by default "mean"
     * @return this call
     */
    public CrossEntropy reduction(String reduction) {
      attribute(1, required("reduction", reduction));
      return this;
    }

    /**
     * Sets <code>label_smoothing</code>.
     *
     * @param labelSmoothing float; by default 0.0
     * @return this call
     */
    public CrossEntropy labelSmoothing(double labelSmoothing) {
      attribute(2, labelSmoothing);
      return this;
    }

    @Override
    public CrossEntropy backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public CrossEntropy threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step int
   * @return the call, which has not run yet
   */
  public static AdamStep adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, int step) {
    AdamStep call = new AdamStep();
    call.input(0, call.required("param", param));
    call.input(1, call.required("grad", grad));
    call.input(2, call.required("m", m));
    call.input(3, call.required("v", v));
    call.attribute(0, step);
    return call;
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
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param m dense, updated in place
   * @param v dense, updated in place
   * @param step a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static AdamStep adamStep(Tensor param, Tensor grad, Tensor m, Tensor v, Tensor step) {
    AdamStep call = new AdamStep();
    call.input(0, call.required("param", param));
    call.input(1, call.required("grad", grad));
    call.input(2, call.required("m", m));
    call.input(3, call.required("v", v));
    call.attribute(0, call.required("step", step));
    return call;
  }

  /** A call of <code>adamStep</code>, with its options. */
  public static final class AdamStep extends Call {
    private AdamStep() {
      super("adamStep", 8, 5, 8);
    }

    /**
     * Sets <code>lr</code>.
     *
     * @param lr float; by default 0.001
     * @return this call
     */
    public AdamStep lr(double lr) {
      attribute(1, lr);
      return this;
    }

    /**
     * Sets <code>lr</code>.
     *
     * @param lr a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public AdamStep lr(Tensor lr) {
      attribute(1, required("lr", lr));
      return this;
    }

    /**
     * Sets <code>betas</code>.
     *
     * @param betas 2 floats; by default (0.9, 0.999)
     * @return this call
     */
    public AdamStep betas(double... betas) {
      attribute(2, required("betas", betas));
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-08
     * @return this call
     */
    public AdamStep eps(double eps) {
      attribute(3, eps);
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public AdamStep eps(Tensor eps) {
      attribute(3, required("eps", eps));
      return this;
    }

    /**
     * Sets <code>weight_decay</code>.
     *
     * @param weightDecay float; by default 0.0
     * @return this call
     */
    public AdamStep weightDecay(double weightDecay) {
      attribute(4, weightDecay);
      return this;
    }

    /**
     * Sets <code>weight_decay</code>.
     *
     * @param weightDecay a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public AdamStep weightDecay(Tensor weightDecay) {
      attribute(4, required("weightDecay", weightDecay));
      return this;
    }

    /**
     * Sets <code>maximize</code>.
     *
     * @param maximize bool; by default false
     * @return this call
     */
    public AdamStep maximize(boolean maximize) {
      attribute(5, maximize);
      return this;
    }

    /**
     * Sets <code>decoupled_weight_decay</code>.
     *
     * @param decoupledWeightDecay bool; by default false
     * @return this call
     */
    public AdamStep decoupledWeightDecay(boolean decoupledWeightDecay) {
      attribute(6, decoupledWeightDecay);
      return this;
    }

    /**
     * Sets <code>amsgrad</code>.
     *
     * @param amsgrad bool; by default false
     * @return this call
     */
    public AdamStep amsgrad(boolean amsgrad) {
      attribute(7, amsgrad);
      return this;
    }

    /**
     * Sets <code>max_v</code>.
     *
     * @param maxV dense, updated in place
     * @return this call
     */
    public AdamStep maxV(Tensor maxV) {
      input(4, maxV);
      return this;
    }

    @Override
    public AdamStep backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public AdamStep threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The transpose of a sparse matrix, or of each in a batch.
   *
   * <p>The pattern keeps its transpose, so after the first call only the values move.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a sparse
   * @return the call, which has not run yet
   */
  public static Call transpose(Tensor a) {
    Call call = new Call("transpose", 9, 1, 0);
    call.input(0, call.required("a", a));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call cooToCsr(Tensor rows, Tensor cols, Tensor values, long... shape) {
    Call call = new Call("cooToCsr", 10, 3, 1);
    call.input(0, call.required("rows", rows));
    call.input(1, call.required("cols", cols));
    call.input(2, call.required("values", values));
    call.attribute(0, call.required("shape", shape));
    return call;
  }

  /**
   * A view of a sparse matrix's stored values, row by row, of shape [..., nnz].
   *
   * <p>Dtypes: float32, float64. It has a gradient.
   *
   * @param a sparse
   * @return the call, which has not run yet
   */
  public static Call values(Tensor a) {
    Call call = new Call("values", 11, 1, 0);
    call.input(0, call.required("a", a));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call withValues(Tensor a, Tensor v) {
    Call call = new Call("withValues", 12, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("v", v));
    return call;
  }

  /**
   * The dense form of a sparse matrix.
   *
   * <p>Dtypes: float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a sparse
   * @return the call, which has not run yet
   */
  public static Call toDense(Tensor a) {
    Call call = new Call("toDense", 13, 1, 0);
    call.input(0, call.required("a", a));
    return call;
  }

  /**
   * The elementwise difference, under the rules of add.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b dense or sparse
   * @return the call, which has not run yet
   */
  public static Call subtract(Tensor a, Tensor b) {
    Call call = new Call("subtract", 14, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The elementwise difference, under the rules of add.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a dense or sparse
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call subtract(Tensor a, Number b) {
    Call call = new Call("subtract", 14, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The elementwise difference, under the rules of add.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Correctly rounded.
   *
   * @param a a number
   * @param b dense or sparse
   * @return the call, which has not run yet
   */
  public static Call subtract(Number a, Tensor b) {
    Call call = new Call("subtract", 14, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call multiply(Tensor a, Tensor b) {
    Call call = new Call("multiply", 15, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call multiply(Tensor a, Number b) {
    Call call = new Call("multiply", 15, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call multiply(Number a, Tensor b) {
    Call call = new Call("multiply", 15, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call astype(Tensor x, DType dtype) {
    Call call = new Call("astype", 16, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("dtype", dtype));
    return call;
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
   * @param a dense or sparse
   * @return the call, which has not run yet
   */
  public static Sum sum(Tensor a) {
    Sum call = new Sum();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>sum</code>, with its options. */
  public static final class Sum extends Call {
    private Sum() {
      super("sum", 17, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Sum axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Sum keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Sum backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Sum threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Spmm spmm(Tensor a, Tensor x) {
    Spmm call = new Spmm();
    call.input(0, call.required("a", a));
    call.input(1, call.required("x", x));
    return call;
  }

  /** A call of <code>spmm</code>, with its options. */
  public static final class Spmm extends Call {
    private Spmm() {
      super("spmm", 18, 2, 1);
    }

    /**
     * Sets <code>reduce</code>.
     *
     * @param reduce sum | mean | max | min; by default "sum"
     * @return this call
     */
    public Spmm reduce(String reduce) {
      attribute(0, required("reduce", reduce));
      return this;
    }

    @Override
    public Spmm backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Spmm threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call sddmm(Tensor pattern, Tensor a, Tensor b) {
    Call call = new Call("sddmm", 19, 3, 0);
    call.input(0, call.required("pattern", pattern));
    call.input(1, call.required("a", a));
    call.input(2, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call fromDense(Tensor x) {
    Call call = new Call("fromDense", 20, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call compress(Tensor a, Tensor keep) {
    Call call = new Call("compress", 21, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("keep", keep));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Softmax softmax(Tensor x) {
    Softmax call = new Softmax();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>softmax</code>, with its options. */
  public static final class Softmax extends Call {
    private Softmax() {
      super("softmax", 22, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public Softmax axis(int axis) {
      attribute(0, axis);
      return this;
    }

    @Override
    public Softmax backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Softmax threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Copy copy(Tensor a) {
    Copy call = new Copy();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>copy</code>, with its options. */
  public static final class Copy extends Call {
    private Copy() {
      super("copy", 23, 1, 1);
    }

    /**
     * Sets <code>order</code>.
     *
     * @param order K | C | F; by default "k"
     * @return this call
     */
    public Copy order(String order) {
      attribute(0, required("order", order));
      return this;
    }

    @Override
    public Copy backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Copy threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param a dense or sparse
   * @param b dense or sparse
   * @return the call, which has not run yet
   */
  public static Solve solve(Tensor a, Tensor b) {
    Solve call = new Solve();
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /** A call of <code>solve</code>, with its options. */
  public static final class Solve extends Call {
    private Solve() {
      super("solve", 30, 4, 4);
    }

    /**
     * Sets <code>method</code>.
     *
     * @param method auto | cholesky | ldlt | lu | cg | minres | gmres | bicgstab; by default "auto"
     * @return this call
     */
    public Solve method(String method) {
      attribute(0, required("method", method));
      return this;
    }

    /**
     * Sets <code>preconditioner</code>.
     *
     * @param preconditioner none | jacobi | ilu | amg; by default "none"
     * @return this call
     */
    public Solve preconditioner(String preconditioner) {
      attribute(1, required("preconditioner", preconditioner));
      return this;
    }

    /**
     * Sets <code>rtol</code>.
     *
     * @param rtol float; by default 1e-08
     * @return this call
     */
    public Solve rtol(double rtol) {
      attribute(2, rtol);
      return this;
    }

    /**
     * Sets <code>maxiter</code>.
     *
     * @param maxiter int; by default none
     * @return this call
     */
    public Solve maxiter(int maxiter) {
      attribute(3, maxiter);
      return this;
    }

    /**
     * Sets <code>x0</code>.
     *
     * @param x0 dense
     * @return this call
     */
    public Solve x0(Tensor x0) {
      input(2, x0);
      return this;
    }

    /**
     * Sets <code>near_null</code>.
     *
     * @param nearNull dense
     * @return this call
     */
    public Solve nearNull(Tensor nearNull) {
      input(3, nearNull);
      return this;
    }

    @Override
    public Solve backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Solve threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The elementwise quotient, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call divide(Tensor a, Tensor b) {
    Call call = new Call("divide", 40, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The elementwise quotient, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call divide(Tensor a, Number b) {
    Call call = new Call("divide", 40, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The elementwise quotient, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call divide(Number a, Tensor b) {
    Call call = new Call("divide", 40, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call power(Tensor a, Tensor b) {
    Call call = new Call("power", 41, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call power(Tensor a, Number b) {
    Call call = new Call("power", 41, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call power(Number a, Tensor b) {
    Call call = new Call("power", 41, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call maximum(Tensor a, Tensor b) {
    Call call = new Call("maximum", 42, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call maximum(Tensor a, Number b) {
    Call call = new Call("maximum", 42, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call maximum(Number a, Tensor b) {
    Call call = new Call("maximum", 42, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The smaller of each pair of elements, under the rules of maximum.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call minimum(Tensor a, Tensor b) {
    Call call = new Call("minimum", 43, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The smaller of each pair of elements, under the rules of maximum.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call minimum(Tensor a, Number b) {
    Call call = new Call("minimum", 43, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The smaller of each pair of elements, under the rules of maximum.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call minimum(Number a, Tensor b) {
    Call call = new Call("minimum", 43, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a == b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call equal(Tensor a, Tensor b) {
    Call call = new Call("equal", 44, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a == b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call equal(Tensor a, Number b) {
    Call call = new Call("equal", 44, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a == b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call equal(Number a, Tensor b) {
    Call call = new Call("equal", 44, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a != b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call notEqual(Tensor a, Tensor b) {
    Call call = new Call("notEqual", 45, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a != b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call notEqual(Tensor a, Number b) {
    Call call = new Call("notEqual", 45, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a != b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call notEqual(Number a, Tensor b) {
    Call call = new Call("notEqual", 45, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &lt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call less(Tensor a, Tensor b) {
    Call call = new Call("less", 46, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &lt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call less(Tensor a, Number b) {
    Call call = new Call("less", 46, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &lt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call less(Number a, Tensor b) {
    Call call = new Call("less", 46, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &lt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call lessEqual(Tensor a, Tensor b) {
    Call call = new Call("lessEqual", 47, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &lt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call lessEqual(Tensor a, Number b) {
    Call call = new Call("lessEqual", 47, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &lt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call lessEqual(Number a, Tensor b) {
    Call call = new Call("lessEqual", 47, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &gt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call greater(Tensor a, Tensor b) {
    Call call = new Call("greater", 48, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &gt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call greater(Tensor a, Number b) {
    Call call = new Call("greater", 48, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &gt; b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call greater(Number a, Tensor b) {
    Call call = new Call("greater", 48, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &gt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call greaterEqual(Tensor a, Tensor b) {
    Call call = new Call("greaterEqual", 49, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &gt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call greaterEqual(Tensor a, Number b) {
    Call call = new Call("greaterEqual", 49, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether a &gt;= b, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call greaterEqual(Number a, Tensor b) {
    Call call = new Call("greaterEqual", 49, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether both elements are other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logicalAnd(Tensor a, Tensor b) {
    Call call = new Call("logicalAnd", 50, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether both elements are other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call logicalAnd(Tensor a, Number b) {
    Call call = new Call("logicalAnd", 50, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether both elements are other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logicalAnd(Number a, Tensor b) {
    Call call = new Call("logicalAnd", 50, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether either element is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logicalOr(Tensor a, Tensor b) {
    Call call = new Call("logicalOr", 51, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether either element is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call logicalOr(Tensor a, Number b) {
    Call call = new Call("logicalOr", 51, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether either element is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logicalOr(Number a, Tensor b) {
    Call call = new Call("logicalOr", 51, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether just one of the elements is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logicalXor(Tensor a, Tensor b) {
    Call call = new Call("logicalXor", 52, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether just one of the elements is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call logicalXor(Tensor a, Number b) {
    Call call = new Call("logicalXor", 52, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether just one of the elements is other than zero, as bools, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logicalXor(Number a, Tensor b) {
    Call call = new Call("logicalXor", 52, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call where(Tensor condition, Tensor x, Tensor y) {
    Call call = new Call("where", 53, 3, 0);
    call.input(0, call.required("condition", condition));
    call.input(1, call.required("x", x));
    call.input(2, call.required("y", y));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call where(Tensor condition, Tensor x, Number y) {
    Call call = new Call("where", 53, 3, 0);
    call.input(0, call.required("condition", condition));
    call.input(1, call.required("x", x));
    call.input(2, call.required("y", y));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call where(Tensor condition, Number x, Tensor y) {
    Call call = new Call("where", 53, 3, 0);
    call.input(0, call.required("condition", condition));
    call.input(1, call.required("x", x));
    call.input(2, call.required("y", y));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call where(Tensor condition, Number x, Number y) {
    Call call = new Call("where", 53, 3, 0);
    call.input(0, call.required("condition", condition));
    call.input(1, call.required("x", x));
    call.input(2, call.required("y", y));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Clip clip(Tensor a) {
    Clip call = new Clip();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>clip</code>, with its options. */
  public static final class Clip extends Call {
    private Clip() {
      super("clip", 54, 3, 0);
    }

    /**
     * Sets <code>a_min</code>.
     *
     * @param aMin dense
     * @return this call
     */
    public Clip aMin(Tensor aMin) {
      input(1, aMin);
      return this;
    }

    /**
     * Sets <code>a_min</code>.
     *
     * @param aMin a number
     * @return this call
     */
    public Clip aMin(Number aMin) {
      input(1, aMin);
      return this;
    }

    /**
     * Sets <code>a_max</code>.
     *
     * @param aMax dense
     * @return this call
     */
    public Clip aMax(Tensor aMax) {
      input(2, aMax);
      return this;
    }

    /**
     * Sets <code>a_max</code>.
     *
     * @param aMax a number
     * @return this call
     */
    public Clip aMax(Number aMax) {
      input(2, aMax);
      return this;
    }

    @Override
    public Clip backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Clip threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call negative(Tensor x) {
    Call call = new Call("negative", 60, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call abs(Tensor x) {
    Call call = new Call("abs", 61, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call sign(Tensor x) {
    Call call = new Call("sign", 62, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call square(Tensor x) {
    Call call = new Call("square", 63, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The square root of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call sqrt(Tensor x) {
    Call call = new Call("sqrt", 64, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * 1 over the square root of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call rsqrt(Tensor x) {
    Call call = new Call("rsqrt", 65, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * 1 over each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Correctly
   * rounded.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call reciprocal(Tensor x) {
    Call call = new Call("reciprocal", 66, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * e to the power of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call exp(Tensor x) {
    Call call = new Call("exp", 67, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * exp(x) - 1, accurate near zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call expm1(Tensor x) {
    Call call = new Call("expm1", 68, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The natural logarithm of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call log(Tensor x) {
    Call call = new Call("log", 69, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * log(1 + x), accurate near zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call log1p(Tensor x) {
    Call call = new Call("log1p", 70, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The sine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call sin(Tensor x) {
    Call call = new Call("sin", 71, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The cosine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call cos(Tensor x) {
    Call call = new Call("cos", 72, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The tangent of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call tan(Tensor x) {
    Call call = new Call("tan", 73, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse tangent of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call arctan(Tensor x) {
    Call call = new Call("arctan", 74, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The hyperbolic tangent of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call tanh(Tensor x) {
    Call call = new Call("tanh", 75, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The error function of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call erf(Tensor x) {
    Call call = new Call("erf", 76, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call lgamma(Tensor x) {
    Call call = new Call("lgamma", 77, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call digamma(Tensor x) {
    Call call = new Call("digamma", 78, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call polygamma(Tensor x, int n) {
    Call call = new Call("polygamma", 79, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, n);
    return call;
  }

  /**
   * Whether each element is zero, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call logicalNot(Tensor x) {
    Call call = new Call("logicalNot", 80, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @param x dense
   * @return the call, which has not run yet
   */
  public static NanToNum nanToNum(Tensor x) {
    NanToNum call = new NanToNum();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>nanToNum</code>, with its options. */
  public static final class NanToNum extends Call {
    private NanToNum() {
      super("nanToNum", 81, 1, 3);
    }

    /**
     * Sets <code>nan</code>.
     *
     * @param nan float; by default 0.0
     * @return this call
     */
    public NanToNum nan(double nan) {
      attribute(0, nan);
      return this;
    }

    /**
     * Sets <code>posinf</code>.
     *
     * @param posinf float; by default none
     * @return this call
     */
    public NanToNum posinf(double posinf) {
      attribute(1, posinf);
      return this;
    }

    /**
     * Sets <code>neginf</code>.
     *
     * @param neginf float; by default none
     * @return this call
     */
    public NanToNum neginf(double neginf) {
      attribute(2, neginf);
      return this;
    }

    @Override
    public NanToNum backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public NanToNum threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The logarithm of each element to the base 2.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP,
   * and exact at powers of two.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call log2(Tensor x) {
    Call call = new Call("log2", 82, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * x where that is positive, and negative_slope * x elsewhere.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 1.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static LeakyRelu leakyRelu(Tensor x) {
    LeakyRelu call = new LeakyRelu();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>leakyRelu</code>, with its options. */
  public static final class LeakyRelu extends Call {
    private LeakyRelu() {
      super("leakyRelu", 85, 1, 1);
    }

    /**
     * Sets <code>negative_slope</code>.
     *
     * @param negativeSlope float; by default 0.01
     * @return this call
     */
    public LeakyRelu negativeSlope(double negativeSlope) {
      attribute(0, negativeSlope);
      return this;
    }

    @Override
    public LeakyRelu backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public LeakyRelu threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call prelu(Tensor x, Tensor weight) {
    Call call = new Call("prelu", 86, 2, 0);
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /**
   * 1 / (1 + exp(-x)).
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call sigmoid(Tensor x) {
    Call call = new Call("sigmoid", 87, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call silu(Tensor x) {
    Call call = new Call("silu", 88, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * log(1 + exp(beta * x)) / beta, and x itself where beta * x is above the threshold.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP,
   * once <code>beta * x</code> is rounded.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Softplus softplus(Tensor x) {
    Softplus call = new Softplus();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>softplus</code>, with its options. */
  public static final class Softplus extends Call {
    private Softplus() {
      super("softplus", 89, 1, 2);
    }

    /**
     * Sets <code>beta</code>.
     *
     * @param beta float; by default 1.0
     * @return this call
     */
    public Softplus beta(double beta) {
      attribute(0, beta);
      return this;
    }

    /**
     * Sets <code>threshold</code>.
     *
     * @param threshold float; by default 20.0
     * @return this call
     */
    public Softplus threshold(double threshold) {
      attribute(1, threshold);
      return this;
    }

    @Override
    public Softplus backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Softplus threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Gelu gelu(Tensor x) {
    Gelu call = new Gelu();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>gelu</code>, with its options. */
  public static final class Gelu extends Call {
    private Gelu() {
      super("gelu", 90, 1, 1);
    }

    /**
     * Sets <code>approximate</code>.
     *
     * @param approximate none | tanh; by default "none"
     * @return this call
     */
    public Gelu approximate(String approximate) {
      attribute(0, required("approximate", approximate));
      return this;
    }

    @Override
    public Gelu backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Gelu threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static LogSoftmax logSoftmax(Tensor x) {
    LogSoftmax call = new LogSoftmax();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>logSoftmax</code>, with its options. */
  public static final class LogSoftmax extends Call {
    private LogSoftmax() {
      super("logSoftmax", 100, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public LogSoftmax axis(int axis) {
      attribute(0, axis);
      return this;
    }

    @Override
    public LogSoftmax backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public LogSoftmax threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param input dense
   * @param target dense
   * @return the call, which has not run yet
   */
  public static BinaryCrossEntropyWithLogits binaryCrossEntropyWithLogits(Tensor input, Tensor target) {
    BinaryCrossEntropyWithLogits call = new BinaryCrossEntropyWithLogits();
    call.input(0, call.required("input", input));
    call.input(1, call.required("target", target));
    return call;
  }

  /** A call of <code>binaryCrossEntropyWithLogits</code>, with its options. */
  public static final class BinaryCrossEntropyWithLogits extends Call {
    private BinaryCrossEntropyWithLogits() {
      super("binaryCrossEntropyWithLogits", 101, 4, 1);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public BinaryCrossEntropyWithLogits weight(Tensor weight) {
      input(2, weight);
      return this;
    }

    /**
     * Sets <code>reduction</code>.
     *
     * @param reduction none | mean | sum; by default "mean"
     * @return this call
     */
    public BinaryCrossEntropyWithLogits reduction(String reduction) {
      attribute(0, required("reduction", reduction));
      return this;
    }

    /**
     * Sets <code>pos_weight</code>.
     *
     * @param posWeight dense
     * @return this call
     */
    public BinaryCrossEntropyWithLogits posWeight(Tensor posWeight) {
      input(3, posWeight);
      return this;
    }

    @Override
    public BinaryCrossEntropyWithLogits backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public BinaryCrossEntropyWithLogits threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param input dense
   * @param target dense
   * @return the call, which has not run yet
   */
  public static MseLoss mseLoss(Tensor input, Tensor target) {
    MseLoss call = new MseLoss();
    call.input(0, call.required("input", input));
    call.input(1, call.required("target", target));
    return call;
  }

  /** A call of <code>mseLoss</code>, with its options. */
  public static final class MseLoss extends Call {
    private MseLoss() {
      super("mseLoss", 102, 2, 1);
    }

    /**
     * Sets <code>reduction</code>.
     *
     * @param reduction none | mean | sum; by default "mean"
     * @return this call
     */
    public MseLoss reduction(String reduction) {
      attribute(0, required("reduction", reduction));
      return this;
    }

    @Override
    public MseLoss backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MseLoss threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param input dense
   * @param target dense
   * @return the call, which has not run yet
   */
  public static HuberLoss huberLoss(Tensor input, Tensor target) {
    HuberLoss call = new HuberLoss();
    call.input(0, call.required("input", input));
    call.input(1, call.required("target", target));
    return call;
  }

  /** A call of <code>huberLoss</code>, with its options. */
  public static final class HuberLoss extends Call {
    private HuberLoss() {
      super("huberLoss", 103, 2, 2);
    }

    /**
     * Sets <code>reduction</code>.
     *
     * @param reduction none | mean | sum; by default "mean"
     * @return this call
     */
    public HuberLoss reduction(String reduction) {
      attribute(0, required("reduction", reduction));
      return this;
    }

    /**
     * Sets <code>delta</code>.
     *
     * @param delta float; by default 1.0
     * @return this call
     */
    public HuberLoss delta(double delta) {
      attribute(1, delta);
      return this;
    }

    @Override
    public HuberLoss backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public HuberLoss threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static SgdStep sgdStep(Tensor param, Tensor grad) {
    SgdStep call = new SgdStep();
    call.input(0, call.required("param", param));
    call.input(1, call.required("grad", grad));
    return call;
  }

  /** A call of <code>sgdStep</code>, with its options. */
  public static final class SgdStep extends Call {
    private SgdStep() {
      super("sgdStep", 104, 3, 7);
    }

    /**
     * Sets <code>velocity</code>.
     *
     * @param velocity dense, updated in place
     * @return this call
     */
    public SgdStep velocity(Tensor velocity) {
      input(2, velocity);
      return this;
    }

    /**
     * Sets <code>lr</code>.
     *
     * @param lr float; by default 0.001
     * @return this call
     */
    public SgdStep lr(double lr) {
      attribute(0, lr);
      return this;
    }

    /**
     * Sets <code>lr</code>.
     *
     * @param lr a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public SgdStep lr(Tensor lr) {
      attribute(0, required("lr", lr));
      return this;
    }

    /**
     * Sets <code>momentum</code>.
     *
     * @param momentum float; by default 0.0
     * @return this call
     */
    public SgdStep momentum(double momentum) {
      attribute(1, momentum);
      return this;
    }

    /**
     * Sets <code>momentum</code>.
     *
     * @param momentum a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public SgdStep momentum(Tensor momentum) {
      attribute(1, required("momentum", momentum));
      return this;
    }

    /**
     * Sets <code>dampening</code>.
     *
     * @param dampening float; by default 0.0
     * @return this call
     */
    public SgdStep dampening(double dampening) {
      attribute(2, dampening);
      return this;
    }

    /**
     * Sets <code>dampening</code>.
     *
     * @param dampening a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public SgdStep dampening(Tensor dampening) {
      attribute(2, required("dampening", dampening));
      return this;
    }

    /**
     * Sets <code>weight_decay</code>.
     *
     * @param weightDecay float; by default 0.0
     * @return this call
     */
    public SgdStep weightDecay(double weightDecay) {
      attribute(3, weightDecay);
      return this;
    }

    /**
     * Sets <code>weight_decay</code>.
     *
     * @param weightDecay a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public SgdStep weightDecay(Tensor weightDecay) {
      attribute(3, required("weightDecay", weightDecay));
      return this;
    }

    /**
     * Sets <code>nesterov</code>.
     *
     * @param nesterov bool; by default false
     * @return this call
     */
    public SgdStep nesterov(boolean nesterov) {
      attribute(4, nesterov);
      return this;
    }

    /**
     * Sets <code>maximize</code>.
     *
     * @param maximize bool; by default false
     * @return this call
     */
    public SgdStep maximize(boolean maximize) {
      attribute(5, maximize);
      return this;
    }

    /**
     * Sets <code>step</code>.
     *
     * @param step int; by default none
     * @return this call
     */
    public SgdStep step(int step) {
      attribute(6, step);
      return this;
    }

    /**
     * Sets <code>step</code>.
     *
     * @param step a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public SgdStep step(Tensor step) {
      attribute(6, required("step", step));
      return this;
    }

    @Override
    public SgdStep backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public SgdStep threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param param dense, updated in place
   * @param grad dense, which may be 16-bit beside float32
   * @param squareAvg dense, updated in place
   * @return the call, which has not run yet
   */
  public static RmspropStep rmspropStep(Tensor param, Tensor grad, Tensor squareAvg) {
    RmspropStep call = new RmspropStep();
    call.input(0, call.required("param", param));
    call.input(1, call.required("grad", grad));
    call.input(2, call.required("squareAvg", squareAvg));
    return call;
  }

  /** A call of <code>rmspropStep</code>, with its options. */
  public static final class RmspropStep extends Call {
    private RmspropStep() {
      super("rmspropStep", 105, 5, 7);
    }

    /**
     * Sets <code>lr</code>.
     *
     * @param lr float; by default 0.01
     * @return this call
     */
    public RmspropStep lr(double lr) {
      attribute(0, lr);
      return this;
    }

    /**
     * Sets <code>lr</code>.
     *
     * @param lr a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public RmspropStep lr(Tensor lr) {
      attribute(0, required("lr", lr));
      return this;
    }

    /**
     * Sets <code>alpha</code>.
     *
     * @param alpha float; by default 0.99
     * @return this call
     */
    public RmspropStep alpha(double alpha) {
      attribute(1, alpha);
      return this;
    }

    /**
     * Sets <code>alpha</code>.
     *
     * @param alpha a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public RmspropStep alpha(Tensor alpha) {
      attribute(1, required("alpha", alpha));
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-08
     * @return this call
     */
    public RmspropStep eps(double eps) {
      attribute(2, eps);
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public RmspropStep eps(Tensor eps) {
      attribute(2, required("eps", eps));
      return this;
    }

    /**
     * Sets <code>weight_decay</code>.
     *
     * @param weightDecay float; by default 0.0
     * @return this call
     */
    public RmspropStep weightDecay(double weightDecay) {
      attribute(3, weightDecay);
      return this;
    }

    /**
     * Sets <code>weight_decay</code>.
     *
     * @param weightDecay a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public RmspropStep weightDecay(Tensor weightDecay) {
      attribute(3, required("weightDecay", weightDecay));
      return this;
    }

    /**
     * Sets <code>momentum</code>.
     *
     * @param momentum float; by default 0.0
     * @return this call
     */
    public RmspropStep momentum(double momentum) {
      attribute(4, momentum);
      return this;
    }

    /**
     * Sets <code>momentum</code>.
     *
     * @param momentum a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public RmspropStep momentum(Tensor momentum) {
      attribute(4, required("momentum", momentum));
      return this;
    }

    /**
     * Sets <code>centered</code>.
     *
     * @param centered bool; by default false
     * @return this call
     */
    public RmspropStep centered(boolean centered) {
      attribute(5, centered);
      return this;
    }

    /**
     * Sets <code>maximize</code>.
     *
     * @param maximize bool; by default false
     * @return this call
     */
    public RmspropStep maximize(boolean maximize) {
      attribute(6, maximize);
      return this;
    }

    /**
     * Sets <code>momentum_buffer</code>.
     *
     * @param momentumBuffer dense, updated in place
     * @return this call
     */
    public RmspropStep momentumBuffer(Tensor momentumBuffer) {
      input(3, momentumBuffer);
      return this;
    }

    /**
     * Sets <code>grad_avg</code>.
     *
     * @param gradAvg dense, updated in place
     * @return this call
     */
    public RmspropStep gradAvg(Tensor gradAvg) {
      input(4, gradAvg);
      return this;
    }

    @Override
    public RmspropStep backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public RmspropStep threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Concatenate concatenate(List<Tensor> arrays) {
    Concatenate call = new Concatenate();
    call.inputs("arrays", arrays);
    return call;
  }

  /** A call of <code>concatenate</code>, with its options. */
  public static final class Concatenate extends Call {
    private Concatenate() {
      super("concatenate", 120, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default 0
     * @return this call
     */
    public Concatenate axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>axis</code> to none.
     *
     * @return this call
     */
    public Concatenate noAxis() {
      attribute(0, null);
      return this;
    }

    @Override
    public Concatenate backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Concatenate threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param array dense
   * @param padWidth one number, one for each axis, or two for each: before and after
   * @return the call, which has not run yet
   */
  public static Pad pad(Tensor array, int... padWidth) {
    Pad call = new Pad();
    call.input(0, call.required("array", array));
    call.attribute(0, call.required("padWidth", padWidth));
    return call;
  }

  /** A call of <code>pad</code>, with its options. */
  public static final class Pad extends Call {
    private Pad() {
      super("pad", 121, 1, 3);
    }

    /**
     * Sets <code>mode</code>.
     *
     * @param mode constant | edge | reflect | symmetric | wrap; by default "constant"
     * @return this call
     */
    public Pad mode(String mode) {
      attribute(1, required("mode", mode));
      return this;
    }

    /**
     * Sets <code>constant_values</code>.
     *
     * @param constantValues float; by default 0.0
     * @return this call
     */
    public Pad constantValues(double constantValues) {
      attribute(2, constantValues);
      return this;
    }

    @Override
    public Pad backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Pad threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Roll roll(Tensor a, int... shift) {
    Roll call = new Roll();
    call.input(0, call.required("a", a));
    call.attribute(0, call.required("shift", shift));
    return call;
  }

  /** A call of <code>roll</code>, with its options. */
  public static final class Roll extends Call {
    private Roll() {
      super("roll", 122, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Roll axis(int... axis) {
      attribute(1, required("axis", axis));
      return this;
    }

    @Override
    public Roll backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Roll threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Tril tril(Tensor m) {
    Tril call = new Tril();
    call.input(0, call.required("m", m));
    return call;
  }

  /** A call of <code>tril</code>, with its options. */
  public static final class Tril extends Call {
    private Tril() {
      super("tril", 123, 1, 1);
    }

    /**
     * Sets <code>k</code>.
     *
     * @param k int; by default 0
     * @return this call
     */
    public Tril k(int k) {
      attribute(0, k);
      return this;
    }

    @Override
    public Tril backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Tril threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * A copy of each matrix with zeros below diagonal k, under the rules of tril.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param m dense
   * @return the call, which has not run yet
   */
  public static Triu triu(Tensor m) {
    Triu call = new Triu();
    call.input(0, call.required("m", m));
    return call;
  }

  /** A call of <code>triu</code>, with its options. */
  public static final class Triu extends Call {
    private Triu() {
      super("triu", 124, 1, 1);
    }

    /**
     * Sets <code>k</code>.
     *
     * @param k int; by default 0
     * @return this call
     */
    public Triu k(int k) {
      attribute(0, k);
      return this;
    }

    @Override
    public Triu backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Triu threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static TakeAlongAxis takeAlongAxis(Tensor arr, Tensor indices) {
    TakeAlongAxis call = new TakeAlongAxis();
    call.input(0, call.required("arr", arr));
    call.input(1, call.required("indices", indices));
    return call;
  }

  /** A call of <code>takeAlongAxis</code>, with its options. */
  public static final class TakeAlongAxis extends Call {
    private TakeAlongAxis() {
      super("takeAlongAxis", 125, 2, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public TakeAlongAxis axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>axis</code> to none.
     *
     * @return this call
     */
    public TakeAlongAxis noAxis() {
      attribute(0, null);
      return this;
    }

    @Override
    public TakeAlongAxis backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public TakeAlongAxis threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param k int
   * @return the call, which has not run yet
   */
  public static Topk topk(Tensor x, int k) {
    Topk call = new Topk();
    call.input(0, call.required("x", x));
    call.attribute(0, k);
    return call;
  }

  /** A call of <code>topk</code>, with its options. */
  public static final class Topk extends Call {
    private Topk() {
      super("topk", 126, 1, 3);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public Topk axis(int axis) {
      attribute(1, axis);
      return this;
    }

    /**
     * Sets <code>largest</code>.
     *
     * @param largest bool; by default true
     * @return this call
     */
    public Topk largest(boolean largest) {
      attribute(2, largest);
      return this;
    }

    @Override
    public Topk backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Topk threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param indices int32 or int64
   * @param values dense
   * @return the call, which has not run yet
   */
  public static ScatterAdd scatterAdd(Tensor x, Tensor indices, Tensor values) {
    ScatterAdd call = new ScatterAdd();
    call.input(0, call.required("x", x));
    call.input(1, call.required("indices", indices));
    call.input(2, call.required("values", values));
    return call;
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
   * @param x dense
   * @param indices int32 or int64
   * @param values a number
   * @return the call, which has not run yet
   */
  public static ScatterAdd scatterAdd(Tensor x, Tensor indices, Number values) {
    ScatterAdd call = new ScatterAdd();
    call.input(0, call.required("x", x));
    call.input(1, call.required("indices", indices));
    call.input(2, call.required("values", values));
    return call;
  }

  /** A call of <code>scatterAdd</code>, with its options. */
  public static final class ScatterAdd extends Call {
    private ScatterAdd() {
      super("scatterAdd", 127, 3, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default 0
     * @return this call
     */
    public ScatterAdd axis(int axis) {
      attribute(0, axis);
      return this;
    }

    @Override
    public ScatterAdd backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public ScatterAdd threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static Linear linear(Tensor x, Tensor weight) {
    Linear call = new Linear();
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>linear</code>, with its options. */
  public static final class Linear extends Call {
    private Linear() {
      super("linear", 128, 3, 1);
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense, which may be 16-bit beside float32
     * @return this call
     */
    public Linear bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public Linear activation(String activation) {
      attribute(0, required("activation", activation));
      return this;
    }

    @Override
    public Linear backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Linear threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The mean over some axes, or over all.
   *
   * <p>The mean of nothing is NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(min(k, 1024) + 1) * eps * mean(abs(terms))</code> for means of k terms.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Mean mean(Tensor a) {
    Mean call = new Mean();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>mean</code>, with its options. */
  public static final class Mean extends Call {
    private Mean() {
      super("mean", 140, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Mean axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Mean keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Mean backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Mean threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Prod prod(Tensor a) {
    Prod call = new Prod();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>prod</code>, with its options. */
  public static final class Prod extends Call {
    private Prod() {
      super("prod", 141, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Prod axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Prod keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Prod backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Prod threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The largest element over some axes, or over all.
   *
   * <p>NaN wins. Equal elements share the gradient evenly. The maximum of nothing is an error.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Max max(Tensor a) {
    Max call = new Max();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>max</code>, with its options. */
  public static final class Max extends Call {
    private Max() {
      super("max", 142, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Max axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Max keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Max backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Max threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The smallest element, under the rules of max.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. It has a
   * gradient. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Min min(Tensor a) {
    Min call = new Min();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>min</code>, with its options. */
  public static final class Min extends Call {
    private Min() {
      super("min", 143, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Min axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Min keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Min backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Min threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The int64 position of the smallest element, under the rules of argmax.
   *
   * <p>NaN counts as the smallest.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Argmin argmin(Tensor a) {
    Argmin call = new Argmin();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>argmin</code>, with its options. */
  public static final class Argmin extends Call {
    private Argmin() {
      super("argmin", 144, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default none
     * @return this call
     */
    public Argmin axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Argmin keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Argmin backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Argmin threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Var var(Tensor a) {
    Var call = new Var();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>var</code>, with its options. */
  public static final class Var extends Call {
    private Var() {
      super("var", 145, 1, 3);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Var axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Var keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    /**
     * Sets <code>ddof</code>.
     *
     * @param ddof float; by default 0.0
     * @return this call
     */
    public Var ddof(double ddof) {
      attribute(2, ddof);
      return this;
    }

    @Override
    public Var backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Var threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The square root of var.
   *
   * <p>The gradient is zero where the result is, as in PyTorch.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>var</code>, before the root.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Std std(Tensor a) {
    Std call = new Std();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>std</code>, with its options. */
  public static final class Std extends Call {
    private Std() {
      super("std", 146, 1, 3);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Std axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Std keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    /**
     * Sets <code>ddof</code>.
     *
     * @param ddof float; by default 0.0
     * @return this call
     */
    public Std ddof(double ddof) {
      attribute(2, ddof);
      return this;
    }

    @Override
    public Std backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Std threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The logarithm of the sum of the exponentials over some axes, or over all.
   *
   * <p>Nothing overflows. That of nothing is minus infinity.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within
   * <code>(min(k, 1024) + 4 + abs(result)) * eps</code> for k elements.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Logsumexp logsumexp(Tensor a) {
    Logsumexp call = new Logsumexp();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>logsumexp</code>, with its options. */
  public static final class Logsumexp extends Call {
    private Logsumexp() {
      super("logsumexp", 147, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Logsumexp axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Logsumexp keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Logsumexp backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Logsumexp threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static Conv1d conv1d(Tensor x, Tensor weight) {
    Conv1d call = new Conv1d();
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>conv1d</code>, with its options. */
  public static final class Conv1d extends Call {
    private Conv1d() {
      super("conv1d", 160, 3, 5);
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense, which may be 16-bit beside float32
     * @return this call
     */
    public Conv1d bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default 1
     * @return this call
     */
    public Conv1d stride(int... stride) {
      attribute(0, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public Conv1d padding(int... padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding valid | same; by default 0
     * @return this call
     */
    public Conv1d padding(String padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public Conv1d dilation(int... dilation) {
      attribute(2, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>groups</code>.
     *
     * @param groups int; by default 1
     * @return this call
     */
    public Conv1d groups(int groups) {
      attribute(3, groups);
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public Conv1d activation(String activation) {
      attribute(4, required("activation", activation));
      return this;
    }

    @Override
    public Conv1d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Conv1d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static Conv2d conv2d(Tensor x, Tensor weight) {
    Conv2d call = new Conv2d();
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>conv2d</code>, with its options. */
  public static final class Conv2d extends Call {
    private Conv2d() {
      super("conv2d", 161, 3, 5);
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense, which may be 16-bit beside float32
     * @return this call
     */
    public Conv2d bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default 1
     * @return this call
     */
    public Conv2d stride(int... stride) {
      attribute(0, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public Conv2d padding(int... padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding valid | same; by default 0
     * @return this call
     */
    public Conv2d padding(String padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public Conv2d dilation(int... dilation) {
      attribute(2, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>groups</code>.
     *
     * @param groups int; by default 1
     * @return this call
     */
    public Conv2d groups(int groups) {
      attribute(3, groups);
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public Conv2d activation(String activation) {
      attribute(4, required("activation", activation));
      return this;
    }

    @Override
    public Conv2d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Conv2d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static ConvTranspose2d convTranspose2d(Tensor x, Tensor weight) {
    ConvTranspose2d call = new ConvTranspose2d();
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>convTranspose2d</code>, with its options. */
  public static final class ConvTranspose2d extends Call {
    private ConvTranspose2d() {
      super("convTranspose2d", 162, 3, 6);
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense, which may be 16-bit beside float32
     * @return this call
     */
    public ConvTranspose2d bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default 1
     * @return this call
     */
    public ConvTranspose2d stride(int... stride) {
      attribute(0, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public ConvTranspose2d padding(int... padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>output_padding</code>.
     *
     * @param outputPadding ints; by default 0
     * @return this call
     */
    public ConvTranspose2d outputPadding(int... outputPadding) {
      attribute(2, required("outputPadding", outputPadding));
      return this;
    }

    /**
     * Sets <code>groups</code>.
     *
     * @param groups int; by default 1
     * @return this call
     */
    public ConvTranspose2d groups(int groups) {
      attribute(3, groups);
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public ConvTranspose2d dilation(int... dilation) {
      attribute(4, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public ConvTranspose2d activation(String activation) {
      attribute(5, required("activation", activation));
      return this;
    }

    @Override
    public ConvTranspose2d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public ConvTranspose2d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static MaxPool2d maxPool2d(Tensor x, int... kernelSize) {
    MaxPool2d call = new MaxPool2d();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>maxPool2d</code>, with its options. */
  public static final class MaxPool2d extends Call {
    private MaxPool2d() {
      super("maxPool2d", 163, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public MaxPool2d stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public MaxPool2d padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public MaxPool2d dilation(int... dilation) {
      attribute(3, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public MaxPool2d ceilMode(boolean ceilMode) {
      attribute(4, ceilMode);
      return this;
    }

    @Override
    public MaxPool2d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MaxPool2d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static AvgPool2d avgPool2d(Tensor x, int... kernelSize) {
    AvgPool2d call = new AvgPool2d();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>avgPool2d</code>, with its options. */
  public static final class AvgPool2d extends Call {
    private AvgPool2d() {
      super("avgPool2d", 164, 1, 6);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public AvgPool2d stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public AvgPool2d padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public AvgPool2d ceilMode(boolean ceilMode) {
      attribute(3, ceilMode);
      return this;
    }

    /**
     * Sets <code>count_include_pad</code>.
     *
     * @param countIncludePad bool; by default true
     * @return this call
     */
    public AvgPool2d countIncludePad(boolean countIncludePad) {
      attribute(4, countIncludePad);
      return this;
    }

    /**
     * Sets <code>divisor_override</code>.
     *
     * @param divisorOverride int; by default none
     * @return this call
     */
    public AvgPool2d divisorOverride(int divisorOverride) {
      attribute(5, divisorOverride);
      return this;
    }

    @Override
    public AvgPool2d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public AvgPool2d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Interpolate interpolate(Tensor x) {
    Interpolate call = new Interpolate();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>interpolate</code>, with its options. */
  public static final class Interpolate extends Call {
    private Interpolate() {
      super("interpolate", 165, 1, 4);
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size ints; by default none
     * @return this call
     */
    public Interpolate size(int... size) {
      attribute(0, required("size", size));
      return this;
    }

    /**
     * Sets <code>scale_factor</code>.
     *
     * @param scaleFactor floats; by default none
     * @return this call
     */
    public Interpolate scaleFactor(double... scaleFactor) {
      attribute(1, required("scaleFactor", scaleFactor));
      return this;
    }

    /**
     * Sets <code>mode</code>.
     *
     * @param mode nearest | bilinear; by default "nearest"
     * @return this call
     */
    public Interpolate mode(String mode) {
      attribute(2, required("mode", mode));
      return this;
    }

    /**
     * Sets <code>align_corners</code>.
     *
     * @param alignCorners bool; by default none
     * @return this call
     */
    public Interpolate alignCorners(boolean alignCorners) {
      attribute(3, alignCorners);
      return this;
    }

    @Override
    public Interpolate backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Interpolate threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param indices int32 or int64
   * @param weight dense
   * @return the call, which has not run yet
   */
  public static Embedding embedding(Tensor indices, Tensor weight) {
    Embedding call = new Embedding();
    call.input(0, call.required("indices", indices));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>embedding</code>, with its options. */
  public static final class Embedding extends Call {
    private Embedding() {
      super("embedding", 166, 2, 1);
    }

    /**
     * Sets <code>padding_idx</code>.
     *
     * @param paddingIdx int; by default none
     * @return this call
     */
    public Embedding paddingIdx(int paddingIdx) {
      attribute(0, paddingIdx);
      return this;
    }

    @Override
    public Embedding backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Embedding threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param q dense
   * @param k dense
   * @param v dense
   * @return the call, which has not run yet
   */
  public static Attention attention(Tensor q, Tensor k, Tensor v) {
    Attention call = new Attention();
    call.input(0, call.required("q", q));
    call.input(1, call.required("k", k));
    call.input(2, call.required("v", v));
    return call;
  }

  /** A call of <code>attention</code>, with its options. */
  public static final class Attention extends Call {
    private Attention() {
      super("attention", 167, 4, 4);
    }

    /**
     * Sets <code>mask</code>.
     *
     * @param mask bool, or dense
     * @return this call
     */
    public Attention mask(Tensor mask) {
      input(3, mask);
      return this;
    }

    /**
     * Sets <code>causal</code>.
     *
     * @param causal bool; by default false
     * @return this call
     */
    public Attention causal(boolean causal) {
      attribute(0, causal);
      return this;
    }

    /**
     * Sets <code>scale</code>.
     *
     * @param scale float; by default none
     * @return this call
     */
    public Attention scale(double scale) {
      attribute(1, scale);
      return this;
    }

    /**
     * Sets <code>dropout_p</code>.
     *
     * @param dropoutP float; by default 0.0
     * @return this call
     */
    public Attention dropoutP(double dropoutP) {
      attribute(2, dropoutP);
      return this;
    }

    /**
     * Sets <code>dropout_p</code>.
     *
     * @param dropoutP a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Attention dropoutP(Tensor dropoutP) {
      attribute(2, required("dropoutP", dropoutP));
      return this;
    }

    /**
     * Sets <code>seed</code>.
     *
     * @param seed int; by default none
     * @return this call
     */
    public Attention seed(long seed) {
      attribute(3, seed);
      return this;
    }

    /**
     * Sets <code>seed</code>.
     *
     * @param seed a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Attention seed(Tensor seed) {
      attribute(3, required("seed", seed));
      return this;
    }

    @Override
    public Attention backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Attention threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @return the call, which has not run yet
   */
  public static BatchNorm batchNorm(Tensor x) {
    BatchNorm call = new BatchNorm();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>batchNorm</code>, with its options. */
  public static final class BatchNorm extends Call {
    private BatchNorm() {
      super("batchNorm", 170, 3, 1);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public BatchNorm weight(Tensor weight) {
      input(1, weight);
      return this;
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense
     * @return this call
     */
    public BatchNorm bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-05
     * @return this call
     */
    public BatchNorm eps(double eps) {
      attribute(0, eps);
      return this;
    }

    @Override
    public BatchNorm backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public BatchNorm threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param weight dense
   * @param bias dense
   * @param mean dense
   * @param var dense
   * @return the call, which has not run yet
   */
  public static BatchNormInference batchNormInference(Tensor x, Tensor weight, Tensor bias, Tensor mean, Tensor var) {
    BatchNormInference call = new BatchNormInference();
    call.input(0, call.required("x", x));
    call.input(1, weight);
    call.input(2, bias);
    call.input(3, call.required("mean", mean));
    call.input(4, call.required("var", var));
    return call;
  }

  /** A call of <code>batchNormInference</code>, with its options. */
  public static final class BatchNormInference extends Call {
    private BatchNormInference() {
      super("batchNormInference", 171, 5, 1);
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-05
     * @return this call
     */
    public BatchNormInference eps(double eps) {
      attribute(0, eps);
      return this;
    }

    @Override
    public BatchNormInference backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public BatchNormInference threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * Each line along the last axis normalised by its mean and variance, then scaled and shifted.
   *
   * <p><code>weight</code> and <code>bias</code> are vectors as long as that axis.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: That of
   * <code>batch_norm</code>, for each line.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static LayerNorm layerNorm(Tensor x) {
    LayerNorm call = new LayerNorm();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>layerNorm</code>, with its options. */
  public static final class LayerNorm extends Call {
    private LayerNorm() {
      super("layerNorm", 172, 3, 1);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public LayerNorm weight(Tensor weight) {
      input(1, weight);
      return this;
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense
     * @return this call
     */
    public LayerNorm bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-05
     * @return this call
     */
    public LayerNorm eps(double eps) {
      attribute(0, eps);
      return this;
    }

    @Override
    public LayerNorm backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public LayerNorm threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * x / sqrt(mean(x * x) + eps) * weight, along the last axis.
   *
   * <p><code>weight</code> is a vector as long as that axis.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>64
   * * eps</code> of each element. Squares do not overflow.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static RmsNorm rmsNorm(Tensor x) {
    RmsNorm call = new RmsNorm();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>rmsNorm</code>, with its options. */
  public static final class RmsNorm extends Call {
    private RmsNorm() {
      super("rmsNorm", 173, 2, 1);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public RmsNorm weight(Tensor weight) {
      input(1, weight);
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-05
     * @return this call
     */
    public RmsNorm eps(double eps) {
      attribute(0, eps);
      return this;
    }

    @Override
    public RmsNorm backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public RmsNorm threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * Each element as it is.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8. It has a gradient.
   * Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call positive(Tensor x) {
    Call call = new Call("positive", 200, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The logarithm of each element to the base 10.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call log10(Tensor x) {
    Call call = new Call("log10", 201, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The hyperbolic sine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call sinh(Tensor x) {
    Call call = new Call("sinh", 202, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The hyperbolic cosine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call cosh(Tensor x) {
    Call call = new Call("cosh", 203, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse sine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call arcsin(Tensor x) {
    Call call = new Call("arcsin", 204, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse cosine of each element, in radians.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call arccos(Tensor x) {
    Call call = new Call("arccos", 205, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse hyperbolic sine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call arcsinh(Tensor x) {
    Call call = new Call("arcsinh", 206, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse hyperbolic cosine of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call arccosh(Tensor x) {
    Call call = new Call("arccosh", 207, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse hyperbolic tangent of each element.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 4 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call arctanh(Tensor x) {
    Call call = new Call("arctanh", 208, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * 1 - erf(x), accurate where that is small.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 9 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call erfc(Tensor x) {
    Call call = new Call("erfc", 209, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The inverse of erf.
   *
   * <p>1 and -1 give infinities, and anything beyond them NaN.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 7 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call erfinv(Tensor x) {
    Call call = new Call("erfinv", 210, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call floor(Tensor x) {
    Call call = new Call("floor", 211, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call ceil(Tensor x) {
    Call call = new Call("ceil", 212, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call trunc(Tensor x) {
    Call call = new Call("trunc", 213, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call rint(Tensor x) {
    Call call = new Call("rint", 214, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call floorDivide(Tensor a, Tensor b) {
    Call call = new Call("floorDivide", 215, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call floorDivide(Tensor a, Number b) {
    Call call = new Call("floorDivide", 215, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call floorDivide(Number a, Tensor b) {
    Call call = new Call("floorDivide", 215, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call remainder(Tensor a, Tensor b) {
    Call call = new Call("remainder", 216, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call remainder(Tensor a, Number b) {
    Call call = new Call("remainder", 216, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call remainder(Number a, Tensor b) {
    Call call = new Call("remainder", 216, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Whether each element is NaN, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call isnan(Tensor x) {
    Call call = new Call("isnan", 217, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * Whether each element is an infinity, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call isinf(Tensor x) {
    Call call = new Call("isinf", 218, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * Whether each element is neither NaN nor an infinity, as bools.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call isfinite(Tensor x) {
    Call call = new Call("isfinite", 219, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * Whether each element has a minus sign, as bools.
   *
   * <p>Minus zero has one.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call signbit(Tensor x) {
    Call call = new Call("signbit", 220, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * The magnitude of a with the sign of b, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call copysign(Tensor a, Tensor b) {
    Call call = new Call("copysign", 221, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The magnitude of a with the sign of b, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call copysign(Tensor a, Number b) {
    Call call = new Call("copysign", 221, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The magnitude of a with the sign of b, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call copysign(Number a, Tensor b) {
    Call call = new Call("copysign", 221, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call nextafter(Tensor a, Tensor b) {
    Call call = new Call("nextafter", 222, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call nextafter(Tensor a, Number b) {
    Call call = new Call("nextafter", 222, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call nextafter(Number a, Tensor b) {
    Call call = new Call("nextafter", 222, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call arctan2(Tensor a, Tensor b) {
    Call call = new Call("arctan2", 223, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call arctan2(Tensor a, Number b) {
    Call call = new Call("arctan2", 223, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call arctan2(Number a, Tensor b) {
    Call call = new Call("arctan2", 223, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call hypot(Tensor a, Tensor b) {
    Call call = new Call("hypot", 224, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call hypot(Tensor a, Number b) {
    Call call = new Call("hypot", 224, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call hypot(Number a, Tensor b) {
    Call call = new Call("hypot", 224, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>4
   * * eps</code> of the larger of <code>abs(max(a, b))</code> and the result.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logaddexp(Tensor a, Tensor b) {
    Call call = new Call("logaddexp", 225, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>4
   * * eps</code> of the larger of <code>abs(max(a, b))</code> and the result.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call logaddexp(Tensor a, Number b) {
    Call call = new Call("logaddexp", 225, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * log(exp(a) + exp(b)) with no overflow on the way, with broadcasting.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within <code>4
   * * eps</code> of the larger of <code>abs(max(a, b))</code> and the result.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call logaddexp(Number a, Tensor b) {
    Call call = new Call("logaddexp", 225, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that both elements have, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call bitwiseAnd(Tensor a, Tensor b) {
    Call call = new Call("bitwiseAnd", 226, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that both elements have, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call bitwiseAnd(Tensor a, Number b) {
    Call call = new Call("bitwiseAnd", 226, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that both elements have, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call bitwiseAnd(Number a, Tensor b) {
    Call call = new Call("bitwiseAnd", 226, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that either element has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call bitwiseOr(Tensor a, Tensor b) {
    Call call = new Call("bitwiseOr", 227, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that either element has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call bitwiseOr(Tensor a, Number b) {
    Call call = new Call("bitwiseOr", 227, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that either element has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call bitwiseOr(Number a, Tensor b) {
    Call call = new Call("bitwiseOr", 227, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that just one of the elements has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call bitwiseXor(Tensor a, Tensor b) {
    Call call = new Call("bitwiseXor", 228, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that just one of the elements has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @param b a number
   * @return the call, which has not run yet
   */
  public static Call bitwiseXor(Tensor a, Number b) {
    Call call = new Call("bitwiseXor", 228, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * The bits that just one of the elements has, with broadcasting.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a a number
   * @param b dense
   * @return the call, which has not run yet
   */
  public static Call bitwiseXor(Number a, Tensor b) {
    Call call = new Call("bitwiseXor", 228, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * Each element with all its bits flipped; of bools, logical_not.
   *
   * <p>Dtypes: int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call invert(Tensor x) {
    Call call = new Call("invert", 229, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call leftShift(Tensor a, Tensor b) {
    Call call = new Call("leftShift", 230, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call leftShift(Tensor a, Number b) {
    Call call = new Call("leftShift", 230, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call leftShift(Number a, Tensor b) {
    Call call = new Call("leftShift", 230, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call rightShift(Tensor a, Tensor b) {
    Call call = new Call("rightShift", 231, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call rightShift(Tensor a, Number b) {
    Call call = new Call("rightShift", 231, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call rightShift(Number a, Tensor b) {
    Call call = new Call("rightShift", 231, 2, 0);
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /**
   * x where that is positive, and alpha * (exp(x) - 1) elsewhere.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3.5 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Elu elu(Tensor x) {
    Elu call = new Elu();
    call.input(0, call.required("x", x));
    return call;
  }

  /** A call of <code>elu</code>, with its options. */
  public static final class Elu extends Call {
    private Elu() {
      super("elu", 232, 1, 1);
    }

    /**
     * Sets <code>alpha</code>.
     *
     * @param alpha float; by default 1.0
     * @return this call
     */
    public Elu alpha(double alpha) {
      attribute(0, alpha);
      return this;
    }

    @Override
    public Elu backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Elu threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call mish(Tensor x) {
    Call call = new Call("mish", 233, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * clip(x / 6 + 1 / 2, 0, 1).
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 2 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call hardsigmoid(Tensor x) {
    Call call = new Call("hardsigmoid", 234, 1, 0);
    call.input(0, call.required("x", x));
    return call;
  }

  /**
   * x * hardsigmoid(x).
   *
   * <p>Minus infinity gives zero.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Within 3 ULP.
   *
   * @param x dense
   * @return the call, which has not run yet
   */
  public static Call hardswish(Tensor x) {
    Call call = new Call("hardswish", 235, 1, 0);
    call.input(0, call.required("x", x));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Full full(long[] shape, Number fillValue) {
    Full call = new Full();
    call.attribute(0, call.required("shape", shape));
    call.attribute(1, call.required("fillValue", fillValue));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Full full(long[] shape, Tensor fillValue) {
    Full call = new Full();
    call.attribute(0, call.required("shape", shape));
    call.attribute(1, call.required("fillValue", fillValue));
    return call;
  }

  /** A call of <code>full</code>, with its options. */
  public static final class Full extends Call {
    private Full() {
      super("full", 240, 0, 4);
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Full dtype(DType dtype) {
      attribute(2, required("dtype", dtype));
      return this;
    }

    @Override
    public Full backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Full threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * A tensor of zeros, by default in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param shape ints
   * @return the call, which has not run yet
   */
  public static Zeros zeros(long... shape) {
    Zeros call = new Zeros();
    call.attribute(0, call.required("shape", shape));
    return call;
  }

  /** A call of <code>zeros</code>, with its options. */
  public static final class Zeros extends Call {
    private Zeros() {
      super("zeros", 241, 0, 3);
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Zeros dtype(DType dtype) {
      attribute(1, required("dtype", dtype));
      return this;
    }

    @Override
    public Zeros backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Zeros threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * A tensor of ones, by default in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param shape ints
   * @return the call, which has not run yet
   */
  public static Ones ones(long... shape) {
    Ones call = new Ones();
    call.attribute(0, call.required("shape", shape));
    return call;
  }

  /** A call of <code>ones</code>, with its options. */
  public static final class Ones extends Call {
    private Ones() {
      super("ones", 242, 0, 3);
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Ones dtype(DType dtype) {
      attribute(1, required("dtype", dtype));
      return this;
    }

    @Override
    public Ones backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Ones threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * full with the shape, memory order and device of a tensor, and by default its dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param a dense
   * @param fillValue number
   * @return the call, which has not run yet
   */
  public static FullLike fullLike(Tensor a, Number fillValue) {
    FullLike call = new FullLike();
    call.input(0, call.required("a", a));
    call.attribute(0, call.required("fillValue", fillValue));
    return call;
  }

  /**
   * full with the shape, memory order and device of a tensor, and by default its dtype.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy:
   * Correctly rounded.
   *
   * @param a dense
   * @param fillValue a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static FullLike fullLike(Tensor a, Tensor fillValue) {
    FullLike call = new FullLike();
    call.input(0, call.required("a", a));
    call.attribute(0, call.required("fillValue", fillValue));
    return call;
  }

  /** A call of <code>fullLike</code>, with its options. */
  public static final class FullLike extends Call {
    private FullLike() {
      super("fullLike", 243, 1, 2);
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public FullLike dtype(DType dtype) {
      attribute(1, required("dtype", dtype));
      return this;
    }

    @Override
    public FullLike backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public FullLike threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * full_like with zeros.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static ZerosLike zerosLike(Tensor a) {
    ZerosLike call = new ZerosLike();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>zerosLike</code>, with its options. */
  public static final class ZerosLike extends Call {
    private ZerosLike() {
      super("zerosLike", 244, 1, 1);
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public ZerosLike dtype(DType dtype) {
      attribute(0, required("dtype", dtype));
      return this;
    }

    @Override
    public ZerosLike backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public ZerosLike threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * full_like with ones.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static OnesLike onesLike(Tensor a) {
    OnesLike call = new OnesLike();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>onesLike</code>, with its options. */
  public static final class OnesLike extends Call {
    private OnesLike() {
      super("onesLike", 245, 1, 1);
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public OnesLike dtype(DType dtype) {
      attribute(0, required("dtype", dtype));
      return this;
    }

    @Override
    public OnesLike backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public OnesLike threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param start number
   * @return the call, which has not run yet
   */
  public static Arange arange(Number start) {
    Arange call = new Arange();
    call.attribute(0, call.required("start", start));
    return call;
  }

  /** A call of <code>arange</code>, with its options. */
  public static final class Arange extends Call {
    private Arange() {
      super("arange", 246, 0, 5);
    }

    /**
     * Sets <code>stop</code>.
     *
     * @param stop number; by default none
     * @return this call
     */
    public Arange stop(Number stop) {
      attribute(1, required("stop", stop));
      return this;
    }

    /**
     * Sets <code>step</code>.
     *
     * @param step number; by default 1
     * @return this call
     */
    public Arange step(Number step) {
      attribute(2, required("step", step));
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Arange dtype(DType dtype) {
      attribute(3, required("dtype", dtype));
      return this;
    }

    @Override
    public Arange backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Arange threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param start float
   * @param stop float
   * @return the call, which has not run yet
   */
  public static Linspace linspace(double start, double stop) {
    Linspace call = new Linspace();
    call.attribute(0, start);
    call.attribute(1, stop);
    return call;
  }

  /** A call of <code>linspace</code>, with its options. */
  public static final class Linspace extends Call {
    private Linspace() {
      super("linspace", 247, 0, 6);
    }

    /**
     * Sets <code>num</code>.
     *
     * @param num int; by default 50
     * @return this call
     */
    public Linspace num(int num) {
      attribute(2, num);
      return this;
    }

    /**
     * Sets <code>endpoint</code>.
     *
     * @param endpoint bool; by default true
     * @return this call
     */
    public Linspace endpoint(boolean endpoint) {
      attribute(3, endpoint);
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Linspace dtype(DType dtype) {
      attribute(4, required("dtype", dtype));
      return this;
    }

    @Override
    public Linspace backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Linspace threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * An N x M matrix with ones on diagonal k, by default square and in float64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param n int
   * @return the call, which has not run yet
   */
  public static Eye eye(int n) {
    Eye call = new Eye();
    call.attribute(0, n);
    return call;
  }

  /** A call of <code>eye</code>, with its options. */
  public static final class Eye extends Call {
    private Eye() {
      super("eye", 248, 0, 5);
    }

    /**
     * Sets <code>M</code>.
     *
     * @param m int; by default none
     * @return this call
     */
    public Eye m(int m) {
      attribute(1, m);
      return this;
    }

    /**
     * Sets <code>k</code>.
     *
     * @param k int; by default 0
     * @return this call
     */
    public Eye k(int k) {
      attribute(2, k);
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Eye dtype(DType dtype) {
      attribute(3, required("dtype", dtype));
      return this;
    }

    @Override
    public Eye backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Eye threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Uniform uniform(long seed) {
    Uniform call = new Uniform();
    call.attribute(3, seed);
    return call;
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
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Uniform uniform(Tensor seed) {
    Uniform call = new Uniform();
    call.attribute(3, call.required("seed", seed));
    return call;
  }

  /** A call of <code>uniform</code>, with its options. */
  public static final class Uniform extends Call {
    private Uniform() {
      super("uniform", 250, 0, 6);
    }

    /**
     * Sets <code>low</code>.
     *
     * @param low float; by default 0.0
     * @return this call
     */
    public Uniform low(double low) {
      attribute(0, low);
      return this;
    }

    /**
     * Sets <code>low</code>.
     *
     * @param low a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Uniform low(Tensor low) {
      attribute(0, required("low", low));
      return this;
    }

    /**
     * Sets <code>high</code>.
     *
     * @param high float; by default 1.0
     * @return this call
     */
    public Uniform high(double high) {
      attribute(1, high);
      return this;
    }

    /**
     * Sets <code>high</code>.
     *
     * @param high a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Uniform high(Tensor high) {
      attribute(1, required("high", high));
      return this;
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size ints; by default none
     * @return this call
     */
    public Uniform size(int... size) {
      attribute(2, required("size", size));
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Uniform dtype(DType dtype) {
      attribute(4, required("dtype", dtype));
      return this;
    }

    @Override
    public Uniform backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Uniform threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Normal normal(long seed) {
    Normal call = new Normal();
    call.attribute(3, seed);
    return call;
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
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Normal normal(Tensor seed) {
    Normal call = new Normal();
    call.attribute(3, call.required("seed", seed));
    return call;
  }

  /** A call of <code>normal</code>, with its options. */
  public static final class Normal extends Call {
    private Normal() {
      super("normal", 251, 0, 6);
    }

    /**
     * Sets <code>loc</code>.
     *
     * @param loc float; by default 0.0
     * @return this call
     */
    public Normal loc(double loc) {
      attribute(0, loc);
      return this;
    }

    /**
     * Sets <code>loc</code>.
     *
     * @param loc a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Normal loc(Tensor loc) {
      attribute(0, required("loc", loc));
      return this;
    }

    /**
     * Sets <code>scale</code>.
     *
     * @param scale float; by default 1.0
     * @return this call
     */
    public Normal scale(double scale) {
      attribute(1, scale);
      return this;
    }

    /**
     * Sets <code>scale</code>.
     *
     * @param scale a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Normal scale(Tensor scale) {
      attribute(1, required("scale", scale));
      return this;
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size ints; by default none
     * @return this call
     */
    public Normal size(int... size) {
      attribute(2, required("size", size));
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Normal dtype(DType dtype) {
      attribute(4, required("dtype", dtype));
      return this;
    }

    @Override
    public Normal backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Normal threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param low int
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Randint randint(long low, long seed) {
    Randint call = new Randint();
    call.attribute(0, low);
    call.attribute(4, seed);
    return call;
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param low int
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Randint randint(long low, Tensor seed) {
    Randint call = new Randint();
    call.attribute(0, low);
    call.attribute(4, call.required("seed", seed));
    return call;
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param low a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Randint randint(Tensor low, long seed) {
    Randint call = new Randint();
    call.attribute(0, call.required("low", low));
    call.attribute(4, seed);
    return call;
  }

  /**
   * Random integers in [low, high), by default in int64.
   *
   * <p>With <code>low</code> alone they are in <code>[0, low)</code>. They are seeded as for
   * <code>uniform</code>.
   *
   * <p>Dtypes: int32, int64, uint8. Accuracy: Exact.
   *
   * @param low a number as a tensor of rank 0, such as a compiled function's argument
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Randint randint(Tensor low, Tensor seed) {
    Randint call = new Randint();
    call.attribute(0, call.required("low", low));
    call.attribute(4, call.required("seed", seed));
    return call;
  }

  /** A call of <code>randint</code>, with its options. */
  public static final class Randint extends Call {
    private Randint() {
      super("randint", 252, 0, 6);
    }

    /**
     * Sets <code>high</code>.
     *
     * @param high int; by default none
     * @return this call
     */
    public Randint high(long high) {
      attribute(1, high);
      return this;
    }

    /**
     * Sets <code>high</code>.
     *
     * @param high a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public Randint high(Tensor high) {
      attribute(1, required("high", high));
      return this;
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size ints; by default none
     * @return this call
     */
    public Randint size(int... size) {
      attribute(2, required("size", size));
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Randint dtype(DType dtype) {
      attribute(3, required("dtype", dtype));
      return this;
    }

    @Override
    public Randint backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Randint threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param p dense
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Bernoulli bernoulli(Tensor p, long seed) {
    Bernoulli call = new Bernoulli();
    call.input(0, call.required("p", p));
    call.attribute(1, seed);
    return call;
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
   * @param p dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Bernoulli bernoulli(Tensor p, Tensor seed) {
    Bernoulli call = new Bernoulli();
    call.input(0, call.required("p", p));
    call.attribute(1, call.required("seed", seed));
    return call;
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
   * @param p a number
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Bernoulli bernoulli(Number p, long seed) {
    Bernoulli call = new Bernoulli();
    call.input(0, call.required("p", p));
    call.attribute(1, seed);
    return call;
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
   * @param p a number
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Bernoulli bernoulli(Number p, Tensor seed) {
    Bernoulli call = new Bernoulli();
    call.input(0, call.required("p", p));
    call.attribute(1, call.required("seed", seed));
    return call;
  }

  /** A call of <code>bernoulli</code>, with its options. */
  public static final class Bernoulli extends Call {
    private Bernoulli() {
      super("bernoulli", 253, 1, 4);
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size ints; by default none
     * @return this call
     */
    public Bernoulli size(int... size) {
      attribute(0, required("size", size));
      return this;
    }

    /**
     * Sets <code>dtype</code>.
     *
     * @param dtype the dtype; by default none
     * @return this call
     */
    public Bernoulli dtype(DType dtype) {
      attribute(2, required("dtype", dtype));
      return this;
    }

    @Override
    public Bernoulli backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Bernoulli threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param n int
   * @param pvals dense
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Multinomial multinomial(int n, Tensor pvals, long seed) {
    Multinomial call = new Multinomial();
    call.attribute(0, n);
    call.input(0, call.required("pvals", pvals));
    call.attribute(2, seed);
    return call;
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
   * @param n int
   * @param pvals dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Multinomial multinomial(int n, Tensor pvals, Tensor seed) {
    Multinomial call = new Multinomial();
    call.attribute(0, n);
    call.input(0, call.required("pvals", pvals));
    call.attribute(2, call.required("seed", seed));
    return call;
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
   * @param n a number as a tensor of rank 0, such as a compiled function's argument
   * @param pvals dense
   * @param seed int
   * @return the call, which has not run yet
   */
  public static Multinomial multinomial(Tensor n, Tensor pvals, long seed) {
    Multinomial call = new Multinomial();
    call.attribute(0, call.required("n", n));
    call.input(0, call.required("pvals", pvals));
    call.attribute(2, seed);
    return call;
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
   * @param n a number as a tensor of rank 0, such as a compiled function's argument
   * @param pvals dense
   * @param seed a number as a tensor of rank 0, such as a compiled function's argument
   * @return the call, which has not run yet
   */
  public static Multinomial multinomial(Tensor n, Tensor pvals, Tensor seed) {
    Multinomial call = new Multinomial();
    call.attribute(0, call.required("n", n));
    call.input(0, call.required("pvals", pvals));
    call.attribute(2, call.required("seed", seed));
    return call;
  }

  /** A call of <code>multinomial</code>, with its options. */
  public static final class Multinomial extends Call {
    private Multinomial() {
      super("multinomial", 254, 1, 3);
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size ints; by default none
     * @return this call
     */
    public Multinomial size(int... size) {
      attribute(1, required("size", size));
      return this;
    }

    @Override
    public Multinomial backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Multinomial threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call permutation(int x, long seed) {
    Call call = new Call("permutation", 255, 0, 3);
    call.attribute(0, x);
    call.attribute(1, seed);
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call permutation(int x, Tensor seed) {
    Call call = new Call("permutation", 255, 0, 3);
    call.attribute(0, x);
    call.attribute(1, call.required("seed", seed));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Cumsum cumsum(Tensor a) {
    Cumsum call = new Cumsum();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>cumsum</code>, with its options. */
  public static final class Cumsum extends Call {
    private Cumsum() {
      super("cumsum", 260, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default none
     * @return this call
     */
    public Cumsum axis(int axis) {
      attribute(0, axis);
      return this;
    }

    @Override
    public Cumsum backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Cumsum threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Cumprod cumprod(Tensor a) {
    Cumprod call = new Cumprod();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>cumprod</code>, with its options. */
  public static final class Cumprod extends Call {
    private Cumprod() {
      super("cumprod", 261, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default none
     * @return this call
     */
    public Cumprod axis(int axis) {
      attribute(0, axis);
      return this;
    }

    @Override
    public Cumprod backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Cumprod threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * Whether some element is other than zero, over some axes or over all.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Any any(Tensor a) {
    Any call = new Any();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>any</code>, with its options. */
  public static final class Any extends Call {
    private Any() {
      super("any", 262, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public Any axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public Any keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public Any backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Any threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * Whether every element is other than zero, over some axes or over all.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static All all(Tensor a) {
    All call = new All();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>all</code>, with its options. */
  public static final class All extends Call {
    private All() {
      super("all", 263, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public All axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public All keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public All backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public All threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * How many elements are other than zero, over some axes or over all, as int64.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static CountNonzero countNonzero(Tensor a) {
    CountNonzero call = new CountNonzero();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>countNonzero</code>, with its options. */
  public static final class CountNonzero extends Call {
    private CountNonzero() {
      super("countNonzero", 264, 1, 2);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis ints; by default none
     * @return this call
     */
    public CountNonzero axis(int... axis) {
      attribute(0, required("axis", axis));
      return this;
    }

    /**
     * Sets <code>keepdims</code>.
     *
     * @param keepdims bool; by default false
     * @return this call
     */
    public CountNonzero keepdims(boolean keepdims) {
      attribute(1, keepdims);
      return this;
    }

    @Override
    public CountNonzero backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public CountNonzero threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Sort sort(Tensor a) {
    Sort call = new Sort();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>sort</code>, with its options. */
  public static final class Sort extends Call {
    private Sort() {
      super("sort", 265, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public Sort axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>axis</code> to none.
     *
     * @return this call
     */
    public Sort noAxis() {
      attribute(0, null);
      return this;
    }

    @Override
    public Sort backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Sort threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * The int64 positions that sort takes its elements from.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64, int32, int64, uint8, bool. Accuracy: Exact.
   *
   * @param a dense
   * @return the call, which has not run yet
   */
  public static Argsort argsort(Tensor a) {
    Argsort call = new Argsort();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>argsort</code>, with its options. */
  public static final class Argsort extends Call {
    private Argsort() {
      super("argsort", 266, 1, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public Argsort axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>axis</code> to none.
     *
     * @return this call
     */
    public Argsort noAxis() {
      attribute(0, null);
      return this;
    }

    @Override
    public Argsort backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Argsort threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Searchsorted searchsorted(Tensor a, Tensor v) {
    Searchsorted call = new Searchsorted();
    call.input(0, call.required("a", a));
    call.input(1, call.required("v", v));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Searchsorted searchsorted(Tensor a, Number v) {
    Searchsorted call = new Searchsorted();
    call.input(0, call.required("a", a));
    call.input(1, call.required("v", v));
    return call;
  }

  /** A call of <code>searchsorted</code>, with its options. */
  public static final class Searchsorted extends Call {
    private Searchsorted() {
      super("searchsorted", 267, 2, 1);
    }

    /**
     * Sets <code>side</code>.
     *
     * @param side left | right; by default "left"
     * @return this call
     */
    public Searchsorted side(String side) {
      attribute(0, required("side", side));
      return this;
    }

    @Override
    public Searchsorted backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Searchsorted threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call nonzero(Tensor a) {
    Call call = new Call("nonzero", 268, 1, 0);
    call.input(0, call.required("a", a));
    return call;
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
   * @param ar dense
   * @return the call, which has not run yet
   */
  public static Unique unique(Tensor ar) {
    Unique call = new Unique();
    call.input(0, call.required("ar", ar));
    return call;
  }

  /** A call of <code>unique</code>, with its options. */
  public static final class Unique extends Call {
    private Unique() {
      super("unique", 269, 1, 3);
    }

    /**
     * Sets <code>return_index</code>.
     *
     * @param returnIndex bool; by default false
     * @return this call
     */
    public Unique returnIndex(boolean returnIndex) {
      attribute(0, returnIndex);
      return this;
    }

    /**
     * Sets <code>return_inverse</code>.
     *
     * @param returnInverse bool; by default false
     * @return this call
     */
    public Unique returnInverse(boolean returnInverse) {
      attribute(1, returnInverse);
      return this;
    }

    /**
     * Sets <code>return_counts</code>.
     *
     * @param returnCounts bool; by default false
     * @return this call
     */
    public Unique returnCounts(boolean returnCounts) {
      attribute(2, returnCounts);
      return this;
    }

    @Override
    public Unique backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Unique threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param indices int32 or int64
   * @param values dense
   * @param reduce sum | mean | max | min | prod
   * @return the call, which has not run yet
   */
  public static ScatterReduce scatterReduce(Tensor x, Tensor indices, Tensor values, String reduce) {
    ScatterReduce call = new ScatterReduce();
    call.input(0, call.required("x", x));
    call.input(1, call.required("indices", indices));
    call.input(2, call.required("values", values));
    call.attribute(0, call.required("reduce", reduce));
    return call;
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
   * @param x dense
   * @param indices int32 or int64
   * @param values a number
   * @param reduce sum | mean | max | min | prod
   * @return the call, which has not run yet
   */
  public static ScatterReduce scatterReduce(Tensor x, Tensor indices, Number values, String reduce) {
    ScatterReduce call = new ScatterReduce();
    call.input(0, call.required("x", x));
    call.input(1, call.required("indices", indices));
    call.input(2, call.required("values", values));
    call.attribute(0, call.required("reduce", reduce));
    return call;
  }

  /** A call of <code>scatterReduce</code>, with its options. */
  public static final class ScatterReduce extends Call {
    private ScatterReduce() {
      super("scatterReduce", 270, 3, 3);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default 0
     * @return this call
     */
    public ScatterReduce axis(int axis) {
      attribute(1, axis);
      return this;
    }

    /**
     * Sets <code>include_self</code>.
     *
     * @param includeSelf bool; by default true
     * @return this call
     */
    public ScatterReduce includeSelf(boolean includeSelf) {
      attribute(2, includeSelf);
      return this;
    }

    @Override
    public ScatterReduce backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public ScatterReduce threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static PutAlongAxis putAlongAxis(Tensor arr, Tensor indices, Tensor values) {
    PutAlongAxis call = new PutAlongAxis();
    call.input(0, call.required("arr", arr));
    call.input(1, call.required("indices", indices));
    call.input(2, call.required("values", values));
    return call;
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
   * @return the call, which has not run yet
   */
  public static PutAlongAxis putAlongAxis(Tensor arr, Tensor indices, Number values) {
    PutAlongAxis call = new PutAlongAxis();
    call.input(0, call.required("arr", arr));
    call.input(1, call.required("indices", indices));
    call.input(2, call.required("values", values));
    return call;
  }

  /** A call of <code>putAlongAxis</code>, with its options. */
  public static final class PutAlongAxis extends Call {
    private PutAlongAxis() {
      super("putAlongAxis", 271, 3, 1);
    }

    /**
     * Sets <code>axis</code>.
     *
     * @param axis int; by default -1
     * @return this call
     */
    public PutAlongAxis axis(int axis) {
      attribute(0, axis);
      return this;
    }

    /**
     * Sets <code>axis</code> to none.
     *
     * @return this call
     */
    public PutAlongAxis noAxis() {
      attribute(0, null);
      return this;
    }

    @Override
    public PutAlongAxis backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public PutAlongAxis threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * max_pool2d with one axis less.
   *
   * <p><code>x</code> is <code>[N, C, L]</code> or <code>[C, L]</code>. <code>padding</code> is
   * one number, or <code>(left, right)</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static MaxPool1d maxPool1d(Tensor x, int... kernelSize) {
    MaxPool1d call = new MaxPool1d();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>maxPool1d</code>, with its options. */
  public static final class MaxPool1d extends Call {
    private MaxPool1d() {
      super("maxPool1d", 272, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public MaxPool1d stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public MaxPool1d padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public MaxPool1d dilation(int... dilation) {
      attribute(3, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public MaxPool1d ceilMode(boolean ceilMode) {
      attribute(4, ceilMode);
      return this;
    }

    @Override
    public MaxPool1d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MaxPool1d threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * max_pool2d with one axis more.
   *
   * <p><code>x</code> is <code>[N, C, D, H, W]</code> or <code>[C, D, H, W]</code>.
   * <code>padding</code> is one number, one for each axis, or six: before and after each.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static MaxPool3d maxPool3d(Tensor x, int... kernelSize) {
    MaxPool3d call = new MaxPool3d();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>maxPool3d</code>, with its options. */
  public static final class MaxPool3d extends Call {
    private MaxPool3d() {
      super("maxPool3d", 273, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public MaxPool3d stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding ints; by default 0
     * @return this call
     */
    public MaxPool3d padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public MaxPool3d dilation(int... dilation) {
      attribute(3, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public MaxPool3d ceilMode(boolean ceilMode) {
      attribute(4, ceilMode);
      return this;
    }

    @Override
    public MaxPool3d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MaxPool3d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static AvgPool1d avgPool1d(Tensor x, int... kernelSize) {
    AvgPool1d call = new AvgPool1d();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>avgPool1d</code>, with its options. */
  public static final class AvgPool1d extends Call {
    private AvgPool1d() {
      super("avgPool1d", 274, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public AvgPool1d stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public AvgPool1d padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public AvgPool1d ceilMode(boolean ceilMode) {
      attribute(3, ceilMode);
      return this;
    }

    /**
     * Sets <code>count_include_pad</code>.
     *
     * @param countIncludePad bool; by default true
     * @return this call
     */
    public AvgPool1d countIncludePad(boolean countIncludePad) {
      attribute(4, countIncludePad);
      return this;
    }

    @Override
    public AvgPool1d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public AvgPool1d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static AvgPool3d avgPool3d(Tensor x, int... kernelSize) {
    AvgPool3d call = new AvgPool3d();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>avgPool3d</code>, with its options. */
  public static final class AvgPool3d extends Call {
    private AvgPool3d() {
      super("avgPool3d", 275, 1, 6);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public AvgPool3d stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding ints; by default 0
     * @return this call
     */
    public AvgPool3d padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public AvgPool3d ceilMode(boolean ceilMode) {
      attribute(3, ceilMode);
      return this;
    }

    /**
     * Sets <code>count_include_pad</code>.
     *
     * @param countIncludePad bool; by default true
     * @return this call
     */
    public AvgPool3d countIncludePad(boolean countIncludePad) {
      attribute(4, countIncludePad);
      return this;
    }

    /**
     * Sets <code>divisor_override</code>.
     *
     * @param divisorOverride int; by default none
     * @return this call
     */
    public AvgPool3d divisorOverride(int divisorOverride) {
      attribute(5, divisorOverride);
      return this;
    }

    @Override
    public AvgPool3d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public AvgPool3d threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * max_pool1d, and the int64 position of each winner in its sequence.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static MaxPool1dWithIndices maxPool1dWithIndices(Tensor x, int... kernelSize) {
    MaxPool1dWithIndices call = new MaxPool1dWithIndices();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>maxPool1dWithIndices</code>, with its options. */
  public static final class MaxPool1dWithIndices extends Call {
    private MaxPool1dWithIndices() {
      super("maxPool1dWithIndices", 276, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public MaxPool1dWithIndices stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public MaxPool1dWithIndices padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public MaxPool1dWithIndices dilation(int... dilation) {
      attribute(3, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public MaxPool1dWithIndices ceilMode(boolean ceilMode) {
      attribute(4, ceilMode);
      return this;
    }

    @Override
    public MaxPool1dWithIndices backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MaxPool1dWithIndices threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * max_pool2d, and the int64 position of each winner in its flattened plane.
   *
   * <p>A window that dilation leaves no pixel gives -1. In Python the plain op does this with
   * <code>return_indices=True</code>.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static MaxPool2dWithIndices maxPool2dWithIndices(Tensor x, int... kernelSize) {
    MaxPool2dWithIndices call = new MaxPool2dWithIndices();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>maxPool2dWithIndices</code>, with its options. */
  public static final class MaxPool2dWithIndices extends Call {
    private MaxPool2dWithIndices() {
      super("maxPool2dWithIndices", 277, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public MaxPool2dWithIndices stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public MaxPool2dWithIndices padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public MaxPool2dWithIndices dilation(int... dilation) {
      attribute(3, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public MaxPool2dWithIndices ceilMode(boolean ceilMode) {
      attribute(4, ceilMode);
      return this;
    }

    @Override
    public MaxPool2dWithIndices backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MaxPool2dWithIndices threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * max_pool3d, and the int64 position of each winner in its flattened volume.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param kernelSize ints
   * @return the call, which has not run yet
   */
  public static MaxPool3dWithIndices maxPool3dWithIndices(Tensor x, int... kernelSize) {
    MaxPool3dWithIndices call = new MaxPool3dWithIndices();
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("kernelSize", kernelSize));
    return call;
  }

  /** A call of <code>maxPool3dWithIndices</code>, with its options. */
  public static final class MaxPool3dWithIndices extends Call {
    private MaxPool3dWithIndices() {
      super("maxPool3dWithIndices", 278, 1, 5);
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default none
     * @return this call
     */
    public MaxPool3dWithIndices stride(int... stride) {
      attribute(1, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding ints; by default 0
     * @return this call
     */
    public MaxPool3dWithIndices padding(int... padding) {
      attribute(2, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public MaxPool3dWithIndices dilation(int... dilation) {
      attribute(3, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>ceil_mode</code>.
     *
     * @param ceilMode bool; by default false
     * @return this call
     */
    public MaxPool3dWithIndices ceilMode(boolean ceilMode) {
      attribute(4, ceilMode);
      return this;
    }

    @Override
    public MaxPool3dWithIndices backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public MaxPool3dWithIndices threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call adaptiveAvgPool1d(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveAvgPool1d", 279, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call adaptiveAvgPool2d(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveAvgPool2d", 280, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call adaptiveAvgPool3d(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveAvgPool3d", 281, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call adaptiveMaxPool1d(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveMaxPool1d", 282, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call adaptiveMaxPool2d(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveMaxPool2d", 283, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call adaptiveMaxPool3d(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveMaxPool3d", 284, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static ConvTranspose1d convTranspose1d(Tensor x, Tensor weight) {
    ConvTranspose1d call = new ConvTranspose1d();
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>convTranspose1d</code>, with its options. */
  public static final class ConvTranspose1d extends Call {
    private ConvTranspose1d() {
      super("convTranspose1d", 285, 3, 6);
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense, which may be 16-bit beside float32
     * @return this call
     */
    public ConvTranspose1d bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default 1
     * @return this call
     */
    public ConvTranspose1d stride(int... stride) {
      attribute(0, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding one number, one for each axis, or two for each: before and after; by default 0
     * @return this call
     */
    public ConvTranspose1d padding(int... padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>output_padding</code>.
     *
     * @param outputPadding ints; by default 0
     * @return this call
     */
    public ConvTranspose1d outputPadding(int... outputPadding) {
      attribute(2, required("outputPadding", outputPadding));
      return this;
    }

    /**
     * Sets <code>groups</code>.
     *
     * @param groups int; by default 1
     * @return this call
     */
    public ConvTranspose1d groups(int groups) {
      attribute(3, groups);
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public ConvTranspose1d dilation(int... dilation) {
      attribute(4, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public ConvTranspose1d activation(String activation) {
      attribute(5, required("activation", activation));
      return this;
    }

    @Override
    public ConvTranspose1d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public ConvTranspose1d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense, which may be 16-bit beside float32
   * @param weight dense, which may be 16-bit beside float32
   * @return the call, which has not run yet
   */
  public static Conv3d conv3d(Tensor x, Tensor weight) {
    Conv3d call = new Conv3d();
    call.input(0, call.required("x", x));
    call.input(1, call.required("weight", weight));
    return call;
  }

  /** A call of <code>conv3d</code>, with its options. */
  public static final class Conv3d extends Call {
    private Conv3d() {
      super("conv3d", 286, 3, 5);
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense, which may be 16-bit beside float32
     * @return this call
     */
    public Conv3d bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>stride</code>.
     *
     * @param stride ints; by default 1
     * @return this call
     */
    public Conv3d stride(int... stride) {
      attribute(0, required("stride", stride));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding ints; by default 0
     * @return this call
     */
    public Conv3d padding(int... padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>padding</code>.
     *
     * @param padding valid | same; by default 0
     * @return this call
     */
    public Conv3d padding(String padding) {
      attribute(1, required("padding", padding));
      return this;
    }

    /**
     * Sets <code>dilation</code>.
     *
     * @param dilation ints; by default 1
     * @return this call
     */
    public Conv3d dilation(int... dilation) {
      attribute(2, required("dilation", dilation));
      return this;
    }

    /**
     * Sets <code>groups</code>.
     *
     * @param groups int; by default 1
     * @return this call
     */
    public Conv3d groups(int groups) {
      attribute(3, groups);
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public Conv3d activation(String activation) {
      attribute(4, required("activation", activation));
      return this;
    }

    @Override
    public Conv3d backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Conv3d threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param grads dense, one or more, updated in place
   * @param maxNorm float
   * @return the call, which has not run yet
   */
  public static ClipGradNorm clipGradNorm(List<Tensor> grads, double maxNorm) {
    ClipGradNorm call = new ClipGradNorm();
    call.inputs("grads", grads);
    call.attribute(0, maxNorm);
    return call;
  }

  /** A call of <code>clipGradNorm</code>, with its options. */
  public static final class ClipGradNorm extends Call {
    private ClipGradNorm() {
      super("clipGradNorm", 287, 1, 2);
    }

    /**
     * Sets <code>norm_type</code>.
     *
     * @param normType float; by default 2.0
     * @return this call
     */
    public ClipGradNorm normType(double normType) {
      attribute(1, normType);
      return this;
    }

    @Override
    public ClipGradNorm backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public ClipGradNorm threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param numGroups int
   * @return the call, which has not run yet
   */
  public static GroupNorm groupNorm(Tensor x, int numGroups) {
    GroupNorm call = new GroupNorm();
    call.input(0, call.required("x", x));
    call.attribute(0, numGroups);
    return call;
  }

  /** A call of <code>groupNorm</code>, with its options. */
  public static final class GroupNorm extends Call {
    private GroupNorm() {
      super("groupNorm", 288, 3, 2);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public GroupNorm weight(Tensor weight) {
      input(1, weight);
      return this;
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense
     * @return this call
     */
    public GroupNorm bias(Tensor bias) {
      input(2, bias);
      return this;
    }

    /**
     * Sets <code>eps</code>.
     *
     * @param eps float; by default 1e-05
     * @return this call
     */
    public GroupNorm eps(double eps) {
      attribute(1, eps);
      return this;
    }

    @Override
    public GroupNorm backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public GroupNorm threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param cos dense
   * @param sin dense
   * @return the call, which has not run yet
   */
  public static Rotary rotary(Tensor x, Tensor cos, Tensor sin) {
    Rotary call = new Rotary();
    call.input(0, call.required("x", x));
    call.input(1, call.required("cos", cos));
    call.input(2, call.required("sin", sin));
    return call;
  }

  /** A call of <code>rotary</code>, with its options. */
  public static final class Rotary extends Call {
    private Rotary() {
      super("rotary", 289, 3, 1);
    }

    /**
     * Sets <code>interleaved</code>.
     *
     * @param interleaved bool; by default false
     * @return this call
     */
    public Rotary interleaved(boolean interleaved) {
      attribute(0, interleaved);
      return this;
    }

    @Override
    public Rotary backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Rotary threads(int count) {
      super.threads(count);
      return this;
    }
  }

  /**
   * adaptive_max_pool1d, and the int64 position of each winner in its sequence.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return the call, which has not run yet
   */
  public static Call adaptiveMaxPool1dWithIndices(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveMaxPool1dWithIndices", 290, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
  }

  /**
   * adaptive_max_pool2d, and the int64 position of each winner in its flattened plane.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return the call, which has not run yet
   */
  public static Call adaptiveMaxPool2dWithIndices(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveMaxPool2dWithIndices", 291, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
  }

  /**
   * adaptive_max_pool3d, and the int64 position of each winner in its flattened volume.
   *
   * <p>Dtypes: float16, bfloat16, float32, float64. It has a gradient. Accuracy: Exact.
   *
   * @param x dense
   * @param outputSize ints
   * @return the call, which has not run yet
   */
  public static Call adaptiveMaxPool3dWithIndices(Tensor x, int... outputSize) {
    Call call = new Call("adaptiveMaxPool3dWithIndices", 292, 1, 1);
    call.input(0, call.required("x", x));
    call.attribute(0, call.required("outputSize", outputSize));
    return call;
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
   * @param x dense
   * @param edgeIndex int32 or int64
   * @return the call, which has not run yet
   */
  public static Aggregate aggregate(Tensor x, Tensor edgeIndex) {
    Aggregate call = new Aggregate();
    call.input(0, call.required("x", x));
    call.input(1, call.required("edgeIndex", edgeIndex));
    return call;
  }

  /** A call of <code>aggregate</code>, with its options. */
  public static final class Aggregate extends Call {
    private Aggregate() {
      super("aggregate", 293, 7, 5);
    }

    /**
     * Sets <code>weight</code>.
     *
     * @param weight dense
     * @return this call
     */
    public Aggregate weight(Tensor weight) {
      input(2, weight);
      return this;
    }

    /**
     * Sets <code>reduce</code>.
     *
     * @param reduce sum | mean | max | min | symmetric; by default "sum"
     * @return this call
     */
    public Aggregate reduce(String reduce) {
      attribute(0, required("reduce", reduce));
      return this;
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size int; by default none
     * @return this call
     */
    public Aggregate size(int size) {
      attribute(1, size);
      return this;
    }

    /**
     * Sets <code>self_loops</code>.
     *
     * @param selfLoops bool; by default false
     * @return this call
     */
    public Aggregate selfLoops(boolean selfLoops) {
      attribute(2, selfLoops);
      return this;
    }

    /**
     * Sets <code>negative_slope</code>.
     *
     * @param negativeSlope float; by default none
     * @return this call
     */
    public Aggregate negativeSlope(double negativeSlope) {
      attribute(3, negativeSlope);
      return this;
    }

    /**
     * Sets <code>activation</code>.
     *
     * @param activation relu | gelu | silu | sigmoid | tanh; by default none
     * @return this call
     */
    public Aggregate activation(String activation) {
      attribute(4, required("activation", activation));
      return this;
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense
     * @return this call
     */
    public Aggregate bias(Tensor bias) {
      input(3, bias);
      return this;
    }

    /**
     * Sets <code>target_features</code>.
     *
     * @param targetFeatures dense
     * @return this call
     */
    public Aggregate targetFeatures(Tensor targetFeatures) {
      input(4, targetFeatures);
      return this;
    }

    /**
     * Sets <code>edge_features</code>.
     *
     * @param edgeFeatures dense
     * @return this call
     */
    public Aggregate edgeFeatures(Tensor edgeFeatures) {
      input(5, edgeFeatures);
      return this;
    }

    /**
     * Sets <code>projection</code>.
     *
     * @param projection dense
     * @return this call
     */
    public Aggregate projection(Tensor projection) {
      input(6, projection);
      return this;
    }

    @Override
    public Aggregate backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Aggregate threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param edgeIndex int32 or int64
   * @return the call, which has not run yet
   */
  public static EdgeScores edgeScores(Tensor x, Tensor edgeIndex) {
    EdgeScores call = new EdgeScores();
    call.input(0, call.required("x", x));
    call.input(1, call.required("edgeIndex", edgeIndex));
    return call;
  }

  /** A call of <code>edgeScores</code>, with its options. */
  public static final class EdgeScores extends Call {
    private EdgeScores() {
      super("edgeScores", 294, 6, 3);
    }

    /**
     * Sets <code>query</code>.
     *
     * @param query dense
     * @return this call
     */
    public EdgeScores query(Tensor query) {
      input(2, query);
      return this;
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size int; by default none
     * @return this call
     */
    public EdgeScores size(int size) {
      attribute(0, size);
      return this;
    }

    /**
     * Sets <code>self_loops</code>.
     *
     * @param selfLoops bool; by default false
     * @return this call
     */
    public EdgeScores selfLoops(boolean selfLoops) {
      attribute(1, selfLoops);
      return this;
    }

    /**
     * Sets <code>negative_slope</code>.
     *
     * @param negativeSlope float; by default none
     * @return this call
     */
    public EdgeScores negativeSlope(double negativeSlope) {
      attribute(2, negativeSlope);
      return this;
    }

    /**
     * Sets <code>target_features</code>.
     *
     * @param targetFeatures dense
     * @return this call
     */
    public EdgeScores targetFeatures(Tensor targetFeatures) {
      input(3, targetFeatures);
      return this;
    }

    /**
     * Sets <code>edge_features</code>.
     *
     * @param edgeFeatures dense
     * @return this call
     */
    public EdgeScores edgeFeatures(Tensor edgeFeatures) {
      input(4, edgeFeatures);
      return this;
    }

    /**
     * Sets <code>projection</code>.
     *
     * @param projection dense
     * @return this call
     */
    public EdgeScores projection(Tensor projection) {
      input(5, projection);
      return this;
    }

    @Override
    public EdgeScores backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public EdgeScores threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param edgeIndex int32 or int64
   * @param value dense
   * @return the call, which has not run yet
   */
  public static GraphAttention graphAttention(Tensor x, Tensor edgeIndex, Tensor value) {
    GraphAttention call = new GraphAttention();
    call.input(0, call.required("x", x));
    call.input(1, call.required("edgeIndex", edgeIndex));
    call.input(2, call.required("value", value));
    return call;
  }

  /** A call of <code>graphAttention</code>, with its options. */
  public static final class GraphAttention extends Call {
    private GraphAttention() {
      super("graphAttention", 295, 8, 7);
    }

    /**
     * Sets <code>query</code>.
     *
     * @param query dense
     * @return this call
     */
    public GraphAttention query(Tensor query) {
      input(3, query);
      return this;
    }

    /**
     * Sets <code>size</code>.
     *
     * @param size int; by default none
     * @return this call
     */
    public GraphAttention size(int size) {
      attribute(0, size);
      return this;
    }

    /**
     * Sets <code>self_loops</code>.
     *
     * @param selfLoops bool; by default false
     * @return this call
     */
    public GraphAttention selfLoops(boolean selfLoops) {
      attribute(1, selfLoops);
      return this;
    }

    /**
     * Sets <code>negative_slope</code>.
     *
     * @param negativeSlope float; by default none
     * @return this call
     */
    public GraphAttention negativeSlope(double negativeSlope) {
      attribute(2, negativeSlope);
      return this;
    }

    /**
     * Sets <code>scale</code>.
     *
     * @param scale float; by default 1.0
     * @return this call
     */
    public GraphAttention scale(double scale) {
      attribute(3, scale);
      return this;
    }

    /**
     * Sets <code>edge_values</code>.
     *
     * @param edgeValues bool; by default false
     * @return this call
     */
    public GraphAttention edgeValues(boolean edgeValues) {
      attribute(4, edgeValues);
      return this;
    }

    /**
     * Sets <code>dropout_p</code>.
     *
     * @param dropoutP float; by default 0.0
     * @return this call
     */
    public GraphAttention dropoutP(double dropoutP) {
      attribute(5, dropoutP);
      return this;
    }

    /**
     * Sets <code>dropout_p</code>.
     *
     * @param dropoutP a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public GraphAttention dropoutP(Tensor dropoutP) {
      attribute(5, required("dropoutP", dropoutP));
      return this;
    }

    /**
     * Sets <code>seed</code>.
     *
     * @param seed int; by default none
     * @return this call
     */
    public GraphAttention seed(long seed) {
      attribute(6, seed);
      return this;
    }

    /**
     * Sets <code>seed</code>.
     *
     * @param seed a number as a tensor of rank 0, such as a compiled function's argument
     * @return this call
     */
    public GraphAttention seed(Tensor seed) {
      attribute(6, required("seed", seed));
      return this;
    }

    /**
     * Sets <code>bias</code>.
     *
     * @param bias dense
     * @return this call
     */
    public GraphAttention bias(Tensor bias) {
      input(4, bias);
      return this;
    }

    /**
     * Sets <code>target_features</code>.
     *
     * @param targetFeatures dense
     * @return this call
     */
    public GraphAttention targetFeatures(Tensor targetFeatures) {
      input(5, targetFeatures);
      return this;
    }

    /**
     * Sets <code>edge_features</code>.
     *
     * @param edgeFeatures dense
     * @return this call
     */
    public GraphAttention edgeFeatures(Tensor edgeFeatures) {
      input(6, edgeFeatures);
      return this;
    }

    /**
     * Sets <code>projection</code>.
     *
     * @param projection dense
     * @return this call
     */
    public GraphAttention projection(Tensor projection) {
      input(7, projection);
      return this;
    }

    @Override
    public GraphAttention backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public GraphAttention threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param x dense
   * @param index int32 or int64
   * @param size int
   * @return the call, which has not run yet
   */
  public static SegmentReduce segmentReduce(Tensor x, Tensor index, int size) {
    SegmentReduce call = new SegmentReduce();
    call.input(0, call.required("x", x));
    call.input(1, call.required("index", index));
    call.attribute(0, size);
    return call;
  }

  /** A call of <code>segmentReduce</code>, with its options. */
  public static final class SegmentReduce extends Call {
    private SegmentReduce() {
      super("segmentReduce", 296, 2, 2);
    }

    /**
     * Sets <code>reduce</code>.
     *
     * @param reduce sum | mean | max | min; by default "sum"
     * @return this call
     */
    public SegmentReduce reduce(String reduce) {
      attribute(1, required("reduce", reduce));
      return this;
    }

    @Override
    public SegmentReduce backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public SegmentReduce threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call segmentSoftmax(Tensor x, Tensor index, int size) {
    Call call = new Call("segmentSoftmax", 297, 2, 1);
    call.input(0, call.required("x", x));
    call.input(1, call.required("index", index));
    call.attribute(0, size);
    return call;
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
   * @return the call, which has not run yet
   */
  public static Call segmentMatmul(Tensor x, Tensor offsets, Tensor weight) {
    Call call = new Call("segmentMatmul", 298, 3, 0);
    call.input(0, call.required("x", x));
    call.input(1, call.required("offsets", offsets));
    call.input(2, call.required("weight", weight));
    return call;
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
   * @param weight dense
   * @param edgeIndex int32 or int64
   * @param size int
   * @return the call, which has not run yet
   */
  public static NormalizeEdges normalizeEdges(Tensor weight, Tensor edgeIndex, int size) {
    NormalizeEdges call = new NormalizeEdges();
    call.input(0, call.required("weight", weight));
    call.input(1, call.required("edgeIndex", edgeIndex));
    call.attribute(0, size);
    return call;
  }

  /** A call of <code>normalizeEdges</code>, with its options. */
  public static final class NormalizeEdges extends Call {
    private NormalizeEdges() {
      super("normalizeEdges", 299, 2, 2);
    }

    /**
     * Sets <code>self_loops</code>.
     *
     * @param selfLoops bool; by default false
     * @return this call
     */
    public NormalizeEdges selfLoops(boolean selfLoops) {
      attribute(1, selfLoops);
      return this;
    }

    @Override
    public NormalizeEdges backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public NormalizeEdges threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @param a sparse
   * @param b dense
   * @return the call, which has not run yet
   */
  public static SolveTriangular solveTriangular(Tensor a, Tensor b) {
    SolveTriangular call = new SolveTriangular();
    call.input(0, call.required("a", a));
    call.input(1, call.required("b", b));
    return call;
  }

  /** A call of <code>solveTriangular</code>, with its options. */
  public static final class SolveTriangular extends Call {
    private SolveTriangular() {
      super("solveTriangular", 300, 2, 2);
    }

    /**
     * Sets <code>lower</code>.
     *
     * @param lower bool; by default false
     * @return this call
     */
    public SolveTriangular lower(boolean lower) {
      attribute(0, lower);
      return this;
    }

    /**
     * Sets <code>unit_diagonal</code>.
     *
     * @param unitDiagonal bool; by default false
     * @return this call
     */
    public SolveTriangular unitDiagonal(boolean unitDiagonal) {
      attribute(1, unitDiagonal);
      return this;
    }

    @Override
    public SolveTriangular backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public SolveTriangular threads(int count) {
      super.threads(count);
      return this;
    }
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
   * @return the call, which has not run yet
   */
  public static Call logdet(Tensor a) {
    Call call = new Call("logdet", 301, 1, 0);
    call.input(0, call.required("a", a));
    return call;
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
   * @param a sparse
   * @return the call, which has not run yet
   */
  public static Eigsh eigsh(Tensor a) {
    Eigsh call = new Eigsh();
    call.input(0, call.required("a", a));
    return call;
  }

  /** A call of <code>eigsh</code>, with its options. */
  public static final class Eigsh extends Call {
    private Eigsh() {
      super("eigsh", 302, 1, 3);
    }

    /**
     * Sets <code>k</code>.
     *
     * @param k int; by default 6
     * @return this call
     */
    public Eigsh k(int k) {
      attribute(0, k);
      return this;
    }

    /**
     * Sets <code>which</code>.
     *
     * @param which LM | SA | LA; by default "lm"
     * @return this call
     */
    public Eigsh which(String which) {
      attribute(1, required("which", which));
      return this;
    }

    /**
     * Sets <code>sigma</code>.
     *
     * @param sigma float; by default none
     * @return this call
     */
    public Eigsh sigma(double sigma) {
      attribute(2, sigma);
      return this;
    }

    @Override
    public Eigsh backend(String name) {
      super.backend(name);
      return this;
    }

    @Override
    public Eigsh threads(int count) {
      super.threads(count);
      return this;
    }
  }
}
