#include "solvers/iterative/iteration.h"

#include <numeric>

#include "core/call.h"
#include "native/sparse/transpose.h"
#include "solvers/iterative/history.h"
#include "solvers/iterative/vectors.h"

namespace ferrule::impl::solver {
namespace {

struct Space : Vectors {
  Space(const Context& context, const View& a, const Preconditioner* m)
      : Vectors(context, a.pattern->rows()), matrix(a), preconditioner(m) {}

  void apply(const Vector& x, const Vector& y) const {
    multiply(context_, matrix, x.data(), y.data());
  }
  void precondition(const Vector& r, const Vector& z) const {
    preconditioner == nullptr ? combine(z, 1, r, 0)
                              : preconditioner->apply(context_, r.data(), z.data());
  }
  void report(double residual) const {
    last_residuals().push_back(residual);
    poll(1000 + 10 * static_cast<double>(matrix.size()));
  }

  View matrix;
  const Preconditioner* preconditioner;
};

// As a row-major float64 matrix of its own, with 1 for the largest magnitude in each column.
Array copy_of_vectors(const Context& context, const View& given) {
  if (given.is_absent()) return Array(given);
  const View columns = given.rank() == 1 ? given.with_new_axis(1) : given;
  Array copy = Array::dense(DType::kFloat64, columns.shape);
  apply_into(copy, with_own_kernels(context), id::kAstype, {columns},
             AstypeParams{DType::kFloat64});
  const int64_t count = columns.shape[1];
  for (double* top = copy.as<double>(); top < copy.as<double>() + count; ++top) {
    double largest = 0;
    for (int64_t at = 0; at < copy.size(); at += count)
      largest = std::max(largest, std::isnan(top[at]) ? HUGE_VAL : std::abs(top[at]));
    if (largest == 0 || largest == HUGE_VAL)
      Where{"solve", "near_null"}.bad_value(
          "got a column that is zero or not finite, expected finite vectors other than zero");
    for (int64_t at = 0; at < copy.size(); at += count) top[at] /= largest;
  }
  return copy;
}

// A few huge rows, such as those of a penalty, can meet rtol while the others are not solved at
// all.
template <class T>
void check_small_rows(const Space& space, const Square& a, const Strided& b,
                      const Buffer<double>& x, double rtol) {
  const double allowed = std::max(1e-3, 1e3 * rtol) * space.largest(x);
  for (int64_t i = 0; i < a.rows; ++i) {
    poll_if_long(i);
    double residual = b.at<T>(i);
    double norm = 0;
    a.for_row(i,
              [&](int64_t j, double value) { residual -= value * x[j], norm += std::abs(value); });
    if (std::abs(residual) <= allowed * norm || allowed == 0) continue;
    throw Unsolvable{cat("rows of such different sizes that the large ones meet rtol while row ", i,
                         " is not solved"),
                     "rows of like sizes for an iterative method; divide the large ones by their "
                     "penalty, or use a direct method"};
  }
}

}  // namespace

struct Iteration::Transposed {
  Transposed(const Context& context, const Array& a, const Request& request)
      : structure(context, a.pattern_owner),
        iteration(context, {structure, a.as<double>()}, request) {}

