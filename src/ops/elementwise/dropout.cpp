#include "ops/elementwise/dropout.h"

#include "generated/layers.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  check_range(call, call.params.as<DropoutParams>().p, 0, 1, "a probability in [0, 1]");
  returns_like_first(call);
}

void reference(const Call& call) {
  const DropoutMask mask(call);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for (int64_t i = 0, count = call.result.size(); i < count; ++i)
      call.result.at<T>(i) =
          call.inputs[0].at<T>(i) *
          static_cast<T>(formula::dropout_factor(i, mask.seed, mask.threshold, mask.scale));
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, id::kDropout, {gradients.cotangent}, call.params);
}

}  // namespace

const Rule ops::dropout = {.infer = infer,
                           .gradient = gradient,
                           .gradient_takes_halves = true,
                           .reference = {.run = reference, .any_result_strides = true}};

}  // namespace ferrule::impl
