// A sort's branches mispredict, so a row of moderate length is ranked instead: a vector of its
// entries counts the columns that come before each. A longer row is sorted by the bytes of its
// columns. Workspace: a copy of such a row.
#include "native/sparse/sort_rows.h"

#include <array>
#include <functional>
#include <numeric>

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/sparse/sort_rows.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// In vectors. Ranking takes about a cycle for each and each entry, and the other sort about twenty
// for each entry.
constexpr int64_t kLongestRanked = 16;

template <class Index, class Word>
void rank_row(Index* columns, Word* words, int64_t length) {
  const Tag<Index> d;
  constexpr int64_t kRoom = kLongestRanked * hn::MaxLanes(Tag<Index>());
  HWY_ALIGN Index old_columns[kRoom];
  HWY_ALIGN Word old_words[kRoom];
  HWY_ALIGN Index ranks[kRoom];
  for_each_vector(d, length, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    const auto own = load<partial>(d, columns + i, count);
    auto rank = hn::Set(d, static_cast<Index>(i));
    const auto is = [&](auto mask) HWY_ATTR { return hn::VecFromMask(d, mask); };  // -1 for true.
    for (int64_t j = 0; j < i; ++j) rank = hn::Add(rank, is(hn::Lt(own, hn::Set(d, columns[j]))));
    for (int64_t j = 0; j < count; ++j) {  // An equal column counts if it came earlier.
      const auto came_earlier = is(hn::Lt(hn::Set(d, static_cast<Index>(j)), hn::Iota(d, 0)));
      rank = hn::Sub(rank, is(hn::Lt(hn::Add(hn::Set(d, columns[i + j]), came_earlier), own)));
    }
    for (int64_t j = i + count; j < length; ++j)
      rank = hn::Sub(rank, is(hn::Lt(hn::Set(d, columns[j]), own)));
    hn::Store(own, d, old_columns + i);
    hn::Store(rank, d, ranks + i);
  });
  for_each_vector(Tag<Word>(), length, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    hn::Store(load<partial>(Tag<Word>(), words + i, count), Tag<Word>(), old_words + i);
  });
  for (int64_t i = 0; i < length; ++i) {
    columns[ranks[i]] = old_columns[i];
    words[ranks[i]] = old_words[i];
  }
}

template <class Index, class Word>
void sort_long_row(Index* columns, Word* words, int64_t length) {
  const Buffer<Index> spare_columns(length);
  const Buffer<Word> spare_words(length);
  if (length > 1 << 22) {  // The first pass would fault in all their pages between two polls.
    spare_columns.fill(0);
    spare_words.fill(0);
  }
  std::pair from(columns, words);
  std::pair to(spare_columns.data(), spare_words.data());
  Index differences = 0;
  for (int64_t i = 0; i < length; ++i) differences |= columns[i] ^ columns[0];
  for (int shift = 0; differences != 0; shift += 8, differences >>= 8) {
    std::array<Index, 256> places{};
    const auto place_of = [&](int64_t i) -> Index& {
      return places[static_cast<uint8_t>(from.first[i] >> shift)];
    };
    polled_for(0, length, 2, [&](int64_t i) { ++place_of(i); });
    std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
    polled_for(0, length, 4, [&](int64_t i) {
      const Index place = place_of(i)++;
      to.first[place] = from.first[i];
      to.second[place] = from.second[i];
    });
    std::swap(from, to);
  }
  if (from.first == columns) return;
  std::copy_n(from.first, length, columns);
  std::copy_n(from.second, length, words);
}

// How many entries of the rows have compare(the column before, their own), not counting a row's
// first. It runs across the rows' ends, and then takes those back, so that no branch depends on
// them.
template <class Index, class Compare>
HWY_INLINE int64_t count_neighbours(const Index* indptr, int64_t begin, int64_t end,
                                    const Index* columns, Compare compare) {
  const int64_t first = indptr[begin];
  const int64_t last = indptr[end];
  Index count = 0;
  for (int64_t e = first + 1; e < last; ++e) count += compare(columns[e - 1], columns[e]);
  for (int64_t row = begin; count > 0 && indptr[row + 1] < last; ++row) {
    const int64_t e = std::max<int64_t>(indptr[row + 1], first + 1);
    count -= (indptr[row] < indptr[row + 1]) & compare(columns[e - 1], columns[e]);
  }
  return count;
}

template <class Index>
int64_t sort_range(const Index* indptr, int64_t begin, int64_t end, Index* columns,
                   const Cargo& cargo) {
  if (count_neighbours(indptr, begin, end, columns, std::greater_equal()) == 0) return 0;
  with_index_type(cargo.item_bytes == 8, [&]<class Word>(Word) HWY_ATTR {
    Word* words = static_cast<Word*>(cargo.to);
    for (int64_t row = begin; row < end; ++row) {
      const int64_t first = indptr[row];
      const int64_t length = indptr[row + 1] - first;
      const bool is_short = length <= lane_count(Tag<Index>());
      if (!is_short && std::is_sorted(columns + first, columns + first + length)) continue;
      (length <= kLongestRanked * lane_count(Tag<Index>())
           ? rank_row<Index, Word>
           : sort_long_row<Index, Word>)(columns + first, words + first, length);
    }
  });
  return count_neighbours(indptr, begin, end, columns, std::equal_to());
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class Index>
int64_t sort_rows(Isa isa, const Index* indptr, int64_t begin, int64_t end, Index* columns,
                  const Cargo& cargo) {
  return FERRULE_FOR_ISA(isa, sort_range<Index>)(indptr, begin, end, columns, cargo);
}

template int64_t sort_rows(Isa, const int32_t*, int64_t, int64_t, int32_t*, const Cargo&);
template int64_t sort_rows(Isa, const int64_t*, int64_t, int64_t, int64_t*, const Cargo&);

}  // namespace ferrule::impl
#endif
