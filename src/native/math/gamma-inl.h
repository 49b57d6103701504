// log|Gamma| and its derivatives. Below 4, lgamma and digamma are ratios of polynomials times
// factors for their zeros; from there on they are fitted forms of Stirling's series. Negative
// arguments use the reflection formulas, in terms of the exact offset from the nearest pole.
#if defined(FERRULE_NATIVE_MATH_GAMMA_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_MATH_GAMMA_INL_H_
#undef FERRULE_NATIVE_MATH_GAMMA_INL_H_
#else
#define FERRULE_NATIVE_MATH_GAMMA_INL_H_
#endif

#include "native/math/common-inl.h"
#include "native/math/log-inl.h"
#include "native/math/scalar.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::math {

namespace detail {

constexpr double kStirlingFrom = 4;

// 1 / x for the corrections to Stirling's formula, which stop mattering long before they underflow.
template <class D>
HWY_INLINE Vec<D> limited_reciprocal(D d, Vec<D> x) {
  return Div(Set(d, 1), at_most(d, x, by_type<TFromD<D>>(0x1p28f, 0x1p60)));
}

// For a >= 0 or NaN.
template <class D, class T = TFromD<D>, class C = Coefficients<T>>
HWY_INLINE Vec<D> lgamma_of_magnitude(D d, Vec<D> a) {
  const auto one = Set(d, 1);
  const bool rare = !AllTrue(d, is_positive_normal(d, a));
  Vec<D> log_low;
  const auto log_high = log_in_two_terms(d, a, rare, log_low);

  auto result = Zero(d);
  const auto small = Lt(a, constant(d, kStirlingFrom));
  if (!AllFalse(d, small)) {
    // Below 1, lgamma(a) = lgamma(1 + a) - log(a).
    const auto shifted = Lt(a, one);
    const auto z = IfThenElse(shifted, a, Sub(a, one));
    const auto w = Sub(z, one);
    const auto factor =
        MulAdd(w, ratio(d, z, C::kLgammaP, C::kLgammaQ), constant(d, 1 - std::numbers::egamma));
    result = hn::MulSub(Mul(z, w), factor, hn::IfThenElseZero(shifted, log_low));
    // Adding zero also turns the negative zero at a = 1 positive.
    result = Add(result, hn::IfThenElseZero(shifted, Neg(log_high)));
  }
  if (!AllTrue(d, small)) {
    constexpr double kHalfLog2PiMinusHalf = 0.41893853320467274178;
    const auto u = limited_reciprocal(d, a);
    const auto rest =
        MulAdd(u, polynomial(d, Mul(u, u), C::kStirling), constant(d, kHalfLog2PiMinusHalf));
    const auto large = MulAdd(Sub(a, constant(d, 0.5)), Add(Sub(log_high, one), log_low), rest);
    result = IfThenElse(small, result, large);
  }
  if (HWY_LIKELY(!rare)) return result;
  return IfThenElse(Eq(a, Zero(d)), Set(d, kInfinity<T>), result);
}

// For x >= 0, either zero, or NaN.
template <class D, class T = TFromD<D>, class C = Coefficients<T>>
HWY_INLINE Vec<D> digamma_of_nonnegative(D d, Vec<D> x) {
  auto result = Zero(d);
  const auto small = Lt(x, constant(d, kStirlingFrom));
  if (!AllFalse(d, small)) {
    const auto from_root = Sub(Sub(x, Set(d, C::kDigammaRoot[0])), Set(d, C::kDigammaRoot[1]));
    const auto factor =
        MulAdd(x, ratio(d, x, C::kDigammaP, C::kDigammaQ), Set(d, C::kDigammaRootReciprocal[0]));
    result = Div(Mul(from_root, factor), x);
  }
  if (AllTrue(d, small)) return result;
  Vec<D> log_low;
  const auto log_high = log_in_two_terms(d, x, false, log_low);
  const auto u = limited_reciprocal(d, x);
  const auto rest = MulAdd(u, polynomial(d, Mul(u, u), C::kDigammaTail), constant(d, 0.5));
  const auto large = Add(log_high, NegMulAdd(u, rest, log_low));
  return IfThenElse(small, result, IfThenElse(Lt(x, Set(d, kInfinity<T>)), large, x));
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> lgamma(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto a = Abs(x);
  const auto direct = detail::lgamma_of_magnitude(d, a);
  // Closer to zero, lgamma(x) rounds to lgamma(-x), and the product below would underflow.
  const auto reflected = Lt(x, Set(d, by_type<T>(-0x1p-28f, -0x1p-60)));
  if (AllFalse(d, reflected)) return direct;

  // |Gamma(x) Gamma(-x)| = pi / |x sin(pi x)|.
  const auto r = Abs(offset_from_integer(d, x));
  const auto z = Mul(r, r);
  const auto sine = MulAdd(Mul(r, z), polynomial(d, z, Coefficients<T>::kSinPi), r);
  Vec<D> log_low;
  const auto log_high = detail::log_in_two_terms(d, Mul(a, sine), false, log_low);
  const auto result = Sub(Sub(Neg(log_high), direct), log_low);
  return IfThenElse(reflected, IfThenElse(Gt(r, Zero(d)), result, Set(d, kInfinity<T>)), direct);
}

// At the zeros, the limit from their side; NaN at the other poles.
template <class D>
HWY_INLINE Vec<D> digamma(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto one = Set(d, 1);
  const auto reflected = Lt(x, Zero(d));
  const auto direct = detail::digamma_of_nonnegative(d, IfThenElse(reflected, Sub(one, x), x));
  if (AllFalse(d, reflected)) return direct;

  // digamma(x) = digamma(1 - x) - pi cot(pi x).
  const auto r = offset_from_integer(d, x);
  const auto smooth = MulAdd(r, polynomial(d, Mul(r, r), Coefficients<T>::kCotPi), direct);
  const auto result = IfThenElse(Eq(r, Zero(d)), Set(d, kNan<T>), Sub(smooth, Div(one, r)));
  return IfThenElse(reflected, result, direct);
}

template <class D>
HWY_INLINE Vec<D> trigamma(D d, Vec<D> x) {
  using T = TFromD<D>;
  using C = Coefficients<T>;
  const auto one = Set(d, 1);
  const auto a = Abs(x);
  const auto fitted = at_most(d, a, by_type<T>(0x1p12f, 0x1p27));  // As in kTrigammaP.
  const auto shift = Add(ratio(d, fitted, C::kTrigammaP, C::kTrigammaQ), constant(d, 0.5));
  const auto next = Div(one, Add(a, shift));  // trigamma(1 + a).
  const auto reflected = Lt(x, Zero(d));
  // Doubled, its square is normal wherever the result is finite.
  const auto pole = [d](Vec<D> offset) HWY_ATTR {
    const auto twice = Add(offset, offset);
    return Div(Set(d, 4), Mul(twice, twice));
  };
  if (AllFalse(d, reflected)) return Add(pole(x), next);

  // trigamma(x) = (pi / sin(pi x))^2 - trigamma(1 - x).
  const auto r = IfThenElse(reflected, offset_from_integer(d, x), x);
  const auto z = Mul(r, r);
  return Add(pole(r), IfThenElse(reflected, Sub(polynomial(d, z, C::kCosecantPi), next), next));
}

// The derivative of digamma of order n >= 1. Odd orders are +infinity at the poles, and even ones
// are like digamma there.
template <class D>
HWY_INLINE Vec<D> polygamma(D d, Vec<D> x, int64_t n) {
  if (n == 1) return trigamma(d, x);
  HWY_ALIGN TFromD<D> lanes[hn::MaxLanes(D())];
  hn::Store(x, d, lanes);
  high_polygamma(n, lanes, lane_count(d));
  return hn::Load(d, lanes);
}

}  // namespace ferrule::impl::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
