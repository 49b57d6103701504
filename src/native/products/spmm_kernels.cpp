#include "native/products/spmm_kernels.h"

#include <algorithm>
#include <utility>

#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/spmm_kernels.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// From this length on, a row's chain of multiply-adds is too long for the processor to overlap it
// with the next row's.
constexpr int64_t kLatencyBoundRow = 16;

// How far the prefetches run ahead, and for strips of how many vectors. Wider ones gained nothing
// on Skylake-X, and narrower ones lost on Zen 3.
constexpr int64_t kEntriesAhead = 12;
constexpr int64_t kRowsAhead = 4;
constexpr bool may_prefetch(size_t vectors) {
  return HWY_TARGET == HWY_AVX3 ? vectors <= 4 : HWY_TARGET == HWY_AVX2 && vectors >= 3;
}

// A strip of kVectors; with kPartial, the last has fewer lanes. A narrow strip has too few sums to
// hide the latency of a multiply-add, so long rows keep one set for even entries and one for odd.
template <class T, class Index, size_t kVectors, bool kPartial, class D = Tag<T>>
class Strip {
 public:
  static void run(const StripProduct<T, Index>& shared) {
    const StripProduct<T, Index> p = shared;
    const Strip strip(p);
    // A narrow or partial strip is the whole of X, or its remainder.
    const int64_t cols = kPartial || kVectors < 4 ? 1 : p.strips * p.y.cols;
    const auto result_row = [&](int64_t i) {
      return p.y.data + (p.targets == nullptr ? i : p.targets[i]) * p.y.row_stride;
    };
    const int64_t rows_that_prefetch = p.prefetch && !p.bypass_cache ? p.y.rows - kRowsAhead : 0;
    for (int64_t i = 0; i < p.y.rows; ++i) {
      const Index* row = p.indptr + i;
      if (row[1] - row[0] > kLongestPiece) continue;
      T* y = result_row(i);
      if (may_prefetch(kVectors) && i < rows_that_prefetch)
        prefetch_strip(result_row(i + kRowsAhead));
      int64_t j = 0;
      do {
        strip.sum_row(row[0], row[1], p.x + j, y + j, kEach);
      } while ((j += int64_t{kVectors} * lane_count(D())) < cols);
    }
    if (p.bypass_cache) hwy::FlushStream();
  }

 private:
  static constexpr std::make_index_sequence<kVectors> kEach{};

  explicit Strip(const StripProduct<T, Index>& product)
      : indices_(product.indices),
        values_(product.values),
        x_row_stride_(product.x_row_stride),
        tail_(product.y.cols - int64_t{kVectors - 1} * lane_count(D())),
        bypass_cache_(product.bypass_cache),
        prefetch_end_(product.prefetch
                          ? product.indptr[product.y.rows] + product.spare_entries - kEntriesAhead
                          : 0) {}

  static HWY_INLINE void prefetch_strip(const T* row) {
    for (size_t i = 0; i < kVectors * hn::Lanes(D()); i += 64 / sizeof(T)) prefetch(row + i);
  }

  static constexpr bool is_partial(size_t i) { return kPartial && i == kVectors - 1; }

  template <size_t... kIndex, class... Sum>
  HWY_INLINE void add_entry(int64_t entry, const T* x, std::index_sequence<kIndex...>,
                            Sum&... sum) const {
    const D d;
    const T* row = x + indices_[entry] * x_row_stride_;
    const auto value = hn::Set(d, values_[entry]);
    ((sum =
          hn::MulAdd(value, load<is_partial(kIndex)>(d, row + kIndex * hn::Lanes(d), tail_), sum)),
     ...);
  }

  template <size_t... kIndex>
  HWY_INLINE void sum_row(int64_t entry, int64_t end, const T* x, T* y,
                          std::index_sequence<kIndex...>) const {
    const D d;
    const auto with_even = [&](auto... even) HWY_ATTR {
      if constexpr (kVectors <= 3) {
        const auto with_odd = [&](auto... odd) HWY_ATTR {
          for (; entry + 1 < end; entry += 2) {
            add_entry(entry, x, kEach, even...);
            add_entry(entry + 1, x, kEach, odd...);
          }
          ((even = hn::Add(even, odd)), ...);
        };
        if (end - entry >= kLatencyBoundRow) with_odd(zero_for<kIndex>(d)...);
      }
      if (may_prefetch(kVectors) && end <= prefetch_end_) {
        for (; entry < end; ++entry) {
          prefetch_strip(x + indices_[entry + kEntriesAhead] * x_row_stride_);
          add_entry(entry, x, kEach, even...);
        }
      }
      for (; entry < end; ++entry) add_entry(entry, x, kEach, even...);
      if (!kPartial && std::is_same_v<D, Tag<T>> && bypass_cache_)
        return (hn::Stream(even, d, y + kIndex * hn::Lanes(d)), ...);
      (store<is_partial(kIndex)>(even, d, y + kIndex * hn::Lanes(d), tail_), ...);
    };
    with_even(zero_for<kIndex>(d)...);
  }

