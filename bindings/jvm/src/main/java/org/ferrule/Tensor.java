package org.ferrule;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;

/**
 * A dense tensor or a sparse matrix in CSR form, in memory outside the Java heap.
 *
 * <p>Close each tensor, or make it in a {@link Scope}. A forgotten one is freed after a garbage
 * collection, which Ferrule asks for as native memory grows. A view keeps the memory that it
 * shares, so tensors may be closed in any order, and by any thread.
 */
public final class Tensor implements AutoCloseable {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  final Handle handle;

  /** The dtype, the stored entries or -1, and the shape; null until they are asked for. */
  private volatile long[] facts;

  Tensor(long address) {
    handle = new Handle("tensor", address);
  }

  static List<Tensor> all(long[] addresses) {
    return Arrays.stream(addresses).mapToObj(Tensor::new).toList();
  }

  private static Tensor copyOf(Object elements, DType dtype, long[] shape) {
    Objects.requireNonNull(elements, "elements");
    return new Tensor(
        Native.fromArray(elements, dtype.code, Objects.requireNonNull(shape, "shape")));
  }

  /**
   * A dense float32 tensor with a copy of the elements.
   *
   * @param elements in row-major order
   * @param shape the extents, of which one may be -1
   * @return the tensor
   */
  public static Tensor of(float[] elements, long... shape) {
    return copyOf(elements, DType.FLOAT32, shape);
  }

  /**
   * A vector with a copy of the elements.
   *
   * @param elements of dtype float32
   * @return the tensor
   */
  public static Tensor of(float[] elements) {
    return of(elements, elements.length);
  }

  /**
   * A dense float64 tensor with a copy of the elements.
   *
   * @param elements in row-major order
   * @param shape the extents, of which one may be -1
   * @return the tensor
   */
  public static Tensor of(double[] elements, long... shape) {
    return copyOf(elements, DType.FLOAT64, shape);
  }

  /**
   * A vector with a copy of the elements.
   *
   * @param elements of dtype float64
   * @return the tensor
   */
  public static Tensor of(double[] elements) {
    return of(elements, elements.length);
  }

  /**
   * A dense int32 tensor with a copy of the elements.
   *
   * @param elements in row-major order
   * @param shape the extents, of which one may be -1
   * @return the tensor
   */
  public static Tensor of(int[] elements, long... shape) {
    return copyOf(elements, DType.INT32, shape);
  }

  /**
   * A vector with a copy of the elements.
   *
   * @param elements of dtype int32
   * @return the tensor
   */
  public static Tensor of(int[] elements) {
    return of(elements, elements.length);
  }

  /**
   * A dense int64 tensor with a copy of the elements.
   *
   * @param elements in row-major order
   * @param shape the extents, of which one may be -1
   * @return the tensor
   */
  public static Tensor of(long[] elements, long... shape) {
    return copyOf(elements, DType.INT64, shape);
  }

  /**
   * A vector with a copy of the elements.
   *
   * @param elements of dtype int64
   * @return the tensor
   */
  public static Tensor of(long[] elements) {
    return of(elements, elements.length);
  }

  /**
   * A dense uint8 tensor with a copy of the elements.
   *
   * @param elements in row-major order
   * @param shape the extents, of which one may be -1
   * @return the tensor
   */
  public static Tensor of(byte[] elements, long... shape) {
    return copyOf(elements, DType.UINT8, shape);
  }

  /**
   * A vector with a copy of the elements.
   *
   * @param elements of dtype uint8
   * @return the tensor
   */
  public static Tensor of(byte[] elements) {
    return of(elements, elements.length);
  }

  /**
   * A dense bool tensor with a copy of the elements.
   *
   * @param elements in row-major order
   * @param shape the extents, of which one may be -1
   * @return the tensor
   */
  public static Tensor of(boolean[] elements, long... shape) {
    return copyOf(elements, DType.BOOL, shape);
  }

  /**
   * A vector with a copy of the elements.
   *
   * @param elements of dtype bool
   * @return the tensor
   */
  public static Tensor of(boolean[] elements) {
    return of(elements, elements.length);
  }

  /**
   * A tensor of rank 0, such as the cotangent of a loss.
   *
   * @param value its element
   * @param dtype what that is converted to
   * @return the tensor
   */
  public static Tensor scalar(double value, DType dtype) {
    return new Tensor(Native.scalar(value, dtype.code));
  }

