// A pattern is made and checked on the CPU, and stays there. Each device that uses it gets a copy
// of its indices once, and of each table that a kernel derives from them.
#pragma once

#include "core/view.h"

namespace ferrule::impl::gpu {

// A row of more entries is multiplied in pieces of this many, which also keeps its sums short.
constexpr int64_t kPieceEntries = 512;

enum class Table : uint8_t {
  kIndptr,
  kIndices,
  kRows,     // Of each entry.
  kSources,  // Pattern::transposed_sources, which must be known.
  kPieces,   // See kernels/spmm.cu.
};

// A vector, which lives as long as the pattern.
View table_of(const Pattern& pattern, Table table, Device device);

}  // namespace ferrule::impl::gpu
