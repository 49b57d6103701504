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
  return hn::IfThenElse(hn::Gt(x, zero), all(d, 1),
                        hn::IfThenElse(hn::Lt(x, zero), all(d, -1), hn::Add(x, zero)));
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
