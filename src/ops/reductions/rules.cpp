// The reductions of dense tensors.
#include <cmath>
#include <functional>
#include <numeric>

#include "core/cast.h"
#include "generated/binary.h"
#include "generated/movement.h"
#include "generated/reductions.h"
#include "generated/unary.h"
#include "ops/reductions/reduction.h"
#include "ops/rules.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

using Real = long double;

void infer_like(Description& call) { call.returns(call.inputs[0].dtype, reduced_shape(call)); }

void infer_total(Description& call) {
  call.returns(is_floating(call.inputs[0].dtype) ? call.inputs[0].dtype : DType::kInt64,
               reduced_shape(call));
}

void infer_extreme(Description& call) {
  const View& a = call.inputs[0];
  const uint64_t axes = reduced_axes(call);
  for (int axis = 0; axis < a.rank(); ++axis) {
    if ((axes >> axis & 1) != 0 && a.shape[axis] == 0) {
      call.input_name(0).bad_value("got shape ", a.shape, ", expected elements along axis ", axis,
                                   ": nothing has no maximum or minimum");
    }
  }
  infer_like(call);
}

void infer_position(Description& call) {
  infer_extreme(call);
  call.result.dtype = DType::kInt64;
}

void infer_variance(Description& call) {
  check_range(call, call.params.as<ReductionParams>().ddof, -HUGE_VAL, HUGE_VAL, "a number");
  infer_like(call);
}

// result[i] = definition(the elements that it is reduced from), as int64_t or as double.
template <class T, class Definition>
void reduce_each(const Call& call, uint64_t axes, const Definition& definition) {
  const Reduction reduction(call.inputs[0], axes);
  const View& x = reduction.kept;
  const Buffer<T> elements(reduction.reduced.size());
  for (int64_t i = 0, count = call.result.size(); i < count; ++i) {
    for (int64_t j = 0; j < elements.size(); ++j)
      elements[j] = load_as<T>(x.dtype, x.data, x.offset_of(i) + reduction.reduced.offset_of(j));
    store_as(call.result.dtype, call.result.data, i, definition(elements));
  }
}

template <class Operation, int kIdentity, uint64_t (*kAxes)(const Description&) = reduced_axes>
void total_reference(const Call& call) {
  if (is_floating(call.result.dtype)) {
    return reduce_each<double>(call, kAxes(call), [](const Buffer<double>& x) {
      return static_cast<double>(std::accumulate(x.begin(), x.end(), Real{kIdentity}, Operation()));
    });
  }
  reduce_each<int64_t>(call, kAxes(call), [](const Buffer<int64_t>& x) {
    uint64_t total = kIdentity;
    for (const int64_t element : x) total = Operation()(total, static_cast<uint64_t>(element));
    return static_cast<int64_t>(total);
  });
}

template <class Beats, bool kGivesPosition>
void extreme_reference(const Call& call) {
  const auto definition = []<class T>(const Buffer<T>& x) {
    int64_t best = 0;
    for (int64_t j = 1; j < x.size(); ++j) {
      if (!std::isnan(x[best]) && (Beats()(x[j], x[best]) || std::isnan(x[j]))) best = j;
    }
    return kGivesPosition ? static_cast<T>(best) : x[best];
  };
  if (is_floating(call.inputs[0].dtype))
    return reduce_each<double>(call, reduced_axes(call), definition);
  reduce_each<int64_t>(call, reduced_axes(call), definition);
}

Real mean_of(const Buffer<double>& x, const Call&) {
  return std::accumulate(x.begin(), x.end(), Real{0}) / static_cast<Real>(x.size());
}

Real variance_of(const Buffer<double>& x, const Call& call) {
  const Real mean = mean_of(x, call);
  Real squares = 0;
  for (const double element : x) squares += (element - mean) * (element - mean);
  return squares / variance_divisor(call);
}

Real deviation_of(const Buffer<double>& x, const Call& call) {
  return std::sqrt(variance_of(x, call));
}

