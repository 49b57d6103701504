// Where a large result is written all over, nearly every store misses the TLB. So the items first
// go into a few hundred groups of neighbouring buckets, and then each group is sorted in the cache.
// Workspace: a copy of the items.
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "core/threads.h"
#include "native/sparse/distribute.h"

namespace ferrule::impl {
namespace {

constexpr int kGroupBits = 8;
constexpr size_t kGroups = size_t{1} << kGroupBits;

template <class Index, class Word>
class GroupedItems {
 public:
  GroupedItems(const Distribution<Index>& job, int threads)
      : job_(job),
        shift_(
            static_cast<int>(std::bit_width(static_cast<uint64_t>(job.buckets - 1) >> kGroupBits))),
        items_(job.count) {
    std::vector<Places> places(static_cast<size_t>(threads));
    const auto for_each_part = [&](const auto& work) {
      parallel_for(threads, threads, [&](int64_t part, int) {
        polled_pieces(part_start(job.count, threads, part),
                      part_start(job.count, threads, part + 1), 4, [&](int64_t begin, int64_t end) {
                        Places& own = places[static_cast<size_t>(part)];
                        own = work(begin, end, own);
                      });
      });
    };
    for_each_part([&](int64_t begin, int64_t end, const Places& counts) {
      return count(begin, end, counts);
    });
    Index next = 0;
    for (size_t group = 0; group < kGroups; ++group) {
      for (Places& part : places) next += std::exchange(part[group], next);
      starts_[group + 1] = next;
    }
    for_each_part(
        [&](int64_t begin, int64_t end, const Places& first) { return place(begin, end, first); });
  }

  void sort(size_t group) const {
    const Distribution<Index> job = job_;
    const int64_t low = std::min(static_cast<int64_t>(group) << shift_, job.buckets);
    const int64_t high = std::min(low + (int64_t{1} << shift_), job.buckets);
    const std::span<const Item> items(items_.data() + starts_[group],
                                      items_.data() + starts_[group + 1]);
    Index* cursors = job.starts + 1;
    std::fill(cursors + low, cursors + high, Index{0});
    for (const Item& item : items) ++cursors[item.key];
    Index next = starts_[group];
    for (int64_t key = low; key < high; ++key) next += std::exchange(cursors[key], next);
    for (const Item& item : items) {
      const Index at = cursors[item.key]++;
      job.sorted_labels[at] = item.label;
      static_cast<Word*>(job.cargo.to)[at] = item.word;
    }
  }

 private:
  struct Item {
    Index key;
    Index label;
    Word word;
  };
  using Places = std::array<Index, kGroups>;

  // These two go on from what they are given, and return how far they came.
  Places count(int64_t begin, int64_t end, Places counts) const {
    for (int64_t i = begin; i < end; ++i) ++counts[static_cast<size_t>(job_.keys[i] >> shift_)];
    return counts;
  }

  Places place(int64_t begin, int64_t end, Places places) const {
    const Distribution<Index> job = job_;
    const int shift = shift_;
    const auto* from = static_cast<const Word*>(job.cargo.from);
    const auto put = [&, items = items_.data()](int64_t i, Index label) {
      Item* to = items + places[static_cast<size_t>(job.keys[i] >> shift)]++;
      prefetch<Prefetch::kToWrite>(reinterpret_cast<const char*>(to) + 64);
      *to = {job.keys[i], label, from == nullptr ? static_cast<Word>(i) : from[i]};
    };
    if (job.labels != nullptr) {
      for (int64_t i = begin; i < end; ++i) put(i, job.labels[i]);
      return places;
    }
    for (int64_t i = begin, row = job.rows.row_of(begin); i < end; ++row) {
      for (const int64_t stop = std::min<int64_t>(job.rows.indptr[row + 1], end); i < stop; ++i)
        put(i, static_cast<Index>(row));
    }
    return places;
  }

  Distribution<Index> job_;
  int shift_;
  Buffer<Item> items_;
  std::array<Index, kGroups + 1> starts_{};
};

}  // namespace

template <class Index>
void distribute_far(const Context& context, const Distribution<Index>& job) {
  const Threads threads = threads_for(context, static_cast<double>(job.count));
  with_index_type(job.cargo.item_bytes == 8, [&]<class Word>(Word) {
    const GroupedItems<Index, Word> groups(job, threads);
    parallel_for(threads, kGroups,
                 [&](int64_t group, int) { groups.sort(static_cast<size_t>(group)); });
  });
}

template void distribute_far(const Context&, const Distribution<int32_t>&);
template void distribute_far(const Context&, const Distribution<int64_t>&);

}  // namespace ferrule::impl
