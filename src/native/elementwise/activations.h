#pragma once

#include <string_view>

#include "native/elementwise/formula.h"

namespace ferrule::impl {

// For an op that applies an activation to its own result: relu, gelu, silu, sigmoid or tanh.
const Formula& activation_formula(Isa isa, std::string_view name);

}  // namespace ferrule::impl
