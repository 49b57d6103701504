#include "solvers/scaling.h"

#include <cmath>
#include <numeric>

namespace ferrule::impl::solver {
namespace {

int normal(int exponent) { return std::clamp(exponent, -kNormalExponent, kNormalExponent); }

// Of a row or a column, with the scaling of the lines across it.
int largest_exponent(const Square& a, bool is_row, int64_t i, const Buffer<int>& across) {
  int largest = -4 * kNormalExponent;
  a.for_line(is_row, i, [&](int64_t j, double value) {
    if (value != 0) largest = std::max(largest, exponent_of(value) + across[j]);
  });
  return largest;
}

template <class Body>
void for_each_nonzero(const Square& a, const Body& body) {
  a.for_each([&](int64_t i, int64_t j, double value) {
    if (value != 0) body(i, j, value);
  });
}

}  // namespace

Buffer<double> Scaling::applied_to(const Context& context, const Square& a) const {
  Buffer<double> scaled(a.nnz());
  a.for_ranges(context, [&](int64_t i, int64_t end, int) {
    for (double* next = scaled.data() + a.indptr[i]; i < end; ++i)
      a.for_row(i, [&, row = rows[i]](int64_t j, double value) {
        *next++ = shifted(value, row + columns[j]);
      });
  });
  return scaled;
}

Scaling scale_diagonal(const Context& context, const Square& a) {
  Scaling scaling(a.rows);
  a.for_ranges(context, [&](int64_t i, int64_t end, int) {
    for (; i < end; ++i) {
      if (const double diagonal = a.at(i, i); diagonal != 0)
        scaling.rows[i] = scaling.columns[i] = -(exponent_of(diagonal) >> 1);
    }
  });
  return scaling;
}

Scaling scale_largest(const Context& context, const Square& a, Scaling start) {
  for (const bool of_rows : {true, false}) {
    a.for_ranges(context, [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        (of_rows ? start.rows : start.columns)[i] =
            normal(-largest_exponent(a, of_rows, i, of_rows ? start.columns : start.rows));
      }
    });
  }
  return start;
}

// Each round halves the distance (Ruiz, report RAL-TR-2001-034).
Scaling scale_symmetrically(const Context& context, const Square& a, Scaling start) {
  constexpr int kMostRounds = 12;
  for (int64_t i = 0; i < a.rows; ++i)
    start.rows[i] = start.columns[i] = (start.rows[i] + start.columns[i]) >> 1;
  for (int round = 0; round < kMostRounds; ++round) {
    a.for_ranges(context, [&](int64_t i, int64_t end, int) {
      for (; i < end; ++i) {
        const int own = start.columns[i];
        start.rows[i] = normal(own - (own + largest_exponent(a, true, i, start.columns)) / 2);
      }
    });
    if (std::ranges::equal(start.rows, start.columns)) break;
    std::ranges::copy(start.rows, start.columns.begin());
  }
  return start;
}

// Minimises the sum of (log2|a(i, j)| + r(i) - c(j))^2 (Curtis and Reid, IMA J. Appl. Math. 10(1),
// 1972). The normal equations are the Laplacian of the graph that joins row i to column j; here
// the columns come first.
Scaling scale_logarithms(const Context& context, const Square& a, Factorise cholesky) {
  // A Laplacian is singular. This is well above rounding, and below what a long path needs.
  constexpr double kShift = 1e-13;
  const int64_t n = a.rows;
  if (a.nnz() + n > INT32_MAX / 2) return Scaling(n);
  Buffer<int32_t> indptr(2 * n + 1, 1);
  const Block exponents(2 * n, 1);
  exponents.values.fill(0);
  for_each_nonzero(a, [&](int64_t i, int64_t j, double value) {
    const double logarithm = std::log2(std::abs(value));
    *exponents.row(j) += logarithm;
    *exponents.row(n + i) -= logarithm;
    ++indptr[j];
    ++indptr[n + i];
  });
  indptr[2 * n] = 0;
  std::exclusive_scan(indptr.begin(), indptr.end(), indptr.begin(), 0);

  Buffer<int32_t> indices(indptr[2 * n]);
  const Buffer<double> values(indices.size(), -1);
  const Buffer<int64_t> next(2 * n);
  for (int64_t node = 0; node < 2 * n; ++node) {
    const int64_t diagonal = node < n ? indptr[node] : indptr[node + 1] - 1;
    indices[diagonal] = static_cast<int32_t>(node);
    values[diagonal] = static_cast<double>(indptr[node + 1] - indptr[node] - 1) * (1 + kShift);
    next[node] = indptr[node] + (node < n ? 1 : 0);
  }
  for_each_nonzero(a, [&](int64_t i, int64_t j, double) {
    indices[next[j]++] = static_cast<int32_t>(n + i);
    indices[next[n + i]++] = static_cast<int32_t>(j);
  });

  Scaling scaling(n);
  const Structure structure(context,
                            Pattern::make({2 * n, 2 * n}, std::move(indptr), std::move(indices)));
  const auto factors = cholesky(context, {structure, values.data()});
  if (factors == nullptr) return scaling;
  factors->solve(context, exponents, false);
  // Exponents can add up along a path without end, and a scaled right-hand side must stay finite.
  const auto bounded = [](double x) { return static_cast<int>(std::clamp(x, -900.0, 900.0)); };
  for (int64_t i = 0; i < n; ++i) {
    scaling.rows[i] = bounded(std::round(*exponents.row(n + i)));
    scaling.columns[i] = bounded(std::round(-*exponents.row(i)));
  }
  return scaling;
}

}  // namespace ferrule::impl::solver
