#include "ops/losses/elementwise.h"

#include <cmath>
#include <limits>

#include "core/cast.h"
#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/losses.h"
#include "ops/elementwise/pointwise.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

enum Input : uint8_t { kInput, kTarget, kWeight, kPosWeight };
enum Attribute : uint8_t { kReduction, kDelta };

void infer(Call& call) {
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
  call.choice(kReduction) == "none" ? returns_like_first(call) : call.returns(input.dtype, {});
}

void infer_huber(Call& call) {
  using Limits = std::numeric_limits<double>;
  check_range(call, kDelta, call.real(kDelta), Limits::denorm_min(), Limits::max(),
              "a finite value above 0");
  infer(call);
}

Array cotangent_of_terms(const ElementwiseLoss& loss, const View& cotangent) {
  if (!loss.is_reduced) return Array(cotangent);
  // A mean's may be too small for a 16-bit float.
  return scalar(computed_as(cotangent.dtype),
                load_as<double>(cotangent.dtype, cotangent.data, 0) / std::max(loss.divisor, 1.0));
}

void gradient(const Call& call, Gradients& gradients) {
  for (const Input input : {kInput, kTarget}) {
    if (gradients.wanted[input])
      gradients.of[input] = apply_derivative(call, gradients.cotangent, input, call.inputs[input]);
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
    const Array given = cotangent_of_terms(loss, gradients.cotangent);
    const Array g = widened(context, given);
    const Array x = wide(kInput);
    const auto terms_of = [&](const View& target, const View& weight, const View& pos_weight) {
      return apply(context, id::kBinaryCrossEntropyWithLogits, {x, target, weight, pos_weight},
                   {choice_attribute("none")});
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
      result = apply(context, id::kAstype, {result}, {attribute(weight.dtype)});
  }
}

template <const Definition& kDefinition>
void reference(const Call& call) {
  const ElementwiseLoss loss(call);
  const bool sums = loss.is_reduced && call.cotangent == nullptr;
  Call terms(call.op, call.context);
  terms.attributes = call.attributes;
  terms.operand = call.operand;
  if (call.cotangent != nullptr) terms.cotangent = &loss.cotangent;
  terms.result = sums ? Array::dense(DType::kFloat64, call.inputs[kInput].shape)
                      : Array(static_cast<const View&>(call.result));
  run_definition(terms, kDefinition, loss.operands);
  if (!sums) return;
  Real total = 0;
  for (int64_t i = 0, count = terms.result.size(); i < count; ++i)
    total += terms.result.as<double>()[i];
  store_as(call.result.dtype, call.result.data, 0, static_cast<double>(total / loss.divisor));
}

Real softplus(Real x) { return std::max<Real>(x, 0) + std::log1p(std::exp(-std::abs(x))); }
Real sigmoid(Real x) { return 1 / (1 + std::exp(-x)); }

constexpr Definition kBinaryCrossEntropy = definition(
    [](Real x, Real t, Real weight, Real pos_weight) {
      return weight * (pos_weight * t * softplus(-x) + (1 - t) * softplus(x));
    },
    [](Real g, Real x, Real t, Real weight, Real pos_weight) {
      return g * weight * ((1 - t) * sigmoid(x) - pos_weight * t * sigmoid(-x));
    },
    [](Real g, Real x, Real, Real weight, Real pos_weight) {
      return g * weight * (pos_weight * softplus(-x) - softplus(x));
    });

constexpr Definition kSquared = definition([](Real x, Real t) { return (x - t) * (x - t); },
                                           [](Real g, Real x, Real t) { return 2 * g * (x - t); },
                                           [](Real g, Real x, Real t) { return 2 * g * (t - x); });

constexpr Definition kHuber = definition(
    [](Real x, Real t, Real, Real delta) {
      const Real distance = std::abs(x - t);
      return distance <= delta ? distance * distance / 2 : delta * (distance - delta / 2);
    },
    [](Real g, Real x, Real t, Real, Real delta) { return g * std::clamp(x - t, -delta, delta); },
    [](Real g, Real x, Real t, Real, Real delta) { return g * std::clamp(t - x, -delta, delta); });

}  // namespace

ElementwiseLoss::ElementwiseLoss(const Call& call)
    : is_reduced(call.choice(kReduction) != "none"),
      divisor(call.choice(kReduction) == "mean" ? static_cast<double>(call.inputs[kInput].size())
                                                : 1) {
  for (const View& input : call.inputs) {
    if (input.is_absent() && one.data == nullptr)
      one = scalar(computed_as(call.inputs[kInput].dtype), 1);
    operands.push_back(input.is_absent() ? one : input);
  }
  if (call.cotangent != nullptr) cotangent = cotangent_of_terms(*this, *call.cotangent);
}

const Rule ops::binary_cross_entropy_with_logits = {
    .infer = infer,
    .gradient = binary_cross_entropy_gradient,
    .gradient_takes_halves = true,
    .reference = reference_kernel(reference<kBinaryCrossEntropy>)};

const Rule ops::mse_loss = {.infer = infer,
                            .gradient = gradient,
                            .gradient_takes_halves = true,
                            .reference = reference_kernel(reference<kSquared>)};

const Rule ops::huber_loss = {.infer = infer_huber,
                              .gradient = gradient,
                              .gradient_takes_halves = true,
                              .reference = reference_kernel(reference<kHuber>)};

}  // namespace ferrule::impl
