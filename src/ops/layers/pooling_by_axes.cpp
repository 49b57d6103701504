// Pooling on one or three axes, and adaptive maxima. A window's mean or maximum can be taken one
// axis after the other. The last axes go first, so that of equal elements the first in row-major
// order wins.
#include "generated/binary.h"
#include "generated/movement.h"
#include "generated/pooling.h"
#include "generated/rounding.h"
#include "ops/layers/pooling.h"
#include "ops/layers/volumes.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

template <int kSpatial>
std::array<WindowAxis, kSpatial> checked_windows(const Description& call) {
  std::array<WindowAxis, kSpatial> windows;
  read_pooling_windows(call, windows);
  return windows;
}

int64_t channels_of(const Description& call, int spatial) {
  return call.inputs[0].shape.end()[-1 - spatial];
}

template <int kSpatial>
void infer(Description& call) {
  check_images(call, kSpatial);
  Dims counts;
  for (const WindowAxis& axis : checked_windows<kSpatial>(call)) counts.push_back(axis.count);
  returns_spatial(call, channels_of(call, kSpatial), counts);
  if (call.op.info.output_count > 1) call.also_returns(DType::kInt64, call.result.shape);
}

template <int kSpatial>
void infer_adaptive(Description& call) {
  check_images(call, kSpatial);
  returns_spatial(
      call, channels_of(call, kSpatial),
      for_each_axis(call, call.params.as<AdaptivePoolingParams>().output_size, kSpatial, 1));
  if (call.op.info.output_count > 1) call.also_returns(DType::kInt64, call.result.shape);
}

// The call's op on two axes with these windows.
template <OpId kOp>
std::vector<Array> pool(const Call& call, const View& images, const WindowAxis& rows,
                        const WindowAxis& cols, const View* out, bool divides = true) {
  const WindowLists lists(rows, cols);
  auto p = call.params.as<PoolingParams>();
  p.kernel_size = lists.taps;
  p.stride = lists.stride;
  p.padding = lists.padding;
  p.dilation = lists.dilation;
  if (p.divisor_override.is_given() && !divides) p.divisor_override = 1;
  return out == nullptr ? apply_all(call.context, kOp, {images}, p)
                        : apply_all_into(*out, call.context, kOp, {images}, p);
}

template <OpId kOp>
void pool_sequences(const Call& call) {
  const View y = as_batch(call.result, 1);
  for (Array& indices :
       pool<kOp>(call, as_batch(call.inputs[0], 1), {}, checked_windows<1>(call)[0], &y))
    copy_into(call.later_results[0], call.context, reshaped(std::move(indices), call.result.shape));
}

// A batch of volumes as a batch of their planes, and back, in a way that needs no copy in either of
// the usual memory orders.
class Planes {
 public:
  Planes(const Context& context, const View& volumes)
      : context_(context),
        order_(is_channels_last(volumes) ? Dims{0, 2, 1, 3, 4} : Dims{0, 1, 2, 3, 4}),
        shape_(volumes.permuted(order_).shape),
        images_(with_shape(context, volumes.permuted(order_),
                           {shape_[0] * shape_[1], shape_[2], shape_[3], shape_[4]})) {}

  const View& images() const { return images_; }

  // What an op has made of those, as images whose rows are the planes.
  Array as_rows(const View& pooled) const {
    const View volumes =
        pooled.reshaped({shape_[0], shape_[1], shape_[2], pooled.shape[2], pooled.shape[3]})
            .value()
            .permuted(order_);
    return with_shape(context_, volumes, flattened(volumes.shape));
  }

  static Dims flattened(const Dims& s) { return {s[0], s[1], s[2], s[3] * s[4]}; }

 private:
  const Context& context_;
  Dims order_;
  Dims shape_;
  Array images_;
};

// Calls pool_planes(images), and then pool_depth(images, out). Means are rounded to 16 bits once.
template <class PoolPlanes, class PoolDepth>
void pool_twice(const Call& call, bool rounds, const PoolPlanes& pool_planes,
                const PoolDepth& pool_depth) {
  const Context& context = call.context;
  const View x = with_batch(call.inputs[0], 3);
  const View y = with_batch(call.result, 3);
  const Array wide = rounds ? widened(context, x) : Array(x);
  const Planes planes(context, wide);
  const Array pooled = pool_planes(planes);
  const Array rows = planes.as_rows(pooled);
  write_as(context, y, Planes::flattened(y.shape), [&](const View& out) {
    if (out.dtype == rows.dtype) return pool_depth(rows, out);
    const Array unrounded = reserve(context, rows.dtype, out.shape, out.device);
    pool_depth(rows, unrounded);
    copy_into(out, context, unrounded);
  });
}

