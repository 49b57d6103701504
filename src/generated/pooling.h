// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kMaxPool2d{163};
constexpr OpId kAvgPool2d{164};
constexpr OpId kInterpolate{165};
constexpr OpId kMaxPoolPlaces{1051};
constexpr OpId kMaxUnpool{1052};
constexpr OpId kMaxPool2dBackward{11630};
constexpr OpId kAvgPool2dBackward{11640};
constexpr OpId kInterpolateBackward{11650};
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

namespace ops {
extern const Rule max_pool2d;
extern const Rule avg_pool2d;
extern const Rule interpolate;
extern const Rule max_pool_places;
extern const Rule max_unpool;
extern const Rule max_pool2d_backward;
extern const Rule avg_pool2d_backward;
extern const Rule interpolate_backward;
}  // namespace ops

namespace native {
extern const Kernel max_pool2d;
extern const Kernel avg_pool2d;
extern const Kernel interpolate;
extern const Kernel max_pool_places;
extern const Kernel max_unpool;
}  // namespace native

}  // namespace ferrule::impl
