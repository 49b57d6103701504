// avg_pool2d, interpolate and their gradients, which all mix rows and then mix columns. Each row of
// the result takes one mixed row of the source as workspace.
#include <utility>

#include "core/threads.h"
#include "generated/pooling.h"
#include "native/layers/layout.h"
#include "native/layers/tiled_pooling.h"
#include "native/targets.h"
#include "ops/layers/pooling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/resample.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

using Taps = std::span<const AxisMap::Tap>;

// to = the sum of tap.weight * (the `size` elements at from + tap.place * size) / divisor.
template <class T>
HWY_INLINE void mix(Taps taps, const T* from, int64_t size, T divisor, T* to) {
  const Tag<T> d;
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    auto sum = hn::Set(d, taps.empty() ? T{0} : -T{0});  // Adding to minus zero changes nothing.
    for (const AxisMap::Tap& tap : taps)
      sum = hn::MulAdd(hn::Set(d, static_cast<T>(tap.weight)),
                       load<partial>(d, from + tap.place * size + i, count), sum);
    store<partial>(divisor == 1 ? sum : hn::Div(sum, hn::Set(d, divisor)), d, to + i, count);
  });
}

// The same for one element.
template <class T>
HWY_INLINE T mixed(Taps taps, const T* from, T divisor) {
  T sum = taps.empty() ? T{0} : -T{0};
  for (const AxisMap::Tap& tap : taps) sum += static_cast<T>(tap.weight) * from[tap.place];
  return sum / divisor;
}

template <class T>
void resample_lines(const Resampling& r, const Images<T> from, const Images<T> to, Span lines,
                    T* scratch) {
  const auto& [rows, cols] = r.maps;
  for (int64_t line = lines.begin; line < lines.end; ++line) {
    const int64_t row = line % to.rows;
    mix(rows.taps_of(row), from.at(line / to.rows, 0), from.cols * from.channels, T{1}, scratch);
    T* pixel = to.at(0, line);
    for (int64_t col = 0; col < to.cols; ++col, pixel += to.channels) {
      const auto divisor =
          static_cast<T>(rows.divisors.empty() ? 1
                                               : rows.divisors[static_cast<size_t>(row)] *
                                                     cols.divisors[static_cast<size_t>(col)]);
      if (to.channels == 1) {
        *pixel = mixed(cols.taps_of(col), scratch, divisor);
      } else {
        mix(cols.taps_of(col), scratch, to.channels, divisor, pixel);
      }
    }
  }
}

template <class T>
void resample_as(const Call& call) {
  const Context& context = call.context;
  const Resampling r(call);
  // Row-major images stay as they are, unless their rows are too short for vectors.
  const bool channels_last =
      is_channels_last(r.from) || (r.from.shape[1] >= 8 && r.from.shape[3] < 16);
  const Array input = in_order(context, r.from, channels_last);
  const OrderedResult output(r.to, channels_last);
  const auto images = [&](const View& view) {
    Images<T> planes(view);
    if (!channels_last) planes.count *= std::exchange(planes.channels, 1);
    return planes;
  };
  const Images<T> from = images(input);
  const Images<T> to = images(output);
  const Threads threads =
      threads_for(context, static_cast<double>(input.size() + output.size()) / 2);
  const WorkerBuffers<T> scratch(threads, from.cols * from.channels);
  parallel_ranges(threads, to.count * to.rows, [&](int64_t begin, int64_t end, int worker) {
    resample_lines(r, from, to, {begin, end}, scratch[worker]);
  });
  output.deliver(context);
}

void resample(const Call& call) {
  if (call.is(id::kAvgPool2d) && average_tiles(call)) return;
  call.result.dtype == DType::kFloat32 ? resample_as<float>(call) : resample_as<double>(call);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

constexpr Kernel kResampling = {.run = FERRULE_RUN_FOR_ISA(resample), .any_result_strides = true};
const Kernel native::avg_pool2d = kResampling;
const Kernel native::adaptive_avg_pool2d = kResampling;
const Kernel native::interpolate = kResampling;

}  // namespace ferrule::impl
#endif
