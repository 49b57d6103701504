// max_pool2d on channels-last images, in vectors of channels. The gradient finds each window's
// largest element again, so no indices are kept. Workspace: copies of tensors in another order.
#include <limits>
#include <utility>

#include "core/threads.h"
#include "generated/pooling.h"
#include "native/layers/layout.h"
#include "native/layers/winners.h"
#include "native/targets.h"
#include "ops/layers/pooling.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/max_pool.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kPrefetchedChannels = 32;  // Between two bursts of prefetches.

// The pixels of one window that lie in the image.
struct Window {
  Window(const Windows& w, int64_t channels, int64_t row, Span down, int64_t col) {
    const Span across = w[1].taps_inside(col);
    rows = across.size() == 0 ? 0 : down.size();
    cols = across.size();
    col_step = w[1].dilation * channels;
    row_step = w[0].dilation * w[1].size * channels;
    first = (w[0].place(row, down.begin) * w[1].size + w[1].place(col, across.begin)) * channels;
  }

  int64_t first;  // From the start of the image.
  int64_t rows;
  int64_t cols;
  int64_t row_step;
  int64_t col_step;
};

// Calls body(side), where the side is a constant for the commonest windows, and otherwise 0.
template <class Body>
HWY_INLINE void with_side(const Window& w, const Body& body) {
  if constexpr (HWY_TARGET <= HWY_AVX2) {
    if (w.rows == 2 && w.cols == 2) return body(std::integral_constant<int, 2>());
    if (w.rows == 3 && w.cols == 3) return body(std::integral_constant<int, 3>());
  }
  body(std::integral_constant<int, 0>());
}

template <int kSide, bool kPartial, class D, class T = hn::TFromD<D>>
HWY_INLINE hn::Vec<D> largest(D d, const T* image, const Window& w, int64_t count) {
  auto most = hn::Set(d, -std::numeric_limits<T>::infinity());
  auto nan = hn::Zero(d);  // All bits are set where one was met.
  for (int64_t i = 0, row = w.first; i < (kSide == 0 ? w.rows : kSide); ++i, row += w.row_step) {
    for (int64_t j = 0, at = row; j < (kSide == 0 ? w.cols : kSide); ++j, at += w.col_step) {
      const auto x = load<kPartial>(d, image + at, count);
      most = hn::Max(most, x);
      nan = hn::Or(nan, hn::VecFromMask(d, hn::IsNaN(x)));
    }
  }
  return hn::Or(most, nan);
}

template <class T>
double cycles_of_line(const Windows& windows, const Images<T>& y) {
  return static_cast<double>(y.cols * divide_up(y.channels, 16)) *
         static_cast<double>(windows[0].taps) * static_cast<double>(windows[1].taps);
}

template <class T>
HWY_FLATTEN void pool_lines(const Windows& windows, const Images<T> x, const Images<T> y,
                            Span lines) {
  const Tag<T> d;
  for (int64_t line = lines.begin; line < lines.end; ++line) {
    poll(cycles_of_line(windows, y));
    const T* image = x.at(line / y.rows, 0);
    const int64_t row = line % y.rows;
    Prefetcher upcoming = after_line_of_windows(x, y, windows[0], line, y.cols * y.channels);
    const Span down = windows[0].taps_inside(row);
    for (int64_t col = 0; col < y.cols; ++col) {
      const Window w(windows, x.channels, row, down, col);
      T* to = y.at(0, line, col);
      with_side(w, [&](auto side) HWY_ATTR {
        for_each_vector(d, x.channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
          if (c % kPrefetchedChannels == 0)
            upcoming.advance(std::min(kPrefetchedChannels, x.channels - c));
          store<partial>(largest<side, partial>(d, image + c, w, count), d, to + c, count);
        });
      });
    }
  }
}

