// Derivatives of recorded functions. They are recorded too, so they nest to any order.
#pragma once

#include "program/recording.h"

namespace ferrule::impl::program {

// A stretch of a recording as a function.
struct Region {
  size_t first_step = 0;
  size_t end_step = 0;
  std::vector<Ref> inputs = {};  // From Recording::distinguish, before the first step.
  std::vector<Ref> results = {};
};

// The gradient of each input, with its shape and pattern. A cotangent has its result's shape, dtype
// and pattern, or is absent for zero.
std::vector<View> pull_back(Recording& recording, const Region& region,
                            std::span<const View> cotangents);

// The tangent of each result, from one that is like each input.
std::vector<View> push_forward(Recording& recording, const Region& region,
                               std::span<const View> tangents);

}  // namespace ferrule::impl::program
