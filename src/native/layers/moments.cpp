#include "native/layers/moments.h"

#include "core/interrupt.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/layers/moments.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// The processor's own prefetcher is too slow for these loops on Zen 3. The address may be past the
// end of the tensor.
HWY_INLINE void fetch_ahead(const void* address, int64_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  prefetch<Prefetch::kIntoL2>(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(address) +
                                                            static_cast<uintptr_t>(bytes)));
}
constexpr int64_t kAheadBytes = 2048;

template <bool kPartial, class D>
HWY_INLINE void write(hn::Vec<D> lanes, D d, hn::TFromD<D>* to, int64_t count, bool streams) {
  !kPartial&& streams ? hn::Stream(lanes, d, to) : store<kPartial>(lanes, d, to, count);
}

// What a sum is taken around. Around an infinity, the mean would be NaN.
template <class D>
HWY_INLINE hn::Vec<D> finite_or_zero(hn::Vec<D> x) {
  return hn::IfThenElseZero(hn::IsFinite(x), x);
}

// Of a few elements from both ends.
template <class T>
HWY_INLINE T rough_mean(const T* x, int64_t size) {
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  if (size < lanes) return x[0];
  return sum_of_lanes(d, hn::Add(hn::LoadU(d, x), hn::LoadU(d, x + size - lanes))) /
         static_cast<T>(2 * lanes);
}

// With kWeighs, the cotangents are g * weight.
template <bool kHasCotangent, bool kWeighs, class T>
HWY_INLINE Moments block_moments(const T* x, const T* g, const T* weight, int64_t size,
                                 bool centres, T shift) {
  const Tag<T> d;
  using V = hn::Vec<Tag<T>>;
  const V centre = hn::Set(d, shift);
  V s1 = hn::Zero(d), s2 = s1, s3 = s1, s4 = s1, t1 = s1, t2 = s1, t3 = s1, t4 = s1;
  const auto add = [&](int64_t i, int64_t count, auto partial, V& sum, V& squares,
                       [[maybe_unused]] V& cotangents, [[maybe_unused]] V& products) HWY_ATTR {
    V gap = hn::Sub(load<partial>(d, x + i, count), centre);
    if constexpr (partial) gap = hn::IfThenElseZero(hn::FirstN(d, static_cast<size_t>(count)), gap);
    sum = hn::Add(sum, gap);
    squares = hn::MulAdd(gap, gap, squares);
    if constexpr (kHasCotangent) {
      V cotangent = load<partial>(d, g + i, count);
      if constexpr (kWeighs) cotangent = hn::Mul(cotangent, load<partial>(d, weight + i, count));
      cotangents = hn::Add(cotangents, cotangent);
      products = hn::MulAdd(cotangent, gap, products);
    }
  };
  const int64_t lanes = lane_count(d);
  int64_t i = 0;
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    add(i, lanes, std::false_type(), s1, s2, s3, s4);
    add(i + lanes, lanes, std::false_type(), t1, t2, t3, t4);
  }
  for_each_vector(d, size - i, [&](int64_t j, int64_t count, auto partial) HWY_ATTR {
    add(i + j, count, partial, s1, s2, s3, s4);
  });
  const auto total = [&](V s, V t) HWY_ATTR { return sum_of_lanes(d, hn::Add(s, t)); };
  const T cotangents = kHasCotangent ? total(s3, t3) : 0;
  const T products = kHasCotangent ? total(s4, t4) : 0;
  if (!centres) return {static_cast<double>(size), 0, total(s2, t2), 0, products};
  return Moments::around(shift, size, total(s1, t1), total(s2, t2), cotangents, products);
}

template <bool kHasCotangent, bool kWeighs, class T>
HWY_INLINE Moments line_moments(const T* x, const T* g, const T* weight, int64_t size,
                                bool centres) {
  const int64_t block = 128 * lane_count(Tag<T>());
  Moments moments;
  for (int64_t i = 0; i < size; i += block) {
    poll_if_long(i);
    const int64_t count = std::min(block, size - i);
    Moments part = {.mean = centres ? rough_mean(x + i, count) : 0};
    // A guess that is further from the mean than the deviation is gets a second pass.
    for (int pass = 0; pass < 2; ++pass) {
      const T shift = std::isfinite(part.mean) ? static_cast<T>(part.mean) : 0;
      part = block_moments<kHasCotangent, kWeighs>(
          x + i, kHasCotangent ? g + i : g, kWeighs ? weight + i : weight, count, centres, shift);
      if (!((part.mean - shift) * (part.mean - shift) * part.count > part.squares)) break;
    }
    moments.merge(part);
  }
  return moments;
}

