// An elementwise op from its formula on vectors.
#if defined(FERRULE_NATIVE_ELEMENTWISE_MAP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FERRULE_NATIVE_ELEMENTWISE_MAP_INL_H_
#undef FERRULE_NATIVE_ELEMENTWISE_MAP_INL_H_
#else
#define FERRULE_NATIVE_ELEMENTWISE_MAP_INL_H_
#endif

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {

template <class T, class Formula, int... kInput>
void map_run(const Run& run, const Formula& formula, std::integer_sequence<int, kInput...>) {
  const Tag<T> d;
  const T* const inputs[] = {run.operand<T>(kInput)...};
  T* result = run.operand<T>(sizeof...(kInput));
  for_each_vector(d, run.count, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    store<partial>(formula(load<partial>(d, inputs[kInput] + i, count)...), d, result + i, count);
  });
}

// result = formula(inputs...), where all have the type T. The formula must be marked HWY_ATTR.
template <class T, int kInputs, class Formula>
void map_vectors(const Call& call, double cycles_per_element, const Formula& formula) {
  ElementwiseLoop(call).run(cycles_per_element, ElementwiseLoop::Order::kAny, [&](const Run& run) {
    map_run<T>(run, formula, std::make_integer_sequence<int, kInputs>());
  });
}

}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
