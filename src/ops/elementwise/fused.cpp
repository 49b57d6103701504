#include "ops/elementwise/fused.h"

#include "generated/activations.h"
#include "generated/unary.h"

namespace ferrule::impl {
namespace {

OpId activation_of(const Call& call) {
  // In the order of the choices.
  constexpr OpId kActivations[] = {id::kRelu, id::kGelu, id::kSilu, id::kSigmoid, id::kTanh};
  return kActivations[call.choice_index(call.attributes.size() - 1)];
}

}  // namespace

void activate_result(const Call& call, Backend backend) {
  if (!is_activated(call)) return;
  const Context context = for_side_step(with_own_kernels(call.context, backend));
  apply_into(call.result, context, activation_of(call), {call.result});
}

// relu's result tells as much as its argument, which the others have to compute again.
Array before_activation(const Call& call, const Gradients& gradients) {
  if (!is_activated(call)) return Array(gradients.cotangent);
  Attributes plain = call.attributes;
  plain.back() = {};
  const Array argument = is_rectified(call) && gradients.result != nullptr
                             ? Array(*gradients.result)
                             : apply(call.context, call.op_id(),
                                     {call.inputs[0], call.inputs[1], call.inputs[2]}, plain);
  const Context context = for_side_step(call.context);
  Call activation(op_of(activation_of(call)), context);
  activation.inputs.assign(&argument, static_cast<const View*>(&argument) + 1);
  check_call(activation);
  return apply_derivative(activation, gradients.cotangent, 0, argument);
}

}  // namespace ferrule::impl
