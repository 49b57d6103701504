// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kConv1d{160};
constexpr OpId kConv2d{161};
constexpr OpId kConvTranspose2d{162};
constexpr OpId kConvTranspose1d{285};
constexpr OpId kConv3d{286};
constexpr OpId kConv2dFilterGradient{1040};
}  // namespace id

struct ConvolutionParams {
  static constexpr int kCount = 6;
  IntsParam stride = {};
  IntsParam padding = {};
  IntsParam dilation = {};
  IntParam groups = {};
  ChoiceParam activation = {};
  IntsParam output_padding = {};
};

namespace ops {
extern const Rule conv1d;
extern const Rule conv2d;
extern const Rule conv_transpose2d;
extern const Rule conv_transpose1d;
extern const Rule conv3d;
extern const Rule conv2d_filter_gradient;
}  // namespace ops

namespace native {
extern const Kernel conv1d;
extern const Kernel conv2d;
extern const Kernel conv_transpose2d;
extern const Kernel conv_transpose1d;
extern const Kernel conv2d_filter_gradient;
}  // namespace native

}  // namespace ferrule::impl
