#include "ops/optimizers/steps.h"

#include <limits>

#include "core/cast.h"
#include "generated/optimizers.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"

namespace ferrule::impl {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

void check_shapes(const Call& call) {
  for (int i = 1; i < call.inputs.size(); ++i) {
    if (!call.is_given(i) || call.inputs[i].shape == call.inputs[0].shape) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape, ", expected that of param, ",
                                 call.inputs[0].shape);
  }
}

void check_not_negative(const Call& call, std::initializer_list<int> attributes) {
  for (const int attribute : attributes)
    check_range(call, attribute, call.real(attribute), 0, kLargest, "a finite value of 0 or more");
}

void check_step(const Call& call, int attribute) {
  check_range(call, attribute, static_cast<double>(call.integer(attribute)), 1, kLargest,
              "1 or more: the first step is 1");
}

void require_state(const Call& call, int state, int option) {
  if (call.is_given(state)) return;
  call.input_name(state).bad_value(
      "got nothing, expected a tensor like param, at first zeros, which '",
      call.attribute_name(option).name(), "' needs");
}

// A state that serves nothing but a flag comes with it, so that neither is silently ignored.
void check_flag_and_state(const Call& call, int flag, int state) {
  if (call.flag(flag)) return require_state(call, state, flag);
  if (!call.is_given(state)) return;
  call.attribute_name(flag).bad_value("got false, expected true, since '",
                                      call.input_name(state).name(), "' is given");
}

void infer_sgd(Call& call) {
  check_shapes(call);
  check_not_negative(call, {Sgd::kRate, Sgd::kMomentum, Sgd::kDecay});
  check_range(call, Sgd::kDampening, call.real(Sgd::kDampening), -kLargest, kLargest,
              "a finite value");
  if (call.has(Sgd::kStep)) check_step(call, Sgd::kStep);
  const double momentum = call.real(Sgd::kMomentum);
  if (call.flag(Sgd::kNesterov) && (momentum == 0 || call.real(Sgd::kDampening) != 0)) {
    call.attribute_name(Sgd::kNesterov)
        .bad_value("got momentum ", momentum, " and dampening ", call.real(Sgd::kDampening),
                   ", expected a momentum above 0 and no dampening");
  }
  if (momentum != 0) require_state(call, Sgd::kVelocity, Sgd::kMomentum);
}

void infer_adam(Call& call) {
  check_shapes(call);
  check_step(call, Adam::kStep);
  check_not_negative(call, {Adam::kRate, Adam::kEps, Adam::kDecay});
  for (int i = 0; i < 2; ++i) {
    check_range(call, Adam::kBetas, call.floats(Adam::kBetas)[i], 0, std::nextafter(1.0, 0.0),
                "values in [0, 1)");
  }
  check_flag_and_state(call, Adam::kAmsgrad, Adam::kMaxV);
}

void infer_rmsprop(Call& call) {
  check_shapes(call);
  check_not_negative(call, {Rmsprop::kRate, Rmsprop::kEps, Rmsprop::kDecay, Rmsprop::kMomentum});
  check_range(call, Rmsprop::kAlpha, call.real(Rmsprop::kAlpha), 0, 1, "a value in [0, 1]");
  if (call.real(Rmsprop::kMomentum) != 0) require_state(call, Rmsprop::kBuffer, Rmsprop::kMomentum);
  check_flag_and_state(call, Rmsprop::kCentered, Rmsprop::kGradAvg);
}

// Each of these updates the state in `x`, which holds one element of each input, and returns the
// parameter.
Real update(const Sgd& sgd, Real g, Real* x) {
  return formula::sgd_update(x[Step::kParam], g, &x[Sgd::kVelocity], sgd.rate, sgd.momentum,
                             sgd.undamped, sgd.is_nesterov, sgd.is_first);
}

Real update(const Adam& adam, Real g, Real* x) {
  return formula::adam_update(x[Step::kParam], g, &x[Adam::kM], &x[Adam::kV], &x[Adam::kMaxV],
                              adam.shrink, adam.beta1, 1 - adam.beta1, adam.beta2, 1 - adam.beta2,
                              adam.step_size, adam.v_correction, adam.eps, adam.is_amsgrad);
}

Real update(const Rmsprop& rms, Real g, Real* x) {
  return formula::rmsprop_update(x[Step::kParam], g, &x[Rmsprop::kSquareAvg], &x[Rmsprop::kBuffer],
                                 &x[Rmsprop::kGradAvg], rms.rate, rms.alpha, 1 - rms.alpha, rms.eps,
                                 rms.momentum, rms.is_centered);
}

template <class Optimizer>
void reference(const Call& call) {
  const Optimizer step(call);
  for (int64_t e = 0, count = call.inputs[0].size(); e < count; ++e) {
    Real x[kMaxInputs] = {};
    for (int i = 0; i < call.inputs.size(); ++i) {
      const View& input = call.inputs[i];
      if (step.uses(i)) x[i] = load_as<double>(input.dtype, input.data, input.offset_of(e));
    }
    const Real g = formula::signed_gradient(x[Step::kParam], x[Step::kGrad], step.sign, step.decay);
    x[Step::kParam] = update(step, g, x);
    for (int i = 0; i < call.inputs.size(); ++i) {
      const View& input = call.inputs[i];
      if (step.uses(i) && i != Step::kGrad)
        store_as(input.dtype, input.data, input.offset_of(e), static_cast<double>(x[i]));
    }
  }
}

}  // namespace

const Rule ops::sgd_step = {.infer = infer_sgd,
                            .reference = {.run = reference<Sgd>, .takes_halves = true}};
const Rule ops::adam_step = {.infer = infer_adam,
                             .reference = {.run = reference<Adam>, .takes_halves = true}};
const Rule ops::rmsprop_step = {.infer = infer_rmsprop,
                                .reference = {.run = reference<Rmsprop>, .takes_halves = true}};

}  // namespace ferrule::impl
