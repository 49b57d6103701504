#include "backends/solver/scaling.h"

#include <climits>
#include <cmath>
#include <numeric>

namespace ferrule::impl::solver {
namespace {

constexpr int kNormalExponent = 1022;

template <class Body>
void for_each_nonzero(const Square& a, const Body& body) {
  a.for_each([&](int64_t i, int64_t j, double value) {
    if (value != 0) body(i, j, value);
  });
}

}  // namespace

Buffer<double> Scaling::applied_to(const Square& a) const {
  Buffer<double> scaled(a.nnz());
  double* next = scaled.data();
  a.for_each([&](int64_t i, int64_t j, double value) {
    *next++ = std::ldexp(value, rows[i] + columns[j]);
  });
  return scaled;
}

Scaling scale_diagonal(const Square& a) {
  Scaling scaling(a.rows);
  for (int64_t i = 0; i < a.rows; ++i) {
    scaling.rows[i] = scaling.columns[i] = -(std::ilogb(a.values[a.find(i, i)]) >> 1);
  }
  return scaling;
}

Scaling scale_largest(const Square& a, Scaling start) {
  for (const bool of_rows : {true, false}) {
    const Buffer<int> largest(a.rows, INT_MIN);
    for_each_nonzero(a, [&](int64_t i, int64_t j, double value) {
      int& exponent = largest[of_rows ? i : j];
      exponent = std::max(exponent, std::ilogb(value) + start.rows[i] + start.columns[j]);
    });
    const Buffer<int>& exponents = of_rows ? start.rows : start.columns;
    for (int64_t i = 0; i < a.rows; ++i) {
      exponents[i] = std::clamp(exponents[i] - largest[i], -kNormalExponent, kNormalExponent);
    }
  }
  return start;
}

// Minimises the sum of (log2|a(i, j)| + r(i) - c(j))^2 (Curtis and Reid, IMA J. Appl. Math. 10(1),
// 1972). The normal equations are the Laplacian of the graph that joins row i to column j; here
// the columns come first.
Scaling scale_logarithms(const Square& a, Method cholesky) {
  // A Laplacian is singular. This is well above rounding, and below what a long path needs.
  constexpr double kShift = 1e-13;
  const int64_t n = a.rows;
  const Buffer<int64_t> indptr(2 * n + 1, 1);
  const Buffer<double> exponents(2 * n, 0);
  for_each_nonzero(a, [&](int64_t i, int64_t j, double value) {
    const double logarithm = std::log2(std::abs(value));
    exponents[j] += logarithm;
    exponents[n + i] -= logarithm;
    ++indptr[j];
    ++indptr[n + i];
  });
  indptr[2 * n] = 0;
  std::exclusive_scan(indptr.begin(), indptr.end(), indptr.begin(), int64_t{0});

  const Buffer<int64_t> indices(indptr[2 * n]);
  const Buffer<double> values(indices.size(), -1);
  const Buffer<int64_t> next(2 * n);
  for (int64_t node = 0; node < 2 * n; ++node) {
    const int64_t diagonal = node < n ? indptr[node] : indptr[node + 1] - 1;
    indices[diagonal] = node;
    values[diagonal] = static_cast<double>(indptr[node + 1] - indptr[node] - 1) * (1 + kShift);
    next[node] = indptr[node] + (node < n ? 1 : 0);
  }
  for_each_nonzero(a, [&](int64_t i, int64_t j, double) {
    indices[next[j]++] = n + i;
    indices[next[n + i]++] = j;
  });

  Scaling scaling(n);
  const Orders orders;
  const auto factors =
      cholesky({{2 * n, 2 * n, indptr.data(), indices.data()}, values.data()}, orders);
  if (factors == nullptr) return scaling;
  factors->solve(exponents.data(), 1, false);
  // Exponents can add up along a path without end, and a scaled right-hand side must stay finite.
  const auto bounded = [](double x) { return static_cast<int>(std::clamp(x, -900.0, 900.0)); };
  for (int64_t i = 0; i < n; ++i) {
    scaling.rows[i] = bounded(std::round(exponents[n + i]));
    scaling.columns[i] = bounded(std::round(-exponents[i]));
  }
  return scaling;
}

}  // namespace ferrule::impl::solver
