// The calls of the optimizers as the factors of their formulas. Each starts from
//   g = sign * grad + decay * param
// where a decay of zero is left out, so that an infinite parameter does not spoil the state.
#pragma once

#include <cmath>

#include "core/call.h"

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
  enum Attribute : uint8_t { kRate, kMomentum, kDampening, kDecay, kNesterov, kMaximize, kStep };

  explicit Sgd(const Call& call)
      : Step{call.flag(kMaximize) ? -1.0 : 1.0, call.real(kDecay)},
        rate(call.real(kRate)),
        momentum(call.real(kMomentum)),
        undamped(1 - call.real(kDampening)),
        is_nesterov(call.flag(kNesterov)),
        is_first(call.has(kStep) && call.integer(kStep) == 1) {}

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
  enum Attribute : uint8_t { kStep, kRate, kBetas, kEps, kDecay, kMaximize, kDecoupled, kAmsgrad };

  explicit Adam(const Call& call)
      : Step{call.flag(kMaximize) ? -1.0 : 1.0, call.flag(kDecoupled) ? 0 : call.real(kDecay)},
        shrink(call.flag(kDecoupled) ? 1 - call.real(kRate) * call.real(kDecay) : 1),
        beta1(call.floats(kBetas)[0]),
        beta2(call.floats(kBetas)[1]),
        step_size(call.real(kRate) / (1 - std::pow(beta1, call.integer(kStep)))),
        v_correction(1 / std::sqrt(1 - std::pow(beta2, call.integer(kStep)))),
        eps(call.real(kEps)),
        is_amsgrad(call.flag(kAmsgrad)) {}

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
  enum Attribute : uint8_t { kRate, kAlpha, kEps, kDecay, kMomentum, kCentered, kMaximize };

  explicit Rmsprop(const Call& call)
      : Step{call.flag(kMaximize) ? -1.0 : 1.0, call.real(kDecay)},
        rate(call.real(kRate)),
        alpha(call.real(kAlpha)),
        eps(call.real(kEps)),
        momentum(call.real(kMomentum)),
        is_centered(call.flag(kCentered)) {}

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