  const Index* indices_;
  const T* values_;
  int64_t x_row_stride_;
  int64_t tail_;
  bool bypass_cache_;
  int64_t prefetch_end_;
};

// Sparse x vector: the lanes are a row's entries.
template <class T, class Index>
void multiply_vector(const StripProduct<T, Index>& shared) {
  const StripProduct<T, Index> p = shared;
  const Tag<T> d;
  const hn::CappedTag<T, 1> one;
  for (int64_t row = 0; row < p.y.rows; ++row) {
    int64_t entry = p.indptr[row];
    const int64_t end = p.indptr[row + 1];
    auto sum = hn::Zero(one);
    if (end - entry >= kLatencyBoundRow) {
      if (end - entry > kLongestPiece) continue;
      auto sums = hn::Zero(d);
      for (; entry + lane_count(d) <= end; entry += lane_count(d)) {
        sums = hn::MulAdd(hn::LoadU(d, p.values + entry), gather(d, p.x, p.indices + entry), sums);
      }
      sum = hn::Set(one, sum_of_lanes(d, sums));
    }
    const auto add = [&](int64_t e) HWY_ATTR {
      sum = hn::MulAdd(hn::LoadU(one, p.values + e), hn::LoadU(one, p.x + p.indices[e]), sum);
    };
    // In fours, so that a short row takes few branches.
    for (; entry + 4 <= end; entry += 4) {
      add(entry);
      add(entry + 1);
      add(entry + 2);
      add(entry + 3);
    }
    if (entry + 2 <= end) {
      add(entry);
      add(entry + 1);
      entry += 2;
    }
    if (entry < end) add(entry);
    p.y.data[(p.targets == nullptr ? row : p.targets[row]) * p.y.row_stride] = hn::GetLane(sum);
  }
}

template <class T, class Index, size_t... kLess>
void pick_strip(const StripProduct<T, Index>& product, std::index_sequence<kLess...>) {
  using Function = void (*)(const StripProduct<T, Index>&);
  constexpr Function kWhole[] = {Strip<T, Index, kLess + 1, false>::run...};
  constexpr Function kPartial[] = {Strip<T, Index, kLess + 1, HWY_TARGET != HWY_SCALAR>::run...};
  const int64_t lanes = lane_count(Tag<T>());
  (product.y.cols % lanes == 0 ? kWhole : kPartial)[(product.y.cols - 1) / lanes](product);
}

template <class T, class Index>
void strip(const StripProduct<T, Index>& product) {
  // These fill a shorter vector, which spares the masks.
  using Half = hn::CappedTag<T, 16 / sizeof(T)>;
  using Quarter = hn::CappedTag<T, 8 / sizeof(T)>;
  if (product.y.cols == lane_count(Half())) return Strip<T, Index, 1, false, Half>::run(product);
  if (product.y.cols == lane_count(Quarter()))
    return Strip<T, Index, 1, false, Quarter>::run(product);
  pick_strip(product, std::make_index_sequence<kStripVectors>());
}

template <class Kernels>
const Kernels& kernels() {
  return []<class T, class Index>(SpmmKernels<T, Index>*) HWY_ATTR -> const Kernels& {
    static const Kernels all = {static_cast<int64_t>(hn::Lanes(Tag<T>())), strip<T, Index>,
                                multiply_vector<T, Index>};
    return all;
  }(static_cast<Kernels*>(nullptr));
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T, class Index>
const SpmmKernels<T, Index>& spmm_kernels(Isa isa) {
  using Kernels = SpmmKernels<T, Index>;
  return FERRULE_FOR_ISA(isa, kernels<Kernels>)();
}

template const SpmmKernels<float, int32_t>& spmm_kernels(Isa);
template const SpmmKernels<float, int64_t>& spmm_kernels(Isa);
template const SpmmKernels<double, int32_t>& spmm_kernels(Isa);
template const SpmmKernels<double, int64_t>& spmm_kernels(Isa);

}  // namespace ferrule::impl
#endif
