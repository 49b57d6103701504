#include "ops/elementwise/fused.h"

#include "generated/activations.h"
#include "generated/convolution.h"
#include "generated/graphs.h"
#include "generated/products.h"
#include "generated/unary.h"

namespace ferrule::impl {
namespace {

constexpr OpId kActivations[] = {id::kRelu, id::kGelu, id::kSilu, id::kSigmoid, id::kTanh};

OpId activation_op(const Call& call) { return kActivations[activation_of(call).choice_index]; }

}  // namespace

ChoiceParam activation_of(const Op& op, const Params& params) {
  if (op.forward == id::kAggregate) return params.as<GraphParams>().activation;
  return op.forward == id::kLinear ? params.as<LinearParams>().activation
                                   : params.as<ConvolutionParams>().activation;
}

std::span<const OpId> activation_ops() { return kActivations; }

Params with_activation(const Op& op, const Params& params, const ChoiceParam& activation) {
  if (op.forward == id::kLinear) return LinearParams{activation};
  const auto changed = [&](auto named) -> Params {
    named.activation = activation;
    return named;
  };
  return op.forward == id::kAggregate ? changed(params.as<GraphParams>())
                                      : changed(params.as<ConvolutionParams>());
}

void activate_result(const Call& call, Backend backend) {
  if (!is_activated(call)) return;
  const Context context = for_side_step(with_own_kernels(call.context, backend));
  apply_into(call.result, context, activation_op(call), {call.result});
}

// relu's result tells as much as its argument, which the others have to compute again.
Array before_activation(const Call& call, const Gradients& gradients) {
  if (!is_activated(call)) return Array(gradients.cotangent);
  const Array argument = is_rectified(call) && gradients.result != nullptr
                             ? Array(*gradients.result)
                             : apply(call.context, call.op_id(), call.operands(),
                                     with_activation(call.op, call.params));
  return apply(for_side_step(call.context), op_of(activation_op(call)).input(0).backward,
               {argument, gradients.cotangent});
}

}  // namespace ferrule::impl
