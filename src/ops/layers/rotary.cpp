// The rule of rotary.
#include "ops/layers/rotary.h"
#include "core/halves.h"
#include "generated/binary.h"
#include "generated/unary.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& x = call.inputs[0];
  const Dims& angles = call.inputs[1].shape;
  if (x.rank() == 0) call.input_name(0).bad_value("got shape [], expected at least one axis");
  Dims pairs = x.shape;
  if (!angles.empty()) pairs.back() = angles.back();
  if (angles.empty() || angles.back() > x.shape.back() / 2 || broadcast(angles, pairs) != pairs) {
    call.input_name(1).bad_value("got shape ", angles, ", expected at most ", x.shape.back() / 2,
                                 " pairs on the last axis, and other axes that broadcast to x ",
                                 x.shape);
  }
  if (call.inputs[2].shape != angles)
    call.input_name(2).bad_value("got shape ", call.inputs[2].shape, ", expected ", angles,
                                 " like cos");
  call.returns(x.dtype, x.shape);
  follow_memory_order(x, call.result);
}

void steps(const Call& call) {
  const Context& context = call.context;
  const Array wide = widened(context, call.inputs[0]);
  const Array cos = widened(context, call.inputs[1]);
  const Array sin = widened(context, call.inputs[2]);
  const Pairs x(call, wide);
  const Pairs y(call, call.result);
  const auto times = [&](const View& a, const View& b) {
    return apply(context, id::kMultiply, {a, b});
  };
  copy_into(y.first, context,
            apply(context, id::kSubtract, {times(x.first, cos), times(x.second, sin)}));
  copy_into(y.second, context,
            apply(context, id::kAdd, {times(x.first, sin), times(x.second, cos)}));
  copy_into(y.rest, context, x.rest);
}

void gradient(const Call& call, Gradients& gradients) {
  if (gradients.wanted[1] || gradients.wanted[2])
    return has_halves(call) ? differentiate_widened(call, gradients)
                            : gradient_of_steps(call, gradients);
  gradients.of[0] = apply(
      call.context, id::kRotary,
      {gradients.cotangent, call.inputs[1], apply(call.context, id::kNegative, {call.inputs[2]})},
      call.params);
}

}  // namespace

const Rule ops::rotary = {
    .infer = infer,
    .gradient = gradient,
    .gradient_takes_halves = true,
    .steps = steps,
    .independence = [](const Description& call) {
      return Independence{.axes = (uint64_t{1} << (call.result.rank() - 1)) - 1, .inputs = 0b111};
    }};

}  // namespace ferrule::impl
