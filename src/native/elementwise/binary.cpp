// The elementwise ops of two and three inputs.
#include "ops/elementwise/binary.h"

#include "generated/binary.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/binary.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/derivatives-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr Formulas kAdd = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Add(a, b); });

constexpr Formulas kSubtract = formulas<2, kNumbers>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });

constexpr Formulas kMultiply = formulas<2, kAllLanes>(
    kCheapCycles, [](auto d, auto a, auto b) HWY_ATTR { return times(d, a, b); },
    DERIVATIVE(multiply_back_a), DERIVATIVE(multiply_back_b));

constexpr Formulas kDivide = formulas<2>(
    0.8, [](auto, auto a, auto b) HWY_ATTR { return hn::Div(a, b); }, DERIVATIVE(divide_back_a),
    DERIVATIVE(divide_back_b));

constexpr Formulas kPower = formulas<2, kWideNumbers>(
    6, [](auto, auto a, auto b) HWY_ATTR { return power(a, b); }, DERIVATIVE(power_back_a),
    DERIVATIVE(power_back_b));

// The exponents whose power, and the one below, take a few multiplications or a root.
constexpr bool is_simple(double n) { return n == 2 || n == 3 || n == -1 || n == 0.5 || n == -0.5; }

template <class D, class V, class T>
HWY_INLINE V simple_power(D d, V x, T n) {
  if (n == 2) return hn::Mul(x, x);
  if (n == 1) return x;
  if (n == 3) return hn::Mul(hn::Mul(x, x), x);
  if (n == -1) return hn::Div(all(d, 1), x);
  if (n == -2) return hn::Div(hn::Div(all(d, 1), x), x);
  // Unlike sqrt, pow ignores the sign of zero and of infinity.
  x = hn::IfThenElse(hn::Or(hn::IsInf(x), hn::Eq(x, hn::Zero(d))), hn::Abs(x), x);
  if (n == T{0.5}) return hn::Sqrt(x);
  const V inverse = hn::Div(all(d, 1), hn::Sqrt(x));
  return n == T{-0.5} ? inverse : hn::Div(inverse, x);
}

struct SimplePowerBack {
  static constexpr bool may_overflow() { return true; }

  template <class D, class V>
  static HWY_INLINE V on(D d, const Constants& constants, V g, V a, V b) {
    const auto n = hn::GetLane(b);
    if (!is_simple(n)) return DERIVATIVE(power_back_a).on(d, constants, g, a, b);
    return hn::Mul(g, hn::Mul(b, simple_power(d, a, n - 1)));
  }
};

// For one exponent in all lanes.
constexpr Formulas kPowerToNumber = formulas<2>(
    2,
    [](auto d, auto a, auto b) HWY_ATTR {
      const auto n = hn::GetLane(b);
      return is_simple(n) ? simple_power(d, a, n) : power(a, b);
    },
    SimplePowerBack());

// `a` where the mask says so or it is NaN.
template <class M, class V>
HWY_INLINE V first_if(M mask, V a, V b) {
  if constexpr (std::is_floating_point_v<hn::TFromV<V>>) mask = hn::Or(mask, is_nan(a));
  return hn::IfThenElse(mask, a, b);
}

constexpr Formulas kMaximum = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return first_if(hn::Gt(a, b), a, b); },
    DERIVATIVE(larger_back_a), DERIVATIVE(larger_back_b));

constexpr Formulas kMinimum = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return first_if(hn::Lt(a, b), a, b); },
    DERIVATIVE(larger_back_b), DERIVATIVE(larger_back_a));

constexpr Formulas kClip = formulas<3, kAllLanes>(
    kCheapCycles,
    [](auto, auto a, auto low, auto high) HWY_ATTR {
      const auto raised = first_if(hn::Gt(a, low), a, low);
      return first_if(hn::Lt(raised, high), raised, high);
    },
    DERIVATIVE(clip_back_a), DERIVATIVE(clip_back_low), DERIVATIVE(clip_back_high));

