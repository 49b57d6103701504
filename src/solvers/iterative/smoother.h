// The sweeps of a multigrid cycle. Matrices are held in float32 and vectors in float64, which
// halves the matrix's traffic, and changes the preconditioner too little to matter.
#pragma once

#include "solvers/square.h"

namespace ferrule::impl::solver {

// Sparse rows in float32.
struct Rows {
  Rows() = default;
  // Of a float64 matrix.
  Rows(const Context& context, const View& matrix);

  int64_t count() const { return starts.size() - 1; }
  int64_t bytes() const { return 8 * values.size() + 4 * starts.size(); }
  // y = these times x, or y += that.
  void multiply(const Context& context, const double* x, double* y, bool accumulates) const;

  // The entry nearest the end comes last, so a sweep waits as little as can be for the row before.
  double dot(int64_t i, const double* x) const {
    int32_t e = starts[i];
    const int32_t end = starts[i + 1];
    double sum = 0;
    if (end - e >= 8) {
      std::array<double, 4> sums = {};
      for (; e + 4 <= end; e += 4) {
        for (int32_t k = 0; k < 4; ++k)
          sums[static_cast<size_t>(k)] += values[e + k] * x[indices[e + k]];
      }
      sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }
    for (; e < end; ++e) sum += values[e] * x[indices[e]];
    return sum;
  }

  Buffer<int32_t> starts;
  Buffer<int32_t> indices;
  Buffer<float> values;
};

// Gauss and Seidel's method within blocks of rows, and Jacobi's between them, with a heavier
// diagonal where that is needed to converge (Baker, Falgout, Kolev and Yang, SIAM J. Sci. Comput.
// 33(5), 2011). The blocks depend on the pattern alone. A forward and a backward sweep make a
// symmetric operator.
class Smoother {
 public:
  // Of a float64 matrix with its whole diagonal stored.
  Smoother(const Context& context, const View& matrix);

  // A forward sweep from zero. It also gives the residual.
  void forward(const Context& context, const double* b, double* x, double* residual) const;
  // `scratch` has a number for each row.
  void backward(const Context& context, const double* b, double* x, double* scratch) const;
  void find_residual(const Context& context, const double* b, const double* x,
                     double* residual) const;
  int64_t bytes() const {
    return lower_.bytes() + upper_.bytes() + outer_.bytes() + 20 * inverses_.size();
  }

 private:
  // Calls body(first, end, the first of the block's rows in outer_, their end).
  template <class Body>
  void for_blocks(const Context& context, const Body& body) const;

  int64_t blocks_;
  // Each row is divided by its diagonal. Within its block, it has entries before that and after it.
  Rows lower_;
  Rows upper_;
  // The rows that have entries outside their block, or a heavier diagonal, whose excess is an entry
  // here.
  Rows outer_;
  Buffer<int32_t> outer_rows_;
  Buffer<double> diagonals_;
  Buffer<double> inverses_;
};

}  // namespace ferrule::impl::solver
