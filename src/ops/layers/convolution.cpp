// The rules and the reference of the convolutions.
#include "ops/layers/convolution.h"

#include "generated/conversion.h"
#include "generated/convolution.h"
#include "generated/reductions.h"
#include "ops/elementwise/fused.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

constexpr int kStride = 0;
constexpr int kPadding = 1;
constexpr int kOutputPadding = 2;
constexpr int kGroups = 3;

int spatial_axes(const Call& call) { return call.is(id::kConv1d) ? 1 : 2; }

Windows checked_windows(const Call& call) {
  const int spatial = spatial_axes(call);
  const bool is_transposed = call.is(id::kConvTranspose2d);
  const View x = as_batch(call.inputs[0], spatial);
  const View weight = as_batch(call.inputs[1], spatial);
  const auto stride = per_axis(call, kStride, spatial, 1);
  const auto dilation = per_axis(call, is_transposed ? 4 : 2, spatial, 1);
  Windows windows;
  for (size_t i = 0; i < 2; ++i) {
    const int axis = 2 + static_cast<int>(i);
    windows[i] = {x.shape[axis], x.shape[axis], weight.shape[axis], stride[i], dilation[i]};
  }
  read_padding(call, kPadding, spatial, windows);
  if (call.is(id::kConv2dFilterGradient)) {
    windows[0].count = call.inputs[2].shape[2];
    windows[1].count = call.inputs[2].shape[3];
  } else if (!is_transposed) {
    count_windows(call.input_name(1), false, windows);
  }
  for (size_t i = 0; is_transposed && i < 2; ++i) {
    WindowAxis& axis = windows[i];
    const int64_t extra = per_axis(call, kOutputPadding, 2, 0)[i];
    if (extra >= std::max(axis.stride, axis.dilation)) {
      call.attribute_name(kOutputPadding)
          .bad_value("got ", extra, ", expected less than the stride, ", axis.stride,
                     ", or the dilation, ", axis.dilation);
    }
    const int64_t full = saturating_add(
        saturating_add(saturating_multiply(axis.count - 1, axis.stride), axis.extent()), extra);
    axis.size = full - axis.before - axis.after;
    if (axis.size < 1) {
      call.attribute_name(kPadding).bad_value("got ", axis.before, " and ", axis.after,
                                              ", expected less than ", full, " together");
    }
  }
  return windows;
}

// Returns the result's.
int64_t checked_channels(const Call& call) {
  const int spatial = spatial_axes(call);
  const Dims& weight = call.inputs[1].shape;
  if (weight.size() != spatial + 2 || weight[2] == 0 || weight.back() == 0) {
    call.input_name(1).bad_value("got shape ", weight, ", expected ", spatial + 2,
                                 " axes and a window that is not empty");
  }
  const int64_t channels = as_batch(call.inputs[0], spatial).shape[1];
  const int64_t groups = call.integer(kGroups);
  if (groups < 1 || channels % groups != 0 || weight[0] % groups != 0) {
    call.attribute_name(kGroups).bad_value("got ", groups, ", expected a divisor of the ", channels,
                                           " channels of x and of the first axis of weight ",
                                           weight);
  }
  const bool is_transposed = call.is(id::kConvTranspose2d);
  if (is_transposed ? weight[0] != channels : weight[1] != channels / groups) {
    call.input_name(1).bad_value("got shape ", weight, ", expected ",
                                 is_transposed ? channels : channels / groups, " along axis ",
                                 is_transposed ? 0 : 1, " to match x ", call.inputs[0].shape,
                                 " with groups=", groups);
  }
  return is_transposed ? saturating_multiply(weight[1], groups) : weight[0];
}

void infer(Call& call) {
  check_images(call, spatial_axes(call));
  const int64_t channels = checked_channels(call);
  if (call.is_given(2) && call.inputs[2].shape != Dims{channels}) {
    call.input_name(2).bad_value("got shape ", call.inputs[2].shape, ", expected [", channels,
                                 "] to match weight ", call.inputs[1].shape);
  }
  const auto [rows, cols] = checked_windows(call);
  const auto extent = call.is(id::kConvTranspose2d) ? &WindowAxis::size : &WindowAxis::count;
  returns_images(call, spatial_axes(call), channels, rows.*extent, cols.*extent);
}

// Calls term(pixel, tap, element) with the row-major numbers of the three factors of each product.
// The pixel is -1 in the padding.
template <class Term>
void for_each_term(const Convolution& c, const Term& term) {
  const auto& [rows, cols] = c.windows;
  for (int64_t element = 0, count = c.result.size(); element < count; ++element) {
    const int64_t plane = element / (rows.count * cols.count);
    const int64_t filter = plane % c.filter.shape[0];
    const int64_t first = plane / c.filter.shape[0] * c.image.shape[1] +
                          filter / c.group_filters() * c.group_channels();
    int64_t tap = filter * c.group_channels() * rows.taps * cols.taps;
    const int64_t top = rows.place(element / cols.count % rows.count, 0);
    const int64_t left = cols.place(element % cols.count, 0);
    for (int64_t channel = first; channel < first + c.group_channels(); ++channel) {
      for (int64_t i = 0; i < rows.taps; ++i) {
        poll(kReferenceCycles * static_cast<double>(cols.taps));
        for (int64_t j = 0; j < cols.taps; ++j) {
          const int64_t row = top + i * rows.dilation;
          const int64_t col = left + j * cols.dilation;
          const bool is_inside = rows.is_inside(row) && cols.is_inside(col);
          term(is_inside ? (channel * rows.size + row) * cols.size + col : -1, tap++, element);
        }
      }
    }
  }
}

