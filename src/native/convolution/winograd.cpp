// 3 x 3 convolution at stride 1 by Winograd's minimal filtering (Lavin and Gray, CVPR 2016). Tiles
// and filters are transformed, multiplied point by point over the channels, and transformed back:
// 36 products for 4 x 4 pixels, where plain sums take 144. The three steps follow one another on a
// block that stays in the cache. The image's gradient is a convolution with the flipped filters,
// and the filter's is summed over the tiles before it is transformed back.
//
// The transforms spread errors, NaN and infinity over a tile; see winograd_guard.h.
// Workspace: a block of tiles for each thread and the transformed filter; where that is large, one
// block for all threads, each of which transforms a few filters at a time.
#include <atomic>
#include <bit>
#include <vector>

#include "core/threads.h"
#include "native/convolution/methods.h"
#include "native/convolution/winograd_guard.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

// Chosen on Zen 3 with bench/run --op convolution-3x3.
constexpr int64_t kDepth = 64;         // Channels that are summed at a time.
constexpr int64_t kWidth = 64;         // Channels that are computed at a time.
constexpr int64_t kOwnTiles = 24;      // Of one thread's block.
constexpr int64_t kSharedTiles = 128;  // Of a block for all threads.
constexpr int64_t kSummedFilters = 48;
constexpr int64_t kLargeFilterBytes = 4 << 20;  // Once it is transformed.

int64_t points_of(int side) { return int64_t{side + 2} * (side + 2); }

// The images that the tiles cover without overlapping.
const View& tiled(const Convolution& c) { return c.sought == Sought::kImage ? c.image : c.result; }

int64_t tile_count(const Convolution& c, int side) {
  const Dims& shape = tiled(c).shape;
  return shape[0] * divide_up(shape[2], side) * divide_up(shape[3], side);
}

// What the three gradients' methods share.
class Tiles {
 protected:
  Tiles(const Context& context, const Convolution& c, int side)
      : context_(context),
        c_(c),
        transforms_(winograd_transforms(context.isa, side)),
        gemm_(gemm_kernels<float>(context.isa)),
        panel_(kTileVectors * gemm_.lanes),
        side_(side),
        points_(points_of(side)),
        count_(tile_count(c, side)),
        to_{Images<float>(tiled(c)), 0, 0, divide_up(tiled(c).shape[2], side),
            divide_up(tiled(c).shape[3], side)},
        from_{Images<float>(c.sought == Sought::kImage ? c.result : c.image), start(c.windows[0]),
              start(c.windows[1]), to_.down, to_.across},
        inputs_(from_.images.channels),
        outputs_(to_.images.channels),
        zeros_(std::max(inputs_, outputs_), 0),
        threads_(threads_for(context, static_cast<double>((count_ + 8) * points_) *
                                          static_cast<double>((inputs_ + 8) * (outputs_ + 8)) /
                                          static_cast<double>(panel_))),
        grid_{from_, to_, side} {}

  // The threads for one of two nested loops, with an estimate for the work on this many tiles.
  Threads threads_if(bool is_shared, int64_t tiles) const {
    return {is_shared ? threads_.count : 1,
            threads_.cycles * static_cast<double>(tiles) / static_cast<double>(count_)};
  }

  using Marks = std::vector<std::atomic<bool>>;

  static std::vector<int64_t> marked(const Marks& marks) {
    std::vector<int64_t> tiles;
    for (size_t tile = 0; tile < marks.size(); ++tile) {
      if (marks[tile]) tiles.push_back(static_cast<int64_t>(tile));
    }
    return tiles;
  }

  int64_t start(const WindowAxis& axis) const {
    return c_.sought == Sought::kImage ? axis.before - 2 : -axis.before;
  }
  bool has_large_filter() const {
    return points_ * inputs_ * outputs_ * int64_t{sizeof(float)} > kLargeFilterBytes;
  }

