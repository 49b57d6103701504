// Each element becomes an integer key in the same order. For positions, the key's low bits hold
// those, which makes the sort stable; where a 64-bit element has to give up bits for that, the runs
// that tie are sorted again. Workspace for each thread: three arrays of keys for a few lines.
#include "native/order/sort.h"
#include <atomic>
#include <bit>
#include "core/threads.h"
#include "generated/order.h"
#include "native/movement/copy.h"
#include "native/order/keys.h"
#include "native/targets.h"
#include "ops/order/sort.h"
#include "ops/rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/order/sort.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T>
using KeyOf = hwy::MakeSigned<T>;

// It is its own inverse.
template <class K>
HWY_INLINE K with_negatives_reversed(K bits) {
  return bits ^ (bits >> (8 * sizeof(K) - 1) & std::numeric_limits<K>::max());
}

template <class T, class K = KeyOf<T>>
HWY_INLINE K key_of(T x) {
  if constexpr (std::is_integral_v<T>) {
    return x;
  } else {
    const K bits = std::bit_cast<K>(x);
    const K magnitude = bits & std::numeric_limits<K>::max();
    if (magnitude > std::bit_cast<K>(std::numeric_limits<T>::infinity()))
      return std::numeric_limits<K>::max();
    return magnitude == 0 ? 0 : with_negatives_reversed(bits);
  }
}

// Contiguous lines of a task, and the memory that it works in.
template <class T>
struct Task {
  using K = KeyOf<T>;

  // Calls body(begin, end) on parts of [0, count).
  template <class Body>
  void share(int64_t count, const Body& body) const {
    parallel_ranges(threads_for(context, static_cast<double>(count)), count,
                    [&](int64_t begin, int64_t end, int) { body(begin, end); });
  }

  // Leaves the elements in `keys`.
  void sort_values() const {
    K* const own = reinterpret_cast<K*>(keys);
    std::atomic<bool> has_twins = false;
    share(lines * length, [&, from = x](int64_t i, int64_t end) HWY_ATTR {
      K lost = 0;
      for (K* HWY_RESTRICT to = own; i < end; ++i) {
        to[i] = key_of(from[i]);
        if constexpr (std::is_floating_point_v<T>)
          lost |= with_negatives_reversed(to[i]) ^ std::bit_cast<K>(from[i]);
      }
      if (lost != 0) has_twins = true;
    });
    sort_keys(context, own, reinterpret_cast<K*>(spare), lines, length);
    if constexpr (std::is_floating_point_v<T>) {
      share(lines * length, [own](int64_t i, int64_t end) HWY_ATTR {
        for (; i < end; ++i) own[i] = with_negatives_reversed(own[i]);
      });
      for (int64_t at = 0; has_twins && at < lines * length; at += length)
        restore_twins(x + at, own + at);
    }
  }

  // Gives the zeros and the NaNs of a sorted line their own bits again, in their first order.
  void restore_twins(const T* from, K* sorted) const {
    K* zero = std::partition_point(sorted, sorted + length, [](K bits) { return bits < 0; });
    K* nan = std::partition_point(zero, sorted + length,
                                  [](K bits) { return bits != std::numeric_limits<K>::max(); });
    for (int64_t i = 0; i < length; ++i) {
      poll_if_long(i);
      K*& next = from[i] == 0 ? zero : nan;
      if ((from[i] == 0 || std::isnan(from[i])) && next < sorted + length)
        *next++ = std::bit_cast<K>(from[i]);
    }
  }

  // Leaves the positions in `keys`.
  void sort_positions(bool descends) const {
    const K flip = descends ? -1 : 0;
    int64_t least = std::numeric_limits<K>::min();
    int64_t most = std::numeric_limits<K>::max();
    if constexpr (std::is_same_v<T, int64_t>) {
      std::swap(least, most);
      for (int64_t i = 0; i < lines * length; ++i)
        least = std::min(least, x[i] ^ flip), most = std::max(most, x[i] ^ flip);
    }
    const auto base = static_cast<uint64_t>(least);
    const auto bits = static_cast<int>(std::bit_width(static_cast<uint64_t>(length - 1)));
    const int dropped = std::max(
        static_cast<int>(std::bit_width(static_cast<uint64_t>(most) - base)) + bits - 63, 0);
    for (int64_t at = 0; at < lines * length; at += length) {
      const auto encode = [=, from = x + at, to = keys + at](int64_t i, int64_t end) HWY_ATTR {
        for (; i < end; ++i)
          to[i] = static_cast<int64_t>((static_cast<uint64_t>(key_of(from[i]) ^ flip) - base) >>
                                       dropped << bits) |
                  i;
      };
      lines == 1 ? share(length, encode) : encode(0, length);
    }
    sort_keys(context, keys, spare, lines, length);
    for (int64_t at = 0; dropped > 0 && at < lines * length; at += length)
      break_ties(x + at, keys + at, bits, flip);
    share(lines * length,
          [own = keys, mask = (int64_t{1} << bits) - 1](int64_t i, int64_t end) HWY_ATTR {
            for (; i < end; ++i) own[i] &= mask;
          });
  }

