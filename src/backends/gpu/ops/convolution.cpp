// The three convolutions as products whose left operand is a view of windows: nothing is unfolded
// in memory. The batch of each product is the groups.
#include "ops/layers/convolution.h"

#include <numeric>

#include "backends/gpu/ops/offers.h"
#include "backends/gpu/ops/product.h"
#include "generated/convolution.h"
#include "ops/elementwise/fused.h"

namespace ferrule::impl::gpu {
namespace {

// `count` steps of `step` along an axis of a tensor.
struct Along {
  int axis;
  int64_t count;
  int64_t step = 1;
};

View arranged(const View& tensor, std::initializer_list<Along> axes) {
  View view = tensor.axes(0, 0);
  for (const Along& along : axes) {
    view.shape.push_back(along.count);
    view.strides.push_back(along.count > 1 ? along.step * tensor.strides[along.axis] : 0);
  }
  return view;
}

View bias_of(const Call& call, int64_t groups) {
  if (!call.is_given(2)) return View::absent();
  const int64_t each = call.inputs[2].size() / groups;
  return arranged(call.inputs[2], {{0, groups, each}, {0, each}});
}

Product on_windows(const View& images, int64_t top, int64_t side) {
  Product product{.left = {}, .right = {}, .result = {}, .batch_rank = 1, .is_windowed = true};
  product.image = images.axes(2, 4);
  product.top = top;
  product.side = side;
  return product;
}

void convolve(const Call& call, const Convolution& c) {
  const auto& [rows, cols] = c.windows;
  const int64_t channels = c.group_channels();
  const int64_t filters = c.group_filters();
  const Along groups_in{1, c.groups, channels};
  const Along images{0, c.image.shape[0]};
  const Along down{2, rows.count, rows.stride};
  const Along across{3, cols.count, cols.stride};
  const Along taps_down{2, rows.taps, rows.dilation};
  const Along taps_across{3, cols.taps, cols.dilation};
  const View filter = arranged(
      c.filter,
      {{0, c.groups, filters}, {1, channels}, {2, rows.taps}, {3, cols.taps}, {0, filters}});
  const View result = arranged(
      c.result, {{1, c.groups, filters}, images, {2, rows.count}, {3, cols.count}, {1, filters}});
  Product product = on_windows(c.image, -rows.before, -cols.before);
  product.by_m = {rows.stride, cols.stride};
  product.by_k = {rows.dilation, cols.dilation};
  if (c.sought == Convolution::Sought::kResult) {
    product.left =
        arranged(c.image, {groups_in, images, down, across, {1, channels}, taps_down, taps_across});
    product.right = filter;
    product.result = result;
    product.bias = bias_of(call, c.groups);
  } else {
    product.left =
        arranged(c.image, {groups_in, {1, channels}, taps_down, taps_across, images, down, across});
    product.right = result;
    product.result = filter;
    std::swap(product.by_m, product.by_k);
  }
  product.run();
}

// The places of an image's axis that lie a stride apart, from `first`, get the same taps, which are
// evenly spaced too.
struct Phase {
  Phase(const WindowAxis& axis, int64_t first)
      : places(divide_up(axis.size - first, axis.stride)),
        tap_step(axis.stride / std::gcd(axis.stride, axis.dilation)),
        window_step(-axis.dilation / std::gcd(axis.stride, axis.dilation)) {
    for (int64_t tap = 0; tap < std::min(axis.taps, tap_step); ++tap) {
      const int64_t reach = first + axis.before - tap * axis.dilation;
      if (reach % axis.stride != 0) continue;
      first_tap = tap;
      taps = divide_up(axis.taps - tap, tap_step);
      first_window = reach / axis.stride;
    }
  }

  int64_t places;
  int64_t tap_step;
  int64_t window_step;  // From one of its taps to the next.
  int64_t taps = 0;
  int64_t first_tap = 0;
  int64_t first_window = 0;
};

// A product for each pair of phases, so that no zero between the windows is multiplied.
void spread_back(const Call& call, const Convolution& c) {
  const auto& [rows, cols] = c.windows;
  const int64_t channels = c.group_channels();
  const int64_t filters = c.group_filters();
  const Along images{0, c.image.shape[0]};
  for (int64_t row = 0; row < std::min(rows.stride, rows.size); ++row) {
    for (int64_t col = 0; col < std::min(cols.stride, cols.size); ++col) {
      const Phase y(rows, row);
      const Phase x(cols, col);
      Product product = on_windows(c.result, y.first_window, x.first_window);
      product.left = arranged(c.result, {{1, c.groups, filters},
                                         images,
                                         {2, y.places},
                                         {3, x.places},
                                         {1, filters},
                                         {2, y.taps, y.window_step},
                                         {3, x.taps, x.window_step}});
      product.right = arranged(c.filter.slice(2, y.first_tap, 1).slice(3, x.first_tap, 1),
                               {{0, c.groups, filters},
                                {0, filters},
                                {2, y.taps, y.tap_step},
                                {3, x.taps, x.tap_step},
                                {1, channels}});
      product.result =
          arranged(c.image.slice(2, row, 1).slice(3, col, 1), {{1, c.groups, channels},
                                                               images,
                                                               {2, y.places, rows.stride},
                                                               {3, x.places, cols.stride},
                                                               {1, channels}});
      product.bias = bias_of(call, c.groups);
      product.by_m = {1, 1};
      product.by_k = {y.window_step, x.window_step};
      product.skips_padding = true;
      product.run();
    }
  }
}

void run(const Call& call) {
  const Convolution c = Convolution::of(call);
  c.sought == Convolution::Sought::kImage ? spread_back(call, c) : convolve(call, c);
  if (c.sought != Convolution::Sought::kFilter) activate_result(call, Backend::kNative);
}

constexpr Kernel kKernel = kernel(run, kStrides);

constexpr Offer kOffers[] = {{&ops::conv1d, &kKernel},
                             {&ops::conv2d, &kKernel},
                             {&ops::conv_transpose1d, &kKernel},
                             {&ops::conv_transpose2d, &kKernel},
                             {&ops::conv2d_filter_gradient, &kKernel}};

}  // namespace

std::span<const Offer> convolution_offers() { return kOffers; }

}  // namespace ferrule::impl::gpu
