// Which tiles Winograd's method may keep, and plain sums for the others.
//
// The transforms mix all pixels of a tile, so each of its outputs has an error that follows the
// tile's largest. A tile is kept only if that is at most kMostSpread times as large as what each
// output sums anyway. Pixels are compared by their peaks.
#pragma once

#include <span>

#include "native/convolution/winograd_transforms.h"

namespace ferrule::impl {

// The tiles of one convolution: `to` covers the result or the image, and `from` what that is made
// of. For the filter, `to` covers the result's cotangent.
struct TileGrid {
  Tiling from;
  Tiling to;
  int side;

  // The rows and columns of a tile of `to` that are inside the image.
  std::pair<int64_t, int64_t> extents_of(int64_t tile) const {
    const Tiling::Corner corner = to.corner_of(tile, side);
    return {std::min<int64_t>(side, to.images.rows - corner.row),
            std::min<int64_t>(side, to.images.cols - corner.col)};
  }
};

// For the result or the image: whether each window has a pixel near the tile's largest.
bool has_even_windows(const TileGrid& grid, int64_t tile, const Peaks& peaks);

// For the filter: marks those of some tiles whose error would be large beside what they add to
// one of the nine taps, or where that is nothing, what a quarter of the tiles do. Also those that
// could overflow.
constexpr int64_t kSummedTiles = 128;  // The most at a time. Chosen with winograd.cpp's constants.
void mark_uneven_taps(int side, std::span<const Peaks> images, std::span<const Peaks> cotangents,
                      std::atomic<bool>* marks);

// Overwrites these tiles of `to`. `filter` is [inputs, outputs] for each of the 3 x 3 taps.
void convolve_tiles_plainly(const Context& context, const TileGrid& grid,
                            std::span<const int64_t> tiles, const View& filter,
                            const Finish<float>& finish);
// Adds their terms to the filter's gradient.
void correlate_tiles_plainly(const Context& context, const TileGrid& grid,
                             std::span<const int64_t> tiles, const View& filter);

}  // namespace ferrule::impl
