package org.diffkt.external;

/** Stands in for DiffKt's object, with the same native methods. */
public final class External {
  public static final External INSTANCE = new External();

  static {
    Libraries.load("ops_jni");
  }

  private External() {}

  public native void plus(float[] a, float[] b, float[] out, int n);

  public native void minus(float[] a, float[] b, float[] out, int n);

  public native void times(float[] a, float[] b, float[] out, int n);

  public native void unaryMinus(float[] a, float[] out, int n);

  public native void exp(float[] a, float[] out, int n);

  public native void log(float[] a, float[] out, int n);

  public native void lgamma(float[] a, float[] out, int n);

  public native void digamma(float[] a, float[] out, int n);

  public native void polygamma(int order, float[] a, float[] out, int n);

  public native void ifThenElse(float[] p, float[] a, float[] b, float[] out, int n);

  public static native float lgamma(float x);

  public static native float digamma(float x);

  public static native float polygamma(int order, float x);
}