Real logsumexp_of(const Buffer<double>& x, const Call&) {
  Real largest = -HUGE_VALL;
  for (const double element : x)
    largest = element > largest || std::isnan(element) ? element : largest;
  if (!std::isfinite(largest)) return largest;
  Real sum = 0;
  for (const double element : x) sum += std::exp(element - largest);
  return largest + std::log(sum);
}

template <Real (*kDefinition)(const Buffer<double>&, const Call&)>
void real_reference(const Call& call) {
  reduce_each<double>(call, reduced_axes(call), [&](const Buffer<double>& x) {
    return static_cast<double>(kDefinition(x, call));
  });
}

// Another reduction over the call's axes, which stay in its result.
Array reduced(const Call& call, OpId op, const View& x) {
  return apply(call.context, op, {x},
               ReductionParams{.axis = call.params.as<ReductionParams>().axis, .keepdims = true});
}

Array divided(const Call& call, const View& dividend, const View& divisor) {
  return apply(call.context, id::kDivide, {dividend, divisor});
}

void spread(const Call& call, const View& shares, Gradients& gradients) {
  gradients.of[0] =
      copy_of(call.context, with_kept_axes(call, shares).broadcast_to(call.inputs[0].shape));
}

void sum_gradient(const Call& call, Gradients& gradients) {
  spread(call, gradients.cotangent, gradients);
}

void mean_gradient(const Call& call, Gradients& gradients) {
  const Array count = scalar(call.result.dtype, static_cast<double>(reduced_count(call)));
  spread(call, divided(call, gradients.cotangent, count), gradients);
}

void sum_to_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = copy_of(call.context, gradients.cotangent.broadcast_to(call.inputs[0].shape));
}

// For each element of a matrix, the product of the others in its row. It multiplies the two halves
// of the rows, and goes on with those, so nothing is divided.
Term other_products(const Term& x) {
  const int64_t length = x.shape[1];
  if (length == 1) return x.filled(1);
  const Term even =
      x.then(id::kPad, PadParams{.pad_width = Dims{0, 0, 0, length % 2}, .constant_values = 1});
  const int64_t half = even.shape[1] / 2;
  const Term left = x.of(even.slice(1, 0, half));
  const Term right = x.of(even.slice(1, half, half));
  const Term rest = other_products(left * right);
  return x.of((rest * right)
                  .with(id::kConcatenate, {rest * left}, ConcatenateParams{1})
                  .slice(1, 0, length));
}

std::vector<View> composed_prod_backward(const Call& call) {
  const Term x(call, 0);
  Dims order;  // The axes that stay, and then the others.
  for (const uint64_t is_reduced : {0U, 1U}) {
    for (int axis = 0; axis < x.rank(); ++axis) {
      if ((reduced_axes(call) >> axis & 1) == is_reduced) order.push_back(axis);
    }
  }
  const Term ordered = x.of(x.permuted(order));
  const int64_t length = reduced_count(call);
  const Term others = other_products(ordered.with_shape({x.size() / length, length}));
  return {x.of(others.with_shape(ordered.shape).permuted(inverse_of(order))) *
          x.of(with_kept_axes(call, call.inputs[1]))};
}

void extreme_gradient(const Call& call, Gradients& gradients) {
  const View& x = call.inputs[0];
  const Array extreme = reduced(call, call.op_id(), x);
  Array& terms = gradients.of[0] =
      apply(call.context, id::kWhereMatches, {x, extreme, scalar(x.dtype, 1)});
  const Array share =
      divided(call, with_kept_axes(call, gradients.cotangent), reduced(call, id::kSum, terms));
  apply_into(terms, call.context, id::kWhereMatches, {x, extreme, share});
}

// The distances from the mean, times `scale`. What the rounded mean leaves of it is taken off too.
Array scaled_distances(const Call& call, const View& scale) {
  Array terms = apply(call.context, id::kSubtract,
                      {call.inputs[0], reduced(call, id::kMean, call.inputs[0])});
  apply_into(terms, call.context, id::kSubtract, {terms, reduced(call, id::kMean, terms)});
  apply_into(terms, call.context, id::kMultiply, {terms, with_kept_axes(call, scale)});
  return terms;
}

