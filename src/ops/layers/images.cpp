#include "ops/layers/images.h"

#include <algorithm>
#include <cstdlib>

namespace ferrule::impl {
namespace {

// Of a stride, a padding and the like. With it, no place in or around an image overflows.
constexpr int64_t kLargestStep = INT32_MAX;

int64_t checked_step(const Where& where, int64_t value, int64_t least) {
  if (value < least || value > kLargestStep)
    where.bad_value("got ", value, ", expected a number from ", least, " to ", kLargestStep);
  return value;
}

// Undoes as_batch.
View with_axes_of(const View& model, View batch, int spatial) {
  if (spatial == 1) batch = batch.without_axis(2);
  return model.rank() == spatial + 1 ? batch.without_axis(0) : batch;
}

bool has_channels_last(const View& images, int spatial) {
  return is_channels_last(images.rank() == spatial + 1 ? images.with_new_axis(0) : images);
}

}  // namespace

View with_channels_moved_last(const View& images) {
  View moved = images;
  std::rotate(moved.shape.begin() + 1, moved.shape.begin() + 2, moved.shape.end());
  std::rotate(moved.strides.begin() + 1, moved.strides.begin() + 2, moved.strides.end());
  return moved;
}

bool is_channels_last(const View& images) {
  if (images.rank() < 3) return false;
  const int64_t step = std::abs(images.strides[1]);
  bool is_innermost = false;
  for (int axis = 2; axis < images.rank(); ++axis) {
    const int64_t other = std::abs(images.strides[axis]);
    if (other < step && images.shape[axis] > 1) return false;
    is_innermost |= other > step;
  }
  return is_innermost && step != 0;
}

View dense_images(DType dtype, const Dims& shape, bool channels_last) {
  View images = View::row_major(nullptr, dtype, shape);
  if (!channels_last) return images;
  images.strides = row_major_strides(with_channels_moved_last(images).shape);
  std::rotate(images.strides.begin() + 1, images.strides.end() - 1, images.strides.end());
  return images;
}

View as_batch(const View& images, int spatial) {
  const View batch = images.rank() == spatial + 1 ? images.with_new_axis(0) : images;
  return spatial == 1 ? batch.with_new_axis(2) : batch;
}

void check_images(const Description& call, int spatial) {
  const View& x = call.inputs[0];
  if (x.rank() != spatial + 1 && x.rank() != spatial + 2) {
    call.input_name(0).bad_value("got shape ", x.shape, ", expected ",
                                 spatial == 1   ? "[N, C, L] or [C, L]"
                                 : spatial == 2 ? "[N, C, H, W] or [C, H, W]"
                                                : "[N, C, D, H, W] or [C, D, H, W]");
  }
  if (x.axes(x.rank() - spatial, x.rank()).size() == 0)
    call.input_name(0).bad_value("got shape ", x.shape, ", expected one pixel or more");
}

void returns_images(Description& call, int spatial, int64_t channels, int64_t rows, int64_t cols) {
  const View& x = call.inputs[0];
  const Dims shape = {as_batch(x, spatial).shape[0], channels, rows, cols};
  const View result =
      with_axes_of(x, dense_images(call.dtype, shape, has_channels_last(x, spatial)), spatial);
  call.returns(call.dtype, result.shape);
  call.result.strides = result.strides;
}

Array images_like(const Context& context, const View& input, const View& model, int spatial) {
  const View batch =
      dense_images(input.dtype, as_batch(input, spatial).shape, has_channels_last(model, spatial));
  View described = with_axes_of(input, batch, spatial);
  described.device = input.device;
  return reserve(context, described);
}

Span WindowAxis::windows_over(Span places) const {
  const int64_t lowest = places.begin + before - (extent() - 1);
  const int64_t end = std::min(count, divide_up(places.end + before, stride));
  return {std::min(lowest <= 0 ? 0 : divide_up(lowest, stride), end), end};
}

Dims for_each_axis(const Description& call, const IntsParam& given, int spatial, int64_t least) {
  const Where where = call.name_of(given);
  if (given.size() != 1 && given.size() != spatial)
    where.bad_value("got ", given.size(), " numbers, expected 1",
                    spatial > 1 ? cat(" or ", spatial) : "");
  Dims numbers;
  for (int axis = 0; axis < spatial; ++axis)
    numbers.push_back(checked_step(where, given[axis % given.size()], least));
  return numbers;
}

std::array<int64_t, 2> per_axis(const Description& call, const IntsParam& given, int spatial,
                                int64_t least) {
  const Dims numbers = for_each_axis(call, given, spatial, least);
  return {spatial == 1 ? least : numbers[0], numbers.back()};
}

void read_padding(const Description& call, const IntsParam& given, int spatial,
                  std::span<WindowAxis> windows) {
  const Where where = call.name_of(given);
  const std::span<WindowAxis> axes = windows.last(static_cast<size_t>(spatial));
  if (!given.word().empty()) {
    if (given.word() == "valid") return;
    for (WindowAxis& axis : axes) {
      if (axis.stride != 1)
        where.bad_value("got 'same' with stride ", axis.stride, ", expected stride 1");
      axis.before = checked_step(where, (axis.extent() - 1) / 2, 0);
      axis.after = axis.extent() - 1 - axis.before;
    }
    return;
  }
  const int sides = 2 * spatial;
  if (given.size() != 1 && given.size() != spatial && given.size() != sides) {
    where.bad_value("got ", given.size(), " numbers, expected 1, ",
                    spatial == 1   ? "or (left, right)"
                    : spatial == 2 ? "(rows, columns) or ((top, bottom), (left, right))"
                                   : "3 or 6");
  }
  for (int side = 0; side < sides; ++side) {
    WindowAxis& axis = axes[static_cast<size_t>(side / 2)];
    (side % 2 == 0 ? axis.before : axis.after) =
        checked_step(where, given[side * given.size() / sides], 0);
  }
}

void count_windows(const Where& where, bool ceil_mode, std::span<WindowAxis> windows) {
  for (WindowAxis& axis : windows) {
    const int64_t room = axis.padded() - axis.extent() + (ceil_mode ? axis.stride - 1 : 0);
    if (room < 0) {
      where.bad_value("got a window that spans ", axis.extent(),
                      &axis == &windows.back()       ? " columns"
                      : &axis + 1 == &windows.back() ? " rows"
                                                     : " planes",
                      ", expected at most the ", axis.padded(), " of x with its padding");
    }
    axis.count = room / axis.stride + 1;
    // As in PyTorch, no window starts in the padding at the end.
    if (ceil_mode && axis.place(axis.count - 1, 0) >= axis.size) --axis.count;
  }
}

}  // namespace ferrule::impl
