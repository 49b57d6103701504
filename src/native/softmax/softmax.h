// The steps that softmax, log_softmax and cross_entropy share, on operand 0 of a batch. Each line
// is shifted by its largest element, so that no exponential overflows. NaN, whether an element or
// infinity less itself, reaches the whole line through the sum.
#pragma once

#include "native/softmax/line_loop.h"

namespace ferrule::impl {

// log_softmax(x) is x - largest - log_sums.
template <class T>
struct LogSoftmax {
  explicit LogSoftmax(const LineBatch& batch) {
    const Passes<T>& passes = batch.passes<T>();
    passes.largest(batch.shape, batch.tiles[0], largest);
    passes.sum_exp(batch.shape, batch.tiles[0], largest, log_sums, batch.upcoming);
    passes.log(batch.shape.lines, log_sums);
  }

  void write(const LineBatch& batch, Tile out) const {
    batch.passes<T>().subtract(batch.shape, batch.tiles[0], largest, log_sums, out);
  }

  T largest[kMostLines];
  T log_sums[kMostLines];
};

// softmax(x) is factors * what this writes to `out`.
template <class T>
struct Softmax {
  Softmax(const LineBatch& batch, Tile out) {
    const Passes<T>& passes = batch.passes<T>();
    T largest[kMostLines];
    passes.largest(batch.shape, batch.tiles[0], largest);
    passes.store_exp(batch.shape, batch.tiles[0], largest, out, factors, batch.upcoming);
    for (int64_t i = 0; i < batch.shape.lines; ++i) factors[i] = 1 / factors[i];
  }

  T factors[kMostLines];
};

// The same number for each line.
template <class T>
struct Repeated {
  Repeated(const LineBatch& batch, double value) {
    std::fill_n(numbers, batch.shape.lines, static_cast<T>(value));
  }

  T numbers[kMostLines];
};

}  // namespace ferrule::impl
