// The exponential and its relatives. Each writes x as n log(2) + r with an integer n and
// |r| <= log(2) / 2 (Cody and Waite), takes a polynomial in r, and scales by 2^n.
#if defined(FERRULE_NATIVE_MATH_EXP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_MATH_EXP_INL_H_
#undef FERRULE_NATIVE_MATH_EXP_INL_H_
#else
#define FERRULE_NATIVE_MATH_EXP_INL_H_
#endif

#include "native/math/common-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::math {

namespace detail {

// exp rounds to zero below the first and overflows above the second.
template <class T>
constexpr T kExpLowest = by_type<T>(-104, -746);
template <class T>
constexpr T kExpHighest = by_type<T>(89, 710);

// Tiny results are built 2^kLift too large, so that every power of two on the way is a normal
// number, and the last product rounds them once.
template <class T>
constexpr int kLift = kIsFloat<T> ? 32 : 64;
template <class T>
constexpr T kUndoLift = by_type<T>(0x1p-32f, 0x1p-64);
// With this rounder, to_exponent gives 2^(n + kLift), and exactly 0 for the n of kLiftedZero.
template <class T>
constexpr T kLiftingRounder = kRounder<T> + kExponentBias<T> + kLift<T>;
template <class T>
constexpr T kLiftedZero = -(kExponentBias<T> + kLift<T>)*std::numbers::ln2_v<T>;

template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> rounded_log2(D d, Vec<D> x, T rounder) {
  return MulAdd(x, Set(d, std::numbers::log2e_v<T>), Set(d, rounder));
}

template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> minus_ln2_times(D d, Vec<D> x, Vec<D> n) {
  return NegMulAdd(n, Set(d, C::kLn2[1]), NegMulAdd(n, Set(d, C::kLn2[0]), x));
}

template <class D>
HWY_INLINE Vec<D> expm1_near_zero(D d, Vec<D> r) {
  return MulAdd(Mul(r, r), polynomial(d, r, Coefficients<TFromD<D>>::kExp), r);
}

template <class D>
HWY_INLINE Vec<D> exp_near_zero(D d, Vec<D> r) {
  const auto one = Set(d, 1);
  if constexpr (kHasFma) {
    return MulAdd(MulAdd(polynomial(d, r, Coefficients<TFromD<D>>::kExp), r, one), r, one);
  } else {
    return Add(expm1_near_zero(d, r), one);
  }
}

// exp(x) from p = exp(r) and rounded = kRounder + n. Out of range, those two may be meaningless.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> finish_exp(D d, Vec<D> x, Vec<D> p, Vec<D> rounded) {
  const auto rounder = Set(d, kRounder<T>);
  const auto n = Sub(rounded, rounder);
#if HWY_TARGET == HWY_AVX3
  if constexpr (kIsAvx512<D>) {
    const auto nonzero = Set(d, kExpLowest<T>).raw;
    if constexpr (kIsFloat<T>) {
      // A huge x needs no care. Horner's rule at an even degree gives a positive p, or NaN when n
      // is infinite, and the instruction makes infinity of both.
      return {
          _mm512_maskz_scalef_ps(_mm512_cmp_ps_mask(x.raw, nonzero, _CMP_NLT_UQ), p.raw, n.raw)};
    } else {
      p = hn::Max(p, Set(d, 0.5));  // For a huge x, p may be negative or NaN.
      return {
          _mm512_maskz_scalef_pd(_mm512_cmp_pd_mask(x.raw, nonzero, _CMP_NLT_UQ), p.raw, n.raw)};
    }
  }
#endif
  if (HWY_LIKELY(AllTrue(d, Lt(Abs(x), Set(d, by_type<T>(87, 708)))))) {
    return BitCast(d, Add(bits_of(d, p), bits_of(d, to_exponent(d, rounded))));
  }
  // 2^n as two factors, which gives the same bits as above wherever the result is normal.
  const auto biased = Set(d, kRounder<T> + kExponentBias<T>);
  const auto first = MulAdd(n, constant(d, 0.5), biased);
  const auto second = Add(Sub(n, Sub(first, biased)), biased);
  // Zeroed first as well, since a product that underflows is slow.
  p = hn::IfThenZeroElse(Lt(x, Set(d, kExpLowest<T>)), p);
  const auto scaled = Mul(Mul(p, to_exponent(d, first)), to_exponent(d, second));
  return IfThenElse(Gt(x, Set(d, kExpHighest<T>)), Set(d, kInfinity<T>),
                    hn::IfThenZeroElse(Lt(x, Set(d, kExpLowest<T>)), scaled));
}

// exp(high + low), where low is a rounding error of high.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> exp_of_sum(D d, Vec<D> high, Vec<D> low) {
  const auto rounded = rounded_log2(d, high, kRounder<T>);
  const auto n = Sub(rounded, Set(d, kRounder<T>));
  const auto r = Add(NegMulAdd(n, Set(d, Coefficients<T>::kLn2[0]), high),
                     NegMulAdd(n, Set(d, Coefficients<T>::kLn2[1]), low));
  return finish_exp(d, high, exp_near_zero(d, r), rounded);
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> exp(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto rounded = detail::rounded_log2(d, x, kRounder<T>);
  const auto r = detail::minus_ln2_times(d, x, Sub(rounded, Set(d, kRounder<T>)));
  return detail::finish_exp(d, x, detail::exp_near_zero(d, r), rounded);
}

