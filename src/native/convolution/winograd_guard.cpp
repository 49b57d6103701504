// Workspace of the plain sums: the unfolded windows of some tiles, and their results.
#include "native/convolution/winograd_guard.h"

#include <limits>
#include <numeric>

#include "core/threads.h"
#include "generated/binary.h"
#include "native/movement/copy.h"
#include "native/products/products.h"

namespace ferrule::impl {
namespace {

// It multiplies the method's error bound, and a smaller one sends more tiles to plain sums.
constexpr float kMostSpread = 16;
// The transforms and the sum over kSummedTiles multiply a magnitude by under 10^6.
constexpr float kLargestSafe = 1e30F;

template <size_t kSquare>
struct Square {
  explicit Square(const Peaks& peaks) : pixels(peaks.pixels), largest(peaks.largest) {}

  float at(size_t row, size_t col) const { return pixels[row * kSquare + col]; }

  const float* pixels;
  float largest;
};

template <size_t kSide>
bool has_even_windows(const TileGrid& grid, int64_t tile, const Square<kSide + 2>& x) {
  const float least = x.largest / kMostSpread;
  // Each window has one of the four pixels in the middle.
  constexpr size_t kHalf = kSide / 2;
  if (std::min(std::min(x.at(kHalf, kHalf), x.at(kHalf, kHalf + 1)),
               std::min(x.at(kHalf + 1, kHalf), x.at(kHalf + 1, kHalf + 1))) >= least)
    return true;
  const auto [rows, cols] = grid.extents_of(tile);
  for (size_t i = 0; i < static_cast<size_t>(rows); ++i) {
    for (size_t j = 0; j < static_cast<size_t>(cols); ++j) {
      bool is_near = false;
      for (size_t tap = 0; tap < 9 && !is_near; ++tap)
        is_near = x.at(i + tap / 3, j + tap % 3) >= least;
      if (!is_near) return false;
    }
  }
  return true;
}

// What a tile adds to the filter's gradient, in terms of peaks.
struct Share {
  float error;     // Its error follows this; infinite if the transforms could overflow.
  float smallest;  // Of the taps that it adds anything to.
  bool skips_tap;
};

template <size_t kSide>
Share share_of(const Square<kSide + 2>& x, const Square<kSide>& g) {
  const auto weighted = [&](const auto& factor) {
    float sums[kSide] = {};
    for (size_t i = 0; i < kSide; ++i) {
      for (size_t j = 0; j < kSide; ++j) sums[j] += g.at(i, j) * factor(i, j);
    }
    return std::reduce(std::begin(sums), std::end(sums));
  };
  const float error = x.largest * weighted([](size_t, size_t) { return 1.0F; });
  if (!(x.largest < kLargestSafe && g.largest < kLargestSafe && error < kLargestSafe))
    return {std::numeric_limits<float>::infinity(), 0, true};
  Share share = {error, error, false};
#pragma GCC unroll 9
  for (size_t tap = 0; tap < 9; ++tap) {
    const float sum = weighted([&](size_t i, size_t j) { return x.at(i + tap / 3, j + tap % 3); });
    share.smallest = std::min(share.smallest, sum > 0 ? sum : error);
    share.skips_tap |= sum == 0;
  }
  return share;
}

// Whether the middle of a tile of side 4 shows at once that it adds enough to every tap.
bool is_plainly_even(const Square<6>& x, const Square<4>& g) {
  float least[4];
  float sums[4];
  for (size_t j = 0; j < 4; ++j) {
    least[j] = std::min(std::min(x.at(1, j + 1), x.at(2, j + 1)),
                        std::min(x.at(3, j + 1), x.at(4, j + 1)));
    sums[j] = (g.at(0, j) + g.at(1, j)) + (g.at(2, j) + g.at(3, j));
  }
  const float error = x.largest * ((sums[0] + sums[1]) + (sums[2] + sums[3]));
  const float each = std::min(std::min(least[0], least[1]), std::min(least[2], least[3])) *
                     ((g.at(1, 1) + g.at(1, 2)) + (g.at(2, 1) + g.at(2, 2)));
  return x.largest < kLargestSafe && g.largest < kLargestSafe && error < kLargestSafe &&
         error <= kMostSpread * each;
}

// The windows of some tiles as the rows of a matrix, a few tiles at a time.
class PlainTiles {
 public:
  PlainTiles(const Context& context, const TileGrid& grid, std::span<const int64_t> tiles)
      : context_(context),
        grid_(grid),
        tiles_(tiles),
        terms_(9 * grid.from.images.channels),
        channels_(grid.to.images.channels),
        step_(std::min<int64_t>(
            std::ssize(tiles),
            std::clamp<int64_t>(kBlockElements / (terms_ + channels_), 256, 4096) /
                (int64_t{grid.side} * grid.side))),
        pixels_(step_ * grid.side * grid.side),
        windows_(pixels_.size() * terms_),
        outputs_(pixels_.size() * channels_) {}

  // Calls body(windows, outputs), where the second has a row for each window's pixel of `to`.
  template <class Body>
  void for_each_block(const Body& body) {
    for (int64_t first = 0; first < std::ssize(tiles_); first += step_) {
      count_ = 0;
      for (int64_t i = first; i < std::min<int64_t>(first + step_, std::ssize(tiles_)); ++i) {
        const int64_t tile = tiles_[static_cast<size_t>(i)];
        const auto [image, top, left] = grid_.to.corner_of(tile, grid_.side);
        const auto [rows, cols] = grid_.extents_of(tile);
        for (int64_t k = 0; k < rows * cols; ++k)
          pixels_[count_++] = {image, top + k / cols, left + k % cols};
      }
      for_each_window(terms_, [&](int64_t i) { unfold(pixels_[i], &windows_[i * terms_]); });
      body(View::row_major(windows_.data(), DType::kFloat32, {count_, terms_}),
           View::row_major(outputs_.data(), DType::kFloat32, {count_, channels_}));
    }
  }

