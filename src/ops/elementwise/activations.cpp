#include "ops/elementwise/activations.h"

#include <cmath>

#include "generated/activations.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

constexpr Definition kPrelu =
    definition(SHARED(leaky_of), SHARED(leaky_back), SHARED(leaky_back_slope));

void infer_prelu(Description& call) {
  const View& x = call.inputs[0];
  const View& weight = call.inputs[1];
  const int64_t channels = x.rank() < 2 ? 1 : x.shape[1];
  if (weight.rank() > 1 || (weight.size() != 1 && weight.size() != channels)) {
    call.input_name(1).bad_value("got shape ", weight.shape, ", expected one element or [",
                                 channels, "], one for each channel of x ", x.shape);
  }
  returns_like_first(call);
}

void prelu_gradient(const Call& call, Gradients& gradients) {
  const View weight = prelu_inputs(call)[1];
  if (gradients.wanted[0]) gradients.of[0] = apply_backward(call, gradients.cotangent, 0);
  if (!gradients.wanted[1]) return;
  gradients.of[1] =
      reshaped(summed_to(call.context, apply_backward(call, gradients.cotangent, 1), weight),
               call.inputs[1].shape);
}

void infer_softplus(Description& call) {
  const auto p = call.params.as<SoftplusParams>();
  if (p.beta == 0 || !std::isfinite(double{p.beta}))
    call.name_of(p.beta).bad_value("got ", double{p.beta}, ", expected a finite number but 0");
  check_range(call, p.threshold, -HUGE_VAL, HUGE_VAL, "a number");
  infer_pointwise(call);
}

}  // namespace

std::array<View, 2> prelu_inputs(const Call& call) {
  const View& x = call.inputs[0];
  View weight = call.inputs[1];
  if (weight.size() == 1) return {x, weight.axes(0, 0)};
  while (weight.rank() < x.rank() - 1) weight = weight.with_new_axis(1);
  return {x, weight};
}

const Rule ops::leaky_relu = pointwise(SHARED(leaky_of), SHARED(leaky_back));

const Rule ops::prelu = {.infer = infer_prelu,
                         .gradient = prelu_gradient,
                         .definition = &kPrelu,
                         .reference = reference_kernel(
                             [](const Call& call) { run_definition(call, prelu_inputs(call)); })};

const Rule ops::softplus =
    amended(pointwise(SHARED(softplus_of), SHARED(softplus_back)), {.infer = infer_softplus});

}  // namespace ferrule::impl
