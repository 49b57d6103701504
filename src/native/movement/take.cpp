#include "ops/movement/take.h"

#include <cstring>
#include <span>

#include "core/threads.h"
#include "generated/movement.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

template <class T>
void take_slices(const Context& context, const TakeLayout& layout, T* result) {
  const int64_t count = layout.indices.size();
  const int64_t width = layout.inner.size();
  const int64_t slices = layout.outer.size() * count;
  const bool whole_slices = layout.inner.is_contiguous();
  const Threads threads =
      threads_for(context, static_cast<double>(slices) * (4 + 0.3 * static_cast<double>(width)));
  // Where each index points, found once for all the outer slices.
  const Buffer<int64_t> offsets(count);
  parallel_ranges(threads_for(context, 3 * static_cast<double>(count)), count,
                  [&](int64_t i, int64_t end, int) {
                    for (; i < end; ++i) offsets[i] = layout.along.offset_of(layout.position(i));
                  });
  parallel_ranges(threads, slices, [&](int64_t slice, int64_t end, int) {
    T* to = result + slice * width;
    while (slice < end) {
      const T* source = &layout.outer.at<T>(slice / count);
      const std::span taken(offsets.data() + slice % count,
                            static_cast<size_t>(std::min(count - slice % count, end - slice)));
      for (const int64_t offset : taken) {
        if (width == 1) {
          *to = source[offset];
        } else if (whole_slices) {
          std::memcpy(to, source + offset, static_cast<size_t>(width) * sizeof(T));
        } else {
          for (int64_t j = 0; j < width; ++j) to[j] = source[offset + layout.inner.offset_of(j)];
        }
        to += width;
      }
      slice += std::ssize(taken);
    }
  });
}

template <class T>
void take_elements(const Context& context, const TakeLayout& layout, T* result) {
  const int64_t width = layout.inner.size();
  const Buffer<int64_t> offsets(width);
  for (int64_t j = 0; j < width; ++j) offsets[j] = layout.inner.offset_of(j);
  const int64_t stride = layout.extent > 1 ? layout.along.strides[0] : 0;
  const int64_t slices = layout.outer.size() * layout.count;
  const Threads threads = threads_for(context, 3 * static_cast<double>(slices * width));
  parallel_ranges(threads, slices, [&](int64_t slice, int64_t end, int) {
    while (slice < end) {
      const T* source = &layout.outer.at<T>(slice / layout.count);
      for (const int64_t stop = std::min(end, round_up(slice + 1, layout.count)); slice < stop;
           ++slice) {
        for (int64_t j = 0, i = slice * width; j < width; ++j, ++i)
          result[i] = source[layout.position(i) * stride + offsets[j]];
      }
    }
  });
}

void take(const Call& call) {
  TakeLayout layout(call, call.inputs[0]);
  const Array indices =
      layout.indices.rank() > 1 ? contiguous(call.context, layout.indices) : Array(layout.indices);
  layout.indices = indices.merged();
  with_bits_type(call.result.dtype, [&]<class T>(T) {
    (layout.by_element ? take_elements<T> : take_slices<T>)(call.context, layout,
                                                            call.result.as<T>());
  });
}

}  // namespace

const Kernel native::take = {.run = impl::take, .takes_halves = true};
const Kernel native::take_along_axis = {.run = impl::take, .takes_halves = true};

}  // namespace ferrule::impl