  void gather(int threads, WinogradTransforms::Gather transform, const Tiling& tiling, Span tiles,
              const Spectrum& to, Peaks* peaks) const {
    const auto cycles = static_cast<double>(tiles.size() * points_ * tiling.images.channels);
    parallel_ranges({threads, cycles}, tiles.size(), [&](int64_t begin, int64_t end, int) {
      transform(tiling, {tiles.begin + begin, tiles.begin + end}, tiles.begin, to, peaks,
                zeros_.data());
    });
  }

  // The pixels of some tiles: a block for each end's row of tiles, and one for those between.
  void add_tiles(Prefetcher& upcoming, const Tiling& t, Span tiles) const {
    const Images<float>& x = t.images;
    const int64_t square = &t == &from_ ? side_ + 2 : side_;
    const auto line_of = [&](int64_t tile, int64_t row) {
      return tile / t.across / t.down * x.rows +
             std::clamp<int64_t>(t.top + tile / t.across % t.down * side_ + row, 0, x.rows);
    };
    const auto col_of = [&](int64_t tile, int64_t col) {
      return std::clamp<int64_t>(t.left + tile % t.across * side_ + col, 0, x.cols);
    };
    for (int64_t first = tiles.begin, end = std::min(tiles.end, count_); first < end;) {
      const bool is_whole = first % t.across == 0 && end - first >= t.across;
      const int64_t last =
          (is_whole ? end - end % t.across : std::min(round_up(first + 1, t.across), end)) - 1;
      const Span lines = {line_of(first, 0), line_of(last, square)};
      const Span cols = {col_of(first, 0), col_of(last, square)};
      if (lines.size() > 0)
        upcoming.add(x.at(0, lines.begin, cols.begin), cols.size() * x.channels, lines.size(),
                     x.cols * x.channels);
      first = last + 1;
    }
  }

  const Context& context_;
  const Convolution& c_;
  const WinogradTransforms& transforms_;
  const GemmKernels<float>& gemm_;
  int64_t panel_;
  int64_t side_;
  int64_t points_;
  int64_t count_;
  Tiling to_;
  Tiling from_;
  int64_t inputs_;  // The channels of from_.
  int64_t outputs_;
  Buffer<float> zeros_;
  Threads threads_;
  TileGrid grid_;
};

// For the result or the image.
class Filtering : Tiles {
 public:
  Filtering(const Context& context, const Convolution& c, int side)
      : Tiles(context, c, side),
        depth_(equal_block(inputs_, kDepth, panel_)),
        width_(equal_block(outputs_, kWidth, panel_)),
        layers_(divide_up(inputs_, depth_)),
        blocks_(divide_up(outputs_, width_)),
        filters_(points_, depth_, width_, panel_),
        filter_(c.filter.strides[2] == 3 * c.filter.strides[3] ? Array(c.filter)
                                                               : contiguous(context, c.filter)) {}

  Array transformed() const {
    Array all = Array::dense(DType::kFloat32, {blocks_ * layers_, filters_.size});
    const WorkerBuffers<float> scratch(threads_, 9 * depth_ * width_);
    parallel_for(threads_, blocks_ * layers_, [&](int64_t task, int worker) {
      transform_filters(task / layers_, task % layers_, scratch[worker],
                        all.as<float>() + task * filters_.size);
    });
    return all;
  }

