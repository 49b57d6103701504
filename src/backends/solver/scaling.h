// Scalings of rows and columns, by powers of two, which round nothing.
#pragma once

#include "backends/solver/factors.h"

namespace ferrule::impl::solver {

// Element (i, j) is multiplied by 2^(rows[i] + columns[j]). Each exponent is that of a normal
// double.
struct Scaling {
  explicit Scaling(int64_t order) : rows(order, 0), columns(order, 0) {}

  Buffer<double> applied_to(const Square& a) const;

  Buffer<int> rows;
  Buffer<int> columns;
};

// All of these require finite values, and one that is not zero in each row and each column.

// Brings a positive diagonal near one, and keeps symmetry.
Scaling scale_diagonal(const Square& a);
// Goes on from `start` to bring the largest element of each row, and then of each column, near one.
Scaling scale_largest(const Square& a, Scaling start);
// Brings all elements as near one as they can be. Unlike the last, this undoes any scaling of both
// rows and columns, but it costs a factorisation.
Scaling scale_logarithms(const Square& a, Method cholesky);

}  // namespace ferrule::impl::solver
