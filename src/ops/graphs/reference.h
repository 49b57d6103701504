// The reference loops of the ops on edges.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

void aggregate_reference(const Call& call);  // Also of segment_reduce.
void edge_scores_reference(const Call& call);
void message_gradient_reference(const Call& call);
void segment_softmax_reference(const Call& call);  // Also of its backward op.
void graph_attention_reference(const Call& call);  // Also of attention_slopes.

}  // namespace ferrule::impl
