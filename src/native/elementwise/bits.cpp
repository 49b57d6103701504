// The ops on the bits of integers.
#include "generated/bits.h"
#include "generated/binary.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/bits.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/formula-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr auto kLanes = static_cast<Lanes>(kIntegers | kBytes);
constexpr double kCycles = 0.4;

constexpr Formulas kAnd =
    formulas<2, kLanes>(kCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::And(a, b); });
constexpr Formulas kOr =
    formulas<2, kLanes>(kCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Or(a, b); });
constexpr Formulas kXor =
    formulas<2, kLanes>(kCycles, [](auto, auto a, auto b) HWY_ATTR { return hn::Xor(a, b); });

// With zeros shifted in, and zero for a count that is out of range.
template <bool kIsLeft, class D, class V>
HWY_INLINE V shifted(D d, V a, V count) {
  const hn::RebindToUnsigned<D> words;
  const V within = hn::And(count, hn::Set(d, 8 * sizeof(hn::TFromD<D>) - 1));
  auto bits = hn::BitCast(words, a);
  const auto places = hn::BitCast(words, within);
  if constexpr (sizeof(hn::TFromD<D>) == 1) {
    // Bytes have only shifts by one count for all lanes.
#pragma GCC unroll 3
    for (int step = 1; step < 8; step *= 2) {
      bits = hn::IfThenElse(
          hn::TestBit(places, hn::Set(words, static_cast<uint8_t>(step))),
          kIsLeft ? hn::ShiftLeftSame(bits, step) : hn::ShiftRightSame(bits, step), bits);
    }
  } else {
    bits = kIsLeft ? hn::Shl(bits, places) : hn::Shr(bits, places);
  }
  return hn::IfThenElseZero(hn::Eq(within, count), hn::BitCast(d, bits));
}

constexpr Formulas kLeftShift = formulas<2, kLanes>(
    kCycles, [](auto d, auto a, auto b) HWY_ATTR { return shifted<true>(d, a, b); });

constexpr Formulas kRightShift = formulas<2, kLanes>(kCycles, [](auto d, auto a, auto b) HWY_ATTR {
  const auto sign = hn::VecFromMask(d, hn::Lt(a, hn::Zero(d)));
  return hn::Xor(shifted<false>(d, hn::Xor(a, sign), b), sign);
});

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

// Any byte but zero is a true bool, so bools go to the logical op.
#define FERRULE_BITWISE(name, logical)                                                            \
  loops_kernel([](const Call& call) {                                                             \
    return call.dtype == DType::kBool ? (logical).loops(call)                                     \
                                      : loops_of(call, *FERRULE_FOR_ISA(call.context.isa, name)); \
  })

const Kernel native::bitwise_and = FERRULE_BITWISE(kAnd, native::logical_and);
const Kernel native::bitwise_or = FERRULE_BITWISE(kOr, native::logical_or);
const Kernel native::bitwise_xor = FERRULE_BITWISE(kXor, native::logical_xor);
const Kernel native::left_shift = FERRULE_FORMULAS(kLeftShift);
const Kernel native::right_shift = FERRULE_FORMULAS(kRightShift);

}  // namespace ferrule::impl
#endif
