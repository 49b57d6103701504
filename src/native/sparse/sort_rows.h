#pragma once

#include "native/sparse/distribute.h"

namespace ferrule::impl {

// Sorts each of the rows [begin, end) by column, stably, and moves what they have in cargo.to
// alike. Returns how many entries repeat the column of the one before them in their row.
template <class Index>
int64_t sort_rows(Isa isa, const Index* indptr, int64_t begin, int64_t end, Index* columns,
                  const Cargo& cargo);

}  // namespace ferrule::impl
