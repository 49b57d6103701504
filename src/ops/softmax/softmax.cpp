#include "ops/softmax/softmax.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "core/cast.h"
#include "generated/softmax.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  softmax_axis(call);
  returns_like_first(call);
}

std::vector<View> composed_backward(const Call& call) {
  const Term y = Term(call, 0).then(id::kSoftmax, call.params);
  const Term g(call, 1);
  const Dims axis = y.rank() == 0 ? Dims() : Dims{softmax_axis(call)};
  return {call.is(id::kSoftmax) ? y * (g - (y * g).sum(axis)) : g - y * g.sum(axis)};
}

Line softmax_of(const Line& x) {
  Line y = log_softmax_of(x);
  for (Real& element : y) element = std::exp(element);
  return y;
}

Line softmax_derivative(const Line& x, Line g) {
  const Line y = softmax_of(x);
  const Real mean = std::inner_product(y.begin(), y.end(), g.begin(), Real{0});
  for (size_t j = 0; j < g.size(); ++j) g[j] = y[j] * (g[j] - mean);
  return g;
}

Line gradient_from_result(const Line& y, Line g) {
  const Real total = std::accumulate(g.begin(), g.end(), Real{0});
  for (size_t j = 0; j < g.size(); ++j) g[j] -= std::exp(y[j]) * total;
  return g;
}

Line log_softmax_derivative(const Line& x, Line g) {
  return gradient_from_result(log_softmax_of(x), std::move(g));
}

template <auto kValue, auto kDerivative>
void reference(const Call& call) {
  const int axis = softmax_axis(call);
  const Lines x(call.inputs[0], axis);
  const Lines result(call.result, axis);
  for (int64_t i = 0; i < x.count(); ++i) {
    result.write(i, !call.op.is_backward()
                        ? kValue(x.read(i))
                        : kDerivative(x.read(i), Lines(*call.cotangent(), axis).read(i)));
  }
}

void reference_gradient(const Call& call) {
  const int axis = softmax_axis(call);
  const Lines y(call.inputs[0], axis);
  const Lines g(call.inputs[1], axis);
  const Lines result(call.result, axis);
  for (int64_t i = 0; i < y.count(); ++i)
    result.write(i, gradient_from_result(y.read(i), g.read(i)));
}

constexpr Rule kBackward = {.infer = returns_like_first,
                            .composed = composed_backward,
                            .reference = reference_kernel(run_forward_reference)};

}  // namespace

Line Lines::read(int64_t line) const {
  Line values(static_cast<size_t>(axes_.reduced.size()));
  int64_t j = 0;
  for (Real& value : values) {
    value = load_as<double>(axes_.kept.dtype, axes_.kept.data,
                            axes_.kept.offset_of(line) + axes_.reduced.offset_of(j++));
  }
  return values;
}

void Lines::write(int64_t line, const Line& values) const {
  int64_t j = 0;
  for (const Real value : values) {
    store_as(axes_.kept.dtype, axes_.kept.data,
             axes_.kept.offset_of(line) + axes_.reduced.offset_of(j++), static_cast<double>(value));
  }
}

Line log_softmax_of(Line x) {
  Real largest = -std::numeric_limits<Real>::infinity();
  for (const Real element : x) largest = std::max(largest, element);
  Real sum = 0;
  for (const Real element : x) sum += std::exp(element - largest);
  const Real log_sum = std::log(sum);
  for (Real& element : x) element = element - largest - log_sum;
  return x;
}

const Rule ops::softmax = {
    .infer = infer,
    .gradient = gradient_by_backward_ops,
    .gradient_takes_halves = true,
    .reference = reference_kernel(reference<softmax_of, softmax_derivative>)};

const Rule ops::log_softmax = {
    .infer = infer,
    .gradient = gradient_by_backward_ops,
    .gradient_takes_halves = true,
    .reference = reference_kernel(reference<log_softmax_of, log_softmax_derivative>)};

const Rule ops::softmax_backward = kBackward;
const Rule ops::log_softmax_backward = kBackward;

const Rule ops::log_softmax_gradient = {.infer = infer,
                                        .reference = reference_kernel(reference_gradient)};

}  // namespace ferrule::impl
