// Convolution as matrix products. A block of windows is unfolded into the rows of a matrix that
// stays in the cache, and multiplied with the packed filter; for the image, such rows are computed
// and folded back. A 1 x 1 filter at stride 1 needs neither. Workspace: the packed filter, a block
// for each thread, and for the filter's gradient parts of at most 1/16 of the two images.
#include <numeric>

#include "core/threads.h"
#include "native/convolution/methods.h"
#include "native/convolution/rows.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

using Sought = Convolution::Sought;

// Enough to repay bringing the filter from L3. Chosen on Zen 3 with bench/run --op convolution.
constexpr int64_t kBlockWindows = 96;
constexpr int64_t kSummedWindows = 192;  // For the filter's gradient, where they are the depth.

// A thread's share of a larger filter does not stay in L2. Chosen on Zen 5 with bench.models.
constexpr int64_t kStreamedFilterBytes = 512 << 10;

// Some neighbouring windows of one row.
struct Segment {
  int64_t image;
  int64_t row;
  Span cols;
};

template <class T>
class Unfolding {
 public:
  Unfolding(const Context& context, const Convolution& c)
      : context_(context),
        c_(c),
        rows_(c.windows[0]),
        cols_(c.windows[1]),
        x_(c.image),
        y_(c.result),
        channels_(c.group_channels()),
        filters_(c.group_filters()),
        terms_(rows_.taps * cols_.taps * channels_),
        shape_(context.isa, c.sought == Sought::kImage ? filters_ : terms_,
               c.sought == Sought::kImage ? terms_ : filters_),
        threads_(threads_for(context, static_cast<double>(c.result.size()) *
                                          static_cast<double>(terms_ + 16) /
                                          static_cast<double>(shape_.panel()))) {}

  Array packed() const {
    const Array filter = in_order(context_, c_.filter);
    Array panels = Array::dense(filter.dtype, {c_.groups, shape_.size()});
    const bool is_forward = c_.sought == Sought::kResult;
    const int64_t width = 4 * shape_.panel();
    const int64_t blocks = divide_up(is_forward ? filters_ : terms_, width);
    const Threads threads = threads_for(context_, static_cast<double>(panels.size()));
    parallel_for(threads, c_.groups * blocks, [&](int64_t task, int) {
      const int64_t group = task / blocks;
      const int64_t col = task % blocks * width;
      auto b =
          Matrix<const T>::row_major(filter.as<T>() + group * filters_ * terms_, filters_, terms_);
      if (is_forward) b = b.transposed();
      of_group(panels, group).pack(b.block(0, col, b.rows, std::min(width, b.cols - col)), col);
    });
    return panels;
  }

  void run(const Finish<T>& finish, const Array& packed, const Follower* follower) const {
    if (c_.sought == Sought::kResult) return multiply(x_, y_, finish, packed, follower);
    if (is_pointwise()) return multiply(y_, x_, finish, packed, follower);
    fold(finish, packed);
    if (follower != nullptr) follower->run_whole(context_);
  }

