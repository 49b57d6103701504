// A counting sort in which each thread owns a range of buckets, not of items: it scans all the keys
// with vectors and handles those in its range. Threads that divided the items would all write to
// every cache line of the result. They need no counts from one another either, since the scan also
// tells how many keys lie below a range. Workspace: for each thread, a byte for each chunk of
// items, and two indices for each row if rows are long. Many scattered items go to distribute_far.
#include "native/sparse/distribute.h"

#include <array>

#include "core/threads.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/sparse/distribute.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kChunk = 512;
// From this mean length on, finding our part of each row is quicker than selecting items. Chosen on
// Zen 5 and Skylake-X.
constexpr int64_t kLongRow = 24;
// Reused memory may lie in another core's cache, from which scattered stores fetch it a line at a
// time. So a thread first clears its part of the result, if its own cache can hold that.
constexpr int64_t kMostClaimed = 1 << 17;

// Stores `first` plus the number of each lane that is set, and garbage up to a whole vector. With
// up to 8 lanes, Highway 1.0's Compress copies its table of 1 KiB on each call.
template <class D>
HWY_INLINE void store_set_lanes(D d, hn::Mask<D> mask, hn::Vec<D> first, hn::TFromD<D>* to) {
  if constexpr (hn::MaxLanes(D()) <= 8) {
    static constexpr auto kSetLanes = [] {
      std::array<std::array<hn::TFromD<D>, hn::MaxLanes(D())>, size_t{1} << hn::MaxLanes(D())>
          table{};
      for (size_t bits = 0; bits < table.size(); ++bits) {
        for (size_t lane = 0, count = 0; lane < table[0].size(); ++lane) {
          if ((bits >> lane & 1) != 0) table[bits][count++] = static_cast<hn::TFromD<D>>(lane);
        }
      }
      return table;
    }();
    uint8_t bits[8];
    hn::StoreMaskBits(d, mask, bits);
    hn::StoreU(hn::Add(hn::LoadU(d, kSetLanes[bits[0]].data()), first), d, to);
  } else {
    hn::StoreU(hn::Compress(hn::Add(hn::Iota(d, 0), first), mask), d, to);
  }
}

template <class Index>
class Owner {
 public:
  Owner(const Distribution<Index>& job, Index low, Index high)
      : job_(job),
        low_(low),
        high_(high),
        cursors_(job.starts + 1),
        shares_(divide_up(job.count, kChunk)) {}

  void run() {
    std::fill(cursors_ + low_, cursors_ + high_, Index{0});
    const bool by_rows = job_.labels == nullptr && job_.count / kLongRow >= job_.rows.rows;
    const int64_t below = by_rows ? count_rows() : count();
    auto next = static_cast<Index>(below);
    for (Index* cursor = cursors_ + low_; cursor != cursors_ + high_; ++cursor)
      next += std::exchange(*cursor, next);
    with_index_type(job_.cargo.item_bytes == 8, [&]<class Word>(Word) HWY_ATTR {
      if (high_ - low_ < job_.buckets && next - below < kMostClaimed) {
        std::fill(job_.sorted_labels + below, job_.sorted_labels + next, 0);
        std::fill_n(static_cast<Word*>(job_.cargo.to) + below, next - below, 0);
      }
      by_rows ? place_rows<Word>() : place<Word>();
    });
  }

 private:
  enum Share : uint8_t { kNone, kSome, kAll };
  struct Stretch {
    int64_t begin;
    int64_t end;
  };
  static constexpr int64_t kRoom = kChunk + hn::MaxLanes(Tag<Index>());

