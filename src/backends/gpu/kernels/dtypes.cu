// For each dtype T: the stored type T_t, the type T_v that T_load gives, and T_from_real and
// T_from_long, which round as core/cast.h does. u16 only moves bits.

#define INTEGER_DTYPE(T, Stored, lowest, highest)                    \
  typedef Stored T##_t;                                              \
  typedef Long T##_v;                                                \
  FORMULA Long T##_load(Stored x) { return x; }                      \
  FORMULA Stored T##_from_long(Long x) { return (Stored)x; }         \
  FORMULA Stored T##_from_real(Real x) {                             \
    if (x >= (Real)(highest)) return highest;                        \
    return x > (Real)(lowest) ? (Stored)x : isnan(x) ? 0 : (lowest); \
  }
INTEGER_DTYPE(u8, unsigned char, 0, 255)
INTEGER_DTYPE(u16, unsigned short, 0, 65535)
INTEGER_DTYPE(i32, int, -0x7fffffff - 1, 0x7fffffff)
INTEGER_DTYPE(i64, Long, -0x7fffffffffffffff - 1, 0x7fffffffffffffff)

typedef unsigned char b8_t;
typedef Long b8_v;
FORMULA Long b8_load(b8_t x) { return x != 0; }
FORMULA b8_t b8_from_long(Long x) { return x != 0; }
FORMULA b8_t b8_from_real(Real x) { return x != 0; }

#define FLOAT_DTYPE(T, Stored)                               \
  typedef Stored T##_t;                                      \
  typedef Real T##_v;                                        \
  FORMULA Real T##_load(Stored x) { return x; }              \
  FORMULA Stored T##_from_long(Long x) { return (Stored)x; } \
  FORMULA Stored T##_from_real(Real x) { return (Stored)x; }
FLOAT_DTYPE(f32, float)
#if HAS_FLOAT64
FLOAT_DTYPE(f64, double)
#endif

// The float that rounds to 16 bits as x would: if it is inexact, its last bit is set.
FORMULA float odd_from_real(Real x) {
  const float nearest = (float)x;
  if (nearest == x || isnan(x)) return nearest;
  return __uint_as_float((__float_as_uint(nearest) - (fabs((Real)nearest) > fabs(x))) | 1);
}

FORMULA float odd_from_long(Long x) {
  const Bits size = x < 0 ? 0 - (Bits)x : (Bits)x;
  const float nearest = (float)size;
  const Bits back = (Bits)nearest;
  const float odd = __uint_as_float((__float_as_uint(nearest) - (back > size)) | (back != size));
  return x < 0 ? -odd : odd;
}

#ifdef __CUDA_ARCH__
FORMULA float f16_to_float(unsigned short x) {
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(x));
  return wide;
}

FORMULA unsigned short f16_from_float(float x) {
  unsigned short narrow;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow) : "f"(x));
  return narrow;
}
#else
FORMULA float f16_to_float(Word x) {
  const Word size = x & 0x7fff;
  const Word normal = (size << 13) + (size >= 0x7c00 ? 224 << 23 : 112 << 23);
  const Word bits = size < 0x400 ? __float_as_uint((float)size / 16777216) : normal;
  return __uint_as_float(bits | (x & 0x8000) << 16);
}

FORMULA Word f16_from_float(float x) {
  const Word size = __float_as_uint(x) & 0x7fffffff;
  const Word normal = (size - (112 << 23) + 0xfff + (size >> 13 & 1)) >> 13;
  // Beside one half, a float has the spacing of float16's subnormals.
  const Word number = size < 113 << 23  ? __float_as_uint(fabs(x) + 0.5f) & 0x7ff
                      : normal < 0x7c00 ? normal
                                        : 0x7c00;
  return (size > 0x7f800000 ? 0x7e00 : number) | (__float_as_uint(x) >> 16 & 0x8000);
}
#endif

FORMULA float bf16_to_float(Word x) { return __uint_as_float(x << 16); }

FORMULA Word bf16_from_float(float x) {
  const Word bits = __float_as_uint(x);
  return (isnan(x) ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

#define HALF_DTYPE(T)                                                              \
  typedef unsigned short T##_t;                                                    \
  typedef Real T##_v;                                                              \
  FORMULA Real T##_load(T##_t x) { return T##_to_float(x); }                       \
  FORMULA T##_t T##_from_long(Long x) { return T##_from_float(odd_from_long(x)); } \
  FORMULA T##_t T##_from_real(Real x) { return T##_from_float(odd_from_real(x)); }
HALF_DTYPE(f16)
HALF_DTYPE(bf16)
