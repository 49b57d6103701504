#pragma once

#include "solvers/factors.h"

namespace ferrule::impl::solver {

// In the 1-norm. It is seldom more than a few times too large, and takes about five solves.
double estimate_reciprocal_condition(const Context& context, const Square& a,
                                     const Factors& factors);

}  // namespace ferrule::impl::solver
