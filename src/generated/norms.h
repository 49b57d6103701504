// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kBatchNorm{170};
constexpr OpId kBatchNormInference{171};
constexpr OpId kLayerNorm{172};
constexpr OpId kRmsNorm{173};
constexpr OpId kGroupNorm{288};
constexpr OpId kBatchNormGradient{1042};
constexpr OpId kLineNormGradient{1043};
constexpr OpId kGroupNormGradient{1044};
}  // namespace id

struct NormParams {
  static constexpr int kCount = 3;
  FloatParam eps = {};
  IntParam num_groups = {};
  BoolParam centres = {};
};

namespace ops {
extern const Rule batch_norm;
extern const Rule batch_norm_inference;
extern const Rule layer_norm;
extern const Rule rms_norm;
extern const Rule group_norm;
extern const Rule batch_norm_gradient;
extern const Rule line_norm_gradient;
extern const Rule group_norm_gradient;
}  // namespace ops

namespace native {
extern const Kernel batch_norm;
extern const Kernel batch_norm_inference;
extern const Kernel layer_norm;
extern const Kernel rms_norm;
extern const Kernel group_norm;
extern const Kernel batch_norm_gradient;
extern const Kernel line_norm_gradient;
extern const Kernel group_norm_gradient;
}  // namespace native

}  // namespace ferrule::impl
