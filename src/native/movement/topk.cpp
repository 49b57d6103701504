// One pass over each lane keeps the candidates that beat the k-th best so far. Most blocks of a
// long lane hold none, which a loop that the compiler vectorises finds out. An element's value and
// index make one key, so the order is total and threads may share a lane. Time: O(n + k log k) a
// lane on average. Workspace: 2k candidates for each lane in progress.
#include "ops/movement/topk.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/threads.h"
#include "generated/movement.h"
#include "native/movement/movers.h"
#include "native/order/sort.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kBlock = 32;     // Elements that one test can dismiss.
constexpr int64_t kFew = 32;       // Up to this k, the candidates are kept sorted by insertion.
constexpr int64_t kGroup = 16;     // Lanes read together: a cache line of float32 across them.
constexpr int64_t kStaged = 2048;  // Elements of a group that are in L1 at a time.
constexpr int64_t kElementsPerKept = 24;  // With fewer, it is faster to sort them.

// Ascends as the elements do, with NaN last and the zeros equal.
template <class T>
auto order_of(T x) {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  constexpr int kLast = 8 * sizeof(T) - 1;
  if constexpr (std::is_integral_v<T>) {
    return static_cast<Bits>(x) ^ Bits { 1 } << kLast;
  } else {
    const auto bits = std::bit_cast<Bits>(x + 0);
    return std::isnan(x) ? ~Bits{0} : bits ^ ((0 - (bits >> kLast)) | Bits{1} << kLast);
  }
}

template <class T, class Bits>
T element_with(Bits order) {
  constexpr Bits kSign = Bits{1} << (8 * sizeof(T) - 1);
  return std::bit_cast<T>(std::is_integral_v<T> || order >= kSign ? order ^ kSign : ~order);
}

// Of two candidates, the lesser is the better. The short kind holds a 32-bit order and index.
struct ShortCandidate {
  ShortCandidate() = default;
  ShortCandidate(uint32_t order, int64_t at)
      : bits(uint64_t{order} << 32 | static_cast<uint64_t>(at)) {}

  uint64_t order() const { return bits >> 32; }
  int64_t index() const { return static_cast<uint32_t>(bits); }
  bool operator<(ShortCandidate other) const { return bits < other.bits; }

  uint64_t bits;
};

struct LongCandidate {
  uint64_t order() const { return key; }
  int64_t index() const { return at; }
  bool operator<(const LongCandidate& other) const {
    return key < other.key || (key == other.key && at < other.at);
  }

  uint64_t key;
  int64_t at;
};

// The best k of the candidates that it is offered.
template <class Candidate>
struct Shortlist {
  static int64_t room(int64_t k, int64_t offers) {
    return std::min(offers, k <= kFew ? k : 2 * k + kBlock);
  }

  void offer(Candidate candidate) {
    if (has_bar && !(candidate < bar())) return;
    if (k <= kFew) {
      int64_t at = size < k ? size++ : k - 1;
      for (; at > 0 && candidate < items[at - 1]; --at) items[at] = items[at - 1];
      items[at] = candidate;
      has_bar = size == k;
      return;
    }
    if (size == 2 * k + kBlock) {
      prune();
      has_bar = true;
    }
    items[size++] = candidate;
  }

  // What a candidate must beat, once there have been enough.
  Candidate bar() const { return items[k - 1]; }

  void prune() {
    if (size > k) {
      polled_sort(size, std::less(), [&](const auto& less) {
        std::nth_element(items, items + k - 1, items + size, less);
      });
    }
    size = k;
  }

  void finish() {
    if (k <= kFew) return;
    prune();
    polled_sort(k, std::less(), [&](const auto& less) { std::sort(items, items + k, less); });
  }

  Candidate* items;
  int64_t k;
  int64_t size = 0;
  bool has_bar = false;
};

// False only if no element of the block beats the bar.
template <class T>
bool may_beat(const T* block, T bar, bool largest) {
  T count = 0;
  if constexpr (std::is_floating_point_v<T>) {
    T counts[4] = {};
    const T sign = largest ? 1 : -1;
    for (int64_t i = 0; i < kBlock; i += 4) {
#pragma GCC unroll 1
      for (int64_t j = 0; j < 4; ++j) counts[j] += block[i + j] * sign <= bar * sign ? T{0} : T{1};
    }
    count = (counts[0] + counts[1]) + (counts[2] + counts[3]);
  } else {
    const T flip = largest ? 0 : -1;
#pragma GCC unroll 1
    for (int64_t i = 0; i < kBlock; ++i) count += (block[i] ^ flip) > (bar ^ flip) ? 1 : 0;
  }
  return count != 0;
}

// Offers `count` elements, the first of which has the index `first`.
template <class T, class Candidate>
void scan(const void* elements, int64_t first, int64_t count, bool largest,
          Shortlist<Candidate>& shortlist) {
  using Bits = decltype(order_of(T{}));
  const T* x = static_cast<const T*>(elements);
  const Bits flip = largest ? ~Bits{0} : 0;
  Shortlist<Candidate> list = shortlist;
  for (int64_t block = 0; block < count; block += kBlock) {
    const int64_t end = std::min(count, block + kBlock);
    if (list.has_bar && end == block + kBlock) {
      const T bar = element_with<T>(static_cast<Bits>(list.bar().order()) ^ flip);
      if (!may_beat(x + block, bar, largest)) continue;
    }
    for (int64_t i = block; i < end; ++i) list.offer({order_of(x[i]) ^ flip, first + i});
  }
  shortlist = list;
}