  bool run(const Finish<float>& finish, const Array* transformed) const {
    // Threads share out either the tiles, or the filters for the same tiles.
    const bool shares_filters =
        blocks_ > 1 && (has_large_filter() || count_ < kOwnTiles * threads_);
    const Array own = transformed == nullptr && !shares_filters ? this->transformed() : Array();
    float* const filters = transformed == nullptr ? own.as<float>() : transformed->as<float>();
    const Threads outer = threads_if(!shares_filters, count_);
    const int64_t groups =
        round_up(divide_up(count_, shares_filters ? kSharedTiles : kOwnTiles), outer);
    const int64_t height = std::min(count_, round_up(divide_up(count_, groups), kTileRows));
    const Threads inner = threads_if(shares_filters, height);
    const Spectrum images(points_, height, inputs_, depth_);
    const Spectrum sums(points_, height, width_, width_);
    const WorkerBuffers<float> image_room(outer, images.size);
    const WorkerBuffers<float> room(
        threads_, sums.size + (filters == nullptr ? filters_.size + 9 * depth_ * width_ : 0));
    const WorkerBuffers<Peaks> peaks(outer, height);
    Marks marks(static_cast<size_t>(count_));
    parallel_for(outer, divide_up(count_, height), [&](int64_t group, int outer_worker) {
      const Span tiles = {group * height, std::min((group + 1) * height, count_)};
      const Spectrum x = images.in(image_room[outer_worker]);
      gather(inner, transforms_.images, from_, tiles, x, peaks[outer_worker]);
      for (int64_t tile = tiles.begin; tile < tiles.end; ++tile) {
        if (!has_even_windows(grid_, tile, peaks[outer_worker][tile - tiles.begin]))
          marks[static_cast<size_t>(tile)] = true;
      }
      Prefetcher upcoming(points_ * tiles.size() * inputs_ * outputs_);
      if (!shares_filters) {
        add_tiles(upcoming, to_, tiles);
        add_tiles(upcoming, from_, {tiles.end, tiles.end + height});
      }
      parallel_for(inner, blocks_, [&](int64_t block, int inner_worker) {
        const Spectrum y = sums.in(room[outer_worker + inner_worker]);
        const Span channels = {block * width_, std::min((block + 1) * width_, outputs_)};
        for (int64_t layer = 0; layer < layers_; ++layer) {
          float* w = filters == nullptr ? y.data + sums.size
                                        : filters + (block * layers_ + layer) * filters_.size;
          if (filters == nullptr) transform_filters(block, layer, w + filters_.size, w);
          multiply(x, filters_.in(w), y, tiles.size(), layer, round_up(channels.size(), panel_),
                   shares_filters ? nullptr : &upcoming);
        }
        transforms_.results(y, to_, tiles, channels, finish.from(channels.begin), marks.data());
      });
    });
    const std::vector<int64_t> plain = marked(marks);
    // So it is with a weight that is not finite, which the image's gradient must keep from padding.
    if (std::ssize(plain) == count_) return false;
    if (!plain.empty()) convolve_tiles_plainly(context_, grid_, plain, taps(), finish);
    return true;
  }

 private:
  // The filter as [3, 3, inputs, outputs].
  View taps() const {
    const Dims& strides = filter_.strides;
    View view = filter_;
    view.shape = {3, 3, inputs_, outputs_};
    view.strides = {strides[2], strides[3], strides[1], strides[0]};
    if (c_.sought != Sought::kImage) return view;
    view.data = filter_.as<float>() + 2 * (strides[2] + strides[3]);
    view.strides = {-strides[2], -strides[3], strides[0], strides[1]};
    return view;
  }

  // Brings a block of filters into `scratch`, with the outputs along memory, and transforms it.
  void transform_filters(int64_t block, int64_t layer, float* scratch, float* to) const {
    const bool is_flipped = c_.sought == Sought::kImage;
    const int64_t input_stride = filter_.strides[is_flipped ? 0 : 1];
    const int64_t output_stride = filter_.strides[is_flipped ? 1 : 0];
    const int64_t tap_stride = filter_.strides[3];
    const int64_t rows = std::min(depth_, inputs_ - layer * depth_);
    const int64_t cols = std::min(width_, outputs_ - block * width_);
    float* from =
        filter_.as<float>() + layer * depth_ * input_stride + block * width_ * output_stride;
    FilterBlock taps = {scratch, rows, round_up(cols, panel_), 9 * width_, width_};
    if (cols < taps.cols) std::fill_n(scratch, rows * taps.row_stride, 0.0F);
    const auto copy = [&](int64_t count, int64_t offset, int64_t stride, int64_t place,
                          int64_t step) {
      copy_matrix<float>(context_.isa, {from + offset, count, cols, stride, output_stride},
                         {scratch + place * width_, count, cols, step * width_, 1});
    };
    if (input_stride == 9 * tap_stride) {
      copy(9 * rows, 0, tap_stride, 0, 1);
    } else if (tap_stride == 1) {
      for (int64_t row = 0; row < rows; ++row) copy(9, row * input_stride, 1, 9 * row, 1);
    } else {
      for (int64_t tap = 0; tap < 9; ++tap) copy(rows, tap * tap_stride, input_stride, tap, 9);
    }
    if (is_flipped) {
      taps.data += 8 * taps.tap_stride;
      taps.tap_stride = -taps.tap_stride;
    }
    transforms_.filters(taps, filters_.in(to));
  }