template <class T>
Moments of_line(const T* x, const T* g, int64_t size) {
  return g == nullptr ? line_moments<false, false, T>(x, g, nullptr, size, true)
                      : line_moments<true, false, T>(x, g, nullptr, size, true);
}

// One pass along memory, a few rows at a time, around the mean of a few rows from all over.
template <bool kHasCotangent, class T>
HWY_NOINLINE void column_moments(const Matrix<const T> x, const T* g, Moments* moments) {
  const Tag<T> d;
  constexpr int64_t kRows = 8;
  HWY_ALIGN T shifts[kMostMomentColumns];
  HWY_ALIGN T sums[4][kMostMomentColumns] = {};
  const int64_t ahead = kRows * x.row_stride * int64_t{sizeof(T)} *
                        divide_up(2 * kAheadBytes, kRows * x.cols * int64_t{sizeof(T)});
  const int64_t samples = std::min(kRows, x.rows);
  for_each_vector(d, x.cols, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
    auto sum = hn::Zero(d);
    for (int64_t i = 0; i < samples; ++i)
      sum = hn::Add(sum, load<partial>(d, x.data + i * x.rows / samples * x.row_stride + c, count));
    hn::Store(finite_or_zero<Tag<T>>(hn::Div(sum, hn::Set(d, static_cast<T>(samples)))), d,
              shifts + c);
  });
  for (int64_t first = 0; first < x.rows; first += kRows) {
    const int64_t rows = std::min(kRows, x.rows - first);
    for_each_vector(d, x.cols, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
      const auto centre = hn::Load(d, shifts + c);
      auto s1 = hn::Zero(d), s2 = s1, s3 = s1, s4 = s1;
      for (int64_t i = 0, at = first * x.row_stride + c; i < rows; ++i, at += x.row_stride) {
        fetch_ahead(x.data + at, ahead);
        if constexpr (kHasCotangent) fetch_ahead(g + at, ahead);
        const auto gap = hn::Sub(load<partial>(d, x.data + at, count), centre);
        s1 = hn::Add(s1, gap);
        s2 = hn::MulAdd(gap, gap, s2);
        if constexpr (kHasCotangent) {
          const auto cotangent = load<partial>(d, g + at, count);
          s3 = hn::Add(s3, cotangent);
          s4 = hn::MulAdd(cotangent, gap, s4);
        }
      }
      const auto keep = [&](int k, hn::Vec<Tag<T>> s) HWY_ATTR {
        hn::Store(hn::Add(s, hn::Load(d, sums[k] + c)), d, sums[k] + c);
      };
      keep(0, s1);
      keep(1, s2);
      if constexpr (kHasCotangent) {
        keep(2, s3);
        keep(3, s4);
      }
    });
  }
  for (int64_t c = 0; c < x.cols; ++c)
    moments[c] = Moments::around(shifts[c], x.rows, sums[0][c], sums[1][c], sums[2][c], sums[3][c]);
}

template <class T>
void of_columns(const Matrix<const T>& x, const T* g, Moments* moments) {
  g == nullptr ? column_moments<false>(x, g, moments) : column_moments<true>(x, g, moments);
}

template <class T>
void map_line(const T* x, const T* g, int64_t size, const Affine<T>& map, T* out) {
  const Tag<T> d;
  const auto centre = hn::Set(d, map.centre), slope = hn::Set(d, map.slope);
  const auto offset = hn::Set(d, map.offset), gain = hn::Set(d, map.gain);
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    auto y = hn::MulAdd(hn::Sub(load<partial>(d, x + i, count), centre), slope, offset);
    if (g != nullptr) y = hn::MulAdd(load<partial>(d, g + i, count), gain, y);
    store<partial>(y, d, out + i, count);
  });
}

template <class T>
void map_columns(const Matrix<const T>& given, const T* g, const Affine<const T*>& each, T* out,
                 bool streams) {
  const Tag<T> d;
  const Matrix<const T> x = given;
  const Affine<const T*> maps = each;
  for (int64_t row = 0, first = 0; row < x.rows; ++row, first += x.row_stride) {
    for_each_vector(d, x.cols, [&](int64_t c, int64_t count, auto partial) HWY_ATTR {
      const auto at = [&](const T* numbers)
                          HWY_ATTR { return load<partial>(d, numbers + c, count); };
      auto y =
          hn::MulAdd(hn::Sub(at(x.data + first), at(maps.centre)), at(maps.slope), at(maps.offset));
      fetch_ahead(x.data + first + c, kAheadBytes);
      if (g != nullptr) {
        fetch_ahead(g + first + c, kAheadBytes);
        y = hn::MulAdd(at(g + first), at(maps.gain), y);
      }
      write<partial>(y, d, out + first + c, count, streams);
    });
  }
  if (streams) hwy::FlushStream();
}

