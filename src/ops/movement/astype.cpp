#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& x = call.inputs[0];
  const DType dtype = call.choice(0) == "float32" ? DType::kFloat32 : DType::kFloat64;
  if (x.is_sparse()) return call.returns(dtype, x.sets(), PatternRef(x.pattern));
  returns_like_first(call);
  call.result.dtype = dtype;
}

void reference(const Call& call) {
  with_float_type(call.inputs[0].dtype, [&]<class From>(From) {
    with_float_type(call.result.dtype, [&]<class To>(To) {
      for (int64_t i = 0, count = call.result.size(); i < count; ++i)
        call.result.at<To>(i) = static_cast<To>(call.inputs[0].at<From>(i));
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply(call.context, OpName::kAstype, {gradients.cotangent},
                          {attribute(call.inputs[0].dtype)});
}

}  // namespace

const Rule ops::astype = {.infer = infer,
                          .gradient = gradient,
                          .reference = {.run = reference, .any_result_strides = true}};

}  // namespace ferrule::impl
