// The rules and references of max_pool2d, avg_pool2d and interpolate.
#include "ops/layers/pooling.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "generated/pooling.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

constexpr int kCountIncludePad = 4;  // Of avg_pool2d.
constexpr int kSize = 0;             // Of interpolate.
constexpr int kScaleFactor = 1;
constexpr int kMode = 2;
constexpr int kAlignCorners = 3;

bool is_interpolation(const Call& call) { return call.is(id::kInterpolate); }

void infer_pooling(Call& call) {
  check_images(call, 2);
  const View x = as_batch(call.inputs[0]);
  const auto [rows, cols] = pooling_windows(call);
  returns_images(call, 2, x.shape[1], rows.count, cols.count);
}

void infer_average(Call& call) {
  if (call.has(kDivisorOverride) && call.integer(kDivisorOverride) == 0)
    call.attribute_name(kDivisorOverride).bad_value("got 0, expected another number or None");
  infer_pooling(call);
}

// The factor that interpolate was given for an axis, or 0.
double scale_factor(const Call& call, int axis) {
  if (!call.has(kScaleFactor)) return 0;
  if (axis == 0 && call.inputs[0].rank() == 3) return 1;
  return call.floats(kScaleFactor)[std::min(axis, call.attributes[kScaleFactor].count - 1)];
}

void infer_interpolation(Call& call) {
  const bool is_nearest = call.choice(kMode) == "nearest";
  const int spatial = call.inputs[0].rank() - 2;
  if (spatial != 2 && (spatial != 1 || !is_nearest)) {
    call.input_name(0).bad_value("got shape ", call.inputs[0].shape, ", expected [N, C, H, W]",
                                 is_nearest ? " or [N, C, L]" : "");
  }
  const View x = as_batch(call.inputs[0], spatial);
  check_images(call, spatial);
  if (is_nearest && call.has(kAlignCorners))
    call.attribute_name(kAlignCorners).bad_value("got a value, expected None with mode 'nearest'");
  if (call.has(kSize) == call.has(kScaleFactor)) {
    call.attribute_name(kSize).bad_value("got ", call.has(kSize) ? "both" : "neither",
                                         " of size and scale_factor, expected one");
  }
  if (call.has(kSize)) {
    const auto size = per_axis(call, kSize, spatial, 1);
    return returns_images(call, spatial, x.shape[1], size[0], size[1]);
  }
  const Where where = call.attribute_name(kScaleFactor);
  if (const int count = call.attributes[kScaleFactor].count; count != 1 && count != spatial)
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

AxisMap averaging(const Call& call, int axis) {
  const WindowAxis windows = pooling_windows(call)[static_cast<size_t>(axis)];
  AxisMap map;
  // Each tap is kept twice at most, with the transpose.
  require_memory(saturating_multiply(
      saturating_multiply(windows.count, std::min(windows.taps, windows.size)), 32));
  for (int64_t window = 0; window < windows.count; ++window) {
    const Span inside = windows.taps_inside(window);
    for (int64_t tap = inside.begin; tap < inside.end; ++tap)
      map.taps.push_back({windows.place(window, tap), 1});
    map.starts.push_back(map.taps.size());
    int64_t divisor = call.flag(kCountIncludePad)
                          ? std::min(windows.taps, windows.padded() - window * windows.stride)
                          : inside.size();
    if (call.has(kDivisorOverride)) divisor = axis == 0 ? call.integer(kDivisorOverride) : 1;
    map.divisors.push_back(static_cast<double>(divisor));
  }
  return map;
}

AxisMap interpolating(const Call& call, int axis, int64_t size, int64_t count) {
  const auto ratio = [](int64_t a, int64_t b) {
    return b == 0 ? 0 : static_cast<double>(a) / static_cast<double>(b);
  };
  const double factor = scale_factor(call, axis);
  const double step = factor > 0 ? 1 / factor : ratio(size, count);
  const bool is_nearest = call.choice(kMode) == "nearest";
  const bool aligns_corners = call.has(kAlignCorners) && call.flag(kAlignCorners);
  AxisMap map;
  require_memory(saturating_multiply(count, 80));
  for (int64_t i = 0; i < count; ++i) {
    const auto index = static_cast<double>(i);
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
    map.starts.push_back(map.taps.size());
  }
  return map;
}

// The divisors become part of the weights.
AxisMap transposed(const AxisMap& map, int64_t size) {
  AxisMap result{std::vector<size_t>(static_cast<size_t>(size) + 1), map.taps, {}};
  for (const AxisMap::Tap& tap : map.taps) ++result.starts[static_cast<size_t>(tap.place) + 1];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<size_t> next = result.starts;
  for (int64_t line = 0; line + 1 < std::ssize(map.starts); ++line) {
    const double divisor = map.divisors.empty() ? 1 : map.divisors[static_cast<size_t>(line)];
    for (const AxisMap::Tap& tap : map.taps_of(line))
      result.taps[next[static_cast<size_t>(tap.place)]++] = {line, tap.weight / divisor};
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
  if (call.cotangent == nullptr) {
    for (int64_t element = 0; element < call.result.size(); ++element) {
      const int64_t pixel = largest_pixel<T>(x, windows, element);
      call.result.at<T>(element) = pixel < 0 ? -std::numeric_limits<T>::infinity() : x.at<T>(pixel);
    }
    return;
  }
  const Buffer<Precise<T>> sums(x.size(), 0);
  for (int64_t element = 0; element < call.cotangent->size(); ++element) {
    const int64_t pixel = largest_pixel<T>(x, windows, element);
    if (pixel >= 0) sums[pixel] += call.cotangent->at<T>(element);
  }
  for (int64_t i = 0; i < sums.size(); ++i) call.result.at<T>(i) = static_cast<T>(sums[i]);
}

void largest_reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { pool_largest<T>(call); });
}

