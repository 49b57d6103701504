// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kAdd{2};
constexpr OpId kSubtract{14};
constexpr OpId kMultiply{15};
constexpr OpId kDivide{40};
constexpr OpId kPower{41};
constexpr OpId kMaximum{42};
constexpr OpId kMinimum{43};
constexpr OpId kEqual{44};
constexpr OpId kNotEqual{45};
constexpr OpId kLess{46};
constexpr OpId kLessEqual{47};
constexpr OpId kGreater{48};
constexpr OpId kGreaterEqual{49};
constexpr OpId kLogicalAnd{50};
constexpr OpId kLogicalOr{51};
constexpr OpId kLogicalXor{52};
constexpr OpId kWhere{53};
constexpr OpId kClip{54};
constexpr OpId kArctan2{223};
constexpr OpId kHypot{224};
constexpr OpId kLogaddexp{225};
constexpr OpId kWhereMatches{1003};
constexpr OpId kWherePositive{1050};
constexpr OpId kMultiplyBackwardA{10150};
constexpr OpId kMultiplyBackwardB{10151};
constexpr OpId kDivideBackwardA{10400};
constexpr OpId kDivideBackwardB{10401};
constexpr OpId kPowerBackwardA{10410};
constexpr OpId kPowerBackwardB{10411};
constexpr OpId kMaximumBackwardA{10420};
constexpr OpId kMaximumBackwardB{10421};
constexpr OpId kMinimumBackwardA{10430};
constexpr OpId kMinimumBackwardB{10431};
constexpr OpId kClipBackwardA{10540};
constexpr OpId kClipBackwardAMin{10541};
constexpr OpId kClipBackwardAMax{10542};
constexpr OpId kArctan2BackwardA{12230};
constexpr OpId kArctan2BackwardB{12231};
constexpr OpId kHypotBackwardA{12240};
constexpr OpId kHypotBackwardB{12241};
constexpr OpId kLogaddexpBackwardA{12250};
constexpr OpId kLogaddexpBackwardB{12251};
}  // namespace id

namespace ops {
extern const Rule add;
extern const Rule sparse_add;
extern const Rule subtract;
extern const Rule sparse_subtract;
extern const Rule multiply;
extern const Rule sparse_multiply;
extern const Rule divide;
extern const Rule power;
extern const Rule maximum;
extern const Rule minimum;
extern const Rule equal;
extern const Rule not_equal;
extern const Rule less;
extern const Rule less_equal;
extern const Rule greater;
extern const Rule greater_equal;
extern const Rule logical_and;
extern const Rule logical_or;
extern const Rule logical_xor;
extern const Rule where;
extern const Rule clip;
extern const Rule arctan2;
extern const Rule hypot;
extern const Rule logaddexp;
extern const Rule where_matches;
extern const Rule where_positive;
extern const Rule multiply_backward;
extern const Rule divide_backward;
extern const Rule power_backward;
extern const Rule maximum_backward;
extern const Rule minimum_backward;
extern const Rule clip_backward;
extern const Rule arctan2_backward;
extern const Rule hypot_backward;
extern const Rule logaddexp_backward;
}  // namespace ops

namespace native {
extern const Kernel add;
extern const Kernel sparse_add;
extern const Kernel subtract;
extern const Kernel sparse_subtract;
extern const Kernel multiply;
extern const Kernel sparse_multiply;
extern const Kernel divide;
extern const Kernel power;
extern const Kernel maximum;
extern const Kernel minimum;
extern const Kernel equal;
extern const Kernel not_equal;
extern const Kernel less;
extern const Kernel less_equal;
extern const Kernel greater;
extern const Kernel greater_equal;
extern const Kernel logical_and;
extern const Kernel logical_or;
extern const Kernel logical_xor;
extern const Kernel where;
extern const Kernel clip;
extern const Kernel arctan2;
extern const Kernel hypot;
extern const Kernel logaddexp;
extern const Kernel where_matches;
extern const Kernel where_positive;
}  // namespace native

}  // namespace ferrule::impl
