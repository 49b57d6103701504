#pragma once

#include <cmath>

#include "core/call.h"

namespace ferrule::impl {

// A call of adam_step (Kingma and Ba, 2015) as the factors of
//   g = sign * grad + coupled_decay * param
//   m = beta1 * m + (1 - beta1) * g
//   v = beta2 * v + (1 - beta2) * g * g
//   param = shrink * param - step_size * m / (sqrt(v) * v_correction + eps)
// where the decay is left out when it is zero, so that an infinite parameter does not spoil m and
// v.
struct Adam {
  enum Attribute : uint8_t { kStep, kRate, kBetas, kEps, kDecay, kMaximize, kDecoupled };

  explicit Adam(const Call& call)
      : sign(call.flag(kMaximize) ? -1 : 1),
        coupled_decay(call.flag(kDecoupled) ? 0 : call.real(kDecay)),
        shrink(call.flag(kDecoupled) ? 1 - call.real(kRate) * call.real(kDecay) : 1),
        beta1(call.floats(kBetas)[0]),
        beta2(call.floats(kBetas)[1]),
        step_size(call.real(kRate) / (1 - std::pow(beta1, call.integer(kStep)))),
        v_correction(1 / std::sqrt(1 - std::pow(beta2, call.integer(kStep)))),
        eps(call.real(kEps)) {}

  double sign;
  double coupled_decay;
  double shrink;
  double beta1;
  double beta2;
  double step_size;
  double v_correction;
  double eps;
};

}  // namespace ferrule::impl
