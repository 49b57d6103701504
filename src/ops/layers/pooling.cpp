// The rules and references of pooling in two dimensions, and of interpolate.
#include "ops/layers/pooling.h"

#include <cmath>
#include <limits>
#include <utility>

#include "core/halves.h"
#include "generated/binary.h"
#include "generated/pooling.h"
#include "ops/layers/volumes.h"
#include "ops/movement/take.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

bool is_interpolation(const Description& call) { return call.is(id::kInterpolate); }

Windows checked_windows(const Description& call) {
  Windows windows;
  read_pooling_windows(call, windows);
  return windows;
}

void infer_pooling(Description& call) {
  check_images(call, 2);
  const Windows windows = checked_windows(call);
  call.set_geometry(windows);
  returns_images(call, 2, as_batch(call.inputs[0]).shape[1], windows[0].count, windows[1].count);
}

void infer_with_indices(Description& call) {
  infer_pooling(call);
  call.also_returns(DType::kInt64, call.result.shape);
}

void infer_adaptive(Description& call) {
  check_images(call, 2);
  const auto size = per_axis(call, call.params.as<AdaptivePoolingParams>().output_size, 2, 1);
  returns_images(call, 2, as_batch(call.inputs[0]).shape[1], size[0], size[1]);
}

void infer_largest_backward(Description& call) {
  call.set_geometry(checked_windows(call));
  returns_like_operand(call);
}

// x is not saved, so its memory order is known only from the cotangent's.
void infer_resampling_backward(Description& call) {
  if (call.is(id::kAvgPool2d)) call.set_geometry(checked_windows(call));
  const Dims& shape = call.inputs[0].shape;
  const View& g = call.inputs[1];
  call.returns(g.dtype, shape);
  call.result.strides =
      dense_images(g.dtype, shape, shape.size() == 4 && is_channels_last(g)).strides;
}

// The factor that interpolate was given for an axis, or 0.
double scale_factor(const Description& call, int axis) {
  const FloatsParam factors = call.params.as<InterpolateParams>().scale_factor;
  if (!factors.is_given()) return 0;
  if (axis == 0 && call.inputs[0].rank() == 3) return 1;
  return factors[std::min(axis, factors.size() - 1)];
}

void infer_interpolation(Description& call) {
  const auto p = call.params.as<InterpolateParams>();
  const bool is_nearest = p.mode == "nearest";
  const int spatial = call.inputs[0].rank() - 2;
  if (spatial != 2 && (spatial != 1 || !is_nearest)) {
    call.input_name(0).bad_value("got shape ", call.inputs[0].shape, ", expected [N, C, H, W]",
                                 is_nearest ? " or [N, C, L]" : "");
  }
  const View x = as_batch(call.inputs[0], spatial);
  check_images(call, spatial);
  if (is_nearest && p.align_corners.is_given())
    call.name_of(p.align_corners).bad_value("got a value, expected None with mode 'nearest'");
  if (p.size.is_given() == p.scale_factor.is_given()) {
    call.name_of(p.size).bad_value("got ", p.size.is_given() ? "both" : "neither",
                                   " of size and scale_factor, expected one");
  }
  if (p.size.is_given()) {
    const auto size = per_axis(call, p.size, spatial, 1);
    return returns_images(call, spatial, x.shape[1], size[0], size[1]);
  }
  const Where where = call.name_of(p.scale_factor);
  if (const int count = p.scale_factor.size(); count != 1 && count != spatial)
    where.bad_value("got ", count, " numbers, expected 1", spatial == 2 ? " or 2" : "");
  const auto scaled = [&](int axis) {
    const double size = static_cast<double>(x.shape[2 + axis]) * scale_factor(call, axis);
    if (!(size >= 1 && size <= INT32_MAX)) {
      where.bad_value("got ", scale_factor(call, axis), ", expected a factor that makes 1 to ",
                      INT32_MAX, " of ", x.shape[2 + axis], " pixels");
    }
    return static_cast<int64_t>(size);
  };
  returns_images(call, spatial, x.shape[1], scaled(0), scaled(1));
}

// For means, whose lines are still to be added. Tap number i is pixel i.
AxisMap of_neighbours(int64_t size, int64_t count) {
  require_memory(saturating_multiply(size + count, 64));
  AxisMap map;
  polled_for(0, size, 10, [&](int64_t place) { map.taps.push_back({place, 1}); });
  return map;
}

