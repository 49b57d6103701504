// A row's columns are collected in a bitmap, whose scan gives them in order without a sort. The
// fewer words a row touches, the less of the bitmap is scanned, and a very short row needs none:
//
//   products in the row        finding the words that it touched
//   up to kLongestRanked       none: the columns are ranked against each other, in vectors
//   more than the words        a scan of the words
//   more than 1/128 of them    a scan of a byte for each word
//   fewer                      a list, which is then sorted
//
// "The words" are those between the row's first and last column, which suits banded matrices.
#include "native/products/spgemm_rows.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "native/products/spgemm.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/spgemm_rows.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

struct WordRange {
  int64_t begin;
  int64_t end;
};

// Copies the distinct numbers of a list to `sorted`, in order, and returns the end. A number's rank
// is the count of smaller ones, so no branch depends on the numbers.
template <class Index>
HWY_INLINE Index* sort_by_rank(const Index* list, int64_t count, Index* HWY_RESTRICT sorted) {
  const Tag<Index> d;
  HWY_ALIGN Index ranks[kLongestRanked + kListSlack];
  const auto rank_vectors = [&]<size_t... kIndex>(int64_t i,
                                                  std::index_sequence<kIndex...>) HWY_ATTR {
    [&](auto... rank) HWY_ATTR {
      for (int64_t j = 0; j < count; ++j) {
        const auto other = hn::Set(d, list[j]);
        ((rank = hn::Sub(
              rank,
              hn::VecFromMask(d, hn::Lt(other, hn::LoadU(d, list + i + kIndex * hn::Lanes(d)))))),
         ...);
      }
      (hn::Store(rank, d, ranks + i + kIndex * hn::Lanes(d)), ...);
    }(zero_for<kIndex>(d)...);
    return int64_t{sizeof...(kIndex)} * lane_count(d);
  };
  for (int64_t i = 0; i < count;) {
    i += count - i > 2 * lane_count(d) ? rank_vectors(i, std::make_index_sequence<4>())
                                       : rank_vectors(i, std::make_index_sequence<2>());
  }
  // Equal numbers share a rank, and leave the next ranks unused.
  uint64_t used = 0;
  for (int64_t i = 0; i < count; ++i) used |= uint64_t{1} << ranks[i];
  for (int64_t i = 0; i < count; ++i) sorted[std::popcount(used << (63 - ranks[i])) - 1] = list[i];
  return sorted + std::popcount(used);
}

// The last short row: its products' columns, and its own.
template <class Index>
struct ShortRow {
  Index* products;
  Index* spare;  // Room for the next row's.
  int64_t count = 0;
  const Index* columns = nullptr;
  int64_t length = 0;
};

// In a mesh that is numbered line by line, most rows are the one before, moved along. Then this
// lists the row and returns the end, and otherwise null.
template <class Index>
HWY_INLINE Index* list_if_shifted(const ShortRow<Index>& last, const Index* products,
                                  Index* columns) {
  const Tag<Index> d;
  const auto shift = hn::Set(d, products[0] - last.products[0]);
  for (int64_t i = 0; i < last.count; i += lane_count(d)) {
    const auto same =
        hn::Eq(hn::Sub(hn::LoadU(d, products + i), hn::LoadU(d, last.products + i)), shift);
    if (!hn::AllFalse(d, hn::AndNot(same, hn::FirstN(d, static_cast<size_t>(last.count - i)))))
      return nullptr;
  }
  for (int64_t i = 0; i < last.length; ++i) columns[i] = last.columns[i] + hn::GetLane(shift);
  return columns + last.length;
}

