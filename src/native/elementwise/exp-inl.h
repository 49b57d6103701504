#if defined(FERRULE_NATIVE_ELEMENTWISE_EXP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_ELEMENTWISE_EXP_INL_H_
#undef FERRULE_NATIVE_ELEMENTWISE_EXP_INL_H_
#else
#define FERRULE_NATIVE_ELEMENTWISE_EXP_INL_H_
#endif

#include "native/simd-inl.h"

// It needs highway.h before it.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

// The exponential of lanes that are at most zero; others, and NaN, give some number up to one.
template <class D>
HWY_INLINE hn::Vec<D> exp_of_nonpositive(D d, hn::Vec<D> x) {
  // Below this the exponential is zero, and Highway's must not convert such a value to an integer.
  const auto floor = hn::Set(d, -2000);
  return hn::Exp(d, hn::Min(hn::IfThenElse(hn::Gt(x, floor), x, floor), hn::Zero(d)));
}

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
