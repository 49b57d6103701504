// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kBitwiseAnd{226};
constexpr OpId kBitwiseOr{227};
constexpr OpId kBitwiseXor{228};
constexpr OpId kInvert{229};
constexpr OpId kLeftShift{230};
constexpr OpId kRightShift{231};
}  // namespace id

namespace ops {
extern const Rule bitwise_and;
extern const Rule bitwise_or;
extern const Rule bitwise_xor;
extern const Rule invert;
extern const Rule left_shift;
extern const Rule right_shift;
}  // namespace ops

namespace native {
extern const Kernel bitwise_and;
extern const Kernel bitwise_or;
extern const Kernel bitwise_xor;
extern const Kernel left_shift;
extern const Kernel right_shift;
}  // namespace native

}  // namespace ferrule::impl
