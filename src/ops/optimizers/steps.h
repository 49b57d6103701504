// The calls of the optimizers as the factors of their formulas. Each starts from
//   g = sign * grad + decay * param
// where a decay of zero is left out, so that an infinite parameter does not spoil the state.
#pragma once

#include <cmath>

#include "core/call.h"
#include "generated/optimizers.h"

namespace ferrule::impl {

struct Step {
  enum Input : uint8_t { kParam, kGrad };

  double sign;
  double decay;
};

//   velocity = momentum * velocity + undamped * g, or at the first step g
//   param -= rate * (g, or velocity, or with Nesterov's method g + momentum * velocity)
struct Sgd : Step {
  enum State : uint8_t { kVelocity = 2 };

  explicit Sgd(const Description& call) : Sgd(call.params.as<SgdStepParams>()) {}
  explicit Sgd(const SgdStepParams& p)
      : Step{p.maximize ? -1.0 : 1.0, p.weight_decay},
        rate(p.lr),
        momentum(p.momentum),
        undamped(1 - p.dampening),
        is_nesterov(p.nesterov),
        is_first(p.step.is_given() && p.step == 1) {}

  bool uses(int input) const { return input != kVelocity || momentum != 0; }

  double rate;
  double momentum;
  double undamped;
  bool is_nesterov;
  bool is_first;
};

// Kingma and Ba, 2015:
//   m = beta1 * m + (1 - beta1) * g
//   v = beta2 * v + (1 - beta2) * g * g
//   param = shrink * param - step_size * m / (sqrt(v) * v_correction + eps)
// AMSGrad has the largest v so far in the last line.
struct Adam : Step {
  enum State : uint8_t { kM = 2, kV, kMaxV };

  explicit Adam(const Description& call) : Adam(call.params.as<AdamStepParams>()) {}
  explicit Adam(const AdamStepParams& p)
      : Step{p.maximize ? -1.0 : 1.0, p.decoupled_weight_decay ? 0 : double{p.weight_decay}},
        shrink(p.decoupled_weight_decay ? 1 - p.lr * p.weight_decay : 1),
        beta1(p.betas[0]),
        beta2(p.betas[1]),
        step_size(p.lr / (1 - std::pow(beta1, int64_t{p.step}))),
        v_correction(1 / std::sqrt(1 - std::pow(beta2, int64_t{p.step}))),
        eps(p.eps),
        is_amsgrad(p.amsgrad) {}

  bool uses(int input) const { return input != kMaxV || is_amsgrad; }

  double shrink;
  double beta1;
  double beta2;
  double step_size;
  double v_correction;
  double eps;
  bool is_amsgrad;
};

//   square_avg = alpha * square_avg + (1 - alpha) * g * g
//   grad_avg = alpha * grad_avg + (1 - alpha) * g, if centered, and otherwise 0
//   buffer = momentum * buffer + g / (sqrt(square_avg - grad_avg * grad_avg) + eps)
//   param -= rate * buffer
struct Rmsprop : Step {
  enum State : uint8_t { kSquareAvg = 2, kBuffer, kGradAvg };

  explicit Rmsprop(const Description& call) : Rmsprop(call.params.as<RmspropStepParams>()) {}
  explicit Rmsprop(const RmspropStepParams& p)
      : Step{p.maximize ? -1.0 : 1.0, p.weight_decay},
        rate(p.lr),
        alpha(p.alpha),
        eps(p.eps),
        momentum(p.momentum),
        is_centered(p.centered) {}

  bool uses(int input) const {
    return (input != kBuffer || momentum != 0) && (input != kGradAvg || is_centered);
  }

  double rate;
  double alpha;
  double eps;
  double momentum;
  bool is_centered;
};

}  // namespace ferrule::impl
