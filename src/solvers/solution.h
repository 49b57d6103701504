// Right-hand sides on their way through a system's factors.
#pragma once

#include "solvers/system.h"

namespace ferrule::impl::solver {

// It works on the scaled matrix. After the caller's sides come `probes` vectors of noise.
class System::Solution {
 public:
  Solution(const Context& context, const System& system, std::span<const Side> sides,
           int64_t probes);

  void compute(bool measures_residuals = true);
  // Refines those of the caller's that need it (Skeel, Math. Comp. 35, 1980). False if one is still
  // not a solution.
  bool refine();
  void deliver() const;

  // The largest among the probes, of the 1-norm of a solution and of its backward error.
  double norm_of_probes() const;
  double error_of_probes() const;
  // Whether a step of refinement changes a probe's solution entirely, as it does if the matrix is
  // singular.
  bool are_probes_noise() const;

 private:
  void load(int64_t first, int64_t end, double* rows) const;
  ResidualNorms measure(const Block* residuals) const;
  Block corrections() const;
  bool is_finite(size_t column) const;
  double backward_error(size_t column) const;

  const Context& context_;
  const System& system_;
  std::span<const Side> sides_;
  bool is_transposed_;
  Block x_;
  ResidualNorms norms_;
  std::array<int, Block::kWidest> headroom_ =
      {};  // The bits by which a side that overflowed is scaled down.
};

}  // namespace ferrule::impl::solver
