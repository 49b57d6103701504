// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kSort{265};
constexpr OpId kArgsort{266};
constexpr OpId kSearchsorted{267};
constexpr OpId kNonzero{268};
constexpr OpId kUnique{269};
}  // namespace id

struct SortParams {
  static constexpr int kCount = 1;
  IntParam axis = {};
};

struct SearchsortedParams {
  static constexpr int kCount = 1;
  ChoiceParam side = {};
};

struct UniqueParams {
  static constexpr int kCount = 3;
  BoolParam return_index = {};
  BoolParam return_inverse = {};
  BoolParam return_counts = {};
};

namespace ops {
extern const Rule sort;
extern const Rule argsort;
extern const Rule searchsorted;
extern const Rule nonzero;
extern const Rule unique;
}  // namespace ops

namespace native {
extern const Kernel sort;
extern const Kernel argsort;
extern const Kernel searchsorted;
extern const Kernel nonzero;
extern const Kernel unique;
}  // namespace native

}  // namespace ferrule::impl
