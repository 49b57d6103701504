// dropout and the optimizers.
#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/steps.h"
#include "generated/layers.h"
#include "generated/optimizers.h"
#include "ops/elementwise/dropout.h"
#include "ops/optimizers/steps.h"

namespace ferrule::impl::gpu {
namespace {

void run_dropout(const Call& call) {
  const View& x = call.inputs[0];
  drop(DropoutMask(call), x, Operand::position(row_major_strides(x.shape)), call.result);
}

// The operands are the inputs, the sign and the decay, and then the factors. A state that is not
// used is a number, which the formula does not read.
template <class Optimizer>
void update(const Call& call, const char* formula, const Optimizer& step, const Operands& factors) {
  const int count = call.inputs.size();
  const auto x = [](int i) { return std::string("x").append(std::to_string(i)); };
  std::string expression =
      formula + ("(x0, signed_gradient(x0, x1, " + x(count) + ", " + x(count + 1) + ")");
  Operands operands;
  uint32_t updated = 0;
  for (int i = 0; i < count; ++i) {
    operands.push_back(step.uses(i) ? Operand(call.inputs[i]) : Operand(0.0));
    if (i <= Step::kGrad) continue;
    expression += ", &" + x(i);
    if (step.uses(i)) updated |= 1U << i;
  }
  operands.insert(operands.end(), {step.sign, step.decay});
  for (const Operand& factor : factors) {
    expression += ", " + x(static_cast<int>(operands.size()));
    operands.push_back(factor);
  }
  map(formula, call.inputs[Step::kParam], expression + ')', operands, updated);
}

void run_sgd(const Call& call) {
  const Sgd s(call);
  update(call, "sgd_update", s, {s.rate, s.momentum, s.undamped, s.is_nesterov, s.is_first});
}

void run_adam(const Call& call) {
  const Adam s(call);
  update(call, "adam_update", s,
         {s.shrink, s.beta1, 1 - s.beta1, s.beta2, 1 - s.beta2, s.step_size, s.v_correction, s.eps,
          s.is_amsgrad});
}

void run_rmsprop(const Call& call) {
  const Rmsprop s(call);
  update(call, "rmsprop_update", s,
         {s.rate, s.alpha, 1 - s.alpha, s.eps, s.momentum, s.is_centered});
}

constexpr Kernel kDropout = kernel(run_dropout, kStrides | kHalves);
constexpr Kernel kSgd = kernel(run_sgd, kHalves);
constexpr Kernel kAdam = kernel(run_adam, kHalves);
constexpr Kernel kRmsprop = kernel(run_rmsprop, kHalves);

constexpr Offer kOffers[] = {{&ops::dropout, &kDropout},
                             {&ops::sgd_step, &kSgd},
                             {&ops::adam_step, &kAdam},
                             {&ops::rmsprop_step, &kRmsprop}};

}  // namespace

void drop(const DropoutMask& mask, const View& x, const Operand& position, const View& y) {
  map("dropout", y, "x0 * dropout_factor(x1, x2, x3, x4)",
      {x, position, static_cast<int64_t>(mask.seed), int64_t{mask.threshold}, mask.scale});
}

std::span<const Offer> training_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
