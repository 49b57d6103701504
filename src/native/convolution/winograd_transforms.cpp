#include "native/convolution/winograd_transforms.h"

#include <limits>

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/convolution/winograd_transforms.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

using D = Tag<float>;
using V = hn::Vec<D>;
using hn::Add, hn::Mul, hn::MulAdd, hn::Sub;
constexpr int64_t kMostLanes = hn::MaxLanes(D());

HWY_INLINE V number(double x) { return hn::Set(D(), static_cast<float>(x)); }

enum class Step : uint8_t { kImage, kFilter, kResult, kCotangent, kFilterGradient };

// F(2, 3) on the points 0, 1, -1 and infinity.
template <Step kStep, class Get, class Put>
HWY_INLINE void transform_2(const Get& x, const Put& y) {
  const V half = number(0.5);
  if constexpr (kStep == Step::kImage) {
    y(0, Sub(x(0), x(2)));
    y(1, Add(x(2), x(1)));
    y(2, Sub(x(2), x(1)));
    y(3, Sub(x(3), x(1)));
  } else if constexpr (kStep == Step::kFilter) {
    const V even = Mul(Add(x(0), x(2)), half);
    y(0, x(0));
    y(1, MulAdd(x(1), half, even));
    y(2, hn::NegMulAdd(x(1), half, even));
    y(3, x(2));
  } else if constexpr (kStep == Step::kResult) {
    y(0, Add(x(0), Add(x(1), x(2))));
    y(1, Add(x(3), Sub(x(1), x(2))));
  } else if constexpr (kStep == Step::kCotangent) {
    y(0, x(0));
    y(1, Add(x(0), x(1)));
    y(2, Sub(x(0), x(1)));
    y(3, x(1));
  } else {
    const V even = Add(x(1), x(2));
    y(0, MulAdd(even, half, x(0)));
    y(1, Mul(Sub(x(1), x(2)), half));
    y(2, MulAdd(even, half, x(3)));
  }
}

// F(4, 3) on 0, a, -a, b, -b and infinity. These points lose less accuracy than 1 and 2, and their
// powers are exact in float32.
template <Step kStep, class Get, class Put>
HWY_INLINE void transform_4(const Get& x, const Put& y) {
  constexpr double a = 0.625;
  constexpr double b = 1.5;
  // The reciprocal of each point's product of distances to the others.
  constexpr double kAtZero = 1 / (a * a * b * b);
  constexpr double kAtA = 1 / (2 * a * a * (a * a - b * b));
  constexpr double kAtB = 1 / (2 * b * b * (b * b - a * a));
  // even + point * odd, and the same at minus the point.
  const auto pair = [&](int i, V even, double point, V odd) HWY_ATTR {
    y(i, MulAdd(number(point), odd, even));
    y(i + 1, hn::NegMulAdd(number(point), odd, even));
  };
  if constexpr (kStep == Step::kImage) {
    const V x1 = x(1), x2 = x(2), x3 = x(3), x4 = x(4);
    y(0, MulAdd(number(a * a * b * b), x(0), MulAdd(number(-a * a - b * b), x2, x4)));
    pair(1, MulAdd(number(-b * b), x2, x4), a, MulAdd(number(-b * b), x1, x3));
    pair(3, MulAdd(number(-a * a), x2, x4), b, MulAdd(number(-a * a), x1, x3));
    y(5, MulAdd(number(a * a * b * b), x1, MulAdd(number(-a * a - b * b), x3, x(5))));
  } else if constexpr (kStep == Step::kFilter) {
    const V x0 = x(0), x1 = x(1), x2 = x(2);
    y(0, Mul(number(kAtZero), x0));
    pair(1, MulAdd(number(kAtA * a * a), x2, Mul(number(kAtA), x0)), kAtA * a, x1);
    pair(3, MulAdd(number(kAtB * b * b), x2, Mul(number(kAtB), x0)), kAtB * b, x1);
    y(5, x2);
  } else if constexpr (kStep == Step::kCotangent) {
    const V x0 = x(0), x1 = x(1), x2 = x(2), x3 = x(3);
    y(0, x0);
    pair(1, MulAdd(number(a * a), x2, x0), a, MulAdd(number(a * a), x3, x1));
    pair(3, MulAdd(number(b * b), x2, x0), b, MulAdd(number(b * b), x3, x1));
    y(5, x3);
  } else {
    const V x1 = x(1), x2 = x(2), x3 = x(3), x4 = x(4);
    const V even_a = Add(x1, x2), odd_a = Sub(x1, x2), even_b = Add(x3, x4), odd_b = Sub(x3, x4);
    const auto mix = [](double p, V u, double q, V v, V rest)
                         HWY_ATTR { return MulAdd(number(p), u, MulAdd(number(q), v, rest)); };
    if constexpr (kStep == Step::kResult) {
      y(0, Add(Add(even_a, even_b), x(0)));
      y(1, MulAdd(number(a), odd_a, Mul(number(b), odd_b)));
      y(2, MulAdd(number(a * a), even_a, Mul(number(b * b), even_b)));
      y(3, mix(a * a * a, odd_a, b * b * b, odd_b, x(5)));
    } else {
      y(0, mix(kAtA, even_a, kAtB, even_b, Mul(number(kAtZero), x(0))));
      y(1, MulAdd(number(kAtA * a), odd_a, Mul(number(kAtB * b), odd_b)));
      y(2, mix(kAtA * a * a, even_a, kAtB * b * b, even_b, x(5)));
    }
  }
}