  Structure structure;
  Iteration iteration;
};

const char* name_of_iteration(Method method) {
  return op_of(id::kSolve).attributes[0].choices[static_cast<size_t>(method)];
}

Survey check_for_iteration(const Context& context, const Square& a, const Request& request) {
  const Survey seen = survey(context, a);
  check_lines(a, seen);
  if (request.is_cg_or_minres()) check_symmetric(a, seen, request.dtype, request.user);
  if (request.method == Method::kCg) check_positive_diagonal(a, seen, request.user);
  if (request.preconditioning == Preconditioning::kAmg)
    check_positive_diagonal(a, seen, " for the preconditioner 'amg'");
  return seen;
}

Iteration::Iteration(const Context& context, const Square& a, const Request& request)
    : structure_(a.structure),
      request_(request),
      isa_(context.isa),
      values_(a.nnz()),
      near_null_(copy_of_vectors(context, request.near_null)),
      seen_(check_for_iteration(context, a, request)) {
  request_.near_null = near_null_;
  std::atomic<uint64_t> sum = 0;
  a.for_ranges(context, [&](int64_t first, int64_t end, int) {
    uint64_t own = 0;
    for (int64_t e = a.indptr[first], last = a.indptr[end]; e < last; ++e)
      own += std::bit_cast<uint64_t>(values_[e] = a.values[e]);
    sum += own;
  });
  fingerprint_ = static_cast<double>(sum % 1'000'000'000'000'037 + 1);
  const bool definite = request.is_cg_or_minres();
  if (request.preconditioning == Preconditioning::kJacobi)
    preconditioner_ = jacobi(context, a, definite);
  if (request.preconditioning == Preconditioning::kIlu)
    preconditioner_ = incomplete_factors(a, definite);
  if (request.preconditioning == Preconditioning::kAmg)
    preconditioner_ = multigrid(context, a, near_null_);
}

bool Iteration::serves(const Context& context, const Square& a, const Request& request) const {
  if (request.method != request_.method || request.preconditioning != request_.preconditioning ||
      request.dtype != request_.dtype || context.isa != isa_ ||
      request.near_null.is_absent() != near_null_.is_absent())
    return false;
  const auto is_same = [&](int64_t i) {
    return std::equal(a.values + a.indptr[i], a.values + a.indptr[i + 1],
                      values_.data() + a.indptr[i]);
  };
  if (!holds_everywhere(context, a, is_same)) return false;
  if (near_null_.is_absent()) return true;
  const Array given = copy_of_vectors(context, request.near_null);
  return given.shape == near_null_.shape &&
         std::equal(given.as<double>(), given.as<double>() + given.size(), near_null_.as<double>());
}

void Iteration::solve(const Context& context, const Request& request,
                      std::span<const Side> sides) const {
  for (const Side& side : sides) {
    if (!side.transposed || seen_.asymmetry == 0) {
      solve_one(context, request, side);
      continue;
    }
    const auto make = [&] {
      return std::make_shared<const Transposed>(
          context, sparse_transposed(context, matrix().view()), request_);
    };
    transposed_.get(make)->iteration.solve_one(context, request, side);
  }
}

void Iteration::solve_one(const Context& context, const Request& request, const Side& side) const {
  Space space(context, matrix().view(), preconditioner_.get());
  Buffer<double> b = space.zeros();
  Buffer<double> x = space.zeros();
  with_float_type(request.dtype, [&]<class T>(T) {
    space.for_pieces([&](int64_t first, int64_t end) {
      for (int64_t i = first; i < end; ++i) b[i] = side.b.at<T>(i);
      for (int64_t i = first; side.start.data != nullptr && i < end; ++i)
        x[i] = side.start.at<T>(i);
    });
    last_residuals().clear();
    const char* method = name_of_iteration(request.method);
    conclude(context, krylov::Iteration(space, request.rtol, request.maxiter).solve(method, b, x),
             method, request.rtol);
    if (seen_.largest > 1e4 * seen_.smallest)
      check_small_rows<T>(space, matrix(), side.b, x, request.rtol);
    space.for_pieces([&](int64_t first, int64_t end) {
      for (int64_t i = first; i < end; ++i) side.x.at<T>(i) = static_cast<T>(x[i]);
    });
  });
}

// A transpose may come to be made, and counts already.
int64_t Iteration::bytes() const {
  const int64_t own =
      values_.size() * int64_t{sizeof(double)} + (preconditioner_ ? preconditioner_->bytes() : 0);
  return 1024 + own * (seen_.asymmetry == 0 ? 1 : 2);
}

}  // namespace ferrule::impl::solver
