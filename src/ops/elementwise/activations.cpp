#include "ops/elementwise/activations.h"

#include <cmath>
#include <numbers>

#include "generated/activations.h"
#include "ops/elementwise/pointwise.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

Real sigmoid_of(Real x) { return 1 / (1 + std::exp(-x)); }
Real sigmoid_slope(Real x) { return sigmoid_of(x) * sigmoid_of(-x); }

// A gate closes faster than x grows.
Real gated(Real x, Real gate) { return gate == 0 ? std::copysign(gate, x) : x * gate; }

Real normal_below(Real x) { return std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2; }
Real normal_density(Real x) { return kGeluLinear / 4 * std::exp(-x * x / 2); }
Real gelu_logit(Real x) { return x * (kGeluLinear + kGeluCubic * x * x); }

constexpr auto kLeaky = [](double x, double slope) { return x > 0 ? x : x * slope; };
constexpr auto kLeakyToInput = [](double g, double x, double slope) {
  return x > 0 ? g : g * slope;
};
constexpr Definition kPrelu =
    definition(kLeaky, kLeakyToInput, [](double g, double x, double) { return x > 0 ? 0 : g * x; });

void infer_prelu(Call& call) {
  const View& x = call.inputs[0];
  const View& weight = call.inputs[1];
  const int64_t channels = x.rank() < 2 ? 1 : x.shape[1];
  if (weight.rank() > 1 || (weight.size() != 1 && weight.size() != channels)) {
    call.input_name(1).bad_value("got shape ", weight.shape, ", expected one element or [",
                                 channels, "], one for each channel of x ", x.shape);
  }
  returns_like_first(call);
}

void prelu_gradient(const Call& call, Gradients& gradients) {
  const auto [x, weight] = prelu_inputs(call);
  if (gradients.wanted[0]) gradients.of[0] = apply_derivative(call, gradients.cotangent, 0, x);
  if (!gradients.wanted[1]) return;
  gradients.of[1] =
      reshaped(summed_to(call.context, apply_derivative(call, gradients.cotangent, 1, x), weight),
               call.inputs[1].shape);
}

void infer_softplus(Call& call) {
  if (call.real(0) == 0 || !std::isfinite(call.real(0)))
    call.attribute_name(0).bad_value("got ", call.real(0), ", expected a finite number but 0");
  check_range(call, 1, call.real(1), -HUGE_VAL, HUGE_VAL, "a number");
  infer_pointwise(call);
}

}  // namespace

std::array<View, 2> prelu_inputs(const Call& call) {
  const View& x = call.inputs[0];
  View weight = call.inputs[1];
  if (weight.size() == 1) return {x, weight.axes(0, 0)};
  while (weight.rank() < x.rank() - 1) weight = weight.with_new_axis(1);
  return {x, weight};
}

// Both tests are false of NaN, which therefore passes.
const Rule ops::relu = pointwise([](double x) { return x <= 0 ? 0 : x; },
                                 [](double g, double x) { return x <= 0 ? 0 : g; });

const Rule ops::leaky_relu = pointwise(kLeaky, kLeakyToInput);

const Rule ops::prelu = {.infer = infer_prelu,
                         .gradient = prelu_gradient,
                         .reference = reference_kernel([](const Call& call) {
                           run_definition(call, kPrelu, prelu_inputs(call));
                         })};

const Rule ops::sigmoid = pointwise([](Real x) { return sigmoid_of(x); },
                                    [](Real g, Real x) { return g * sigmoid_slope(x); });

const Rule ops::silu =
    pointwise([](Real x) { return gated(x, sigmoid_of(x)); },
              [](Real g, Real x) { return g * (sigmoid_of(x) + gated(x, sigmoid_slope(x))); });

const Rule ops::softplus = amended(
    pointwise(
        [](Real x, Real beta, Real threshold) {
          const Real z = beta * x;
          return z > threshold ? x
                               : (std::max<Real>(z, 0) + std::log1p(std::exp(-std::abs(z)))) / beta;
        },
        [](Real g, Real x, Real beta, Real threshold) {
          return beta * x > threshold ? g : g * sigmoid_of(beta * x);
        }),
    {.infer = infer_softplus});

const Rule ops::gelu = pointwise(
    [](Real x, Real form) {
      return gated(x, form == 0 ? normal_below(x) : sigmoid_of(gelu_logit(x)));
    },
    [](Real g, Real x, Real form) {
      if (form == 0) return g * (normal_below(x) + gated(x, normal_density(x)));
      const Real z = gelu_logit(x);
      return g *
             (sigmoid_of(z) + gated(x * (kGeluLinear + 3 * kGeluCubic * x * x), sigmoid_slope(z)));
    });

}  // namespace ferrule::impl
