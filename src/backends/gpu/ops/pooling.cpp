// max_pool2d, avg_pool2d and interpolate. Their derivatives gather too, so no sum is atomic.
#include "ops/layers/pooling.h"

#include "backends/gpu/ops/offers.h"
#include "core/cast.h"
#include "generated/pooling.h"

namespace ferrule::impl::gpu {
namespace {

// The kernel's structs.
struct Images {
  explicit Images(const View& view) {
    std::ranges::copy(view.shape, shape.begin());
    std::ranges::copy(view.strides, strides.begin());
  }

  std::array<int64_t, 4> shape{};
  std::array<int64_t, 4> strides{};
};

std::array<int64_t, 4> window_of(const WindowAxis& axis) {
  return {axis.taps, axis.stride, axis.dilation, axis.before};
}

// `layout` is `to`, or has its place where that is absent.
Launch start(const char* kind, const View& from, const View& to, const View& layout) {
  Launch launch(from.device, "pooling", from.dtype);
  launch.named(kind).define(kind).add(from, Images(from), to, Images(layout),
                                      is_channels_last(layout));
  return launch;
}

void pool_largest(const Call& call) {
  const View x = as_batch(call.inputs[0]);
  const View result = as_batch(call.result);
  const Windows windows = pooling_windows(call);
  const auto down = window_of(windows[0]);
  const auto across = window_of(windows[1]);
  for (const View& indices : call.later_results) {
    const View places = as_batch(indices);
    start("LARGEST", x, View::absent(), places)
        .add(down, across, places, true)
        .run_threads(places.size());
  }
  if (!call.op.is_backward())
    return start("LARGEST", x, result, result)
        .add(down, across, View::absent(), false)
        .run_threads(result.size());
  const View g = as_batch(*call.cotangent());
  Array places(dense_images(DType::kInt64, g.shape, is_channels_last(x)));
  places.device = x.device;
  places.allocate();
  start("LARGEST", x, View::absent(), places).add(down, across, places, true).run_threads(g.size());
  start("UNPOOL", g, result, result)
      .add(down, across, places, Images(places))
      .run_threads(x.size());
}

// Both tables begin with two items for each line: where its taps start and end, and its divisor.
std::array<Array, 2> tables_of(const AxisMap& map, DType dtype) {
  const int64_t heads = 2 * std::ssize(map.lines);
  const Dims shape = {heads + std::ssize(map.taps)};
  std::array tables = {Array::dense(DType::kInt64, shape), Array::dense(dtype, shape)};
  int64_t next = 0;
  const auto put = [&](int64_t place, double weight) {
    tables[0].as<int64_t>()[next] = place;
    store_as(dtype, tables[1].data, next++, weight);
  };
  for (size_t line = 0; line < map.lines.size(); ++line) {
    put(heads + map.lines[line].begin, map.divisors.empty() ? 1 : map.divisors[line]);
    put(heads + map.lines[line].end, 0);
  }
  for (const AxisMap::Tap& tap : map.taps) put(tap.place, tap.weight);
  return tables;
}

void resample(const Call& call) {
  const Resampling r(call);
  const auto rows = tables_of(r.maps[0], r.to.dtype);
  const auto cols = tables_of(r.maps[1], r.to.dtype);
  start("RESAMPLE", r.from, r.to, r.to)
      .add(rows[0], rows[1], cols[0], cols[1])
      .run_threads(r.to.size());
}

constexpr Kernel kLargest = kernel(pool_largest, kStrides);
constexpr Kernel kResampling = kernel(resample, kStrides);

constexpr Offer kOffers[] = {{&ops::max_pool2d, &kLargest},
                             {&ops::max_pool2d_with_indices, &kLargest},
                             {&ops::avg_pool2d, &kResampling},
                             {&ops::adaptive_avg_pool2d, &kResampling},
                             {&ops::interpolate, &kResampling}};

}  // namespace

std::span<const Offer> pooling_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
