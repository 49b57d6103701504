#include "solvers/iterative/history.h"

#include "core/error.h"
#include "core/per_thread.h"

namespace ferrule::impl::solver {

std::vector<double>& last_residuals() {
  struct History : std::vector<double> {};
  return per_thread<History>();
}

void conclude(const Context& context, const krylov::Outcome& outcome, std::string_view method,
              double rtol) {
  if (outcome.end != krylov::End::kConverged)
    fail(FERRULE_INVALID_ARGUMENT, krylov::explain(outcome, method, rtol));
  if (context.log_level == LogLevel::kOff) return;
  log_line(cat("solve: ", method, " reached a relative residual of ", outcome.residual, " in ",
               outcome.iterations, " iterations"));
}

}  // namespace ferrule::impl::solver
