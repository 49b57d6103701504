// The elementwise functions of one input. Cycles are those of AVX2.
#include "generated/unary.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/unary.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/formula-inl.h"
#include "native/math/erf-inl.h"
#include "native/math/gamma-inl.h"
#include "native/math/trig-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class D, class V>
HWY_INLINE V sign_of(D d, V x) {
  const V zero = hn::Zero(d);
  return hn::IfThenElse(hn::Gt(x, zero), all(d, 1),
                        hn::IfThenElse(hn::Lt(x, zero), all(d, -1), hn::Add(x, zero)));
}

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
  } else {
    return hn::IfThenElse(hn::Lt(x, hn::Zero(d)), negated(d, x), x);
  }
}

constexpr Formulas kNegative =
    formulas<1, kNumbers>(kCheapCycles, [](auto d, auto x) HWY_ATTR { return negated(d, x); });

constexpr Formulas kAbs = formulas<1, kNumbers>(
    kCheapCycles, [](auto d, auto x) HWY_ATTR { return magnitude(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR { return hn::Mul(g, sign_of(d, x)); });

constexpr Formulas kSign =
    formulas<1, kNumbers>(kCheapCycles, [](auto d, auto x) HWY_ATTR { return sign_of(d, x); });

constexpr Formulas kSquare = formulas<1, kNumbers>(
    kCheapCycles, [](auto d, auto x) HWY_ATTR { return times(d, x, x); },
    [](auto, auto g, auto x) HWY_ATTR { return hn::Mul(g, hn::Add(x, x)); });

constexpr Formulas kSqrt = formulas<1>(
    0.8, [](auto, auto x) HWY_ATTR { return hn::Sqrt(x); },
    [](auto d, auto g, auto x) HWY_ATTR { return hn::Div(g, hn::Mul(all(d, 2), hn::Sqrt(x))); });

constexpr Formulas kRsqrt = formulas<1>(
    1.4, [](auto d, auto x) HWY_ATTR { return hn::Div(all(d, 1), hn::Sqrt(x)); },
    [](auto d, auto g, auto x)
        HWY_ATTR { return hn::Div(hn::Div(g, hn::Mul(all(d, -2), hn::Sqrt(x))), x); });

constexpr Formulas kReciprocal = formulas<1>(
    0.7, [](auto d, auto x) HWY_ATTR { return hn::Div(all(d, 1), x); },
    [](auto, auto g, auto x) HWY_ATTR { return hn::Neg(hn::Div(hn::Div(g, x), x)); });

constexpr auto kTimesExp = [](auto d, auto g, auto x)
                               HWY_ATTR { return hn::Mul(g, math::exp(d, x)); };

constexpr Formulas kExp =
    formulas<1>(1, [](auto d, auto x) HWY_ATTR { return math::exp(d, x); }, kTimesExp);

constexpr Formulas kExpm1 =
    formulas<1>(1.3, [](auto d, auto x) HWY_ATTR { return math::expm1(d, x); }, kTimesExp);

constexpr Formulas kLog = formulas<1>(
    1.7, [](auto d, auto x) HWY_ATTR { return math::log(d, x); },
    [](auto, auto g, auto x) HWY_ATTR { return hn::Div(g, x); });

constexpr Formulas kLog2 = formulas<1>(
    1.7, [](auto d, auto x) HWY_ATTR { return math::log2(d, x); },
    [](auto d, auto g, auto x)
        HWY_ATTR { return hn::Mul(hn::Div(g, x), all(d, std::numbers::log2e)); });

constexpr Formulas kLog1p = formulas<1>(
    2, [](auto d, auto x) HWY_ATTR { return math::log1p(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR { return hn::Div(g, hn::Add(all(d, 1), x)); });

constexpr Formulas kSin = formulas<1>(
    1.5, [](auto d, auto x) HWY_ATTR { return math::sin(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR { return hn::Mul(g, math::cos(d, x)); });

constexpr Formulas kCos = formulas<1>(
    1.5, [](auto d, auto x) HWY_ATTR { return math::cos(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR { return hn::Mul(hn::Neg(g), math::sin(d, x)); });

constexpr Formulas kTan = formulas<1>(
    2, [](auto d, auto x) HWY_ATTR { return math::tan(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR {
      const auto t = math::tan(d, x);
      return hn::Mul(g, hn::MulAdd(t, t, all(d, 1)));
    });

constexpr Formulas kArctan = formulas<1>(
    1.7, [](auto d, auto x) HWY_ATTR { return math::arctan(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR {
      const auto divisor = hn::MulAdd(x, x, all(d, 1));
      const auto fits = hn::IsFinite(divisor);
      if (hn::AllTrue(d, fits)) return hn::Div(g, divisor);
      return hn::IfThenElse(fits, hn::Div(g, divisor), hn::Div(hn::Div(g, x), x));
    });

constexpr Formulas kErf = formulas<1>(
    2.5, [](auto d, auto x) HWY_ATTR { return math::erf(d, x); },
    [](auto d, auto g, auto x) HWY_ATTR {
      const auto bell = math::exp_of_nonpositive(d, hn::Mul(hn::Neg(x), x));
      return hn::Mul(g, hn::Mul(all(d, 2 * std::numbers::inv_sqrtpi), bell));
    });

// Out of line, since three ops and their derivatives use these.
template <class V>
HWY_NOINLINE V digamma(V x) {
  return math::digamma(hn::DFromV<V>(), x);
}

template <class V>
HWY_NOINLINE V polygamma(V x, double n) {
  return n == 0 ? digamma(x) : math::polygamma(hn::DFromV<V>(), x, static_cast<int64_t>(n));
}

constexpr Formulas kLgamma = formulas<1>(
    5, [](auto d, auto x) HWY_ATTR { return math::lgamma(d, x); },
    [](auto, auto g, auto x) HWY_ATTR { return hn::Mul(g, digamma(x)); });

constexpr Formulas kDigamma = formulas<1>(
    5, [](auto, auto x) HWY_ATTR { return digamma(x); },
    [](auto, auto g, auto x) HWY_ATTR { return hn::Mul(g, polygamma(x, 1)); });

constexpr Formulas kPolygamma = formulas<1>(
    20, [](auto, auto x, Constants n) HWY_ATTR { return polygamma(x, n[0]); },
    [](auto, auto g, auto x, Constants n) HWY_ATTR { return hn::Mul(g, polygamma(x, n[0] + 1)); });

constexpr Formulas kLogicalNot = formulas<1, kAllLanes>(
    kCheapCycles, [](auto d, auto x) HWY_ATTR { return hn::Eq(x, hn::Zero(d)); });

constexpr Formulas kNanToNum = formulas<1, kNumbers>(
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
    [](auto, auto g, auto x) HWY_ATTR { return hn::IfThenElseZero(hn::IsFinite(x), g); });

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
