package org.ferrule;

import java.util.Locale;

/** The type of a tensor's elements. */
public enum DType {
  /** IEEE 754 half precision. */
  FLOAT16(0x210),
  /** The upper half of a {@code float}. */
  BFLOAT16(0x410),
  /** {@code float}. */
  FLOAT32(0x220),
  /** {@code double}. */
  FLOAT64(0x240),
  /** {@code int}. */
  INT32(0x020),
  /** {@code long}. */
  INT64(0x040),
  /** A {@code byte}, read as 0 to 255. */
  UINT8(0x108),
  /** {@code boolean}. */
  BOOL(0x608);

  /** Its ferrule_dtype. */
  final int code;

  DType(int code) {
    this.code = code;
  }

  static DType withCode(long code) {
    for (DType dtype : values()) {
      if (dtype.code == code) {
        return dtype;
      }
    }
    throw new AssertionError(code);
  }

  /** The name in Ferrule's messages, such as {@code float32}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
