// Where a product's sums go, a block at a time, and what is done with each block then.
#pragma once

#include "native/elementwise/chain.h"
#include "native/matrix.h"
#include "native/movement/movers.h"

namespace ferrule::impl {

// The native kernels of linear and of the convolutions, with a chain that follows them or null. For
// that, a convolution's result is channels-last and has no gaps.
void run_linear(const Call& call, const Follower* follower);
void run_convolution(const Call& call, const Follower* follower);

// The result is a row-major matrix. If it has 16-bit floats, the sums are made in other memory.
template <class T>
class BlockWriter {
 public:
  BlockWriter(Isa isa, const View& result, int64_t cols, const Follower* follower)
      : data_(result.data),
        cols_(cols),
        narrow_(is_half(result.dtype) ? converter_for(isa, DType::kFloat32, result.dtype)
                                      : nullptr),
        follower_(follower) {}

  bool needs_room() const { return narrow_ != nullptr; }
  bool has_work() const { return narrow_ != nullptr || follower_ != nullptr; }

  Matrix<T> sums(int64_t row, int64_t col, int64_t rows, int64_t cols, T* room) const {
    return needs_room()
               ? Matrix<T>::row_major(room, rows, cols)
               : Matrix<T>{static_cast<T*>(data_) + row * cols_ + col, rows, cols, cols_, 1};
  }

  // For those sums, or for some of their rows, once they are complete.
  void deliver(const Matrix<T>& sums, int64_t row, int64_t col) const {
    const int64_t together = sums.cols == cols_ ? sums.rows : 1;
    for (int64_t i = 0; needs_room() && i < sums.rows; i += together)
      narrow_(sums.at(i, 0), static_cast<uint16_t*>(data_) + (row + i) * cols_ + col,
              together * sums.cols);
    if (follower_ != nullptr) follower_->run_block(row, col, sums.rows, sums.cols);
  }

 private:
  void* data_;
  int64_t cols_;
  Converter narrow_;
  const Follower* follower_;
};

}  // namespace ferrule::impl
