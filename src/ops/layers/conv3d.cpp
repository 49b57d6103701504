// conv3d is conv2d on each plane of the result, whose image has the channels of all the planes in
// its window. So it has that op's methods, Winograd's among them.
#include "generated/convolution.h"
#include "ops/layers/convolution.h"
#include "ops/layers/volumes.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

using Volume = std::array<WindowAxis, 3>;

Volume checked_windows(const Description& call) {
  const auto p = call.params.as<ConvolutionParams>();
  const Dims stride = for_each_axis(call, p.stride, 3, 1);
  const Dims dilation = for_each_axis(call, p.dilation, 3, 1);
  Volume windows;
  for (int i = 0; i < 3; ++i)
    windows[static_cast<size_t>(i)] = {call.inputs[0].shape.end()[i - 3], 0,
                                       call.inputs[1].shape[2 + i], stride[i], dilation[i]};
  read_padding(call, p.padding, 3, windows);
  count_windows(call.input_name(1), false, windows);
  return windows;
}

void infer(Description& call) {
  check_images(call, 3);
  const int64_t channels = checked_channels(call, 3);
  const Volume windows = checked_windows(call);
  if (!is_valid_shape(
          with_last(with_last(call.inputs[0].shape, windows[0].count), windows[0].taps)))
    call.input_name(1).bad_value("got shape ", call.inputs[1].shape,
                                 ", whose windows have too many planes");
  returns_spatial(call, channels, {windows[0].count, windows[1].count, windows[2].count});
}

// [N, windows, H, W, groups, taps, channels of a group]
Array stacked_planes(const Context& context, const View& x, const WindowAxis& depth,
                     int64_t groups) {
  const Dims& s = x.shape;
  const View planes =
      with_channels_moved_last(x).reshaped({s[0], s[2], s[3], s[4], groups, s[1] / groups}).value();
  Array stack =
      reserve(context, x.dtype, {s[0], depth.count, s[3], s[4], groups, depth.taps, s[1] / groups},
              x.device);
  for (int64_t tap = 0; stack.size() > 0 && tap < depth.taps; ++tap) {
    const View own = stack.slice(5, tap, 1).without_axis(5);
    const Span inside = depth.windows_inside(tap);
    for (const Span outside : {Span{0, inside.begin}, Span{inside.end, depth.count}}) {
      if (outside.size() > 0)
        copy_into(own.slice(1, outside.begin, outside.size()), context, scalar(x.dtype, 0));
    }
    if (inside.size() == 0) continue;
    View read = planes.slice(1, depth.place(inside.begin, tap), inside.size());
    read.strides[1] *= depth.stride;
    copy_into(own.slice(1, inside.begin, inside.size()), context, read);
  }
  return stack;
}

void steps(const Call& call) {
  const Context& context = call.context;
  const auto p = call.params.as<ConvolutionParams>();
  const auto [depth, rows, cols] = checked_windows(call);
  const View x = with_batch(call.inputs[0], 3);
  const View y = with_batch(call.result, 3);
  const int64_t images = x.shape[0] * depth.count;
  const Array stack = reshaped(stacked_planes(context, x, depth, p.groups),
                               {images, rows.size, cols.size, depth.taps * x.shape[1]});
  const Dims& w = call.inputs[1].shape;
  const Array filter = with_shape(context, call.inputs[1].permuted({0, 2, 1, 3, 4}),
                                  {w[0], w[2] * w[1], w[3], w[4]});
  const WindowLists lists(rows, cols);
  const ConvolutionParams params{.stride = lists.stride,
                                 .padding = lists.padding,
                                 .dilation = lists.dilation,
                                 .groups = p.groups,
                                 .activation = p.activation};
  write_as(context, with_channels_moved_last(y), {images, rows.count, cols.count, w[0]},
           [&](const View& out) {
             apply_into(out.permuted({0, 3, 1, 2}), context, id::kConv2d,
                        {stack.permuted({0, 3, 1, 2}), filter, call.inputs[2]}, params);
           });
}

}  // namespace

const Rule ops::conv3d = composite(infer, steps);

}  // namespace ferrule::impl