template <bool kIsGradient, bool kIsLarge, class T>
HWY_NOINLINE void each_line(const NormLines<T> n) {
  const Tag<T> d;
  // The statistics of a few lines are found together, so that their roots and quotients overlap.
  constexpr int64_t kMostLines = 8;
  const int64_t step = std::clamp<int64_t>(1024 / n.length, 1, kMostLines);
  const int64_t ahead = std::min<int64_t>(step * n.length * int64_t{sizeof(T)}, 1 << 16);
  for (int64_t first = 0; first < n.count; first += step) {
    const int64_t lines = std::min(step, n.count - first);
    SmallVector<Moments, kMostLines> moments;
    Affine<T> forward[kMostLines];
    Affine<T> backward[kMostLines];
    for (int64_t i = 0; i < lines; ++i) {
      const int64_t at = (first + i) * n.length;
      moments.push_back(line_moments<kIsGradient, kIsGradient>(
          n.x + at, kIsGradient ? n.cotangent + at : nullptr, n.weight, n.length, n.centres));
    }
    for (int i = 0; i < lines; ++i) {
      const double inverse = 1 / std::sqrt(moments[i].squares / moments[i].count + n.eps);
      forward[i] = rounded_affine<T>(moments[i].mean, inverse, 0, 0);
      if constexpr (kIsGradient)
        backward[i] = gradient_affine<T>(moments[i], inverse, 1, n.centres);
    }
    for (int64_t i = 0; i < lines; ++i) {
      const int64_t line = (first + i) * n.length;
      const Affine<T> f = forward[i];
      const Affine<T> b = kIsGradient ? backward[i] : f;
      const Moments& m = moments[static_cast<int>(i)];
      if ((!has_squares_in_range<T>(m, n.eps) || (kIsGradient && !has_slope_in_range(m, b))) &&
          n.extremes->take(n.first_line + first + i))
        continue;
      const auto step_at = [&](int64_t j, int64_t count,
                               auto partial) HWY_ATTR FERRULE_ALWAYS_INLINE {
        const auto at = [&](const T* numbers)
                            HWY_ATTR { return load<partial>(d, numbers + j, count); };
        if constexpr (kIsLarge) fetch_ahead(n.x + line + j, ahead);
        if constexpr (kIsLarge && kIsGradient) fetch_ahead(n.cotangent + line + j, ahead);
        const auto gap = hn::Sub(at(n.x + line), hn::Set(d, f.centre));
        const auto normalised = hn::MulAdd(gap, hn::Set(d, f.slope), hn::Set(d, f.offset));
        if constexpr (kIsGradient) {
          const auto g = at(n.cotangent + line);
          const auto rest = hn::MulAdd(gap, hn::Set(d, b.slope), hn::Set(d, b.offset));
          write<partial>(hn::MulAdd(hn::Mul(g, at(n.weight)), hn::Set(d, b.gain), rest), d,
                         n.out + line + j, count, kIsLarge && n.streams);
          store<partial>(hn::MulAdd(g, normalised, at(n.weight_sums)), d, n.weight_sums + j, count);
          store<partial>(hn::Add(g, at(n.bias_sums)), d, n.bias_sums + j, count);
        } else {
          write<partial>(hn::MulAdd(normalised, at(n.weight), at(n.bias)), d, n.out + line + j,
                         count, kIsLarge && n.streams);
        }
      };
      const int64_t whole = n.length - n.length % lane_count(d);
      for (int64_t j = 0; j < whole;) {
        poll_if_long(j);
        const int64_t end = std::min(j + (1 << 16), whole);
#pragma GCC unroll 2
        for (; j < end; j += lane_count(d)) step_at(j, lane_count(d), std::false_type());
      }
      if (whole < n.length) step_at(whole, n.length - whole, std::true_type());
    }
  }
}

template <class T>
void normalise_lines(const NormLines<T>& lines) {
  if (!lines.is_large)
    return lines.cotangent == nullptr ? each_line<false, false>(lines)
                                      : each_line<true, false>(lines);
  lines.cotangent == nullptr ? each_line<false, true>(lines) : each_line<true, true>(lines);
  if (lines.streams) hwy::FlushStream();
}

template <class T>
constexpr NormKernels<T> kNormKernels = {of_line<T>, of_columns<T>, map_line<T>, map_columns<T>,
                                         normalise_lines<T>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T>
const NormKernels<T>& norm_kernels(Isa isa) {
  return *FERRULE_FOR_ISA(isa, kNormKernels<T>);
}

template const NormKernels<float>& norm_kernels(Isa);
template const NormKernels<double>& norm_kernels(Isa);

}  // namespace ferrule::impl
#endif