// From the winners within each plane, as rows, and the winners among those rows.
void join_indices(const Call& call, const View& within, const View& among, int64_t pixels) {
  const Context& context = call.context;
  const auto run = [&](OpId op, const View& a, int64_t b) {
    return apply(context, op, {a, scalar(DType::kInt64, static_cast<double>(b))});
  };
  const Array plane = run(id::kFloorDivide, among, among.shape[3]);
  const Array pixel = apply(context, id::kTakeAlongAxis, {within, plane}, TakeParams{2});
  const Array is_empty = run(id::kLess, apply(context, id::kMinimum, {pixel, plane}), 0);
  const Array place = apply(context, id::kAdd, {run(id::kMultiply, plane, pixels), pixel});
  write_as(context, call.later_results[0], place.shape, [&](const View& out) {
    apply_into(out, context, id::kWhere, {is_empty, scalar(DType::kInt64, -1), place});
  });
}

template <OpId kOp>
void pool_volumes(const Call& call) {
  const auto windows = checked_windows<3>(call);
  std::vector<Array> first;
  Array within;
  pool_twice(
      call, kOp == id::kAvgPool2d,
      [&](const Planes& planes) {
        first = pool<kOp>(call, planes.images(), windows[1], windows[2], nullptr, false);
        if (first.size() > 1) within = planes.as_rows(first[1]);
        return std::move(first[0]);
      },
      [&](const View& rows, const View& out) {
        for (const Array& among : pool<kOp>(call, rows, windows[0], {}, &out))
          join_indices(call, within, among, windows[1].size * windows[2].size);
      });
}

void average_into(const Context& context, const View& images, const View& out) {
  apply_into(out, context, id::kAdaptiveAvgPool2d, {images},
             AdaptivePoolingParams{Dims{out.shape[2], out.shape[3]}});
}

void adapt_sequences(const Call& call) {
  average_into(call.context, as_batch(call.inputs[0], 1), as_batch(call.result, 1));
}

void adapt_volumes(const Call& call) {
  const Dims plane(call.result.shape.end() - 2, call.result.shape.end());
  pool_twice(
      call, true,
      [&](const Planes& planes) {
        return apply(call.context, id::kAdaptiveAvgPool2d, {planes.images()},
                     AdaptivePoolingParams{plane});
      },
      [&](const View& rows, const View& out) { average_into(call.context, rows, out); });
}

// The images with the windows of an axis one after the other, all of one size. A shorter one
// repeats its last pixel. Returns that size too.
std::pair<Array, int64_t> in_even_windows(const Context& context, Array images, int axis,
                                          int64_t count) {
  const int64_t size = images.shape[axis];
  if (size % count == 0) return {std::move(images), size / count};
  int64_t taps = 0;
  polled_for(0, count, 50,
             [&](int64_t i) { taps = std::max(taps, adaptive_window(size, count, i).size()); });
  const Array places = Array::dense(DType::kInt64, {count * taps});
  polled_for(0, places.size(), 50, [&](int64_t at) {
    const Span window = adaptive_window(size, count, at / taps);
    places.as<int64_t>()[at] = std::min(window.begin + at % taps, window.end - 1);
  });
  // take gives a row-major result.
  const Dims order = is_channels_last(images) ? Dims{0, 2, 3, 1} : Dims{0, 1, 2, 3};
  Array taken =
      apply(context, id::kTake, {images.permuted(order), placed_on(context, places, images.device)},
            TakeParams{inverse_of(order)[axis]});
  static_cast<View&>(taken) = taken.permuted(inverse_of(order));
  return {std::move(taken), taps};
}

// Returns the pooled images, unless they go to `out`, and then their indices if those are wanted.
std::vector<Array> largest_of(const Call& call, const View& images, int64_t rows, int64_t cols,
                              const View* out) {
  const Context& context = call.context;
  Dims taps;
  const auto tiled = [&](const View& x) {
    auto [by_rows, height] = in_even_windows(context, Array(x), 2, rows);
    auto [tiles, width] = in_even_windows(context, std::move(by_rows), 3, cols);
    taps = {height, width};
    return std::move(tiles);
  };
  const Array tiles = tiled(images);
  const OpId op = call.later_results.empty() ? id::kMaxPool2d : id::kMaxPool2dWithIndices;
  const PoolingParams params{.kernel_size = taps};
  std::vector<Array> found = out == nullptr ? apply_all(context, op, {tiles}, params)
                                            : apply_all_into(*out, context, op, {tiles}, params);
  if (call.later_results.empty() || tiles.shape == images.shape) return found;
  // The same tiles of the pixels' own numbers tell where each winner has come from.
  const Array numbers = Array::dense(DType::kInt64, {1, 1, images.shape[2], images.shape[3]});
  polled_for(0, numbers.size(), 1, [&](int64_t i) { numbers.as<int64_t>()[i] = i; });
  const Array placed = placed_on(context, numbers, images.device);
  found.back() = apply(context, id::kTake, {tiled(placed), found.back()}, TakeParams{});
  return found;
}

