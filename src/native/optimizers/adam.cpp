#include "ops/optimizers/adam.h"

#include "generated/optimizers.h"
#include "native/elementwise/engine.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/optimizers/adam.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T>
void update(const Adam adam, const Run& run) {
  const Tag<T> d;
  const auto all = [d](double value) HWY_ATTR { return hn::Set(d, static_cast<T>(value)); };
  T* params = run.operand<T>(0);
  const T* grads = run.operand<T>(1);
  T* means = run.operand<T>(2);
  T* squares = run.operand<T>(3);
  for_each_vector(d, run.count, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    const auto param = load<partial>(d, params + i, count);
    auto g = hn::Mul(all(adam.sign), load<partial>(d, grads + i, count));
    if (adam.coupled_decay != 0) g = hn::MulAdd(all(adam.coupled_decay), param, g);
    const auto m = hn::MulAdd(all(adam.beta1), load<partial>(d, means + i, count),
                              hn::Mul(all(1 - adam.beta1), g));
    const auto v = hn::MulAdd(all(adam.beta2), load<partial>(d, squares + i, count),
                              hn::Mul(hn::Mul(all(1 - adam.beta2), g), g));
    const auto direction =
        hn::Div(m, hn::MulAdd(hn::Sqrt(v), all(adam.v_correction), all(adam.eps)));
    store<partial>(m, d, means + i, count);
    store<partial>(v, d, squares + i, count);
    store<partial>(hn::NegMulAdd(all(adam.step_size), direction, hn::Mul(all(adam.shrink), param)),
                   d, params + i, count);
  });
}

void adam_step(const Call& call) {
  const Adam adam(call);
  with_float_type(call.inputs[0].dtype, [&]<class T>(T) {
    ElementwiseLoop loop(call.context, call.inputs[0].shape);
    for (int i = 0; i < 4; ++i)
      loop.add(call.inputs[i], i == 1 ? ElementwiseLoop::kRead : ElementwiseLoop::kUpdate);
    loop.run(1.5, ElementwiseLoop::Order::kAny, [&](const Run& run) { update<T>(adam, run); });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::adam_step = {.run = FERRULE_RUN_FOR_ISA(adam_step)};

}  // namespace ferrule::impl
#endif
