// The kernel of solve and solve_both_ways, on any library's factorisations.
#pragma once

#include "backends/solver/factors.h"
#include "core/call.h"

namespace ferrule::impl::solver {

std::string decline(const Call& call);
void prepare(Call& call, const Methods& methods);
void run(const Call& call);

}  // namespace ferrule::impl::solver