// Adds g where the window's first largest element is, if that is in the stretch `own` of the image.
template <int kSide, bool kPartial, class D, class T = hn::TFromD<D>>
HWY_INLINE void send_back(D d, const T* image, const Window& w, hn::Vec<D> g, Span own, T* sums,
                          int64_t count) {
  const auto most = largest<kSide, kPartial>(d, image, w, count);
  for (int64_t i = 0, row = w.first; i < (kSide == 0 ? w.rows : kSide) && row < own.end;
       ++i, row += w.row_step) {
    for (int64_t j = 0, at = row; j < (kSide == 0 ? w.cols : kSide); ++j, at += w.col_step) {
      const auto x = load<kPartial>(d, image + at, count);
      const auto wins = hn::Or(hn::Eq(x, most), hn::IsNaN(x));
      if (row >= own.begin)
        store<kPartial>(hn::Add(load<kPartial>(d, sums + at, count), hn::IfThenElseZero(wins, g)),
                        d, sums + at, count);
      g = hn::IfThenZeroElse(wins, g);
    }
  }
}

// Some rows of one image's gradient, from all the windows that reach them.
template <class T>
HWY_FLATTEN void unpool_rows(const Windows& windows, const Images<T> x, const Images<T> g,
                             int64_t image, Span rows, T* sums) {
  const Tag<T> d;
  const int64_t width = x.cols * x.channels;
  const Span own = {rows.begin * width, rows.end * width};
  int64_t cleared = own.begin;
  const auto clear_to = [&](int64_t end) {
    end = std::clamp(end, cleared, own.end);
    std::fill(sums + std::exchange(cleared, end), sums + end, T{0});
  };
  const Span reaching = windows[0].windows_over(rows);
  for (int64_t row = reaching.begin; row < reaching.end; ++row) {
    poll(cycles_of_line(windows, g));
    clear_to(std::min(windows[0].place(row, windows[0].taps - 1) + 1, x.rows) * width);
    Prefetcher upcoming =
        after_line_of_windows(x, g, windows[0], image * g.rows + row, g.cols * g.channels);
    if (is_beyond_caches(x, g))
      upcoming.add(sums + cleared,
                   std::min(windows[0].stride, (own.end - cleared) / width) * width);
    const Span down = windows[0].taps_inside(row);
    for (int64_t col = 0; col < g.cols; ++col) {
      const Window w(windows, x.channels, row, down, col);
      const T* pixels = x.at(image, 0);
      const T* from = g.at(image, row, col);
      with_side(w, [&](auto side) HWY_ATTR {
        for_each_vector(d, x.channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
          if (c % kPrefetchedChannels == 0)
            upcoming.advance(std::min(kPrefetchedChannels, x.channels - c));
          send_back<side, partial>(d, pixels + c, w, load<partial>(d, from + c, count), own,
                                   sums + c, count);
        });
      });
    }
  }
  clear_to(own.end);
}

template <class T>
void pool(const Call& call) {
  const Context& context = call.context;
  const Windows windows = pooling_windows(call);
  const Array input = in_order(context, as_batch(call.inputs[0]));
  const View result = as_batch(call.result);
  const OrderedResult output(result);
  const Images<T> x(input);
  const Images<T> to(output);
  const Threads threads =
      threads_for(context, static_cast<double>(input.size() + output.size()) / 2);
  if (!call.op.is_backward()) {
    parallel_ranges(threads, to.count * to.rows, [&](int64_t begin, int64_t end, int) {
      pool_lines(windows, x, to, {begin, end});
    });
  } else {
    const Array g = in_order(context, as_batch(*call.cotangent()));
    // A band of rows repeats the windows that it shares with the next.
    const int64_t bands = std::clamp<int64_t>(divide_up(threads > 1 ? 2 * threads : 1, x.count), 1,
                                              divide_up(x.rows, windows[0].extent()));
    parallel_for(threads, x.count * bands, [&](int64_t task, int) {
      const Span rows = {part_start(x.rows, bands, task % bands),
                         part_start(x.rows, bands, task % bands + 1)};
      unpool_rows(windows, x, Images<T>(g), task / bands, rows, to.at(task / bands, 0));
    });
  }
  output.deliver(context);
}

void max_pool(const Call& call) {
  // Without channels to fill a vector, or with rows that do and would have to be transposed.
  const View x = as_batch(call.inputs[0]);
  if (x.shape[1] < 8 || (!is_channels_last(x) && pooling_windows(call)[1].count >= 32))
    return pool_by_winners(call);
  call.result.dtype == DType::kFloat32 ? pool<float>(call) : pool<double>(call);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::max_pool2d = {.run = FERRULE_RUN_FOR_ISA(max_pool),
                                   .any_result_strides = true};

}  // namespace ferrule::impl
#endif
