// The elementwise ops that are one formula each. They share a file because a file costs seconds to
// compile for all instruction sets.
#include "native/elementwise/engine.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/elementwise/formulas.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Of an op that does little more than move its operands through L2.
constexpr double kCheapCycles = 0.4;

template <class Formula>
void arithmetic(const Call& call, const Formula& formula) {
  with_number_type(call.result.dtype, [&]<class T>(T) {
    // Unsigned integers wrap.
    using Lane = std::conditional_t<std::is_integral_v<T>, hwy::MakeUnsigned<T>, T>;
    map_vectors<Lane, 2>(call, kCheapCycles, formula);
  });
}

void add(const Call& call) {
  arithmetic(call, [](auto a, auto b) HWY_ATTR { return hn::Add(a, b); });
}

void subtract(const Call& call) {
  arithmetic(call, [](auto a, auto b) HWY_ATTR { return hn::Sub(a, b); });
}

void multiply(const Call& call) {
  arithmetic(call, [](auto a, auto b) HWY_ATTR { return hn::Mul(a, b); });
}

template <class From, class To>
void convert(const Run& run) {
  std::copy_n(run.operand<From>(0), run.count, run.operand<To>(1));
}

void astype(const Call& call) {
  with_float_type(call.inputs[0].dtype, [&]<class From>(From) {
    with_float_type(call.result.dtype, [&]<class To>(To) {
      ElementwiseLoop(call).run(kCheapCycles, ElementwiseLoop::Order::kAny,
                                [](const Run& run) { convert<From, To>(run); });
    });
  });
}

template <class V>
HWY_INLINE V zero_unless_positive(V x, V value) {
  return hn::IfThenZeroElse(hn::Le(x, hn::Zero(hn::DFromV<V>())), value);
}

void relu(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) {
    map_vectors<T, 1>(call, kCheapCycles,
                      [](auto x) HWY_ATTR { return zero_unless_positive(x, x); });
  });
}

void relu_gradient(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) {
    map_vectors<T, 2>(call, kCheapCycles, [](auto x, auto cotangent) HWY_ATTR {
      return zero_unless_positive(x, cotangent);
    });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::add = {.run = FERRULE_RUN_FOR_ISA(add), .any_result_strides = true};
const Kernel native::subtract = {.run = FERRULE_RUN_FOR_ISA(subtract), .any_result_strides = true};
const Kernel native::multiply = {.run = FERRULE_RUN_FOR_ISA(multiply), .any_result_strides = true};
const Kernel native::astype = {.run = FERRULE_RUN_FOR_ISA(astype), .any_result_strides = true};
const Kernel native::relu = {.run = FERRULE_RUN_FOR_ISA(relu), .any_result_strides = true};
const Kernel native::relu_gradient = {.run = FERRULE_RUN_FOR_ISA(relu_gradient),
                                      .any_result_strides = true};

}  // namespace ferrule::impl
#endif
