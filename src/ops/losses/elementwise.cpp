#include "ops/losses/elementwise.h"

#include <cmath>
#include <limits>

#include "core/cast.h"
#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/losses.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"
#include "ops/sparse/batches.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

enum Input : uint8_t { kInput, kTarget, kWeight, kPosWeight };

ChoiceParam reduction_of(const Description& call) { return call.params.as<LossParams>().reduction; }

void infer(Description& call) {
  const View& input = call.inputs[kInput];
  if (call.inputs[kTarget].shape != input.shape) {
    call.input_name(kTarget).bad_value("got shape ", call.inputs[kTarget].shape,
                                       ", expected that of input, ", input.shape);
  }
  for (int i = kWeight; i < call.inputs.size(); ++i) {
    if (!call.is_given(i) || broadcast(call.inputs[i].shape, input.shape) == input.shape) continue;
    call.input_name(i).bad_value("got shape ", call.inputs[i].shape,
                                 ", expected one that broadcasts to that of input, ", input.shape);
  }
  reduction_of(call) == "none" ? returns_like_first(call) : call.returns(input.dtype, {});
}

void infer_huber(Description& call) {
  using Limits = std::numeric_limits<double>;
  check_range(call, call.params.as<LossParams>().delta, Limits::denorm_min(), Limits::max(),
              "a finite value above 0");
  infer(call);
}

Array cotangent_of_terms(const Context& context, const ElementwiseLoss& loss,
                         const View& cotangent) {
  if (!loss.is_reduced) return Array(cotangent);
  // A mean's may be too small for a 16-bit float.
  if (!cotangent.device.is_host() || cotangent.is_recorded()) {
    const Array wide = widened(context, cotangent);
    return apply(with_own_kernels(context), id::kDivide,
                 {wide, scalar(wide.dtype, std::max(loss.divisor, 1.0))});
  }
  return scalar(computed_as(cotangent.dtype),
                load_as<double>(cotangent.dtype, cotangent.data, 0) / std::max(loss.divisor, 1.0));
}

void gradient(const Call& call, Gradients& gradients) {
  for (const Input input : {kInput, kTarget}) {
    if (gradients.wanted[input])
      gradients.of[input] = apply_backward(call, gradients.cotangent, input);
  }
}

// The loss is linear in each weight, so their derivatives are the loss of other arguments.
void binary_cross_entropy_gradient(const Call& call, Gradients& gradients) {
  gradient(call, gradients);
  const Context& context = call.context;
  for (const Input input : {kWeight, kPosWeight}) {
    if (!call.is_given(input) || !gradients.wanted[input]) continue;
    const ElementwiseLoss loss(call);
    const auto wide = [&](Input other) { return widened(context, loss.operands[other]); };
    const Array given = cotangent_of_terms(context, loss, gradients.cotangent);
    const Array g = widened(context, given);
    const Array x = wide(kInput);
    const auto terms_of = [&](const View& target, const View& weight, const View& pos_weight) {
      return apply(context, id::kBinaryCrossEntropyWithLogits, {x, target, weight, pos_weight},
                   LossParams{.reduction = "none"});
    };
    const auto product_of = [&](const View& a, const View& b) {
      return apply(context, id::kMultiply, {a, b});
    };
    Array terms =
        input == kWeight
            ? terms_of(wide(kTarget), g, wide(kPosWeight))
            : terms_of(scalar(x.dtype, 1).broadcast_to(x.shape),
                       product_of(product_of(g, wide(kWeight)), wide(kTarget)), View::absent());
    const View& weight = call.inputs[input];
    Array& result = gradients.of[input] = summed_to(context, std::move(terms), weight);
    if (is_half(weight.dtype))
      result = apply(context, id::kAstype, {result}, AstypeParams{weight.dtype});
  }
}

std::vector<View> composed_backward(const Call& call) {
  const ElementwiseLoss loss(call);
  const Term x(call, kInput);
  const Term t(call, kTarget);
  const Term g = x.of(loss.cotangent);
  const bool is_for_input = call.op.operand == kInput;
  const Term gap = is_for_input ? x - t : t - x;
  if (call.is(id::kMseLoss)) return {2 * g * gap};
  if (call.is(id::kHuberLoss)) {
    const double delta = call.params.as<LossParams>().delta;
    return {g * gap.with(id::kClip, {x.number(-delta), x.number(delta)})};
  }
  const Term weighted = g * x.of(loss.operands[kWeight]);
  const Term pos_weight = x.of(loss.operands[kPosWeight]);
  if (is_for_input)
    return {weighted * ((1 - t) * x.then(id::kSigmoid) - pos_weight * t * (-x).then(id::kSigmoid))};
  const SoftplusParams exact{.threshold = HUGE_VAL};
  return {weighted * (pos_weight * (-x).then(id::kSoftplus, exact) - x.then(id::kSoftplus, exact))};
}

void reference(const Call& call) {
  const ElementwiseLoss loss(call);
  if (call.op.is_backward())
    return run_definition(call, loss.operands, &loss.cotangent, call.result);
  if (!loss.is_reduced) return run_definition(call, loss.operands, nullptr, call.result);
  const Array terms = Array::dense(DType::kFloat64, call.inputs[kInput].shape);
  run_definition(call, loss.operands, nullptr, terms);
  Real total = 0;
  for (int64_t i = 0, count = terms.size(); i < count; ++i) total += terms.as<double>()[i];
  store_as(call.result.dtype, call.result.data, 0, static_cast<double>(total / loss.divisor));
}

constexpr Rule kBackward = {.infer = returns_like_operand,
                            .composed = composed_backward,
                            .reference = reference_kernel(reference)};

constexpr Definition kBinaryCrossEntropy =
    definition(SHARED(logistic_loss), SHARED(logistic_back_x), SHARED(logistic_back_t));
constexpr Definition kSquared =
    definition(SHARED(squared_loss), SHARED(squared_back_x), SHARED(squared_back_t));
constexpr Definition kHuber =
    definition(SHARED(huber_loss), SHARED(huber_back_x), SHARED(huber_back_t));

}  // namespace

ElementwiseLoss::ElementwiseLoss(const Call& call)
    : is_reduced(reduction_of(call) != "none"),
      divisor(reduction_of(call) == "mean" ? static_cast<double>(call.inputs[kInput].size()) : 1) {
  for (const View& input : call.operands()) {
    if (input.is_absent() && one.data == nullptr)
      one = scalar(computed_as(call.inputs[kInput].dtype), 1);
    operands.push_back(input.is_absent() ? one : input);
  }
  if (call.op.is_backward()) cotangent = cotangent_of_terms(call.context, *this, *call.cotangent());
}

const Rule ops::binary_cross_entropy_with_logits = {.infer = infer,
                                                    .gradient = binary_cross_entropy_gradient,
                                                    .gradient_takes_halves = true,
                                                    .definition = &kBinaryCrossEntropy,
                                                    .reference = reference_kernel(reference)};

const Rule ops::mse_loss = {.infer = infer,
                            .gradient = gradient,
                            .gradient_takes_halves = true,
                            .definition = &kSquared,
                            .reference = reference_kernel(reference)};

const Rule ops::huber_loss = {.infer = infer_huber,
                              .gradient = gradient,
                              .gradient_takes_halves = true,
                              .definition = &kHuber,
                              .reference = reference_kernel(reference)};

const Rule ops::binary_cross_entropy_with_logits_backward = kBackward;
const Rule ops::mse_loss_backward = kBackward;
const Rule ops::huber_loss_backward = kBackward;

}  // namespace ferrule::impl
