#pragma once

#include <optional>

#include "native/products/sliced_matrix.h"

namespace ferrule::impl {

// What a plan keeps of a constant sparse matrix for its products with dense ones. The end of a row
// is a mispredicted branch unless its neighbours are as long, so rows are sorted by length, within
// windows that keep the reads of X and the writes of Y close together.
class BoundMatrix {
 public:
  // `columns` is how many the dense operand has.
  BoundMatrix(const Context& context, const View& a, int64_t columns);

  // Any strides.
  void multiply(const Context& context, const View& x, const View& y) const;

 private:
  // For one column: the rows that are not long, with the others in sorted_.
  std::optional<SlicedMatrix> slices_;
  Array sorted_;
  Buffer<int64_t> targets_;  // For each of its rows, the result's.
};

}  // namespace ferrule::impl
