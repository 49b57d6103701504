package org.ferrule;

import java.util.Arrays;

/**
 * A call as the longs that cross to the native side at once: the op, the plan or 0, the inputs, the
 * attributes, the threads or 0, and the back end. A list starts with its length, and a value with
 * its ferrule_kind.
 */
final class Encoding {
  /** As an attribute, none; null is the op's default. */
  static final Object NONE = new Object();

  private static final int KIND_DEFAULT = 0;
  private static final int KIND_INT = 1;
  private static final int KIND_FLOAT = 2;
  private static final int KIND_BOOL = 3;
  private static final int KIND_INTS = 4;
  private static final int KIND_FLOATS = 5;
  private static final int KIND_CHOICE = 6;
  private static final int KIND_NONE = 7;
  private static final int KIND_TENSOR = 8;

  private final Uses uses;
  private long[] words = new long[16];
  private int size;

  Encoding(Uses uses) {
    this.uses = uses;
  }

  /** The words, and perhaps zeros after them. */
  long[] words() {
    return words;
  }

  Encoding word(long word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, 2 * size);
    }
    words[size++] = word;
    return this;
  }

  Encoding values(Object[] values) {
    word(values.length);
    for (Object value : values) {
      value(value);
    }
    return this;
  }

  Encoding value(Object value) {
    if (value == null || value == NONE) {
      word(value == null ? KIND_DEFAULT : KIND_NONE);
    } else if (value instanceof Tensor tensor) {
      word(KIND_TENSOR).word(uses.of(tensor));
    } else if (value instanceof Long || value instanceof Integer || value instanceof Short
        || value instanceof Byte) {
      word(KIND_INT).word(((Number) value).longValue());
    } else if (value instanceof Number number) {
      word(KIND_FLOAT).word(Double.doubleToRawLongBits(number.doubleValue()));
    } else if (value instanceof Boolean flag) {
      word(KIND_BOOL).word(flag ? 1 : 0);
    } else if (value instanceof long[] items) {
      word(KIND_INTS).word(items.length);
      for (long item : items) {
        word(item);
      }
    } else if (value instanceof double[] items) {
      word(KIND_FLOATS).word(items.length);
      for (double item : items) {
        word(Double.doubleToRawLongBits(item));
      }
    } else {
      byte[] text = Native.utf8(value.toString());
      word(KIND_CHOICE).word(text.length);
      for (byte item : text) {
        word(item);
      }
    }
    return this;
  }
}