void var_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = scaled_distances(
      call,
      divided(call, gradients.cotangent, scalar(call.result.dtype, variance_divisor(call) / 2)));
}

void std_gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const Array zero = scalar(call.result.dtype, 0);
  const Array deviation = apply(context, id::kStd, {call.inputs[0]}, call.params);
  const Array is_flat = apply(context, id::kEqual, {deviation, zero});
  // The quotient that is not chosen must not divide by zero either, or its derivative would be NaN.
  const Array divisor = apply(context, id::kWhere, {is_flat, scalar(zero.dtype, 1), deviation});
  const Array scale = divided(call, divided(call, gradients.cotangent, divisor),
                              scalar(call.result.dtype, variance_divisor(call)));
  gradients.of[0] = scaled_distances(call, apply(context, id::kWhere, {is_flat, zero, scale}));
}

// The softmax comes from the maximum, which is exact, and not from the result, which is rounded.
void logsumexp_gradient(const Call& call, Gradients& gradients) {
  const View& x = call.inputs[0];
  if (x.size() == 0) return spread(call, gradients.cotangent, gradients);
  Array& terms = gradients.of[0] =
      apply(call.context, id::kSubtract, {x, reduced(call, id::kMax, x)});
  apply_into(terms, call.context, id::kExp, {terms});
  apply_into(terms, call.context, id::kMultiply,
             {terms, divided(call, with_kept_axes(call, gradients.cotangent),
                             reduced(call, id::kSum, terms))});
}

void infer_count(Description& call) {
  call.returns(call.is(id::kCountNonzero) ? DType::kInt64 : DType::kBool, reduced_shape(call));
}

void count_steps(const Call& call) {
  const Context& context = call.context;
  const View& a = call.inputs[0];
  const OpId test = call.is(id::kAll) ? id::kEqual : id::kNotEqual;
  const Array found = apply(context, test, {a, scalar(a.dtype, 0)});
  if (call.is(id::kCountNonzero))
    return apply_into(call.result, context, id::kSum, {found}, call.params);
  apply_into(call.result, context, test,
             {apply(context, id::kSum, {found}, call.params), scalar(DType::kInt64, 0)});
}

constexpr Rule rule(void (*infer)(Description&), void (*reference)(const Call&),
                    void (*gradient)(const Call&, Gradients&) = nullptr) {
  return {
      .infer = infer, .gradient = gradient, .reference = {.run = reference, .takes_halves = true}};
}

}  // namespace

const Rule ops::any = {.infer = infer_count, .steps = count_steps};
const Rule ops::all = {.infer = infer_count, .steps = count_steps};
const Rule ops::count_nonzero = {.infer = infer_count, .steps = count_steps};
const Rule ops::sum = rule(infer_total, total_reference<std::plus<>, 0>, sum_gradient);
const Rule ops::sum_to =
    rule(infer_sum_to, total_reference<std::plus<>, 0, sum_to_axes>, sum_to_gradient);
const Rule ops::mean = rule(infer_like, real_reference<mean_of>, mean_gradient);
const Rule ops::max =
    rule(infer_extreme, extreme_reference<std::greater<>, false>, extreme_gradient);
const Rule ops::min = rule(infer_extreme, extreme_reference<std::less<>, false>, extreme_gradient);
const Rule ops::argmax = rule(infer_position, extreme_reference<std::greater<>, true>);
const Rule ops::argmin = rule(infer_position, extreme_reference<std::less<>, true>);
const Rule ops::var = rule(infer_variance, real_reference<variance_of>, var_gradient);
const Rule ops::std = rule(infer_variance, real_reference<deviation_of>, std_gradient);
const Rule ops::logsumexp = rule(infer_like, real_reference<logsumexp_of>, logsumexp_gradient);
const Rule ops::prod =
    rule(infer_total, total_reference<std::multiplies<>, 1>, gradient_by_backward_ops);
const Rule ops::prod_backward = {
    .infer = [](Description& call) { call.returns(call.inputs[0].dtype, call.inputs[0].shape); },
    .composed = composed_prod_backward,
    .reference = {.run = [](const Call& call) { write_other_products(call, 1); }}};

}  // namespace ferrule::impl
