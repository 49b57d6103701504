// Functions on vectors that the elementwise ops and their derivatives both use.
#if defined(FERRULE_NATIVE_ELEMENTWISE_FUNCTIONS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_ELEMENTWISE_FUNCTIONS_INL_H_
#undef FERRULE_NATIVE_ELEMENTWISE_FUNCTIONS_INL_H_
#else
#define FERRULE_NATIVE_ELEMENTWISE_FUNCTIONS_INL_H_
#endif

#include "native/elementwise/formula-inl.h"
#include "native/math/erf-inl.h"
#include "native/math/gamma-inl.h"
#include "native/math/log-inl.h"
#include "native/math/trig-inl.h"
#include "ops/formulas.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

template <class D, class V>
HWY_INLINE V sign(D d, V x) {
  const V zero = hn::Zero(d);
  const V one = all(d, 1);
  return hn::IfThenElse(hn::Gt(x, zero), one,
                        hn::IfThenElse(hn::Lt(x, zero), hn::Sub(zero, one), hn::Add(x, zero)));
}

// Out of line, since three ops and their derivatives use these.
template <class V>
HWY_NOINLINE V digamma(V x) {
  return math::digamma(hn::DFromV<V>(), x);
}

template <class V>
HWY_NOINLINE V higher_polygamma(V x, int64_t n) {
  return math::polygamma(hn::DFromV<V>(), x, n);
}

template <class V>
HWY_INLINE V polygamma(V x, double n) {
  return n == 0 ? digamma(x) : higher_polygamma(x, static_cast<int64_t>(n));
}

// Out of line, since the value and both derivatives use it.
template <class V>
HWY_NOINLINE V power(V base, V exponent) {
  const hn::DFromV<V> d;
  if constexpr (std::is_floating_point_v<hn::TFromV<V>>) {
    return math::pow(d, base, exponent);
  } else {
    const V one = hn::Set(d, 1);
    V product = one;
    for (; !hn::AllTrue(d, hn::Eq(exponent, hn::Zero(d))); exponent = hn::ShiftRight<1>(exponent)) {
      product =
          hn::IfThenElse(hn::Eq(hn::And(exponent, one), one), times(d, product, base), product);
      base = times(d, base, base);
    }
    return product;
  }
}

template <class D>
HWY_INLINE hn::Vec<D> decay(D d, hn::Vec<D> x) {
  return math::exp_of_nonpositive(d, hn::Neg(hn::Abs(x)));
}

// Gates are fully shut or open long before these limits, which keep infinity from meeting zero.
constexpr float kFar = 1e4;

template <class D, class V>
HWY_INLINE V limited(D d, V x) {
  return math::at_most(d, math::at_least(d, x, -kFar), kFar);
}

// tanh(softplus(x)) is n / (n + 2) with n = e (e + 2) and e = exp(x). From this x on it is 1.
constexpr float kMishLimit = 21;

template <bool kGivesSlope, class D, class V>
HWY_INLINE V mish_gate(D d, V x) {
  const V near = math::at_least(d, math::at_most(d, x, kMishLimit), -kFar);
  const V e = math::exp(d, near);
  const V n = hn::Mul(e, hn::Add(e, all(d, 2)));
  const V divisor = hn::Add(n, all(d, 2));
  if constexpr (!kGivesSlope) return hn::Div(n, divisor);
  const V pull = hn::Div(hn::Mul(hn::Mul(near, all(d, 4)), hn::MulAdd(e, e, e)), divisor);
  return hn::Div(hn::Add(n, pull), divisor);
}

// f(a, b) one lane at a time.
template <class V, class F>
HWY_INLINE V by_lanes(V a, V b, const F& f) {
  using T = hn::TFromV<V>;
  const hn::DFromV<V> d;
  HWY_ALIGN T left[hn::MaxLanes(hn::DFromV<V>())];
  HWY_ALIGN T right[hn::MaxLanes(hn::DFromV<V>())];
  hn::Store(a, d, left);
  hn::Store(b, d, right);
  for (int64_t i = 0; i < lane_count(d); ++i) left[i] = static_cast<T>(f(left[i], right[i]));
  return hn::Load(d, left);
}

