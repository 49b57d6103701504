// Each step reads and writes every tensor once.
#include "ops/optimizers/steps.h"

#include "generated/optimizers.h"
#include "native/elementwise/formula.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/optimizers/steps.cpp"
#include <hwy/foreach_target.h>

#include "native/elementwise/formula-inl.h"
#include "native/math/common-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// One vector of each input.
template <class T>
struct Elements {
  using V = hn::Vec<Tag<T>>;

  HWY_INLINE V get(int input) const { return load_some(d, run.operand<T>(input) + first, left); }
  HWY_INLINE V put(int input, V lanes) const {
    store_some(lanes, d, run.operand<T>(input) + first, left);
    return lanes;
  }
  // state = kept * state + added
  HWY_INLINE V accumulate(int state, double kept, V added) const {
    return put(state, hn::MulAdd(all(d, kept), get(state), added));
  }

  static constexpr Tag<T> d{};
  const Run& run;
  int64_t first;
  int64_t left;
};

// Each of these updates the state, and returns the new parameters.
template <class T, class V>
HWY_INLINE V update(const Sgd& sgd, const Elements<T>& x, V param, V g) {
  const Tag<T> d;
  if (sgd.momentum != 0) {
    const V velocity =
        sgd.is_first ? x.put(Sgd::kVelocity, g)
                     : x.accumulate(Sgd::kVelocity, sgd.momentum, hn::Mul(all(d, sgd.undamped), g));
    g = sgd.is_nesterov ? hn::MulAdd(all(d, sgd.momentum), velocity, g) : velocity;
  }
  return hn::NegMulAdd(all(d, sgd.rate), g, param);
}

template <class T, class V>
HWY_INLINE V update(const Adam& adam, const Elements<T>& x, V param, V g) {
  const Tag<T> d;
  const V m = x.accumulate(Adam::kM, adam.beta1, hn::Mul(all(d, 1 - adam.beta1), g));
  V v = x.accumulate(Adam::kV, adam.beta2, hn::Mul(hn::Mul(all(d, 1 - adam.beta2), g), g));
  if (adam.is_amsgrad) {
    const V largest = x.get(Adam::kMaxV);
    v = x.put(Adam::kMaxV, hn::IfThenElse(hn::Or(hn::Gt(v, largest), is_nan(v)), v, largest));
  }
  const V direction =
      hn::Div(m, hn::MulAdd(hn::Sqrt(v), all(d, adam.v_correction), all(d, adam.eps)));
  return hn::NegMulAdd(all(d, adam.step_size), direction, hn::Mul(all(d, adam.shrink), param));
}

template <class T, class V>
HWY_INLINE V update(const Rmsprop& rms, const Elements<T>& x, V param, V g) {
  const Tag<T> d;
  const V share = hn::Mul(all(d, 1 - rms.alpha), g);
  V variance = x.accumulate(Rmsprop::kSquareAvg, rms.alpha, hn::Mul(share, g));
  if (rms.is_centered) {
    const V mean = x.accumulate(Rmsprop::kGradAvg, rms.alpha, share);
    variance = math::at_least(d, hn::NegMulAdd(mean, mean, variance), 0);
  }
  V direction = hn::Div(g, hn::Add(hn::Sqrt(variance), all(d, rms.eps)));
  if (rms.momentum != 0) direction = x.accumulate(Rmsprop::kBuffer, rms.momentum, direction);
  return hn::NegMulAdd(all(d, rms.rate), direction, param);
}

// The arguments are copies, which the stores cannot change.
template <class Optimizer, class T>
void update_run(const Optimizer step, const Run run) {
  const Tag<T> d;
  for (int64_t i = 0; i < run.count; i += lane_count(d)) {
    const Elements<T> x{run, i, run.count - i};
    const auto param = x.get(Step::kParam);
    auto g = hn::Mul(all(d, step.sign), x.get(Step::kGrad));
    if (step.decay != 0) g = hn::MulAdd(all(d, step.decay), param, g);
    x.put(Step::kParam, update(step, x, param, g));
  }
}

template <class Optimizer>
constexpr std::array kUpdates = {&update_run<Optimizer, float>, &update_run<Optimizer, double>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

// For an element of each tensor.
constexpr double kCycles = 0.4;

template <class Optimizer>
void run_step(const Call& call) {
  const Optimizer step(call);
  const View& param = call.inputs[Step::kParam];
  const auto update = (*FERRULE_FOR_ISA(
      call.context.isa, kUpdates<Optimizer>))[param.dtype == DType::kFloat64 ? 1 : 0];
  // The loop follows the memory order of its last operand, which should be param.
  ElementwiseLoop loop(call.context, param.shape);
  SmallVector<int, kMaxInputs> inputs;
  for (int i = call.inputs.size(); i-- > 0;) {
    if (!step.uses(i)) continue;
    loop.add(call.inputs[i], i == Step::kGrad ? ElementwiseLoop::kRead : ElementwiseLoop::kUpdate);
    inputs.push_back(i);
  }
  loop.run(kCycles * inputs.size(), ElementwiseLoop::Order::kAny, [&](const Run& run) {
    Run by_input{};
    by_input.count = run.count;
    for (int i = 0; i < inputs.size(); ++i) by_input.operands[inputs[i]] = run.operands[i];
    update(step, by_input);
  });
}

}  // namespace

const Kernel native::sgd_step = {.run = run_step<Sgd>, .takes_halves = true};
const Kernel native::adam_step = {.run = run_step<Adam>, .takes_halves = true};
const Kernel native::rmsprop_step = {.run = run_step<Rmsprop>, .takes_halves = true};

}  // namespace ferrule::impl
#endif
