// The elementwise functions of one input. Cycles are those of AVX2.
#include "generated/unary.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/unary.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/derivatives-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class D, class V>
HWY_INLINE V negated(D d, V x) {
  if constexpr (std::is_floating_point_v<hn::TFromD<D>>) {
    return hn::Neg(x);
  } else {
    return hn::Sub(hn::Zero(d), x);
  }
}

template <class D, class V>
HWY_INLINE V magnitude(D d, V x) {
  if constexpr (std::is_floating_point_v<hn::TFromD<D>>) {
    return hn::Abs(x);
  } else if constexpr (std::is_unsigned_v<hn::TFromD<D>>) {
    return x;
  } else {
    return hn::IfThenElse(hn::Lt(x, hn::Zero(d)), negated(d, x), x);
  }
}

constexpr Formulas kNegative =
    formulas<1, kNumbers>(kCheapCycles, [](auto d, auto x) HWY_ATTR { return negated(d, x); });

constexpr Formulas kAbs = formulas<1, kAllLanes>(
    kCheapCycles, [](auto d, auto x) HWY_ATTR { return magnitude(d, x); }, DERIVATIVE(abs_back));

constexpr Formulas kSign =
    formulas<1, kNumbers>(kCheapCycles, [](auto d, auto x) HWY_ATTR { return sign(d, x); });

constexpr Formulas kSquare = formulas<1, kNumbers>(
    kCheapCycles, [](auto d, auto x) HWY_ATTR { return times(d, x, x); }, DERIVATIVE(square_back));

constexpr Formulas kSqrt =
    formulas<1>(0.8, [](auto, auto x) HWY_ATTR { return hn::Sqrt(x); }, DERIVATIVE(sqrt_back));

constexpr Formulas kRsqrt = formulas<1>(
    1.4, [](auto d, auto x) HWY_ATTR { return hn::Div(all(d, 1), hn::Sqrt(x)); },
    DERIVATIVE(rsqrt_back));

constexpr Formulas kReciprocal = formulas<1>(
    0.7, [](auto d, auto x) HWY_ATTR { return hn::Div(all(d, 1), x); },
    DERIVATIVE(reciprocal_back));

constexpr Formulas kExp =
    formulas<1>(1, [](auto d, auto x) HWY_ATTR { return math::exp(d, x); }, DERIVATIVE(exp_back));

constexpr Formulas kExpm1 = formulas<1>(
    1.3, [](auto d, auto x) HWY_ATTR { return math::expm1(d, x); }, DERIVATIVE(expm1_back));

constexpr Formulas kLog =
    formulas<1>(1.7, [](auto d, auto x) HWY_ATTR { return math::log(d, x); }, DERIVATIVE(log_back));

constexpr Formulas kLog2 = formulas<1>(
    1.7, [](auto d, auto x) HWY_ATTR { return math::log2(d, x); }, DERIVATIVE(log2_back));

constexpr Formulas kLog1p = formulas<1>(
    2, [](auto d, auto x) HWY_ATTR { return math::log1p(d, x); }, DERIVATIVE(log1p_back));

constexpr Formulas kSin =
    formulas<1>(1.5, [](auto d, auto x) HWY_ATTR { return math::sin(d, x); }, DERIVATIVE(sin_back));

constexpr Formulas kCos =
    formulas<1>(1.5, [](auto d, auto x) HWY_ATTR { return math::cos(d, x); }, DERIVATIVE(cos_back));

constexpr Formulas kTan =
    formulas<1>(2, [](auto d, auto x) HWY_ATTR { return math::tan(d, x); }, DERIVATIVE(tan_back));

constexpr Formulas kArctan = formulas<1>(
    1.7, [](auto d, auto x) HWY_ATTR { return math::arctan(d, x); }, DERIVATIVE(arctan_back));

constexpr Formulas kErf =
    formulas<1>(2.5, [](auto d, auto x) HWY_ATTR { return math::erf(d, x); }, DERIVATIVE(erf_back));

constexpr Formulas kLgamma = formulas<1>(
    5, [](auto d, auto x) HWY_ATTR { return math::lgamma(d, x); }, DERIVATIVE(lgamma_back));

constexpr Formulas kDigamma =
    formulas<1>(5, [](auto, auto x) HWY_ATTR { return digamma(x); }, DERIVATIVE(digamma_back));

constexpr Formulas kPolygamma = formulas<1>(
    20, [](auto, auto x, Constants n) HWY_ATTR { return polygamma(x, n[0]); },
    DERIVATIVE(polygamma_back));

constexpr Formulas kLogicalNot = formulas<1, kAllLanes>(
    kCheapCycles, [](auto d, auto x) HWY_ATTR { return hn::Eq(x, hn::Zero(d)); });

constexpr Formulas kNanToNum = formulas<1, kAllLanes>(
    kCheapCycles,
    [](auto d, auto x, [[maybe_unused]] Constants numbers) HWY_ATTR {
      if constexpr (std::is_floating_point_v<hn::TFromD<decltype(d)>>) {
        const auto limit =
            hn::IfThenElse(hn::Gt(x, hn::Zero(d)), all(d, numbers[1]), all(d, numbers[2]));
        x = hn::IfThenElse(hn::IsFinite(x), x,
                           hn::IfThenElse(is_nan(x), all(d, numbers[0]), limit));
      }
      return x;
    },
    DERIVATIVE(nan_to_num_back));

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::negative = FERRULE_FORMULAS(kNegative);
const Kernel native::abs = FERRULE_FORMULAS(kAbs);
const Kernel native::sign = FERRULE_FORMULAS(kSign);
const Kernel native::square = FERRULE_FORMULAS(kSquare);
const Kernel native::sqrt = FERRULE_FORMULAS(kSqrt);
const Kernel native::rsqrt = FERRULE_FORMULAS(kRsqrt);
const Kernel native::reciprocal = FERRULE_FORMULAS(kReciprocal);
const Kernel native::exp = FERRULE_FORMULAS(kExp);
const Kernel native::expm1 = FERRULE_FORMULAS(kExpm1);
const Kernel native::log = FERRULE_FORMULAS(kLog);
const Kernel native::log2 = FERRULE_FORMULAS(kLog2);
const Kernel native::log1p = FERRULE_FORMULAS(kLog1p);
const Kernel native::sin = FERRULE_FORMULAS(kSin);
const Kernel native::cos = FERRULE_FORMULAS(kCos);
const Kernel native::tan = FERRULE_FORMULAS(kTan);
const Kernel native::arctan = FERRULE_FORMULAS(kArctan);
const Kernel native::erf = FERRULE_FORMULAS(kErf);
const Kernel native::lgamma = FERRULE_FORMULAS(kLgamma);
const Kernel native::digamma = FERRULE_FORMULAS(kDigamma);
const Kernel native::polygamma = FERRULE_FORMULAS(kPolygamma);
const Kernel native::logical_not = FERRULE_FORMULAS(kLogicalNot);
const Kernel native::nan_to_num = FERRULE_FORMULAS(kNanToNum);

}  // namespace ferrule::impl
#endif
