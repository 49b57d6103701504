// Eigen's sparse factorisations, behind an interface that keeps its headers to one file. They are
// in float64 with 64-bit indices for every input: fill cannot overflow a count, and one copy of the
// templates is compiled.
#pragma once

#include <cstdint>
#include <memory>

#include "core/pattern.h"

namespace ferrule::impl::eigen {

// A square matrix that has at least one row. Owns nothing.
struct Square : Csr<int64_t> {
  const double* values;

  // Calls body(row, column, value) for each entry, in order.
  template <class Body>
  void for_each(const Body& body) const {
    for (int64_t i = 0; i < rows; ++i) {
      for (int64_t e = indptr[i]; e < indptr[i + 1]; ++e) body(i, indices[e], values[e]);
    }
  }
};

// The fill-reducing orders of one pattern: the new place of each row and column.
struct Orders {
  Lazy<Buffer<int64_t>> cholesky;
  Lazy<Buffer<int64_t>> lu;
};

// Immutable, so any number of threads may solve at once.
class Factors {
 public:
  virtual ~Factors() = default;
  // Replaces a right-hand side by its solution, for the matrix or for its transpose.
  virtual void solve(double* x, bool transposed) const = 0;
};

// Of a symmetric matrix; null if it is not positive definite. `orders` must outlive the factors.
std::unique_ptr<const Factors> cholesky(const Square& a, const Orders& orders);
// Null if a pivot is zero. No row may be empty: Eigen never returns from a nearly empty matrix.
std::unique_ptr<const Factors> lu(const Square& a, const Orders& orders);

// Factors that follow each solution with a step of iterative refinement, which makes up for pivots
// that a poor scaling chose (Skeel, Math. Comp. 35, 1980). They keep a copy of the matrix.
std::unique_ptr<const Factors> refined(const Square& a, std::unique_ptr<const Factors> factors);

// In the 1-norm. It is seldom more than a few times too large.
double estimate_reciprocal_condition(const Square& a, const Factors& factors);

}  // namespace ferrule::impl::eigen