AxisMap averaging(const Call& call, int axis) {
  const WindowAxis windows = pooling_windows(call)[static_cast<size_t>(axis)];
  const auto p = call.params.as<PoolingParams>();
  AxisMap map = of_neighbours(windows.size, windows.count);
  polled_for(0, windows.count, 50, [&](int64_t window) {
    const Span inside = windows.taps_inside(window);
    map.lines.push_back({windows.place(window, inside.begin), windows.place(window, inside.end)});
    int64_t divisor = p.count_include_pad
                          ? std::min(windows.taps, windows.padded() - window * windows.stride)
                          : inside.size();
    if (p.divisor_override.is_given()) divisor = axis == 0 ? int64_t{p.divisor_override} : 1;
    map.divisors.push_back(static_cast<double>(divisor));
  });
  return map;
}

AxisMap adapting(int64_t size, int64_t count) {
  AxisMap map = of_neighbours(size, count);
  polled_for(0, count, 50, [&](int64_t i) {
    map.lines.push_back(adaptive_window(size, count, i));
    map.divisors.push_back(static_cast<double>(map.lines.back().size()));
  });
  return map;
}

AxisMap interpolating(const Call& call, int axis, int64_t size, int64_t count) {
  const auto ratio = [](int64_t a, int64_t b) {
    return b == 0 ? 0 : static_cast<double>(a) / static_cast<double>(b);
  };
  const double factor = scale_factor(call, axis);
  const double step = factor > 0 ? 1 / factor : ratio(size, count);
  const auto p = call.params.as<InterpolateParams>();
  const bool is_nearest = p.mode == "nearest";
  const bool aligns_corners = p.align_corners;
  AxisMap map;
  require_memory(saturating_multiply(count, 80));
  for (int64_t i = 0; i < count; ++i) {
    const auto index = static_cast<double>(i);
    const int64_t first_tap = std::ssize(map.taps);
    if (count == size) {
      map.taps.push_back({i, 1});
    } else if (is_nearest && count == 2 * size) {
      map.taps.push_back({i / 2, 1});
    } else if (is_nearest) {
      // PyTorch finds the pixel in float32, and trained models depend on which it is.
      const float place = static_cast<float>(i) * static_cast<float>(step);
      map.taps.push_back({std::min(static_cast<int64_t>(place), size - 1), 1});
    } else {
      const double place = aligns_corners ? index * ratio(size - 1, count - 1)
                                          : std::max((index + 0.5) * step - 0.5, 0.0);
      const int64_t first = std::min(static_cast<int64_t>(place), size - 1);
      const double fraction = std::min(place - static_cast<double>(first), 1.0);
      map.taps.push_back({first, 1 - fraction});
      map.taps.push_back({std::min(first + 1, size - 1), fraction});
    }
    map.lines.push_back({first_tap, std::ssize(map.taps)});
  }
  return map;
}

// The windows that hold a pixel are neighbours. Their divisors become the weights.
AxisMap transposed_means(const AxisMap& map, int64_t size) {
  AxisMap result;
  for (const double divisor : map.divisors)
    result.taps.push_back({std::ssize(result.taps), 1 / divisor});
  const auto window = [&](int64_t i) { return map.lines[static_cast<size_t>(i)]; };
  Span own = {0, 0};
  polled_for(0, size, 20, [&](int64_t place) {
    while (own.end < std::ssize(map.lines) && window(own.end).begin <= place) ++own.end;
    while (own.begin < own.end && window(own.begin).end <= place) ++own.begin;
    result.lines.push_back(own);
  });
  return result;
}

AxisMap transposed(const AxisMap& map, int64_t size) {
  if (!map.divisors.empty()) return transposed_means(map, size);
  AxisMap result{std::vector<Span>(static_cast<size_t>(size), {0, 0}), map.taps, {}};
  const auto line_of = [&](const AxisMap::Tap& tap) -> Span& {
    return result.lines[static_cast<size_t>(tap.place)];
  };
  for (const AxisMap::Tap& tap : map.taps) ++line_of(tap).end;
  for (int64_t first = 0; Span& line : result.lines) {
    line.begin = first;
    first += std::exchange(line.end, first);
  }
  for (int64_t line = 0; line < std::ssize(map.lines); ++line) {
    for (const AxisMap::Tap& tap : map.taps_of(line))
      result.taps[static_cast<size_t>(line_of(tap).end++)] = {line, tap.weight};
  }
  return result;
}

template <class T>
void resample(const Resampling& r) {
  const auto& [rows, cols] = r.maps;
  for (int64_t element = 0; element < r.to.size(); ++element) {
    const int64_t col = element % r.to.shape[3];
    const int64_t row = element / r.to.shape[3] % r.to.shape[2];
    const int64_t plane = element / r.to.shape[3] / r.to.shape[2];
    Precise<T> sum = 0;
    for (const AxisMap::Tap& a : rows.taps_of(row)) {
      poll(kReferenceCycles);
      for (const AxisMap::Tap& b : cols.taps_of(col)) {
        const int64_t pixel = (plane * r.from.shape[2] + a.place) * r.from.shape[3] + b.place;
        sum += Precise<T>{a.weight} * b.weight * r.from.at<T>(pixel);
      }
    }
    if (!rows.divisors.empty())
      sum /= rows.divisors[static_cast<size_t>(row)] * cols.divisors[static_cast<size_t>(col)];
    r.to.at<T>(element) = static_cast<T>(sum);
  }
}

