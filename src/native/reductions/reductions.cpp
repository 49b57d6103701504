#include <cmath>
#include <limits>

#include "generated/reductions.h"
#include "native/reductions/engine.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/reductions/reductions.cpp"
#include <hwy/foreach_target.h>

#include "native/reductions/reducers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T, class Reducer>
void reduce(const Call& call, uint64_t axes) {
  ReductionLoop<T, Reducer>(Reduction(call.inputs[0], axes))
      .run(call.context, call.result.as<typename Reducer::Result>());
}

template <uint64_t (*kAxes)(const Call&)>
void sum(const Call& call) {
  with_float_type(call.inputs[0].dtype, [&]<class T>(T) { reduce<T, Sum<T>>(call, kAxes(call)); });
}

void argmax(const Call& call) {
  with_number_type(call.inputs[0].dtype,
                   [&]<class T>(T) { reduce<T, Argmax<T>>(call, reduced_axes(call)); });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::sum = {.run = FERRULE_RUN_FOR_ISA(sum<reduced_axes>)};
const Kernel native::sum_to = {.run = FERRULE_RUN_FOR_ISA(sum<sum_to_axes>)};
const Kernel native::argmax = {.run = FERRULE_RUN_FOR_ISA(argmax)};

}  // namespace ferrule::impl
#endif
