// The factors of the native back end.
#pragma once

#include "solvers/direct/dense_front.h"
#include "solvers/factors.h"

namespace ferrule::impl::solver {

struct FrontalFactors final : Factors {
  void solve(const Context& context, const Block& x, bool transposed) const override;
  int64_t bytes() const override;

  // The memory of a task that delayed pivots have made larger than planned, and of its places.
  struct Extra {
    std::vector<Buffer<double>> numbers;
    std::vector<Nodes> places;
  };

  std::shared_ptr<const Analysis> analysis;
  Nodes rows;  // For each place its row, if that is not its column's number.
  Buffer<StoredFront> fronts;
  Buffer<double> numbers;
  std::vector<Extra> extras;
  int64_t largest_front = 0;
  bool swaps_unlike = false;  // Whether some pivot is off the diagonal.
};

// Null if Cholesky's method meets a pivot that is not positive, or another finds the matrix
// singular.
std::unique_ptr<FrontalFactors> factorise_fronts(const Context& context, const Square& a, Kind kind,
                                                 Pivoting pivoting);

// The kernels for a front, whose strips hold whole tiles only where vectors have up to eight
// numbers.
Team team_for(const Context& context, int threads, Workspace* workspaces);

}  // namespace ferrule::impl::solver