template <class Candidate>
class Selection {
 public:
  using List = Shortlist<Candidate>;
  using Scan = void (*)(const void*, int64_t, int64_t, bool, List&);

  Selection(const Call& call, const Lanes& lanes, Scan scanner)
      : call_(call),
        lanes_(lanes),
        scan_(scanner),
        dtype_(call.result.dtype),
        stager_(call.context.isa, dtype_, computed_as(dtype_)),
        is_direct_(lanes.stride == 1 && dtype_ == computed_as(dtype_)) {}

  void run() const {
    // A thread's part of a lane is so much longer than k that merging the parts costs little.
    constexpr int64_t kPartPerK = 64;
    const int64_t k = lanes_.k;
    const int64_t count = lanes_.firsts.size();
    const int64_t abreast = lanes_.firsts.shape.back();
    const int64_t group = lanes_.stride == 1 && k > kFew ? 1 : std::min(abreast, kGroup);
    const int64_t across = divide_up(abreast, group);
    const int64_t groups = count / abreast * across;
    const Threads threads = threads_for(
        call_.context, static_cast<double>(count) * (0.5 * static_cast<double>(lanes_.length) +
                                                     100 * static_cast<double>(k)));
    const int64_t parts =
        std::clamp<int64_t>(lanes_.length / k / kPartPerK, 1, divide_up(threads, groups));
    const int64_t room = List::room(k, lanes_.length);
    const WorkerBuffers<Candidate> candidates(threads.at_most(groups * parts), group * room);
    const Buffer<Candidate> finalists(parts > 1 ? count * parts * k : 0);
    const auto choose = [&](int64_t task, int worker) {
      const int64_t part = task % parts;
      const int64_t column = task / parts % across * group;
      const int64_t lane = task / parts / across * abreast + column;
      const int64_t rows = std::min(group, abreast - column);
      List lists[kGroup];
      for (int64_t i = 0; i < rows; ++i) lists[i] = {candidates[worker] + i * room, k};
      scan_group(lane, rows, part_start(lanes_.length, parts, part),
                 part_start(lanes_.length, parts, part + 1), lists);
      for (int64_t i = 0; i < rows; ++i) {
        lists[i].finish();
        if (parts == 1) {
          write(lane + i, lists[i].items);
        } else {
          std::copy_n(lists[i].items, k, &finalists[((lane + i) * parts + part) * k]);
        }
      }
    };
    parallel_for(threads, groups * parts, choose);
    for (int64_t lane = 0; parts > 1 && lane < count; ++lane) {
      Candidate* best = &finalists[lane * parts * k];
      polled_sort(parts * k, std::less(),
                  [&](const auto& less) { std::sort(best, best + parts * k, less); });
      write(lane, best);
    }
  }

 private:
  char* element(int64_t offset) const {
    return lanes_.firsts.as<char>() + offset * item_bytes(dtype_);
  }

  // Offers the elements [begin, end) of neighbouring lanes to their lists.
  void scan_group(int64_t lane, int64_t rows, int64_t begin, int64_t end, List* lists) const {
    alignas(64) char staged[kStaged * 8];
    alignas(64) char spare[kStaged * 8];
    const int64_t first = lanes_.firsts.offset_of(lane);
    const int64_t apart = lanes_.firsts.strides.back();
    const int64_t step = is_direct_ ? 1024 * kBlock : kStaged / rows / kBlock * kBlock;
    for (int64_t at = begin; at < end; at += step) {
      const int64_t cols = std::min(step, end - at);
      poll(static_cast<double>(rows * cols));
      if (!is_direct_) {
        stager_.read({element(first + at * lanes_.stride), apart, lanes_.stride}, staged, rows,
                     cols, spare);
      }
      for (int64_t i = 0; i < rows; ++i) {
        scan_(is_direct_ ? element(first + i * apart + at)
                         : staged + i * cols * item_bytes(computed_as(dtype_)),
              at, cols, lanes_.largest, lists[i]);
      }
    }
  }

  void write(int64_t lane, const Candidate* best) const {
    const int64_t first = lanes_.firsts.offset_of(lane);
    const int64_t place = lanes_.place(lane, 0);
    with_bits_type(dtype_, [&]<class Bits>(Bits) {
      polled_for(0, lanes_.k, 10, [&](int64_t rank) {
        const int64_t at = place + rank * lanes_.inner;
        const int64_t index = best[rank].index();
        call_.later_results[0].as<int64_t>()[at] = index;
        call_.result.as<Bits>()[at] = lanes_.firsts.as<Bits>()[first + index * lanes_.stride];
      });
    });
  }

  const Call& call_;
  const Lanes& lanes_;
  Scan scan_;
  DType dtype_;
  Stager stager_;
  bool is_direct_;
};

void topk(const Call& call) {
  const Lanes lanes(call);
  // Sorting all is vector code, and keeping candidates is not.
  if (const View& x = call.inputs[0]; lanes.k * kElementsPerKept > lanes.length && x.rank() > 0) {
    return sort_along(call.context, x,
                      checked_axis(call, call.params.as<TopkParams>().axis, x.rank()),
                      lanes.largest, call.result, call.later_results[0]);
  }
  with_number_type(computed_as(call.result.dtype), [&]<class T>(T) {
    if constexpr (sizeof(T) == 4) {
      if (lanes.length <= UINT32_MAX)
        return Selection<ShortCandidate>(call, lanes, scan<T, ShortCandidate>).run();
    }
    Selection<LongCandidate>(call, lanes, scan<T, LongCandidate>).run();
  });
}

}  // namespace

const Kernel native::topk = {.run = impl::topk, .takes_halves = true};

}  // namespace ferrule::impl
