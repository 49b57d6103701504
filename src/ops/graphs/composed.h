// The ops that serve the first derivatives of the ops on edges, written in simpler ones for the
// higher derivatives. Unlike the kernels, the first holds a message for each edge.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

std::vector<View> composed_message_gradient(const Call& call);
std::vector<View> composed_softmax_backward(const Call& call);
std::vector<View> composed_attention_slopes(const Call& call);

}  // namespace ferrule::impl
