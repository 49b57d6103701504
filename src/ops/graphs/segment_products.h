#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The three matrices of one product a @ b = c of segment_matmul or segment_outer.
std::array<View, 3> segment_product(const Call& call, int64_t segment);

}  // namespace ferrule::impl
