// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kAdamStep{8};
constexpr OpId kSgdStep{104};
constexpr OpId kRmspropStep{105};
constexpr OpId kClipGradNorm{287};
}  // namespace id

struct AdamStepParams {
  static constexpr int kCount = 8;
  IntParam step = {};
  FloatParam lr = {};
  FloatsParam betas = {};
  FloatParam eps = {};
  FloatParam weight_decay = {};
  BoolParam maximize = {};
  BoolParam decoupled_weight_decay = {};
  BoolParam amsgrad = {};
};

struct SgdStepParams {
  static constexpr int kCount = 7;
  FloatParam lr = {};
  FloatParam momentum = {};
  FloatParam dampening = {};
  FloatParam weight_decay = {};
  BoolParam nesterov = {};
  BoolParam maximize = {};
  IntParam step = {};
};

struct RmspropStepParams {
  static constexpr int kCount = 7;
  FloatParam lr = {};
  FloatParam alpha = {};
  FloatParam eps = {};
  FloatParam weight_decay = {};
  FloatParam momentum = {};
  BoolParam centered = {};
  BoolParam maximize = {};
};

struct ClipGradNormParams {
  static constexpr int kCount = 2;
  FloatParam max_norm = {};
  FloatParam norm_type = {};
};

namespace ops {
extern const Rule adam_step;
extern const Rule sgd_step;
extern const Rule rmsprop_step;
extern const Rule clip_grad_norm;
}  // namespace ops

namespace native {
extern const Kernel adam_step;
extern const Kernel sgd_step;
extern const Kernel rmsprop_step;
}  // namespace native

}  // namespace ferrule::impl
