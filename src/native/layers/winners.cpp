// Each tap of the windows is one pass over a row of them, in plain loops that the compiler
// vectorises: along the channels if those are innermost, and otherwise along the row. Few wide
// windows go one by one. Workspace for each thread: the maxima of a row and their places.
#include "native/layers/winners.h"
#include <cmath>

#include "core/threads.h"
#include "generated/pooling.h"
#include "native/layers/layout.h"
#include "native/targets.h"
#include "ops/layers/pooling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/winners.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// Place is as wide as T, so that the two share their masks.
template <class T, class Place = hwy::MakeSigned<T>>
struct Row {
  // Candidate i is from[i * stride], at the pixel first + i * step.
  template <class Stride, class Step>
  HWY_INLINE void offer(int64_t at, int64_t count, const T* HWY_RESTRICT from, Stride stride,
                        Place first, Step step) const {
    T* HWY_RESTRICT own = best + at;
    Place* HWY_RESTRICT place = places + at;
    for (Place i = 0; i < static_cast<Place>(count); ++i) {
      const T x = from[int64_t{i} * stride];
      // NOLINTNEXTLINE(misc-redundant-expression): the first NaN stays.
      const bool wins = (place[i] < 0) | (!(x <= own[i]) & (own[i] == own[i]));
      own[i] = wins ? x : own[i];
      place[i] = wins ? first + i * static_cast<Place>(step) : place[i];
    }
  }

  // Neighbouring pixels for one window. Only a new maximum is looked for again.
  HWY_INLINE void offer_run(int64_t at, const T* image, int64_t first, int64_t count) const {
    const Tag<T> d;
    poll(static_cast<double>(count + 20));
    if (count <= 0 || std::isnan(best[at])) return;
    const auto lowest = hn::Set(d, -std::numeric_limits<T>::infinity());
    const auto pixels = [&](int64_t i) HWY_ATTR {
      return hn::IfThenElse(hn::FirstN(d, static_cast<size_t>(std::min(count - i, lane_count(d)))),
                            load_some(d, image + first + i, count - i), lowest);
    };
    auto largest = lowest;
    auto are_numbers = hn::Eq(lowest, lowest);
    for (int64_t i = 0; i < count; i += lane_count(d)) {
      const auto x = pixels(i);
      largest = hn::Max(largest, x);
      are_numbers = hn::And(are_numbers, hn::Eq(x, x));
    }
    const bool has_nan = !hn::AllTrue(d, are_numbers);
    if (!has_nan && places[at] >= 0 && hn::AllFalse(d, hn::Gt(largest, hn::Set(d, best[at]))))
      return;
    const auto sought = hn::Set(d, largest_lane(d, largest));
    for (int64_t i = 0;; i += lane_count(d)) {
      const auto x = pixels(i);
      const intptr_t lane =
          hn::FindFirstTrue(d, has_nan ? hn::Not(hn::Eq(x, x)) : hn::Eq(x, sought));
      if (lane < 0) continue;
      places[at] = static_cast<Place>(first + i + lane);
      best[at] = image[places[at]];
      return;
    }
  }

  void find(const Windows& windows, const T* image, int64_t channels, int64_t row) const {
    const auto& [rows, cols] = windows;
    std::fill_n(best, cols.count * channels, -std::numeric_limits<T>::infinity());
    std::fill_n(places, cols.count * channels, -1);
    const Span down = rows.taps_inside(row);
    const bool is_wide = channels == 1 && cols.dilation == 1 && cols.taps > 2 * cols.count;
    for (int64_t i = down.begin; i < down.end; ++i) {
      for (int64_t col = 0; is_wide && col < cols.count; ++col) {
        const Span across = cols.taps_inside(col);
        offer_run(col, image, rows.place(row, i) * cols.size + cols.place(col, across.begin),
                  across.size());
      }
      if (is_wide) continue;
      for (const Tap& tap : taps) {
        const int64_t pixel = rows.place(row, i) * cols.size + tap.first_col;
        const auto first = static_cast<Place>(pixel);
        const int64_t count = tap.windows.size();
        if (taps.size() > 8 || &tap == taps.data())
          poll(static_cast<double>(count * channels + 20));
        const auto along = [&](auto stride) HWY_ATTR {
          offer(tap.windows.begin, count, image + pixel, stride, first, stride);
        };
        if (channels == 1) {
          cols.stride == 1   ? along(std::integral_constant<int, 1>())
          : cols.stride == 2 ? along(std::integral_constant<int, 2>())
                             : along(cols.stride);
          continue;
        }
        for (int64_t j = 0; j < count; ++j) {
          const int64_t own = pixel + j * cols.stride;
          offer((tap.windows.begin + j) * channels, channels, image + own * channels,
                std::integral_constant<int, 1>(), static_cast<Place>(own),
                std::integral_constant<int, 0>());
        }
      }
    }
  }

