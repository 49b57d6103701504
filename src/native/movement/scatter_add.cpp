// One thread makes each sum, in the order of the indices, in float64 or in integers that wrap.
// Workspace: contiguous copies of strided values and indices, and the sums of a few lines or the
// indices sorted.
#include "core/counting_sort.h"
#include "generated/movement.h"
#include "native/movement/copy.h"
#include "ops/movement/take.h"

namespace ferrule::impl {
namespace {

template <class T>
using Sum = std::conditional_t<std::is_floating_point_v<T>, double, T>;

// The indices are sorted by the slice that they point to.
template <class T>
void add_slices(const Context& context, const TakeLayout& layout, const T* values, T* result) {
  const int64_t count = layout.count;
  const int64_t width = layout.inner.size();
  const Buffer<int64_t> starts(layout.extent + 1);
  const Buffer<int64_t> order(count);
  counting_sort(
      context, count, layout.extent, starts.data(), [&](int64_t i) { return layout.position(i); },
      [&](int64_t i, int64_t end, const auto& claim) {
        for (; i < end; ++i) order[claim(layout.position(i))] = i;
      });
  const int64_t outer = layout.outer.size();
  const Threads threads = threads_for(
      context, static_cast<double>(outer * (count + layout.extent)) * static_cast<double>(width));
  const WorkerBuffers<Sum<T>> all_sums(threads, width);
  parallel_ranges(threads, outer * layout.extent, [&](int64_t begin, int64_t end, int worker) {
    Sum<T>* sums = all_sums[worker];
    for (int64_t slice = begin; slice < end; ++slice) {
      const int64_t position = slice % layout.extent;
      if (starts[position] == starts[position + 1]) continue;
      const T* taken = values + slice / layout.extent * count * width;
      std::copy_n(result + slice * width, width, sums);
      for (int64_t at = starts[position]; at < starts[position + 1]; ++at) {
        const T* from = taken + order[at] * width;
        for (int64_t j = 0; j < width; ++j) sums[j] += from[j];
      }
      for (int64_t j = 0; j < width; ++j) result[slice * width + j] = static_cast<T>(sums[j]);
    }
  });
}

// Neighbouring lines go together, a cache line of floats wide.
template <class T>
void add_elements(const Context& context, const TakeLayout& layout, const T* values, T* result) {
  const int64_t width = layout.inner.size();
  const int64_t strip = std::min<int64_t>(width, 16);
  const int64_t strips = divide_up(width, strip);
  const int64_t tasks = layout.outer.size() * strips;
  const double cycles =
      3 * static_cast<double>(tasks * strip) * static_cast<double>(layout.count + layout.extent);
  const Threads threads = threads_for(context, cycles).at_most(tasks);
  const WorkerBuffers<Sum<T>> all_sums(threads, layout.extent * strip);
  parallel_ranges(threads, tasks, [&](int64_t task, int64_t end, int worker) {
    Sum<T>* sums = all_sums[worker];
    for (; task < end; ++task) {
      const int64_t first = task % strips * strip;
      const int64_t lines = std::min(strip, width - first);
      T* to = result + task / strips * layout.extent * width + first;
      for (int64_t j = 0; j < lines; ++j)
        polled_for(0, layout.extent, 2,
                   [&](int64_t p) { sums[p * strip + j] = to[p * width + j]; });
      polled_for(0, layout.count, 4 * static_cast<double>(lines), [&](int64_t i) {
        const int64_t row = (task / strips * layout.count + i) * width + first;
        for (int64_t j = 0; j < lines; ++j)
          sums[layout.position(layout.by_element ? row + j : i) * strip + j] += values[row + j];
      });
      for (int64_t j = 0; j < lines; ++j) {
        polled_for(0, layout.extent, 2,
                   [&](int64_t p) { to[p * width + j] = static_cast<T>(sums[p * strip + j]); });
      }
    }
  });
}

void scatter_add(const Call& call) {
  const Context& context = call.context;
  const View& result = call.result;
  copy_view(context, call.inputs[0], result);
  TakeLayout layout(call, result);
  if (product(layout.taken_shape) == 0) return;
  const Array indices = contiguous(context, layout.indices);
  layout.indices = indices.merged();
  const Array values = contiguous(context, call.inputs[2].broadcast_to(layout.taken_shape));
  const auto add = [&]<class T>(T) {
    const bool is_narrow = layout.by_element || layout.inner.size() < 4;
    (is_narrow ? add_elements<T> : add_slices<T>)(context, layout, values.as<T>(), result.as<T>());
  };
  if (is_floating(result.dtype)) return with_float_type(result.dtype, add);
  if (result.dtype == DType::kUint8) return add(uint8_t{});
  result.dtype == DType::kInt32 ? add(uint32_t{}) : add(uint64_t{});
}

}  // namespace

const Kernel native::scatter_add = {.run = impl::scatter_add};

}  // namespace ferrule::impl
