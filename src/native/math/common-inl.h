// What the vector math functions share. They all keep three rules:
// - The result in a lane depends on that lane alone. A rare path is skipped when no lane needs it,
//   and changes only the lanes that do.
// - No float is converted to an integer and all bit arithmetic is unsigned, so that lanes whose
//   results will be discarded can hold anything.
// - Subnormal arguments and results are honoured.
#if defined(FERRULE_NATIVE_MATH_COMMON_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_MATH_COMMON_INL_H_
#undef FERRULE_NATIVE_MATH_COMMON_INL_H_
#else
#define FERRULE_NATIVE_MATH_COMMON_INL_H_
#endif

#include <array>
#include <limits>
#include <numbers>
#include <type_traits>

#include "native/math/generated/coefficients.h"
#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::math {

// Scalable vectors have no operators, so formulas are long enough without a prefix.
using hn::Abs, hn::Add, hn::Div, hn::Mul, hn::MulAdd, hn::Neg, hn::NegMulAdd, hn::Sub;
using hn::AllFalse, hn::AllTrue, hn::Eq, hn::Ge, hn::Gt, hn::IfThenElse, hn::Lt;
using hn::And, hn::AndNot, hn::BitCast, hn::Or, hn::Xor;
using hn::Set, hn::TFromD, hn::Vec, hn::Zero;

template <class T>
constexpr bool kIsFloat = std::is_same_v<T, float>;
template <class T>
constexpr int kFractionBits = std::numeric_limits<T>::digits - 1;
template <class T>
constexpr int kExponentBias = std::numeric_limits<T>::max_exponent - 1;
template <class T>
constexpr T kInfinity = std::numeric_limits<T>::infinity();
template <class T>
constexpr T kNan = std::numeric_limits<T>::quiet_NaN();
// The numbers from here to twice this are the integers.
template <class T>
constexpr T kUnitSpacing = 1 / std::numeric_limits<T>::epsilon();
// Adding this rounds a number to an integer and leaves that in the low bits of the sum.
template <class T>
constexpr T kRounder = kUnitSpacing<T> * 3 / 2;

constexpr bool kHasFma = HWY_NATIVE_FMA;
template <class D>
constexpr bool kIsAvx512 = HWY_TARGET == HWY_AVX3 && hn::MaxLanes(D()) * sizeof(TFromD<D>) == 64;
// Whether piecewise_polynomial is available.
template <class D>
constexpr bool kHasTables = kIsAvx512<D> && kIsFloat<TFromD<D>>;

// One of two constants, by type.
template <class T>
constexpr T by_type(float for_float, double for_double) {
  return kIsFloat<T> ? static_cast<T>(for_float) : static_cast<T>(for_double);
}

template <class D>
HWY_INLINE Vec<D> constant(D d, double value) {
  return Set(d, static_cast<TFromD<D>>(value));
}

template <class D>
HWY_INLINE Vec<hn::RebindToUnsigned<D>> bits_of(D, Vec<D> x) {
  return BitCast(hn::RebindToUnsigned<D>(), x);
}

// The low bits of x, moved into the exponent field.
template <class D>
HWY_INLINE Vec<D> to_exponent(D d, Vec<D> x) {
  return BitCast(d, hn::ShiftLeft<kFractionBits<TFromD<D>>>(bits_of(d, x)));
}

// Unlike Min and Max, these two give x on every target when it is NaN or equals the limit.
template <class D>
HWY_INLINE Vec<D> at_most(D d, Vec<D> x, TFromD<D> limit) {
  if constexpr (HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4) return hn::Min(Set(d, limit), x);
  return IfThenElse(Gt(x, Set(d, limit)), Set(d, limit), x);
}

template <class D>
HWY_INLINE Vec<D> at_least(D d, Vec<D> x, TFromD<D> limit) {
  if constexpr (HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4) return hn::Max(Set(d, limit), x);
  return IfThenElse(Lt(x, Set(d, limit)), Set(d, limit), x);
}

