// The rules and the reference of the convolutions.
#include "ops/layers/convolution.h"

#include "core/halves.h"
#include "generated/conversion.h"
#include "generated/convolution.h"
#include "generated/reductions.h"
#include "ops/elementwise/fused.h"
#include "ops/layers/volumes.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

int spatial_axes(const Description& call) {
  return call.is(id::kConv1d) || call.is(id::kConvTranspose1d) ? 1 : 2;
}
bool transposes(const Description& call) {
  return call.is(id::kConvTranspose1d) || call.is(id::kConvTranspose2d);
}

Windows checked_windows(const Description& call) {
  const int spatial = spatial_axes(call);
  const bool is_transposed = transposes(call);
  const View x = as_batch(call.inputs[0], spatial);
  const View weight = as_batch(call.inputs[1], spatial);
  const auto p = call.params.as<ConvolutionParams>();
  const auto stride = per_axis(call, p.stride, spatial, 1);
  const auto dilation = per_axis(call, p.dilation, spatial, 1);
  Windows windows;
  for (size_t i = 0; i < 2; ++i) {
    const int axis = 2 + static_cast<int>(i);
    windows[i] = {x.shape[axis], x.shape[axis], weight.shape[axis], stride[i], dilation[i]};
  }
  read_padding(call, p.padding, spatial, windows);
  if (call.is(id::kConv2dFilterGradient)) {
    windows[0].count = call.inputs[2].shape[2];
    windows[1].count = call.inputs[2].shape[3];
  } else if (!is_transposed) {
    count_windows(call.input_name(1), false, windows);
  }
  for (size_t i = 0; is_transposed && i < 2; ++i) {
    WindowAxis& axis = windows[i];
    const int64_t extra = per_axis(call, p.output_padding, spatial, 0)[i];
    if (extra >= std::max(axis.stride, axis.dilation)) {
      call.name_of(p.output_padding)
          .bad_value("got ", extra, ", expected less than the stride, ", axis.stride,
                     ", or the dilation, ", axis.dilation);
    }
    const int64_t full = saturating_add(
        saturating_add(saturating_multiply(axis.count - 1, axis.stride), axis.extent()), extra);
    axis.size = full - axis.before - axis.after;
    if (axis.size < 1) {
      call.name_of(p.padding).bad_value("got ", axis.before, " and ", axis.after,
                                        ", expected less than ", full, " together");
    }
  }
  return windows;
}

void infer(Description& call) {
  check_images(call, spatial_axes(call));
  const int64_t channels = checked_channels(call, spatial_axes(call));
  const Windows windows = checked_windows(call);
  call.set_geometry(windows);
  const auto& [rows, cols] = windows;
  const auto extent = transposes(call) ? &WindowAxis::size : &WindowAxis::count;
  returns_images(call, spatial_axes(call), channels, rows.*extent, cols.*extent);
}

