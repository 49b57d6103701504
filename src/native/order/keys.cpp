// Batcher's bitonic network (AFIPS 1968) on the rows of a matrix that is one vector wide, so that a
// comparison is a minimum and a maximum of two vectors. It sorts the columns, which are short lines
// side by side, or else parts of one line that it goes on to merge. A line that L1 cannot hold is
// first distributed by the leading bits of its keys' distance from the least.
#include "native/order/keys.h"
#include <bit>
#include "core/threads.h"
#include "native/movement/copy.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/order/keys.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kNetworkBytes = 16384;
constexpr int64_t kLongestSideBySide = 256;
constexpr int kDigitBits = 11;

template <class V>
HWY_INLINE void order(V& low, V& high) {
  const V least = hn::Min(low, high);
  high = hn::Max(low, high);
  low = least;
}

// The steps among eight rows `apart`, in registers: all of them, or those that end a merge.
template <bool kIsWhole, class K>
HWY_INLINE void order_eight(K* first, int64_t apart) {
  const Tag<K> d;
  const auto row = [&](int64_t i) HWY_ATTR { return hn::Load(d, first + i * apart); };
  // NOLINTNEXTLINE(*-isolate-declaration)
  auto a = row(0), b = row(1), c = row(2), e = row(3), f = row(4), g = row(5), h = row(6),
       k = row(7);
  if constexpr (kIsWhole) {
    order(a, b), order(c, e), order(f, g), order(h, k);
    order(a, c), order(b, e), order(f, h), order(g, k);
    order(b, c), order(g, h);
    order(a, k), order(b, h), order(c, g), order(e, f);
  } else {
    order(a, f), order(b, g), order(c, h), order(e, k);
  }
  order(a, c), order(b, e), order(f, h), order(g, k);
  order(a, b), order(c, e), order(f, g), order(h, k);
  int64_t next = 0;
  const auto put = [&](auto... rows)
                       HWY_ATTR { (hn::Store(rows, d, first + next++ * apart), ...); };
  put(a, b, c, e, f, g, h, k);
}

template <class K>
HWY_INLINE void order_rows(K* low, K* high) {
  const Tag<K> d;
  auto a = hn::Load(d, low);
  auto b = hn::Load(d, high);
  order(a, b);
  hn::Store(a, d, low);
  hn::Store(b, d, high);
}

// The steps of a merge at `distance` rows and all below it. Rows past the last count as the
// largest.
template <class K>
HWY_NOINLINE void finish_merge(K* keys, int64_t rows, int64_t distance) {
  const int64_t lanes = lane_count(Tag<K>());
  while (distance >= 8) {
    const bool takes_three = distance >= 32 && rows % (2 * distance) == 0;
    for (int64_t first = 0; first < rows; first += 2 * distance) {
      for (int64_t i = first; takes_three && i < first + distance / 4; ++i)
        order_eight<false>(keys + i * lanes, distance / 4 * lanes);
      for (int64_t i = first; !takes_three && i < std::min(first + distance, rows - distance); ++i)
        order_rows(keys + i * lanes, keys + (i + distance) * lanes);
    }
    distance /= takes_three ? 8 : 2;
  }
  for (int64_t i = 0; i < rows; i += 8) order_eight<false>(keys + i * lanes, lanes);
}

// `rows` is a multiple of eight.
template <class K>
void sort_columns(K* keys, int64_t rows) {
  const int64_t lanes = lane_count(Tag<K>());
  for (int64_t i = 0; i < rows; i += 8) order_eight<true>(keys + i * lanes, lanes);
  for (int64_t half = 8; half < rows; half *= 2) {
    for (int64_t middle = half; middle < rows; middle += 2 * half) {
      for (int64_t i = 0; i < std::min(half, rows - middle); ++i)
        order_rows(keys + (middle - 1 - i) * lanes, keys + (middle + i) * lanes);
    }
    finish_merge(keys, rows, half / 2);
  }
}

// Of sorted columns whose length is a power of two, into one line in column-major order.
template <class K>
void merge_columns(K* keys, int64_t rows) {
  const Tag<K> d;
  const int64_t lanes = lane_count(d);
  const auto numbers = hn::Iota(d, 0);
  const auto partners = [&](int64_t bits) HWY_ATTR {
    return hn::IndicesFromVec(d, hn::Xor(numbers, hn::Set(d, static_cast<K>(bits))));
  };
  const auto upper = [&](int64_t bit)
                         HWY_ATTR { return hn::TestBit(numbers, hn::Set(d, static_cast<K>(bit))); };
  for (int64_t half = 1; half < lanes; half *= 2) {
    const auto mirror = partners(2 * half - 1);
    const auto is_upper = upper(half);
    for (K *top = keys, *bottom = keys + (rows - 1) * lanes; top < bottom;
         top += lanes, bottom -= lanes) {
      auto low = hn::Load(d, top);
      auto high = hn::TableLookupLanes(hn::Load(d, bottom), mirror);
      order(low, high);
      hn::Store(hn::IfThenElse(is_upper, high, low), d, top);
      hn::Store(hn::TableLookupLanes(hn::IfThenElse(is_upper, low, high), mirror), d, bottom);
    }
    for (int64_t distance = half / 2; distance > 0; distance /= 2) {
      const auto others = partners(distance);
      const auto takes_high = upper(distance);
      for (K* row = keys; row < keys + rows * lanes; row += lanes) {
        auto low = hn::Load(d, row);
        auto high = hn::TableLookupLanes(low, others);
        order(low, high);
        hn::Store(hn::IfThenElse(takes_high, high, low), d, row);
      }
    }
    finish_merge(keys, rows, rows / 2);
  }
}

