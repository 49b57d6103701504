// The rules of logdet and eigsh. Their gradients are symmetric, as their matrices are.
#include <cfloat>

#include "generated/binary.h"
#include "generated/products.h"
#include "generated/solve.h"
#include "ops/rules.h"
#include "ops/solve/solve.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

[[noreturn]] void refuse_second_derivative(const char* op) {
  fail(FERRULE_INVALID_ARGUMENT, op, ": this op has no second derivative");
}

void infer_logdet(Description& call) {
  check_square(call);
  call.returns(call.dtype, Batch::of(call.inputs[0]).shape());
}

void logdet_gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  const Context own = with_own_kernels(call.context);
  const Array inverse = apply(call.context, id::kInverseEntries, {a});
  const View g = gradients.cotangent.with_new_axis(gradients.cotangent.rank());
  const Array weights =
      a.pattern->extents().is_stack()
          ? apply(own, id::kSample, {a, g.with_new_axis(g.rank()).broadcast_to(a.logical_shape())})
          : Array(g);
  gradients.of[0] = apply(own, id::kMultiply, {inverse.values(), weights.values()});
  gradients.of[0].set_pattern(a.pattern);
}

void infer_eigsh(Description& call) {
  check_square(call);
  const Dims shape = call.inputs[0].logical_shape();
  if (shape.size() > 2)
    call.input_name(0).bad_value("got shape ", shape, ", expected a single matrix");
  const auto params = call.params.as<EigshParams>();
  if (params.k < 1 || params.k > shape[0])
    call.name_of(params.k).bad_value("got ", int64_t{params.k},
                                     ", expected at least 1, and at most the matrix's ", shape[0],
                                     " rows");
  if (params.sigma.is_given())
    check_range(call, params.sigma, -DBL_MAX, DBL_MAX, "a finite number");
  call.returns(call.dtype, {params.k});
  call.also_returns(call.dtype, {shape[0], params.k});
}

Array eigenvectors(const Call& call, const Gradients& gradients) {
  const Array v =
      gradients.indices != nullptr
          ? Array(*gradients.indices)
          : std::move(apply_all(call.context, id::kEigsh, {call.inputs[0]}, call.params)[1]);
  return apply(call.context, id::kFixedEigenvectors, {v});
}

// A change E of the matrix changes an eigenvalue by v^T E v, and its vector by (w - A)^+ E v.
void eigenvalue_gradient(const Call& call, Gradients& gradients) {
  const Context own = with_own_kernels(call.context);
  const Array v = eigenvectors(call, gradients);
  gradients.of[0] =
      apply(own, id::kSddmm,
            {call.inputs[0], apply(own, id::kMultiply, {v, gradients.cotangent}), v.transposed()});
}

void eigenvector_gradient(const Call& call, Gradients& gradients) {
  const View& a = call.inputs[0];
  const Context own = with_own_kernels(call.context);
  const Array v = eigenvectors(call, gradients);
  const Array y = apply(call.context, id::kEigenvectorResponse,
                        {a, *gradients.result, v, gradients.cotangent}, call.params);
  const Array half = apply(own, id::kMultiply, {y, scalar(a.dtype, 0.5)});
  gradients.of[0] = apply(own, id::kAdd,
                          {apply(own, id::kSddmm, {a, half, v.transposed()}).values(),
                           apply(own, id::kSddmm, {a, v, half.transposed()}).values()});
  gradients.of[0].set_pattern(a.pattern);
}

// It is linear and symmetric in g, which is all that forward mode needs.
void response_gradient(const Call& call, Gradients& gradients) {
  if (gradients.wanted[0] || gradients.wanted[1] || gradients.wanted[2])
    refuse_second_derivative("eigsh");
  gradients.of[3] =
      apply(call.context, id::kEigenvectorResponse,
            {call.inputs[0], call.inputs[1], call.inputs[2], gradients.cotangent}, call.params);
}

}  // namespace

const Rule ops::logdet = {.infer = infer_logdet, .gradient = logdet_gradient};
const Rule ops::inverse_entries = {
    .infer = returns_pattern_of_first,
    .gradient = [](const Call&, Gradients&) { refuse_second_derivative("logdet"); }};

const Rule ops::eigsh = {
    .infer = infer_eigsh, .gradient = eigenvalue_gradient, .second_gradient = eigenvector_gradient};
const Rule ops::eigenvector_response = {
    .infer = [](Description& call) { call.returns(call.dtype, call.inputs[2].shape); },
    .gradient = response_gradient};
const Rule ops::fixed_eigenvectors = {
    .infer = [](Description& call) { call.returns(call.dtype, call.inputs[0].shape); },
    .gradient = [](const Call&, Gradients&) { refuse_second_derivative("eigsh"); }};

}  // namespace ferrule::impl
