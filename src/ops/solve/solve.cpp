// The rules of solve and solve_triangular. They have no reference loop: a solution is judged by its
// residual.
#include "ops/solve/solve.h"

#include <cfloat>
#include <cmath>

#include "generated/binary.h"
#include "generated/movement.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/solve.h"
#include "generated/sparse.h"
#include "ops/products/matmul.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

// As for the inverse of a times b.
void infer_solution(Description& call) {
  const View& a = call.inputs[0];
  const View& b = call.inputs[1];
  check_square(call);
  Description product(call.op);
  product.inputs.assign(&a, &b + 1);
  product.dtype = call.dtype;
  infer_matmul(product);
  const int64_t order = a.logical_shape().back();
  call.returns(call.dtype, product.awaits_pattern ? broadcast_batches(product).shape(
                                                        order, product.result_extents.cols)
                                                  : product.result.shape);
}

void infer(Description& call) {
  infer_solution(call);
  const auto params = call.params.as<SolveParams>();
  check_range(call, params.rtol, DBL_MIN, 1, "a number above 0, and at most 1");
  if (params.maxiter.is_given())
    check_range(call, params.maxiter, static_cast<double>(params.maxiter), 1, HUGE_VAL,
                "1 or more");
  const bool is_direct = params.method == "auto" || params.method == "cholesky" ||
                         params.method == "ldlt" || params.method == "lu";
  if (is_direct && !(params.preconditioner == "none")) {
    call.name_of(params.preconditioner)
        .bad_value("got '", std::string_view(params.preconditioner), "' with the direct method '",
                   std::string_view(params.method),
                   "', expected an iterative method such as 'cg' or 'gmres'");
  }
  if (const View& start = call.inputs[2]; call.is_given(2)) {
    const bool is_vector = !call.inputs[1].is_sparse() && call.inputs[1].rank() == 1;
    if (start.rank() < (is_vector ? 1 : 2) ||
        broadcast(start.shape, call.result.shape) != call.result.shape)
      call.input_name(2).bad_value("got shape ", start.shape, ", expected the solution's, ",
                                   call.result.shape);
  }
  if (!call.is_given(kNearNull)) return;
  constexpr int64_t kMostVectors = 32;
  const Dims& shape = call.inputs[kNearNull].shape;
  const int64_t order = call.inputs[0].logical_shape().back();
  if (!(params.preconditioner == "amg"))
    call.input_name(kNearNull).bad_value("got vectors, which only the preconditioner 'amg' takes");
  if (shape.empty() || shape.size() > 2 || shape[0] != order ||
      (shape.size() == 2 && (shape[1] < 1 || shape[1] > kMostVectors)))
    call.input_name(kNearNull).bad_value("got shape ", shape, ", expected ", order,
                                         " rows and 1 to ", kMostVectors, " columns");
}

void infer_both_ways(Description& call) {
  Dims shape = call.inputs[1].shape;
  shape.back() += call.inputs[2].shape.back();
  call.returns(call.inputs[0].dtype, shape);
}

// For A x = b with cotangent g, and y = A^-T g: db = y, and dA = -y x^T at A's entries.
Array gradient_of_a(const Context& context, const View& a, const View& x, const View& y) {
  const Array negated = apply(context, id::kMultiply, {y, scalar(a.dtype, -1)});
  if (!a.is_sparse())
    return summed_to(context, apply(context, id::kMatmul, {negated, x.transposed()}), a);
  return summed_to(context, apply(context, id::kSddmm, {a, negated, x.transposed()}), a);
}

Array gradient_of_b(const Context& context, const Call& call, const View& y) {
  const View& b = call.inputs[1];
  if (!b.is_sparse()) return reshaped(summed_to(context, Array(y), as_columns(call, b)), b.shape);
  const Array sum = apply(context, id::kSumTo, {y}, SumToParams{b.logical_shape()});
  return apply(context, id::kSample, {b, sum});
}

