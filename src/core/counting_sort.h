#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/memory.h"
#include "core/threads.h"

namespace ferrule::impl {

// A stable counting sort of items [0, count) by key(item), which is in [0, buckets). Writes where
// each bucket starts to starts[0..buckets], and has the items placed by calls
//   place(begin, end, claim)
// in which claim(key) must be called for each item of [begin, end) in order, and gives its
// position. Each thread counts its own items, so there are no more threads than items to a bucket:
// the workspace is at most count + buckets indices.
template <class Index, class Key, class Place>
void counting_sort(const Context& context, int64_t count, int64_t buckets, Index* starts,
                   const Key& key, const Place& place) {
  const Threads threads =
      threads_for(context, static_cast<double>(count)).at_most(1 + count / (buckets + 1));
  const WorkerBuffers<Index> cursors(threads, buckets);
  parallel_for(threads, threads, [&](int64_t part, int) {
    Index* counts = cursors[static_cast<int>(part)];
    polled_fill(counts, buckets, Index{0});
    const int64_t end = part_start(count, threads, part + 1);
    polled_for(part_start(count, threads, part), end, 4,
               [&](int64_t item) { ++counts[key(item)]; });
  });
  Index total = 0;
  polled_for(0, buckets, 2 * threads, [&](int64_t bucket) {
    starts[bucket] = total;
    for (int part = 0; part < threads; ++part) total += std::exchange(cursors[part][bucket], total);
  });
  starts[buckets] = total;
  parallel_for(threads, threads, [&](int64_t part, int) {
    Index* next = cursors[static_cast<int>(part)];
    polled_pieces(part_start(count, threads, part), part_start(count, threads, part + 1), 8,
                  [&](int64_t begin, int64_t end) {
                    place(begin, end, [next](int64_t bucket) { return next[bucket]++; });
                  });
  });
}

}  // namespace ferrule::impl
