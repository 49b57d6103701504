// Plain loops that the compiler turns into vector code.
#include "native/movement/combiners.h"
#include "core/cast.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/movement/combiners.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <Combination kHow, class Total, class Value>
void combine(void* totals, const void* values, int64_t count) {
  Total* HWY_RESTRICT to = static_cast<Total*>(totals);
  const Value* HWY_RESTRICT from = static_cast<const Value*>(values);
  for (int64_t i = 0; i < count; ++i) to[i] = combined<kHow>(to[i], cast<Total>(from[i]));
}

Combiner combiner(Combination how, DType values) {
  return with_combination(how, [&](auto own) {
    return with_stored_type(values, [&]<class Value>(Value) -> Combiner {
      if constexpr (kIsHalf<Value> || std::is_floating_point_v<Value>) {
        return combine<own, double, Value>;
      } else if constexpr (std::is_integral_v<Value>) {
        return combine<own, int64_t, Value>;
      } else {
        return nullptr;
      }
    });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

Combiner combiner_for(Isa isa, Combination how, DType values) {
  return FERRULE_FOR_ISA(isa, combiner)(how, values);
}

}  // namespace ferrule::impl
#endif
