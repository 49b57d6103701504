// Sparse operands that the cases of many ops share.
#pragma once

#include "ops/suite.h"

namespace ferrule::test {

constexpr int64_t kVeryWide = int64_t{1} << 40;

// The axes before a tensor's last two.
struct Leading {
  Shape sets = {};
  int64_t items = kNoStack;

  // Of a dense tensor with these axes in front.
  Shape before(const Shape& last) const;
};

// Matrices with rows of 0 to twice the mean length.
Data batch(Cases& c, const Leading& leading, int64_t rows, int64_t cols, int64_t mean_length,
           Layout layout = Layout::kRowMajor);
Pattern one_full_row(int64_t rows, int64_t cols);
// Row i has exactly i entries, for every remainder of a vector.
Pattern each_length(int64_t rows);

using Visit = std::function<void(const Data&)>;
// Empty, thin, skewed and strided ones, and one that is worth threads.
void for_each_matrix(Cases& c, const Visit& visit);
// Sets, stacks and sets of stacks, with the sizes at which threads take whole sets or share each.
void for_each_batch(Cases& c, const Visit& visit);
// The pairs that broadcast, in both orders.
void for_each_pair_of_batches(const std::function<void(const Leading&, const Leading&)>& visit);

}  // namespace ferrule::test