  void multiply(const Spectrum& x, const Spectrum& w, const Spectrum& y, int64_t tiles,
                int64_t layer, int64_t cols, Prefetcher* upcoming) const {
    TileProduct<float> p = {{x.data + layer * x.slab_stride, tiles,
                             std::min(depth_, inputs_ - layer * depth_), x.width, 1},
                            {y.data, tiles, cols, y.width, 1},
                            w.data,
                            w.width,
                            w.slab_stride,
                            layer > 0,
                            false};
    p.upcoming = upcoming;
    for (int64_t point = 0; point < points_; ++point) {
      gemm_.tiles(p);
      p.a.data += x.point_stride;
      p.b += w.point_stride;
      p.c.data += y.point_stride;
    }
  }

  int64_t depth_;
  int64_t width_;
  int64_t layers_;    // Blocks of inputs.
  int64_t blocks_;    // Of outputs.
  Spectrum filters_;  // Of one layer of one block.
  Array filter_;      // With evenly spaced taps.
};

// For the filter.
class Correlating : Tiles {
 public:
  Correlating(const Context& context, const Convolution& c, int side) : Tiles(context, c, side) {}

  void run() const {
    const int64_t depth = equal_block(count_, kSummedTiles);
    const int64_t groups = divide_up(count_, depth);
    // Threads share out either parts of the sum, or the filters for the same tiles. The parts
    // follow from the shapes, and take at most a quarter of the two images' memory.
    const int64_t images = c_.image.size() + c_.result.size();
    const int64_t most_parts = std::clamp<int64_t>(images / (4 * c_.filter.size()), 1, groups);
    const int64_t parts = std::max(
        most_parts < 4 ? 1
                       : std::min<int64_t>(std::bit_floor(static_cast<uint64_t>(most_parts)), 64),
        divide_up(groups, 256));
    const Threads outer = threads_if(parts >= 2 * int64_t{threads_}, count_);
    const Threads inner = threads_if(outer == 1, depth);
    const int64_t height = equal_block(outputs_, kSummedFilters, panel_);
    const int64_t width = equal_block(inputs_, kWidth, panel_);
    const int64_t across = divide_up(inputs_, width);
    const Spectrum x_shape(points_, depth, inputs_, panel_);
    const Spectrum g_shape(points_, depth, outputs_, height);
    const Spectrum sum_shape(points_, height, width, width);
    const WorkerBuffers<float> tile_room(outer, x_shape.size + g_shape.size);
    const WorkerBuffers<float> room(threads_, sum_shape.size);
    const FilterParts sums(c_.filter, parts);
    const WorkerBuffers<Peaks> peaks(outer, 2 * depth);
    Marks marks(static_cast<size_t>(count_));
    parallel_for(outer, parts, [&](int64_t part, int outer_worker) {
      const Spectrum x = x_shape.in(tile_room[outer_worker]);
      const Spectrum g = g_shape.in(x.data + x.size);
      const Span own = {part_start(count_, parts, part), part_start(count_, parts, part + 1)};
      const int64_t step = equal_block(own.size(), depth);
      for (int64_t first = own.begin; first < own.end; first += step) {
        const Span tiles = {first, std::min(first + step, own.end)};
        poll(inner.cycles);
        gather_even_tiles(inner, tiles, x, g, peaks[outer_worker],
                          &marks[static_cast<size_t>(first)]);
        Prefetcher upcoming(points_ * tiles.size() * inputs_ * outputs_);
        add_tiles(upcoming, from_, {tiles.end, tiles.end + step});
        add_tiles(upcoming, to_, {tiles.end, tiles.end + step});
        parallel_for(
            inner, divide_up(outputs_, height) * across, [&](int64_t block, int inner_worker) {
              const Spectrum sum = sum_shape.in(room[outer_worker + inner_worker]);
              const int64_t row = block / across * height;
              const int64_t col = block % across * width;
              const FilterBlock to = {sums.part<float>(part) + row * 9 * inputs_ + col,
                                      std::min(height, outputs_ - row),
                                      std::min(width, inputs_ - col), 9 * inputs_, inputs_};
              TileProduct<float> p = {{g.at(0, 0, row), to.rows, tiles.size(), 1, g.width},
                                      {sum.data, to.rows, round_up(to.cols, panel_), sum.width, 1},
                                      x.at(0, 0, col),
                                      x.width,
                                      x.slab_stride,
                                      false,
                                      false};
              if (inner == 1) p.upcoming = &upcoming;
              for (int64_t point = 0; point < points_; ++point) {
                gemm_.tiles(p);
                p.a.data += g.point_stride;
                p.b += x.point_stride;
                p.c.data += sum.point_stride;
              }
              transforms_.filter_gradients(sum, to, first > own.begin);
            });
      }
    });
    sums.deliver(context_);
    if (const std::vector<int64_t> plain = marked(marks); !plain.empty())
      correlate_tiles_plainly(context_, grid_, plain, c_.filter);
  }

