// One matrix of a solve: checked, scaled and factorised.
#pragma once

#include <memory>

#include "backends/solver/scaling.h"
#include "core/view.h"

namespace ferrule::impl::solver {

class System {
 public:
  // Throws Unsolvable if the matrix is not finite, or is singular. `dtype` is what it was given in.
  // `orders` must outlive the system.
  System(const Square& a, DType dtype, const Methods& methods, const Orders& orders);

  // As Factors::solve.
  void solve(double* x, int64_t count, bool transposed) const;

  bool is_cholesky() const { return is_cholesky_; }
  double reciprocal_condition() const { return reciprocal_condition_; }

 private:
  // Returns the reciprocal condition of the scaled matrix; 0, with no factors, if the method fails.
  // The factors are refined if the result is below `refine_below`.
  double factorise(const Square& a, const Scaling& scaling, Method method, const Orders& orders,
                   double refine_below = 0);

  Buffer<double> row_scales_;
  Buffer<double> column_scales_;
  std::unique_ptr<const Factors> factors_;
  bool is_cholesky_ = false;
  double reciprocal_condition_ = 0;
};

}  // namespace ferrule::impl::solver
