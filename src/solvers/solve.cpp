#include "solvers/solve.h"

#include "ops/solve/solve.h"
#include "solvers/columns.h"
#include "solvers/iterative/history.h"
#include "solvers/matrices.h"

namespace ferrule::impl {
namespace solver {
namespace {

// Both ops have the same, so that a plan of solve serves its gradient.
struct State {
  const Methods* methods;
  std::shared_ptr<const KnownPattern> known;
  std::shared_ptr<const Solvers> bound;  // If the matrices are constant.
};

}  // namespace

Request Request::of(const Call& call, const Methods& methods) {
  const auto params = call.params.as<SolveParams>();
  const int64_t order = call.inputs[0].logical_shape().back();
  return {.dtype = call.dtype,
          .method = static_cast<Method>(params.method.choice_index),
          .methods = &methods,
          .user = " for the method '" + std::string(params.method) + "'",
          .preconditioning = static_cast<Preconditioning>(params.preconditioner.choice_index),
          .near_null = call.inputs[kNearNull],
          .rtol = params.rtol,
          .maxiter =
              params.maxiter.is_given() ? int64_t{params.maxiter} : saturating_multiply(10, order)};
}

std::string decline(const Call& call) {
  const ChoiceParam method = call.params.as<SolveParams>().method;
  if (method == "auto" || method == "cholesky" || method == "lu") return "";
  return cat("argument 'method': got '", std::string_view(method),
             "', expected 'auto', 'cholesky' or 'lu'");
}

void prepare(Call& call, const Methods& methods) {
  const SquareBatch matrices(call);
  const bool binds = matrices.count() > 0 && call.is_constant(0) &&
                     (call.is_constant(kNearNull) || !call.is_given(kNearNull));
  call.state = std::make_shared<State>(State{
      &methods, matrices.known(), binds ? matrices.bind(Request::of(call, methods)) : nullptr});
}

void run(const Call& call) {
  const auto& state = call.state_as<State>();
  const SquareBatch matrices(call, state.known);
  const Request request = Request::of(call, *state.methods);
  if (!request.is_direct()) last_residuals().clear();
  const auto columns = [&](const View& tensor) { return Columns(tensor, matrices.shape()); };
  if (call.is(id::kSolve)) {
    const View result = as_columns(call, call.result);
    const Array given = right_hand_sides(call);
    const Columns b = columns(given.broadcast_to(result.shape));
    const Columns x = columns(result);
    const Columns start =
        call.is_given(2) ? columns(as_columns(call, call.inputs[2]).broadcast_to(result.shape)) : x;
    const auto side = [&](int64_t matrix, int64_t j) {
      return Side{b.at(matrix, j), x.at(matrix, j),
                  call.is_given(2) ? start.at(matrix, j) : Strided()};
    };
    return matrices.solve(request, state.bound.get(), {x.each(), side});
  }
  const int64_t split = call.inputs[1].shape.back();
  const Columns b = columns(call.inputs[1]);
  const Columns x = columns(columns_of(call.result, 0, split));
  const Columns c = columns(call.inputs[2]);
  const Columns y = columns(columns_of(call.result, split, call.inputs[2].shape.back()));
  const auto side = [&](int64_t matrix, int64_t j) {
    if (j < x.each()) return Side{b.at(matrix, j), x.at(matrix, j)};
    return Side{c.at(matrix, j - x.each()), y.at(matrix, j - x.each()), {}, true};
  };
  matrices.solve(request, state.bound.get(), {x.each() + y.each(), side});
}

}  // namespace solver

constexpr Kernel kSolve = {
    .prepare = [](Call& call) { solver::prepare(call, solver::kNativeMethods); },
    .run = solver::run,
    .any_result_strides = true};
const Kernel native::solve = kSolve;
const Kernel native::solve_both_ways = kSolve;

}  // namespace ferrule::impl
