#include "native/softmax/softmax.h"

#include <cmath>

#include "generated/softmax.h"
#include "ops/softmax/softmax.h"

namespace ferrule::impl {
namespace {

enum Operand : uint8_t { kX, kResult, kCotangent };

template <class T>
void softmax(const LineBatch& batch) {
  const Tile out = batch.tiles[kResult];
  batch.passes<T>().scale(batch.shape, out, Softmax<T>(batch, out).factors, out);
}

// y * (g - dot(y, g))
template <class T>
void softmax_derivative(const LineBatch& batch) {
  const Passes<T>& passes = batch.passes<T>();
  const Tile out = batch.tiles[kResult];
  const Tile g = batch.tiles[kCotangent];
  const Softmax<T> y(batch, out);
  T offsets[kMostLines];
  passes.dot(batch.shape, out, g, offsets);
  for (int64_t i = 0; i < batch.shape.lines; ++i)
    offsets[i] = -(offsets[i] * y.factors[i]) * y.factors[i];
  passes.weigh(batch.shape, g, y.factors, offsets, out, out);
}

template <class T>
void log_softmax(const LineBatch& batch) {
  LogSoftmax<T>(batch).write(batch, batch.tiles[kResult]);
}

// g - softmax(x) * sum(g)
template <class T>
void log_softmax_derivative(const LineBatch& batch) {
  const Passes<T>& passes = batch.passes<T>();
  const Tile out = batch.tiles[kResult];
  const Tile g = batch.tiles[kCotangent];
  const Softmax<T> y(batch, out);
  T factors[kMostLines];
  passes.sum(batch.shape, g, factors);
  for (int64_t i = 0; i < batch.shape.lines; ++i) factors[i] *= -y.factors[i];
  passes.combine(batch.shape, out, factors, g, Repeated<T>(batch, 1).numbers, out);
}

// g - exp(y) * sum(g). The pass takes no exponent above 0, which a true result does not have.
template <class T>
void gradient_from_result(const LineBatch& batch) {
  const Passes<T>& passes = batch.passes<T>();
  const Tile out = batch.tiles[kResult];
  const Tile g = batch.tiles[kCotangent];
  T shifts[kMostLines];
  T factors[kMostLines];
  passes.largest(batch.shape, batch.tiles[kX], shifts);
  for (int64_t i = 0; i < batch.shape.lines; ++i) shifts[i] = std::max(T{0}, shifts[i]);
  passes.store_exp(batch.shape, batch.tiles[kX], shifts, out, factors, batch.upcoming);
  passes.sum(batch.shape, g, factors);
  for (int64_t i = 0; i < batch.shape.lines; ++i)
    factors[i] *= shifts[i] == 0 ? -1 : -std::exp(shifts[i]);
  passes.combine(batch.shape, out, factors, g, Repeated<T>(batch, 1).numbers, out);
}

using Step = void (*)(const LineBatch&);

template <Step kOnFloats, Step kOnDoubles>
void run(const Call& call) {
  LineLoop loop(call.context, call.inputs[0], softmax_axis(call));
  loop.add(call.result, LineLoop::kWrite);
  if (call.op.is_backward()) loop.add(*call.cotangent(), LineLoop::kRead);
  if (call.is(id::kLogSoftmaxGradient)) loop.add(call.inputs[1], LineLoop::kRead);
  loop.run(call.result.dtype == DType::kFloat64 ? kOnDoubles : kOnFloats);
}

template <void (*kForward)(const Call&), void (*kBackward)(const Call&)>
constexpr Kernel kBothWays = {
    .run = [](const Call& call) { call.op.is_backward() ? kBackward(call) : kForward(call); },
    .any_result_strides = true,
    .takes_halves = true};

}  // namespace

const Kernel native::softmax =
    kBothWays<run<impl::softmax<float>, impl::softmax<double>>,
              run<softmax_derivative<float>, softmax_derivative<double>>>;

const Kernel native::log_softmax =
    kBothWays<run<impl::log_softmax<float>, impl::log_softmax<double>>,
              run<log_softmax_derivative<float>, log_softmax_derivative<double>>>;

const Kernel native::log_softmax_gradient = {
    .run = run<gradient_from_result<float>, gradient_from_result<double>>,
    .any_result_strides = true};

}  // namespace ferrule::impl
