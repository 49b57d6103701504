// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kMaxPool2d{163};
constexpr OpId kAvgPool2d{164};
constexpr OpId kInterpolate{165};
}  // namespace id

namespace ops {
extern const Rule max_pool2d;
extern const Rule avg_pool2d;
extern const Rule interpolate;
}  // namespace ops

namespace native {
extern const Kernel max_pool2d;
extern const Kernel avg_pool2d;
extern const Kernel interpolate;
}  // namespace native

}  // namespace ferrule::impl
