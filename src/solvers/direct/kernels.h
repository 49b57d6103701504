// The vector loops of the direct solvers, compiled for each instruction set.
#pragma once

#include "solvers/direct/analysis.h"

namespace ferrule::impl::solver {

// A front's part of the factors L D U. The rows of U are side 0, and the columns of L side 1; in a
// symmetric front they are the same. Each starts after its diagonal, which is 1, and they follow
// one another without gaps.
struct StoredFront {
  std::array<const double*, 2> sides;
  const double* inverses;  // The diagonal of D's inverse,
  const double* pairs;     // and if it has blocks of two, what joins each pivot to the next.
  // For each side, the places at the first `summed` positions; null if those are the front's own,
  // in order.
  std::array<const int32_t*, 2> places;
  int32_t eliminated;
  int32_t summed;  // The others among them are left to the parent.
};

// One task's share of a pass through the factors. The vectors are side by side, in rows of `width`.
struct Pass {
  const Analysis* analysis;
  const StoredFront* stored;
  size_t side;
  int64_t width;
  double* forward;   // Right-hand sides, which become D^-1 L^-1 b.
  double* backward;  // Solutions. It may be the same, unless rows and columns were swapped unlike.
  double* scratch;   // A row for each of the largest front's.
};

// For each vector: the largest of |r|, of |A| |x| + |b|, and of their ratio; and the sum of |x|.
struct ResidualNorms {
  std::array<double, 16> residual = {};
  std::array<double, 16> scale = {};
  std::array<double, 16> ratio = {};
  std::array<double, 16> solution = {};
};

struct Kernels {
  // out = (in - the sum of factors[i] * rows[i]) * scale, on [begin, end), both multiples of 4.
  void (*combine)(double* out, const double* in, const double* const* rows, const double* factors,
                  int64_t count, int64_t begin, int64_t end, double scale);
  // Writes factor * row + other_factor * other, if that is given, as one row of panels for a
  // product.
  void (*pack)(const double* row, double factor, const double* other, double other_factor,
               int64_t count, double* panels, int64_t panel_stride);
  void (*add)(double* to, const double* from, int64_t count);
  double (*largest)(const double* numbers, int64_t count);  // In magnitude.
  void (*forward)(const Pass& pass, const Task& task);
  void (*backward)(const Pass& pass, const Task& task);
  // Subtracts rows [first, end) of the matrix or of its transpose, times x, from `b`, which starts
  // at that row.
  void (*subtract_product)(const Square& a, bool transposed, int64_t first, int64_t end,
                           const double* x, int64_t width, double* b, ResidualNorms& norms);
};

const Kernels& kernels_for(Isa isa);

}  // namespace ferrule::impl::solver
