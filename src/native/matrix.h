#pragma once

#include <cstdint>
#include <type_traits>

#include "core/view.h"

namespace ferrule::impl {

// Two axes of a tensor, light enough to pass around inside a kernel.
template <class T>
struct Matrix {
  T* data;
  int64_t rows;
  int64_t cols;
  int64_t row_stride;
  int64_t col_stride;

  // The last two axes of the view.
  static Matrix of(const View& view) {
    const int last = view.rank() - 1;
    return {view.as<T>(), view.shape[last - 1], view.shape[last], view.strides[last - 1],
            view.strides[last]};
  }
  static Matrix row_major(T* data, int64_t rows, int64_t cols) {
    return {data, rows, cols, cols, 1};
  }

  // NOLINTNEXTLINE(google-explicit-constructor): as T* converts to const T*.
  operator Matrix<const T>() const
    requires(!std::is_const_v<T>)
  {
    return {data, rows, cols, row_stride, col_stride};
  }

  T* at(int64_t row, int64_t col) const { return data + row * row_stride + col * col_stride; }
  bool has_contiguous_rows() const { return col_stride == 1 || cols <= 1; }
  bool has_contiguous_cols() const { return row_stride == 1 || rows <= 1; }
  // Whether each row starts a cache line.
  bool has_aligned_rows() const {
    return reinterpret_cast<uintptr_t>(data) % 64 == 0 &&
           row_stride % (64 / int64_t{sizeof(T)}) == 0;
  }
  Matrix transposed() const { return {data, cols, rows, col_stride, row_stride}; }
  Matrix block(int64_t row, int64_t col, int64_t row_count, int64_t col_count) const {
    return {at(row, col), row_count, col_count, row_stride, col_stride};
  }
  Matrix moved(int64_t offset) const { return {data + offset, rows, cols, row_stride, col_stride}; }
};

}  // namespace ferrule::impl