  void find_filter() const {
    const int64_t windows = y_.pixels();
    const int64_t part = equal_block(
        windows,
        std::clamp<int64_t>(16 * c_.filter.size() / (x_.channels + y_.channels), 2048, 1 << 17));
    const int64_t parts = divide_up(windows, part);
    // Threads also share out the filter's rows, if those are wide enough, and then the filters.
    const int64_t bands = cols_.taps * channels_ >= 96 ? rows_.taps : 1;
    const int64_t wide_tasks = parts * c_.groups * bands;
    const int64_t across =
        wide_tasks >= 8 * int64_t{threads_} ? 1 : threads_ / std::gcd(wide_tasks, threads_.count);
    const int64_t height =
        std::min(filters_, std::max<int64_t>(round_up(divide_up(filters_, across), kTileRows), 24));
    const int64_t slices = divide_up(filters_, height);
    const int64_t width = terms_ / bands;
    const int64_t block = equal_block(part, kSummedWindows);
    const int64_t window_stride = spread_stride<T>(width);
    const int64_t cotangent_stride = spread_stride<T>(height);
    const int64_t packed_size = PackedMatrix<T>(context_.isa, block, width).size();
    const WorkerBuffers<T> scratch(threads_,
                                   block * (window_stride + cotangent_stride) + packed_size);
    const FilterParts sums(c_.filter, parts);
    parallel_for(threads_, wide_tasks * slices, [&](int64_t task, int worker) {
      const int64_t first_filter = task % slices * height;
      const int64_t band = task / slices % bands;
      const int64_t group = task / slices / bands % c_.groups;
      const int64_t number = task / slices / bands / c_.groups;
      const int64_t filter = group * filters_ + first_filter;
      const Matrix<T> sum = {sums.part<T>(number) + filter * terms_ + band * width,
                             std::min(height, filters_ - first_filter), width, terms_, 1};
      const Span taps = bands == 1 ? Span{0, rows_.taps} : Span{band, band + 1};
      const int64_t end = std::min((number + 1) * part, windows);
      for (int64_t first = number * part; first < end; first += block) {
        const int64_t count = std::min(block, end - first);
        const Matrix<T> g = {scratch[worker], count, sum.rows, cotangent_stride, 1};
        copy_matrix<T>(context_.isa, pixels_of(y_, first, count, filter, sum.rows), g);
        T* const room = g.data + block * cotangent_stride;
        const PackedMatrix<T> b(context_.isa, count, width, room + block * window_stride);
        b.pack(unfolded(group, first, taps, {room, count, width, window_stride, 1}));
        Prefetcher upcoming(count * sum.rows * width);
        add_pixels(upcoming, y_, first + count, count, filter, sum.rows);
        if (c_.groups == 1) add_windows(upcoming, first + count, count);
        b.multiply(g.transposed(), sum, first > number * part, 0, {}, &upcoming);
      }
    });
    sums.deliver(context_);
  }

 private:
  bool is_pointwise() const {
    return std::ranges::all_of(c_.windows, [](const WindowAxis& axis) {
      return axis.taps == 1 && axis.stride == 1 && axis.before == 0 && axis.size == axis.count;
    });
  }
  PackedMatrix<T> of_group(const Array& packed, int64_t group) const {
    const PackedMatrix<T> panels = shape_.at(packed.as<T>() + group * shape_.size());
    if constexpr (std::is_same_v<T, float>) {
      if (is_half(c_.result.dtype)) return panels.by(*kernels_for_pairs(context_.isa));
    }
    return panels;
  }
  static Matrix<T> pixels_of(const Images<T>& images, int64_t first, int64_t count, int64_t channel,
                             int64_t width) {
    return {images.data + first * images.channels + channel, count, width, images.channels, 1};
  }

  static void add_pixels(Prefetcher& upcoming, const Images<T>& images, int64_t first,
                         int64_t count, int64_t channel, int64_t width) {
    count = std::min(count, images.pixels() - first);
    if (count <= 0) return;
    const T* start = pixels_of(images, first, count, channel, width).data;
    width == images.channels ? upcoming.add(start, count * width)
                             : upcoming.add(start, width, count, images.channels);
  }

  // About the part of the image that these windows are the first to reach.
  void add_windows(Prefetcher& upcoming, int64_t first, int64_t count) const {
    if (first >= y_.pixels() || rows_.stride > rows_.taps) return;
    const auto line_after = [&](int64_t window) {
      const Segment s = segment_at(std::min(window, y_.pixels() - 1), 1);
      return s.image * x_.rows +
             std::clamp<int64_t>(rows_.place(s.row, rows_.taps - 1) + 1, 0, x_.rows);
    };
    const int64_t line = line_after(first - 1);
    add_pixels(upcoming, x_, line * x_.cols, (line_after(first + count - 1) - line) * x_.cols, 0,
               x_.channels);
  }