 private:
  // The others are marked, and their rows are zeros. `peaks` has room for two items a tile.
  void gather_even_tiles(int threads, Span tiles, const Spectrum& x, const Spectrum& g,
                         Peaks* peaks, std::atomic<bool>* marks) const {
    const auto count = static_cast<size_t>(tiles.size());
    gather(threads, transforms_.images, from_, tiles, x, peaks);
    gather(threads, transforms_.cotangents, to_, tiles, g, peaks + count);
    mark_uneven_taps(grid_.side, {peaks, count}, {peaks + count, count}, marks);
    for (int64_t row = 0; row < tiles.size(); ++row) {
      if (!marks[row]) continue;
      for (const Spectrum* s : {&x, &g}) {
        for (int64_t at = row * s->width; at < s->size; at += s->point_stride)
          std::fill_n(s->data + at, s->width, 0.0F);
      }
    }
  }
};

}  // namespace

int winograd_side(const Context& context, const Convolution& c) {
  const auto fits = [](const WindowAxis& axis) {
    return axis.taps == 3 && axis.stride == 1 && axis.dilation == 1;
  };
  if (!context.winograd || c.filter.dtype != DType::kFloat32 || c.groups != 1 ||
      !std::ranges::all_of(c.windows, fits) || std::min(c.filter.shape[0], c.filter.shape[1]) < 8)
    return 0;
  // Multiplications for each pair of channels. Transforming or reading a filter counts as 8 tiles.
  const auto cost = [&](int side) {
    return static_cast<double>(points_of(side)) * static_cast<double>(tile_count(c, side) + 8);
  };
  const int side = cost(2) < cost(4) ? 2 : 4;
  const int64_t pixels = tiled(c).size() / tiled(c).shape[1];
  return cost(side) < 9 * static_cast<double>(pixels + 2) ? side : 0;
}

Array transform_for_winograd(const Context& context, const Convolution& c, int side) {
  return Filtering(context, c, side).transformed();
}

bool convolve_by_winograd(const Context& context, const Convolution& c, int side,
                          const Epilogue& epilogue, const Array* transformed) {
  if (c.sought == Sought::kFilter) {
    Correlating(context, c, side).run();
    return true;
  }
  return Filtering(context, c, side)
      .run({static_cast<const float*>(epilogue.bias), epilogue.rectifies}, transformed);
}

}  // namespace ferrule::impl