void infer_filter_gradient(Description& call) {
  call.set_geometry(checked_windows(call));
  call.returns(call.inputs[0].dtype, call.inputs[1].shape);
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

// The three products of a convolution's windows, each of which is the derivative of the other two.
class Products {
 public:
  Products(const Context& context, const Convolution& c)
      : context_(context),
        rows_(c.windows[0]),
        cols_(c.windows[1]),
        lists_(rows_, cols_),
        extra_{rest(rows_), rest(cols_)},
        params_{.stride = lists_.stride,
                .padding = lists_.padding,
                .dilation = lists_.dilation,
                .groups = c.groups} {}

  void write_result(const View& out, const View& image, const View& filter) const {
    if (extra_[0] < rows_.stride && extra_[1] < cols_.stride)
      return apply_into(out, context_, id::kConv2d, {image, filter}, params_);
    // The output padding has room for more windows.
    const Array all = apply(context_, id::kConv2d, {image, filter}, params_);
    apply_into(out, for_side_step(context_), id::kCopy,
               {all.slice(2, 0, rows_.count).slice(3, 0, cols_.count)});
  }

  void write_image(const View& out, const View& result, const View& filter) const {
    ConvolutionParams params = params_;
    params.output_padding = extra_;
    apply_into(out, context_, id::kConvTranspose2d, {result, filter}, params);
  }

  void write_filter(const View& out, const View& image, const View& result) const {
    View shape = out;
    shape.data = nullptr;  // Or the result would seem to overlap an input.
    apply_into(out, context_, id::kConv2dFilterGradient, {image, shape, result}, params_);
  }

 private:
  // What is left of the padded image after the last window.
  static int64_t rest(const WindowAxis& axis) {
    return axis.padded() - axis.extent() - (axis.count - 1) * axis.stride;
  }

  const Context& context_;
  WindowAxis rows_;
  WindowAxis cols_;
  WindowLists lists_;
  Dims extra_;
  ConvolutionParams params_;
};

// Makes the gradient of an input, and returns it as a batch to be written.
View room_for(const Call& call, Gradients& gradients, int input) {
  const View& model = call.inputs[input];
  Array& room = gradients.of[static_cast<size_t>(input)];
  room = images_like(call.context, model, model, spatial_axes(call));
  return as_batch(room, spatial_axes(call));
}

void gradient(const Call& call, Gradients& gradients) {
  const Convolution c = Convolution::of(call);
  const Products products(call.context, c);
  const Array cotangent = before_activation(call, gradients);
  const View g = as_batch(cotangent, spatial_axes(call));
  const bool is_transposed = c.sought == Sought::kImage;
  if (gradients.wanted[0]) {
    const View dx = room_for(call, gradients, 0);
    is_transposed ? products.write_result(dx, g, c.filter) : products.write_image(dx, g, c.filter);
  }
  if (gradients.wanted[1]) {
    products.write_filter(room_for(call, gradients, 1), is_transposed ? g : c.image,
                          is_transposed ? c.result : g);
  }
  if (gradients.wanted[2])
    gradients.of[2] = apply(call.context, id::kSum, {g}, ReductionParams{.axis = Dims{0, 2, 3}});
}

void gradient_of_filter_gradient(const Call& call, Gradients& gradients) {
  const Convolution c = Convolution::of(call);
  const Products products(call.context, c);
  if (gradients.wanted[0])
    products.write_image(room_for(call, gradients, 0), c.result, gradients.cotangent);
  if (gradients.wanted[2])
    products.write_result(room_for(call, gradients, 2), c.image, gradients.cotangent);
}

// Each part of the batch prepares the filter anew.
Independence independence(const Description& call) {
  const bool has_batch = call.result.rank() == spatial_axes(call) + 2;
  return {.axes = has_batch ? 1U : 0U, .fewest_elements = 32 * call.inputs[1].size()};
}

constexpr Kernel kReference = {.run = reference, .any_result_strides = true};
constexpr Rule kConvolution = {
    .infer = infer, .gradient = gradient, .independence = independence, .reference = kReference};

}  // namespace

int64_t checked_channels(const Description& call, int spatial) {
  const Dims& weight = call.inputs[1].shape;
  if (weight.size() != spatial + 2 || std::count(weight.begin() + 2, weight.end(), 0) > 0) {
    call.input_name(1).bad_value("got shape ", weight, ", expected ", spatial + 2,
                                 " axes and a window that is not empty");
  }
  const int64_t channels = call.inputs[0].shape.end()[-1 - spatial];
  const IntParam given = call.params.as<ConvolutionParams>().groups;
  const int64_t groups = given;
  if (groups < 1 || channels % groups != 0 || weight[0] % groups != 0) {
    call.name_of(given).bad_value("got ", groups, ", expected a divisor of the ", channels,
                                  " channels of x and of the first axis of weight ", weight);
  }
  const bool is_transposed = transposes(call);
  if (is_transposed ? weight[0] != channels : weight[1] != channels / groups) {
    call.input_name(1).bad_value("got shape ", weight, ", expected ",
                                 is_transposed ? channels : channels / groups, " along axis ",
                                 is_transposed ? 0 : 1, " to match x ", call.inputs[0].shape,
                                 " with groups=", groups);
  }
  const int64_t made = is_transposed ? saturating_multiply(weight[1], groups) : weight[0];
  if (call.is_given(2) && call.inputs[2].shape != Dims{made}) {
    call.input_name(2).bad_value("got shape ", call.inputs[2].shape, ", expected [", made,
                                 "] to match weight ", weight);
  }
  return made;
}

Convolution Convolution::of(const Call& call) {
  const auto windows = call.geometry_as<Windows>();
  const int64_t groups = call.params.as<ConvolutionParams>().groups;
  const View x = as_batch(call.inputs[0], spatial_axes(call));
  const View weight = as_batch(call.inputs[1], spatial_axes(call));
  const View out = as_batch(call.result, spatial_axes(call));
  if (transposes(call)) return {Sought::kImage, windows, groups, out, weight, x};
  if (call.is(id::kConv2dFilterGradient))
    return {Sought::kFilter, windows, groups, x, out, call.inputs[2]};
  return {Sought::kResult, windows, groups, x, weight, out};
}

const Rule ops::conv1d = kConvolution;
const Rule ops::conv2d = kConvolution;
const Rule ops::conv_transpose1d = kConvolution;
const Rule ops::conv_transpose2d = kConvolution;
const Rule ops::conv2d_filter_gradient = {.infer = infer_filter_gradient,
                                          .gradient = gradient_of_filter_gradient,
                                          .reference = kReference};

}  // namespace ferrule::impl