// The side of the square that a step takes, and of the one that it gives.
template <int kSide, Step kStep>
constexpr int kTaken = kStep == Step::kFilter      ? 3
                       : kStep == Step::kCotangent ? kSide
                                                   : kSide + 2;
template <int kSide, Step kStep>
constexpr int kGiven = kStep == Step::kFilterGradient ? 3
                       : kStep == Step::kResult       ? kSide
                                                      : kSide + 2;

// Down the columns and then along the rows. `from` and `to` count elements in row-major order.
template <int kSide, Step kStep, class Get, class Put>
HWY_INLINE void transform(const Get& from, const Put& to) {
  constexpr int kIn = kTaken<kSide, kStep>;
  constexpr int kOut = kGiven<kSide, kStep>;
  HWY_ALIGN float halfway[kOut * kIn * kMostLanes];
  const auto line = [](const auto& x, const auto& y) HWY_ATTR {
    if constexpr (kSide == 2) {
      transform_2<kStep>(x, y);
    } else {
      transform_4<kStep>(x, y);
    }
  };
#pragma GCC unroll 6
  for (int j = 0; j < kIn; ++j) {
    line([&](int i) HWY_ATTR { return from(i * kIn + j); },
         [&](int i, V v) HWY_ATTR { hn::Store(v, D(), halfway + (i * kIn + j) * kMostLanes); });
  }
#pragma GCC unroll 6
  for (int i = 0; i < kOut; ++i) {
    line([&](int j) HWY_ATTR { return hn::Load(D(), halfway + (i * kIn + j) * kMostLanes); },
         [&](int j, V v) HWY_ATTR { to(i * kOut + j, v); });
  }
}

// Sets where each pixel of a tile's square is, or `outside`.
template <int kSide, int kSquare, class Pointer>
HWY_INLINE void locate(const Tiling& t, int64_t tile, int64_t channel, Pointer outside,
                       Pointer* pixels) {
  const auto [image, top, left] = t.corner_of(tile, kSide);
  for (int64_t row = top; row < top + kSquare; ++row) {
    for (int64_t col = left; col < left + kSquare; ++col) {
      const bool is_inside = row >= 0 && row < t.images.rows && col >= 0 && col < t.images.cols;
      *pixels++ = is_inside ? t.images.at(image, row, col) + channel : outside;
    }
  }
}

// The channels [begin, end) of one tile, in whole vectors.
template <int kSide, Step kStep>
HWY_NOINLINE HWY_FLATTEN void gather_vectors(const float* const* pixels, int64_t begin, int64_t end,
                                             float* to, int64_t point_stride) {
  for (int64_t c = begin; c < end; c += lane_count(D()), to += lane_count(D())) {
    float* point = to;
    transform<kSide, kStep>([&](int i) HWY_ATTR { return hn::LoadU(D(), pixels[i] + c); },
                            [&](int, V v) HWY_ATTR {
                              hn::Store(v, D(), point);
                              point += point_stride;
                            });
  }
}

// The bits of magnitudes order like the magnitudes, with NaN last.
using Bits = hn::RebindToSigned<D>;

// Of some pixels, in lanes that are still to be compared. Their loads overlap.
template <size_t... kPixel, class... Largest>
HWY_INLINE void find_lane_peaks(std::index_sequence<kPixel...>, const float* const* pixels,
                                int64_t channels, int32_t* to, Largest... largest) {
  for_each_vector(D(), channels, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
    ((largest = hn::Max(
          largest, hn::BitCast(Bits(), hn::Abs(load<partial>(D(), pixels[kPixel] + c, count))))),
     ...);
  });
  (hn::Store(largest, Bits(), to + kPixel * lane_count(D())), ...);
}