  // Calls visit(a block of `windows`, the image's elements in it) for one row of taps, whose terms
  // `windows` has. In the padding, the second has no data.
  template <class Visit>
  void for_each_block(const Segment& s, int64_t group, int64_t tap_row, const Matrix<T>& windows,
                      const Visit& visit) const {
    const int64_t row = rows_.place(s.row, tap_row);
    if (!rows_.is_inside(row)) return visit(windows, Matrix<T>{});
    const auto visit_taps = [&](Span cols, int64_t tap, int64_t taps, bool is_inside) {
      if (cols.size() == 0) return;
      const Matrix<T> block =
          windows.block(cols.begin - s.cols.begin, tap * channels_, cols.size(), taps * channels_);
      if (!is_inside) return visit(block, Matrix<T>{});
      visit(block, Matrix<T>{x_.at(s.image, row, cols_.place(cols.begin, tap)) + group * channels_,
                             block.rows, block.cols, cols_.stride * x_.channels, 1});
    };
    const auto within = [](Span span, Span limits) {
      const int64_t begin = std::clamp(span.begin, limits.begin, limits.end);
      return Span{begin, std::clamp(span.end, begin, limits.end)};
    };
    // Away from the edges, a row of taps may be one stretch of memory.
    Span whole = {s.cols.end, s.cols.end};
    if (c_.groups == 1 && cols_.dilation == 1)
      whole =
          within({cols_.windows_inside(0).begin, cols_.windows_inside(cols_.taps - 1).end}, s.cols);
    visit_taps(whole, 0, cols_.taps, true);
    for (const Span edge : {Span{s.cols.begin, whole.begin}, Span{whole.end, s.cols.end}}) {
      for (int64_t tap = 0; edge.size() > 0 && tap < cols_.taps; ++tap) {
        const Span inside = within(cols_.windows_inside(tap), edge);
        visit_taps({edge.begin, inside.begin}, tap, 1, false);
        visit_taps(inside, tap, 1, true);
        visit_taps({inside.end, edge.end}, tap, 1, false);
      }
    }
  }

  // The segment that starts at this window and has at most `most` of them.
  Segment segment_at(int64_t window, int64_t most) const {
    const int64_t line = window / cols_.count;
    const int64_t col = window % cols_.count;
    return {line / rows_.count, line % rows_.count, {col, std::min(col + most, cols_.count)}};
  }

  // The windows from `first` as rows, with these rows of taps: in `room`, or in the image itself.
  Matrix<const T> unfolded(int64_t group, int64_t first, Span taps, const Matrix<T>& room) const {
    if (is_pointwise()) return pixels_of(x_, first, room.rows, group * channels_, channels_);
    const int64_t width = cols_.taps * channels_;
    const auto copy = [&](const Matrix<T>& block, const Matrix<T>& pixels) {
      if (pixels.data != nullptr) return copy_matrix<T>(context_.isa, pixels, block);
      for (int64_t i = 0; i < block.rows; ++i) std::fill_n(block.at(i, 0), block.cols, T{0});
    };
    for (int64_t done = 0; done < room.rows;) {
      const Segment s = segment_at(first + done, room.rows - done);
      for (int64_t tap = taps.begin; tap < taps.end; ++tap)
        for_each_block(s, group, tap,
                       room.block(done, (tap - taps.begin) * width, s.cols.size(), width), copy);
      done += s.cols.size();
    }
    return room;
  }

