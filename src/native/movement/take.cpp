#include "ops/movement/take.h"

#include <cstring>
#include <span>

#include "core/counting_sort.h"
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
  const int threads =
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

void take(const Call& call) {
  with_bits_type(call.result.dtype, [&]<class T>(T) {
    take_slices(call.context, TakeLayout(call, call.inputs[0]), call.result.as<T>());
  });
}

// The indices are sorted by the slice that they point to, so that one thread sums each slice, in
// their order.
template <class T>
void add_slices(const Context& context, const TakeLayout& layout, const T* cotangent, T* result) {
  const int64_t count = layout.indices.size();
  const int64_t width = layout.inner.size();
  const Buffer<int64_t> starts(layout.extent + 1);
  const Buffer<int64_t> order(count);
  counting_sort(
      context, count, layout.extent, starts.data(), [&](int64_t i) { return layout.position(i); },
      [&](int64_t i, int64_t end, const auto& claim) {
        for (; i < end; ++i) order[claim(layout.position(i))] = i;
      });
  const int64_t outer = layout.outer.size();
  const int threads = threads_for(
      context, static_cast<double>(outer * (count + layout.extent)) * static_cast<double>(width));
  const WorkerBuffers<double> all_sums(threads, width);
  parallel_ranges(threads, outer * layout.extent, [&](int64_t begin, int64_t end, int worker) {
    double* sums = all_sums[worker];
    for (int64_t slice = begin; slice < end; ++slice) {
      const int64_t position = slice % layout.extent;
      const T* taken = cotangent + slice / layout.extent * count * width;
      std::fill_n(sums, width, 0.0);
      for (int64_t at = starts[position]; at < starts[position + 1]; ++at) {
        const T* from = taken + order[at] * width;
        for (int64_t j = 0; j < width; ++j) sums[j] += from[j];
      }
      for (int64_t j = 0; j < width; ++j) result[slice * width + j] = static_cast<T>(sums[j]);
    }
  });
}

void take_gradient(const Call& call) {
  const Array cotangent = contiguous(call.context, call.inputs[0]);
  with_float_type(cotangent.dtype, [&]<class T>(T) {
    add_slices(call.context, TakeLayout(call, call.result), cotangent.as<T>(), call.result.as<T>());
  });
}

}  // namespace

const Kernel native::take = {.run = impl::take};
const Kernel native::take_gradient = {.run = impl::take_gradient};

}  // namespace ferrule::impl
