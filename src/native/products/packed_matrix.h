// The right operand of many products, packed once into the panels that the tiles read.
#pragma once

#include <algorithm>

#include "core/interrupt.h"
#include "native/products/gemm_method.h"
#include "native/products/long_sum.h"

namespace ferrule::impl {

// What a product does with each tile before it is stored.
template <class T>
struct Finish {
  const T* bias = nullptr;  // A number for each column.
  bool rectifies = false;

  Finish from(int64_t col) const { return {bias == nullptr ? nullptr : bias + col, rectifies}; }
};

// Blocks of rows, one after the other, each of which is a row of panels. Owns no memory.
template <class T>
class PackedMatrix {
 public:
  PackedMatrix(Isa isa, int64_t rows, int64_t cols, T* memory = nullptr)
      : isa_(isa),
        kernels_(&gemm_kernels<T>(isa)),
        panels_(memory),
        rows_(rows),
        width_(round_up(cols, panel())),
        depth_(rows == 0 ? 1 : divide_up(rows, divide_up(rows, kDepthBlock))) {}

  PackedMatrix at(T* memory) const {
    PackedMatrix moved = *this;
    moved.panels_ = memory;
    return moved;
  }
  // With the kernels for pairs, whose panels are the same.
  PackedMatrix by(const GemmKernels<T>& kernels) const {
    PackedMatrix other = *this;
    other.kernels_ = &kernels;
    return other;
  }
  // For one that does not stay in the caches: each block is fetched while the one before is
  // multiplied, in place of what the caller has named.
  PackedMatrix streamed() const {
    PackedMatrix other = *this;
    other.is_streamed_ = true;
    return other;
  }
  int64_t size() const { return rows_ * width_; }
  int64_t panel() const { return kTileVectors * kernels_->lanes; }

  // Packs all rows of the columns from `col`, which starts a panel.
  void pack(const Matrix<const T>& b, int64_t col = 0) const {
    for (int64_t k = 0; k < rows_; k += depth_) {
      const int64_t depth = std::min(depth_, rows_ - k);
      poll(static_cast<double>(depth * b.cols));
      kernels_->pack(isa_, b.block(k, 0, depth, b.cols), panels_ + k * width_ + col * depth);
    }
  }

  // c = a B or c += a B, with as many of B's rows as a has columns (one at least), and with its
  // columns from `col`, which starts a panel.
  void multiply(const Matrix<const T>& a, const Matrix<T>& c, bool accumulate = false,
                int64_t col = 0, const Finish<T>& finish = {},
                Prefetcher* upcoming = nullptr) const {
    const int64_t block =
        packed_block_cols(isa_, (is_streamed_ ? 2 : 1) * depth_ * int64_t{sizeof(T)}, 2 * panel());
    for (int64_t j = 0; j < c.cols; j += block) {
      const Matrix<T> sums = c.block(0, j, c.rows, std::min(block, c.cols - j));
      LongSum<T> long_sum(sums);
      for (int64_t k = 0; k < a.cols; k += depth_) {
        const int64_t depth = std::min(depth_, rows_ - k);
        k + depth < a.cols ? long_sum.expect() : long_sum.finish();
        poll(static_cast<double>(c.rows * depth * sums.cols) / 16);
        const Finish<T> last = k + depth >= a.cols ? finish.from(j) : Finish<T>();
        Prefetcher next_block(c.rows * depth * sums.cols);
        if (is_streamed_) {
          const int64_t next_k = k + depth < a.cols ? k + depth : 0;
          const int64_t next_j = next_k > 0 ? j : j + block < c.cols ? j + block : 0;
          const int64_t next_depth = std::min(depth_, rows_ - next_k);
          next_block.add(panels_ + next_k * width_ + (col + next_j) * next_depth,
                         next_depth * std::min(block, c.cols - next_j));
        }
        kernels_->tiles({a.block(0, k, a.rows, std::min(depth, a.cols - k)), sums,
                         panels_ + k * width_ + (col + j) * depth, panel(), panel() * depth,
                         accumulate || k > 0, false, last.bias, last.rectifies,
                         is_streamed_ ? &next_block : upcoming});
      }
    }
  }

 private:
  Isa isa_;
  const GemmKernels<T>* kernels_;
  T* panels_;
  int64_t rows_;
  int64_t width_;
  int64_t depth_;
  bool is_streamed_ = false;
};

}  // namespace ferrule::impl
