#include "native/convolution/rows.h"

#include <utility>

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/convolution/rows.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

template <class T>
void add(const Matrix<const T>& source, const Matrix<T>& target) {
  const Tag<T> d;
  const Matrix<const T> from = source;
  const Matrix<T> to = target;
  for (int64_t i = 0; i < to.rows; ++i) {
    const T* term = from.at(i, 0);
    T* sum = to.at(i, 0);
    for_each_vector(d, to.cols, [&](int64_t j, int64_t count, auto partial) HWY_ATTR {
      store<partial>(hn::Add(load<partial>(d, sum + j, count), load<partial>(d, term + j, count)),
                     d, sum + j, count);
    });
  }
}

// Whether the taps come in threes that are a pixel apart, which can share what they load.
template <class T>
bool are_triples(std::span<const DepthwiseTap<T>> taps, int64_t step) {
  for (size_t i = 1; i < taps.size(); ++i) {
    if (i % 3 != 0 && taps[i].pixels - taps[i - 1].pixels != step) return false;
  }
  return taps.size() % 3 == 0;
}

// One vector of channels, of as many pixels as there are sums.
template <bool kTriples, class T, size_t... kPixel, class... Sum>
HWY_INLINE void weigh_pixels(std::span<const DepthwiseTap<T>> taps, int64_t offset, int64_t step,
                             int64_t channel, int64_t count, bool rectifies, T* to, int64_t to_step,
                             std::index_sequence<kPixel...>, Sum... sum) {
  const Tag<T> d;
  for (size_t i = 0; i < taps.size(); i += kTriples ? 3 : 1) {
    const T* pixels = taps[i].pixels + offset;
    const auto pixel = [&](int64_t j) HWY_ATTR { return hn::LoadU(d, pixels + j * step); };
    const auto first = hn::LoadU(d, taps[i].weights + channel);
    if constexpr (kTriples) {
      const auto second = hn::LoadU(d, taps[i + 1].weights + channel);
      const auto third = hn::LoadU(d, taps[i + 2].weights + channel);
      ((sum = hn::MulAdd(
            pixel(kPixel + 2), third,
            hn::MulAdd(pixel(kPixel + 1), second, hn::MulAdd(pixel(kPixel), first, sum)))),
       ...);
    } else {
      ((sum = hn::MulAdd(pixel(kPixel), first, sum)), ...);
    }
  }
  if (rectifies) ((sum = hn::IfThenZeroElse(hn::Le(sum, hn::Zero(d)), sum)), ...);
  if (count >= lane_count(d)) {
    (hn::StoreU(sum, d, to + int64_t{kPixel} * to_step), ...);
  } else {
    (store_first(sum, d, to + int64_t{kPixel} * to_step, count), ...);
  }
}

// The last block of pixels overlaps the one before.
template <bool kTriples, class T, size_t... kPixel>
HWY_NOINLINE void weigh_blocks(std::span<const DepthwiseTap<T>> taps, int64_t step,
                               const Matrix<T> to, const Finish<T> finish, Prefetcher& upcoming,
                               std::index_sequence<kPixel...> block) {
  const Tag<T> d;
  constexpr int64_t kPixels = sizeof...(kPixel);
  for (int64_t next = 0; next < to.rows; next += kPixels) {
    const int64_t i = std::min(next, to.rows - kPixels);
    for (int64_t c = 0; c < to.cols; c += lane_count(d)) {
      if (c % (2 * lane_count(d)) == 0) upcoming.advance(2 * kPixels * lane_count(d));
      const auto bias = hn::LoadU(d, finish.bias + c);
      weigh_pixels<kTriples>(taps, i * step + c, step, c, to.cols - c, finish.rectifies,
                             to.at(i, c), to.row_stride, block,
                             (static_cast<void>(kPixel), bias)...);
    }
  }
}

template <class T>
void weigh(std::span<const DepthwiseTap<T>> taps, int64_t step, const Matrix<T>& to,
           const Finish<T>& finish, Prefetcher& upcoming) {
  // Eight sums keep two multiply-add units busy.
  if (to.rows >= 8 && are_triples(taps, step))
    return weigh_blocks<true>(taps, step, to, finish, upcoming, std::make_index_sequence<8>());
  if (to.rows >= 8)
    return weigh_blocks<false>(taps, step, to, finish, upcoming, std::make_index_sequence<8>());
  if (to.rows >= 4)
    return weigh_blocks<false>(taps, step, to, finish, upcoming, std::make_index_sequence<4>());
  weigh_blocks<false>(taps, step, to, finish, upcoming, std::make_index_sequence<1>());
}

// One vector of channels, of as many taps as there are sums.
template <bool kPartial, class T, size_t... kTap, class... Sum>
HWY_INLINE void correlate_vector(const DepthwiseTap<T>* taps, int64_t step,
                                 const Matrix<const T>& g, int64_t first, int64_t channel,
                                 std::index_sequence<kTap...>, Sum... sum) {
  const Tag<T> d;
  const T* const pixels[] = {taps[kTap].pixels...};
  for (int64_t i = 0, at = first * step + channel; i < g.rows; ++i, at += step) {
    const auto cotangent = load<kPartial>(d, g.data + i * g.row_stride + channel, g.cols - channel);
    ((sum = hn::MulAdd(hn::LoadU(d, pixels[kTap] + at), cotangent, sum)), ...);
  }
  (hn::StoreU(hn::Add(sum, hn::LoadU(d, taps[kTap].weights + channel)), d,
              taps[kTap].weights + channel),
   ...);
}

