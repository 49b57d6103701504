// Convolution of images with few channels, whose windows would take as long to unfold as to
// multiply. A row of a window is one stretch of a ring, where the tiles read it. Workspace: a ring
// for each thread, the packed filter, and for its gradient a part for every 2,048 windows or so.
#include <vector>

#include "core/threads.h"
#include "native/convolution/methods.h"
#include "native/convolution/ring.h"
#include "native/convolution/rows.h"

namespace ferrule::impl {
namespace {

template <class T>
class Stem {
 public:
  Stem(const Context& context, const Convolution& c)
      : context_(context),
        c_(c),
        rows_(c.windows[0]),
        cols_(c.windows[1]),
        x_(c.image),
        y_(c.result),
        width_(cols_.taps * x_.channels),
        terms_(rows_.taps * width_),
        panel_(kTileVectors * gemm_kernels<T>(context.isa).lanes),
        threads_(threads_for(context, static_cast<double>(c.result.size()) *
                                          static_cast<double>(terms_ + 8) /
                                          static_cast<double>(panel_))) {
    rings_.reserve(static_cast<size_t>(threads_));
    for (int i = 0; i < threads_; ++i)
      rings_.emplace_back(context.isa, x_, rows_.extent(), columns_read(cols_), x_.channels);
  }

  void find_result(const Epilogue& epilogue) const {
    // The panels, and then the bias. Columns past the last filter are zeros.
    const int64_t filters = round_up(y_.channels, panel_);
    const Buffer<T> packed((terms_ + 1) * filters, 0);
    const Array filter = in_order(context_, c_.filter);
    gemm_kernels<T>(context_.isa)
        .pack(context_.isa,
              Matrix<const T>::row_major(filter.as<T>(), y_.channels, terms_).transposed(),
              packed.data());
    T* const bias = &packed[terms_ * filters];
    if (epilogue.bias != nullptr)
      std::copy_n(static_cast<const T*>(epilogue.bias), y_.channels, bias);
    const WorkerBuffers<const T*> rows(threads_, rows_.taps);
    parallel_ranges(threads_, y_.count * y_.rows, [&](int64_t begin, int64_t end, int worker) {
      for (int64_t line = begin; line < end; ++line) {
        for (int64_t tap = 0; tap < rows_.taps; ++tap)
          rows[worker][tap] = first_window(worker, line, tap);
        Prefetcher upcoming = after_line_of_windows(x_, y_, rows_, line, y_.cols * filters);
        row_kernels<T>(context_.isa)
            .multiply(
                {{rows[worker], rows[worker] + rows_.taps}, width_, cols_.stride * x_.channels},
                packed.data(), Matrix<T>::row_major(y_.at(0, line), y_.cols, y_.channels),
                {bias, epilogue.rectifies}, upcoming);
      }
    });
  }

  // Each row of taps gets the transposed windows times the cotangent, a line at a time.
  void find_filter() const {
    const int64_t lines = y_.count * y_.rows;
    const int64_t part = divide_up(2048, y_.cols);
    const FilterParts sums(c_.filter, divide_up(lines, part));
    const WorkerBuffers<T> scratch(threads_, terms_ * y_.channels);
    const int64_t step = cols_.stride * x_.channels;
    const int64_t depth = equal_block(y_.cols, kDepthBlock);
    parallel_for(threads_, divide_up(lines, part), [&](int64_t number, int worker) {
      const auto sum = Matrix<T>::row_major(scratch[worker], terms_, y_.channels);
      for (int64_t line = number * part; line < std::min((number + 1) * part, lines); ++line) {
        Prefetcher upcoming =
            after_line_of_windows(x_, y_, rows_, line, y_.cols * y_.channels * terms_);
        for (int64_t col = 0; col < y_.cols; col += depth) {
          for (int64_t tap = 0; tap < rows_.taps; ++tap) {
            gemm_kernels<T>(context_.isa)
                .tiles({.a = {first_window(worker, line, tap) + col * step, width_,
                              std::min(depth, y_.cols - col), 1, step},
                        .c = sum.block(tap * width_, 0, width_, sum.cols),
                        .b = y_.at(0, line, col),
                        .b_row_stride = y_.channels,
                        .b_panel_stride = panel_,
                        .accumulate = line > number * part || col > 0,
                        .prefetch = false,
                        .upcoming = &upcoming});
          }
        }
      }
      copy_matrix<T>(context_.isa, sum.transposed(),
                     Matrix<T>::row_major(sums.part<T>(number), y_.channels, terms_));
    });
    sums.deliver(context_);
  }

 private:
  const T* first_window(int worker, int64_t line, int64_t tap) const {
    return rings_[static_cast<size_t>(worker)].row(line / y_.rows,
                                                   rows_.place(line % y_.rows, tap)) -
           cols_.before * x_.channels;
  }

  const Context& context_;
  const Convolution& c_;
  WindowAxis rows_;
  WindowAxis cols_;
  Images<T> x_;
  Images<T> y_;
  int64_t width_;  // Of a row of a window.
  int64_t terms_;
  int64_t panel_;
  Threads threads_;
  std::vector<Ring<T>> rings_;
};

}  // namespace

bool suits_stem(const Convolution& c) {
  const WindowAxis& cols = c.windows[1];
  // Threads share out lines, so very long ones are better unfolded.
  return c.sought != Convolution::Sought::kImage && c.groups == 1 && c.group_channels() < 8 &&
         c.filter.size() / c.filter.shape[0] <= 1024 && cols.dilation == 1 && suits_ring(cols) &&
         cols.count >= kTileRows && cols.count <= 8192;
}

void convolve_stem(const Context& context, const Convolution& c, const Epilogue& epilogue) {
  with_float_type(c.filter.dtype, [&]<class T>(T) {
    const Stem<T> stem(context, c);
    c.sought == Convolution::Sought::kFilter ? stem.find_filter() : stem.find_result(epilogue);
  });
}

}  // namespace ferrule::impl
