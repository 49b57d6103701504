// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kCrossEntropy{7};
constexpr OpId kBinaryCrossEntropyWithLogits{101};
constexpr OpId kMseLoss{102};
constexpr OpId kHuberLoss{103};
constexpr OpId kCrossEntropyBackwardInput{10070};
constexpr OpId kCrossEntropyBackwardTarget{10071};
constexpr OpId kCrossEntropyBackwardWeight{10072};
constexpr OpId kBinaryCrossEntropyWithLogitsBackwardInput{11010};
constexpr OpId kBinaryCrossEntropyWithLogitsBackwardTarget{11011};
constexpr OpId kMseLossBackwardInput{11020};
constexpr OpId kMseLossBackwardTarget{11021};
constexpr OpId kHuberLossBackwardInput{11030};
constexpr OpId kHuberLossBackwardTarget{11031};
}  // namespace id

struct CrossEntropyParams {
  static constexpr int kCount = 3;
  IntParam ignore_index = {};
  ChoiceParam reduction = {};
  FloatParam label_smoothing = {};
};

struct LossParams {
  static constexpr int kCount = 2;
  ChoiceParam reduction = {};
  FloatParam delta = {};
};

namespace ops {
extern const Rule cross_entropy;
extern const Rule binary_cross_entropy_with_logits;
extern const Rule mse_loss;
extern const Rule huber_loss;
extern const Rule cross_entropy_backward;
extern const Rule binary_cross_entropy_with_logits_backward;
extern const Rule mse_loss_backward;
extern const Rule huber_loss_backward;
}  // namespace ops

namespace native {
extern const Kernel cross_entropy;
extern const Kernel binary_cross_entropy_with_logits;
extern const Kernel mse_loss;
extern const Kernel huber_loss;
}  // namespace native

}  // namespace ferrule::impl