template <class T, size_t... kTap>
HWY_NOINLINE void correlate_taps(const DepthwiseTap<T>* taps, int64_t step,
                                 const Matrix<const T> cotangent, Prefetcher& upcoming,
                                 std::index_sequence<kTap...> some) {
  const Tag<T> d;
  constexpr int64_t kPixels = 32;  // Their cache lines stay in L1 for the next vector.
  for (int64_t first = 0; first < cotangent.rows; first += kPixels) {
    const Matrix<const T> g =
        cotangent.block(first, 0, std::min(kPixels, cotangent.rows - first), cotangent.cols);
    for_each_vector(d, g.cols, [&](int64_t c, int64_t, auto partial) HWY_ATTR {
      upcoming.advance(g.rows * lane_count(d));
      correlate_vector<partial>(taps, step, g, first, c, some, zero_for<kTap>(d)...);
    });
  }
}

template <class T>
void correlate(std::span<const DepthwiseTap<T>> taps, int64_t step, const Matrix<const T>& g,
               Prefetcher& upcoming) {
  for (; taps.size() >= 9; taps = taps.subspan(9))
    correlate_taps(taps.data(), step, g, upcoming, std::make_index_sequence<9>());
  for (; taps.size() >= 3; taps = taps.subspan(3))
    correlate_taps(taps.data(), step, g, upcoming, std::make_index_sequence<3>());
  for (; !taps.empty(); taps = taps.subspan(1))
    correlate_taps(taps.data(), step, g, upcoming, std::make_index_sequence<1>());
}

// The tile of a dense product, whose rows of A are in several stretches.
template <int64_t kVectors, class T, size_t... kIndex>
HWY_NOINLINE void multiply_tiles(const StemWindows<T> windows, const T* panels, const Matrix<T> to,
                                 const Finish<T> finish, Prefetcher& upcoming,
                                 std::index_sequence<kIndex...>) {
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  const int64_t panel = kTileVectors * lanes;
  constexpr auto row_of = [](size_t i) { return static_cast<int64_t>(i) / kVectors; };
  const auto col_of = [lanes](size_t i) { return static_cast<int64_t>(i) % kVectors * lanes; };
  const auto tile = [&](int64_t first, int64_t col, auto... sum) HWY_ATTR FERRULE_ALWAYS_INLINE {
    const T* b = panels + col * std::ssize(windows.rows) * windows.width;
    for (const T* row : windows.rows) {
      for (const T *a = row + first * windows.step, *end = a + windows.width; a < end;
           ++a, b += panel)
        ((sum = hn::MulAdd(hn::Set(d, a[row_of(kIndex) * windows.step]),
                           hn::Load(d, b + col_of(kIndex)), sum)),
         ...);
    }
    if (finish.rectifies) ((sum = hn::IfThenZeroElse(hn::Le(sum, hn::Zero(d)), sum)), ...);
    T* c = to.data + first * to.row_stride + col;
    if constexpr (kVectors == 1) {
      (store_first(sum, d, c + row_of(kIndex) * to.row_stride, to.cols), ...);
    } else if (col + panel <= to.cols) {
      (hn::StoreU(sum, d, c + row_of(kIndex) * to.row_stride + col_of(kIndex)), ...);
    } else {
      T rest[kTileRows][kTileVectors * hn::MaxLanes(Tag<T>())];
      (hn::StoreU(sum, d, rest[row_of(kIndex)] + col_of(kIndex)), ...);
      for (int64_t i = 0; i < kTileRows; ++i) {
        for (int64_t j = 0; col + j < to.cols; j += lanes)
          store_first(hn::LoadU(d, rest[i] + j), d, c + i * to.row_stride + j,
                      std::min(lanes, to.cols - col - j));
      }
    }
  };
  for (int64_t next = 0; next < to.rows; next += kTileRows) {
    for (int64_t col = 0; col < to.cols; col += panel) {
      upcoming.advance(kTileRows * panel);
      tile(std::min(next, to.rows - kTileRows), col,
           hn::LoadU(d, finish.bias + col + col_of(kIndex))...);
    }
  }
}

template <class T>
void multiply(const StemWindows<T>& windows, const T* panels, const Matrix<T>& to,
              const Finish<T>& finish, Prefetcher& upcoming) {
  if (to.cols <= lane_count(Tag<T>()))
    return multiply_tiles<1>(windows, panels, to, finish, upcoming,
                             std::make_index_sequence<kTileRows>());
  multiply_tiles<kTileVectors>(windows, panels, to, finish, upcoming,
                               std::make_index_sequence<kTileRows * kTileVectors>());
}

template <class T>
constexpr RowKernels<T> kRowKernels = {add<T>, weigh<T>, correlate<T>, multiply<T>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
const RowKernels<T>& row_kernels(Isa isa) {
  return *FERRULE_FOR_ISA(isa, kRowKernels<T>);
}

template const RowKernels<float>& row_kernels(Isa);
template const RowKernels<double>& row_kernels(Isa);

}  // namespace ferrule::impl
#endif
