// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kRelu{3};
}  // namespace id

namespace ops {
extern const Rule relu;
}  // namespace ops

namespace native {
extern const Kernel relu;
}  // namespace native

}  // namespace ferrule::impl
