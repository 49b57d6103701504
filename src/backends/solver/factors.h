// What solve needs of a library: sparse factorisations. They are in float64 with 64-bit indices for
// every input, so that fill cannot overflow a count.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <string>

#include "core/pattern.h"

namespace ferrule::impl::solver {

// A square matrix that has at least one row. Owns nothing.
struct Square : Csr<int64_t> {
  const double* values;

  // Subtracts the matrix, or its transpose, times x from y.
  void subtract_product(const double* x, double* y, bool transposed) const;
  double largest_column_sum() const;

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

// Any number of threads may solve at once.
class Factors {
 public:
  virtual ~Factors() = default;
  // Replaces right-hand sides, which follow one another, by their solutions, for the matrix or for
  // its transpose.
  virtual void solve(double* x, int64_t count, bool transposed) const = 0;
};

// `orders` must outlive the factors.
using Method = std::unique_ptr<const Factors> (*)(const Square& a, const Orders& orders);

struct Methods {
  Method cholesky;  // Of a symmetric matrix; null if it is not positive definite.
  Method lu;        // Of one that has no empty row or column; null if a pivot is zero.
  // Otherwise each call uses one thread, and the matrices and right-hand sides are shared out.
  bool are_threaded;
};

// What is wrong with a matrix. The kernel knows what to call that in the error.
struct Unsolvable : std::exception {
  Unsolvable(std::string got, const char* wanted) : seen(std::move(got)), expected(wanted) {}

  std::string seen;
  const char* expected;
};

// Factors that follow each solution with a step of iterative refinement, which makes up for pivots
// that a poor scaling chose (Skeel, Math. Comp. 35, 1980). They keep a copy of the matrix.
std::unique_ptr<const Factors> refined(const Square& a, std::unique_ptr<const Factors> factors);

// In the 1-norm. It is seldom more than a few times too large.
double estimate_reciprocal_condition(const Square& a, const Factors& factors);

}  // namespace ferrule::impl::solver
