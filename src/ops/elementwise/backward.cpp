// The backward ops of the elementwise ops. Each gives g * df/dx for one input x, by the formula
// NAME_back. It is linear in g, so what is left to say here is the second derivative of f.
#include <cmath>
#include <numbers>

#include "generated/activations.h"
#include "generated/binary.h"
#include "generated/rounding.h"
#include "generated/unary.h"
#include "ops/elementwise/activations.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"
#include "ops/sparse/batches.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

// The derivative of df/dx by one input, which is absent if it is zero.
using Second = Term (*)(const Call& call, int by);

// A term for each element of the forward result, in the input's memory order if it can be. Where
// the input was broadcast the terms have yet to be added up, so they are not rounded to 16 bits.
void infer(Description& call) {
  const View& g = call.inputs.back();
  const View& input = call.inputs[call.op.operand];
  if (input.shape != g.shape) return returns_elementwise(call, computed_as(g.dtype), g.shape);
  call.returns(g.dtype, g.shape);
  follow_memory_order(input, call.result);
}

template <Second kSecond>
void gradient(const Call& call, Gradients& gradients) {
  const int last = call.inputs.size() - 1;
  if (gradients.wanted[static_cast<size_t>(last)]) {
    SmallVector<View, kMaxInputs> inputs(call.inputs.begin(), call.inputs.end());
    inputs.back() = gradients.cotangent;
    gradients.of.back() =
        apply(call.context, call.op_id(), std::span<const View>(inputs), call.params);
  }
  for (int by = 0; by < last; ++by) {
    if (!gradients.wanted[static_cast<size_t>(by)]) continue;
    const Term second = kSecond(call, by);
    if (second.is_absent()) continue;
    const Term terms = second.of(gradients.cotangent) * Term(call, last) * second;
    gradients.of[static_cast<size_t>(by)] = summed_to(call.context, Array(terms), call.inputs[by]);
  }
}

constexpr Kernel kReference = reference_kernel(run_forward_reference);

template <Second kSecond>
constexpr Rule kRule = {.infer = infer, .gradient = gradient<kSecond>, .reference = kReference};

// Of a function of one input, from f''(x).
template <auto kSecond>
constexpr Rule kUnary = kRule<[](const Call& call, int) { return kSecond(Term(call, 0)); }>;

Term zero(const Call& call, int) { return {call.context, View::absent()}; }

constexpr Rule kPiecewiseLinear = kRule<zero>;

// The first derivative of the op that has this backward op.
Term slope(OpId backward, const Term& x) { return x.with(backward, {x.filled(1)}); }

// The logarithmic derivative of sigmoid's slope.
Term bend(const Term& x) { return -(0.5 * x).then(id::kTanh); }

Term softplus(const Call& call, int) {
  const auto p = call.params.as<SoftplusParams>();
  const Term z = p.beta * Term(call, 0);
  return except_where(exceeds(z, p.threshold), p.beta * slope(id::kSigmoidBackward, z));
}

Term gelu(const Call& call, int) {
  const Term x(call, 0);
  const auto linear = static_cast<double>(formula::gelu_linear());
  const auto cubic = static_cast<double>(formula::gelu_cubic());
  // Out here the density is zero in every dtype, and the polynomials beside it could overflow.
  const Term near = x.with(id::kClip, {x.number(-100), x.number(100)});
  const Term squared = near * near;
  if (call.params.as<GeluParams>().approximate == "none")
    return linear / 4 * (-0.5 * squared).then(id::kExp) * (2 - squared);
  const Term z = near * (linear + cubic * squared);
  const Term growth = linear + 3 * cubic * squared;
  return slope(id::kSigmoidBackward, z) *
         (2 * growth + 6 * cubic * squared + near * growth * growth * bend(z));
}

Term polygamma(const Term& x, int64_t n) { return x.then(id::kPolygamma, PolygammaParams{n}); }

Term product(const Call& call, int by) {
  return by == call.op.operand ? zero(call, by) : Term(call, 2).number(1);
}

Term quotient(const Call& call, int by) {
  const Term a(call, 0);
  const Term b(call, 1);
  if (by != call.op.operand) return -1 / b / b;
  return by == 0 ? zero(call, by) : 2 * a / b / b / b;
}

