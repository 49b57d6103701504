// The rule of solve. It has no reference loop: a factorisation is a back end's to supply.
#include "ops/solve/solve.h"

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

void infer(Description& call) {
  const View& a = call.inputs[0];
  const Extents& extents = a.pattern->extents();
  if (extents.rows != extents.cols) {
    call.input_name(0).bad_value("got shape ", a.logical_shape(), ", expected a square matrix");
  }
  infer_matmul(call);  // As for the inverse of a times b.
  if (!std::exchange(call.awaits_pattern, false)) return;
  call.returns(a.dtype, broadcast_batches(call).shape(extents.rows, call.result_extents.cols));
}

void infer_both_ways(Description& call) {
  Dims shape = call.inputs[1].shape;
  shape.back() += call.inputs[2].shape.back();
  call.returns(call.inputs[0].dtype, shape);
}

Array gradient_of_a(const Context& context, const View& a, const View& x, const View& y) {
  return with_float_type(a.dtype, [&]<class T>(T) {
    const T minus_one = -1;
    const Array negated =
        apply(context, id::kMultiply, {y, View::row_major(&minus_one, a.dtype, {})});
    return summed_to(context, apply(context, id::kSddmm, {a, negated, x.transposed()}), a);
  });
}

Array gradient_of_b(const Context& context, const Call& call, const View& y) {
  const View& b = call.inputs[1];
  if (!b.is_sparse()) return reshaped(summed_to(context, Array(y), as_columns(call, b)), b.shape);
  const Array sum = apply(context, id::kSumTo, {y}, SumToParams{b.logical_shape()});
  return apply(context, id::kSample, {b, sum});
}

// For A x = b with cotangent g, and y = A^-T g: db = y, and dA = -y x^T at A's entries. One op
// finds both x and y, so that they share a factorisation.
void gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  const View g = as_columns(call, gradients.cotangent);
  const Array b = gradients.wanted[0] ? right_hand_sides(call) : Array(columns_of(g, 0, 0));
  const int64_t split = b.shape.back();
  const Array both = apply_planned(gradients.plan, call.context, id::kSolveBothWays,
                                   {a, b.broadcast_to(columns_of(g, 0, split).shape), g});
  const View y = columns_of(both, split, g.shape.back());
  // A back end that has solve need have nothing else.
  const Context own = with_own_kernels(call.context);
  if (gradients.wanted[0]) gradients.of[0] = gradient_of_a(own, a, columns_of(both, 0, split), y);
  if (gradients.wanted[1]) gradients.of[1] = gradient_of_b(own, call, y);
}

std::vector<View> composed_both_ways(const Call& call) {
  const Term a(call, 0);
  const Term y = a.then(id::kTranspose).with(id::kSolve, {call.inputs[2]});
  if (call.inputs[1].shape.back() == 0) return {y};
  return {a.with(id::kSolve, {call.inputs[1]}).with(id::kConcatenate, {y}, ConcatenateParams{-1})};
}

}  // namespace

Array right_hand_sides(const Call& call) {
  const View& b = call.inputs[1];
  if (!b.is_sparse()) return Array(as_columns(call, b));
  return apply(with_own_kernels(call.context), id::kToDense, {b});
}

const Rule ops::solve = {.infer = infer, .gradient = gradient};
const Rule ops::solve_both_ways = {.infer = infer_both_ways, .composed = composed_both_ways};

}  // namespace ferrule::impl
