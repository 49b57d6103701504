// The single-threaded pieces of a merge of two patterns, for each instruction set.
#pragma once

#include <cstdint>

#include "core/pattern.h"
#include "core/platform.h"

namespace ferrule::impl {

// A place in the merged order of two patterns: its row, and each one's first entry at or after it.
struct Cut {
  int64_t row;
  int64_t a;
  int64_t b;
};

// Which of two patterns an entry of their union comes from.
enum Side : uint8_t { kFromA = 1, kFromB = 2 };

// `sides` must be readable this far past its last.
constexpr int64_t kSidesPadding = 8;

template <class Index>
struct MergeKernels {
  // These two go from one cut to the next, return how many entries the result has there, and write
  // to ends[row] how many it has up to the end of each row that ends there. They take longer for an
  // entry of b than for one of a.
  int64_t (*unite)(const Csr<Index>& a, const Csr<Index>& b, Cut from, Cut to, uint8_t* sides,
                   Index* ends);
  int64_t (*intersect)(const Csr<Index>& a, const Csr<Index>& b, Cut from, Cut to, Index* in_a,
                       Index* in_b, Index* ends);
};

template <class Index>
const MergeKernels<Index>& merge_kernels(Isa isa);

// What to make of the two sides of a union's entry, with zero for one that is missing.
enum class Combine : uint8_t { kAdd, kAMinusB, kBMinusA };

// `count` entries of a union from the next elements of a and b, which end at a_end and b_end.
template <class T>
struct Interleaving {
  const uint8_t* sides;
  int64_t count;
  const T* a;
  const T* a_end;
  const T* b;
  const T* b_end;
  T* out;
};

template <class T>
void interleave_values(Isa isa, const Interleaving<T>& job, Combine combine);
template <class Index>
void interleave_columns(Isa isa, const Interleaving<Index>& job);

}  // namespace ferrule::impl
