#include "ops/sparse/matrices.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& a = call.inputs[0];
  call.returns(a.dtype, a.sets(), a.pattern->transposed(call.context).pattern);
}

void reference(const Call& call) {
  const Matrices result(call.result);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    Matrices(call.inputs[0]).for_each<T>([&](int64_t m, int64_t i, int64_t j, T value) {
      *result.find<T>(m, j, i) = value;
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, OpName::kTranspose, {gradients.cotangent});
  gradients.of[0].set_pattern(call.inputs[0].pattern);
}

}  // namespace

const Rule ops::transpose = {.infer = infer, .gradient = gradient, .reference = {.run = reference}};

}  // namespace ferrule::impl
