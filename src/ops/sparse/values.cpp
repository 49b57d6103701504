// values and with_values: the views that bring every dense op to a matrix's stored entries.
#include "generated/sparse.h"
#include "ops/sparse/batches.h"
#include "ops/sparse/csr.h"

namespace ferrule::impl {
namespace {

void values_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = copy_of(call.context, gradients.cotangent.with_pattern(call.inputs[0].pattern));
}

void infer_with_values(Description& call) {
  const Pattern* pattern = call.inputs[0].pattern;
  const View& v = call.inputs[1];
  check_sparse_values(call.input_name(1), v, pattern->extents(), pattern->nnz());
  call.returns_view(1, v.with_pattern(pattern));
}

void with_values_gradient(const Call& call, Gradients& gradients) {
  if (gradients.wanted[0]) gradients.of[0] = zeros_like(call.context, call.inputs[0]);
  if (gradients.wanted[1]) gradients.of[1] = copy_of(call.context, gradients.cotangent.values());
}

}  // namespace

const Rule ops::values = {
    .infer = [](Description& call) { call.returns_view(0, call.inputs[0].values()); },
    .gradient = values_gradient};

const Rule ops::with_values = {.infer = infer_with_values, .gradient = with_values_gradient};

}  // namespace ferrule::impl
