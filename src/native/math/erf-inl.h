// erf, and gelu(x) = x Phi(x), where Phi is the normal distribution function. gelu works from the
// tail Phi(-|x|), never from 1 + erf, so it keeps its relative accuracy for negative x.
#if defined(FERRULE_NATIVE_MATH_ERF_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_MATH_ERF_INL_H_
#undef FERRULE_NATIVE_MATH_ERF_INL_H_
#else
#define FERRULE_NATIVE_MATH_ERF_INL_H_
#endif

#include "native/math/common-inl.h"
#include "native/math/exp-inl.h"
#include "native/math/log-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE::math {

namespace detail {

// |x|, limited to where the tail stops mattering: on the left when it underflows, and on the right
// when it vanishes beside 1. lifted_gaussian is exactly 0 at the left limit.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> tail_argument(D d, Vec<D> x) {
  return Abs(at_least(d, at_most(d, x, by_type<T>(7, 10)), by_type<T>(-14.846f, -38.819)));
}

// 2^kLift exp(-a^2 / 2). The square is never rounded: that would cost a^2 / 2 ULP.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> lifted_gaussian(D d, Vec<D> a) {
  const auto minus_half = Mul(a, constant(d, -0.5));
  const auto rounded = rounded_log2(d, Mul(a, minus_half), kLiftingRounder<T>);
  const auto n = Sub(rounded, Set(d, kLiftingRounder<T>));
  const auto r = product_minus(d, a, minus_half, Mul(n, Set(d, Coefficients<T>::kLn2[0])));
  const auto p = exp_near_zero(d, NegMulAdd(n, Set(d, Coefficients<T>::kLn2[1]), r));
  return Mul(p, to_exponent(d, rounded));
}

// Phi(-a) / exp(-a^2 / 2).
template <class D, class C = Coefficients<TFromD<D>>>
HWY_INLINE Vec<D> scaled_tail(D d, Vec<D> a) {
  return ratio(d, a, C::kNormalTailP, C::kNormalTailQ);
}

// max(x, 0) - |x| Phi(-|x|). The negative zero gives its sign to results that underflow.
template <class D, class T = TFromD<D>>
HWY_INLINE Vec<D> gelu_anywhere(D d, Vec<D> x) {
  const auto a = tail_argument(d, x);
  const auto lifted = Mul(Mul(a, lifted_gaussian(d, a)), scaled_tail(d, a));
  return NegMulAdd(lifted, Set(d, kUndoLift<T>), at_least(d, x, -T{0}));
}

}  // namespace detail

template <class D>
HWY_INLINE Vec<D> erf(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto one = Set(d, 1);
  const auto a = at_most(d, Abs(x), by_type<T>(4, 6));  // Where the result rounds to 1.
  const auto inner = MulAdd(a, polynomial(d, Mul(a, a), Coefficients<T>::kErf), a);
  const auto is_outer = Gt(a, one);
  if (AllFalse(d, is_outer)) return hn::CopySignToAbs(inner, x);
  const auto log_erfc = NegMulAdd(a, a, polynomial(d, Sub(a, one), Coefficients<T>::kErfTail));
  const auto outer = Sub(one, exp_of_nonpositive(d, log_erfc));
  return hn::CopySignToAbs(IfThenElse(is_outer, outer, inner), x);
}

template <class D>
HWY_INLINE Vec<D> erfc(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto two = Set(d, 2);
  const auto a = Abs(at_least(d, at_most(d, x, by_type<T>(10.4f, 27.4)), -6));
  const auto square = Mul(a, a);
  const auto bell = detail::exp_of_sum(d, Neg(square), Neg(product_minus(d, a, a, square)));
  const auto scaled = detail::scaled_tail(d, Mul(a, constant(d, std::numbers::sqrt2)));
  const auto tail = Mul(Mul(scaled, two), bell);
  const auto inner = Sub(Set(d, 1), MulAdd(x, polynomial(d, square, Coefficients<T>::kErf), x));
  return IfThenElse(Lt(a, constant(d, 0.5)), inner,
                    IfThenElse(Lt(x, Zero(d)), Sub(two, tail), tail));
}

template <class D>
HWY_INLINE Vec<D> erfinv(D d, Vec<D> x) {
  using C = Coefficients<TFromD<D>>;
  const auto one = Set(d, 1);
  const auto w = Neg(log(d, Mul(Sub(one, x), Add(one, x))));
  return Mul(x, IfThenElse(Eq(Abs(x), one), w, ratio(d, w, C::kErfinvP, C::kErfinvQ)));
}

template <class D>
HWY_INLINE Vec<D> gelu(D d, Vec<D> x) {
  if constexpr (kHasTables<D>) {
    constexpr float kStep = 11.0f / 64;  // As in kNormalTailPieces.
    // The table reaches to where the tail vanishes beside a positive x.
    const auto a = Abs(at_most(d, x, 31.48f * kStep));
    const auto rounded = MulAdd(a, Set(d, 1 / kStep), Set(d, kRounder<float>));
    const auto t = NegMulAdd(Sub(rounded, Set(d, kRounder<float>)), Set(d, kStep), a);
    const auto tail =
        piecewise_polynomial(d, t, bits_of(d, rounded), Coefficients<float>::kNormalTailPieces);
    const auto result = NegMulAdd(a, tail, at_least(d, x, -0.0f));
    const auto beyond = Ge(a, Set(d, 31.49f * kStep));
    if (HWY_LIKELY(AllFalse(d, beyond))) return result;
    return IfThenElse(beyond, detail::gelu_anywhere(d, x), result);
  } else {
    return detail::gelu_anywhere(d, x);
  }
}

// Phi(x) + x phi(x). Its values at x and -x add up to 1.
template <class D>
HWY_INLINE Vec<D> gelu_derivative(D d, Vec<D> x) {
  using T = TFromD<D>;
  const auto a = detail::tail_argument(d, x);
  const auto peak_density = constant(d, std::numbers::inv_sqrtpi / std::numbers::sqrt2);
  const auto factor = NegMulAdd(a, peak_density, detail::scaled_tail(d, a));
  const auto left = Mul(Mul(factor, detail::lifted_gaussian(d, a)), Set(d, detail::kUndoLift<T>));
  return IfThenElse(Gt(x, Zero(d)), Sub(Set(d, 1), left), left);
}

}  // namespace ferrule::impl::HWY_NAMESPACE::math
HWY_AFTER_NAMESPACE();

#endif
