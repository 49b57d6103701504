// Cheap stand-ins for a matrix's inverse.
#pragma once

#include "solvers/square.h"

namespace ferrule::impl::solver {

// Any number of threads may apply one at once. Its matrix's structure must outlive it.
class Preconditioner {
 public:
  virtual ~Preconditioner() = default;
  virtual void apply(const Context& context, const double* r, double* z) const = 0;
  virtual int64_t bytes() const = 0;
};

// With `definite` they are positive definite, for a symmetric matrix.
std::unique_ptr<const Preconditioner> jacobi(const Context& context, const Square& a,
                                             bool definite);
std::unique_ptr<const Preconditioner> incomplete_factors(const Square& a, bool definite);

// Requires a positive diagonal. `near_null` is a row-major float64 matrix, or absent.
std::unique_ptr<const Preconditioner> multigrid(const Context& context, const Square& a,
                                                const View& near_null);

}  // namespace ferrule::impl::solver
