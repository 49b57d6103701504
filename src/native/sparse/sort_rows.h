#pragma once

#include "core/pattern.h"

namespace ferrule::impl {

// Sorts each of the rows [begin, end) by column, stably, and moves the entries' sources alike.
// Returns how many entries repeat the column of the one before them in their row.
template <class Index>
int64_t sort_rows(Isa isa, const Index* indptr, int64_t begin, int64_t end, Index* columns,
                  Index* sources);

}  // namespace ferrule::impl
