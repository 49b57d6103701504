// The elementwise ops of one input.
#include "generated/activations.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/unary.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/formula-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr Formulas kRelu = formulas<1>(
    kCheapCycles,
    [](auto d, auto x) HWY_ATTR { return hn::IfThenZeroElse(hn::Le(x, hn::Zero(d)), x); },
    [](auto d, auto g, auto x) HWY_ATTR { return hn::IfThenZeroElse(hn::Le(x, hn::Zero(d)), g); });

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::relu = FERRULE_FORMULAS(kRelu);

}  // namespace ferrule::impl
#endif
