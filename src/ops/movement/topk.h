#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The input of topk as lanes along its axis, numbered in row-major order.
struct Lanes {
  explicit Lanes(const Call& call);

  // Where a lane's element of this rank lies in either result.
  int64_t place(int64_t lane, int64_t rank) const {
    return (lane / inner * k + rank) * inner + lane % inner;
  }

  View firsts;  // The first element of each, with at least one axis.
  int64_t length;
  int64_t stride;
  int64_t inner;  // How many elements the axes after it span.
  int64_t k;
  bool largest;
};

}  // namespace ferrule::impl