  // Lists the chunk's items that are ours, and returns how many. Adds those below ours to `below`.
  HWY_INLINE int64_t select(int64_t first, int64_t size, int64_t& below) {
    const Tag<Index> d;
    const auto low = hn::Set(d, low_);
    const auto high = hn::Set(d, high_);
    const Index* keys = job_.keys + first;
    auto lower = hn::Zero(d);
    auto item = hn::Zero(d);
    int64_t taken = 0;
    for_each_vector(d, size, [&](int64_t i, int64_t lanes, auto partial) HWY_ATTR {
      auto key = load<partial>(d, keys + i, lanes);
      if (partial) key = hn::IfThenElse(hn::FirstN(d, static_cast<size_t>(lanes)), key, high);
      const auto is_lower = hn::Lt(key, low);
      const auto is_ours = hn::AndNot(is_lower, hn::Lt(key, high));
      lower = hn::Sub(lower, hn::VecFromMask(d, is_lower));
      store_set_lanes(d, is_ours, item, selected_ + taken);
      taken += static_cast<int64_t>(hn::CountTrue(d, is_ours));
      item = hn::Add(item, hn::Set(d, static_cast<Index>(lanes)));
    });
    below += sum_of_lanes(d, lower);
    return taken;
  }

  int64_t count() {
    Index* counts = cursors_;
    int64_t below = 0;
    for (int64_t first = 0; first < job_.count; first += kChunk) {
      poll(4 * kChunk);
      const int64_t size = std::min(kChunk, job_.count - first);
      const int64_t taken = high_ - low_ == job_.buckets ? size : select(first, size, below);
      const Index* keys = job_.keys + first;
      shares_[first / kChunk] = taken == 0 ? kNone : taken == size ? kAll : kSome;
      if (taken == size) {
        for (int64_t i = 0; i < size; ++i) ++counts[keys[i]];
      } else {
        for (int64_t i = 0; i < taken; ++i) ++counts[keys[selected_[i]]];
      }
    }
    return below;
  }

  // Finds our stretch of each row, whose keys ascend. Returns how many items are below ours.
  int64_t count_rows() {
    const Tag<Index> d;
    const Index* keys = job_.keys;
    Index* counts = cursors_;
    stretches_ = Buffer<Stretch>(job_.rows.rows);
    int64_t below = 0;
    for (int64_t row = 0; row < job_.rows.rows; ++row) {
      const int64_t first = job_.rows.indptr[row];
      const int64_t last = job_.rows.indptr[row + 1];
      poll(4 * static_cast<double>(last - first));
      const auto first_from = [&](Index bound) HWY_ATTR {
        int64_t item = bound == job_.buckets ? last : first;
        if (bound == 0 || bound == job_.buckets) return item;
        for_each_vector(d, last - first, [&](int64_t i, int64_t lanes, auto partial) HWY_ATTR {
          const auto is_lower =
              hn::Lt(load<partial>(d, keys + first + i, lanes), hn::Set(d, bound));
          item += static_cast<int64_t>(hn::CountTrue(d, is_lower)) + lanes - lane_count(d);
        });
        return item;
      };
      const Stretch ours = stretches_[row] = {first_from(low_), first_from(high_)};
      below += ours.begin - first;
#pragma GCC unroll 2
      for (int64_t item = ours.begin; item < ours.end; ++item) ++counts[keys[item]];
    }
    return below;
  }

  // A local copy, so that the pointers stay in registers.
  template <class Word>
  struct Placer {
    explicit Placer(const Distribution<Index>& job)
        : keys(job.keys),
          cursors(job.starts + 1),
          labels(job.sorted_labels),
          from(static_cast<const Word*>(job.cargo.from)),
          to(static_cast<Word*>(job.cargo.to)) {}

    // Stores that miss the cache are served one by one, in order; prefetches overlap.
    HWY_INLINE void operator()(int64_t item, Index label) const {
      const Index place = cursors[keys[item]]++;
      prefetch<Prefetch::kToWrite>(labels + place);
      prefetch<Prefetch::kToWrite>(to + place);
      labels[place] = label;
      to[place] = from == nullptr ? static_cast<Word>(item) : from[item];
    }

    const Index* keys;
    Index* cursors;
    Index* labels;
    const Word* from;
    Word* to;
  };

  template <class Word>
  void place_rows() const {
    const Placer<Word> put(job_);
    for (int64_t row = 0; row < job_.rows.rows; ++row) {
      poll(8 * static_cast<double>(stretches_[row].end - stretches_[row].begin));
      for (int64_t item = stretches_[row].begin, end = stretches_[row].end; item < end; ++item)
        put(item, static_cast<Index>(row));
    }
  }