template <class K>
constexpr int64_t kMostInNetwork = kNetworkBytes / sizeof(K);

template <class K>
HWY_NOINLINE void sort_in_network(Isa isa, const K* from, int64_t count, K* to) {
  alignas(64) K keys[kMostInNetwork<K>];
  const int64_t lanes = lane_count(Tag<K>());
  const auto rows = static_cast<int64_t>(
      std::bit_ceil(static_cast<uint64_t>(std::max<int64_t>(divide_up(count, lanes), 8))));
  std::fill(std::copy_n(from, count, keys), keys + rows * lanes, std::numeric_limits<K>::max());
  sort_columns(keys, rows);
  merge_columns(keys, rows);
  const int64_t full = count / rows;
  copy_matrix<K>(isa, {keys, full, rows, 1, lanes}, Matrix<K>::row_major(to, full, rows));
  for (int64_t i = 0; i < count % rows; ++i) to[full * rows + i] = keys[i * lanes + full];
}

template <class K>
HWY_NOINLINE void sort_side_by_side(Isa isa, K* lines, int64_t count, int64_t length) {
  alignas(64) K keys[kLongestSideBySide * hn::MaxLanes(Tag<K>())];
  const int64_t lanes = lane_count(Tag<K>());
  const int64_t rows = round_up(length, 8);
  std::fill_n(keys, rows * lanes, std::numeric_limits<K>::max());
  for (int64_t first = 0; first < count; first += lanes) {
    const auto own =
        Matrix<K>::row_major(lines + first * length, std::min(lanes, count - first), length);
    const Matrix<K> columns = {keys, own.rows, length, 1, lanes};
    copy_matrix<K>(isa, own, columns);
    sort_columns(keys, rows);
    copy_matrix<K>(isa, columns, own);
  }
}

// `to` is one of the other two.
template <class K>
void sort_line(const Context& context, K* from, K* other, K* to, int64_t count) {
  using Bits = std::make_unsigned_t<K>;
  if (count <= kMostInNetwork<K>) return sort_in_network(context.isa, from, count, to);
  const Threads threads = threads_for(context, 4 * static_cast<double>(count));
  const int64_t parts = threads;
  const auto each_part = [&](const auto& body) {
    parallel_for(threads, parts, [&](int64_t part, int) {
      polled_pieces(part_start(count, parts, part), part_start(count, parts, part + 1), 4,
                    [&](int64_t begin, int64_t end) { body(part, from + begin, from + end); });
    });
  };
  const Buffer<K> ends(2 * parts, from[0]);
  each_part([&](int64_t part, const K* key, const K* end) HWY_ATTR {
    K least = ends[2 * part];
    K most = ends[2 * part + 1];
    for (; key < end; ++key) least = std::min(least, *key), most = std::max(most, *key);
    ends[2 * part] = least;
    ends[2 * part + 1] = most;
  });
  const auto least = static_cast<Bits>(std::ranges::min(ends));
  const Bits range = static_cast<Bits>(std::ranges::max(ends)) - least;
  if (range == 0) {
    if (to != from) polled_fill(to, count, from[0]);
    return;
  }
  const int bits =
      std::min(kDigitBits, static_cast<int>(std::bit_width(static_cast<uint64_t>(count / 128))));
  const int shift = std::max(static_cast<int>(std::bit_width(range)) - bits, 0);
  const auto digits = static_cast<int64_t>(range >> shift) + 1;
  const auto digit_of = [=](K key) { return (static_cast<Bits>(key) - least) >> shift; };
  const WorkerBuffers<int64_t> places(threads, digits, 0);
  each_part([&](int64_t part, const K* key, const K* end) HWY_ATTR {
    const auto own = digit_of;
    for (int64_t* const counts = places[static_cast<int>(part)]; key < end; ++key)
      ++counts[own(*key)];
  });
  // Neighbouring digits share a network as long as they fit.
  std::vector<int64_t> groups = {0};
  for (int64_t digit = 0, next = 0; digit < digits; ++digit) {
    const int64_t start = next;
    for (int part = 0; part < parts; ++part) {
      const int64_t size = std::exchange(places[part][digit], next);
      next += size;
    }
    if (next - groups.back() > kMostInNetwork<K> && start > groups.back()) groups.push_back(start);
  }
  groups.push_back(count);
  each_part([&](int64_t part, const K* key, const K* end) HWY_ATTR {
    const auto own = digit_of;
    K* const target = other;
    for (int64_t* const next = places[static_cast<int>(part)]; key < end; ++key)
      target[next[own(*key)]++] = *key;
  });
  Context alone = context;
  alone.threads = 1;
  parallel_for(threads, std::ssize(groups) - 1, [&](int64_t group, int) {
    const int64_t at = groups[static_cast<size_t>(group)];
    sort_line(alone, other + at, from + at, to + at, groups[static_cast<size_t>(group) + 1] - at);
  });
}

template <class K>
void sort_lines(const Context& context, K* keys, K* spare, int64_t lines, int64_t length) {
  if (length <= kLongestSideBySide && lines * 4 > lane_count(Tag<K>()))
    return sort_side_by_side(context.isa, keys, lines, length);
  for (int64_t at = 0; at < lines * length; at += length)
    sort_line(context, keys + at, spare + at, keys + at, length);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class Key>
void sort_keys(const Context& context, Key* keys, Key* spare, int64_t lines, int64_t length) {
  FERRULE_FOR_ISA(context.isa, sort_lines<Key>)(context, keys, spare, lines, length);
}

template void sort_keys(const Context&, int32_t*, int32_t*, int64_t, int64_t);
template void sort_keys(const Context&, int64_t*, int64_t*, int64_t, int64_t);

}  // namespace ferrule::impl
#endif
