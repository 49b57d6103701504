// The activations, tanh among them. Cycles are those of AVX2.
#include "native/elementwise/activations.h"

#include "generated/activations.h"
#include "generated/unary.h"
#include "native/targets.h"
#include "ops/elementwise/activations.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/activations.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/derivatives-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr Formulas kRelu = formulas<1>(
    kCheapCycles,
    [](auto d, auto x) HWY_ATTR { return hn::IfThenZeroElse(hn::Le(x, hn::Zero(d)), x); },
    DERIVATIVE(relu_back));

// `value`, times the slope unless x is positive.
template <class D, class V>
HWY_INLINE V leaked(D d, V x, V value, V slope) {
  return hn::IfThenElse(hn::Gt(x, hn::Zero(d)), value, hn::Mul(value, slope));
}

constexpr Formulas kLeakyRelu = formulas<1>(
    kCheapCycles,
    [](auto d, auto x, Constants slope) HWY_ATTR { return leaked(d, x, x, all(d, slope[0])); },
    DERIVATIVE(leaky_back));

constexpr Formulas kPrelu = formulas<2>(
    kCheapCycles, [](auto d, auto x, auto slope) HWY_ATTR { return leaked(d, x, x, slope); },
    DERIVATIVE(leaky_back), DERIVATIVE(leaky_back_slope));

constexpr Formulas kSigmoid = formulas<1>(
    1.5, [](auto d, auto x) HWY_ATTR { return math::sigmoid(d, x); }, DERIVATIVE(sigmoid_back));

// x * sigmoid(z).
template <class D, class V>
HWY_INLINE V gated(D d, V x, V z) {
  return hn::Mul(math::at_least(d, x, -kFar), math::sigmoid(d, z));
}

constexpr Formulas kSilu =
    formulas<1>(1.6, [](auto d, auto x) HWY_ATTR { return gated(d, x, x); }, DERIVATIVE(silu_back));

// The constants are beta and the threshold.
constexpr Formulas kSoftplus = formulas<1>(
    3.5,
    [](auto d, auto x, Constants c) HWY_ATTR {
      const auto z = hn::Mul(x, all(d, c[0]));
      const auto bend = math::log1p(d, decay(d, z));
      return hn::IfThenElse(hn::Gt(z, all(d, c[1])), x,
                            hn::Div(hn::Add(math::at_least(d, z, 0), bend), all(d, c[0])));
    },
    DERIVATIVE(softplus_back));

constexpr Formulas kGelu = formulas<1>(
    2.5, [](auto d, auto x) HWY_ATTR { return math::gelu(d, x); }, DERIVATIVE(exact_gelu_back));

constexpr Formulas kGeluByTanh = formulas<1>(
    1.8, [](auto d, auto x) HWY_ATTR { return gated(d, x, logit_of_gelu(d, x)); },
    DERIVATIVE(tanh_gelu_back));

constexpr Formulas kElu = formulas<1>(
    1.5,
    [](auto d, auto x, Constants alpha) HWY_ATTR {
      return hn::IfThenElse(hn::Gt(x, hn::Zero(d)), x,
                            hn::Mul(all(d, alpha[0]), math::expm1(d, x)));
    },
    DERIVATIVE(elu_back));

constexpr Formulas kMish = formulas<1>(
    1.8,
    [](auto d, auto x)
        HWY_ATTR { return hn::Mul(math::at_least(d, x, -kFar), mish_gate<false>(d, x)); },
    DERIVATIVE(mish_back));

template <class D, class V>
HWY_INLINE V ramp(D d, V x) {
  return math::at_most(d, hn::Mul(math::at_least(d, hn::Add(x, all(d, 3)), 0), all(d, 1.0 / 6)), 1);
}

constexpr Formulas kHardsigmoid = formulas<1>(
    0.5, [](auto d, auto x) HWY_ATTR { return ramp(d, x); }, DERIVATIVE(hardsigmoid_back));

constexpr Formulas kHardswish = formulas<1>(
    0.5, [](auto d, auto x) HWY_ATTR { return hn::Mul(math::at_least(d, x, -kFar), ramp(d, x)); },
    DERIVATIVE(hardswish_back));

constexpr Formulas kTanh = formulas<1>(
    1.4, [](auto d, auto x) HWY_ATTR { return math::tanh(d, x); }, DERIVATIVE(tanh_back));

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Formula& activation_formula(Isa isa, std::string_view name) {
  if (name == "relu") return FERRULE_FOR_ISA(isa, kRelu)->value;
  if (name == "gelu") return FERRULE_FOR_ISA(isa, kGelu)->value;
  if (name == "silu") return FERRULE_FOR_ISA(isa, kSilu)->value;
  return (name == "tanh" ? FERRULE_FOR_ISA(isa, kTanh) : FERRULE_FOR_ISA(isa, kSigmoid))->value;
}

const Kernel native::relu = FERRULE_FORMULAS(kRelu);
const Kernel native::leaky_relu = FERRULE_FORMULAS(kLeakyRelu);
const Kernel native::sigmoid = FERRULE_FORMULAS(kSigmoid);
const Kernel native::silu = FERRULE_FORMULAS(kSilu);
const Kernel native::softplus = FERRULE_FORMULAS(kSoftplus);
const Kernel native::tanh = FERRULE_FORMULAS(kTanh);
const Kernel native::elu = FERRULE_FORMULAS(kElu);
const Kernel native::mish = FERRULE_FORMULAS(kMish);
const Kernel native::hardsigmoid = FERRULE_FORMULAS(kHardsigmoid);
const Kernel native::hardswish = FERRULE_FORMULAS(kHardswish);
const Kernel native::prelu = formula_kernel([](const Call& call) {
  run_formulas(call, *FERRULE_FOR_ISA(call.context.isa, kPrelu), prelu_inputs(call));
});
const Kernel native::gelu = loops_kernel([](const Call& call) {
  const Isa isa = call.context.isa;
  const bool is_exact = call.params.as<GeluParams>().approximate == "none";
  return loops_of(call,
                  is_exact ? *FERRULE_FOR_ISA(isa, kGelu) : *FERRULE_FOR_ISA(isa, kGeluByTanh));
});

}  // namespace ferrule::impl
#endif
