#include "solvers/condition.h"

#include <cmath>

namespace ferrule::impl::solver {
namespace {

double sum_of_magnitudes(const Block& x, int64_t column) {
  double sum = 0;
  for (int64_t i = 0; i < x.rows; ++i) sum += std::abs(x.row(i)[column]);
  return std::isfinite(sum) ? sum : HUGE_VAL;
}

// The 1-norm is the largest column's, and the gradient of |A^-1 x| points to a large one (Hager,
// SIAM J. Sci. Stat. Comput. 5(2), 1984). A second vector, of growing size and alternating sign,
// catches the matrices that mislead that search (Higham, ACM TOMS 14(4), 1988).
double estimate_norm_of_inverse(const Context& context, int64_t n, const Factors& factors) {
  constexpr int kMostColumns = 4;
  Block x(n, 2);
  x.values.fill(0);
  for (int64_t i = 0; i < n; ++i) {
    x.row(i)[0] = 1 / static_cast<double>(n);
    x.row(i)[1] = (i % 2 == 0 ? 1 : -1) * (1 + static_cast<double>(i) / static_cast<double>(n));
  }
  const double given = sum_of_magnitudes(x, 1);
  factors.solve(context, x, false);
  const double alternating = sum_of_magnitudes(x, 1) / given;
  double largest = sum_of_magnitudes(x, 0);
  x.count = 1;
  for (int64_t tried = 0, column = -1; tried < kMostColumns && largest < HUGE_VAL; ++tried) {
    for (int64_t i = 0; i < n; ++i) x.row(i)[0] = x.row(i)[0] < 0 ? -1 : 1;
    factors.solve(context, x, true);
    if (sum_of_magnitudes(x, 0) == HUGE_VAL) return HUGE_VAL;
    int64_t steepest = 0;
    for (int64_t i = 0; i < n; ++i) {
      if (std::abs(x.row(i)[0]) > std::abs(x.row(steepest)[0])) steepest = i;
    }
    if (std::exchange(column, steepest) == steepest) break;
    x.values.fill(0);
    x.row(column)[0] = 1;
    factors.solve(context, x, false);
    const double norm = sum_of_magnitudes(x, 0);
    if (norm <= largest) break;
    largest = norm;
  }
  return std::max(largest, alternating);
}

}  // namespace

double estimate_reciprocal_condition(const Context& context, const Square& a,
                                     const Factors& factors) {
  const Buffer<double> sums(a.cols, 0);
  a.for_each([&](int64_t, int64_t j, double value) { sums[j] += std::abs(value); });
  return 1 / (std::ranges::max(sums) * estimate_norm_of_inverse(context, a.rows, factors));
}

}  // namespace ferrule::impl::solver
