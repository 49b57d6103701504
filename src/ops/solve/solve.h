// The views of a solve that its gradient and its kernels share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

constexpr int kNearNull = 3;  // Among the inputs of solve and of solve_both_ways.

// Of the first input, or of each matrix in it.
void check_square(const Description& call);

// A dense b, the result or its cotangent as [..., rows, columns]: a vector is one column.
inline View as_columns(const Call& call, const View& tensor) {
  const bool is_vector = !call.inputs[1].is_sparse() && call.inputs[1].rank() == 1;
  return is_vector ? tensor.with_new_axis(tensor.rank()) : tensor;
}

// b in that form, made dense if it is sparse.
Array right_hand_sides(const Call& call);

inline View columns_of(View tensor, int64_t first, int64_t count) {
  tensor.data = tensor.as<std::byte>() + first * tensor.strides.back() * item_bytes(tensor.dtype);
  tensor.shape.back() = count;
  return tensor;
}

}  // namespace ferrule::impl
