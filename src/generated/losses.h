// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kCrossEntropy{7};
constexpr OpId kCrossEntropyGradient{1007};
}  // namespace id

namespace ops {
extern const Rule cross_entropy;
extern const Rule cross_entropy_gradient;
}  // namespace ops

namespace native {
extern const Kernel cross_entropy;
extern const Kernel cross_entropy_gradient;
}  // namespace native

}  // namespace ferrule::impl
