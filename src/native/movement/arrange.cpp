// concatenate, pad, roll, tril and triu: blocks that the movers and copy_view carry.
#include "ops/movement/arrange.h"

#include <cstring>

#include "core/threads.h"
#include "generated/movement.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

// A tile of the result stays in L1 or L2 while its parts are written.
constexpr int64_t kTileBytes = 32768;

Threads threads_to_write(const Context& context, const View& view) {
  return threads_for(context, 0.1 * static_cast<double>(view.size() * item_bytes(view.dtype)));
}

// The contiguous inputs as matrices side by side in a contiguous result, a tile of that at a time.
void join_contiguous(const Call& call, const Joint& joint) {
  // With fewer rows to a tile, narrow inputs would cost a call of the mover for a few elements.
  constexpr int64_t kLeastRows = 16;
  const View& result = call.result;
  const int64_t bytes = item_bytes(result.dtype);
  const int64_t rows = result.axes(0, joint.axis).size();
  const int64_t cols = result.size() / rows;
  const int64_t inner = cols / result.shape[joint.axis];
  const Buffer<int64_t> starts(call.inputs.size() + 1);
  starts[0] = 0;
  for (int i = 0; i < call.inputs.size(); ++i)
    starts[i + 1] = starts[i] + joint.length(call.inputs[i]) * inner;
  const int64_t tile_rows = std::min(rows, std::max(kLeastRows, kTileBytes / bytes / cols));
  const int64_t tile_cols = std::min(cols, 8 * kTileBytes / bytes / tile_rows);
  const int64_t across = divide_up(cols, tile_cols);
  const Mover move = mover_for(call.context.isa, result.dtype);
  const auto write_tile = [&](int64_t tile, int) {
    const int64_t row = tile / across * tile_rows;
    const int64_t height = std::min(tile_rows, rows - row);
    int64_t col = tile % across * tile_cols;
    const int64_t end = std::min(cols, col + tile_cols);
    auto i = static_cast<int>(std::ranges::upper_bound(starts, col) - starts.begin()) - 1;
    for (; col < end; col = starts[++i]) {
      const View& input = call.inputs[i];
      const int64_t stride = starts[i + 1] - starts[i];
      if (stride == 0 || !input.is_contiguous()) continue;
      const int64_t width = std::min(end, starts[i + 1]) - col;
      char* from = input.as<char>() + (row * stride + col - starts[i]) * bytes;
      char* to = result.as<char>() + (row * cols + col) * bytes;
      if (height == 1) {
        std::memcpy(to, from, static_cast<size_t>(width * bytes));
      } else {
        move({from, stride, 1}, {to, cols, 1}, height, width);
      }
    }
  };
  parallel_for(threads_to_write(call.context, result), divide_up(rows, tile_rows) * across,
               write_tile);
}

void concatenate(const Call& call) {
  const Joint joint(call);
  const bool is_plain = call.result.is_contiguous();
  if (is_plain) join_contiguous(call, joint);
  int64_t start = 0;
  for (const View& input : call.inputs) {
    if (!is_plain || !input.is_contiguous())
      copy_view(call.context, input, joint.part(call.result, input, start));
    start += joint.length(input);
  }
}

void pad(const Call& call) {
  const Context& context = call.context;
  const Padding padding(call);
  const Array constant = scalar(call.result.dtype, padding.constant);
  copy_view(context, call.inputs[0], padding.inside(call.result));
  for (int axis = 0; axis < call.result.rank(); ++axis) {
    padding.for_each_border(call.result, axis, [&](const View& part, const View& source) {
      copy_view(context, source.is_absent() ? constant : source, part);
    });
  }
}

// Each axis that moves splits the copy in two.
void roll_from(const Context& context, const View& from, const View& to, const Dims& shifts,
               int axis) {
  while (axis < to.rank() && shifts[axis] == 0) ++axis;
  if (axis == to.rank()) return copy_view(context, from, to);
  const int64_t shift = shifts[axis];
  const int64_t rest = to.shape[axis] - shift;
  roll_from(context, from.slice(axis, 0, rest), to.slice(axis, shift, rest), shifts, axis + 1);
  roll_from(context, from.slice(axis, rest, shift), to.slice(axis, 0, shift), shifts, axis + 1);
}

void roll(const Call& call) {
  const Context& context = call.context;
  const View& result = call.result;
  if (rolls_axes(call)) return roll_from(context, call.inputs[0], result, roll_shifts(call), 0);
  const Array rows = result.is_contiguous() ? Array(result) : Array::like(result);
  roll_from(context, contiguous(context, call.inputs[0]).merged(), rows.merged(), roll_shifts(call),
            0);
  if (!result.is_contiguous()) copy_view(context, rows, result);
}

void triangle(const Call& call) {
  const View& result = call.result;
  const Triangle shape(call);
  View m = call.inputs[0].broadcast_to(result.shape);
  const bool in_place = m.strides.back() != 1;
  if (in_place) copy_view(call.context, m, result);
  const View starts = m.without_axis(m.rank() - 1).merged();
  const int64_t bytes = item_bytes(m.dtype);
  const auto size = [&](int64_t count) { return static_cast<size_t>(count * bytes); };
  const auto write = [&](int64_t row, int64_t end, int) {
    for (; row < end; ++row) {
      const auto [first, last] = shape.kept(row % shape.rows);
      char* to = result.as<char>() + row * shape.cols * bytes;
      std::memset(shape.is_lower ? to + size(last) : to, 0, size(shape.cols - (last - first)));
      if (in_place) continue;
      std::memcpy(to + size(first), m.as<char>() + (starts.offset_of(row) + first) * bytes,
                  size(last - first));
    }
  };
  parallel_ranges(threads_to_write(call.context, result), starts.size(), write);
}

}  // namespace

const Kernel native::concatenate = moving_kernel(impl::concatenate);
const Kernel native::pad = moving_kernel(impl::pad);
const Kernel native::roll = moving_kernel(impl::roll);
const Kernel native::tril = {.run = triangle, .takes_halves = true};
const Kernel native::triu = {.run = triangle, .takes_halves = true};

}  // namespace ferrule::impl
