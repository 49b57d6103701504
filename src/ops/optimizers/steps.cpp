#include "ops/optimizers/steps.h"

#include <limits>

#include "core/cast.h"
#include "generated/optimizers.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"

namespace ferrule::impl {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

void check_shapes(const Description& call) {
  for (int i = 1; i < call.inputs.size(); ++i) {
    if (!call.is_given(i) || call.inputs[i].shape == call.inputs[0].shape) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape, ", expected that of param, ",
                                 call.inputs[0].shape);
  }
}

void check_not_negative(const Description& call, std::initializer_list<FloatParam> params) {
  for (const FloatParam& param : params)
    check_range(call, param, 0, kLargest, "a finite value of 0 or more");
}

void check_step(const Description& call, const IntParam& step) {
  check_range(call, step, static_cast<double>(step), 1, kLargest, "1 or more: the first step is 1");
}

void require_state(const Description& call, int state, const Param& option) {
  if (call.is_given(state)) return;
  call.input_name(state).bad_value(
      "got nothing, expected a tensor like param, at first zeros, which '",
      call.name_of(option).name(), "' needs");
}

// A state that serves nothing but a flag comes with it, so that neither is silently ignored.
void check_flag_and_state(const Description& call, const BoolParam& flag, int state) {
  if (flag) return require_state(call, state, flag);
  if (!call.is_given(state)) return;
  call.name_of(flag).bad_value("got false, expected true, since '", call.input_name(state).name(),
                               "' is given");
}

void infer_sgd(Description& call) {
  const auto p = call.params.as<SgdStepParams>();
  check_shapes(call);
  check_not_negative(call, {p.lr, p.momentum, p.weight_decay});
  check_range(call, p.dampening, -kLargest, kLargest, "a finite value");
  if (p.step.is_given()) check_step(call, p.step);
  const double momentum = p.momentum;
  if (p.nesterov && (momentum == 0 || p.dampening != 0)) {
    call.name_of(p.nesterov)
        .bad_value("got momentum ", momentum, " and dampening ", double{p.dampening},
                   ", expected a momentum above 0 and no dampening");
  }
  if (momentum != 0) require_state(call, Sgd::kVelocity, p.momentum);
}

void infer_adam(Description& call) {
  const auto p = call.params.as<AdamStepParams>();
  check_shapes(call);
  check_step(call, p.step);
  check_not_negative(call, {p.lr, p.eps, p.weight_decay});
  for (int i = 0; i < 2; ++i) {
    check_range(call, p.betas, p.betas[i], 0, std::nextafter(1.0, 0.0), "values in [0, 1)");
  }
  check_flag_and_state(call, p.amsgrad, Adam::kMaxV);
}

void infer_rmsprop(Description& call) {
  const auto p = call.params.as<RmspropStepParams>();
  check_shapes(call);
  check_not_negative(call, {p.lr, p.eps, p.weight_decay, p.momentum});
  check_range(call, p.alpha, 0, 1, "a value in [0, 1]");
  if (p.momentum != 0) require_state(call, Rmsprop::kBuffer, p.momentum);
  check_flag_and_state(call, p.centered, Rmsprop::kGradAvg);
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
