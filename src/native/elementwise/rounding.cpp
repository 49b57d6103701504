// Whole numbers, remainders, and the ops that look at how a float is made.
#include "generated/rounding.h"
#include "generated/unary.h"
#include "native/elementwise/formula.h"
#include "native/movement/copy.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/rounding.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/derivatives-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

enum class Toward : uint8_t { kBelow, kAbove, kZero, kNearest };

template <Toward kWay, class D, class V>
HWY_INLINE V whole(D d, V x) {
  if constexpr (HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128) {
    // There Highway goes through integers.
    const V a = kWay == Toward::kZero ? hn::Abs(x) : kWay == Toward::kAbove ? hn::Neg(x) : x;
    V nearest = hn::IfThenElse(hn::IsInf(a), a, hn::Sub(a, math::offset_from_integer(d, a)));
    if (kWay != Toward::kNearest)
      nearest = hn::Sub(nearest, hn::IfThenElseZero(hn::Gt(nearest, a), all(d, 1)));
    return hn::CopySign(nearest, x);
  } else if constexpr (kWay == Toward::kBelow) {
    return hn::Floor(x);
  } else if constexpr (kWay == Toward::kAbove) {
    return hn::Ceil(x);
  } else {
    return kWay == Toward::kZero ? hn::Trunc(x) : hn::Round(x);
  }
}

// Of an op that costs no more than moving its operands, and is too rare to be worth unrolling.
constexpr double kLight = 0.4;

constexpr Formulas kPositive =
    formulas<1, kNumbers>(kLight, [](auto, auto x) HWY_ATTR { return x; });

template <Toward kWay>
constexpr Formulas rounding() {
  Formulas made = formulas<1>(kLight, [](auto d, auto x) HWY_ATTR { return whole<kWay>(d, x); });
  made.value.int32 = kPositive.value.int32;
  made.value.int64 = kPositive.value.int64;
  made.value.uint8 = kPositive.value.uint8;
  return made;
}

constexpr Formulas kFloor = rounding<Toward::kBelow>();
constexpr Formulas kCeil = rounding<Toward::kAbove>();
constexpr Formulas kTrunc = rounding<Toward::kZero>();
constexpr Formulas kRint = rounding<Toward::kNearest>();

constexpr Formulas kFloorDivide = formulas<2, kWideNumbers>(
    1.5, [](auto d, auto a, auto b) HWY_ATTR { return divided_down<false>(d, a, b); });

constexpr Formulas kRemainder = formulas<2, kWideNumbers>(
    1.5, [](auto d, auto a, auto b) HWY_ATTR { return divided_down<true>(d, a, b); },
    DERIVATIVE(same_back), DERIVATIVE(remainder_back_b));

constexpr Formulas kIsnan = formulas<1>(kLight, [](auto, auto x) HWY_ATTR { return is_nan(x); });

constexpr Formulas kIsinf = formulas<1>(kLight, [](auto, auto x) HWY_ATTR { return hn::IsInf(x); });

constexpr Formulas kIsfinite =
    formulas<1>(kLight, [](auto, auto x) HWY_ATTR { return hn::IsFinite(x); });

constexpr Formulas kSignbit = formulas<1, kWideNumbers>(kLight, [](auto d, auto x) HWY_ATTR {
  const hn::RebindToSigned<decltype(d)> integers;
  return hn::RebindMask(d, hn::Lt(hn::BitCast(integers, x), hn::Zero(integers)));
});

constexpr Formulas kCopysign = formulas<2>(
    kLight, [](auto, auto a, auto b) HWY_ATTR { return hn::CopySign(a, b); },
    DERIVATIVE(copysign_back));

// The bits of a magnitude count its steps from zero.
constexpr Formulas kNextafter = formulas<2>(
    0.6,
    [](auto d, auto a, auto b) HWY_ATTR {
      const hn::RebindToUnsigned<decltype(d)> words;
      const auto from = hn::IfThenElse(hn::Eq(a, hn::Zero(d)), hn::And(b, hn::SignBit(d)), a);
      const auto grows = hn::Gt(hn::Xor(b, hn::And(from, hn::SignBit(d))), hn::Abs(from));
      const auto bits = hn::BitCast(words, from);
      const auto next = hn::IfThenElse(grows, hn::BitCast(d, hn::Add(bits, hn::Set(words, 1))),
                                       hn::BitCast(d, hn::Sub(bits, hn::Set(words, 1))));
      return hn::IfThenElse(hn::Or(is_nan(a), is_nan(b)), hn::Add(a, b),
                            hn::IfThenElse(hn::Eq(a, b), b, next));
    },
    DERIVATIVE(same_back));

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

// Where there are no loops, the dtype alone gives the answer.
template <int kAnswer, class Choose>
constexpr Kernel predicate_kernel(Choose) {
  return formula_kernel(
      [](const Call& call) {
        const Loops loops = Choose()(call);
        loops.formula == nullptr
            ? copy_view(call.context, scalar(DType::kBool, kAnswer), call.result)
            : run_loops(call, loops, call.operands());
      },
      Choose());
}

}  // namespace

#define FERRULE_PREDICATE(name, varies, otherwise)                                        \
  predicate_kernel<otherwise>([](const Call& call) {                                      \
    return (varies) ? loops_of(call, *FERRULE_FOR_ISA(call.context.isa, name)) : Loops(); \
  })

const Kernel native::positive = FERRULE_FORMULAS(kPositive);
const Kernel native::floor = FERRULE_FORMULAS(kFloor);
const Kernel native::ceil = FERRULE_FORMULAS(kCeil);
const Kernel native::trunc = FERRULE_FORMULAS(kTrunc);
const Kernel native::rint = FERRULE_FORMULAS(kRint);
const Kernel native::floor_divide = FERRULE_FORMULAS(kFloorDivide);
const Kernel native::remainder = FERRULE_FORMULAS(kRemainder);
const Kernel native::isnan = FERRULE_PREDICATE(kIsnan, is_floating(call.dtype), 0);
const Kernel native::isinf = FERRULE_PREDICATE(kIsinf, is_floating(call.dtype), 0);
const Kernel native::isfinite = FERRULE_PREDICATE(kIsfinite, is_floating(call.dtype), 1);
const Kernel native::signbit = FERRULE_PREDICATE(kSignbit, item_bytes(call.dtype) > 1, 0);
const Kernel native::copysign = FERRULE_FORMULAS(kCopysign);
const Kernel native::nextafter = FERRULE_FORMULAS(kNextafter);

}  // namespace ferrule::impl
#endif
