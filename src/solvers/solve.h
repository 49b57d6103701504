// The kernel of solve and solve_both_ways, on any back end's factorizations.
#pragma once

#include "core/call.h"
#include "solvers/factors.h"

namespace ferrule::impl::solver {

// For another library, which has Cholesky and LU alone.
std::string decline(const Call& call);
void prepare(Call& call, const Methods& methods);
void run(const Call& call);

}  // namespace ferrule::impl::solver
