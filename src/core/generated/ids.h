// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/params.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kAstype{16};
constexpr OpId kCopy{23};
constexpr OpId kSample{1008};
}  // namespace id

struct AstypeParams {
  static constexpr int kCount = 1;
  ChoiceParam dtype = {};
};

struct CopyParams {
  static constexpr int kCount = 1;
  ChoiceParam order = {};
};

}  // namespace ferrule::impl
