#include "ops/elementwise/pointwise.h"

#include <limits>

#include "core/cast.h"
#include "generated/conversion.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

void infer(Call& call, DType dtype) {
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
void map_elements(const Call& call, Number (*formula)(const Number*),
                  std::span<const View> inputs) {
  const View& result = call.result;
  SmallVector<View, kMaxInputs> views;
  if (call.cotangent != nullptr) views.push_back(call.cotangent->broadcast_to(result.shape));
  for (const View& input : inputs) views.push_back(input.broadcast_to(result.shape));
  const Constants constants = constants_of(call);
  Number arguments[kMaxInputs + std::size(constants.values)];
  for (int i = 0; i < call.attributes.size(); ++i)
    arguments[views.size() + i] = cast<Stored>(constants[i]);
  for (int64_t e = 0, count = result.size(); e < count; ++e) {
    for (int i = 0; i < views.size(); ++i)
      arguments[i] = load_as<Stored>(views[i].dtype, views[i].data, views[i].offset_of(e));
    store_as(result.dtype, result.data, result.offset_of(e),
             static_cast<Stored>(formula(arguments)));
  }
}

}  // namespace

Constants constants_of(const Call& call) {
  Constants constants{};
  assert(call.attributes.size() <= std::ssize(constants.values));
  for (int i = 0; i < call.attributes.size(); ++i) {
    const int32_t kind = call.attributes[i].kind;
    constants.values[i] = kind == FERRULE_KIND_NONE     ? std::numeric_limits<double>::quiet_NaN()
                          : kind == FERRULE_KIND_FLOAT  ? call.real(i)
                          : kind == FERRULE_KIND_CHOICE ? call.choice_index(i)
                                                        : static_cast<double>(call.integer(i));
  }
  return constants;
}

void infer_pointwise(Call& call) {
  int last = call.inputs.size() - 1;
  while (!call.is_given(last) || (call.inputs[last].flags & kWideNumber) != 0) --last;
  infer(call, call.inputs[last].dtype);
}

void infer_predicate(Call& call) { infer(call, DType::kBool); }

void pointwise_gradient(const Call& call, Gradients& gradients) {
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    const View& input = call.inputs[i];
    Array& gradient = gradients.of[static_cast<size_t>(i)];
    if (input.shape == call.result.shape) {
      gradient = apply_derivative(call, gradients.cotangent, i, input);
      continue;
    }
    View terms = call.result;
    terms.dtype = computed_as(input.dtype);
    gradient =
        summed_to(call.context, apply_derivative(call, gradients.cotangent, i, terms), input);
    if (is_half(input.dtype))
      gradient =
          apply(for_side_step(call.context), id::kAstype, {gradient}, {attribute(input.dtype)});
  }
}

void run_definition(const Call& call, std::span<const View> inputs) {
  const Definition& definition = *call.op.dense.rule->definition;
  if (!is_floating(inputs.back().dtype))
    return map_elements<int64_t>(call, definition.integer.call, inputs);
  map_elements<double>(call, definition.on_floats(call).call, inputs);
}

}  // namespace ferrule::impl