template <int kSquare>
HWY_NOINLINE HWY_FLATTEN void find_peaks(const float* const* pixels, int64_t channels,
                                         Peaks& peaks) {
  const int64_t lanes = lane_count(D());
  HWY_ALIGN int32_t all[kSquare * kSquare * kMostLanes];
  for (int i = 0; i < kSquare * kSquare; i += kSquare) {
    [&]<size_t... kPixel>(std::index_sequence<kPixel...> row) HWY_ATTR {
      find_lane_peaks(row, pixels + i, channels, all + i * lanes, zero_for<kPixel>(Bits())...);
    }(std::make_index_sequence<kSquare>());
  }
#if HWY_TARGET != HWY_SCALAR
  // Each round halves the lanes of a pixel, and so the vectors of all.
  int64_t vectors = int64_t{kSquare} * kSquare;
#pragma GCC unroll 4
  for (int64_t each = lanes; each > 1; each /= 2, vectors = (vectors + 1) / 2) {
#pragma GCC unroll 18
    for (int64_t i = 0; i < vectors; i += 2) {
      const auto low = hn::Load(Bits(), all + i * lanes);
      const auto high = hn::Load(Bits(), all + std::min(i + 1, vectors - 1) * lanes);
      hn::Store(hn::Max(hn::ConcatEven(Bits(), high, low), hn::ConcatOdd(Bits(), high, low)),
                Bits(), all + i / 2 * lanes);
    }
  }
#endif
  auto largest = hn::Zero(Bits());
  for_each_vector(D(), kSquare * kSquare, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    const auto bits = hn::Load(Bits(), all + i);
    largest =
        hn::Max(largest, hn::IfThenElseZero(hn::FirstN(Bits(), static_cast<size_t>(count)), bits));
    store<partial>(hn::BitCast(D(), bits), D(), peaks.pixels + i, count);
  });
  peaks.largest = hn::GetLane(hn::BitCast(D(), hn::MaxOfLanes(Bits(), largest)));
}

template <int kSide, Step kStep>
void gather(const Tiling& tiling, Span tiles, int64_t first, const Spectrum& to, Peaks* peaks,
            const float* zeros) {
  constexpr int kSquare = kTaken<kSide, kStep>;
  const int64_t lanes = lane_count(D());
  const int64_t channels = tiling.images.channels;
  const int64_t whole = channels - channels % lanes;
  const float* pixels[kSquare * kSquare];
  for (int64_t tile = tiles.begin; tile < tiles.end; ++tile) {
    locate<kSide, kSquare>(tiling, tile, 0, zeros, pixels);
    find_peaks<kSquare>(pixels, channels, peaks[tile - first]);
    float* slab = to.data + (tile - first) * to.width;
    for (int64_t c = 0; c < whole; c += to.width, slab += to.slab_stride)
      gather_vectors<kSide, kStep>(pixels, c, std::min(c + to.width, whole), slab, to.point_stride);
    for (int64_t c = whole; c < round_up(channels, kTileVectors * lanes); c += lanes) {
      HWY_ALIGN float rest[kSquare * kSquare][kMostLanes];
      const float* copies[kSquare * kSquare];
      for (int i = 0; i < kSquare * kSquare; ++i) {
        hn::Store(c < channels ? load_first(D(), pixels[i] + c, channels - c) : hn::Zero(D()), D(),
                  rest[i]);
        copies[i] = rest[i];
      }
      gather_vectors<kSide, kStep>(copies, 0, lanes, to.at(0, tile - first, c), to.point_stride);
    }
  }
}

// Zero unless some number that it has seen is not finite.
HWY_INLINE V with_seen(V faults, V x) { return hn::Or(faults, Sub(x, x)); }
HWY_INLINE bool is_faultless(V faults) { return hn::AllTrue(D(), hn::Eq(faults, hn::Zero(D()))); }

