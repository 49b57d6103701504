// Max pooling that finds where each maximum is, a row of windows at a time.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// A call of max_pool2d, of its backward op or of max_pool2d_with_indices, in the input's memory
// order.
void pool_by_winners(const Call& call);

}  // namespace ferrule::impl