template <int kSpatial>
void adapt_largest(const Call& call) {
  const Dims& shape = call.result.shape;
  if (kSpatial < 3) {
    const View y = as_batch(call.result, kSpatial);
    for (Array& indices :
         largest_of(call, as_batch(call.inputs[0], kSpatial), y.shape[2], y.shape[3], &y))
      copy_into(call.later_results[0], call.context, reshaped(std::move(indices), shape));
    return;
  }
  std::vector<Array> first;
  Array within;
  pool_twice(
      call, false,
      [&](const Planes& planes) {
        first = largest_of(call, planes.images(), shape.end()[-2], shape.back(), nullptr);
        if (first.size() > 1) within = planes.as_rows(first[1]);
        return std::move(first[0]);
      },
      [&](const View& rows, const View& out) {
        const Dims& x = call.inputs[0].shape;
        for (const Array& among : largest_of(call, rows, out.shape[2], out.shape[3], &out))
          join_indices(call, within, among, x.end()[-2] * x.back());
      });
}

// Of a max pool, whose winners kFinder gives unless the caller has kept them.
template <int kSpatial, OpId kFinder>
constexpr Rule by_winners(void (*infer_result)(Description&), void (*steps)(const Call&)) {
  const auto gradient = [](const Call& call, Gradients& gradients) {
    const Array indices =
        gradients.indices != nullptr
            ? Array(*gradients.indices)
            : std::move(apply_all(call.context, kFinder, {call.inputs[0]}, call.params)[1]);
    gradients.of[0] = sent_to_winners(call, kSpatial, gradients.cotangent, indices);
  };
  return {
      .infer = infer_result, .gradient = gradient, .gradient_takes_halves = true, .steps = steps};
}

template <int kSpatial, OpId kFinder>
constexpr Rule kAdaptiveLargest =
    by_winners<kSpatial, kFinder>(infer_adaptive<kSpatial>, adapt_largest<kSpatial>);

}  // namespace

const Rule ops::max_pool1d = thin_composite(infer<1>, pool_sequences<id::kMaxPool2d>);
const Rule ops::avg_pool1d = thin_composite(infer<1>, pool_sequences<id::kAvgPool2d>);
const Rule ops::max_pool1d_with_indices =
    by_winners<1, id::kMaxPool1dWithIndices>(infer<1>, pool_sequences<id::kMaxPool2dWithIndices>);
const Rule ops::max_pool3d =
    by_winners<3, id::kMaxPool3dWithIndices>(infer<3>, pool_volumes<id::kMaxPool2d>);
const Rule ops::avg_pool3d = thin_composite(infer<3>, pool_volumes<id::kAvgPool2d>);
const Rule ops::max_pool3d_with_indices =
    by_winners<3, id::kMaxPool3dWithIndices>(infer<3>, pool_volumes<id::kMaxPool2dWithIndices>);
const Rule ops::adaptive_avg_pool1d = thin_composite(infer_adaptive<1>, adapt_sequences);
const Rule ops::adaptive_avg_pool3d = thin_composite(infer_adaptive<3>, adapt_volumes);
const Rule ops::adaptive_max_pool1d = kAdaptiveLargest<1, id::kAdaptiveMaxPool1dWithIndices>;
const Rule ops::adaptive_max_pool1d_with_indices =
    kAdaptiveLargest<1, id::kAdaptiveMaxPool1dWithIndices>;
const Rule ops::adaptive_max_pool2d = kAdaptiveLargest<2, id::kAdaptiveMaxPool2dWithIndices>;
const Rule ops::adaptive_max_pool2d_with_indices =
    kAdaptiveLargest<2, id::kAdaptiveMaxPool2dWithIndices>;
const Rule ops::adaptive_max_pool3d = kAdaptiveLargest<3, id::kAdaptiveMaxPool3dWithIndices>;
const Rule ops::adaptive_max_pool3d_with_indices =
    kAdaptiveLargest<3, id::kAdaptiveMaxPool3dWithIndices>;

}  // namespace ferrule::impl