// In terms of power's own backward ops, which know the limits at a = 0.
Term power(const Call& call, int by) {
  const Term a(call, 0);
  const Term b(call, 1);
  const Term one = Term(call, 2).filled(1);
  if (by != call.op.operand)
    return a.with(id::kPower, {b - 1}) + b * a.with(id::kPowerBackwardB, {b - 1, one});
  if (by == 1)
    return a.with(id::kPowerBackwardB, {b, one}) * where(equals(a, 0), one, a).then(id::kLog);
  const Term is_constant = equals(a, 0).with(id::kLogicalAnd, {equals(b, 0)});
  return b * a.with(id::kPowerBackwardA, {except_where(is_constant, b - 1), one});
}

Term elu(const Call& call, int) {
  const Term x(call, 0);
  return except_where(exceeds(x, 0), x.with(id::kEluBackward, {x.filled(1)}, call.params));
}

Term mish(const Term& x) {
  const Term soft = x.then(id::kSoftplus, SoftplusParams{.threshold = 40});
  const Term gate = x.then(id::kSigmoid);
  return slope(id::kTanhBackward, soft) * gate *
         (2 + x * (1 - gate - 2 * soft.then(id::kTanh) * gate));
}

// The point (b, a) by its distance, or 1 at the origin, and the sine and cosine of its angle.
struct Polar {
  explicit Polar(const Call& call)
      : radius(nonzero(Term(call, 0).with(id::kHypot, {call.inputs[1]}))),
        sine(Term(call, 0) / radius),
        cosine(Term(call, 1) / radius) {}

  static Term nonzero(const Term& x) { return where(equals(x, 0), x.number(1), x); }

  Term radius;
  Term sine;
  Term cosine;
};

Term distance(const Call& call, int by) {
  const Polar p(call);
  if (by != call.op.operand) return -p.sine * p.cosine / p.radius;
  return (by == 0 ? p.cosine * p.cosine : p.sine * p.sine) / p.radius;
}

Term angle(const Call& call, int by) {
  const Polar p(call);
  const Term bent = by != call.op.operand ? p.sine * p.sine - p.cosine * p.cosine
                                          : (by == 0 ? -2 : 2) * p.sine * p.cosine;
  return bent / p.radius / p.radius;
}

Term log_of_sum(const Call& call, int by) {
  const Term a(call, 0);
  const Term b(call, 1);
  const Term bent = slope(id::kSigmoidBackward, a - b);
  return by == call.op.operand ? bent : -bent;
}

// Of an inverse function whose first derivative is a power of 1 - x^2, or of its like.
template <int kFactor, int kPower>
Term from_slope(OpId backward, const Term& x) {
  const Term first = slope(backward, x);
  const Term product = kFactor * (x * first) * first;
  return kPower == 3 ? product * first : product;
}

std::vector<View> composed_prelu(const Call& call) {
  const Term x(call, 0);
  const Term g(call, 2);
  if (call.op.operand == 1) return {except_where(exceeds(x, 0), g * x)};
  return {where(exceeds(x, 0), g, g * x.of(prelu_inputs(call)[1]))};
}

}  // namespace

const Rule ops::abs_backward = kPiecewiseLinear;
const Rule ops::clip_backward = kPiecewiseLinear;
const Rule ops::leaky_relu_backward = kPiecewiseLinear;
const Rule ops::maximum_backward = kPiecewiseLinear;
const Rule ops::minimum_backward = kPiecewiseLinear;
const Rule ops::nan_to_num_backward = kPiecewiseLinear;
const Rule ops::relu_backward = kPiecewiseLinear;
const Rule ops::hardsigmoid_backward = kPiecewiseLinear;
const Rule ops::remainder_backward = kPiecewiseLinear;
const Rule ops::copysign_backward = kPiecewiseLinear;
const Rule ops::nextafter_backward = kPiecewiseLinear;

const Rule ops::multiply_backward = kRule<product>;
const Rule ops::divide_backward = kRule<quotient>;
const Rule ops::power_backward = kRule<impl::power>;
const Rule ops::softplus_backward = kRule<impl::softplus>;
const Rule ops::gelu_backward = kRule<impl::gelu>;
const Rule ops::elu_backward = kRule<impl::elu>;
const Rule ops::hypot_backward = kRule<distance>;
const Rule ops::arctan2_backward = kRule<angle>;
const Rule ops::logaddexp_backward = kRule<log_of_sum>;
const Rule ops::prelu_backward = {
    .infer = infer, .composed = composed_prelu, .reference = kReference};