// The row-major number of the first largest pixel of a window, or -1 if dilation leaves it none.
template <class T>
int64_t largest_pixel(const View& x, const Windows& windows, int64_t element) {
  const auto& [rows, cols] = windows;
  const int64_t col = element % cols.count;
  const int64_t row = element / cols.count % rows.count;
  const int64_t plane = element / cols.count / rows.count;
  const Span down = rows.taps_inside(row);
  const Span across = cols.taps_inside(col);
  int64_t best = -1;
  for (int64_t i = down.begin; i < down.end; ++i) {
    poll(kReferenceCycles);
    for (int64_t j = across.begin; j < across.end; ++j) {
      const int64_t pixel =
          (plane * rows.size + rows.place(row, i)) * cols.size + cols.place(col, j);
      if (std::isnan(x.at<T>(pixel))) return pixel;
      if (best < 0 || x.at<T>(pixel) > x.at<T>(best)) best = pixel;
    }
  }
  return best;
}

template <class T>
void pool_largest(const Call& call) {
  const View& x = call.inputs[0];
  const Windows windows = pooling_windows(call);
  if (!call.op.is_backward()) {
    for (int64_t element = 0; element < call.result.size(); ++element) {
      const int64_t pixel = largest_pixel<T>(x, windows, element);
      call.result.at<T>(element) = pixel < 0 ? -std::numeric_limits<T>::infinity() : x.at<T>(pixel);
      for (const View& indices : call.later_results)
        indices.as<int64_t>()[element] =
            pixel < 0 ? -1 : pixel % (windows[0].size * windows[1].size);
    }
    return;
  }
  const Buffer<Precise<T>> sums(x.size(), 0);
  for (int64_t element = 0; element < call.cotangent()->size(); ++element) {
    const int64_t pixel = largest_pixel<T>(x, windows, element);
    if (pixel >= 0) sums[pixel] += call.cotangent()->at<T>(element);
  }
  for (int64_t i = 0; i < sums.size(); ++i) call.result.at<T>(i) = static_cast<T>(sums[i]);
}

void largest_reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { pool_largest<T>(call); });
}

void resampling_reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { resample<T>(Resampling(call)); });
}

std::vector<View> composed_largest_backward(const Call& call) {
  const Array indices = std::move(
      apply_all(call.context, id::kMaxPool2dWithIndices, {call.inputs[0]}, call.params)[1]);
  return {sent_to_winners(call, 2, call.inputs[1], indices)};
}

void gradient_with_indices(const Call& call, Gradients& gradients) {
  gradients.of[0] = gradients.indices != nullptr
                        ? sent_to_winners(call, 2, gradients.cotangent, *gradients.indices)
                        : apply(call.context, id::kMaxPool2dBackward,
                                {call.inputs[0], gradients.cotangent}, call.params);
}

// Of the images and their channels.
Independence independence(const Description& call) {
  return {.axes = call.result.rank() == 4 ? 3U : 1U, .inputs = 3};
}

// The backward op is the forward op transposed.
void gradient_of_resampling_backward(const Call& call, Gradients& gradients) {
  gradients.of[1] = apply(call.context, call.op.forward, {gradients.cotangent}, call.params);
}

constexpr Kernel kLargest = {.run = largest_reference, .any_result_strides = true};
constexpr Kernel kResampling = {.run = resampling_reference, .any_result_strides = true};
constexpr Rule kResamplingBackward = {.infer = infer_resampling_backward,
                                      .gradient = gradient_of_resampling_backward,
                                      .reference = kResampling};

constexpr Rule resampling(void (*infer)(Description&)) {
  return {.infer = infer,
          .gradient = gradient_by_backward_ops,
          .gradient_takes_halves = true,
          .reference = kResampling};
}

}  // namespace