  // Each pixel of `to` from a window of `from`.
  void multiply(const Images<T>& from, const Images<T>& to, const Finish<T>& finish,
                const Array& packed, const Follower* follower) const {
    const BlockWriter<T> writer(context_.isa, c_.sought_tensor(), to.channels, follower);
    const int64_t pixels = to.pixels();
    const int64_t outputs = to.channels / c_.groups;
    const int64_t inputs = from.channels / c_.groups;
    // With few pixels, threads share out the filters, so that each reads only its own.
    const int64_t step = 2 * shape_.panel();
    const bool shares_filters = pixels < outputs && c_.groups == 1;
    const int64_t width = round_up(divide_up(outputs, shares_filters ? threads_.count : 1), step);
    const int64_t across = divide_up(outputs, width);
    const int64_t blocks = round_up(divide_up(pixels, kBlockWindows),
                                    threads_ / std::gcd(across * c_.groups, threads_.count));
    const int64_t height = round_up(divide_up(pixels, blocks), kTileRows);
    const int64_t stride = spread_stride<T>(terms_);
    const int64_t unfolded_size = is_pointwise() ? 0 : std::min(height, pixels) * stride;
    const WorkerBuffers<T> scratch(threads_, unfolded_size + writer.needs_room() * height * width);
    const int64_t filter_bytes = shape_.size() / across * int64_t{sizeof(T)};
    const int64_t down = divide_up(pixels, height);
    parallel_for(threads_, across * down * c_.groups, [&](int64_t task, int worker) {
      const int64_t group = task % c_.groups;
      const int64_t first = task / c_.groups % down * height;
      const int64_t col = task / c_.groups / down * width;
      const int64_t count = std::min(height, pixels - first);
      const Matrix<const T> a = is_pointwise()
                                    ? pixels_of(from, first, count, group * inputs, inputs)
                                    : unfolded(group, first, {0, rows_.taps},
                                               {scratch[worker], count, terms_, stride, 1});
      const int64_t channel = group * outputs + col;
      const Matrix<T> c = writer.sums(first, channel, count, std::min(width, outputs - col),
                                      scratch[worker] + unfolded_size);
      Prefetcher upcoming(count * c.cols * a.cols);
      if (c_.groups == 1) {
        if (!writer.needs_room()) add_pixels(upcoming, to, first + count, count, col, c.cols);
        is_pointwise() ? add_pixels(upcoming, from, first + count, count, 0, inputs)
                       : add_windows(upcoming, first + count, count);
      }
      const PackedMatrix<T> filter = of_group(packed, group);
      const bool is_cold =
          filter_bytes > (first == 0 ? kStreamedFilterBytes / 2 : kStreamedFilterBytes);
      (is_cold && count > kTileRows ? filter.streamed() : filter)
          .multiply(a, c, false, col, finish.from(channel), &upcoming);
      writer.deliver(c, first, channel);
    });
  }

  // Each task owns some lines (rows, counted through the batch) of the image, and computes all the
  // windows that reach them. Rows of windows are cut at fixed places, so a pixel gets its terms in
  // one order however the lines are shared out.
  void fold(const Finish<T>& finish, const Array& packed) const {
    const int64_t lines = x_.count * x_.rows;
    const bool is_large = y_.pixels() >= 16 * kBlockWindows * threads_;
    const int64_t tasks =
        std::min<int64_t>(lines, int64_t{threads_} * (is_large && threads_ > 1 ? 4 : 1));
    const int64_t piece = equal_block(cols_.count, kBlockWindows);
    const int64_t block =
        piece < cols_.count ? piece : std::min(kBlockWindows / piece * piece, y_.pixels());
    const int64_t stride = spread_stride<T>(terms_);
    const WorkerBuffers<T> scratch(threads_, block * stride);
    parallel_for(threads_, tasks, [&](int64_t task, int worker) {
      const Span own = {part_start(lines, tasks, task), part_start(lines, tasks, task + 1)};
      const auto first_window = [&](int64_t line, int64_t Span::* side) {
        const int64_t row = line % x_.rows;
        return (line / x_.rows * rows_.count + rows_.windows_over({row, row + 1}).*side) *
               cols_.count;
      };
      const int64_t end = first_window(own.end - 1, &Span::end);
      int64_t started = own.begin;
      for (int64_t first = first_window(own.begin, &Span::begin), count = 0; first < end;
           first += count) {
        count =
            std::min(block, piece < cols_.count ? cols_.count - first % cols_.count : end - first);
        const Segment last = segment_at(first + count - 1, 1);
        const int64_t reach =
            std::clamp<int64_t>(rows_.place(last.row, rows_.taps - 1) + 1, 0, x_.rows);
        const int64_t needed = std::min(last.image * x_.rows + reach, own.end);
        Prefetcher upcoming(count * y_.channels * terms_);
        add_pixels(upcoming, x_, started * x_.cols, (needed - started) * x_.cols, 0, x_.channels);
        add_pixels(upcoming, y_, first + count, count, 0, y_.channels);
        for (int64_t group = 0; group < c_.groups; ++group) {
          const Matrix<T> windows = {scratch[worker], count, terms_, stride, 1};
          of_group(packed, group)
              .multiply(pixels_of(y_, first, count, group * filters_, filters_), windows, false, 0,
                        {}, &upcoming);
          start_lines(started, needed, finish.bias);
          fold_windows(group, first, windows, own);
        }
      }
      start_lines(started, own.end, finish.bias);
      if (!finish.rectifies) return;
      for (T& x : std::span(x_.at(0, own.begin), x_.at(0, own.end))) x = x <= 0 ? 0 : x;
    });
  }