using X = const Term&;
const Rule ops::square_backward = kUnary<[](X x) { return x.number(2); }>;
const Rule ops::sqrt_backward = kUnary<[](X x) { return -0.25 / x.then(id::kSqrt) / x; }>;
const Rule ops::rsqrt_backward = kUnary<[](X x) { return 0.75 / x.then(id::kSqrt) / x / x; }>;
const Rule ops::reciprocal_backward = kUnary<[](X x) { return 2 / x / x / x; }>;
const Rule ops::exp_backward = kUnary<[](X x) { return x.then(id::kExp); }>;
const Rule ops::expm1_backward = kUnary<[](X x) { return x.then(id::kExp); }>;
const Rule ops::log_backward = kUnary<[](X x) { return -1 / x / x; }>;
const Rule ops::log2_backward = kUnary<[](X x) { return -std::numbers::log2e / x / x; }>;
const Rule ops::log1p_backward = kUnary<[](X x) { return -1 / (1 + x) / (1 + x); }>;
const Rule ops::sin_backward = kUnary<[](X x) { return -x.then(id::kSin); }>;
const Rule ops::cos_backward = kUnary<[](X x) { return -x.then(id::kCos); }>;
const Rule ops::tan_backward =
    kUnary<[](X x) { return 2 * x.then(id::kTan) * slope(id::kTanBackward, x); }>;
const Rule ops::arctan_backward = kUnary<[](X x) {
  return -2 * (x * slope(id::kArctanBackward, x)) * slope(id::kArctanBackward, x);
}>;
const Rule ops::tanh_backward =
    kUnary<[](X x) { return -2 * x.then(id::kTanh) * slope(id::kTanhBackward, x); }>;
const Rule ops::erf_backward = kUnary<[](X x) { return -2 * (x * slope(id::kErfBackward, x)); }>;
const Rule ops::sigmoid_backward =
    kUnary<[](X x) { return slope(id::kSigmoidBackward, x) * bend(x); }>;
const Rule ops::silu_backward =
    kUnary<[](X x) { return slope(id::kSigmoidBackward, x) * (2 + x * bend(x)); }>;
const Rule ops::mish_backward = kUnary<impl::mish>;
const Rule ops::hardswish_backward =
    kUnary<[](X x) { return 2 * slope(id::kHardsigmoidBackward, x); }>;
const Rule ops::log10_backward = kUnary<[](X x) { return -std::numbers::log10e / x / x; }>;
const Rule ops::sinh_backward = kUnary<[](X x) { return x.then(id::kSinh); }>;
const Rule ops::cosh_backward = kUnary<[](X x) { return x.then(id::kCosh); }>;
const Rule ops::arcsin_backward =
    kUnary<[](X x) { return from_slope<1, 3>(id::kArcsinBackward, x); }>;
const Rule ops::arccos_backward =
    kUnary<[](X x) { return from_slope<1, 3>(id::kArccosBackward, x); }>;
const Rule ops::arcsinh_backward =
    kUnary<[](X x) { return from_slope<-1, 3>(id::kArcsinhBackward, x); }>;
const Rule ops::arccosh_backward =
    kUnary<[](X x) { return from_slope<-1, 3>(id::kArccoshBackward, x); }>;
const Rule ops::arctanh_backward =
    kUnary<[](X x) { return from_slope<2, 2>(id::kArctanhBackward, x); }>;
const Rule ops::erfc_backward = kUnary<[](X x) { return -2 * (x * slope(id::kErfcBackward, x)); }>;
const Rule ops::erfinv_backward = kUnary<[](X x) {
  return 2 * x.then(id::kErfinv) * slope(id::kErfinvBackward, x) * slope(id::kErfinvBackward, x);
}>;
const Rule ops::lgamma_backward = kUnary<[](X x) { return impl::polygamma(x, 1); }>;
const Rule ops::digamma_backward = kUnary<[](X x) { return impl::polygamma(x, 2); }>;
const Rule ops::polygamma_backward = kRule<[](const Call& call, int) {
  return impl::polygamma(Term(call, 0), call.params.as<PolygammaParams>().n + 2);
}>;

}  // namespace ferrule::impl
