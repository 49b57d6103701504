// Scalings of rows and columns, by powers of two, which round nothing.
#pragma once

#include <bit>
#include <cmath>

#include "solvers/factors.h"

namespace ferrule::impl::solver {

constexpr int kNormalExponent = 1022;

// std::ilogb and std::ldexp, without a call for the usual numbers.
inline int exponent_of(double value) {
  const auto biased = static_cast<int>(std::bit_cast<uint64_t>(value) >> 52 & 0x7ff);
  return biased > 0 ? biased - 1023 : std::ilogb(value);
}
inline double shifted(double value, int exponent) {
  if (std::abs(exponent) > kNormalExponent) return std::ldexp(value, exponent);
  return value * std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

// Element (i, j) is multiplied by 2^(rows[i] + columns[j]).
struct Scaling {
  explicit Scaling(int64_t order) : rows(order, 0), columns(order, 0) {}

  Buffer<double> applied_to(const Context& context, const Square& a) const;

  Buffer<int> rows;
  Buffer<int> columns;
};

// All of these require finite values, and one that is not zero in each row and each column.

// Brings the diagonal near one where it is not zero, and keeps symmetry.
Scaling scale_diagonal(const Context& context, const Square& a);
// Goes on from `start` to bring the largest element of each row, and then of each column, near one.
Scaling scale_largest(const Context& context, const Square& a, Scaling start);
// The same for a symmetric matrix, which stays so.
Scaling scale_symmetrically(const Context& context, const Square& a, Scaling start);
// Brings all elements as near one as they can be. Unlike the others, this undoes any scaling of
// both rows and columns, but it costs a factorization.
Scaling scale_logarithms(const Context& context, const Square& a, Factorise cholesky);

}  // namespace ferrule::impl::solver
