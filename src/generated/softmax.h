// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kSoftmax{22};
constexpr OpId kLogSoftmax{100};
constexpr OpId kLogSoftmaxGradient{1053};
constexpr OpId kSoftmaxBackward{10220};
constexpr OpId kLogSoftmaxBackward{11000};
}  // namespace id

struct SoftmaxParams {
  static constexpr int kCount = 1;
  IntParam axis = {};
};

namespace ops {
extern const Rule softmax;
extern const Rule sparse_softmax;
extern const Rule log_softmax;
extern const Rule log_softmax_gradient;
extern const Rule softmax_backward;
extern const Rule log_softmax_backward;
}  // namespace ops

namespace native {
extern const Kernel softmax;
extern const Kernel sparse_softmax;
extern const Kernel log_softmax;
extern const Kernel log_softmax_gradient;
}  // namespace native

}  // namespace ferrule::impl
