#include "ops/elementwise/pointwise.h"

#include <limits>

#include "core/cast.h"
#include "generated/conversion.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

void infer(Description& call, DType dtype) {
  const Dims& first = call.inputs[0].shape;
  if (std::ranges::all_of(call.inputs, [&](const View& input) {
        return input.rank() == 0 || input.shape == first;
      }))
    return returns_elementwise(call, dtype, first);
  Dims shape = first;
  for (int i = 1; i < call.inputs.size(); ++i) {
    const Dims& own = call.inputs[i].shape;
    for (int other = 0; other < i; ++other) {
      if (broadcast(call.inputs[other].shape, own)) continue;
      call.input_name(i).bad_value("got shape ", own, ", expected one that broadcasts with ",
                                   call.input_name(other).name(), " ", call.inputs[other].shape);
    }
    shape = broadcast(shape, own).value_or(shape);
  }
  returns_elementwise(call, dtype, shape);
}

// `Stored` holds every element exactly.
template <class Stored, class Number>
void map_elements(const Call& call, Number (*formula)(const Number*), std::span<const View> inputs,
                  const View* cotangent, const View& result) {
  SmallVector<View, kMaxInputs> views;
  if (cotangent != nullptr) views.push_back(cotangent->broadcast_to(result.shape));
  for (const View& input : inputs) views.push_back(input.broadcast_to(result.shape));
  const Constants constants = constants_of(call);
  Number arguments[kMaxInputs + std::size(constants.values)];
  for (int i = 0; i < call.op.info.attribute_count; ++i)
    arguments[views.size() + i] = cast<Stored>(constants[i]);
  for (int64_t e = 0, count = result.size(); e < count; ++e) {
    for (int i = 0; i < views.size(); ++i)
      arguments[i] = load_as<Stored>(views[i].dtype, views[i].data, views[i].offset_of(e));
    store_as(result.dtype, result.data, result.offset_of(e),
             static_cast<Stored>(formula(arguments)));
  }
}

}  // namespace

Constants constants_of(const Description& call) {
  Constants constants{};
  assert(call.op.info.attribute_count <= std::ssize(constants.values));
  for (int i = 0; i < call.op.info.attribute_count; ++i) {
    const Param& param = call.attribute(i);
    constants.values[i] = !param.is_given() ? std::numeric_limits<double>::quiet_NaN()
                          : param.kind == FERRULE_KIND_FLOAT ? param.value.real
                          : param.kind == FERRULE_KIND_CHOICE
                              ? param.choice_index
                              : static_cast<double>(param.value.integer);
  }
  return constants;
}

void infer_pointwise(Description& call) {
  int last = call.inputs.size() - 1;
  while (!call.is_given(last) || (call.inputs[last].flags & kWideNumber) != 0) --last;
  infer(call, call.inputs[last].dtype);
}

void infer_predicate(Description& call) { infer(call, DType::kBool); }

void pointwise_gradient(const Call& call, Gradients& gradients) {
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    const View& input = call.inputs[i];
    Array& gradient = gradients.of[static_cast<size_t>(i)];
    if (call.op.input(i).backward == OpId{}) {
      View model = input;
      model.device = call.device();
      gradient = zeros_like(call.context, model);
      continue;
    }
    gradient = apply_backward(call, gradients.cotangent, i);
    if (input.shape == call.result.shape) continue;
    gradient = summed_to(call.context, std::move(gradient), input);
    if (is_half(input.dtype))
      gradient =
          apply(for_side_step(call.context), id::kAstype, {gradient}, AstypeParams{input.dtype});
  }
}

void run_definition(const Call& call, std::span<const View> inputs, const View* cotangent,
                    const View& result) {
  if (!is_floating(inputs.back().dtype))
    return map_elements<int64_t>(call, definition_of(call.op).integer.call, inputs, cotangent,
                                 result);
  map_elements<double>(call, formula_on_floats(call.op).call, inputs, cotangent, result);
}

}  // namespace ferrule::impl
