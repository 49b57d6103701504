// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kCumsum{260};
constexpr OpId kCumprod{261};
constexpr OpId kRecurrence{1060};
}  // namespace id

struct ScanParams {
  static constexpr int kCount = 2;
  IntParam axis = {};
  BoolParam reverse = {};
};

namespace ops {
extern const Rule cumsum;
extern const Rule cumprod;
extern const Rule recurrence;
}  // namespace ops

namespace native {
extern const Kernel cumsum;
extern const Kernel cumprod;
extern const Kernel recurrence;
}  // namespace native

}  // namespace ferrule::impl