Array sent_to_winners(const Call& call, int spatial, const View& cotangent, const View& indices) {
  const Context& context = call.context;
  const View x = with_batch(call.inputs[0], spatial);
  const View g = with_batch(cotangent, spatial);
  const bool is_by_pixel = is_channels_last(g) && x.shape[1] >= 8;
  const auto flat = [&](const View& batch) -> Dims {
    const int64_t pixels = batch.axes(2, batch.rank()).size();
    return is_by_pixel ? Dims{x.shape[0], pixels, x.shape[1]}
                       : Dims{x.shape[0], x.shape[1], pixels};
  };
  const auto lines = [&](const View& batch) {
    return with_shape(context, is_by_pixel ? with_channels_moved_last(batch) : batch, flat(batch));
  };
  const Array winners = lines(with_batch(indices, spatial));
  Array sent = lines(g);
  // A window that dilation leaves no pixel points to the last.
  const bool is_adaptive = call.op.info.attribute_count == 1;
  if (!is_adaptive && product(call.params.as<PoolingParams>().dilation.dims()) > 1) {
    const Array is_empty = apply(context, id::kLess, {winners, scalar(DType::kInt64, 0)});
    sent = apply(context, id::kWhere, {is_empty, scalar(g.dtype, 0), sent});
  }
  Array sums = scattered(context, flat(x), winners, sent, is_by_pixel ? 1 : 2);
  const View shaped = dense_images(g.dtype, x.shape, is_by_pixel);
  const View whole = x.rank() == call.inputs[0].rank() ? shaped : shaped.without_axis(0);
  sums.shape = whole.shape;
  sums.strides = whole.strides;
  if (is_by_pixel || !is_channels_last(g) || whole.rank() != x.rank()) return sums;
  View described = dense_images(g.dtype, x.shape, true);
  described.device = g.device;
  Array ordered = reserve(context, described);
  apply_into(ordered, context, id::kCopy, {sums});
  return ordered;
}

void read_pooling_windows(const Description& call, std::span<WindowAxis> windows) {
  const auto p = call.params.as<PoolingParams>();
  const auto spatial = static_cast<int>(windows.size());
  if (p.divisor_override.is_given() && p.divisor_override == 0)
    call.name_of(p.divisor_override).bad_value("got 0, expected another number or None");
  const Dims taps = for_each_axis(call, p.kernel_size, spatial, 1);
  const Dims stride = p.stride.is_given() ? for_each_axis(call, p.stride, spatial, 1) : taps;
  const Dims dilation =
      p.dilation.is_given() ? for_each_axis(call, p.dilation, spatial, 1) : Dims(spatial, 1);
  for (int i = 0; i < spatial; ++i)
    windows[static_cast<size_t>(i)] = {call.inputs[0].shape.end()[i - spatial], 0, taps[i],
                                       stride[i], dilation[i]};
  read_padding(call, p.padding, spatial, windows);
  for (const WindowAxis& axis : windows) {
    if (std::max(axis.before, axis.after) < axis.extent()) continue;
    call.name_of(p.padding).bad_value("got ", std::max(axis.before, axis.after),
                                      ", expected less than the window's ", axis.extent());
  }
  count_windows(call.name_of(p.kernel_size), p.ceil_mode, windows);
}

Resampling::Resampling(const Call& call) {
  const bool is_derivative = call.op.is_backward();
  const int spatial = is_interpolation(call) ? call.inputs[0].rank() - 2 : 2;
  from = as_batch(is_derivative ? *call.cotangent() : call.inputs[0], spatial);
  to = as_batch(call.result, spatial);
  for (int axis = 0; axis < 2; ++axis) {
    const int64_t size = (is_derivative ? to : from).shape[2 + axis];
    const int64_t count = (is_derivative ? from : to).shape[2 + axis];
    AxisMap& map = maps[static_cast<size_t>(axis)];
    map = is_interpolation(call)    ? interpolating(call, axis, size, count)
          : call.is(id::kAvgPool2d) ? averaging(call, axis)
                                    : adapting(size, count);
    if (is_derivative) map = transposed(map, size);
  }
}

const Rule ops::max_pool2d = {.infer = infer_pooling,
                              .gradient = gradient_by_backward_ops,
                              .gradient_takes_halves = true,
                              .independence = independence,
                              .reference = kLargest};
const Rule ops::avg_pool2d = resampling(infer_pooling);
const Rule ops::adaptive_avg_pool2d = resampling(infer_adaptive);
const Rule ops::interpolate = resampling(infer_interpolation);
const Rule ops::max_pool2d_with_indices = {.infer = infer_with_indices,
                                           .gradient = gradient_with_indices,
                                           .gradient_takes_halves = true,
                                           .reference = kLargest};
const Rule ops::max_pool2d_backward = {.infer = infer_largest_backward,
                                       .composed = composed_largest_backward,
                                       .independence = independence,
                                       .reference = kLargest};
const Rule ops::adaptive_avg_pool2d_backward = kResamplingBackward;
const Rule ops::avg_pool2d_backward = kResamplingBackward;
const Rule ops::interpolate_backward = kResamplingBackward;

}  // namespace ferrule::impl