// Unless x is at hand, one op finds both x and y, so that they share the factors and a pass through
// them.
void gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  // A back end that has solve need have nothing else.
  const Context own = with_own_kernels(call.context);
  for (const size_t unread : {2U, 3U}) {
    if (gradients.wanted[unread])
      gradients.of[unread] = zeros_like(own, call.inputs[static_cast<int>(unread)]);
  }
  const View g = as_columns(call, gradients.cotangent);
  const bool finds_x = gradients.wanted[0] && gradients.result == nullptr;
  const Array b = finds_x ? right_hand_sides(call) : Array(columns_of(g, 0, 0));
  const int64_t split = b.shape.back();
  const Array both = apply_planned(
      gradients.plan, call.context, id::kSolveBothWays,
      {a, b.broadcast_to(columns_of(g, 0, split).shape), g, call.inputs[kNearNull]}, call.params);
  const View y = columns_of(both, split, g.shape.back());
  if (gradients.wanted[0])
    gradients.of[0] = gradient_of_a(
        own, a, finds_x ? columns_of(both, 0, split) : as_columns(call, *gradients.result), y);
  if (gradients.wanted[1]) gradients.of[1] = gradient_of_b(own, call, y);
}

std::vector<View> composed_both_ways(const Call& call) {
  const auto solved = [&](const Term& matrix, int side) {
    return matrix.with(id::kSolve, {call.inputs[side], View::absent(), call.inputs[kNearNull]},
                       call.params);
  };
  const Term a(call, 0);
  const Term y = solved(a.is_sparse() ? a.then(id::kTranspose) : a.of(a.transposed()), 2);
  if (call.inputs[1].shape.back() == 0) return {y};
  return {solved(a, 1).with(id::kConcatenate, {y}, ConcatenateParams{-1})};
}

// For each entry, whether a triangular solve reads it.
Array entries_read(const Pattern& pattern, const SolveTriangularParams& params) {
  Array mask = Array::dense(DType::kBool, {pattern.nnz()});
  const int64_t margin = params.unit_diagonal ? 1 : 0;
  const int64_t direction = params.lower ? 1 : -1;
  with_csr(pattern, [&](const auto& csr) {
    for (int64_t row = 0; row < csr.rows; ++row) {
      for (int64_t e = csr.indptr[row], i = row % csr.cols; e < csr.indptr[row + 1]; ++e)
        mask.as<uint8_t>()[e] = (i - csr.indices[e]) * direction >= margin ? 1 : 0;
    }
  });
  return mask;
}

void triangular_gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  const auto params = call.params.as<SolveTriangularParams>();
  const Context own = with_own_kernels(call.context);
  const Array y = apply(call.context, id::kSolveTriangular,
                        {apply(own, id::kTranspose, {a}), as_columns(call, gradients.cotangent)},
                        SolveTriangularParams{!params.lower, params.unit_diagonal});
  if (gradients.wanted[1]) gradients.of[1] = gradient_of_b(own, call, y);
  if (!gradients.wanted[0]) return;
  const Array x = gradients.result != nullptr
                      ? Array(*gradients.result)
                      : apply(call.context, id::kSolveTriangular, {a, call.inputs[1]}, params);
  const Array everywhere = gradient_of_a(own, a, as_columns(call, x), y);
  gradients.of[0] = apply(
      own, id::kWhere, {entries_read(*a.pattern, params), everywhere.values(), scalar(a.dtype, 0)});
  gradients.of[0].set_pattern(a.pattern);
}

}  // namespace

void check_square(const Description& call) {
  const Dims shape = call.inputs[0].logical_shape();
  if (shape.size() < 2 || shape.back() != shape.end()[-2])
    call.input_name(0).bad_value("got shape ", shape, ", expected a square matrix");
}

Array right_hand_sides(const Call& call) {
  const View& b = call.inputs[1];
  if (!b.is_sparse()) return Array(as_columns(call, b));
  return apply(with_own_kernels(call.context), id::kToDense, {b});
}

const Rule ops::solve = {.infer = infer, .gradient = gradient};
const Rule ops::solve_both_ways = {.infer = infer_both_ways, .composed = composed_both_ways};
const Rule ops::solve_triangular = {.infer = infer_solution, .gradient = triangular_gradient};

}  // namespace ferrule::impl
