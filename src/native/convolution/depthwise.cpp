// Convolution in groups of one channel or a few, in vectors of channels. Each thread copies the few
// rows that it is working on into a ring, between zeros, so that its loops meet no edge. There a
// pixel has a copy of each of a group's channels under every channel that it adds to, so the
// channels count as more taps. Workspace: those rings, and for the filter's gradient a part for
// every 1,024 windows or so.
#include <cmath>
#include <vector>

#include "core/threads.h"
#include "native/convolution/methods.h"
#include "native/convolution/ring.h"
#include "native/convolution/rows.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

template <class T>
class Depthwise {
 public:
  Depthwise(const Context& context, const Convolution& c)
      : context_(context),
        c_(c),
        kernels_(row_kernels<T>(context.isa)),
        rows_(c.windows[0]),
        cols_(c.windows[1]),
        x_(c.image),
        y_(c.result),
        channels_(c.sought == Sought::kImage ? x_.channels : y_.channels),
        sources_(c.sought == Sought::kImage ? c.group_filters() : c.group_channels()),
        taps_(rows_.taps * sources_ * cols_.taps),
        width_(round_up(channels_, 64 / sizeof(T))),
        step_(spread_stride<T>(sources_ * width_)),
        threads_(threads_for(context, static_cast<double>(y_.pixels() * channels_) *
                                          static_cast<double>(taps_ + 4) / 12)) {
    if (x_.channels == c.groups && y_.channels == c.groups) return;
    std::vector<int64_t> places(static_cast<size_t>(step_));
    for (int64_t i = 0; int64_t& place : places) {
      const int64_t at = std::min(i++, sources_ * width_ - 1);
      place =
          std::min(at % width_, channels_ - 1) / (channels_ / c.groups) * sources_ + at / width_;
    }
    shuffle_.emplace(context.isa, places);
  }

  bool run(const Epilogue& epilogue) const {
    // A row for each tap, and one for the bias.
    const Buffer<T> weights((taps_ + 1) * width_, 0);
    pack_filter(weights.data());
    T* const bias = &weights[taps_ * width_];
    // The ring's zeros are no terms of the image, so they must not meet an infinity.
    if (c_.sought == Sought::kImage &&
        !std::all_of(weights.data(), bias, [](T w) { return std::isfinite(w); }))
      return false;
    if (epilogue.bias != nullptr)
      std::copy_n(static_cast<const T*>(epilogue.bias), channels_, bias);
    const Finish<T> finish = {bias, epilogue.rectifies};
    const Images<T>& to = c_.sought == Sought::kImage ? x_ : y_;
    std::vector<Worker> workers = make_workers();
    const bool streams = repays_streaming(2 * c_.sought_tensor().size() * int64_t{sizeof(T)});
    const Streamer stream = streams ? streamer_for(context_.isa) : nullptr;
    const WorkerBuffers<T> lines(threads_, streams ? to.cols * to.channels : 0);
    parallel_ranges(threads_, to.count * to.rows, [&](int64_t begin, int64_t end, int worker) {
      Worker& own = workers[static_cast<size_t>(worker)];
      for (int64_t line = begin; line < end; ++line) {
        Prefetcher upcoming = after(line, stream == nullptr);
        const Matrix<T> target = line_of(to, line);
        Matrix<T> pixels = target;
        if (stream != nullptr) pixels.data = lines[worker];
        if (c_.sought == Sought::kImage) {
          find_image_line(own, line, weights.data(), finish, pixels, upcoming);
        } else {
          kernels_.weigh(window_taps(own, line, weights.data()), cols_.stride * step_, pixels,
                         finish, upcoming);
        }
        if (stream != nullptr)
          stream(pixels.data, target.data, to.cols * to.channels * int64_t{sizeof(T)});
      }
      if (stream != nullptr) finish_streaming();
    });
    return true;
  }

  void find_filter() const {
    const int64_t lines = y_.count * y_.rows;
    const int64_t part =
        std::clamp<int64_t>(std::max(divide_up(lines, 16), divide_up(8 * taps_, y_.cols)), 1,
                            divide_up(std::max<int64_t>(1024, 16 * taps_), y_.cols));
    const int64_t parts = divide_up(lines, part);
    const FilterParts sums(c_.filter, parts);
    std::vector<Worker> workers = make_workers();
    const WorkerBuffers<T> scratch(threads_, taps_ * width_);
    parallel_for(threads_, parts, [&](int64_t number, int worker) {
      Worker& own = workers[static_cast<size_t>(worker)];
      std::fill_n(scratch[worker], taps_ * width_, T{0});
      for (int64_t line = number * part; line < std::min((number + 1) * part, lines); ++line) {
        Prefetcher upcoming = after(line, true);
        kernels_.correlate(window_taps(own, line, scratch[worker]), cols_.stride * step_,
                           line_of(y_, line), upcoming);
      }
      for (int64_t i = 0; i < rows_.taps * sources_; ++i) {
        T* const first = sums.part<T>(number) + i / sources_ * sources_ * cols_.taps + i % sources_;
        copy_matrix<T>(
            context_.isa,
            {scratch[worker] + i * cols_.taps * width_, channels_, cols_.taps, 1, width_},
            {first, channels_, cols_.taps, taps_, sources_});
      }
    });
    sums.deliver(context_);
  }

 private:
  using Taps = std::span<const DepthwiseTap<T>>;

  struct Worker {
    Ring<T> ring;
    Buffer<DepthwiseTap<T>> taps;
  };

