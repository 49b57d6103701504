// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kUniform{250};
constexpr OpId kNormal{251};
constexpr OpId kRandint{252};
constexpr OpId kBernoulli{253};
constexpr OpId kMultinomial{254};
constexpr OpId kPermutation{255};
}  // namespace id

struct RandomParams {
  static constexpr int kCount = 9;
  FloatParam low = {};
  FloatParam high = {};
  IntsParam size = {};
  IntParam seed = {};
  ChoiceParam dtype = {};
  IntsParam device = {};
  FloatParam loc = {};
  FloatParam scale = {};
  IntParam n = {};
};

struct RandintParams {
  static constexpr int kCount = 6;
  IntParam low = {};
  IntParam high = {};
  IntsParam size = {};
  ChoiceParam dtype = {};
  IntParam seed = {};
  IntsParam device = {};
};

struct PermutationParams {
  static constexpr int kCount = 3;
  IntParam x = {};
  IntParam seed = {};
  IntsParam device = {};
};

namespace ops {
extern const Rule uniform;
extern const Rule normal;
extern const Rule randint;
extern const Rule bernoulli;
extern const Rule multinomial;
extern const Rule permutation;
}  // namespace ops

namespace native {
extern const Kernel uniform;
extern const Kernel normal;
extern const Kernel randint;
extern const Kernel bernoulli;
extern const Kernel multinomial;
}  // namespace native

}  // namespace ferrule::impl
