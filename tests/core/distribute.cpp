#include "native/sparse/distribute.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "support/random.h"

namespace ferrule::impl {
namespace {

// The ops reach distribute_far only with half a million entries.
template <class Index, class Word>
void expect_a_stable_sort(int threads, int64_t buckets, bool by_rows, bool moves_values) {
  test::Random random(static_cast<uint64_t>(buckets));
  std::vector<Index> indptr = {0};
  std::vector<Index> keys;
  std::vector<Index> labels;
  std::vector<Word> values;
  for (Index row = 0; row < 9000; ++row) {
    for (int64_t left = row == 4000 ? 30'000 : random.below(9); left > 0; --left) {
      keys.push_back(static_cast<Index>(left % 3 == 0 ? buckets - 1 : random.below(buckets)));
      labels.push_back(row);
      values.push_back(static_cast<Word>(random.below(1 << 30)));
    }
    indptr.push_back(static_cast<Index>(keys.size()));
  }
  std::vector<Index> starts(static_cast<size_t>(buckets) + 1, -1);
  starts[0] = 0;
  std::vector<Index> sorted_labels(keys.size());
  std::vector<Word> moved(keys.size());
  Context context;
  context.threads = threads;
  distribute_far<Index>(context,
                        {std::ssize(keys),
                         buckets,
                         keys.data(),
                         by_rows ? nullptr : labels.data(),
                         {std::ssize(indptr) - 1, buckets, indptr.data(), keys.data()},
                         starts.data(),
                         sorted_labels.data(),
                         {sizeof(Word), moves_values ? values.data() : nullptr, moved.data()}});

  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t item) { return std::pair(keys[item], item); });
  std::vector<Index> expected_starts(starts.size());
  for (size_t at = 0; at < order.size(); ++at) {
    const size_t item = order[at];
    ++expected_starts[static_cast<size_t>(keys[item]) + 1];
    ASSERT_EQ(sorted_labels[at], labels[item]) << at;
    ASSERT_EQ(moved[at], moves_values ? values[item] : static_cast<Word>(item)) << at;
  }
  std::partial_sum(expected_starts.begin(), expected_starts.end(), expected_starts.begin());
  EXPECT_EQ(starts, expected_starts);
}

TEST(Threads, DistributeScatteredItemsInOrder) {
  for (const int64_t buckets : {1, 256, 257, 4096, 70'001}) {
    SCOPED_TRACE(buckets);
    expect_a_stable_sort<int32_t, int32_t>(1, buckets, true, false);
    expect_a_stable_sort<int32_t, int64_t>(2, buckets, false, true);
    expect_a_stable_sort<int64_t, int32_t>(3, buckets, true, true);
    expect_a_stable_sort<int64_t, int64_t>(2, buckets, false, false);
  }
}

}  // namespace
}  // namespace ferrule::impl