  // A column of the windows, and those that have it inside the image.
  struct Tap {
    Span windows;
    int64_t first_col;
  };

  std::span<const Tap> taps;
  T* best;
  Place* places;
};

template <class T>
void pool(const Call& call) {
  using Place = hwy::MakeSigned<T>;
  const Context& context = call.context;
  const Windows windows = pooling_windows(call);
  const View given = as_batch(call.inputs[0]);
  const bool channels_last = is_channels_last(given) && given.shape[1] >= 8;
  const auto images = [&](const View& view) {
    Images<T> planes(view);
    if (!channels_last) planes.count *= std::exchange(planes.channels, 1);
    return planes;
  };
  std::vector<typename Row<T>::Tap> taps;
  const WindowAxis& cols = windows[1];
  polled_for(cols.taps_inside(cols.count - 1).begin, cols.taps_inside(0).end, 50, [&](int64_t tap) {
    if (const Span inside = cols.windows_inside(tap); inside.size() > 0)
      taps.push_back({inside, cols.place(inside.begin, tap)});
  });
  const Array input = in_order(context, given, channels_last);
  const View result = as_batch(call.result);
  const OrderedResult output(result, channels_last);
  const Images<T> x = images(input);
  const Images<T> to = images(output);
  const int64_t width = cols.count * x.channels;
  const int64_t rows = windows[0].count;
  const Threads threads = threads_for(context, static_cast<double>(input.size() + output.size()));
  const WorkerBuffers<T> best(threads, width);
  const WorkerBuffers<Place> places(threads, width);
  if (call.op.is_backward()) {
    const Array g = in_order(context, as_batch(*call.cotangent()), channels_last);
    parallel_ranges(threads, x.count, [&](int64_t image, int64_t end, int worker) HWY_ATTR {
      const Row<T> row{taps, best[worker], places[worker]};
      for (; image < end; ++image) {
        T* const sums = to.at(image, 0);
        polled_fill(sums, x.rows * x.cols * x.channels, T{0});
        for (int64_t i = 0; i < rows; ++i) {
          row.find(windows, x.at(image, 0), x.channels, i);
          const T* from = g.as<T>() + (image * rows + i) * width;
          for (int64_t j = 0, c = 0; j < width; ++j, c = c + 1 == x.channels ? 0 : c + 1) {
            if (row.places[j] >= 0) sums[row.places[j] * x.channels + c] += from[j];
          }
        }
      }
    });
    return output.deliver(context);
  }
  const View indices =
      call.later_results.empty() ? View::absent() : as_batch(call.later_results[0]);
  const std::optional<OrderedResult> ordered =
      indices.is_absent() ? std::nullopt
                          : std::make_optional<OrderedResult>(indices, channels_last);
  parallel_ranges(threads, x.count * rows, [&](int64_t line, int64_t end, int worker) HWY_ATTR {
    for (; line < end; ++line) {
      Row<T>{taps, to.at(0, line), places[worker]}.find(windows, x.at(line / rows, 0), x.channels,
                                                        line % rows);
      if (ordered) std::copy_n(places[worker], width, ordered->as<int64_t>() + line * width);
    }
  });
  output.deliver(context);
  if (ordered) ordered->deliver(context);
}

void pool_any(const Call& call) {
  call.result.dtype == DType::kFloat32 ? pool<float>(call) : pool<double>(call);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

void pool_by_winners(const Call& call) {
  const View x = as_batch(call.inputs[0]);
  if (std::max(x.shape[1], x.shape[2] * x.shape[3]) > INT32_MAX ||
      pooling_windows(call)[1].count > INT32_MAX)
    return ops::max_pool2d.reference.run(call);
  FERRULE_FOR_ISA(call.context.isa, pool_any)(call);
}

const Kernel native::max_pool2d_with_indices = {.run = pool_by_winners, .any_result_strides = true};

}  // namespace ferrule::impl
#endif
