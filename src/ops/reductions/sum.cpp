// sum and sum_to of dense tensors.
#include "generated/reductions.h"
#include "ops/reductions/reduction.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

template <uint64_t (*kAxes)(const Call&)>
void reference(const Call& call) {
  const Reduction reduction(call.inputs[0], kAxes(call));
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < call.result.size(); ++i) {
      Precise<T> sum = 0;
      for (int64_t j = 0; j < reduction.reduced.size(); ++j) sum += reduction.element<T>(i, j);
      call.result.at<T>(i) = static_cast<T>(sum);
    }
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = copy_of(
      call.context, with_kept_axes(call, gradients.cotangent).broadcast_to(call.inputs[0].shape));
}

}  // namespace

const Rule ops::sum = {
    .infer = [](Call& call) { call.returns(call.inputs[0].dtype, reduced_shape(call)); },
    .gradient = gradient,
    .reference = {.run = reference<reduced_axes>}};

const Rule ops::sum_to = {.infer = infer_sum_to, .reference = {.run = reference<sum_to_axes>}};

}  // namespace ferrule::impl
