// Generated from spec/ by scripts/generate.py. Do not edit.
#pragma once

#include "core/generated/ids.h"

namespace ferrule::impl {

namespace id {
constexpr OpId kSolve{30};
constexpr OpId kSolveTriangular{300};
constexpr OpId kLogdet{301};
constexpr OpId kEigsh{302};
constexpr OpId kSolveBothWays{1030};
constexpr OpId kInverseEntries{1064};
constexpr OpId kEigenvectorResponse{1065};
constexpr OpId kFixedEigenvectors{1066};
}  // namespace id

struct SolveParams {
  static constexpr int kCount = 4;
  ChoiceParam method = {};
  ChoiceParam preconditioner = {};
  FloatParam rtol = {};
  IntParam maxiter = {};
};

struct SolveTriangularParams {
  static constexpr int kCount = 2;
  BoolParam lower = {};
  BoolParam unit_diagonal = {};
};

struct EigshParams {
  static constexpr int kCount = 3;
  IntParam k = {};
  ChoiceParam which = {};
  FloatParam sigma = {};
};

namespace ops {
extern const Rule solve;
extern const Rule solve_triangular;
extern const Rule logdet;
extern const Rule eigsh;
extern const Rule solve_both_ways;
extern const Rule inverse_entries;
extern const Rule eigenvector_response;
extern const Rule fixed_eigenvectors;
}  // namespace ops

namespace native {
extern const Kernel solve;
extern const Kernel solve_triangular;
extern const Kernel logdet;
extern const Kernel eigsh;
extern const Kernel solve_both_ways;
extern const Kernel inverse_entries;
extern const Kernel eigenvector_response;
extern const Kernel fixed_eigenvectors;
}  // namespace native

}  // namespace ferrule::impl
