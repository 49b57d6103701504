// Dropout's mask is a keyed hash of the element's position, so any thread can make any part of it,
// and the gradient makes it again instead of storing it.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/call.h"
#include "generated/layers.h"
#include "ops/formulas.h"

namespace ferrule::impl {

struct DropoutMask {
  explicit DropoutMask(const Description& call) : DropoutMask(call.params.as<DropoutParams>()) {}
  explicit DropoutMask(const DropoutParams& given)
      : seed(static_cast<uint64_t>(int64_t{given.seed})),
        threshold(static_cast<uint32_t>(std::lround(given.p * (1 << 24)))),
        scale(given.p < 1 ? 1 / (1 - given.p) : 0) {}

  uint64_t seed;
  uint32_t threshold;
  double scale;
};

}  // namespace ferrule::impl
