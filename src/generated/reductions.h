// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kArgmax{5};
constexpr OpId kSum{17};
constexpr OpId kSumTo{1004};
}  // namespace id

namespace ops {
extern const Rule argmax;
extern const Rule sum;
extern const Rule sparse_sum;
extern const Rule sum_to;
extern const Rule sparse_sum_to;
}  // namespace ops

namespace native {
extern const Kernel argmax;
extern const Kernel sum;
extern const Kernel sparse_sum;
extern const Kernel sum_to;
extern const Kernel sparse_sum_to;
}  // namespace native

}  // namespace ferrule::impl
