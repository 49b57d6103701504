#include "native/products/half_vectors.h"

#include <utility>

#include "native/prefetcher.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/half_vectors.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || \
    (HWY_ARCH_ARM_A64 && !HWY_HAVE_SCALABLE && HWY_TARGET < HWY_EMU128)
using D = Tag<float>;
using V = hn::Vec<D>;

template <class Half, bool kPartial>
HWY_INLINE V widened(const uint16_t* from, int64_t count) {
  const hn::Rebind<uint16_t, D> words;
  const auto bits = load<kPartial>(words, from, count);
  if constexpr (std::is_same_v<Half, BFloat16>) {
    return hn::BitCast(D(), hn::ShiftLeft<16>(hn::PromoteTo(hn::Rebind<uint32_t, D>(), bits)));
  } else {
    return hn::PromoteTo(D(), hn::BitCast(hn::Rebind<hwy::float16_t, D>(), bits));
  }
}

// Dot products with a few rows at a time. The last row stands in for those past the end.
template <class Half, int64_t kVectors>
void along_rows(const Matrix<const uint16_t> a, const Matrix<const float> x,
                const Matrix<float> y) {
  constexpr int64_t kRows = HWY_TARGET == HWY_AVX2 && kVectors > 2 ? 2 : 4;
  const D d;
  for (int64_t i = 0; i < a.rows; i += kRows) {
    const uint16_t* rows[kRows];
    const int64_t ahead = i + 2 * kRows <= a.rows ? kRows * a.row_stride : 0;
    V sums[kRows][kVectors];
#pragma GCC unroll 4
    for (int64_t r = 0; r < kRows; ++r) {
      rows[r] = a.at(std::min(i + r, a.rows - 1), 0);
      for (V& sum : sums[r]) sum = hn::Zero(d);
    }
    for_each_vector(
        d, a.cols, [&](int64_t k, int64_t count, auto partial) HWY_ATTR FERRULE_ALWAYS_INLINE {
#pragma GCC unroll 4
          for (int64_t r = 0; r < kRows; ++r) {
            prefetch(rows[r] + k + ahead);
            const V own = widened<Half, partial>(rows[r] + k, count);
#pragma GCC unroll 4
            for (int64_t j = 0; j < kVectors; ++j)
              sums[r][j] = hn::MulAdd(own, load<partial>(d, x.data + j * x.row_stride + k, count),
                                      sums[r][j]);
          }
        });
#pragma GCC unroll 4
    for (int64_t r = 0; r < kRows; ++r) {
#pragma GCC unroll 4
      for (int64_t j = 0; j < kVectors; ++j)
        y.data[j * y.row_stride + std::min(i + r, a.rows - 1)] = sum_of_lanes(d, sums[r][j]);
    }
  }
}

// Adds multiples of kColumns columns to the sums.
template <class Half, int64_t kVectors, int64_t kColumns>
HWY_INLINE void add_columns(const Matrix<const uint16_t> a, const Matrix<const float> x,
                            const Matrix<float> y, int64_t first) {
  const D d;
  float factors[kVectors][kColumns];
  for (int64_t j = 0; j < kVectors; ++j) std::copy_n(x.at(j, first), kColumns, factors[j]);
  const uint16_t* const columns = a.at(0, first);
  for_each_vector(d, a.rows,
                  [&](int64_t i, int64_t count, auto partial) HWY_ATTR FERRULE_ALWAYS_INLINE {
                    V sums[kVectors];
#pragma GCC unroll 4
                    for (int64_t j = 0; j < kVectors; ++j)
                      sums[j] = load<partial>(d, y.data + j * y.row_stride + i, count);
#pragma GCC unroll 8
                    for (int64_t k = 0; k < kColumns; ++k) {
                      const V own = widened<Half, partial>(columns + k * a.col_stride + i, count);
#pragma GCC unroll 4
                      for (int64_t j = 0; j < kVectors; ++j)
                        sums[j] = hn::MulAdd(own, hn::Set(d, factors[j][k]), sums[j]);
                    }
#pragma GCC unroll 4
                    for (int64_t j = 0; j < kVectors; ++j)
                      store<partial>(sums[j], d, y.data + j * y.row_stride + i, count);
                  });
}

template <class Half, int64_t kVectors>
void multiply(const Matrix<const uint16_t>& a, const Matrix<const float>& x,
              const Matrix<float>& y) {
  if constexpr (kVectors > 1) {
    if (x.rows < kVectors) return multiply<Half, kVectors - 1>(a, x, y);
  }
  if (a.col_stride == 1) return along_rows<Half, kVectors>(a, x, y);
  constexpr int64_t kColumns = kVectors > 2 ? 4 : 8;
  for (int64_t j = 0; j < kVectors; ++j) std::fill_n(y.at(j, 0), y.cols, 0.0F);
  int64_t k = 0;
  for (; k + kColumns <= a.cols; k += kColumns) add_columns<Half, kVectors, kColumns>(a, x, y, k);
  for (; k < a.cols; ++k) add_columns<Half, kVectors, 1>(a, x, y, k);
}

// More vectors take turns at a band of the matrix, which stays in L2.
template <class Half>
void multiply_any(const Matrix<const uint16_t>& a, const Matrix<const float>& x,
                  const Matrix<float>& y) {
  constexpr int64_t kTogether = 4;
  const int64_t band = x.rows > kTogether && a.col_stride == 1 ? 64 : a.rows;
  for (int64_t i = 0; i < a.rows; i += band) {
    const int64_t rows = std::min(band, a.rows - i);
    for (int64_t j = 0; j < x.rows; j += kTogether) {
      const int64_t count = std::min(kTogether, x.rows - j);
      multiply<Half, kTogether>(a.block(i, 0, rows, a.cols), x.block(j, 0, count, x.cols),
                                y.block(j, i, count, rows));
    }
  }
}

HalvesTimesVectors kernel_for(DType dtype) {
  return dtype == DType::kBFloat16 ? multiply_any<BFloat16> : multiply_any<Float16>;
}
#else
HalvesTimesVectors kernel_for(DType) { return nullptr; }
#endif

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

HalvesTimesVectors halves_times_vectors(Isa isa, DType dtype) {
  return FERRULE_FOR_ISA(isa, kernel_for)(dtype);
}

}  // namespace ferrule::impl
#endif
