// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kFloor{211};
constexpr OpId kCeil{212};
constexpr OpId kTrunc{213};
constexpr OpId kRint{214};
constexpr OpId kFloorDivide{215};
constexpr OpId kRemainder{216};
constexpr OpId kIsnan{217};
constexpr OpId kIsinf{218};
constexpr OpId kIsfinite{219};
constexpr OpId kSignbit{220};
constexpr OpId kCopysign{221};
constexpr OpId kNextafter{222};
constexpr OpId kRemainderBackwardA{12160};
constexpr OpId kRemainderBackwardB{12161};
constexpr OpId kCopysignBackwardA{12210};
constexpr OpId kNextafterBackwardA{12220};
}  // namespace id

namespace ops {
extern const Rule floor;
extern const Rule ceil;
extern const Rule trunc;
extern const Rule rint;
extern const Rule floor_divide;
extern const Rule remainder;
extern const Rule isnan;
extern const Rule isinf;
extern const Rule isfinite;
extern const Rule signbit;
extern const Rule copysign;
extern const Rule nextafter;
extern const Rule remainder_backward;
extern const Rule copysign_backward;
extern const Rule nextafter_backward;
}  // namespace ops

namespace native {
extern const Kernel floor;
extern const Kernel ceil;
extern const Kernel trunc;
extern const Kernel rint;
extern const Kernel floor_divide;
extern const Kernel remainder;
extern const Kernel isnan;
extern const Kernel isinf;
extern const Kernel isfinite;
extern const Kernel signbit;
extern const Kernel copysign;
extern const Kernel nextafter;
}  // namespace native

}  // namespace ferrule::impl
