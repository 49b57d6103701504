// Convolution, pooling and batch norm. Images keep their order, row-major or channels-last.
#include <cmath>

#include "backends/onednn/parts.h"
#include "backends/vendor/operands.h"
#include "core/plan.h"
#include "generated/norms.h"
#include "generated/pooling.h"
#include "native/layers/layout.h"
#include "native/movement/copy.h"
#include "ops/elementwise/fused.h"
#include "ops/layers/convolution.h"
#include "ops/layers/norms.h"
#include "ops/layers/pooling.h"

namespace ferrule::impl::onednn {
namespace {

using Sought = Convolution::Sought;

// Images without gaps, with a stride even for an axis of one element.
View described(const View& images, bool channels_last) {
  View view = dense_images(images.dtype, images.shape, channels_last);
  view.data = images.data;
  return view;
}

// oneDNN derives the count of windows from the padding, so that must end with the last window.
int64_t reach_past_image(const WindowAxis& axis) {
  return axis.place(axis.count - 1, axis.taps - 1) + 1 - axis.size;
}

Description with_windows(Kind kind, const Windows& windows) {
  Description d{kind};
  for (size_t i = 0; i < 2; ++i) {
    d.taps[i] = windows[i].taps;
    d.stride[i] = windows[i].stride;
    d.gaps[i] = windows[i].dilation - 1;
    d.before[i] = windows[i].before;
    d.after[i] = std::max<int64_t>(reach_past_image(windows[i]), 0);
  }
  return d;
}

// Its kernels are generated code, which grows with these, and count in 32 bits.
std::string why_too_large(const Windows& windows) {
  constexpr int64_t kLargest = 4096;
  for (const WindowAxis& axis : windows) {
    if (std::max({axis.extent(), axis.stride, axis.dilation, axis.before, axis.after}) > kLargest)
      return cat("got a window, stride or padding over ", kLargest);
  }
  return "";
}

bool has_empty_window(const Windows& windows) {
  for (const WindowAxis& axis : windows) {
    for (int64_t window = 0; window < axis.count; ++window) {
      if (axis.taps_inside(window).size() == 0) return true;
    }
  }
  return false;
}

bool is_padded(const Windows& windows) {
  return std::ranges::any_of(windows, [](const WindowAxis& axis) {
    return axis.before > 0 || reach_past_image(axis) > 0;
  });
}

// The filter gradient with the padding as stored zeros, which oneDNN cannot skip.
void convolve_padded(const Call& call, const View& image, const View& filter, const View& cotangent,
                     Windows windows) {
  for (WindowAxis& axis : windows) axis.after = std::max<int64_t>(reach_past_image(axis), 0);
  const auto& [rows, cols] = windows;
  Array padded(dense_images(image.dtype,
                            {image.shape[0], image.shape[1], rows.padded(), cols.padded()}, true));
  if (padded.size() > kLargestTensor)
    fail(FERRULE_DECLINED, call.op.info.name, ": the padded image is too large for oneDNN");
  padded.allocate();
  copy_view(call.context, scalar(image.dtype, 0), padded);
  copy_view(call.context, image,
            padded.slice(2, rows.before, rows.size).slice(3, cols.before, cols.size));
  for (WindowAxis& axis : windows) {
    axis.size = axis.padded();
    axis.before = axis.after = 0;
  }
  execute(call, with_windows(Kind::kFilterGradient, windows), {padded, filter, cotangent});
}

View with_groups(const View& filter, int64_t groups) {
  if (groups == 1) return filter;
  View split = filter.with_new_axis(0);
  split.shape[0] = groups;
  split.shape[1] /= groups;
  split.strides[0] = split.shape[1] * split.strides[1];
  return split;
}

View by_channel(const View& vector) { return vector.with_new_axis(1).with_new_axis(1); }

// What turns oneDNN's average of a window, with the padding counted, into the op's: [rows, cols].
// Absent if they are the same.
Array divisor_corrections(const Call& call, const Windows& windows) {
  const auto& [rows, cols] = windows;
  const auto p = call.params.as<PoolingParams>();
  const bool overhangs = reach_past_image(rows) > rows.after || reach_past_image(cols) > cols.after;
  if (!p.divisor_override.is_given() && !(overhangs && p.count_include_pad))
    return Array(View::absent());
  const auto counted = [](const WindowAxis& axis, int64_t window) {
    return std::min(axis.taps, axis.padded() - window * axis.stride);
  };
  Array factors = Array::dense(DType::kFloat32, {rows.count, cols.count});
  for (int64_t i = 0; i < factors.size(); ++i) {
    const int64_t divisor = p.divisor_override.is_given()
                                ? int64_t{p.divisor_override}
                                : counted(rows, i / cols.count) * counted(cols, i % cols.count);
    factors.as<float>()[i] =
        static_cast<float>(rows.taps * cols.taps) / static_cast<float>(divisor);
  }
  return factors;
}

// Any tensor [N, C, ...] without gaps, in either order, as images of one column.
View as_columns(const View& tensor, bool channels_last) {
  const Dims& shape = tensor.shape;
  return described(View::row_major(tensor.data, tensor.dtype,
                                   {shape[0], shape[1], tensor.size() / shape[0] / shape[1], 1}),
                   channels_last);
}

// oneDNN's float32 mean is wrong by some eps of itself, which matters where it dwarfs the
// deviation.
bool is_off_centre(const View& mean, const View& variance, float epsilon) {
  constexpr float kMostDeviations = 8;
  for (int64_t c = 0; c < mean.size(); ++c) {
    if (std::abs(mean.as<float>()[c]) >
        kMostDeviations * std::sqrt(variance.as<float>()[c] + epsilon))
      return true;
  }
  return false;
}

}  // namespace

// oneDNN skips the padding, where the reference multiplies zeros, which makes NaN of an infinity.
std::string decline_convolution(const Call& call) {
  const Convolution c = Convolution::of(call);
  for (const WindowAxis& axis : c.windows) {
    if (reach_past_image(axis) <= -axis.stride)
      return "argument 'output_padding': got the stride or more, expected less";
  }
  if (std::string reason = why_too_large(c.windows); !reason.empty()) return reason;
  if (c.sought == Sought::kFilter || (c.sought == Sought::kResult && !is_padded(c.windows)))
    return "";
  const bool was_checked =
      call.plan != nullptr && call.plan->backend() == Backend::kOnednn && call.plan->is_constant(1);
  return was_checked ? "" : why_not_ordinary(call.context, c.filter, "weight");
}

void run_convolution(const Call& call) {
  const Context& context = call.context;
  const Convolution c = Convolution::of(call);
  const View& sought = c.sought_tensor();
  const bool sought_is_last = is_channels_last(sought);
  const OrderedResult out(sought, sought_is_last);
  const bool has_bias = c.sought != Sought::kFilter && call.is_given(2);
  if (c.image.size() == 0 || c.filter.size() == 0 || c.result.size() == 0) {
    const Array zero = scalar(out.dtype, 0);
    copy_view(context, has_bias ? by_channel(call.inputs[2]) : zero.values(), out);
  } else {
    std::vector<Array> copies;
    const auto laid_out = [&](const View& tensor) {
      if (&tensor == &sought) return described(out, sought_is_last);
      const bool is_last = is_channels_last(tensor);
      return described(copies.emplace_back(in_order(context, tensor, is_last)), is_last);
    };
    const Kind kind = c.sought == Sought::kResult  ? Kind::kConvolution
                      : c.sought == Sought::kImage ? Kind::kImageGradient
                                                   : Kind::kFilterGradient;
    const Array bias = has_bias ? contiguous(context, call.inputs[2]) : Array();
    const View image = laid_out(c.image);
    const View filter = with_groups(laid_out(c.filter), c.groups);
    const View result = laid_out(c.result);
    execute(
        call, with_windows(kind, c.windows),
        {image, filter, result,
         has_bias && kind == Kind::kConvolution ? View::row_major(bias.data, bias.dtype, bias.shape)
                                                : View::absent()});
    // A special value in the cotangent shows in the gradient, unless its window has no pixel.
    if (kind == Kind::kFilterGradient && is_padded(c.windows) &&
        (has_empty_window(c.windows) || !vendor::is_ordinary(context, out)))
      convolve_padded(call, image, filter, result, c.windows);
    if (has_bias && kind == Kind::kImageGradient)
      combine(call, Kind::kAdd, out, by_channel(bias), out);
  }
  out.deliver(context);
  if (c.sought != Sought::kFilter) activate_result(call, Backend::kNative);
}

std::string decline_pooling(const Call& call) {
  const Windows windows = pooling_windows(call);
  if (std::string reason = why_too_large(windows); !reason.empty()) return reason;
  if (call.result.size() > 0 && has_empty_window(windows))
    return "argument 'dilation': it leaves a window with no pixel";
  if (call.is(id::kMaxPool2d)) return decline_special_values(call);
  return why_too_long(
      std::min(windows[0].taps, windows[0].size) * std::min(windows[1].taps, windows[1].size),
      kLongestChain);
}

void run_pooling(const Call& call) {
  const Context& context = call.context;
  const Windows windows = pooling_windows(call);
  const bool is_max = call.is(id::kMaxPool2d);
  const View result = as_batch(call.result);
  const bool is_last = is_channels_last(result);
  const OrderedResult out(result, is_last);
  Description d = with_windows(is_max ? Kind::kMaxPool : Kind::kAveragePool, windows);
  const auto p = call.params.as<PoolingParams>();
  d.counts_padding = !is_max && (p.count_include_pad || p.divisor_override.is_given());
  const Array corrections = is_max ? Array(View::absent()) : divisor_corrections(call, windows);
  const bool reads_x = is_max || !call.op.is_backward();
  const Array x =
      reads_x ? in_order(context, as_batch(call.inputs[0]), is_last) : Array(out.values());
  if (!call.op.is_backward()) {
    execute(call, d, {described(x, is_last), described(out, is_last)});
    if (!corrections.is_absent()) combine(call, Kind::kMultiply, out, corrections, out);
  } else {
    Array g = in_order(context, as_batch(*call.cotangent()), is_last);
    if (!corrections.is_absent()) {
      Array corrected(dense_images(g.dtype, g.shape, is_last));
      corrected.allocate();
      combine(call, Kind::kMultiply, g, corrections, corrected);
      g = std::move(corrected);
    }
    d.kind = is_max ? Kind::kMaxPoolGradient : Kind::kAveragePoolGradient;
    execute(call, d, {described(x, is_last), described(g, is_last), described(out, is_last)});
  }
  out.deliver(context);
}

void run_batch_norm(const Call& call) {
  const Context& context = call.context;
  const DType dtype = call.result.dtype;
  const bool is_gradient = call.is(id::kBatchNormGradient);
  if (call.inputs[0].size() == 0) {
    for (const Array& vector : call.later_results)
      copy_view(context, scalar(dtype, is_gradient ? 0 : NAN), vector);
    return;
  }
  const int64_t channels = call.result.shape[1];
  const bool is_last = call.result.rank() == 2 || is_channels_last(call.result);
  const OrderedResult out(call.result, is_last);
  const View y = as_columns(out, is_last);
  const auto vector = [&](const View& numbers) {
    return View::row_major(numbers.data, dtype, {channels});
  };
  const auto parameter = [&](int input, double otherwise) {
    return vector_or(context, call.inputs[input], dtype, channels, otherwise);
  };
  const Array given = in_order(context, call.inputs[0], is_last);
  Array x(as_columns(given, is_last));
  const Array weight = parameter(1, 1);
  const Array bias =
      is_gradient ? vector_or(context, View::absent(), dtype, channels, 0) : parameter(2, 0);
  Description d{call.is(id::kBatchNormInference) ? Kind::kBatchNormInference : Kind::kBatchNorm};
  d.epsilon = static_cast<float>(call.params.as<NormParams>().eps);
  const bool has_statistics = call.inputs.size() > 4 && call.is_given(4);
  const Array mean = has_statistics ? parameter(3, 0) : Array::dense(dtype, {channels});
  const Array variance = has_statistics ? parameter(4, 0) : Array::dense(dtype, {channels});
  const auto normalise = [&](const View& centre) {
    execute(call, d, {x, vector(weight), vector(centre), vector(variance), y, vector(bias)});
  };
  if (!is_gradient || !has_statistics) normalise(mean);
  Array rest(mean.values());  // The mean of x.
  if (!has_statistics && is_off_centre(mean, variance, d.epsilon)) {
    Array centred(y);
    centred.allocate();
    combine(call, Kind::kSubtract, x, by_channel(mean), centred);
    x = std::move(centred);
    normalise(rest = Array::like(mean));
    for (int64_t c = 0; c < channels; ++c)
      mean.as<float>()[c] += std::isfinite(rest.as<float>()[c]) ? rest.as<float>()[c] : 0;
  }
  if (is_gradient) {
    const Array g = in_order(context, call.inputs[2], is_last);
    d.kind = Kind::kBatchNormGradient;
    execute(call, d,
            {x, vector(weight), vector(rest), vector(variance), as_columns(g, is_last), y,
             vector(call.later_results[0]), vector(call.later_results[1])});
  } else if (!has_statistics) {
    copy_view(context, mean, call.later_results[0]);
    copy_view(context, variance, call.later_results[1]);
  }
  out.deliver(context);
  if (has_statistics) return;
  ExtremeSets extremes(call);
  for (int64_t c = 0; c < channels; ++c) {
    // Its gradient multiplies by the inverse of the variance.
    const float spread = variance.as<float>()[c] + d.epsilon;
    if (!(spread > 0x1p-60F && spread < 0x1p60F)) extremes.take(c);
  }
  extremes.finish();
}

}  // namespace ferrule::impl::onednn