// x minus the nearest integer, exactly; NaN for infinities.
template <class D>
HWY_INLINE Vec<D> offset_from_integer(D d, Vec<D> x) {
  if constexpr (HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128) {
    // Highway's Round converts to an integer here, and misrounds the number just below 1/2.
    const auto unit_spacing = Set(d, kUnitSpacing<TFromD<D>>);
    const auto rounder = hn::CopySignToAbs(unit_spacing, x);
    return Sub(x, IfThenElse(Lt(Abs(x), unit_spacing), Sub(Add(x, rounder), rounder), x));
  } else {
    return Sub(x, hn::Round(x));
  }
}

// The first half of the digits of x: the product of two such numbers is exact.
template <class D>
HWY_INLINE Vec<D> leading_half(D d, Vec<D> x) {
  constexpr int kDropped = (kFractionBits<TFromD<D>> + 2) / 2;
  return BitCast(d, hn::ShiftLeft<kDropped>(hn::ShiftRight<kDropped>(bits_of(d, x))));
}

// a * b - c for a c near a * b, without the error of rounding the product (Dekker).
template <class D>
HWY_INLINE Vec<D> product_minus(D d, Vec<D> a, Vec<D> b, Vec<D> c) {
  if constexpr (kHasFma) {
    return hn::MulSub(a, b, c);
  } else {
    const auto a_high = leading_half(d, a);
    const auto b_high = leading_half(d, b);
    const auto a_low = Sub(a, a_high);
    const auto b_low = Sub(b, b_high);
    const auto rest = MulAdd(a_high, b_low, hn::MulSub(a_high, b_high, c));
    return MulAdd(a_low, b_low, MulAdd(a_low, b_high, rest));
  }
}

// What `sum`, the rounded value of large + small, left out. |large| >= |small|, or large is 0.
template <class V>
HWY_INLINE V sum_error(V large, V small, V sum) {
  return Add(Sub(large, sum), small);
}

// The sum of c[kFirst + i kStep] x^i, by Horner's rule.
template <size_t kFirst = 0, size_t kStep = 1, class D, size_t kCount>
HWY_INLINE Vec<D> horner(D d, Vec<D> x, const std::array<TFromD<D>, kCount>& c) {
  if constexpr (kFirst + kStep >= kCount) {
    return Set(d, c[kFirst]);
  } else {
    return MulAdd(horner<kFirst + kStep, kStep>(d, x, c), x, Set(d, c[kFirst]));
  }
}

// The sum of c[i] x^i. A long one is two chains, of odd and even powers, to halve its latency; the
// constant term comes last, since it decides the rounding.
template <class D, size_t kCount>
HWY_INLINE Vec<D> polynomial(D d, Vec<D> x, const std::array<TFromD<D>, kCount>& c) {
  if constexpr (kCount <= 8) {
    return horner(d, x, c);
  } else {
    const auto square = Mul(x, x);
    const auto rest = MulAdd(horner<2, 2>(d, square, c), x, horner<1, 2>(d, square, c));
    return MulAdd(rest, x, Set(d, c[0]));
  }
}

template <class D, class Numerator, class Denominator>
HWY_INLINE Vec<D> ratio(D d, Vec<D> x, const Numerator& p, const Denominator& q) {
  return Div(polynomial(d, x, p), polynomial(d, x, q));
}

// In each lane, the one of 32 polynomials that the low five bits of `piece` name. A row of the
// table fills two registers, so a look-up is one instruction. Defined where kHasTables holds.
template <size_t kFirst = 0, class D, size_t kCount>
HWY_INLINE Vec<D> piecewise_polynomial(D d, Vec<D> x, Vec<hn::RebindToUnsigned<D>> piece,
                                       const std::array<std::array<float, 32>, kCount>& table)
#if HWY_TARGET == HWY_AVX3
{
  const float* row = table[kFirst].data();
  const Vec<D> c{
      _mm512_permutex2var_ps(hn::Load(d, row).raw, piece.raw, hn::Load(d, row + 16).raw)};
  if constexpr (kFirst + 1 == kCount) {
    return c;
  } else {
    return MulAdd(piecewise_polynomial<kFirst + 1>(d, x, piece, table), x, c);
  }
}
#else
    = delete;
#endif

}  // namespace ferrule::impl::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