template <class Index>
HWY_NOINLINE Index* list_short_row(const RowUnion<Index>& job, int64_t begin, int64_t end,
                                   ShortRow<Index>& last, Index* columns) {
  const Tag<Index> d;
  const Csr<Index> b = job.b;
  const Index* selected = job.a.indices;
  const int64_t last_entry = job.a.nnz() - 1;
  Index* list = last.spare;
  int64_t count = 0;
  for (int64_t e = begin; e < end; ++e) {
    prefetch_rows<Index, void>(selected, e, last_entry, b, nullptr);
    const int64_t first = b.indptr[selected[e]];
    const int64_t length = b.indptr[selected[e] + 1] - first;
    if (first + length + lane_count(d) <= job.b_nnz) {
      // Whole vectors; the next row overwrites what is too much.
      int64_t i = 0;
      do {
        hn::StoreU(hn::LoadU(d, b.indices + first + i), d, list + count + i);
      } while ((i += lane_count(d)) < length);
    } else {
      std::copy_n(b.indices + first, length, list + count);
    }
    count += length;
  }
  const bool may_be_shifted = count == last.count && list[0] - last.products[0] ==
                                                         list[count - 1] - last.products[count - 1];
  Index* row_end = may_be_shifted ? list_if_shifted(last, list, columns) : nullptr;
  if (row_end == nullptr) row_end = sort_by_rank(list, count, columns);
  last = {list, last.products, count, columns, row_end - columns};
  return row_end;
}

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

// Lists the set bits, kStep at a time whether there are as many or not: if most words have no more,
// no branch is mispredicted.
template <int kStep, class Index>
HWY_INLINE Index* list_bits(int64_t first, uint64_t mask, Index* list) {
  Index* const end = list + std::popcount(mask);
  do {
    for (int i = 0; i < kStep; ++i, mask &= mask - 1) {
      list[i] = static_cast<Index>(first + std::countr_zero(mask | uint64_t{1} << 63));
    }
    list += kStep;
  } while (mask != 0);
  return end;
}

template <int kStep, class Index>
HWY_NOINLINE Index* list_words(uint64_t* bits, const int32_t* words, int64_t count,
                               Index* columns) {
  for (int64_t i = 0; i < count; ++i) {
    const int64_t first = int64_t{words[i]} * 64;
    const uint64_t mask = std::exchange(bits[words[i]], 0);
    if (kStep > 2 && mask == UINT64_MAX) {
      for (int j = 0; j < 64; ++j) *columns++ = static_cast<Index>(first) + j;
    } else {
      columns = list_bits<kStep>(first, mask, columns);
    }
  }
  return columns;
}

// Lists the columns in the first `count` touched words, which `work` products have set.
template <class Index>
HWY_INLINE Index* list_touched(const ColumnSet<Index>& set, int64_t count, int64_t work,
                               Index* columns) {
  return work <= 2 * count ? list_words<2>(set.bits, set.touched, count, columns)
                           : list_words<4>(set.bits, set.touched, count, columns);
}

// Lists the positions of the range's elements that are not zero, looking at whole blocks of 64.
template <class T>
HWY_INLINE int64_t find_nonzero(const T* elements, WordRange range, int32_t* positions) {
  const Tag<T> d;
  int32_t* next = positions;
  for (int64_t block = range.begin & -64; block < range.end; block += 64) {
    uint64_t zeros = 0;
    for (int64_t i = 0; i < 64; i += lane_count(d)) {
      uint8_t bytes[8] = {};
      hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, elements + block + i), hn::Zero(d)), bytes);
      static_assert(std::endian::native == std::endian::little);
      uint64_t lanes = 0;
      std::memcpy(&lanes, bytes, std::min<size_t>((hn::MaxLanes(Tag<T>()) + 7) / 8, sizeof lanes));
      zeros |= lanes << i;
    }
    if (~zeros != 0) next = list_bits<4>(block, ~zeros, next);
  }
  return next - positions;
}

template <class Index>
HWY_NOINLINE void mark(const RowUnion<Index>& job, int64_t begin, int64_t end) {
  uint64_t* bits = job.set.bits;
  for_each_word(job, begin, end,
                [bits](int32_t word, uint64_t mask) HWY_ATTR { bits[word] |= mask; });
}

