package org.diffkt.external;

import org.diffkt.SparseFloatTensor;

/** Stands in for DiffKt's object, with the same native methods. */
public final class SparseOps {
  public static final SparseOps INSTANCE = new SparseOps();

  static {
    Libraries.load("sparseops_jni");
  }

  private SparseOps() {}

  public native SparseFloatTensor add(SparseFloatTensor left, SparseFloatTensor right);

  public native SparseFloatTensor sub(SparseFloatTensor left, SparseFloatTensor right);

  public native SparseFloatTensor times(SparseFloatTensor left, SparseFloatTensor right);

  public native SparseFloatTensor matmul(SparseFloatTensor left, SparseFloatTensor right);

  public native SparseFloatTensor matdiv(SparseFloatTensor left, SparseFloatTensor right);

  public native SparseFloatTensor transpose(SparseFloatTensor tensor);

  public native SparseFloatTensor convertToCoo(int[] shape, int[] rows, int[] cols, float[] values);
}
