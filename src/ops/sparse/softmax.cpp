#include <cmath>
#include <limits>

#include "generated/movement.h"
#include "generated/softmax.h"
#include "generated/sparse.h"
#include "ops/movement/take.h"
#include "ops/sparse/matrices.h"
#include "ops/terms.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const int rank = call.inputs[0].logical_shape().size();
  const IntParam axis = call.params.as<SoftmaxParams>().axis;
  if (checked_axis(call, axis, rank) != rank - 1) {
    call.name_of(axis).bad_value("got ", int64_t{axis},
                                 ", expected the last axis; for columns, transpose first");
  }
  returns_pattern_of_first(call);
}

// Calls body(m, entries, softmax) for each row, where softmax(entry) is precise.
template <class T, class Body>
void for_each_row(const View& scores, const Body& body) {
  const Matrices x(scores);
  for (int64_t m = 0; m < x.count(); ++m) {
    for (int64_t i = 0; i < x.rows(); ++i) {
      Precise<T> largest = -std::numeric_limits<T>::infinity();
      for (const int64_t e : x.entries(m, i))
        largest = std::max<Precise<T>>(largest, x.value<T>(m, e));
      Precise<T> sum = 0;
      for (const int64_t e : x.entries(m, i)) sum += std::exp(x.value<T>(m, e) - largest);
      body(m, x.entries(m, i),
           [&](int64_t e) { return std::exp(x.value<T>(m, e) - largest) / sum; });
    }
  }
}

void reference(const Call& call) {
  const Matrices y(call.result);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for_each_row<T>(call.inputs[0], [&](int64_t m, const auto& entries, const auto& softmax) {
      for (const int64_t e : entries) y.value<T>(m, e) = static_cast<T>(softmax(e));
    });
  });
}

void gradient_reference(const Call& call) {
  const Matrices g(call.inputs[1]);
  const Matrices dx(call.result);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for_each_row<T>(call.inputs[0], [&](int64_t m, const auto& entries, const auto& softmax) {
      Precise<T> mean = 0;
      for (const int64_t e : entries) mean += softmax(e) * g.value<T>(m, e);
      for (const int64_t e : entries)
        dx.value<T>(m, e) = static_cast<T>(softmax(e) * (g.value<T>(m, e) - mean));
    });
  });
}

void gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] =
      apply(call.context, id::kSoftmaxGradient, {call.inputs[0], gradients.cotangent});
}

std::vector<View> composed_gradient(const Call& call) {
  const Term x(call, 0);
  const Term y = x.of(x.then(id::kSoftmax).values());
  const Term g = x.of(call.inputs[1].values());
  const Term rows = x.table(rows_of_entries(*x.pattern));
  const Term means =
      x.of(scattered(call.context, with_last(x.sets(), x.pattern->rows()), rows, y * g, -1));
  return {y * (g - means.with(id::kTake, {rows}, TakeParams{-1}))};
}

}  // namespace

const Rule ops::sparse_softmax = {
    .infer = infer, .gradient = gradient, .reference = {.run = reference}};

const Rule ops::softmax_gradient = {.infer = returns_pattern_of_first,
                                    .composed = composed_gradient,
                                    .reference = {.run = gradient_reference}};

}  // namespace ferrule::impl
