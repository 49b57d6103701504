// Images in the memory order that a kernel wants.
#pragma once

#include "native/matrix.h"
#include "native/prefetcher.h"
#include "ops/layers/images.h"

namespace ferrule::impl {

// The tensor itself if it has this order and no gaps, otherwise a copy that does.
Array in_order(const Context& context, const View& images, bool channels_last = true);

// Where a kernel writes in that order: the result itself, or memory that deliver() copies to it.
class OrderedResult : public Array {
 public:
  explicit OrderedResult(const View& result, bool channels_last = true);
  void deliver(const Context& context) const;

 private:
  const View& result_;
};

// A contiguous vector, or for an absent input one that repeats `otherwise`.
Array vector_or(const Context& context, const View& input, DType dtype, int64_t size,
                double otherwise);

// Channels-last images without gaps.
template <class T>
struct Images {
  Images(T* elements, const Dims& shape)
      : data(elements), count(shape[0]), channels(shape[1]), rows(shape[2]), cols(shape[3]) {}
  explicit Images(const View& view) : Images(view.as<T>(), view.shape) {}

  int64_t pixels() const { return count * rows * cols; }
  T* at(int64_t image, int64_t row, int64_t col = 0) const {
    return data + ((image * rows + row) * cols + col) * channels;
  }

  T* data;
  int64_t count;
  int64_t channels;
  int64_t rows;
  int64_t cols;
};

// Lines are rows, counted through the batch. Those that are not there are left out.
template <class T>
void add_lines(Prefetcher& upcoming, const Images<T>& images, int64_t first, int64_t count) {
  count = std::min(count, images.count * images.rows - first);
  if (first >= 0 && count > 0)
    upcoming.add(images.at(0, first), count * images.cols * images.channels);
}

// The image's lines that the next line of windows reads and this one does not.
template <class T>
void add_lines_after(Prefetcher& upcoming, const Images<T>& image, const WindowAxis& rows,
                     int64_t line) {
  const int64_t last = line / rows.count * rows.size + rows.place(line % rows.count, rows.taps - 1);
  if (rows.stride <= rows.taps) add_lines(upcoming, image, last + 1, rows.stride);
}

// Below this, prefetching costs a light loop more than it saves (on Zen 3).
template <class T>
bool is_beyond_caches(const Images<T>& a, const Images<T>& b) {
  return (a.pixels() * a.channels + b.pixels() * b.channels) * int64_t{sizeof(T)} > 16 << 20;
}

// Of those lines, and of the next of the windows' own.
template <class T>
Prefetcher after_line_of_windows(const Images<T>& image, const Images<T>& windows,
                                 const WindowAxis& rows, int64_t line, int64_t work) {
  Prefetcher upcoming(work);
  if (!is_beyond_caches(image, windows)) return upcoming;
  add_lines_after(upcoming, image, rows, line);
  add_lines(upcoming, windows, line + 1, 1);
  return upcoming;
}

// A row stride for this many elements: whole cache lines, and not a multiple of four of them, which
// would crowd a column into a few of the cache's sets.
template <class T>
int64_t spread_stride(int64_t elements) {
  constexpr int64_t kLine = 64 / sizeof(T);
  const int64_t lines = divide_up(elements, kLine);
  return (lines % 4 == 0 ? lines + 1 : lines) * kLine;
}

// The size of equal blocks, multiples of `step`, that cover `size` and are at most about `most`.
inline int64_t equal_block(int64_t size, int64_t most, int64_t step = 1) {
  return round_up(divide_up(size, divide_up(size, most)), step);
}

}  // namespace ferrule::impl
