// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kMatmul{1};
constexpr OpId kSpmm{18};
constexpr OpId kSddmm{19};
constexpr OpId kLinear{128};
constexpr OpId kSpmmExtremeGradient{1001};
constexpr OpId kSparseMatmulGradient{1002};
}  // namespace id

struct SpmmParams {
  static constexpr int kCount = 2;
  ChoiceParam reduce = {};
  IntParam operand = {};
};

struct LinearParams {
  static constexpr int kCount = 1;
  ChoiceParam activation = {};
};

struct SparseMatmulGradientParams {
  static constexpr int kCount = 1;
  IntParam operand = {};
};

namespace ops {
extern const Rule matmul;
extern const Rule spmm;
extern const Rule sddmm;
extern const Rule linear;
extern const Rule spmm_extreme_gradient;
extern const Rule sparse_matmul_gradient;
}  // namespace ops

namespace native {
extern const Kernel matmul;
extern const Kernel spmm;
extern const Kernel sddmm;
extern const Kernel linear;
extern const Kernel spmm_extreme_gradient;
extern const Kernel sparse_matmul_gradient;
}  // namespace native

}  // namespace ferrule::impl
