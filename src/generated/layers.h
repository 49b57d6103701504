// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kDropout{4};
constexpr OpId kEmbedding{166};
constexpr OpId kAttention{167};
constexpr OpId kRotary{289};
constexpr OpId kAttentionGradient{1041};
constexpr OpId kAttentionBackwardMask{11673};
}  // namespace id

struct DropoutParams {
  static constexpr int kCount = 2;
  FloatParam p = {};
  IntParam seed = {};
};

struct EmbeddingParams {
  static constexpr int kCount = 1;
  IntParam padding_idx = {};
};

struct AttentionParams {
  static constexpr int kCount = 4;
  BoolParam causal = {};
  FloatParam scale = {};
  FloatParam dropout_p = {};
  IntParam seed = {};
};

struct RotaryParams {
  static constexpr int kCount = 1;
  BoolParam interleaved = {};
};

namespace ops {
extern const Rule dropout;
extern const Rule embedding;
extern const Rule attention;
extern const Rule rotary;
extern const Rule attention_gradient;
extern const Rule attention_backward;
}  // namespace ops

namespace native {
extern const Kernel dropout;
extern const Kernel embedding;
extern const Kernel attention;
extern const Kernel rotary;
extern const Kernel attention_gradient;
}  // namespace native

}  // namespace ferrule::impl
