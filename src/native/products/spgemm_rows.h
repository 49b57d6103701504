// The single-threaded pieces of the symbolic phase of sparse x sparse, for each instruction set.
#pragma once

#include <cstdint>

#include "core/pattern.h"
#include "core/platform.h"

namespace ferrule::impl {

// Kernels may write this many elements past the end of a list.
constexpr int64_t kListSlack = 32;

// B's rows as 64-bit words of a bitmap, so that neighbouring columns cost one step (Deveci, Trott
// and Rajamanickam, Parallel Computing 78, 2018). Row p is [B.indptr[p], ends[p]) of both arrays.
template <class Index>
struct WordRows {
  const Index* ends = nullptr;  // Null if B is used as it is.
  const int32_t* words = nullptr;
  const uint64_t* masks = nullptr;
};

// One thread's set of columns. All bits are zero between rows.
struct ColumnSet {
  int64_t word_count;
  uint64_t* bits;
  uint64_t* summary;  // A bit for each word of `bits`.
  int32_t* touched;   // Two lists with room for all words.
  int32_t* sorted;
};

template <class Index>
struct RowUnion {
  Csr<Index> a;
  Csr<Index> b;
  WordRows<Index> b_words;
  ColumnSet set;
};

template <class Index>
struct PatternKernels {
  // Lists the sorted columns of rows [row, end) at `columns`, and stores each row's count in
  // `lengths`. Stops before a row that might pass `limit`; advances `columns` and returns the next
  // row.
  int64_t (*list_rows)(const RowUnion<Index>& job, const int64_t* before_row, int64_t row,
                       int64_t end, int64_t* lengths, Index*& columns, const Index* limit);
  // Adds to the set the rows of B that entries [begin, end) of A select.
  void (*mark)(const RowUnion<Index>& job, int64_t begin, int64_t end);
  // Lists the set and empties it; returns the end of the list.
  Index* (*list_marked)(const ColumnSet& set, Index* columns);
};

template <class Index>
const PatternKernels<Index>& pattern_kernels(Isa isa);

}  // namespace ferrule::impl
