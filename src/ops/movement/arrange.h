// What the rules and the kernels of concatenate, pad, roll, tril and triu share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Where the inputs of concatenate lie in a tensor of its result's shape.
struct Joint {
  explicit Joint(const Call& call);

  // How far an input reaches along the axis.
  int64_t length(const View& input) const { return flattens ? input.size() : input.shape[axis]; }
  // The part of `whole` that holds an input, with that input's shape.
  View part(const View& whole, const View& input, int64_t start) const;

  bool flattens;
  int axis;
};

}  // namespace ferrule::impl