  /**
   * A number as an argument of a compiled function, such as a learning rate, which may change from
   * call to call. Like a plain number, it takes the dtype of the tensor that it meets.
   *
   * @param value the number
   * @return a read-only tensor of rank 0
   */
  public static Tensor number(double value) {
    return new Tensor(Native.real(value));
  }

  /**
   * The same for a whole number, such as a step or a seed.
   *
   * @param value the number
   * @return a read-only tensor of rank 0
   */
  public static Tensor number(long value) {
    return new Tensor(Native.integer(value));
  }

  /**
   * A dense tensor of zeros.
   *
   * @param dtype that of its elements
   * @param shape the extents
   * @return the tensor
   */
  public static Tensor zeros(DType dtype, long... shape) {
    return new Tensor(Native.zeros(dtype.code, Objects.requireNonNull(shape, "shape")));
  }

  /**
   * A sparse float32 matrix with a copy of CSR arrays. Unsorted columns are sorted, and duplicates
   * are added up.
   *
   * @param values the stored entries, row by row
   * @param indices the column of each
   * @param indptr where each row starts, and then their count
   * @param shape rows and columns, or items, rows and columns for a stack
   * @return the matrix
   */
  public static Tensor csr(float[] values, int[] indices, int[] indptr, long... shape) {
    try (Scope scope = Scope.open()) {
      return scope.keep(csr(of(values), of(indices), of(indptr), shape));
    }
  }

  /**
   * A sparse float64 matrix with a copy of CSR arrays. Unsorted columns are sorted, and duplicates
   * are added up.
   *
   * @param values the stored entries, row by row
   * @param indices the column of each
   * @param indptr where each row starts, and then their count
   * @param shape rows and columns, or items, rows and columns for a stack
   * @return the matrix
   */
  public static Tensor csr(double[] values, int[] indices, int[] indptr, long... shape) {
    try (Scope scope = Scope.open()) {
      return scope.keep(csr(of(values), of(indices), of(indptr), shape));
    }
  }

  /**
   * A sparse matrix, or a batch of them, from CSR tensors. It shares the values if the columns are
   * sorted and unique.
   *
   * @param values float32 or float64, of shape {@code [..., nnz]}
   * @param indices int32 or int64: the column of each
   * @param indptr int32 or int64: where each row starts, and then their count
   * @param shape rows and columns, or the whole shape
   * @return the matrix
   */
  public static Tensor csr(Tensor values, Tensor indices, Tensor indptr, long... shape) {
    Objects.requireNonNull(shape, "shape");
    try (Uses uses = new Uses()) {
      return new Tensor(Native.csr(uses.of(values), uses.of(indices), uses.of(indptr), shape));
    }
  }

  /**
   * Reads a file. Matrix Market gives float64, and is sparse in the coordinate format; NumPy's
   * format gives the file's own dtype.
   *
   * @param file ends in {@code .mtx}, {@code .mtx.gz} or {@code .npy}
   * @return its tensor
   * @throws IOException if the system cannot read it
   * @throws IllegalArgumentException if it is malformed
   */
  public static Tensor read(Path file) throws IOException {
    return new Tensor(Native.read(nameOf(file), 0));
  }

  /**
   * Reads a file, and converts its elements.
   *
   * @param file as for {@link #read(Path)}
   * @param dtype that of the result
   * @return its tensor
   * @throws IOException if the system cannot read it
   */
  public static Tensor read(Path file, DType dtype) throws IOException {
    return new Tensor(Native.read(nameOf(file), dtype.code));
  }

  /**
   * Writes this tensor. The file is replaced whole or not at all.
   *
   * @param file ends in {@code .mtx}, {@code .mtx.gz} or {@code .npy}
   * @throws IOException if the system cannot write it
   */
  public void write(Path file) throws IOException {
    try (Uses uses = new Uses()) {
      Native.write(uses.of(this), nameOf(file));
    }
  }

  private static byte[] nameOf(Path file) throws IOException {
    if (file.getFileSystem() != FileSystems.getDefault()) {
      throw new IOException(
          "got " + file.toUri() + ", expected a file of the system's own; copy it out");
    }
    return Native.utf8(file.toString());
  }

  private long[] facts() {
    try (Uses uses = new Uses()) {
      long address = uses.of(this);
      if (facts == null) {
        facts = Native.describe(address);
      }
      return facts;
    }
  }