// The quotient rounded down, or what that leaves.
template <bool kGivesRest, class D, class V>
HWY_INLINE V divided_down(D d, V a, V b) {
  using T = hn::TFromD<D>;
  if constexpr (std::is_integral_v<T> && (sizeof(T) == 4 || HWY_TARGET == HWY_AVX3)) {
    // Floats as wide hold the quotient of small integers well enough.
    const hn::RebindToFloat<D> floats;
    const auto x = hn::ConvertTo(floats, a);
    const auto y = hn::ConvertTo(floats, b);
    const auto limit = all(floats, math::kUnitSpacing<hwy::MakeFloat<T>>);
    if (hn::AllTrue(floats, hn::And(hn::Lt(hn::Max(hn::Abs(x), hn::Abs(y)), limit),
                                    hn::Not(hn::Eq(y, hn::Zero(floats)))))) {
      const V whole = hn::ConvertTo(d, hn::Floor(hn::Div(x, y)));
      return kGivesRest ? hn::Sub(a, times(d, whole, b)) : whole;
    }
  }
  if constexpr (std::is_same_v<T, int32_t>) {
    // A double holds the quotient well enough, and compilers vectorise that.
    const V zero = hn::Zero(d);
    const auto is_odd_one = hn::Or(hn::Eq(b, zero), hn::Eq(b, hn::Set(d, -1)));
    const V divisor = hn::IfThenElse(is_odd_one, hn::Set(d, 1), b);
    const V whole = by_lanes(a, divisor, [](double x, double y) { return x / y; });
    const V rest = hn::Sub(a, times(d, whole, divisor));
    const auto is_above = hn::AndNot(hn::Eq(rest, zero), hn::Lt(hn::Xor(rest, divisor), zero));
    if constexpr (kGivesRest) return hn::Add(rest, hn::IfThenElseZero(is_above, divisor));
    return hn::IfThenElse(is_odd_one, times(d, a, b), hn::Add(whole, hn::VecFromMask(d, is_above)));
  } else if constexpr (std::is_integral_v<T>) {
    return by_lanes(a, b, [](T x, T y) {
      return kGivesRest ? formula::remainder_of_ints(x, y) : formula::floor_divide_of_ints(x, y);
    });
  } else {
    if constexpr (math::kHasFma) {
      // The rounded quotient is at most one too large, which the sign of the exact rest shows.
      V whole = hn::Floor(hn::Div(a, b));
      const V sign = hn::And(b, hn::SignBit(d));
      const auto is_above = hn::Lt(hn::Xor(hn::NegMulAdd(whole, b, a), sign), hn::Zero(d));
      whole = hn::IfThenElse(is_above, hn::Sub(whole, all(d, 1)), whole);
      // Zero over zero stands in the lanes past the end of a row.
      const auto is_plain =
          hn::And(hn::IsFinite(b), hn::Lt(hn::Abs(whole), all(d, math::kUnitSpacing<T>)));
      if (HWY_LIKELY(hn::AllTrue(d, hn::Or(is_plain, hn::Eq(b, hn::Zero(d))))))
        return kGivesRest ? hn::CopySign(hn::NegMulAdd(whole, b, a), b) : whole;
    }
    return by_lanes(a, b, kGivesRest ? formula::remainder_of : formula::floor_divide_of);
  }
}

// Of gelu's tanh form.
template <class D, class V>
HWY_INLINE V logit_of_gelu(D d, V x) {
  const auto cubic = all(d, static_cast<double>(formula::gelu_cubic()));
  return hn::Mul(
      x, hn::MulAdd(hn::Mul(x, x), cubic, all(d, static_cast<double>(formula::gelu_linear()))));
}

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
