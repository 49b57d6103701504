// The stable sort of entries by row or by column, under transpose and coo_to_csr.
#pragma once

#include "core/pattern.h"

namespace ferrule::impl {

// What moves with the items: their values, or else their numbers.
struct Cargo {
  int64_t item_bytes;  // 4 or 8.
  const void* from;    // Null for the numbers.
  void* to;
};

template <class Index>
struct Distribution {
  int64_t count;
  int64_t buckets;
  const Index* keys;  // Each item's bucket.
  // Each item's label; or null, and the items are the entries of `rows`, labelled with their row.
  const Index* labels;
  Csr<Index> rows;

  // The results: where each bucket starts, and the end; then the items' labels in order.
  Index* starts;
  Index* sorted_labels;
  Cargo cargo;
};

template <class Index>
void distribute(const Context& context, const Distribution<Index>& job);

// How distribute handles many items with scattered keys. It leaves starts[0] alone.
template <class Index>
void distribute_far(const Context& context, const Distribution<Index>& job);

}  // namespace ferrule::impl
