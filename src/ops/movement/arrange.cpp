// concatenate, pad, roll, tril and triu.
#include "ops/movement/arrange.h"

#include <cstring>

#include "ops/rules.h"
#include "generated/movement.h"

namespace ferrule::impl {
namespace {

void* element_of(const View& view, int64_t element) {
  return view.as<char>() + view.offset_of(element) * item_bytes(view.dtype);
}

void move_element(const void* from, const View& to, int64_t element) {
  std::memcpy(element_of(to, element), from, static_cast<size_t>(item_bytes(to.dtype)));
}

// Describes a result whose axes lie in memory in the order of the model's, where that has one.
void returns_in_order_of(Call& call, View model, const Dims& shape) {
  call.returns(model.dtype, shape);
  if (model.is_contiguous() || model.rank() != shape.size()) return;
  for (int axis = 0; axis < model.rank(); ++axis) {
    if (model.shape[axis] == 1 && shape[axis] != 1) return;
  }
  model.shape = shape;
  follow_memory_order(model, call.result);
}

constexpr Rule moving_rule(void (*infer)(Call&), void (*reference)(const Call&),
                           void (*gradient)(const Call&, Gradients&)) {
  return {.infer = infer,
          .gradient = gradient,
          .gradient_takes_halves = true,
          .reference = {.run = reference, .any_result_strides = true, .takes_halves = true}};
}

void check_joinable(const Call& call, int i, int axis) {
  const Dims& first = call.inputs[0].shape;
  const Dims& shape = call.inputs[i].shape;
  if (shape.empty())
    call.input_name(i).bad_value("got shape [], expected at least one axis, or axis=None");
  bool matches = shape.size() == first.size();
  for (int other = 0; matches && other < shape.size(); ++other)
    matches = other == axis || shape[other] == first[other];
  if (matches) return;
  call.input_name(i).bad_value("got shape ", shape, ", expected that of '",
                               call.input_name(0).name(), "', ", first, ", but for axis ", axis);
}

void infer_concatenate(Call& call) {
  const Joint joint(call);
  const View* model = call.inputs.begin();
  int64_t length = 0;
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!joint.flattens) check_joinable(call, i, joint.axis);
    if (joint.length(*model) <= 1) model = &call.inputs[i];
    length = saturating_add(length, joint.length(call.inputs[i]));
  }
  if (joint.flattens) return call.returns(model->dtype, {length});
  Dims shape = model->shape;
  shape[joint.axis] = length;
  returns_in_order_of(call, *model, shape);
}

void concatenate_reference(const Call& call) {
  const Joint joint(call);
  int64_t start = 0;
  for (const View& input : call.inputs) {
    const View part = joint.part(call.result, input, start);
    for (int64_t i = 0, count = input.size(); i < count; ++i)
      move_element(element_of(input, i), part, i);
    start += joint.length(input);
  }
}

void concatenate_gradient(const Call& call, Gradients& gradients) {
  const Joint joint(call);
  int64_t start = 0;
  for (size_t i = 0; const View& input : call.inputs) {
    if (gradients.wanted[i])
      gradients.of[i] = copy_of(call.context, joint.part(gradients.cotangent, input, start));
    start += joint.length(input);
    ++i;
  }
}

}  // namespace

Joint::Joint(const Call& call)
    : flattens(!call.has(0)), axis(flattens ? 0 : checked_axis(call, 0, call.inputs[0].rank())) {}

View Joint::part(const View& whole, const View& input, int64_t start) const {
  View view = whole.slice(axis, start, length(input));
  if (!flattens) return view;
  view.shape = input.shape;
  view.strides = row_major_strides(input.shape);
  for (int64_t& stride : view.strides) stride *= length(input) > 1 ? whole.strides[0] : 0;
  return view;
}

const Rule ops::concatenate =
    moving_rule(infer_concatenate, concatenate_reference, concatenate_gradient);

}  // namespace ferrule::impl