  void break_ties(const T* from, int64_t* sorted, int bits, K flip) const {
    const auto whole = [&](int64_t key) {
      return std::pair(key_of(from[key & ((int64_t{1} << bits) - 1)]) ^ flip, key);
    };
    const auto is_less = [&](int64_t a, int64_t b) { return whole(a) < whole(b); };
    for (int64_t first = 0, end = 1; first < length; first = end++) {
      while (end < length && sorted[end] >> bits == sorted[first] >> bits) ++end;
      if (end - first > 1 && !std::is_sorted(sorted + first, sorted + end, is_less))
        polled_sort(end - first, is_less,
                    [&](const auto& less) { std::sort(sorted + first, sorted + end, less); });
    }
  }

  const Context& context;
  const T* x;
  int64_t lines;
  int64_t length;
  int64_t* keys;
  int64_t* spare;
};

// The tensors are [items, lines, length].
template <class T>
void sort_as(const Context& context, const View& x, bool descends, const View& values,
             const View& positions) {
  constexpr int64_t kTaskElements = 4096;
  const int64_t length = x.shape[2];
  const int64_t kept = (values.is_absent() ? positions : values).shape[2];
  Threads threads = threads_for(context, 8 * static_cast<double>(x.size()));
  // Lines that lie across memory are read a cache line of them at a time.
  const int64_t group = std::min(x.shape[1], std::max<int64_t>(kTaskElements / length / 16 * 16,
                                                               x.strides[2] == 1 && length > 256 ? 1
                                                               : length <= 1 << 16 ? 16
                                                                                   : 1));
  const int64_t groups = divide_up(x.shape[1], group);
  Context inner = context;
  if (x.shape[0] * groups >= 2 * int64_t{threads} || group > 1) inner.threads = 1;
  threads = threads.at_most(inner.threads == 1 ? x.shape[0] * groups : 1);
  const bool is_direct =
      x.dtype == dtype_of<T>() && x.strides[2] == 1 && (group == 1 || x.strides[1] == length);
  const int64_t size = group * length;
  const WorkerBuffers<int64_t> memory(threads, (is_direct ? 2 : 3) * size);
  const Stager stager(context.isa, x.dtype, dtype_of<T>());
  parallel_for(threads, x.shape[0] * groups, [&](int64_t number, int worker) {
    const auto plane = [&](const View& view) {
      const int64_t offset =
          number / groups * view.strides[0] + number % groups * group * view.strides[1];
      return Plane{view.as<char>() + offset * item_bytes(view.dtype), view.strides[1],
                   view.strides[2]};
    };
    int64_t* const own = memory[worker];
    void* const elements = is_direct ? plane(x).data : own + 2 * size;
    const Task<T> task{inner,
                       static_cast<T*>(elements),
                       std::min(group, x.shape[1] - number % groups * group),
                       length,
                       own,
                       own + size};
    if (!is_direct) stager.read(plane(x), elements, task.lines, length, task.spare);
    if (positions.is_absent()) {
      task.sort_values();
      return stager.write(task.keys, plane(values), task.lines, length, task.spare);
    }
    task.sort_positions(descends);
    mover_for(context.isa, DType::kInt64)({task.keys, length, 1}, plane(positions), task.lines,
                                          kept);
    if (values.is_absent()) return;
    T* const taken = reinterpret_cast<T*>(task.spare);
    for (int64_t line = 0; line < task.lines; ++line)
      polled_for(0, kept, 4, [&](int64_t i) {
        taken[line * kept + i] = task.x[line * length + task.keys[line * length + i]];
      });
    stager.write(taken, plane(values), task.lines, kept, task.keys);
  });
}

void sort_lines(const Context& context, const View& x, bool descends, const View& values,
                const View& positions) {
  with_number_type(computed_as(x.dtype),
                   [&]<class T>(T) { sort_as<T>(context, x, descends, values, positions); });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

void sort_along(const Context& context, const View& x, int axis, bool descends, const View& values,
                const View& positions) {
  const int64_t outer = x.axes(0, axis).size();
  const int64_t inner = x.axes(axis + 1, x.rank()).size();
  const Dims order = inner == 1 ? Dims{2, 0, 1} : Dims{0, 2, 1};
  const auto as_lines = [&](const View& result) {
    return result.is_absent() ? result
                              : View::row_major(result.data, result.dtype,
                                                {outer, result.size() / (outer * inner), inner})
                                    .permuted(order);
  };
  const Array lines = with_shape(context, x, {outer, x.shape[axis], inner});
  FERRULE_FOR_ISA(context.isa, sort_lines)(context, lines.permuted(order), descends,
                                           as_lines(values), as_lines(positions));
}

constexpr Kernel kSort = {
    .run =
        [](const Call& call) {
          const auto [lines, axis] = lines_to_sort(call);
          const View& result = call.result;
          call.is(id::kSort) ? sort_along(call.context, lines, axis, false, result, View::absent())
                             : sort_along(call.context, lines, axis, false, View::absent(), result);
        },
    .takes_halves = true};
const Kernel native::sort = kSort;
const Kernel native::argsort = kSort;

}  // namespace ferrule::impl
#endif
