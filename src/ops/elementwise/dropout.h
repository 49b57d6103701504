// Dropout's mask is a keyed hash of the element's position, so any thread can make any part of it,
// and the gradient makes it again instead of storing it.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/call.h"
#include "ops/formulas.h"

namespace ferrule::impl {

struct DropoutMask {
  explicit DropoutMask(const Call& call)
      : seed(static_cast<uint64_t>(call.integer(1))),
        threshold(static_cast<uint32_t>(std::lround(call.real(0) * (1 << 24)))),
        scale(call.real(0) < 1 ? 1 / (1 - call.real(0)) : 0) {}

  uint64_t seed;
  uint32_t threshold;
  double scale;
};

}  // namespace ferrule::impl
