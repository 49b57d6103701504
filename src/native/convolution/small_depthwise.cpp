// Depthwise convolution straight from the image, in vectors of channels. Seven neighbouring sums
// stay in registers, and each pixel of a row is loaded once for all the taps that meet it. Taps in
// the padding are left out. At stride 1, the image's gradient is the same with the filter flipped.
// Workspace: the taps, and for a bfloat16 result a line for each thread.
#include <cmath>
#include <utility>

#include "core/threads.h"
#include "native/convolution/methods.h"
#include "native/movement/copy.h"
#include "native/products/packed_matrix.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/convolution/small_depthwise.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

using D = Tag<float>;
using V = hn::Vec<D>;

// With the taps of the widest row and a pixel, 15 of 16 registers. It divides the usual sides too.
constexpr size_t kPixels = 7;

HWY_INLINE V pixel_at(const float* from) { return hn::LoadU(D(), from); }
HWY_INLINE V pixel_at(const uint16_t* from) {
  const auto bits = hn::LoadU(hn::Rebind<uint16_t, D>(), from);
  return hn::BitCast(D(), hn::ShiftLeft<16>(hn::PromoteTo(Tag<uint32_t>(), bits)));
}

// One line of windows.
template <class In>
struct Line {
  const In* rows;     // The first of the image's that they meet.
  const float* taps;  // For that row.
  int64_t row_count;
  int64_t cols;  // Of the image.
  int64_t before;
  Matrix<float> sums;
  Finish<float> finish;
};

// Adds pixel number kAt of a row, from the first window's start, to the sums that it belongs to.
template <int kSide, int kStride, int kAt, size_t... kSum, class... Sum>
HWY_INLINE void add_pixel(V x, const float* taps, int64_t channels, std::index_sequence<kSum...>,
                          Sum&... sum) {
  const auto add = [&](V& own, int tap) HWY_ATTR {
    if (tap >= 0 && tap < kSide) own = hn::MulAdd(x, hn::LoadU(D(), taps + tap * channels), own);
  };
  (add(sum, kAt - kStride * static_cast<int>(kSum)), ...);
}

template <int kSide, int kStride, bool kIsInside, class In, size_t... kSum, class... Sum>
HWY_INLINE void sum_block(const Line<In>& line, int64_t first, int64_t channel,
                          std::index_sequence<kSum...> sums, Sum... sum) {
  const int64_t channels = line.sums.cols;
  const int64_t left = first * kStride - line.before;
  for (int64_t i = 0; i < line.row_count; ++i) {
    const In* row = line.rows + i * line.cols * channels + channel;
    const float* taps = line.taps + i * kSide * channels + channel;
    [&]<int... kAt>(std::integer_sequence<int, kAt...>) HWY_ATTR FERRULE_ALWAYS_INLINE {
      ((kIsInside || static_cast<uint64_t>(left + kAt) < static_cast<uint64_t>(line.cols)
            ? add_pixel<kSide, kStride, kAt>(pixel_at(row + (left + kAt) * channels), taps,
                                             channels, sums, sum...)
            : void()),
       ...);
    }(std::make_integer_sequence<int, (int{kPixels} - 1) * kStride + kSide>());
  }
  if (line.finish.rectifies) ((sum = hn::IfThenZeroElse(hn::Le(sum, hn::Zero(D())), sum)), ...);
  float* to = line.sums.data + first * channels + channel;
  ((kIsInside || first + int64_t{kSum} < line.sums.rows
        ? hn::StoreU(sum, D(), to + int64_t{kSum} * channels)
        : void()),
   ...);
}

// The last vector of channels overlaps the one before.
template <int kSide, int kStride, bool kIsInside, class In, size_t... kSum>
HWY_NOINLINE HWY_FLATTEN void sum_channels(const Line<In> line, int64_t first,
                                           std::index_sequence<kSum...> sums) {
  for (int64_t next = 0; next < line.sums.cols; next += lane_count(D())) {
    const int64_t c = std::min(next, line.sums.cols - lane_count(D()));
    const V bias =
        line.finish.bias == nullptr ? hn::Zero(D()) : hn::LoadU(D(), line.finish.bias + c);
    sum_block<kSide, kStride, kIsInside>(line, first, c, sums, (static_cast<void>(kSum), bias)...);
  }
}

template <int kSide, int kStride, class In>
void sum_line(const Line<In>& line) {
  constexpr auto kCount = static_cast<int64_t>(kPixels);
  for (int64_t first = 0; first < line.sums.rows; first += kCount) {
    const int64_t left = first * kStride - line.before;
    const bool is_inside = left >= 0 && left + (kCount - 1) * kStride + kSide <= line.cols &&
                           first + kCount <= line.sums.rows;
    constexpr auto kSums = std::make_index_sequence<kPixels>();
    is_inside ? sum_channels<kSide, kStride, true>(line, first, kSums)
              : sum_channels<kSide, kStride, false>(line, first, kSums);
  }
}

