// The single-threaded pieces of the symbolic phase of sparse x sparse, for each instruction set.
#pragma once

#include <cstdint>

#include "core/pattern.h"
#include "core/platform.h"

namespace ferrule::impl {

// Kernels may touch this many elements past the end of a list.
constexpr int64_t kListSlack = 64;
// Rows of up to this many products need no bitmap. It is the bits of a word.
constexpr int64_t kLongestRanked = 64;

// B's rows as 64-bit words of a bitmap, so that neighbouring columns cost one step (Deveci, Trott
// and Rajamanickam, Parallel Computing 78, 2018). Row p is [B.indptr[p], ends[p]) of both arrays.
template <class Index>
struct WordRows {
  const Index* ends = nullptr;  // Null if B is used as it is.
  const int32_t* words = nullptr;
  const uint64_t* masks = nullptr;
};

// One thread's set of columns. All bits and flags are zero between rows.
template <class Index>
struct ColumnSet {
  int64_t word_count;  // A multiple of 64.
  uint64_t* bits;
  uint8_t* flags;     // One for each word.
  int32_t* touched;   // A list with room for all words.
  Index* short_rows;  // Two lists of kLongestRanked, each with its slack.
};

template <class Index>
struct RowUnion {
  Csr<Index> a;
  Csr<Index> b;
  int64_t b_nnz;
  WordRows<Index> b_words;
  ColumnSet<Index> set;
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
  Index* (*list_marked)(const ColumnSet<Index>& set, Index* columns);
};

template <class Index>
const PatternKernels<Index>& pattern_kernels(Isa isa);

}  // namespace ferrule::impl
