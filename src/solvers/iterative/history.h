// What a user can see of an iteration.
#pragma once

#include <string_view>
#include <vector>

#include "core/settings.h"
#include "solvers/iterative/krylov.h"

namespace ferrule::impl::solver {

// Those of this thread's latest iteration, which may still be running.
std::vector<double>& last_residuals();

// Logs the outcome, and fails unless it is convergence.
void conclude(const Context& context, const krylov::Outcome& outcome, std::string_view method,
              double rtol);

}  // namespace ferrule::impl::solver
