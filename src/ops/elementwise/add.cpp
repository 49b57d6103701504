#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const std::optional<Dims> shape = broadcast(call.inputs[0].shape, call.inputs[1].shape);
  if (!shape) {
    call.input_name(1).bad_value("got shape ", call.inputs[1].shape,
                                 ", expected one that broadcasts with a ", call.inputs[0].shape);
  }
  returns_elementwise(call, *shape);
}

void reference(const Call& call) {
  with_number_type(call.result.dtype, [&]<class T>(T) {
    map_elements<T, 2>(call, [](int64_t, T a, T b) {
      if constexpr (std::is_integral_v<T>) {
        return static_cast<T>(static_cast<uint64_t>(a) + static_cast<uint64_t>(b));
      } else {
        return a + b;
      }
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  for (size_t i = 0; i < 2; ++i) {
    if (!gradients.wanted[i]) continue;
    const Dims& shape = call.inputs[static_cast<int>(i)].shape;
    gradients.of[i] =
        shape == gradients.cotangent.shape
            ? copy_of(call.context, gradients.cotangent)
            : apply(call.context, OpName::kSumTo, {gradients.cotangent}, {attribute(shape)});
  }
}

}  // namespace

const Rule ops::add = {.infer = infer,
                       .gradient = gradient,
                       .reference = {.run = reference, .any_result_strides = true}};

}  // namespace ferrule::impl
