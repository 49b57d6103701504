#pragma once

#include "core/call.h"

namespace ferrule::impl {

// A call of a loss that has a term for each element of its input and target.
struct ElementwiseLoss {
  explicit ElementwiseLoss(const Call& call);

  bool is_reduced;
  double divisor;                 // Of the sum of the terms.
  SmallVector<View, 4> operands;  // The inputs, with 1 for a weight that is left out.
  Array one;
  Array cotangent;  // For a backward op, that of each term.
};

}  // namespace ferrule::impl