  std::vector<Worker> make_workers() const {
    const bool reads_image = c_.sought != Sought::kImage;
    const Span cols = reads_image
                          ? columns_read(cols_)
                          : Span{-cols_.extent(), (cols_.size + cols_.before) / cols_.stride + 1};
    std::vector<Worker> workers;
    workers.reserve(static_cast<size_t>(threads_));
    for (int i = 0; i < threads_; ++i)
      workers.push_back({Ring<T>(context_.isa, reads_image ? x_ : y_, rows_.extent(), cols, step_,
                                 shuffle_ ? &*shuffle_ : nullptr),
                         Buffer<DepthwiseTap<T>>(taps_)});
    return workers;
  }

  // A row for each tap: by the windows' rows, then the sources, then the windows' columns.
  void pack_filter(T* weights) const {
    const Dims shape = {c_.groups, c_.group_filters(), c_.group_channels(), rows_.taps, cols_.taps};
    View packed = View::row_major(weights, c_.filter.dtype, shape);
    const int64_t line = cols_.taps * width_;
    packed.strides = {channels_ / c_.groups, 1, line, sources_ * line, width_};
    if (c_.sought == Sought::kImage) std::swap(packed.strides[1], packed.strides[2]);
    copy_view(context_, c_.filter.reshaped(shape).value(), packed);
  }
  static Matrix<T> line_of(const Images<T>& images, int64_t line) {
    return Matrix<T>::row_major(images.at(0, line), images.cols, images.channels);
  }

  // What the next line of windows, or of the sought image, is the first to read, and maybe that
  // line.
  Prefetcher after(int64_t line, bool with_next) const {
    const Images<T>& lines = c_.sought == Sought::kImage ? x_ : y_;
    Prefetcher upcoming(lines.cols * lines.channels);
    if (!is_beyond_caches(x_, y_)) return upcoming;
    if (with_next) add_lines(upcoming, lines, line + 1, 1);
    if (c_.sought != Sought::kImage) {
      add_lines_after(upcoming, x_, rows_, line);
      return upcoming;
    }
    const int64_t down = line % x_.rows + 1 + rows_.before;
    if (down % rows_.stride == 0)
      add_lines(upcoming, y_, line / x_.rows * y_.rows + down / rows_.stride, 1);
    return upcoming;
  }

  // Of the first window in a line of them.
  Taps window_taps(Worker& own, int64_t line, T* weights) const {
    for (int64_t i = 0, tap = 0; i < rows_.taps; ++i) {
      const T* row = own.ring.row(line / y_.rows, rows_.place(line % y_.rows, i));
      for (int64_t k = 0; k < sources_; ++k, row += width_) {
        for (int64_t j = 0; j < cols_.taps; ++j, ++tap)
          own.taps[tap] = {row + cols_.place(0, j) * step_, weights + tap * width_};
      }
    }
    return {own.taps.begin(), own.taps.end()};
  }

  // Pixels that are a stride apart meet the same taps, of neighbouring windows.
  void find_image_line(Worker& own, int64_t line, T* weights, const Finish<T>& finish,
                       const Matrix<T>& pixels, Prefetcher& upcoming) const {
    for (int64_t col = 0; col < std::min(cols_.stride, x_.cols); ++col) {
      size_t count = 0;
      for (int64_t i = 0; i < rows_.taps; ++i) {
        const int64_t down = line % x_.rows - rows_.place(0, i);
        if (down < 0 || down % rows_.stride != 0 || down / rows_.stride >= rows_.count) continue;
        const T* row = own.ring.row(line / x_.rows, down / rows_.stride);
        for (int64_t k = i * sources_; k < (i + 1) * sources_; ++k, row += width_) {
          for (int64_t j = cols_.taps; j-- > 0;) {
            const int64_t across = col - cols_.place(0, j);
            if (across % cols_.stride != 0) continue;
            own.taps.data()[count++] = {row + across / cols_.stride * step_,
                                        weights + (k * cols_.taps + j) * width_};
          }
        }
      }
      kernels_.weigh({own.taps.data(), count}, step_,
                     {pixels.at(col, 0), divide_up(x_.cols - col, cols_.stride), x_.channels,
                      cols_.stride * x_.channels, 1},
                     finish, upcoming);
    }
  }

  const Context& context_;
  const Convolution& c_;
  const RowKernels<T>& kernels_;
  WindowAxis rows_;
  WindowAxis cols_;
  Images<T> x_;
  Images<T> y_;
  int64_t channels_;  // Of the sums.
  int64_t sources_;   // The channels that add to each of those.
  int64_t taps_;
  int64_t width_;  // The channels, in whole vectors.
  int64_t step_;   // From one pixel of a ring to the next.
  Threads threads_;
  std::optional<Shuffle<T>> shuffle_;
};

}  // namespace

bool suits_depthwise(const Convolution& c) {
  // With more channels in a group, products of matrices are faster.
  constexpr int64_t kMostSources = 8;
  const int64_t sources = c.sought == Sought::kImage ? c.group_filters() : c.group_channels();
  // A window is one running sum, which would drift over more taps.
  return c.groups > 1 && sources <= kMostSources &&
         std::max(c.image.shape[1], c.result.shape[1]) <= INT32_MAX &&
         sources * c.windows[0].taps * c.windows[1].taps <= 8192 && suits_ring(c.windows[1]);
}

bool convolve_depthwise(const Context& context, const Convolution& c, const Epilogue& epilogue) {
  return with_float_type(c.filter.dtype, [&]<class T>(T) {
    const Depthwise<T> depthwise(context, c);
    if (c.sought != Sought::kFilter) return depthwise.run(epilogue);
    depthwise.find_filter();
    return true;
  });
}

}  // namespace ferrule::impl
