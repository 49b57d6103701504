#include "ops/elementwise/dropout.h"

#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  check_range(call, 0, call.real(0), 0, 1, "a probability in [0, 1]");
  returns_like_first(call);
}

void reference(const Call& call) {
  const DropoutMask mask(call);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    map_elements<T, 1>(call, [&](int64_t position, T x) {
      return x * static_cast<T>(mask.keeps(position) ? mask.scale : 0);
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, OpName::kDropout, {gradients.cotangent}, call.attributes);
}

}  // namespace

const Rule ops::dropout = {.infer = infer,
                           .gradient = gradient,
                           .reference = {.run = reference, .any_result_strides = true}};

}  // namespace ferrule::impl