constexpr Formulas kWhere =
    formulas<3, kAllLanes>(kCheapCycles, [](auto d, auto condition, auto x, auto y) HWY_ATTR {
      return hn::IfThenElse(hn::Eq(condition, hn::Zero(d)), y, x);
    });

constexpr Formulas kWhereMatches =
    formulas<3>(kCheapCycles, [](auto, auto x, auto extreme, auto share) HWY_ATTR {
      return hn::IfThenElseZero(hn::Or(hn::Eq(x, extreme), is_nan(x)), share);
    });

constexpr Formulas kWherePositive =
    formulas<3>(kCheapCycles, [](auto d, auto p, auto x, auto y) HWY_ATTR {
      return hn::IfThenElse(hn::Gt(p, hn::Zero(d)), x, y);
    });

constexpr Formulas kEqual = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Eq(a, b); });

constexpr Formulas kNotEqual = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Not(hn::Eq(a, b)); });

constexpr Formulas kLess = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Lt(a, b); });

constexpr Formulas kLessEqual = formulas<2, kAllLanes>(
    kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Or(hn::Lt(a, b), hn::Eq(a, b)); });

constexpr Formulas kAnd =
    formulas<2, kTruths>(kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::And(a, b); });

constexpr Formulas kOr =
    formulas<2, kTruths>(kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Or(a, b); });

constexpr Formulas kXor =
    formulas<2, kTruths>(kCheapCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Xor(a, b); });

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
// The same comparison with its inputs swapped, and a formula on what is true.
#define FERRULE_SWAPPED(name)                                                                  \
  loops_kernel([](const Call& call) {                                                          \
    return Loops{&FERRULE_FOR_ISA(call.context.isa, name)->value, call.inputs[0].dtype, true}; \
  })
#define FERRULE_LOGICAL(name)                                                    \
  loops_kernel([](const Call& call) {                                            \
    return Loops{&FERRULE_FOR_ISA(call.context.isa, name)->value, DType::kBool}; \
  })

namespace ferrule::impl {

const Kernel native::add = FERRULE_FORMULAS(kAdd);
const Kernel native::subtract = FERRULE_FORMULAS(kSubtract);
const Kernel native::multiply = FERRULE_FORMULAS(kMultiply);
const Kernel native::divide = FERRULE_FORMULAS(kDivide);
const Kernel native::power = loops_kernel([](const Call& call) {
  const Isa isa = call.context.isa;
  return is_floating(call.dtype) && call.inputs[1].size() == 1 && call.op.operand < 1
             ? loops_of(call, *FERRULE_FOR_ISA(isa, kPowerToNumber))
             : loops_of(call, *FERRULE_FOR_ISA(isa, kPower));
});
const Kernel native::maximum = FERRULE_FORMULAS(kMaximum);
const Kernel native::minimum = FERRULE_FORMULAS(kMinimum);
const Kernel native::where = FERRULE_FORMULAS(kWhere);
const Kernel native::where_matches = FERRULE_FORMULAS(kWhereMatches);
const Kernel native::where_positive = FERRULE_FORMULAS(kWherePositive);
const Kernel native::equal = FERRULE_FORMULAS(kEqual);
const Kernel native::not_equal = FERRULE_FORMULAS(kNotEqual);
const Kernel native::less = FERRULE_FORMULAS(kLess);
const Kernel native::less_equal = FERRULE_FORMULAS(kLessEqual);
const Kernel native::greater = FERRULE_SWAPPED(kLess);
const Kernel native::greater_equal = FERRULE_SWAPPED(kLessEqual);
const Kernel native::logical_and = FERRULE_LOGICAL(kAnd);
const Kernel native::logical_or = FERRULE_LOGICAL(kOr);
const Kernel native::logical_xor = FERRULE_LOGICAL(kXor);
const Kernel native::clip = formula_kernel(
    [](const Call& call) {
      run_formulas(call, *FERRULE_FOR_ISA(call.context.isa, kClip), ClipInputs(call).views);
    },
    [](const Call& call) {
      return call.is_given(1) && call.is_given(2)
                 ? loops_of(call, *FERRULE_FOR_ISA(call.context.isa, kClip))
                 : Loops();
    });

}  // namespace ferrule::impl
#endif
