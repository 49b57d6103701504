#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& a = call.inputs[0];
  call.returns(a.dtype, a.pattern->transposed(call.context).pattern);
}

void reference(const Call& call) {
  const View& a = call.inputs[0];
  const auto source = a.pattern->csr<int64_t>();
  const auto target = call.result.pattern->csr<int64_t>();
  with_float_type(a.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < source.rows; ++i) {
      for (int64_t e = source.indptr[i]; e < source.indptr[i + 1]; ++e) {
        call.result.as<T>()[target.find(source.indices[e], i)] = a.at<T>(e);
      }
    }
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, OpName::kTranspose, {gradients.cotangent});
  gradients.of[0].set_pattern(call.inputs[0].pattern);
}

}  // namespace

const Rule ops::transpose = {.infer = infer, .gradient = gradient, .reference = {.run = reference}};

}  // namespace ferrule::impl
