// The activation that an op applies to its own result. Its last attribute chooses it.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

inline bool is_activated(const Call& call) { return call.has(call.attributes.size() - 1); }
inline bool is_rectified(const Call& call) {
  return is_activated(call) && call.choice(call.attributes.size() - 1) == "relu";
}

// Applies it to the call's result in place, on this back end.
void activate_result(const Call& call, Backend backend);

// The cotangent of what goes into the activation, for an op of three inputs.
Array before_activation(const Call& call, const Gradients& gradients);

}  // namespace ferrule::impl