  // Fills the lines from `next` to `end` with the bias.
  void start_lines(int64_t& next, int64_t end, const T* bias) const {
    if (next >= end) return;
    const Matrix<T> pixels = pixels_of(x_, next * x_.cols, (end - next) * x_.cols, 0, x_.channels);
    next = end;
    if (bias != nullptr)
      return copy_matrix<T>(context_.isa, {bias, pixels.rows, pixels.cols, 0, 1}, pixels);
    std::fill_n(pixels.data, pixels.rows * pixels.cols, T{0});
  }

  void fold_windows(int64_t group, int64_t first, const Matrix<T>& windows, Span lines) const {
    const int64_t width = cols_.taps * channels_;
    const auto add = [kernel = row_kernels<T>(context_.isa).add](const Matrix<T>& block,
                                                                 const Matrix<T>& pixels) {
      if (pixels.data != nullptr) kernel(block, pixels);
    };
    for (int64_t done = 0; done < windows.rows;) {
      const Segment s = segment_at(first + done, windows.rows - done);
      for (int64_t tap = 0; tap < rows_.taps; ++tap) {
        const int64_t line = s.image * x_.rows + rows_.place(s.row, tap);
        if (line >= lines.begin && line < lines.end)
          for_each_block(s, group, tap, windows.block(done, tap * width, s.cols.size(), width),
                         add);
      }
      done += s.cols.size();
    }
  }

  const Context& context_;
  const Convolution& c_;
  WindowAxis rows_;
  WindowAxis cols_;
  Images<T> x_;
  Images<T> y_;
  int64_t channels_;  // These three are a group's.
  int64_t filters_;
  int64_t terms_;  // Of a window.
  PackedMatrix<T> shape_;
  Threads threads_;
};

}  // namespace

Array pack_for_unfolding(const Context& context, const Convolution& c) {
  return with_float_type(c.filter.dtype,
                         [&]<class T>(T) { return Unfolding<T>(context, c).packed(); });
}

void convolve_by_unfolding(const Context& context, const Convolution& c, const Epilogue& epilogue,
                           const Array* packed) {
  with_float_type(c.filter.dtype, [&]<class T>(T) {
    const Unfolding<T> unfolding(context, c);
    if (c.sought == Sought::kFilter) return unfolding.find_filter();
    const Array own = packed == nullptr ? unfolding.packed() : Array();
    unfolding.run({static_cast<const T*>(epilogue.bias), epilogue.rectifies},
                  packed == nullptr ? own : *packed, epilogue.follower);
  });
}

}  // namespace ferrule::impl