  /** {@return the type of the elements} */
  public DType getDtype() {
    return DType.withCode(facts()[0]);
  }

  /** {@return the extents, in a new array} */
  public long[] getShape() {
    long[] all = facts();
    return Arrays.copyOfRange(all, 2, all.length);
  }

  /** {@return whether this is a sparse matrix, or a batch of them} */
  public boolean isSparse() {
    return facts()[1] >= 0;
  }

  /** {@return how many entries the pattern of this sparse tensor has} */
  public long getNnz() {
    if (!isSparse()) {
      throw new IllegalArgumentException("getNnz: got a dense tensor, expected a sparse matrix");
    }
    return facts()[1];
  }

  private Tensor view(LongUnaryOperator make) {
    try (Uses uses = new Uses()) {
      return new Tensor(make.applyAsLong(uses.of(this)));
    }
  }

  /** {@return a new read-only view of where each row of this sparse tensor starts} */
  public Tensor indptr() {
    return view(Native::indptr);
  }

  /** {@return a new read-only view of the column of each stored entry} */
  public Tensor indices() {
    return view(Native::indices);
  }

  /**
   * The same elements in another shape. It fails where that needs a copy; see {@link Ops#copy}.
   *
   * @param shape the extents, of which one may be -1
   * @return a view
   */
  public Tensor reshape(long... shape) {
    return view(self -> Native.reshape(self, Objects.requireNonNull(shape, "shape")));
  }

  /**
   * This tensor repeated, by NumPy's rules.
   *
   * @param shape the extents
   * @return a read-only view
   */
  public Tensor broadcastTo(long... shape) {
    return view(self -> Native.broadcastTo(self, Objects.requireNonNull(shape, "shape")));
  }

  /**
   * The axes in another order; {@code permute(1, 0)} transposes a dense matrix.
   *
   * @param axes for each new axis, the old one
   * @return a view
   */
  public Tensor permute(int... axes) {
    return view(self -> Native.permute(self, Objects.requireNonNull(axes, "axes")));
  }

  /**
   * A stretch of one axis. Negative positions count from the end.
   *
   * @param axis the axis
   * @param start the first position
   * @param stop the position after the last
   * @return a view
   */
  public Tensor slice(int axis, long start, long stop) {
    return slice(axis, start, stop, 1);
  }

  /**
   * Evenly spaced positions of one axis.
   *
   * @param axis the axis
   * @param start the first position
   * @param stop the position to stop before
   * @param step 1 or more
   * @return a view
   */
  public Tensor slice(int axis, long start, long stop, long step) {
    return view(self -> Native.slice(self, axis, start, stop, step));
  }

  /**
   * One axis backwards.
   *
   * @param axis the axis
   * @return a view
   */
  public Tensor flip(int axis) {
    return view(self -> Native.flip(self, axis));
  }

  private long denseSize(String method) {
    if (isSparse()) {
      throw new IllegalArgumentException(method
          + ": got a sparse matrix, expected a dense tensor; see Ops.values and Ops.toDense");
    }
    return Arrays.stream(getShape()).reduce(1, (a, b) -> a * b);
  }

  private <T> T toArray(String method, DType dtype, IntFunction<T> make) {
    long size = denseSize(method);
    if (size > LONGEST_ARRAY) {
      throw new IllegalArgumentException(
          method + ": got " + size + " elements, expected no more than an array holds; see slice");
    }
    T elements = make.apply((int) size);
    try (Uses uses = new Uses()) {
      Native.toArray(uses.of(this), elements, dtype.code);
    }
    return elements;
  }

  private void requireDtype(String method, DType... allowed) {
    if (!Arrays.asList(allowed).contains(getDtype())) {
      throw new IllegalArgumentException(
          "%s: got dtype %s, expected one of %s; see Ops.astype".formatted(
              method, getDtype(), Arrays.toString(allowed)));
    }
  }

  /** {@return the elements of this dense tensor in row-major order, converted from any dtype} */
  public float[] toFloatArray() {
    return toArray("toFloatArray", DType.FLOAT32, float[] ::new);
  }

  /** {@return the elements of this dense tensor in row-major order, converted from any dtype} */
  public double[] toDoubleArray() {
    return toArray("toDoubleArray", DType.FLOAT64, double[] ::new);
  }

