// What the ops on images share: the order of their axes in memory, and windows that slide over
// them.
#pragma once

#include <array>

#include "core/call.h"

namespace ferrule::impl {

// A tensor [N, C, ...] as [N, ..., C].
View with_channels_moved_last(const View& images);

// Whether the channels are the innermost axis in memory. Axes of one element count too, so that the
// order survives a layer of one channel.
bool is_channels_last(const View& images);

// Describes a tensor without gaps, row-major or channels-last.
View dense_images(DType dtype, const Dims& shape, bool channels_last);

// A tensor of images with `spatial` axes (1 or 2), with or without a batch, as [N, C, H, W].
View as_batch(const View& images, int spatial = 2);

// Fails unless the call's first input is such a tensor, or one with 3 axes, and has pixels.
void check_images(const Description& call, int spatial);

// Describes a result with the axes and the memory order of the first input.
void returns_images(Description& call, int spatial, int64_t channels, int64_t rows, int64_t cols);

// Uninitialised, with the shape of `input` and the memory order of `model`.
Array images_like(const Context& context, const View& input, const View& model, int spatial);

// A half-open range.
struct Span {
  int64_t begin;
  int64_t end;

  int64_t size() const { return std::max<int64_t>(end - begin, 0); }
};

// How windows slide along one axis.
struct WindowAxis {
  int64_t size = 1;   // Of the image.
  int64_t count = 1;  // Of windows.
  int64_t taps = 1;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t before = 0;  // The padding.
  int64_t after = 0;

  int64_t extent() const { return saturating_add(saturating_multiply(taps - 1, dilation), 1); }
  int64_t padded() const { return size + before + after; }
  // Outside [0, size), it is in the padding.
  int64_t place(int64_t window, int64_t tap) const {
    return window * stride + tap * dilation - before;
  }
  bool is_inside(int64_t at) const { return at >= 0 && at < size; }
  // The taps of a window that lie in the image.
  Span taps_inside(int64_t window) const { return steps_inside(place(window, 0), dilation, taps); }
  // The windows whose tap lies in the image.
  Span windows_inside(int64_t tap) const { return steps_inside(place(0, tap), stride, count); }
  // The windows that reach, or reach across, any of these places.
  Span windows_over(Span places) const;

 private:
  Span steps_inside(int64_t first, int64_t step, int64_t most) const {
    const int64_t begin = first >= 0 ? 0 : std::min(divide_up(-first, step), most);
    if (first + (most - 1) * step < size) return {begin, most};
    return {begin, std::max(first < size ? divide_up(size - first, step) : 0, begin)};
  }
};

using Windows = std::array<WindowAxis, 2>;  // Down the rows, and along them.

// An attribute of one number, or of one for each spatial axis, as the numbers of the two. Each must
// be `least` or more, which an axis that is not there gets.
std::array<int64_t, 2> per_axis(const Description& call, const IntsParam& given, int spatial,
                                int64_t least);

// The same for any number of axes, and only for those.
Dims for_each_axis(const Description& call, const IntsParam& given, int spatial, int64_t least);

// Sets the padding of the last axes, once the taps, strides and dilations are known.
void read_padding(const Description& call, const IntsParam& given, int spatial,
                  std::span<WindowAxis> windows);

// Sets the count of windows; fails, naming `where`, if not even one fits.
void count_windows(const Where& where, bool ceil_mode, std::span<WindowAxis> windows);

}  // namespace ferrule::impl