  // Calls body(the block's row of outputs, its pixel of `to`).
  template <class Body>
  void for_each_output(const Body& body) const {
    for_each_window(channels_, [&](int64_t i) {
      body(&outputs_[i * channels_],
           grid_.to.images.at(pixels_[i].image, pixels_[i].row, pixels_[i].col));
    });
  }

 private:
  static constexpr int64_t kBlockElements = 1 << 18;

  template <class Body>
  void for_each_window(int64_t elements, const Body& body) const {
    parallel_ranges(threads_for(context_, static_cast<double>(count_ * (elements + 64)) / 4),
                    count_, [&](int64_t i, int64_t end, int) {
                      for (; i < end; ++i) body(i);
                    });
  }

  void unfold(const Tiling::Corner& pixel, float* to) const {
    const Images<float>& x = grid_.from.images;
    const int64_t left = pixel.col + grid_.from.left;
    const int64_t begin = std::clamp<int64_t>(-left, 0, 3);
    const int64_t end = std::clamp<int64_t>(x.cols - left, begin, 3);
    for (int64_t tap = 0; tap < 3; ++tap, to += 3 * x.channels) {
      const int64_t row = pixel.row + grid_.from.top + tap;
      const bool is_inside = row >= 0 && row < x.rows && begin < end;
      if (!is_inside || end - begin < 3) std::fill_n(to, 3 * x.channels, 0.0F);
      if (is_inside) {
        std::copy_n(x.at(pixel.image, row, left + begin), (end - begin) * x.channels,
                    to + begin * x.channels);
      }
    }
  }

  const Context& context_;
  const TileGrid& grid_;
  std::span<const int64_t> tiles_;
  int64_t terms_;
  int64_t channels_;
  int64_t step_;
  Buffer<Tiling::Corner> pixels_;
  Buffer<float> windows_;
  Buffer<float> outputs_;
  int64_t count_ = 0;
};

}  // namespace

bool has_even_windows(const TileGrid& grid, int64_t tile, const Peaks& peaks) {
  return grid.side == 2 ? has_even_windows<2>(grid, tile, Square<4>(peaks))
                        : has_even_windows<4>(grid, tile, Square<6>(peaks));
}

void mark_uneven_taps(int side, std::span<const Peaks> images, std::span<const Peaks> cotangents,
                      std::atomic<bool>* marks) {
  const size_t count = images.size();
  const auto share_of_tile = [&](size_t i) {
    return side == 2 ? share_of<2>(Square<4>(images[i]), Square<2>(cotangents[i]))
                     : share_of<4>(Square<6>(images[i]), Square<4>(cotangents[i]));
  };
  bool skips_any = false;
  for (size_t i = 0; i < count; ++i) {
    if (side == 4 && is_plainly_even(Square<6>(images[i]), Square<4>(cotangents[i]))) continue;
    const Share share = share_of_tile(i);
    if (share.error > kMostSpread * share.smallest) marks[i] = true;
    skips_any |= share.skips_tap && share.error != 0;
  }
  if (!skips_any) return;
  float errors[kSummedTiles];
  float smallest[kSummedTiles];
  for (size_t i = 0; i < count; ++i) {
    const Share share = share_of_tile(i);
    errors[i] = share.skips_tap ? share.error : 0;
    smallest[i] = share.skips_tap ? 0 : share.smallest;
  }
  // A tile at an edge may add nothing to a tap, and its error still be small in the whole sum.
  float* const quartile = smallest + (count - 1) / 4;
  std::nth_element(smallest, quartile, smallest + count, std::greater());
  for (size_t i = 0; i < count; ++i) {
    if (errors[i] > kMostSpread * *quartile) marks[i] = true;
  }
}

void convolve_tiles_plainly(const Context& context, const TileGrid& grid,
                            std::span<const int64_t> tiles, const View& filter,
                            const Finish<float>& finish) {
  const int64_t channels = grid.to.images.channels;
  const Array weights = contiguous(context, filter);
  PlainTiles plain(context, grid, tiles);
  plain.for_each_block([&](const View& windows, const View& outputs) {
    dense_times_dense(context, windows,
                      View::row_major(weights.data, weights.dtype, {windows.shape[1], channels}),
                      outputs);
    plain.for_each_output([&](float* sums, float* pixel) {
      for (int64_t c = 0; finish.bias != nullptr && c < channels; ++c) sums[c] += finish.bias[c];
      for (int64_t c = 0; c < channels; ++c)
        pixel[c] = finish.rectifies && sums[c] <= 0 ? 0 : sums[c];
    });
  });
}

void correlate_tiles_plainly(const Context& context, const TileGrid& grid,
                             std::span<const int64_t> tiles, const View& filter) {
  const int64_t channels = grid.to.images.channels;
  const View sums = with_channels_moved_last(filter);
  const Array terms = Array::dense(filter.dtype, sums.shape);
  PlainTiles plain(context, grid, tiles);
  plain.for_each_block([&](const View& windows, const View& cotangents) {
    plain.for_each_output(
        [&](float* row, const float* pixel) { std::copy_n(pixel, channels, row); });
    dense_times_dense(context, cotangents.transposed(), windows,
                      View::row_major(terms.data, terms.dtype, {channels, windows.shape[1]}));
    apply_into(sums, with_own_kernels(context), id::kAdd, {sums, terms});
  });
}

}  // namespace ferrule::impl
