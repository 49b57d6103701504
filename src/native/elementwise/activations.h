#pragma once

#include <string_view>

#include "native/elementwise/formula.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl {

// For an op that applies an activation to its own result: relu, gelu, silu, sigmoid or tanh.
const Formula& activation_formula(Isa isa, std::string_view name);

// The loop of a call's activation, or null if it has none.
inline Loop activation_loop(const Call& call) {
  if (!is_activated(call)) return nullptr;
  return loop_for(activation_formula(call.context.isa, activation_of(call)), call.result.dtype)
      .first;
}

}  // namespace ferrule::impl
