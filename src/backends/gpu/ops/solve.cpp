// The Krylov methods on a device, made of its own ops, and in float64 as on the CPU. Each dot
// product is brought back to the host, which steers. The matrix is checked there, from a copy of
// its values.
#include "ops/solve/solve.h"

#include "backends/gpu/ops/offers.h"
#include "backends/gpu/runtimes.h"
#include "core/device.h"
#include "generated/binary.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/sparse.h"
#include "generated/unary.h"
#include "ops/rules.h"
#include "solvers/iterative/history.h"
#include "solvers/iterative/iteration.h"
#include "solvers/matrices.h"

namespace ferrule::impl::gpu {
namespace {

class Space {
 public:
  using Vector = Array;

  // `inverses` are the diagonal's, or absent.
  Space(const Context& context, const View& a, const View& inverses)
      : context_(context), a_(a), inverses_(inverses) {}

  Vector zeros() const {
    Array x = Array::dense(DType::kFloat64, {a_.pattern->rows()}, a_.device);
    copy_into(x, context_, scalar(DType::kFloat64, 0));
    return x;
  }
  void apply(const Vector& x, const Vector& y) const {
    apply_into(y, context_, id::kMatmul, {a_, x});
  }
  void precondition(const Vector& r, const Vector& z) const {
    inverses_.is_absent() ? copy_into(z, context_, r)
                          : apply_into(z, context_, id::kMultiply, {r, inverses_});
  }
  double dot(const Vector& x, const Vector& y) const {
    return total(id::kSum, impl::apply(context_, id::kMultiply, {x, y}));
  }
  double largest(const Vector& x) const {
    return total(id::kMax, impl::apply(context_, id::kAbs, {x}));
  }
  void combine(const Vector& y, double a, const Vector& x, double b) const {
    if (b == 0) return scale(y, a, x);
    if (b != 1) scale(y, b, y);
    if (a == 1) return apply_into(y, context_, id::kAdd, {y, x});
    const Array term = Array::like(x);
    scale(term, a, x);
    apply_into(y, context_, id::kAdd, {y, term});
  }
  static void report(double residual) {
    solver::last_residuals().push_back(residual);
    poll(kCyclesPerPoll);
  }

 private:
  void scale(const Vector& y, double factor, const Vector& x) const {
    View number = View::row_major(&factor, DType::kFloat64, {});
    number.flags = FERRULE_SCALAR;
    apply_into(y, context_, id::kMultiply, {x, number});
  }
  double total(OpId reduction, const View& x) const {
    double found = 0;
    transfer(context_, impl::apply(context_, reduction, {x}),
             View::row_major(&found, DType::kFloat64, {}));
    return found;
  }

  const Context& context_;
  View a_;
  View inverses_;
};

std::string decline(const Call& call) {
  const solver::Request request = solver::Request::of(call, solver::kNativeMethods);
  if (request.is_direct() || request.preconditioning > solver::Preconditioning::kJacobi)
    return "a device has only the iterative methods, with the preconditioner 'none' or 'jacobi'";
  if (!call.inputs[0].is_sparse() || call.inputs[0].logical_shape().size() > 2 ||
      call.inputs[1].is_sparse() || call.result.rank() > 2)
    return "a device takes a single sparse matrix, and a dense vector or matrix";
  const Driver::Traits& traits = gpu_of(call.device()).driver.traits;
  return traits.has_float64 ? ""
                            : cat("the iteration is in float64, which ", traits.name, " lacks");
}

// Returns the inverses of the diagonal, on the device, if the request has use for them.
Array check_matrix(const Call& call, const Context& own, const solver::Request& request) {
  Array values = Array::dense(call.dtype, call.inputs[0].shape);
  transfer(own, call.inputs[0].values(), values);
  Call on_host(call, own);
  on_host.inputs[0] = values.with_pattern(call.inputs[0].pattern);
  const solver::SquareBatch matrices(on_host);
  Array inverses(View::absent());
  matrices.for_each(true, [&](const Context& context, int64_t) {
    const solver::Loaded a = matrices.load(context, 0);
    solver::check_for_iteration(context, a.square, request);
    if (request.preconditioning == solver::Preconditioning::kNone) return;
    const Buffer<double> ones(a.square.rows, 1);
    solver::jacobi(context, a.square, request.is_cg_or_minres())
        ->apply(context, ones.data(), ones.data());
    inverses =
        placed_on(own, View::row_major(ones.data(), DType::kFloat64, {ones.size()}), call.device());
  });
  return inverses;
}

void run(const Call& call) {
  const Context own = with_own_kernels(call.context);
  const solver::Request request = solver::Request::of(call, solver::kNativeMethods);
  const char* method = solver::name_of_iteration(request.method);
  solver::last_residuals().clear();
  const Array inverses = check_matrix(call, own, request);
  Array a = apply(own, id::kAstype, {call.inputs[0].values()}, AstypeParams{DType::kFloat64});
  a.set_pattern(call.inputs[0].pattern);
  const auto solve_columns = [&](const View& matrix, const View& sides, const View& starts,
                                 const View& solutions) {
    Space space(own, matrix, inverses);
    for (int64_t j = 0; j < solutions.shape[1]; ++j) {
      const auto column = [&](const View& all) {
        return all.broadcast_to(solutions.shape).slice(1, j, 1).without_axis(1);
      };
      Array b = space.zeros();
      Array x = space.zeros();
      copy_into(b, own, column(sides));
      if (!starts.is_absent()) copy_into(x, own, column(starts));
      solver::last_residuals().clear();
      solver::conclude(call.context,
                       krylov::Iteration(space, request.rtol, request.maxiter).solve(method, b, x),
                       method, request.rtol);
      copy_into(column(solutions), own, x);
    }
  };
  if (call.is(id::kSolve)) {
    return solve_columns(a, as_columns(call, call.inputs[1]),
                         call.is_given(2) ? as_columns(call, call.inputs[2]) : View::absent(),
                         as_columns(call, call.result));
  }
  const int64_t split = call.inputs[1].shape[1];
  solve_columns(a, call.inputs[1], View::absent(), columns_of(call.result, 0, split));
  solve_columns(apply(own, id::kTranspose, {a}), call.inputs[2], View::absent(),
                columns_of(call.result, split, call.inputs[2].shape[1]));
}

constexpr Kernel kSolve = {.decline = decline, .run = run, .any_result_strides = true};
constexpr Offer kOffers[] = {{&ops::solve, &kSolve}, {&ops::solve_both_ways, &kSolve}};

}  // namespace

std::span<const Offer> solver_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
