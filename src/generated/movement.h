// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kTake{6};
constexpr OpId kConcatenate{120};
constexpr OpId kTopk{126};
constexpr OpId kTakeGradient{1006};
}  // namespace id

namespace ops {
extern const Rule take;
extern const Rule sparse_take;
extern const Rule concatenate;
extern const Rule topk;
extern const Rule take_gradient;
}  // namespace ops

namespace native {
extern const Kernel take;
extern const Kernel sparse_take;
extern const Kernel concatenate;
extern const Kernel topk;
extern const Kernel take_gradient;
}  // namespace native

}  // namespace ferrule::impl
