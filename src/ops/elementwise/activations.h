#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The inputs of prelu, with a weight that broadcasts to x.
std::array<View, 2> prelu_inputs(const Call& call);

}  // namespace ferrule::impl
