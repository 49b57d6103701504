// Seeded test data that is the same with every standard library.
#pragma once

#include "support/data.h"

namespace ferrule::test {

class Random {
 public:
  explicit Random(uint64_t seed = 1) : state_(seed) {}

  int64_t below(int64_t limit);
  double uniform(double low = -1, double high = 1);
  Layout layout() { return static_cast<Layout>(below(kLayouts)); }
  Layout writable_layout() { return static_cast<Layout>(below(kWritableLayouts)); }

  // Elements in (-1, 1).
  Data dense(const Shape& shape, Layout layout = Layout::kRowMajor);
  Data strided(const Shape& shape) { return dense(shape, layout()); }
  Data sparse(Pattern pattern, Layout layout = Layout::kRowMajor);
  // Many sets of values on one pattern.
  Data sets(Shape leading, Pattern pattern, Layout layout = Layout::kRowMajor);
  // True with this probability.
  Data mask(int64_t count, double probability, Layout layout = Layout::kRowMajor);
  // Whole numbers in [low, high).
  Data integers(const Shape& shape, int64_t low, int64_t high, Layout layout = Layout::kRowMajor);
  Data indices(const Shape& shape, int64_t low, int64_t high, Layout layout = Layout::kRowMajor);
  // With NaN, infinity and minus infinity, each `count` times at most.
  Data spoiled(Data data, int count = 1);

  // Row i has about length_of(i) entries, and all of them if that is `cols` or more.
  Pattern rows_of(int64_t rows, int64_t cols, const std::function<int64_t(int64_t)>& length_of);
  // Rows of 0 to twice the mean length.
  Pattern scattered(int64_t rows, int64_t cols, int64_t mean_length);
  // A square graph with a few hubs, which have long rows and long columns.
  Pattern power_law(int64_t order);

 private:
  uint64_t next();

  uint64_t state_;
};

Pattern banded(int64_t order, int64_t half_width);
// The five-point stencil on a square grid.
Pattern mesh(int64_t side);

}  // namespace ferrule::test
