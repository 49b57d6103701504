package org.ferrule.diffkt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** Arrays as DiffKt sends them: longer than their shape, and results that hold garbage. */
final class Data {
  private static final int TAIL = 3;
  private static final float GARBAGE = -7.7e33f;

  private Data() {}

  static IntStream seeds() {
    return IntStream.range(0, 40);
  }

  /** Random's first numbers are alike for seeds that are. */
  static Random random(int seed) {
    return new Random(seed * 0x9E3779B97F4A7C15L);
  }

  static int[] ints(int... items) {
    return items;
  }

  static float[] floats(float... items) {
    return items;
  }

  static int size(int[] shape) {
    return Arrays.stream(shape).reduce(1, (a, b) -> a * b);
  }

  static int[] strides(int[] shape) {
    int[] strides = new int[shape.length];
    for (int axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
      strides[axis] = stride;
    }
    return strides;
  }

  /** Where the element with this row-major number lies. */
  static int place(int element, int[] shape, int[] strides) {
    int place = 0;
    for (int axis = shape.length - 1; axis >= 0; element /= shape[axis--]) {
      place += element % shape[axis] * strides[axis];
    }
    return place;
  }

  static float[] input(Random random, int... shape) {
    float[] elements = output(shape);
    for (int i = 0; i < size(shape); i++) {
      elements[i] = random.nextFloat(-1, 1);
    }
    return elements;
  }

  static float[] output(int... shape) {
    float[] elements = new float[size(shape) + TAIL];
    Arrays.fill(elements, GARBAGE);
    return elements;
  }

  /** Checks an array from {@link #output}, and that its tail is as it was. */
  static void assertOutput(float[] found, double tolerance, IntToDoubleFunction expected) {
    for (int i = 0; i < found.length; i++) {
      int at = i;
      boolean isTail = i >= found.length - TAIL;
      double wanted = isTail ? GARBAGE : expected.applyAsDouble(i);
      assertEquals((float) wanted, found[i], isTail ? 0 : tolerance, () -> "element " + at);
    }
  }

  static void assertRefused(Class<? extends Throwable> type, String cause, Executable call) {
    Throwable thrown = assertThrows(type, call);
    assertEquals(type, thrown.getClass());
    assertTrue(thrown.getMessage().contains(cause), thrown.getMessage());
  }

  static void assertRefused(String cause, Executable call) {
    assertRefused(IllegalArgumentException.class, cause, call);
  }

  /** A view with its axes in any order, each perhaps spaced out, flipped or broadcast. */
  record View(int[] shape, int[] strides, int offset, float[] data) {
    static View random(Random random, int[] shape) {
      int[] strides = new int[shape.length];
      int first = shape.length == 0 ? 0 : random.nextInt(shape.length);
      int offset = random.nextInt(3);
      int length = 1;
      for (int turn = shape.length - 1; turn >= 0; turn--) {
        int axis = (first + turn) % shape.length;
        int step = new int[] {1, 1, 1, 2, -1, 0}[random.nextInt(6)];
        strides[axis] = step * length;
        offset += step < 0 ? (shape[axis] - 1) * length : 0;
        length *= Math.max(Math.abs(step) * shape[axis], 1);
      }
      return new View(shape, strides, offset, input(random, length + 2));
    }

    double at(int element) {
      return data[offset + place(element, shape, strides)];
    }
  }
}
