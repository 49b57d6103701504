#pragma once

#include "solvers/solver.h"

namespace ferrule::impl::solver {

// The columns of a batch [..., rows, columns], numbered so that those of each matrix are together.
class Columns {
 public:
  // `matrices` is the batch that broadcasts to the tensor's.
  Columns(const View& tensor, const Dims& matrices) : tops_(tensor.axes(0, 0)) {
    const int rank = tensor.rank() - 2;
    const auto take = [&](int axis) {
      tops_.shape.push_back(tensor.shape[axis]);
      tops_.strides.push_back(tensor.strides[axis]);
    };
    for (const bool shared : {false, true}) {
      for (int axis = 0; axis < rank; ++axis) {
        const int own = axis - (rank - matrices.size());
        if ((own < 0 || matrices[own] == 1) == shared) take(axis);
      }
    }
    take(rank + 1);
    row_stride_ = tensor.strides[rank];
    each_ = tops_.size() / product(matrices);
  }

  int64_t each() const { return each_; }
  Strided at(int64_t matrix, int64_t column) const {
    return {
        tops_.as<std::byte>() + tops_.offset_of(matrix * each_ + column) * item_bytes(tops_.dtype),
        row_stride_};
  }

 private:
  View tops_;  // The first element of each.
  int64_t row_stride_;
  int64_t each_;
};

}  // namespace ferrule::impl::solver
