// The gradient of an image with few channels, at stride 1. Those would not fill a vector, so the
// cotangent is split into a plane for each filter, and vectors run along the lines. A product sums
// over the filters and the rows of taps; its rows, one for each column of taps, are then shifted
// and added. Workspace: a band of lines of both for each thread.
#include "core/threads.h"
#include "native/convolution/methods.h"
#include "native/convolution/rows.h"
#include "native/movement/copy.h"

namespace ferrule::impl {
namespace {

constexpr int64_t kBandElements = 1 << 15;  // They stay in L2.

template <class T>
class Planes {
 public:
  Planes(const Context& context, const Convolution& c)
      : context_(context),
        rows_(c.windows[0]),
        cols_(c.windows[1]),
        x_(c.image),
        y_(c.result),
        width_(cols_.taps * x_.channels),
        pitch_(spread_stride<T>(cols_.count + cols_.taps - 1)),
        height_(equal_block(
            x_.rows, std::max(kBandElements / ((y_.channels + width_) * pitch_), 2 * rows_.taps))),
        plane_(height_ * pitch_),
        weights_(c.filter.size()) {
    // By rising rows of the cotangent, and so by falling rows of taps.
    const Array filter = in_order(context, c.filter);
    for (int64_t tap = 0; tap < rows_.taps; ++tap) {
      copy_matrix<T>(context.isa,
                     {filter.as<T>() + tap * width_, y_.channels, width_, rows_.taps * width_, 1},
                     Matrix<T>::row_major(weights_from(tap), y_.channels, width_));
    }
  }

  void find_image(const Finish<T>& finish) const {
    const int64_t bands = divide_up(x_.rows, height_);
    const double cycles = static_cast<double>(y_.pixels() * y_.channels) *
                          (1 + static_cast<double>(rows_.taps * width_) / 16);
    const auto threads =
        static_cast<int>(std::min<int64_t>(threads_for(context_, cycles), x_.count * bands));
    const WorkerBuffers<T> planes(threads, (height_ + rows_.taps - 1) * y_.channels * pitch_);
    const WorkerBuffers<T> terms(threads, width_ * plane_);
    const WorkerBuffers<T> sums(threads, x_.channels * plane_ + cols_.taps);
    // The ends of their lines stay zero, so that a shift brings nothing from the line before.
    for (int i = 0; i < threads; ++i) std::fill_n(terms[i], width_ * plane_, T{0});
    parallel_for(threads, x_.count * bands, [&](int64_t task, int worker) {
      const Span band = {task % bands * height_, std::min((task % bands + 1) * height_, x_.rows)};
      multiply(task / bands, band, planes[worker], terms[worker]);
      add_up(terms[worker], finish, sums[worker]);
      for (int64_t i = 0; i < band.size(); ++i) {
        copy_matrix<T>(
            context_.isa,
            {sums[worker] + i * pitch_ + cols_.before, x_.cols, x_.channels, 1, plane_},
            Matrix<T>::row_major(x_.at(task / bands, band.begin + i), x_.cols, x_.channels));
      }
    });
  }

 private:
  T* weights_from(int64_t tap) const {
    return &weights_[(rows_.taps - 1 - tap) * y_.channels * width_];
  }

  void multiply(int64_t image, Span band, T* planes, T* terms) const {
    const Span reaching = rows_.windows_over(band);
    const auto planes_of = [&](int64_t row) {
      return planes + (row - reaching.begin) * y_.channels * pitch_;
    };
    for (int64_t row = reaching.begin; row < reaching.end; ++row) {
      copy_matrix<T>(context_.isa, {y_.at(image, row), y_.channels, y_.cols, 1, y_.channels},
                     {planes_of(row), y_.channels, y_.cols, pitch_, 1});
    }
    const GemmKernels<T>& gemm = gemm_kernels<T>(context_.isa);
    for (int64_t row = band.begin; row < band.end; ++row) {
      const Span over = rows_.windows_over({row, row + 1});
      gemm.tiles({.a = {weights_from(row - rows_.place(over.begin, 0)), width_,
                        over.size() * y_.channels, 1, width_},
                  .c = {terms + (row - band.begin) * pitch_, width_, y_.cols, plane_, 1},
                  .b = planes_of(over.begin),
                  .b_row_stride = pitch_,
                  .b_panel_stride = kTileVectors * gemm.lanes,
                  .accumulate = false,
                  .prefetch = false});
    }
  }

  void add_up(const T* terms, const Finish<T>& finish, T* sums) const {
    const int64_t size = x_.channels * plane_;
    for (int64_t i = 0; i < x_.channels; ++i)
      std::fill_n(sums + i * plane_, plane_ + cols_.taps,
                  finish.bias == nullptr ? 0 : finish.bias[i]);
    row_kernels<T>(context_.isa)
        .add(Matrix<const T>::row_major(terms, cols_.taps, size), {sums, cols_.taps, size, 1, 1});
    if (!finish.rectifies) return;
    for (T& x : std::span(sums, sums + size)) x = x <= 0 ? 0 : x;
  }

  const Context& context_;
  WindowAxis rows_;
  WindowAxis cols_;
  Images<T> x_;
  Images<T> y_;
  int64_t width_;   // Of a row of a window.
  int64_t pitch_;   // Of a line.
  int64_t height_;  // Of a band.
  int64_t plane_;
  Buffer<T> weights_;
};

}  // namespace

bool suits_planes(const Convolution& c) {
  const auto is_dense = [](const WindowAxis& axis) {
    return axis.stride == 1 && axis.dilation == 1 &&
           axis.before + axis.size < axis.count + axis.taps;
  };
  const WindowAxis& cols = c.windows[1];
  return c.sought == Convolution::Sought::kImage && c.groups == 1 && c.group_channels() < 8 &&
         std::ranges::all_of(c.windows, is_dense) && cols.taps >= 2 && cols.taps <= 16 &&
         c.windows[0].taps * c.group_filters() <= 1024 && cols.count >= 8 && cols.count <= 8192;
}

void convolve_by_planes(const Context& context, const Convolution& c, const Epilogue& epilogue) {
  with_float_type(c.filter.dtype, [&]<class T>(T) {
    Planes<T>(context, c).find_image({static_cast<const T*>(epilogue.bias), epilogue.rectifies});
  });
}

}  // namespace ferrule::impl
