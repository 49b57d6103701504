package org.diffkt.external;

/** Stands in for DiffKt's object, with the same native methods. */
public final class Gpu {
  public static final Gpu INSTANCE = new Gpu();

  static {
    Libraries.load("gpuops_jni");
  }

  private Gpu() {}

  public native void deleteHandle(long x);

  public native int[] getShape(long x);

  public native float[] getFloatData(long x);

  public native long putFloatTensor(int[] shape, float[] data);

  public native long zeros(int[] shape);

  public native long getAllocatedBytes();

  public native long[] add(long a, long b);

  public native long addGradLhs(long dy, long operand, long y);

  public native long addGradRhs(long dy, long operand, long y);

  public native long[] avgPool(long x, int rows, int cols);

  public native long avgPoolGrad(long dy, long operand, long y);

  public native long[] batchNorm2d(long x, long ss, long mean, long variance, float momentum);

  public native long batchNorm2dGradInput(long dy, long operand, long y);

  public native long batchNorm2dGradScaleShift(long dy, long operand, long y);

  public native long[] broadcastTo(long x, int[] shape);

  public native long broadcastToGrad(long dy, long operand, long y);

  public native long[] conv2d(long x, long w, int[] strides, int[] padding);

  public native long conv2dGradImages(long dy, long operand, long y);

  public native long conv2dGradFilters(long dy, long operand, long y);

  public native long div(long a, long b);

  public native long[] logSoftmax(long x, int axis);

  public native long logSoftmaxGrad(long dy, long operand, long y);

  public native long[] matmul(long a, long b);

  public native long matmulGradLhs(long dy, long operand, long y);

  public native long matmulGradRhs(long dy, long operand, long y);

  public native long[] maxPool(long x, int rows, int cols);

  public native long maxPoolGrad(long dy, long operand, long y);

  public native long[] nllLoss(long x, long labels);

  public native long nllLossGradX(long dy, long operand, long y);

  public native long nllLossGradLabels(long dy, long operand, long y);

  public native long[] relu(long x);

  public native long reluGrad(long dy, long operand, long y);

  public native long[] reshape(long x, int[] shape);

  public native long reshapeGrad(long dy, long operand, long y);

  public native long sub(long a, long b);

  public native long isub(long a, long b);

  public native long[] sum(long x, int[] axes, boolean keepDims);

  public native long sumGrad(long dy, long operand, long y);

  public native long times(long a, long b);
}
