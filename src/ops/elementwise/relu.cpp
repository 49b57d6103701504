#include "ops/rules.h"

namespace ferrule::impl {
namespace {

// Both tests are false of NaN, which therefore passes.
void reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T zero) {
    map_elements<T, 1>(call, [&](int64_t, T x) { return x <= 0 ? zero : x; });
  });
}

void gradient_reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T zero) {
    map_elements<T, 2>(call, [&](int64_t, T x, T cotangent) { return x <= 0 ? zero : cotangent; });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] =
      apply(call.context, OpName::kReluGradient, {call.inputs[0], gradients.cotangent});
}

}  // namespace

const Rule ops::relu = {.infer = returns_like_first,
                        .gradient = gradient,
                        .reference = {.run = reference, .any_result_strides = true}};

const Rule ops::relu_gradient = {
    .infer = returns_like_first,
    .reference = {.run = gradient_reference, .any_result_strides = true}};

}  // namespace ferrule::impl
