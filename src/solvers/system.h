// One matrix of a direct solve: checked, scaled and factorised.
#pragma once

#include "solvers/checks.h"
#include "solvers/direct/kernels.h"
#include "solvers/scaling.h"
#include "solvers/solver.h"

namespace ferrule::impl::solver {

class System final : public Solver {
 public:
  // The pass that tests the factors has room for this many right-hand sides.
  static constexpr int64_t kFirstSides = 2;

  // Throws Unsolvable if the matrix is singular, or not as the method needs it. Also solves the
  // `first` sides, which are not transposed. The structure must outlive the system.
  System(const Context& context, const Square& a, const Request& request,
         std::span<const Side> first = {});

  bool serves(const Context& context, const Square& a, const Request& request) const override;
  void solve(const Context& context, const Request& request,
             std::span<const Side> sides) const override;
  int64_t bytes() const override;
  double fingerprint() const override { return norm_of_probe_; }

  // These are of the scaled matrix.
  const Factors& factors() const { return *factors_; }
  const Scaling& scaling() const { return scaling_; }
  Square matrix() const { return {*structure_, values_.data()}; }

 private:
  class Solution;

  enum class Verdict : uint8_t { kBreakdown, kUnstable, kSingular, kDoubtful, kGood };

  void factorise(const Context& context, const Square& a, const Request& request, Solution& first);
  // Tries each of the back end's ways to that method, until one is good.
  Verdict attempt(const Context& context, const Square& a, Method method, Scaling scaling,
                  Solution& first);
  Verdict examine(const Context& context, Solution& first);
  double largest_error() const;

  const Structure* structure_;
  const Methods* methods_;
  Isa isa_;
  DType dtype_;
  Method requested_;
  Method method_ = Method::kAuto;
  Survey seen_;
  Scaling scaling_{0};
  Buffer<double> values_;
  std::unique_ptr<const Factors> factors_;
  double norm_of_probe_ = 0;
  double reciprocal_condition_ = 0;  // Unless it had to be estimated, a lower bound.
};

}  // namespace ferrule::impl::solver
