// The hyperbolic and inverse functions, and the rarer ones of two inputs. Cycles are those of AVX2.
#include "generated/binary.h"
#include "generated/unary.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/special.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/derivatives-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr Formulas kLog10 = formulas<1>(
    2, [](auto d, auto x) HWY_ATTR { return math::log10(d, x); }, DERIVATIVE(log10_back));

constexpr Formulas kSinh =
    formulas<1>(2, [](auto d, auto x) HWY_ATTR { return math::sinh(d, x); }, DERIVATIVE(sinh_back));

constexpr Formulas kCosh = formulas<1>(
    1.6, [](auto d, auto x) HWY_ATTR { return math::cosh(d, x); }, DERIVATIVE(cosh_back));

constexpr Formulas kArcsin = formulas<1>(
    2.5, [](auto d, auto x) HWY_ATTR { return math::arcsin(d, x); }, DERIVATIVE(arcsin_back));

constexpr Formulas kArccos = formulas<1>(
    2.5, [](auto d, auto x) HWY_ATTR { return math::arccos(d, x); }, DERIVATIVE(arccos_back));

constexpr Formulas kArcsinh = formulas<1>(
    3.5, [](auto d, auto x) HWY_ATTR { return math::arcsinh(d, x); }, DERIVATIVE(arcsinh_back));

constexpr Formulas kArccosh = formulas<1>(
    3, [](auto d, auto x) HWY_ATTR { return math::arccosh(d, x); }, DERIVATIVE(arccosh_back));

constexpr Formulas kArctanh = formulas<1>(
    2.6, [](auto d, auto x) HWY_ATTR { return math::arctanh(d, x); }, DERIVATIVE(arctanh_back));

constexpr Formulas kErfc =
    formulas<1>(3, [](auto d, auto x) HWY_ATTR { return math::erfc(d, x); }, DERIVATIVE(erfc_back));

constexpr Formulas kErfinv = formulas<1>(
    3, [](auto d, auto x) HWY_ATTR { return math::erfinv(d, x); }, DERIVATIVE(erfinv_back));

constexpr Formulas kArctan2 = formulas<2>(
    2.2, [](auto d, auto a, auto b) HWY_ATTR { return math::arctan2(d, a, b); },
    DERIVATIVE(arctan2_back_a), DERIVATIVE(arctan2_back_b));

constexpr Formulas kHypot = formulas<2>(
    1.2, [](auto d, auto a, auto b) HWY_ATTR { return math::hypot(d, a, b); },
    DERIVATIVE(hypot_back_a), DERIVATIVE(hypot_back_b));

constexpr Formulas kLogaddexp = formulas<2>(
    3.2,
    [](auto d, auto a, auto b) HWY_ATTR {
      const auto gap = hn::IfThenZeroElse(hn::Eq(a, b), hn::Sub(a, b));
      return hn::Add(hn::IfThenElse(hn::Gt(a, b), a, b), math::log1p(d, decay(d, gap)));
    },
    DERIVATIVE(logaddexp_back_a), DERIVATIVE(logaddexp_back_b));

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::log10 = FERRULE_FORMULAS(kLog10);
const Kernel native::sinh = FERRULE_FORMULAS(kSinh);
const Kernel native::cosh = FERRULE_FORMULAS(kCosh);
const Kernel native::arcsin = FERRULE_FORMULAS(kArcsin);
const Kernel native::arccos = FERRULE_FORMULAS(kArccos);
const Kernel native::arcsinh = FERRULE_FORMULAS(kArcsinh);
const Kernel native::arccosh = FERRULE_FORMULAS(kArccosh);
const Kernel native::arctanh = FERRULE_FORMULAS(kArctanh);
const Kernel native::erfc = FERRULE_FORMULAS(kErfc);
const Kernel native::erfinv = FERRULE_FORMULAS(kErfinv);
const Kernel native::arctan2 = FERRULE_FORMULAS(kArctan2);
const Kernel native::hypot = FERRULE_FORMULAS(kHypot);
const Kernel native::logaddexp = FERRULE_FORMULAS(kLogaddexp);

}  // namespace ferrule::impl
#endif
