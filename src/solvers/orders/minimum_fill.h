#pragma once

#include "solvers/orders/graph.h"

namespace ferrule::impl::solver {

// Writes the nodes [0, count) in an order of elimination that greedily keeps the fill low. The
// later nodes are a border, which is eliminated afterwards; their own lists of neighbours are not
// read.
void order_by_minimum_fill(const Graph& graph, int32_t count, int32_t* order);

}  // namespace ferrule::impl::solver
