// What the kernels of cumsum, cumprod and recurrence share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The call's tensors with an axis each, and the first input flattened if it has no `axis`.
struct Scan {
  explicit Scan(const Call& call);

  Array terms;
  View factors;  // Of a recurrence; otherwise absent.
  View result;
  int axis;
  bool multiplies;
  bool is_reversed;
};

}  // namespace ferrule::impl
