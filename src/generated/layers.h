// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kDropout{4};
}  // namespace id

namespace ops {
extern const Rule dropout;
}  // namespace ops

namespace native {
extern const Kernel dropout;
}  // namespace native

}  // namespace ferrule::impl
