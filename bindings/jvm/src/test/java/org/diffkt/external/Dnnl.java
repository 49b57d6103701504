package org.diffkt.external;

/** Stands in for DiffKt's object, with the same native methods. */
public final class Dnnl {
  public static final Dnnl INSTANCE = new Dnnl();

  static {
    Libraries.load("dnnlops_jni");
  }

  private Dnnl() {}

  public native void add(int[] shape, int[] aStrides, int[] bStrides, int aOffset, int bOffset,
      float[] out, float[] a, float[] b);

  public native void sub(int[] shape, int[] aStrides, int[] bStrides, int aOffset, int bOffset,
      float[] out, float[] a, float[] b);

  public native void matmul(int[] aShape, int[] aStrides, int aOffset, int[] bShape, int[] bStrides,
      int bOffset, float[] out, float[] a, float[] b);

  public native void linear(
      int[] shape, int[] strides, int offset, float[] out, float[] x, float scale, float shift);

  public native void mulScalar(int[] shape, float[] out, float[] x, float factor);

  public native void reduceSum(int[] outShape, float[] out, int[] xShape, float[] x);

  public native void relu(int[] shape, float[] y, float[] x);

  public native void reluGrad(int[] shape, float[] dx, float[] dy, float[] x);

  public native void logSoftmax(int[] shape, float[] x, float[] y, int axis);

  public native void logSoftmaxGrad(int[] shape, float[] dx, float[] dy, float[] y, int axis);

  public native void batchNorm(
      int[] shape, float[] y, float[] mean, float[] variance, float[] x, float[] ss);

  public native void batchNormGrad(int[] shape, float[] dx, float[] dss, float[] dy, float[] x,
      float[] ss, float[] mean, float[] variance);

  public native void conv2d(int[] yShape, float[] y, int[] xShape, float[] x, int[] wShape,
      float[] w, int down, int across, int left, int right, int top, int bottom);

  public native void conv2dGradImage(int[] xShape, float[] dx, int[] yShape, float[] dy,
      int[] wShape, float[] w, int down, int across, int left, int right, int top, int bottom);

  public native void conv2dGradFilter(int[] wShape, float[] dw, int[] yShape, float[] dy,
      int[] xShape, float[] x, int down, int across, int left, int right, int top, int bottom);

  public native void avgPool(int[] yShape, float[] y, int[] xShape, float[] x, int rows, int cols);

  public native void avgPoolGrad(
      int[] xShape, float[] dx, int[] yShape, float[] dy, int rows, int cols);

  public native void maxPool(
      int[] yShape, float[] y, byte[] places, int[] xShape, float[] x, int rows, int cols);

  public native void maxPoolGrad(
      int[] xShape, float[] dx, byte[] places, int[] yShape, float[] dy, int rows, int cols);
}
