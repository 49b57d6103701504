// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/op.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kAdamStep{8};
}  // namespace id

namespace ops {
extern const Rule adam_step;
}  // namespace ops

namespace native {
extern const Kernel adam_step;
}  // namespace native

}  // namespace ferrule::impl
