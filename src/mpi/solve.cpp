// The Krylov methods across the ranks, in float64. Every rank gets the same bits from each sum, so
// all take the same steps.
#include <iomanip>

#include "mpi/layout.h"
#include "mpi/local.h"
#include "solvers/iterative/krylov.h"

namespace ferrule::mpi {

using namespace impl;  // NOLINT(google-build-using-namespace)

namespace {

std::span<double> elements(const Tensor& x) {
  return {reinterpret_cast<double*>(bytes_of(x)), static_cast<size_t>(x.size())};
}

Tensor in_float64(const World& world, const Tensor& x) {
  Tensor copy = Tensor::empty(x.shape(), DType::kFloat64);
  op::astype(x, DType::kFloat64).with(world.context).into(copy);
  return copy;
}

class Space {
 public:
  using Vector = Tensor;

  Space(const Matrix& a, const Layout& layout)
      : communicator_(a.communicator()), rows_(layout.own_rows()), product_(a, zeros()) {}

  // The own block has the diagonal, since rows and columns are split alike.
  void use_jacobi(const Pattern& own, const Tensor& stored, bool definite) {
    inverses_.assign(static_cast<size_t>(rows_), 1);
    for (int64_t i = 0; i < rows_; ++i) {
      for (int64_t e = own.indptr[i]; e < own.indptr[i + 1]; ++e) {
        const double value = elements(stored)[static_cast<size_t>(e)];
        if (own.indices[e] == i && value != 0)
          inverses_[static_cast<size_t>(i)] = 1 / (definite ? std::abs(value) : value);
      }
    }
  }

  Vector zeros() const {
    Tensor x = Tensor::empty({rows_}, DType::kFloat64);
    std::ranges::fill(elements(x), 0);
    return x;
  }
  void apply(const Vector& x, const Vector& y) const { product_.into(x, y); }
  void precondition(const Vector& r, const Vector& z) const {
    if (inverses_.empty()) return combine(z, 1, r, 0);
    std::ranges::transform(inverses_, elements(r), elements(z).begin(), std::multiplies());
  }
  double dot(const Vector& x, const Vector& y) const {
    return total(Access::world(communicator_)->run(op::matmul(x, y)));
  }
  // The sum of the ranks' largest is near enough.
  double largest(const Vector& x) const {
    const Tensor most = Tensor::empty({}, DType::kFloat64);
    double& found = elements(most)[0] = 0;
    for (const double element : elements(x))
      found = std::max(found, std::isnan(element) ? HUGE_VAL : std::abs(element));
    return total(most);
  }
  static void combine(const Vector& y, double a, const Vector& x, double b) {
    std::ranges::transform(
        elements(x), elements(y), elements(y).begin(),
        [=](double from, double to) { return b == 0 ? a * from : a * from + b * to; });
  }
  void report(double residual) { residuals.push_back(residual); }

  // Whether u^T A v and v^T A u agree for two irregular vectors, which takes no transpose.
  bool seems_symmetric(int64_t first_row, DType dtype) const {
    const std::array<Vector, 3> vectors = {zeros(), zeros(), zeros()};
    const auto& [u, v, product] = vectors;
    for (size_t i = 0; i < elements(u).size(); ++i) {
      const double row = static_cast<double>(first_row) + static_cast<double>(i);
      elements(u)[i] = std::sin(0.7 * row * row);
      elements(v)[i] = std::cos(1.3 * row * row + row);
    }
    apply(v, product);
    const double one_way = dot(u, product);
    const double scale = std::sqrt(dot(product, product));
    apply(u, product);
    return !(std::abs(dot(v, product) - one_way) >
             (dtype == DType::kFloat32 ? 1e-4 : 1e-9) * scale);
  }

  std::vector<double> residuals;

 private:
  double total(const Tensor& own) const { return elements(sum(communicator_, own))[0]; }

