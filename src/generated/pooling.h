// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kMaxPool2d{163};
constexpr OpId kAvgPool2d{164};
constexpr OpId kInterpolate{165};
constexpr OpId kMaxPool1d{272};
constexpr OpId kMaxPool3d{273};
constexpr OpId kAvgPool1d{274};
constexpr OpId kAvgPool3d{275};
constexpr OpId kMaxPool1dWithIndices{276};
constexpr OpId kMaxPool2dWithIndices{277};
constexpr OpId kMaxPool3dWithIndices{278};
constexpr OpId kAdaptiveAvgPool1d{279};
constexpr OpId kAdaptiveAvgPool2d{280};
constexpr OpId kAdaptiveAvgPool3d{281};
constexpr OpId kAdaptiveMaxPool1d{282};
constexpr OpId kAdaptiveMaxPool2d{283};
constexpr OpId kAdaptiveMaxPool3d{284};
constexpr OpId kAdaptiveMaxPool1dWithIndices{290};
constexpr OpId kAdaptiveMaxPool2dWithIndices{291};
constexpr OpId kAdaptiveMaxPool3dWithIndices{292};
constexpr OpId kMaxPoolPlaces{1051};
constexpr OpId kMaxUnpool{1052};
constexpr OpId kMaxPool2dBackward{11630};
constexpr OpId kAvgPool2dBackward{11640};
constexpr OpId kInterpolateBackward{11650};
constexpr OpId kAdaptiveAvgPool2dBackward{12800};
}  // namespace id

struct PoolingParams {
  static constexpr int kCount = 8;
  IntsParam kernel_size = {};
  IntsParam stride = {};
  IntsParam padding = {};
  IntsParam dilation = {};
  BoolParam ceil_mode = {};
  BoolParam count_include_pad = {};
  IntParam divisor_override = {};
  IntsParam shape = {};
};

struct InterpolateParams {
  static constexpr int kCount = 4;
  IntsParam size = {};
  FloatsParam scale_factor = {};
  ChoiceParam mode = {};
  BoolParam align_corners = {};
};

struct AdaptivePoolingParams {
  static constexpr int kCount = 1;
  IntsParam output_size = {};
};

namespace ops {
extern const Rule max_pool2d;
extern const Rule avg_pool2d;
extern const Rule interpolate;
extern const Rule max_pool1d;
extern const Rule max_pool3d;
extern const Rule avg_pool1d;
extern const Rule avg_pool3d;
extern const Rule max_pool1d_with_indices;
extern const Rule max_pool2d_with_indices;
extern const Rule max_pool3d_with_indices;
extern const Rule adaptive_avg_pool1d;
extern const Rule adaptive_avg_pool2d;
extern const Rule adaptive_avg_pool3d;
extern const Rule adaptive_max_pool1d;
extern const Rule adaptive_max_pool2d;
extern const Rule adaptive_max_pool3d;
extern const Rule adaptive_max_pool1d_with_indices;
extern const Rule adaptive_max_pool2d_with_indices;
extern const Rule adaptive_max_pool3d_with_indices;
extern const Rule max_pool_places;
extern const Rule max_unpool;
extern const Rule max_pool2d_backward;
extern const Rule avg_pool2d_backward;
extern const Rule interpolate_backward;
extern const Rule adaptive_avg_pool2d_backward;
}  // namespace ops

namespace native {
extern const Kernel max_pool2d;
extern const Kernel avg_pool2d;
extern const Kernel interpolate;
extern const Kernel max_pool2d_with_indices;
extern const Kernel adaptive_avg_pool2d;
extern const Kernel max_pool_places;
extern const Kernel max_unpool;
}  // namespace native

}  // namespace ferrule::impl
