// add, subtract and multiply of dense tensors.
#include "ops/elementwise/arithmetic.h"

#include <functional>

#include "ops/rules.h"
#include "ops/sparse/batches.h"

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

template <class Formula>
void reference(const Call& call) {
  with_number_type(call.result.dtype, [&]<class T>(T) {
    using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
    map_elements<T, 2>(call, [](int64_t, T a, T b) {
      return static_cast<T>(Formula()(static_cast<Wrapping>(a), static_cast<Wrapping>(b)));
    });
  });
}

template <class Formula>
constexpr Kernel kReference = {.run = reference<Formula>, .any_result_strides = true};

}  // namespace

void add_gradient(const Call& call, Gradients& gradients) {
  for (size_t i = 0; i < 2; ++i) {
    if (!gradients.wanted[i]) continue;
    gradients.of[i] =
        summed_to(call.context, Array(gradients.cotangent), call.inputs[static_cast<int>(i)]);
  }
}

void subtract_gradient(const Call& call, Gradients& gradients) {
  add_gradient(call, gradients);
  if (!gradients.wanted[1]) return;
  const View values = gradients.of[1].values();
  with_float_type(values.dtype, [&]<class T>(T) {
    const T minus_one = -1;
    apply_into(values, call.context, OpName::kMultiply,
               {values, View::row_major(&minus_one, values.dtype, {})});
  });
}

void multiply_gradient(const Call& call, Gradients& gradients) {
  for (int i = 0; i < 2; ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    Array term = apply(call.context, OpName::kMultiply, {gradients.cotangent, call.inputs[1 - i]});
    gradients.of[static_cast<size_t>(i)] = summed_to(call.context, std::move(term), call.inputs[i]);
  }
}

const Rule ops::add = {
    .infer = infer, .gradient = add_gradient, .reference = kReference<std::plus<>>};
const Rule ops::subtract = {
    .infer = infer, .gradient = subtract_gradient, .reference = kReference<std::minus<>>};
const Rule ops::multiply = {
    .infer = infer, .gradient = multiply_gradient, .reference = kReference<std::multiplies<>>};

}  // namespace ferrule::impl
