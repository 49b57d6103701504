// The transforms of Winograd's convolution, in vectors of channels, on one thread.
#pragma once

#include <atomic>

#include "native/layers/layout.h"
#include "native/products/packed_matrix.h"

namespace ferrule::impl {

// Squares that cover images, counted through the batch. They start a side apart.
struct Tiling {
  Images<float> images;
  int64_t top;  // Where the first starts, which may be outside.
  int64_t left;
  int64_t down;  // How many an image has.
  int64_t across;

  struct Corner {
    int64_t image;
    int64_t row;
    int64_t col;
  };
  Corner corner_of(int64_t tile, int64_t side) const {
    const int64_t line = tile / across;
    const int64_t image = line / down;
    return {image, top + (line - image * down) * side, left + (tile - line * across) * side};
  }
};

// The largest magnitude among the channels of each pixel of a tile's square, by rows, and the
// largest of those. NaN counts as larger than infinity.
struct Peaks {
  float pixels[36];
  float largest;
};

// Transformed tiles or filters: for each point of the transform, a matrix with a column for each
// channel. The columns are cut into slabs, which lie apart.
struct Spectrum {
  // `width` is a slab's, and a multiple of a panel's.
  Spectrum(int64_t points, int64_t rows, int64_t cols, int64_t slab_width)
      : width(slab_width),
        point_stride(spread_stride<float>(rows * width)),
        slab_stride(points * point_stride),
        size(divide_up(cols, width) * slab_stride) {}

  Spectrum in(float* memory) const {
    Spectrum moved = *this;
    moved.data = memory;
    return moved;
  }
  float* at(int64_t point, int64_t row, int64_t col) const {
    return data + col / width * slab_stride + point * point_stride + row * width + col % width;
  }

  float* data = nullptr;
  int64_t width;
  int64_t point_stride;
  int64_t slab_stride;
  int64_t size;
};

// A block of 3 x 3 filters, whose columns are contiguous.
struct FilterBlock {
  float* data;
  int64_t rows;
  int64_t cols;
  int64_t row_stride;
  int64_t tap_stride;
};

struct WinogradTransforms {
  // Tile i becomes row i - `first`, with zeros up to a whole panel, and that item of `peaks`.
  // `zeros` is a pixel of them. The tiles of the first overlap by two pixels; the second is the
  // transpose of `results`.
  using Gather = void (*)(const Tiling& tiling, Span tiles, int64_t first, const Spectrum& to,
                          Peaks* peaks, const float* zeros);
  Gather images;
  Gather cotangents;
  // The rows and columns of `from`, one slab, are these tiles and channels. Marks the tiles that
  // have a pixel that is not finite before relu.
  void (*results)(const Spectrum& from, const Tiling& tiling, Span tiles, Span channels,
                  const Finish<float>& finish, std::atomic<bool>* marks);
  // The block's columns are whole panels, each of which becomes a slab.
  void (*filters)(const FilterBlock& from, const Spectrum& to);
  // The transpose of that, which it stores or adds.
  void (*filter_gradients)(const Spectrum& from, const FilterBlock& to, bool accumulate);
};

const WinogradTransforms& winograd_transforms(Isa isa, int side);

}  // namespace ferrule::impl
