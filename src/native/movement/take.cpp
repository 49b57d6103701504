// take and take_along_axis. Workspace: contiguous indices, and where the slices start.
#include <cstring>
#include "core/threads.h"
#include "generated/movement.h"
#include "native/movement/indices.h"

namespace ferrule::impl {
namespace {

template <class T, class Index>
void take_slices(const Context& context, const TakeLayout& layout,
                 const Positions<Index>& positions, T* result) {
  constexpr int64_t kAhead = 8;
  const int64_t count = layout.count;
  const int64_t width = layout.inner.size();
  const int64_t slices = layout.outer.size() * count;
  const Mover move = mover_for(context.isa, layout.inner.dtype);
  const bool whole_slices = layout.inner.is_contiguous();
  const int64_t fetched = whole_slices ? std::min<int64_t>(width, 256 / sizeof(T)) : 1;
  const Threads threads =
      threads_for(context, static_cast<double>(slices) * (4 + 0.3 * static_cast<double>(width)));
  // Where each index points, found once for all the outer slices.
  const Buffer<int64_t> offsets(count);
  parallel_ranges(threads_for(context, 2 * static_cast<double>(count)), count,
                  [&](int64_t i, int64_t end, int) {
                    for (; i < end; ++i) offsets[i] = layout.along.offset_of(positions[i]);
                  });
  parallel_ranges(threads, slices, [&](int64_t slice, int64_t end, int) {
    T* to = result + slice * width;
    while (slice < end) {
      const T* source = &layout.outer.at<T>(slice / count);
      const int64_t* taken = offsets.data() + slice % count;
      const int64_t size = std::min(count - slice % count, end - slice);
      for (int64_t i = 0; width == 1 && i < size; ++i) *to++ = source[taken[i]];
      for (int64_t i = 0; width > 1 && i < size; ++i, to += width) {
        for (int64_t j = 0; i + kAhead < size && j < fetched; j += 64 / int64_t{sizeof(T)})
          prefetch(source + taken[i + kAhead] + j);
        if (whole_slices) {
          std::memcpy(to, source + taken[i], static_cast<size_t>(width) * sizeof(T));
        } else if (layout.inner.rank() == 1) {
          move({const_cast<T*>(source + taken[i]), 0, layout.inner.strides[0]}, {to, 0, 1}, 1,
               width);
        } else {
          for (int64_t j = 0; j < width; ++j) to[j] = source[taken[i] + layout.inner.offset_of(j)];
        }
      }
      slice += size;
    }
  });
}

// Each element has an index of its own.
template <class T, class Index>
void take_elements(const Context& context, const TakeLayout& layout, const Positions<Index>& given,
                   T* result) {
  const int64_t width = layout.inner.size();
  const Buffer<int64_t> offsets(width);
  for (int64_t j = 0; j < width; ++j) offsets[j] = layout.inner.offset_of(j);
  const int64_t slices = layout.outer.size() * layout.count;
  const Threads threads = threads_for(context, 2 * static_cast<double>(slices * width));
  parallel_ranges(threads, slices, [&, width](int64_t slice, int64_t end, int) {
    const Positions<Index> positions = given;
    const int64_t stride = layout.extent > 1 ? layout.along.strides[0] : 0;
    const int64_t* const starts = offsets.data();
    T* const to = result;
    while (slice < end) {
      const T* source = &layout.outer.at<T>(slice / layout.count);
      const int64_t stop = std::min(end, round_up(slice + 1, layout.count));
#pragma GCC unroll 4
      for (int64_t i = width == 1 ? slice : stop; i < stop; ++i)
        to[i] = source[positions[i] * stride];
      for (; width > 1 && slice < stop; ++slice) {
        for (int64_t j = 0, i = slice * width; j < width; ++j, ++i)
          to[i] = source[positions[i] * stride + starts[j]];
      }
      slice = stop;
    }
  });
}

void take(const Call& call) {
  with_positions(
      call, call.inputs[0],
      [&]<class Index>(const TakeLayout& layout, const Positions<Index>& positions) {
        const bool is_one_line = call.result.size() == layout.count && layout.along.rank() <= 1;
        with_bits_type(call.result.dtype, [&]<class T>(T) {
          (layout.by_element || is_one_line
               ? take_elements<T, Index>
               : take_slices<T, Index>)(call.context, layout, positions, call.result.as<T>());
        });
      });
}

constexpr Kernel kTake = {.run = take, .takes_halves = true, .checks_elements = true};

}  // namespace

const Kernel native::take = kTake;
const Kernel native::take_along_axis = kTake;

}  // namespace ferrule::impl