template <class In>
void convolve(const Context& context, const Convolution& c, const Epilogue& epilogue,
              const float* taps) {
  const bool is_forward = c.sought == Convolution::Sought::kResult;
  const Images<In> x(is_forward ? c.image : c.result);
  const Images<In> y(c.sought_tensor());
  Windows windows = c.windows;
  for (WindowAxis& axis : windows) {
    if (!is_forward) axis = {axis.count, axis.size, axis.taps, 1, 1, axis.taps - 1 - axis.before};
  }
  const WindowAxis& rows = windows[0];
  const WindowAxis& cols = windows[1];
  const auto sum = cols.taps == 7     ? sum_line<7, 1, In>
                   : cols.taps == 5   ? (cols.stride == 1 ? sum_line<5, 1, In> : sum_line<5, 2, In>)
                   : cols.stride == 1 ? sum_line<3, 1, In>
                                      : sum_line<3, 2, In>;
  const BlockWriter<float> writer(context.isa, c.sought_tensor(), y.channels, epilogue.follower);
  const double cycles = static_cast<double>(y.cols * y.channels * (rows.taps * cols.taps + 4)) / 20;
  const Threads threads = threads_for(context, cycles * static_cast<double>(y.count * y.rows));
  const WorkerBuffers<float> room(threads, writer.needs_room() * y.cols * y.channels);
  const Finish<float> finish = {static_cast<const float*>(epilogue.bias), epilogue.rectifies};
  parallel_ranges(threads, y.count * y.rows, [&](int64_t line, int64_t end, int worker) {
    for (; line < end; ++line) {
      const Span down = rows.taps_inside(line % y.rows);
      const int64_t top = std::clamp<int64_t>(rows.place(line % y.rows, down.begin), 0, x.rows - 1);
      const Matrix<float> sums = writer.sums(line * y.cols, 0, y.cols, y.channels, room[worker]);
      sum({x.at(line / y.rows, top), taps + down.begin * cols.taps * y.channels, down.size(),
           x.cols, cols.before, sums, finish});
      writer.deliver(sums, line * y.cols, 0);
    }
  });
}

void convolve_any(const Context& context, const Convolution& c, const Epilogue& epilogue,
                  const float* taps) {
  (is_half(c.image.dtype) ? convolve<uint16_t> : convolve<float>)(context, c, epilogue, taps);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

bool suits_small_depthwise(const Context& context, const Convolution& c) {
  // Larger images are better read along their rows, with prefetching.
  constexpr int64_t kCachedElements = 4 << 20;
  const auto& [rows, cols] = c.windows;
  const bool has_kernel = cols.stride == 1 ? cols.taps == 3 || cols.taps == 5 || cols.taps == 7
                                           : cols.stride == 2 && (cols.taps == 3 || cols.taps == 5);
  const bool is_forward = c.sought == Convolution::Sought::kResult;
  return has_kernel && c.sought != Convolution::Sought::kFilter && rows.taps <= 64 &&
         (is_forward || (rows.stride == 1 && cols.stride == 1)) && rows.dilation == 1 &&
         cols.dilation == 1 && c.image.dtype == c.result.dtype &&
         (c.image.dtype == DType::kFloat32 || c.image.dtype == DType::kBFloat16) &&
         c.image.shape[1] == c.groups && c.result.shape[1] == c.groups &&
         c.groups >= std::max<int64_t>(gemm_kernels<float>(context.isa).lanes, 2) &&
         c.image.size() + c.result.size() <= kCachedElements;
}

Array taps_for_small_depthwise(const Context& context, const Convolution& c) {
  View filter = c.filter.without_axis(1).permuted({1, 2, 0});
  for (int axis = 0; c.sought == Convolution::Sought::kImage && axis < 2; ++axis) {
    filter = filter.slice(axis, filter.shape[axis] - 1, 1);
    filter.shape[axis] = c.filter.shape[2 + axis];
    filter.strides[axis] = -c.filter.strides[2 + axis];
  }
  Array taps = Array::dense(DType::kFloat32, filter.shape);
  copy_view(context, filter, taps);
  int faults = 0;
  for (const float weight : std::span(taps.as<float>(), static_cast<size_t>(taps.size())))
    faults |= weight * 0 == 0 ? 0 : 1;
  return faults == 0 ? std::move(taps) : Array();
}

void convolve_small_depthwise(const Context& context, const Convolution& c,
                              const Epilogue& epilogue, const Array& taps) {
  FERRULE_FOR_ISA(context.isa, convolve_any)(context, c, epilogue, taps.as<float>());
}

}  // namespace ferrule::impl
#endif
