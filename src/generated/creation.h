// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kFull{240};
constexpr OpId kZeros{241};
constexpr OpId kOnes{242};
constexpr OpId kFullLike{243};
constexpr OpId kZerosLike{244};
constexpr OpId kOnesLike{245};
constexpr OpId kArange{246};
constexpr OpId kLinspace{247};
constexpr OpId kEye{248};
}  // namespace id

struct FillParams {
  static constexpr int kCount = 4;
  IntsParam shape = {};
  NumberParam fill_value = {};
  ChoiceParam dtype = {};
  IntsParam device = {};
};

struct SequenceParams {
  static constexpr int kCount = 7;
  NumberParam start = {};
  NumberParam stop = {};
  NumberParam step = {};
  ChoiceParam dtype = {};
  IntsParam device = {};
  IntParam num = {};
  BoolParam endpoint = {};
};

struct EyeParams {
  static constexpr int kCount = 5;
  IntParam N = {};
  IntParam M = {};
  IntParam k = {};
  ChoiceParam dtype = {};
  IntsParam device = {};
};

namespace ops {
extern const Rule full;
extern const Rule zeros;
extern const Rule ones;
extern const Rule full_like;
extern const Rule zeros_like;
extern const Rule ones_like;
extern const Rule arange;
extern const Rule linspace;
extern const Rule eye;
}  // namespace ops

namespace native {
extern const Kernel full;
extern const Kernel zeros;
extern const Kernel ones;
extern const Kernel full_like;
extern const Kernel zeros_like;
extern const Kernel ones_like;
extern const Kernel arange;
extern const Kernel linspace;
}  // namespace native

}  // namespace ferrule::impl