void resampling_reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { resample<T>(Resampling(call)); });
}

void largest_gradient(const Call& call, Gradients& gradients) {
  gradients.of[0] = apply_derivative(call, gradients.cotangent, 0, call.inputs[0]);
}

// x is not saved, so its memory order is known only from the cotangent's.
void resampling_gradient(const Call& call, Gradients& gradients) {
  const View& x = call.inputs[0];
  const View& g = gradients.cotangent;
  const View like = dense_images(x.dtype, x.shape, x.rank() == 4 && is_channels_last(g));
  gradients.of[0] = apply_derivative(call, g, 0, like);
}

constexpr Kernel kResampling = {
    .run = resampling_reference, .derivative = resampling_reference, .any_result_strides = true};

}  // namespace

Windows pooling_windows(const Call& call) {
  const bool is_max = call.is(id::kMaxPool2d);
  const View x = as_batch(call.inputs[0]);
  const auto taps = per_axis(call, 0, 2, 1);
  const auto stride = call.has(1) ? per_axis(call, 1, 2, 1) : taps;
  const auto dilation = is_max ? per_axis(call, 3, 2, 1) : std::array<int64_t, 2>{1, 1};
  Windows windows = {WindowAxis{x.shape[2], 0, taps[0], stride[0], dilation[0]},
                     WindowAxis{x.shape[3], 0, taps[1], stride[1], dilation[1]}};
  read_padding(call, 2, 2, windows);
  for (const WindowAxis& axis : windows) {
    if (std::max(axis.before, axis.after) < axis.extent()) continue;
    call.attribute_name(2).bad_value("got ", std::max(axis.before, axis.after),
                                     ", expected less than the window's ", axis.extent());
  }
  count_windows(call.attribute_name(0), call.flag(is_max ? 4 : 3), windows);
  return windows;
}

Resampling::Resampling(const Call& call) {
  const bool is_derivative = call.cotangent != nullptr;
  const int spatial = is_interpolation(call) ? call.inputs[0].rank() - 2 : 2;
  from = as_batch(is_derivative ? *call.cotangent : call.inputs[0], spatial);
  to = as_batch(call.result, spatial);
  for (int axis = 0; axis < 2; ++axis) {
    const int64_t size = (is_derivative ? to : from).shape[2 + axis];
    const int64_t count = (is_derivative ? from : to).shape[2 + axis];
    AxisMap& map = maps[static_cast<size_t>(axis)];
    map = is_interpolation(call) ? interpolating(call, axis, size, count) : averaging(call, axis);
    if (is_derivative) map = transposed(map, size);
  }
}

const Rule ops::max_pool2d = {
    .infer = infer_pooling,
    .gradient = largest_gradient,
    .reference = {
        .run = largest_reference, .derivative = largest_reference, .any_result_strides = true}};
const Rule ops::avg_pool2d = {
    .infer = infer_average, .gradient = resampling_gradient, .reference = kResampling};
const Rule ops::interpolate = {
    .infer = infer_interpolation, .gradient = resampling_gradient, .reference = kResampling};

}  // namespace ferrule::impl