  // A whole vector is written for each row, so that short rows take no branch.
  HWY_INLINE const Index* labels_of(int64_t first, int64_t size) {
    if (job_.labels != nullptr) return job_.labels + first;
    const Tag<Index> d;
    const Index* ends = job_.rows.indptr + 1;
    int64_t row = first == labelled_ ? row_ : job_.rows.row_of(first);
    for (int64_t at = 0;; ++row) {
      const int64_t stop = std::min(ends[row] - first, size);
      do {
        hn::StoreU(hn::Set(d, static_cast<Index>(row)), d, labels_ + at);
      } while ((at += lane_count(d)) < stop);
      if (stop == size) break;
      at = stop;
    }
    row_ = row;
    labelled_ = first + size;
    return labels_;
  }

  template <class Word>
  void place() {
    const Placer<Word> put(job_);
    int64_t unused = 0;
    for (int64_t first = 0; first < job_.count; first += kChunk) {
      poll(4 * kChunk);
      const int64_t size = std::min(kChunk, job_.count - first);
      const Share share = shares_[first / kChunk];
      if (share == kNone) continue;
      const Index* labels = labels_of(first, size);
      if (share == kAll) {
        for (int64_t i = 0; i < size; ++i) put(first + i, labels[i]);
      } else {
        for (int64_t i = 0, taken = select(first, size, unused); i < taken; ++i)
          put(first + selected_[i], labels[selected_[i]]);
      }
    }
  }

  Distribution<Index> job_;
  Index low_;
  Index high_;
  Index* cursors_;  // Each bucket's count, then its next place, and at last its end.
  Buffer<Share> shares_;
  Buffer<Stretch> stretches_;
  // The item at which the last labels ended, and its row or an earlier one.
  int64_t labelled_ = -1;
  int64_t row_ = 0;
  Index selected_[kRoom];
  Index labels_[kRoom];
};

template <class Index>
void own_buckets(const Distribution<Index>& job, Index low, Index high) {
  Owner<Index>(job, low, high).run();
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {
namespace {

constexpr int64_t kSamples = 255;

// Whether the places that nearby items go to are many, and far apart. Chosen on Skylake-X.
template <class Index>
bool is_scattered(const Distribution<Index>& job) {
  constexpr int64_t kLeastItems = 1 << 19;
  constexpr int64_t kLeastBuckets = 1 << 12;
  constexpr int64_t kNearby = 101;
  if (job.count < kLeastItems || job.buckets < kLeastBuckets) return false;
  int64_t leaps = 0;
  for (int64_t i = 0; i < kSamples; ++i) {
    const Index* key = job.keys + i * (job.count / kSamples);
    leaps += std::abs(key[kNearby] - key[0]) > job.buckets / 32;
  }
  return leaps > kSamples / 2;
}

}  // namespace

template <class Index>
void distribute(const Context& context, const Distribution<Index>& job) {
  job.starts[0] = 0;
  if (is_scattered(job)) return distribute_far(context, job);
  constexpr int kMostOwners = 16;  // With more, their scans would be most of the work.
  const int owners = threads_for(context, static_cast<double>(job.count) / 2).at_most(kMostOwners);
  std::array<Index, kSamples> sample;
  for (int64_t i = 0; owners > 1 && i < kSamples; ++i)
    sample[static_cast<size_t>(i)] = job.keys[(2 * i + 1) * (job.count / kSamples) / 2];
  std::array<Index, kMostOwners + 1> bounds{};
  for (int owner = 1; owner < owners; ++owner) {
    Index* quantile = sample.data() + kSamples * owner / owners;
    std::nth_element(sample.data(), quantile, sample.data() + kSamples);
    bounds[static_cast<size_t>(owner)] = *quantile;
  }
  bounds[static_cast<size_t>(owners)] = static_cast<Index>(job.buckets);
  parallel_for(owners, owners, [&](int64_t owner, int) {
    const auto i = static_cast<size_t>(owner);
    FERRULE_FOR_ISA(context.isa, own_buckets<Index>)(job, bounds[i], bounds[i + 1]);
  });
}

template void distribute(const Context&, const Distribution<int32_t>&);
template void distribute(const Context&, const Distribution<int64_t>&);

}  // namespace ferrule::impl
#endif
