// A chain of elementwise calls on the CPU.
#pragma once

#include "core/chain.h"

namespace ferrule::impl {

// Whether a described call can be a link.
bool is_native_link(const Call& call);
bool fits_native_chain(std::span<const View> inputs, size_t outputs);
std::unique_ptr<const ChainKernel> bind_native_chain(const Chain& chain);

// A chain that reads a product's result, which the product runs on each block of that while it is
// in the cache. The result counts as a matrix with a column for each feature or channel. Each of
// the chain's tensors lies like it, or has one element for each column, or just one. The chain may
// write over the result.
class Follower {
 public:
  Follower(const ChainKernel& chain, std::span<const View> views, int64_t cols);

  void run_block(int64_t row, int64_t col, int64_t rows, int64_t cols) const;
  void run_whole(const Context& context) const { chain_.run(context, views_); }

 private:
  const ChainKernel& chain_;
  std::span<const View> views_;
  int64_t cols_;
  uint64_t are_whole_ = 0;  // A bit for each view that has all rows.
  uint64_t are_vectors_ = 0;
};

}  // namespace ferrule::impl