  Communicator communicator_;
  int64_t rows_;
  Plan product_;
  std::vector<double> inverses_;
};

void check_vector(const Where& where, const Tensor& x, const Layout& layout, DType dtype) {
  require_dense(where, x, 1, 1);
  require_dtype(where, x, dtype);
  if (x.size() != layout.own_rows())
    where.bad_value("got ", x.size(), " elements, expected this rank's ", layout.own_rows());
}

std::string check(const Layout& layout, const SolveOptions& options) {
  const auto where = [](const char* argument) { return Where{"solve", argument}; };
  if (layout.rows != layout.cols)
    where("a").bad_value("got the rows split at ", layout.rows, " and the columns at ", layout.cols,
                         ", expected a square matrix with both alike");
  if (std::ranges::count(std::array{"cg", "minres", "gmres", "bicgstab"}, options.method) == 0)
    where("method").bad_value("got '", options.method,
                              "', expected 'cg', 'minres', 'gmres' or 'bicgstab'");
  if (options.preconditioner != "none" && options.preconditioner != "jacobi")
    where("preconditioner")
        .bad_value("got '", options.preconditioner, "', expected 'none' or 'jacobi'");
  if (!(options.rtol > 0 && options.rtol <= 1))
    where("rtol").bad_value("got ", options.rtol, ", expected a number above 0, and at most 1");
  if (options.maxiter.value_or(1) < 1)
    where("maxiter").bad_value("got ", options.maxiter.value_or(1), ", expected 1 or more");
  return cat(layout.name, ", ", options.method, ", ", options.preconditioner, ", rtol ",
             std::setprecision(17), options.rtol, ", maxiter ", options.maxiter.value_or(0));
}

}  // namespace

Solution solve(const Matrix& a, const Tensor& b, const SolveOptions& options) {
  const char* op = "solve";
  const Layout& layout = layout_of({op, "a"}, a);
  World& world = *layout.world;
  const Turn turn(world);
  Tensor wide;
  world.together(op, [&] {
    const std::string terms = check(layout, options);
    wide = in_float64(world, values_of(world, {op, "a"}, a));
    check_vector({op, "b"}, b, layout, a.values().dtype());
    if (options.x0) check_vector({op, "x0"}, *options.x0, layout, b.dtype());
    return cat(terms, ", ", dtype_name(b.dtype()));
  });
  Solution solution;
  a.communicator().together([&] {
    Space space(a.with_values(wide), layout);
    const bool is_symmetric = options.method == "cg" || options.method == "minres";
    if (is_symmetric && !space.seems_symmetric(layout.first_row(), b.dtype()))
      Where{op, "a"}.bad_value(
          "got a matrix that is not symmetric, expected a symmetric one for the method '",
          options.method, "'");
    if (options.preconditioner == "jacobi")
      space.use_jacobi(layout.own, layout.divide(wide).own, is_symmetric);
    Tensor side = in_float64(world, b);
    Tensor x = options.x0 ? in_float64(world, *options.x0) : space.zeros();
    const int64_t maxiter = options.maxiter.value_or(10 * layout.rows.back());
    const krylov::Outcome outcome =
        krylov::Iteration(space, options.rtol, maxiter).solve(options.method, side, x);
    if (outcome.end != krylov::End::kConverged)
      throw Error(FERRULE_INVALID_ARGUMENT, krylov::explain(outcome, options.method, options.rtol));
    solution = {world.run(op::astype(x, b.dtype())), std::move(space.residuals)};
  });
  return solution;
}

std::pair<Matrix, Tensor> solve_vjp(const Matrix& a, const Tensor& x, const Tensor& cotangent,
                                    const SolveOptions& options, Wanted wanted) {
  SolveOptions adjoint = options;
  adjoint.x0.reset();
  const Tensor y = solve(transpose(a), cotangent, adjoint).x;
  std::pair<Matrix, Tensor> gradients;
  a.communicator().together([&] {
    if (wanted.second) gradients.second = y;
    gradients.first = matmul_vjp(a, x, Access::world(a.communicator())->run(op::negative(y)),
                                 {wanted.first, false})
                          .first;
  });
  return gradients;
}

}  // namespace ferrule::mpi
