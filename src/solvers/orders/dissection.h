#pragma once

#include "solvers/orders/graph.h"

namespace ferrule::impl::solver {

// The nodes in an order of elimination: each separator after the two sides that it parts, and the
// pieces that are left by minimum fill. Without `dissects` the whole graph is one such piece. The
// threads change nothing.
Nodes elimination_order(const Context& context, const Graph& graph, bool dissects);

}  // namespace ferrule::impl::solver
