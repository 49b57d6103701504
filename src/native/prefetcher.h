// Fetches memory that will be needed soon, a few cache lines at a time while other work goes on.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/small_vector.h"

namespace ferrule::impl {

class Prefetcher {
 public:
  // `work` is what the calls of advance() will add up to, in any unit.
  explicit Prefetcher(int64_t work)
      : per_work_(1 / static_cast<float>(std::max<int64_t>(work, 1))) {}

  // `rows` stretches of `size` elements, `stride` apart. Blocks past the first few are ignored.
  template <class T>
  void add(const T* first, int64_t size, int64_t rows = 1, int64_t stride = 0) {
    if (size <= 0 || rows <= 0 || blocks_.size() == kMostBlocks) return;
    constexpr int64_t kBytes = sizeof(T);
    blocks_.push_back({reinterpret_cast<const char*>(first), size * kBytes, rows, stride * kBytes});
    const int64_t lines = rows * ((size * kBytes + kLine - 1) / kLine);
    rate_ += static_cast<float>(lines) * per_work_;
  }

  void advance(int64_t work) {
    if (current_ == blocks_.size()) return;
    due_ += static_cast<float>(work) * rate_;
    auto lines = static_cast<int64_t>(due_);
    due_ -= static_cast<float>(lines);
    while (lines > 0 && current_ < blocks_.size()) {
      Block& block = blocks_[current_];
      int64_t at = done_;
      const int64_t end = std::min(at + lines * kLine, block.bytes);
      for (const char* row = block.row; at < end; at += kLine)
        prefetch<Prefetch::kIntoL2>(row + at);
      lines -= (at - done_) / kLine;
      done_ = at < block.bytes ? at : 0;
      if (done_ > 0) return;
      if (--block.rows == 0) {
        ++current_;
      } else {
        block.row += block.stride;
      }
    }
  }

 private:
  static constexpr int64_t kLine = 64;
  static constexpr int kMostBlocks = 6;

  struct Block {
    const char* row;
    int64_t bytes;
    int64_t rows;
    int64_t stride;
  };

  SmallVector<Block, kMostBlocks> blocks_;
  int current_ = 0;
  int64_t done_ = 0;  // Of its row.
  float per_work_;
  float rate_ = 0;  // Lines for each unit of work.
  float due_ = 0;
};

}  // namespace ferrule::impl
