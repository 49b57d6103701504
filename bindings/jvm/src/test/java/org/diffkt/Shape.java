package org.diffkt;

import java.util.Arrays;

/** Stands in for DiffKt's class, with the field and the constructor that native code uses. */
public final class Shape {
  public final int[] dims;

  public Shape(int[] dims) {
    if (Arrays.stream(dims).anyMatch(extent -> extent <= 0)) {
      throw new IllegalStateException("DiffKt refuses the shape " + Arrays.toString(dims));
    }
    this.dims = dims;
  }
}
