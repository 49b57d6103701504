#pragma once

#include "solvers/orders/bisection.h"

namespace ferrule::impl::solver {

// A cut of low cost, which is infinite if none was found. The effort grows with the work that a
// better cut could save. A graph in several pieces is cut between those.
Bisection find_separator(const Context& context, const Graph& graph);

}  // namespace ferrule::impl::solver
