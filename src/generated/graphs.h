// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kAggregate{293};
constexpr OpId kEdgeScores{294};
constexpr OpId kGraphAttention{295};
constexpr OpId kSegmentReduce{296};
constexpr OpId kSegmentSoftmax{297};
constexpr OpId kSegmentMatmul{298};
constexpr OpId kNormalizeEdges{299};
constexpr OpId kMessageGradient{1061};
constexpr OpId kAttentionSlopes{1062};
constexpr OpId kSegmentOuter{1063};
constexpr OpId kSegmentSoftmaxBackwardX{12970};
}  // namespace id

struct GraphParams {
  static constexpr int kCount = 10;
  ChoiceParam reduce = {};
  IntParam size = {};
  BoolParam self_loops = {};
  FloatParam negative_slope = {};
  ChoiceParam activation = {};
  FloatParam scale = {};
  BoolParam edge_values = {};
  FloatParam dropout_p = {};
  IntParam seed = {};
  ChoiceParam wrt = {};
};

namespace ops {
extern const Rule aggregate;
extern const Rule edge_scores;
extern const Rule graph_attention;
extern const Rule segment_reduce;
extern const Rule segment_softmax;
extern const Rule segment_matmul;
extern const Rule normalize_edges;
extern const Rule message_gradient;
extern const Rule attention_slopes;
extern const Rule segment_outer;
extern const Rule segment_softmax_backward;
}  // namespace ops

namespace native {
extern const Kernel aggregate;
extern const Kernel edge_scores;
extern const Kernel graph_attention;
extern const Kernel segment_reduce;
extern const Kernel segment_softmax;
extern const Kernel segment_matmul;
extern const Kernel message_gradient;
extern const Kernel attention_slopes;
extern const Kernel segment_outer;
}  // namespace native

}  // namespace ferrule::impl
