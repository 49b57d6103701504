// What a direct solve needs of a back end: sparse factorizations, in float64 for every input.
#pragma once

#include <memory>

#include "solvers/square.h"

namespace ferrule::impl::solver {

// Vectors side by side, so that one pass over a matrix serves them all. Each row is padded with
// zeros to a whole number of SIMD vectors.
struct Block {
  static constexpr int64_t kLanes = 4;
  static constexpr int64_t kWidest = 16;

  Block(int64_t row_count, int64_t columns)
      : rows(row_count), count(columns), width(round_up(count, kLanes)), values(rows * width) {}

  double* row(int64_t i) const { return values.data() + i * width; }

  int64_t rows;
  int64_t count;
  int64_t width;
  Buffer<double> values;
};

// Any number of threads may solve at once.
class Factors {
 public:
  virtual ~Factors() = default;
  // Replaces right-hand sides by their solutions, for the matrix or for its transpose. The bits of
  // one do not depend on the others.
  virtual void solve(const Context& context, const Block& x, bool transposed) const = 0;
  virtual int64_t bytes() const = 0;
};

// Those of another library, which takes right-hand sides that follow one another.
class ColumnFactors : public Factors {
 public:
  virtual void solve_columns(double* x, int64_t count, bool transposed) const = 0;
  void solve(const Context& context, const Block& x, bool transposed) const final;
  int64_t bytes() const final { return 0; }  // Only a plan keeps them.
};

// The matrix's structure must outlive the factors; its values need not.
using Factorise = std::unique_ptr<const Factors> (*)(const Context& context, const Square& a);

struct Methods {
  Factorise cholesky =
      nullptr;  // Of a symmetric matrix; gives null if that is not positive definite.
  // These give null at a singular matrix. The first of each may take pivots that keep the factors
  // sparse, and the second, if there is one, takes only very safe ones.
  std::array<Factorise, 2> ldlt = {};
  std::array<Factorise, 2> lu = {};
  bool has_own_threads = false;  // Then the matrices and right-hand sides are not shared out.
};

extern const Methods kNativeMethods;

}  // namespace ferrule::impl::solver
