// Putting large entries on the diagonal.
#pragma once

#include "solvers/orders/graph.h"
#include "solvers/square.h"

namespace ferrule::impl::solver {

// The rows whose diagonal is at most this share of their largest entry.
int64_t count_weak_diagonals(const Context& context, const Square& a, double share);

// For each column a row, so that the product of those entries is about as large as can be. It is
// empty if every such product is zero. Only the entries' exponents count, so it seldom changes with
// the values.
Nodes match_rows(const Square& a);

}  // namespace ferrule::impl::solver
