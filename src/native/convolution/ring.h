// Copies of a few rows of an image between zeros, so that the loops over windows meet no edge.
#pragma once

#include <utility>

#include "native/layers/layout.h"
#include "native/movement/copy.h"
#include "native/movement/shuffle.h"

namespace ferrule::impl {

// Otherwise a ring's zeros could take much more memory than the images.
inline bool suits_ring(const WindowAxis& cols) {
  return std::max({cols.before, cols.after, cols.extent()}) <= 2 * cols.size + 64;
}

// The columns that the windows read.
inline Span columns_read(const WindowAxis& cols) {
  return {-cols.before, cols.place(cols.count - 1, cols.taps - 1) + 1};
}

// The rows of some images that were last asked for, with zeros before and after each.
template <class T>
class Ring {
 public:
  // It holds `slots` consecutive rows, whose columns in `cols` may be read. Pixels are `step`
  // apart. A shuffle gives each of them `step` elements in place of its channels.
  Ring(Isa isa, const Images<T>& images, int64_t slots, Span cols, int64_t step,
       const Shuffle<T>* shuffle = nullptr)
      : isa_(isa),
        shuffle_(shuffle),
        images_(images),
        step_(step),
        before_(std::max<int64_t>(-cols.begin, 0)),
        stride_((before_ + std::max(cols.end, images.cols)) * step_ + 64 / int64_t{sizeof(T)}),
        lines_(std::min(slots, images.rows), -1),
        rows_((lines_.size() + 1) * stride_, 0) {}

  int64_t step() const { return step_; }

  // The pixel at column 0; outside the image, of a row of zeros.
  const T* row(int64_t image, int64_t row) const {
    if (row < 0 || row >= images_.rows) return &rows_[lines_.size() * stride_ + before_ * step_];
    const int64_t slot = row % lines_.size();
    T* pixels = &rows_[slot * stride_ + before_ * step_];
    if (std::exchange(lines_[slot], image * images_.rows + row) == image * images_.rows + row)
      return pixels;
    const int64_t pieces = step_ == images_.channels && shuffle_ == nullptr ? 1 : images_.cols;
    const int64_t size = images_.cols * images_.channels / pieces;
    const auto from = Matrix<T>::row_major(images_.at(image, row), pieces, size);
    shuffle_ == nullptr ? copy_matrix<T>(isa_, from, {pixels, pieces, size, step_, 1})
                        : (*shuffle_)(from, Matrix<T>::row_major(pixels, pieces, step_));
    return pixels;
  }

 private:
  Isa isa_;
  const Shuffle<T>* shuffle_;
  Images<T> images_;
  int64_t step_;
  int64_t before_;
  int64_t stride_;
  Buffer<int64_t> lines_;  // What each slot holds.
  Buffer<T> rows_;
};

}  // namespace ferrule::impl
