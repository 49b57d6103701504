// Conversions are plain loops that the compiler turns into vector code: once for each instruction
// set where the engines rely on them, and otherwise for the baseline alone.
#include "core/cast.h"
#include "native/movement/movers.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/movement/converters.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class From, class To>
constexpr bool kGoesThroughFloat =
    (kIsHalf<From> && std::is_same_v<To, double>) || (std::is_same_v<From, double> && kIsHalf<To>);

template <class From, class To>
void convert(const void* source, void* target, int64_t count) {
  const From* HWY_RESTRICT from = static_cast<const From*>(source);
  To* HWY_RESTRICT to = static_cast<To*>(target);
  int64_t i = 0;
  if constexpr (kGoesThroughFloat<From, To>) {
    constexpr int64_t kPiece = 256;
    alignas(64) float singles[kPiece];
    for (; i < count; i += kPiece) {
      const int64_t size = std::min(kPiece, count - i);
      if constexpr (kIsHalf<From>) {
        convert<From, float>(from + i, singles, size);
      } else {
        for (int64_t j = 0; j < size; ++j) singles[j] = rounded_to_odd(from[i + j]);
      }
      convert<float, To>(singles, to + i, size);
    }
  }
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // These sets have instructions for float16. Highway's stand-ins on the others lose infinity and
  // NaN.
  const Tag<float> d;
  const hn::Rebind<hwy::float16_t, Tag<float>> halves;
  if constexpr (std::is_same_v<From, Float16> && std::is_same_v<To, float>) {
    for (; i + lane_count(d) <= count; i += lane_count(d))
      hn::StoreU(
          hn::PromoteTo(d, hn::LoadU(halves, reinterpret_cast<const hwy::float16_t*>(from + i))), d,
          to + i);
  }
  if constexpr (std::is_same_v<From, float> && std::is_same_v<To, Float16>) {
    for (; i + lane_count(d) <= count; i += lane_count(d))
      hn::StoreU(hn::DemoteTo(halves, hn::LoadU(d, from + i)), halves,
                 reinterpret_cast<hwy::float16_t*>(to + i));
  }
#endif
  for (; i < count; ++i) to[i] = cast<To>(from[i]);
}

template <class From, class To>
constexpr bool is_common() {
  constexpr bool kHasFloat = std::is_same_v<From, float> || std::is_same_v<To, float>;
  constexpr bool kFromByte = sizeof(From) == 1;
  if (std::is_same_v<From, To> || (std::is_floating_point_v<From> && std::is_integral_v<To>))
    return false;
  return kHasFloat || (kFromByte && !kIsHalf<To>) || std::is_same_v<To, Truth> ||
         kGoesThroughFloat<From, To> || (std::is_same_v<From, int32_t> && !kIsHalf<To>);
}

Converter common_converter(DType from, DType to) {
  return with_stored_type(from, [&]<class From>(From) {
    return with_stored_type(to, []<class To>(To) -> Converter {
      if constexpr (HWY_TARGET == HWY_STATIC_TARGET || is_common<From, To>())
        return convert<From, To>;
      return nullptr;
    });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

Converter converter_for(Isa isa, DType from, DType to) {
  const Converter common = FERRULE_FOR_ISA(isa, common_converter)(from, to);
  return common != nullptr ? common : HWY_STATIC_DISPATCH(common_converter)(from, to);
}

}  // namespace ferrule::impl
#endif
