#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The indexed tensor of take, or of its gradient, as [outer, along, inner]. The other tensor is
// [outer, indices, inner]. Without an axis, `along` is the whole tensor.
struct TakeLayout {
  TakeLayout(const Call& call, const View& indexed);

  // Where index number i points, from the start.
  int64_t position(int64_t i) const {
    const int64_t index = index_at(indices, i);
    return index < 0 ? index + extent : index;
  }

  View outer;
  View along;
  View inner;
  View indices;
  int64_t extent;  // Of `along`.
};

}  // namespace ferrule::impl
