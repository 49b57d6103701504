// The activation that linear, aggregate or a convolution applies to its own result.
#pragma once

#include "core/gradient.h"

namespace ferrule::impl {

ChoiceParam activation_of(const Op& op, const Params& params);
inline ChoiceParam activation_of(const Description& call) {
  return activation_of(call.op, call.params);
}
inline bool is_activated(const Description& call) { return activation_of(call).is_given(); }
inline bool is_rectified(const Description& call) { return activation_of(call) == "relu"; }

// The ops that an activation can be, in the order of the choices.
std::span<const OpId> activation_ops();
// The params of such a call with another activation, or by default none.
Params with_activation(const Op& op, const Params& params, const ChoiceParam& activation = {});

// Applies it to the call's result in place, on this back end.
void activate_result(const Call& call, Backend backend);

// The cotangent of what goes into the activation.
Array before_activation(const Call& call, const Gradients& gradients);

}  // namespace ferrule::impl