  /** {@return the elements of this dense tensor of integers in row-major order} */
  public long[] toLongArray() {
    requireDtype("toLongArray", DType.INT64, DType.INT32, DType.UINT8);
    return toArray("toLongArray", DType.INT64, long[] ::new);
  }

  /**
   * {@return the elements of this dense tensor of integers in row-major order}
   *
   * @throws ArithmeticException if one does not fit
   */
  public int[] toIntArray() {
    requireDtype("toIntArray", DType.INT64, DType.INT32, DType.UINT8);
    if (getDtype() == DType.INT64) {
      return Arrays.stream(toLongArray()).mapToInt(Math::toIntExact).toArray();
    }
    return toArray("toIntArray", DType.INT32, int[] ::new);
  }

  /** {@return the elements of this dense uint8 tensor in row-major order} */
  public byte[] toByteArray() {
    requireDtype("toByteArray", DType.UINT8);
    return toArray("toByteArray", DType.UINT8, byte[] ::new);
  }

  /** {@return the elements of this dense bool tensor in row-major order} */
  public boolean[] toBooleanArray() {
    requireDtype("toBooleanArray", DType.BOOL);
    return toArray("toBooleanArray", DType.BOOL, boolean[] ::new);
  }

  /** {@return the only element of this dense tensor} */
  public double item() {
    if (denseSize("item") != 1) {
      throw new IllegalArgumentException(
          "item: got shape " + Arrays.toString(getShape()) + ", expected one element");
    }
    return toDoubleArray()[0];
  }

  /**
   * Runs <code>add</code>; in Kotlin, {@code this + other}.
   *
   * @param other a tensor
   * @return the result
   */
  public Tensor plus(Tensor other) {
    return Ops.add(this, other);
  }

  /**
   * Runs <code>add</code>; in Kotlin, {@code this + other}.
   *
   * @param other a number
   * @return the result
   */
  public Tensor plus(Number other) {
    return Ops.add(this, other);
  }

  /**
   * Runs <code>subtract</code>; in Kotlin, {@code this - other}.
   *
   * @param other a tensor
   * @return the result
   */
  public Tensor minus(Tensor other) {
    return Ops.subtract(this, other);
  }

  /**
   * Runs <code>subtract</code>; in Kotlin, {@code this - other}.
   *
   * @param other a number
   * @return the result
   */
  public Tensor minus(Number other) {
    return Ops.subtract(this, other);
  }

  /**
   * Runs <code>multiply</code>; in Kotlin, {@code this * other}.
   *
   * @param other a tensor
   * @return the result
   */
  public Tensor times(Tensor other) {
    return Ops.multiply(this, other);
  }

  /**
   * Runs <code>multiply</code>; in Kotlin, {@code this * other}.
   *
   * @param other a number
   * @return the result
   */
  public Tensor times(Number other) {
    return Ops.multiply(this, other);
  }

  /**
   * Runs <code>divide</code>; in Kotlin, {@code this / other}.
   *
   * @param other a tensor
   * @return the result
   */
  public Tensor div(Tensor other) {
    return Ops.divide(this, other);
  }

  /**
   * Runs <code>divide</code>, on the stored entries if this is sparse; in Kotlin, {@code this /
   * other}.
   *
   * @param other a number
   * @return the result
   */
  public Tensor div(Number other) {
    if (!isSparse()) {
      return Ops.divide(this, other);
    }
    try (Scope scope = Scope.open()) {
      return scope.keep(Ops.withValues(this, Ops.values(this).div(other)));
    }
  }

  /** {@return the negative; in Kotlin, <code>-this</code>} */
  public Tensor unaryMinus() {
    return isSparse() ? times(-1) : Ops.negative(this);
  }

  /** {@return whether this tensor has been closed, by its owner or by a scope} */
  public boolean isClosed() {
    return handle.isClosed();
  }

  /** Gives up the memory, once no view or running op needs it. Closing again does nothing. */
  @Override
  public void close() {
    handle.close();
  }

  /** The dtype and the shape, without the elements. */
  @Override
  public String toString() {
    if (isClosed()) {
      return "Tensor(closed)";
    }
    String entries = isSparse() ? ", " + getNnz() + " stored" : "";
    return "Tensor(" + getDtype() + " " + Arrays.toString(getShape()) + entries + ")";
  }
}
