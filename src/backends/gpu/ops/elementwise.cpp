// The elementwise ops and losses, from the formulas of their definitions.
#include "ops/losses/elementwise.h"

#include "backends/gpu/ops/offers.h"
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/losses.h"
#include "ops/elementwise/activations.h"
#include "ops/elementwise/binary.h"
#include "ops/elementwise/pointwise.h"

namespace ferrule::impl::gpu {
namespace {

// The call's value or derivative as an expression.
struct Defined {
  Defined(const Call& call, std::span<const View> inputs, const View* cotangent) {
    const Definition& definition = definition_of(call.op);
    const SharedFormula<Real>& on_floats = formula_on_floats(call.op);
    const bool has_floats = is_floating(inputs.back().dtype);
    name = has_floats ? on_floats.name : definition.integer.name;
    const int arity = has_floats ? on_floats.arity : definition.integer.arity;
    expression = call_of(name, arity);
    operands.reserve(static_cast<size_t>(call.op.info.attribute_count) + inputs.size() + 1);
    if (cotangent != nullptr) operands.emplace_back(*cotangent);
    operands.insert(operands.end(), inputs.begin(), inputs.end());
    const Constants constants = constants_of(call);
    for (int i = 0; i < call.op.info.attribute_count; ++i) operands.emplace_back(constants[i]);
    operands.erase(operands.begin() + arity, operands.end());
  }

  void map_into(const View& result) const { map(name, result, expression, operands); }

  const char* name;
  std::string expression;
  Operands operands;
};

void run_loss(const Call& call) {
  const ElementwiseLoss loss(call);
  const Defined terms(call, loss.operands, !call.op.is_backward() ? nullptr : &loss.cotangent);
  if (!loss.is_reduced || call.op.is_backward()) return terms.map_into(call.result);
  Reduce{.name = terms.name,
         .shape = call.inputs[0].shape,
         .axes = UINT64_MAX,
         .operands = terms.operands,
         .terms = terms.expression + ", 0",
         .results = {"s.a / k"},
         .k = loss.divisor}
      .into(call.result);
}

void convert(const Call& call) {
  const View x = call.inputs[0].values();
  const View y = call.result.values();
  x.dtype == y.dtype ? copy(x, y) : map("astype", y, "x0", {x});
}

constexpr Kernel kClip = kernel(
    [](const Call& call) {
      Defined(call, ClipInputs(call).views, call.cotangent()).map_into(call.result);
    },
    kStrides | kHalves);
constexpr Kernel kPrelu = kernel(
    [](const Call& call) {
      Defined(call, prelu_inputs(call), call.cotangent()).map_into(call.result);
    },
    kStrides | kHalves);
constexpr Kernel kLoss = kernel(run_loss, kStrides | kHalves);
constexpr Kernel kConvert = kernel(convert, kStrides | kHalves);
// Moving float64 takes no arithmetic.
constexpr Kernel kCopy = {.run = convert, .any_result_strides = true, .takes_halves = true};

constexpr Offer kOffers[] = {{&ops::clip, &kClip},
                             {&ops::prelu, &kPrelu},
                             {&ops::copy, &kCopy},
                             {&ops::astype, &kConvert},
                             {&ops::binary_cross_entropy_with_logits, &kLoss},
                             {&ops::mse_loss, &kLoss},
                             {&ops::huber_loss, &kLoss}};

}  // namespace

const Kernel kPointwise = kernel(
    [](const Call& call) {
      Defined(call, call.operands(), call.cotangent()).map_into(call.result);
    },
    kStrides | kHalves);

std::span<const Offer> elementwise_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