template <class Index>
Index* list_marked(const ColumnSet<Index>& set, Index* columns) {
  return list_words<4>(set.bits, set.touched,
                       find_nonzero(set.bits, {0, set.word_count}, set.touched), columns);
}

// These two mark a row and list the words that it touches in set.touched; they return the count.
template <class Index>
HWY_NOINLINE int64_t touch_with_flags(const RowUnion<Index>& job, int64_t begin, int64_t end,
                                      WordRange range) {
  const ColumnSet<Index> set = job.set;
  for_each_word(job, begin, end, [&](int32_t word, uint64_t mask) HWY_ATTR {
    set.bits[word] |= mask;
    set.flags[word] = 1;
  });
  const int64_t count = find_nonzero(set.flags, range, set.touched);
  for (int64_t i = 0; i < count; ++i) set.flags[set.touched[i]] = 0;
  return count;
}

template <class Index>
HWY_NOINLINE int64_t touch_with_list(const RowUnion<Index>& job, int64_t begin, int64_t end) {
  const ColumnSet<Index> set = job.set;
  int64_t count = 0;
  for_each_word(job, begin, end, [&](int32_t word, uint64_t mask) HWY_ATTR {
    const uint64_t before = set.bits[word];
    set.bits[word] = before | mask;
    set.touched[count] = word;
    count += before == 0 ? 1 : 0;
  });
  if (count > kLongestRanked) {
    std::sort(set.touched, set.touched + count);
  } else {
    int32_t sorted[kLongestRanked];
    std::copy(sorted, sort_by_rank(set.touched, count, sorted), set.touched);
  }
  return count;
}

template <class Index>
HWY_INLINE WordRange word_range(const RowUnion<Index>& job, int64_t begin, int64_t end) {
  int64_t lowest = job.b.cols;
  int64_t highest = 0;
  for (int64_t e = begin; e < end; ++e) {
    const Index* row = job.b.indptr + job.a.indices[e];
    if (row[0] == row[1]) continue;
    lowest = std::min<int64_t>(lowest, job.b.indices[row[0]]);
    highest = std::max<int64_t>(highest, job.b.indices[row[1] - 1]);
  }
  return {lowest / 64, highest / 64 + 1};
}

template <class Index>
HWY_INLINE Index* list_row(const RowUnion<Index>& job, int64_t begin, int64_t end, int64_t work,
                           ShortRow<Index>& last, Index* columns) {
  if (work == 0) return columns;
  if (end - begin == 1)
    return std::copy_n(job.b.indices + job.b.indptr[job.a.indices[begin]], work, columns);
  if (work <= kLongestRanked && 4 * work <= job.set.word_count + 64)
    return list_short_row(job, begin, end, last, columns);
  const ColumnSet<Index>& set = job.set;
  const WordRange range = set.word_count <= 16 * (end - begin) + 256 ? WordRange{0, set.word_count}
                                                                     : word_range(job, begin, end);
  const int64_t words = range.end - range.begin;
  if (work >= words) {
    mark(job, begin, end);
    return list_touched(set, find_nonzero(set.bits, range, set.touched), work, columns);
  }
  const int64_t count = work >= words / 128 ? touch_with_flags(job, begin, end, range)
                                            : touch_with_list(job, begin, end);
  return list_touched(set, count, work, columns);
}

template <class Index>
int64_t list_rows(const RowUnion<Index>& job, const int64_t* before_row, int64_t row, int64_t end,
                  int64_t* lengths, Index*& columns, const Index* limit) {
  ShortRow<Index> last{job.set.short_rows, job.set.short_rows + kLongestRanked + kListSlack};
  Index* next = columns;
  for (; row < end; ++row) {
    const int64_t work = before_row[row + 1] - before_row[row];
    if (std::min(work, job.b.cols) > limit - next) break;
    Index* const start = next;
    next = list_row(job, job.a.indptr[row], job.a.indptr[row + 1], work, last, next);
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
