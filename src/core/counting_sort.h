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
  const int threads = static_cast<int>(std::min<int64_t>(
      threads_for(context, static_cast<double>(count)), 1 + count / (buckets + 1)));
  const WorkerBuffers<Index> cursors(threads, buckets);
  parallel_for(threads, threads, [&](int64_t part, int) {
    Index* counts = cursors[static_cast<int>(part)];
    std::fill_n(counts, buckets, Index{0});
    const int64_t end = part_start(count, threads, part + 1);
    for (int64_t item = part_start(count, threads, part); item < end; ++item) ++counts[key(item)];
  });
  Index total = 0;
  for (int64_t bucket = 0; bucket < buckets; ++bucket) {
    starts[bucket] = total;
    for (int part = 0; part < threads; ++part) total += std::exchange(cursors[part][bucket], total);
  }
  starts[buckets] = total;
  parallel_for(threads, threads, [&](int64_t part, int) {
    Index* next = cursors[static_cast<int>(part)];
    place(part_start(count, threads, part), part_start(count, threads, part + 1),
          [next](int64_t bucket) { return next[bucket]++; });
  });
}

}  // namespace ferrule::impl