// Padding is zeros that get multiplied, so an infinite weight makes NaN of them.
template <class T>
void convolve(const Call& call) {
  const Convolution c = Convolution::of(call);
  // Row-major copies of the two that are given, and zeros to add to.
  const auto numbers = [&](const View& tensor) {
    Buffer<Precise<T>> copy(tensor.size(), 0);
    for (int64_t i = 0; &tensor != &c.sought_tensor() && i < copy.size(); ++i)
      copy[i] = tensor.at<T>(i);
    return copy;
  };
  const auto x = numbers(c.image);
  const auto w = numbers(c.filter);
  const auto y = numbers(c.result);
  for_each_term(c, [&](int64_t pixel, int64_t tap, int64_t element) {
    if (c.sought == Sought::kResult) y[element] += (pixel < 0 ? 0 : x[pixel]) * w[tap];
    if (c.sought == Sought::kFilter) w[tap] += (pixel < 0 ? 0 : x[pixel]) * y[element];
    if (c.sought == Sought::kImage && pixel >= 0) x[pixel] += w[tap] * y[element];
  });
  const View& out = c.sought_tensor();
  const auto& sums = c.sought == Sought::kResult ? y : c.sought == Sought::kImage ? x : w;
  const bool has_bias = c.sought != Sought::kFilter && call.is_given(2);
  for (int64_t i = 0; i < sums.size(); ++i) {
    const int64_t channel = i / (out.shape[2] * out.shape[3]) % out.shape[1];
    out.at<T>(i) = static_cast<T>(sums[i] + (has_bias ? call.inputs[2].at<T>(channel) : 0));
  }
  if (c.sought != Sought::kFilter) activate_result(call, Backend::kReference);
}

void reference(const Call& call) {
  with_float_type(call.result.dtype, [&]<class T>(T) { convolve<T>(call); });
}

void gradient(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const int spatial = spatial_axes(call);
  const Convolution c = Convolution::of(call);
  const auto& [rows, cols] = c.windows;
  const Dims stride = {rows.stride, cols.stride};
  const Dims padding = {rows.before, rows.after, cols.before, cols.after};
  const Dims dilation = {rows.dilation, cols.dilation};
  const Attributes sliding = {attribute(stride), attribute(padding), attribute(dilation),
                              attribute(c.groups)};
  const Array cotangent = before_activation(call, gradients);
  const View g = as_batch(cotangent, spatial);
  const bool is_transposed = c.sought == Sought::kImage;
  if (gradients.wanted[0]) {
    gradients.of[0] = images_like(call.inputs[0], call.inputs[0], spatial);
    const View dx = as_batch(gradients.of[0], spatial);
    // What is left of the padded image after the last window.
    const auto rest = [](const WindowAxis& axis) {
      return axis.padded() - axis.extent() - (axis.count - 1) * axis.stride;
    };
    const Dims extra = {rest(rows), rest(cols)};
    if (!is_transposed) {
      apply_into(dx, context, id::kConvTranspose2d, {g, c.filter},
                 {attribute(stride), attribute(padding), attribute(extra), attribute(c.groups),
                  attribute(dilation)});
    } else if (extra[0] < rows.stride && extra[1] < cols.stride) {
      apply_into(dx, context, id::kConv2d, {g, c.filter}, sliding);
    } else {  // The output padding has room for more windows.
      const Array all = apply(context, id::kConv2d, {g, c.filter}, sliding);
      apply_into(dx, for_side_step(context), id::kCopy,
                 {all.slice(2, 0, rows.count).slice(3, 0, cols.count)});
    }
  }
  if (gradients.wanted[1]) {
    gradients.of[1] = images_like(call.inputs[1], call.inputs[1], spatial);
    apply_into(as_batch(gradients.of[1], spatial), context, id::kConv2dFilterGradient,
               {is_transposed ? g : c.image, c.filter, is_transposed ? c.result : g}, sliding);
  }
  if (gradients.wanted[2])
    gradients.of[2] = apply(context, id::kSum, {g}, {attribute(Dims{0, 2, 3})});
}

constexpr Kernel kReference = {.run = reference, .any_result_strides = true};
constexpr Rule kConvolution = {.infer = infer, .gradient = gradient, .reference = kReference};

}  // namespace

Convolution Convolution::of(const Call& call) {
  const Windows windows = checked_windows(call);
  const int64_t groups = call.integer(kGroups);
  const View x = as_batch(call.inputs[0], spatial_axes(call));
  const View weight = as_batch(call.inputs[1], spatial_axes(call));
  const View out = as_batch(call.result, spatial_axes(call));
  if (call.is(id::kConvTranspose2d)) return {Sought::kImage, windows, groups, out, weight, x};
  if (call.is(id::kConv2dFilterGradient))
    return {Sought::kFilter, windows, groups, x, out, call.inputs[2]};
  return {Sought::kResult, windows, groups, x, weight, out};
}

const Rule ops::conv1d = kConvolution;
const Rule ops::conv2d = kConvolution;
const Rule ops::conv_transpose2d = kConvolution;
const Rule ops::conv2d_filter_gradient = {
    .infer = [](Call& call) { call.returns(call.inputs[0].dtype, call.inputs[1].shape); },
    .reference = kReference};

}  // namespace ferrule::impl