// The first `count` channels of one tile, in whole vectors.
template <int kSide>
HWY_NOINLINE HWY_FLATTEN bool scatter_vectors(const float* from, int64_t point_stride,
                                              int64_t count, const Finish<float> finish,
                                              float* const* pixels) {
  V faults = hn::Zero(D());
  // No number is at most NaN.
  const V cut = number(finish.rectifies ? 0 : std::numeric_limits<double>::quiet_NaN());
  for (int64_t c = 0; c < count; c += lane_count(D())) {
    const V bias = finish.bias == nullptr ? hn::Zero(D()) : hn::LoadU(D(), finish.bias + c);
    transform<kSide, Step::kResult>(
        [&](int i) HWY_ATTR { return hn::Load(D(), from + c + i * point_stride); },
        [&](int i, V v) HWY_ATTR {
          faults = with_seen(faults, v);
          v = Add(v, bias);
          hn::StoreU(hn::IfThenZeroElse(hn::Le(v, cut), v), D(), pixels[i] + c);
        });
  }
  return is_faultless(faults);
}

template <int kSide>
void scatter(const Spectrum& from, const Tiling& tiling, Span tiles, Span channels,
             const Finish<float>& finish, std::atomic<bool>* marks) {
  const int64_t rest = channels.size() % lane_count(D());
  const int64_t whole = channels.size() - rest;
  float* pixels[kSide * kSide];
  for (int64_t tile = tiles.begin; tile < tiles.end; ++tile) {
    // Pixels outside the image go to the tile's first point, which has been read by then.
    float* row = from.data + (tile - tiles.begin) * from.width;
    locate<kSide, kSide>(tiling, tile, channels.begin, row, pixels);
    if (!scatter_vectors<kSide>(row, from.point_stride, whole, finish, pixels)) marks[tile] = true;
    if (rest == 0) continue;
    float room[kSide * kSide + 1][kMostLanes] = {};
    float* copies[kSide * kSide];
    for (int i = 0; i < kSide * kSide; ++i) copies[i] = room[i];
    float* bias = room[kSide * kSide];
    if (finish.bias != nullptr) std::copy_n(finish.bias + whole, rest, bias);
    if (!scatter_vectors<kSide>(row + whole, from.point_stride, rest, {bias, finish.rectifies},
                                copies))
      marks[tile] = true;
    for (int i = 0; i < kSide * kSide; ++i) std::copy_n(room[i], rest, pixels[i] + whole);
  }
}

template <int kSide>
HWY_FLATTEN void transform_filters(const FilterBlock& block, const Spectrum& spectrum) {
  const FilterBlock from = block;
  const Spectrum to = spectrum;
  for (int64_t first = 0; first < from.cols; first += to.width) {
    float* next = to.at(0, 0, first);
    for (int64_t row = 0; row < from.rows; ++row) {
      for (int64_t c = first; c < first + to.width; c += lane_count(D()), next += lane_count(D())) {
        const float* taps = from.data + row * from.row_stride + c;
        float* point = next;
        transform<kSide, Step::kFilter>(
            [&](int i) HWY_ATTR { return hn::LoadU(D(), taps + i * from.tap_stride); },
            [&](int, V v) HWY_ATTR {
              hn::Store(v, D(), point);
              point += to.point_stride;
            });
      }
    }
  }
}

template <int kSide>
HWY_FLATTEN void restore_filters(const Spectrum& spectrum, const FilterBlock& block,
                                 bool accumulate) {
  const Spectrum from = spectrum;
  const FilterBlock to = block;
  for (int64_t row = 0; row < to.rows; ++row) {
    for (int64_t c = 0; c < to.cols; c += lane_count(D())) {
      const float* points = from.data + row * from.width + c;
      HWY_ALIGN float found[9][kMostLanes];
      transform<kSide, Step::kFilterGradient>(
          [&](int i) HWY_ATTR { return hn::Load(D(), points + i * from.point_stride); },
          [&](int i, V v) HWY_ATTR { hn::Store(v, D(), found[i]); });
      float* taps = to.data + row * to.row_stride + c;
      for_each_vector(D(), std::min(lane_count(D()), to.cols - c),
                      [&](int64_t, int64_t count, auto partial) HWY_ATTR {
                        for (const float* tap : found) {
                          V v = hn::Load(D(), tap);
                          if (accumulate) v = Add(v, load<partial>(D(), taps, count));
                          store<partial>(v, D(), taps, count);
                          taps += to.tap_stride;
                        }
                      });
    }
  }
}

template <int kSide>
constexpr WinogradTransforms kTransforms = {gather<kSide, Step::kImage>,
                                            gather<kSide, Step::kCotangent>, scatter<kSide>,
                                            transform_filters<kSide>, restore_filters<kSide>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const WinogradTransforms& winograd_transforms(Isa isa, int side) {
  return *(side == 2 ? FERRULE_FOR_ISA(isa, kTransforms<2>) : FERRULE_FOR_ISA(isa, kTransforms<4>));
}

}  // namespace ferrule::impl
#endif
