// A row's columns are collected in a bitmap, whose scan gives them in order without a sort. A row
// that touches few of the bitmap's words lists those words, and only the list is put in order.
#include "native/products/spgemm_rows.h"

#include <algorithm>
#include <bit>

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/spgemm_rows.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Lists up to this long are sorted by counting, in vectors and without a branch on the data.
constexpr int64_t kLongestRanked = 48;

// Calls visit(word, mask) for the rows of B that entries [begin, end) of A select.
template <class Index, class Visit>
HWY_INLINE void for_each_word(const RowUnion<Index>& job, int64_t begin, int64_t end,
                              const Visit& visit) {
  const Index* selected = job.a.indices;
  const Csr<Index> b = job.b;
  const WordRows<Index> rows = job.b_words;
  if (rows.ends != nullptr) {
    for (int64_t e = begin; e < end; ++e) {
      const int64_t stop = rows.ends[selected[e]];
      for (int64_t f = b.indptr[selected[e]]; f < stop; ++f) visit(rows.words[f], rows.masks[f]);
    }
    return;
  }
  for (int64_t e = begin; e < end; ++e) {
    const int64_t stop = b.indptr[selected[e] + 1];
    for (int64_t f = b.indptr[selected[e]]; f < stop; ++f) {
      visit(static_cast<int32_t>(b.indices[f] >> 6), uint64_t{1} << (b.indices[f] & 63));
    }
  }
}

// Lists the set bits, four at a time whether there are as many or not: most words have no more, and
// then no branch is mispredicted.
template <class Index>
HWY_INLINE Index* list_bits(int64_t word, uint64_t mask, Index* list) {
  Index* const end = list + std::popcount(mask);
  const auto base = static_cast<Index>(word * 64);
  do {
    for (int i = 0; i < 4; ++i, mask &= mask - 1)
      list[i] = base | static_cast<Index>(std::countr_zero(mask));
    list += 4;
  } while (mask != 0);
  return end;
}

// Puts distinct numbers in order: each one's place is the count of smaller ones.
HWY_INLINE void sort_by_rank(const int32_t* list, int64_t count, int32_t* sorted) {
  const Tag<int32_t> d;
  const int64_t lanes = lane_count(d);
  HWY_ALIGN int32_t ranks[kLongestRanked + kListSlack];
  for (int64_t i = 0; i < count; i += 2 * lanes) {
    const auto first = hn::LoadU(d, list + i);
    const auto second = hn::LoadU(d, list + i + lanes);
    auto first_rank = hn::Zero(d);
    auto second_rank = hn::Zero(d);
    for (int64_t j = 0; j < count; ++j) {
      const auto other = hn::Set(d, list[j]);
      first_rank = hn::Sub(first_rank, hn::VecFromMask(d, hn::Lt(other, first)));
      second_rank = hn::Sub(second_rank, hn::VecFromMask(d, hn::Lt(other, second)));
    }
    hn::Store(first_rank, d, ranks + i);
    hn::Store(second_rank, d, ranks + i + lanes);
  }
  for (int64_t i = 0; i < count; ++i) sorted[ranks[i]] = list[i];
}

// Returns the first `count` of set.touched in order.
HWY_INLINE const int32_t* sort_touched(const ColumnSet& set, int64_t count) {
  const int64_t summary_words = (set.word_count + 63) / 64;
  if (count <= kLongestRanked) {
    sort_by_rank(set.touched, count, set.sorted);
  } else if (summary_words <= 32 * count) {
    for (int64_t i = 0; i < count; ++i)
      set.summary[set.touched[i] >> 6] |= uint64_t{1} << (set.touched[i] & 63);
    int32_t* next = set.sorted;
    for (int64_t word = 0; word < summary_words; ++word) {
      if (set.summary[word] != 0) next = list_bits(word, std::exchange(set.summary[word], 0), next);
    }
  } else {
    std::sort(set.touched, set.touched + count);
    return set.touched;
  }
  return set.sorted;
}

template <class Index>
HWY_INLINE Index* list_words(uint64_t* bits, const int32_t* words, int64_t count, Index* columns) {
  for (int64_t i = 0; i < count; ++i)
    columns = list_bits(words[i], std::exchange(bits[words[i]], 0), columns);
  return columns;
}

template <class Index>
void mark(const RowUnion<Index>& job, int64_t begin, int64_t end) {
  uint64_t* bits = job.set.bits;
  for_each_word(job, begin, end,
                [bits](int32_t word, uint64_t mask) HWY_ATTR { bits[word] |= mask; });
}

template <class Index>
Index* list_marked(const ColumnSet& shared, Index* columns) {
  const ColumnSet set = shared;
  int64_t count = 0;
  for (int64_t word = 0; word < set.word_count; ++word) {
    set.touched[count] = static_cast<int32_t>(word);
    count += set.bits[word] != 0 ? 1 : 0;
  }
  return list_words(set.bits, set.touched, count, columns);
}

template <class Index>
HWY_INLINE Index* list_sparse_row(const RowUnion<Index>& job, int64_t begin, int64_t end,
                                  Index* columns) {
  const ColumnSet set = job.set;
  int64_t count = 0;
  for_each_word(job, begin, end, [&](int32_t word, uint64_t mask) HWY_ATTR {
    const uint64_t before = set.bits[word];
    set.bits[word] = before | mask;
    set.touched[count] = word;
    count += before == 0 ? 1 : 0;
  });
  return list_words(set.bits, sort_touched(set, count), count, columns);
}

template <class Index>
int64_t list_rows(const RowUnion<Index>& shared, const int64_t* before_row, int64_t row,
                  int64_t end, int64_t* lengths, Index*& columns, const Index* limit) {
  const RowUnion<Index> job = shared;
  Index* next = columns;
  for (; row < end; ++row) {
    const int64_t work = before_row[row + 1] - before_row[row];
    if (std::min(work, job.b.cols) > limit - next) break;
    const int64_t first = job.a.indptr[row];
    const int64_t last = job.a.indptr[row + 1];
    Index* const start = next;
    if (last - first == 1) {
      next = std::copy_n(job.b.indices + job.b.indptr[job.a.indices[first]], work, next);
    } else if (work >= job.set.word_count / 2) {
      mark(job, first, last);
      next = list_marked(job.set, next);
    } else {
      next = list_sparse_row(job, first, last, next);
    }
    lengths[row] = next - start;
  }
  columns = next;
  return row;
}

template <class Index>
constexpr PatternKernels<Index> kKernels = {list_rows<Index>, mark<Index>, list_marked<Index>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class Index>
const PatternKernels<Index>& pattern_kernels(Isa isa) {
  return *FERRULE_FOR_ISA(isa, kKernels<Index>);
}

template const PatternKernels<int32_t>& pattern_kernels(Isa);
template const PatternKernels<int64_t>& pattern_kernels(Isa);

}  // namespace ferrule::impl
#endif
