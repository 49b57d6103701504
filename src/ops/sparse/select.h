#pragma once

#include "core/call.h"

namespace ferrule::impl {

// What a call of take on a sparse tensor counts along.
struct SparseTake {
  enum class Along : uint8_t { kSets, kItems, kRows, kColumns };

  explicit SparseTake(const Description& call);

  // Where index number i points, from the start.
  int64_t position(int64_t i) const {
    const int64_t index = index_at(indices, i);
    return index < 0 ? index + extent : index;
  }

  const View& indices;
  int axis;
  int64_t extent;
  Along along;
};

}  // namespace ferrule::impl