// exp(x) for x <= 0 or NaN, as accurate as exp and with no branch.
template <class D>
HWY_INLINE Vec<D> exp_of_nonpositive(D d, Vec<D> x) {
  using T = TFromD<D>;
  if constexpr (kIsAvx512<D>) {
    return exp(d, x);
  } else {
    x = at_least(d, x, detail::kLiftedZero<T>);
    const auto rounded = detail::rounded_log2(d, x, detail::kLiftingRounder<T>);
    const auto r = detail::minus_ln2_times(d, x, Sub(rounded, Set(d, detail::kLiftingRounder<T>)));
    const auto lifted = Mul(detail::exp_near_zero(d, r), to_exponent(d, rounded));
    return Mul(lifted, Set(d, detail::kUndoLift<T>));
  }
}

template <class D>
HWY_INLINE Vec<D> expm1(D d, Vec<D> x) {
  using T = TFromD<D>;
  // Half of 2^n expm1(r) + (2^n - 1) is computed, since 2^n may overflow when the result does not.
  constexpr T kHalvingRounder = kRounder<T> + kExponentBias<T> - 1;
  const auto clamped = at_least(d, at_most(d, x, detail::kExpHighest<T>), -40);
  const auto rounded = detail::rounded_log2(d, clamped, kHalvingRounder);
  const auto r = detail::minus_ln2_times(d, clamped, Sub(rounded, Set(d, kHalvingRounder)));
  const auto power = to_exponent(d, rounded);
  const auto half = MulAdd(power, detail::expm1_near_zero(d, r), Sub(power, constant(d, 0.5)));
  return IfThenElse(Lt(Abs(x), constant(d, 0x1p-60)), x, Add(half, half));
}

template <class D>
HWY_INLINE Vec<D> tanh(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto a = at_most(d, Abs(x), by_type<T>(9.25f, 19.5));  // Where the result is exactly 1.
  if constexpr (kHasTables<D>) {
    const auto piece = hn::ShiftRight<20>(bits_of(d, Add(a, Set(d, 0.75f))));
    return hn::CopySignToAbs(piecewise_polynomial(d, a, piece, Coefficients<T>::kTanhPieces), x);
  } else {
    // e / (e + 1) with e = expm1(2a) / 2. The error of log(2) in one term grows with n, but the
    // result's sensitivity to it falls faster.
    constexpr T kBiasedRounder = kRounder<T> + kExponentBias<T>;
    const auto rounded = MulAdd(a, Set(d, 2 * std::numbers::log2e_v<T>), Set(d, kBiasedRounder));
    const auto n = Sub(rounded, Set(d, kBiasedRounder));
    const auto r = NegMulAdd(n, Set(d, std::numbers::ln2_v<T> / 2), a);
    const auto power = to_exponent(d, rounded);
    const auto near_zero = MulAdd(Mul(r, r), polynomial(d, r, Coefficients<T>::kTanh), r);
    const auto half = constant(d, 0.5);
    const auto e = MulAdd(power, near_zero, hn::MulSub(power, half, half));
    return hn::CopySignToAbs(Div(e, Add(e, Set(d, 1))), x);
  }
}

// 1 / (1 + exp(-x)), from an exponential that cannot overflow.
template <class D>
HWY_INLINE Vec<D> sigmoid(D d, Vec<D> x) {
  const auto one = Set(d, 1);
  const auto e = exp_of_nonpositive(d, Or(x, hn::SignBit(d)));
  return Div(IfThenElse(Lt(x, Zero(d)), e, one), Add(one, e));
}

template <class D>
HWY_INLINE Vec<D> sigmoid_derivative(D d, Vec<D> x) {
  const auto e = exp_of_nonpositive(d, Or(x, hn::SignBit(d)));
  const auto sum = Add(Set(d, 1), e);
  return Div(e, Mul(sum, sum));
}

namespace detail {

// `result`, or exp(a) / 2 where a is so large that exp(a) may overflow.
template <class D>
HWY_INLINE Vec<D> or_half_exp(D d, Vec<D> a, Vec<D> result) {
  const auto is_large = Gt(a, Set(d, kExpHighest<TFromD<D>> - 5));
  if (HWY_LIKELY(AllFalse(d, is_large))) return result;
  const auto root = exp(d, Mul(a, constant(d, 0.5)));
  return IfThenElse(is_large, Mul(Mul(root, constant(d, 0.5)), root), result);
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> sinh(D d, Vec<D> x) {
  const auto e = expm1(d, Abs(x));
  const auto result = Mul(Add(e, Div(e, Add(e, Set(d, 1)))), constant(d, 0.5));
  return hn::CopySignToAbs(detail::or_half_exp(d, Abs(x), result), x);
}

template <class D>
HWY_INLINE Vec<D> cosh(D d, Vec<D> x) {
  const auto half = constant(d, 0.5);
  const auto e = exp(d, Abs(x));
  return detail::or_half_exp(d, Abs(x), MulAdd(e, half, Div(half, e)));
}

}  // namespace ferrule::impl::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
