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

// A strip of kVectors; with kPartial, the last has fewer lanes. A narrow strip has too few sums to
// hide the latency of a multiply-add, so it keeps one set for even entries and one for odd ones.
template <class D, class Index, size_t kVectors, bool kPartial>
class Strip {
 public:
  using T = hn::TFromD<D>;

  static void run(const StripProduct<T, Index>& product) {
    const Strip strip(product);
    T* y = product.y.data;
    const int64_t y_row_stride = product.y.row_stride;
    const Index* const last = product.indptr + product.y.rows;
    for (const Index* row = product.indptr; row != last; ++row, y += y_row_stride) {
      if (row[1] - row[0] <= kLongestPiece) strip.sum_row(row[0], row[1], y, kEach);
    }
  }

 private:
  static constexpr std::make_index_sequence<kVectors> kEach{};
  static constexpr bool kTwoSets = kVectors <= 3;

  explicit Strip(const StripProduct<T, Index>& product)
      : indices_(product.indices),
        values_(product.values),
        x_(product.x),
        x_row_stride_(product.x_row_stride),
        tail_(product.y.cols - int64_t{kVectors - 1} * lane_count(D())) {}

  static constexpr bool is_partial(size_t i) { return kPartial && i == kVectors - 1; }

  template <size_t... kIndex, class... Sum>
  HWY_INLINE void add_entry(int64_t entry, std::index_sequence<kIndex...>, Sum&... sum) const {
    const D d;
    const T* x = x_ + indices_[entry] * x_row_stride_;
    const auto value = hn::Set(d, values_[entry]);
    ((sum = hn::MulAdd(value, load<is_partial(kIndex)>(d, x + kIndex * hn::Lanes(d), tail_), sum)),
     ...);
  }

  template <size_t... kIndex>
  HWY_INLINE void sum_row(int64_t entry, int64_t end, T* y, std::index_sequence<kIndex...>) const {
    const auto with_even = [&](auto... even) HWY_ATTR {
      if constexpr (kTwoSets) {
        const auto with_odd = [&](auto... odd) HWY_ATTR {
          for (; entry + 1 < end; entry += 2) {
            add_entry(entry, kEach, even...);
            add_entry(entry + 1, kEach, odd...);
          }
          ((even = hn::Add(even, odd)), ...);
        };
        with_odd(zero_for<kIndex>(D())...);
        if (entry < end) add_entry(entry, kEach, even...);
      } else {
        for (; entry < end; ++entry) add_entry(entry, kEach, even...);
      }
      (store<is_partial(kIndex)>(even, D(), y + kIndex * hn::Lanes(D()), tail_), ...);
    };
    with_even(zero_for<kIndex>(D())...);
  }

  const Index* indices_;
  const T* values_;
  const T* x_;
  int64_t x_row_stride_;
  int64_t tail_;
};

template <class T, class Index, size_t... kLess>
void pick_strip(const StripProduct<T, Index>& product, std::index_sequence<kLess...>) {
  using Function = void (*)(const StripProduct<T, Index>&);
  constexpr Function kWhole[] = {Strip<Tag<T>, Index, kLess + 1, false>::run...};
  constexpr Function kPartial[] = {
      Strip<Tag<T>, Index, kLess + 1, HWY_TARGET != HWY_SCALAR>::run...};
  const int64_t lanes = lane_count(Tag<T>());
  (product.y.cols % lanes == 0 ? kWhole : kPartial)[(product.y.cols - 1) / lanes](product);
}

template <class T, class Index>
void strip(const StripProduct<T, Index>& product) {
  // A gather is slower than its scalar loads on Zen 3, so a vector is multiplied lane by lane.
  if (product.y.cols == 1) return Strip<hn::CappedTag<T, 1>, Index, 1, false>::run(product);
  pick_strip(product, std::make_index_sequence<kStripVectors>());
}

template <class T, class Index>
void sampled_dots(const T* row, const Matrix<const T>& others, const Index* indices, int64_t count,
                  T* out) {
  const Tag<T> d;
  const int64_t lanes = lane_count(d);
  const int64_t size = others.cols;
  for (int64_t e = 0; e < count; ++e) {
    const T* other = others.data + indices[e] * others.row_stride;
    double total = 0;
    for (int64_t p = 0; p < size;) {
      const int64_t end = std::min(size, p + kLongestPiece * lanes);
      auto even = hn::Zero(d);
      auto odd = hn::Zero(d);
      for (; p + 2 * lanes <= end; p += 2 * lanes) {
        even = hn::MulAdd(hn::LoadU(d, row + p), hn::LoadU(d, other + p), even);
        odd = hn::MulAdd(hn::LoadU(d, row + p + lanes), hn::LoadU(d, other + p + lanes), odd);
      }
      for (; p < end; p += lanes) {
        const int64_t rest = std::min(lanes, end - p);
        even = hn::MulAdd(load_first(d, row + p, rest), load_first(d, other + p, rest), even);
      }
      total += sum_of_lanes(d, hn::Add(even, odd));
    }
    out[e] = static_cast<T>(total);
  }
}

template <class Kernels>
constexpr Kernels kKernels = {};

template <class T, class Index>
constexpr SpmmKernels<T, Index> kKernels<SpmmKernels<T, Index>> = {
    hn::MaxLanes(Tag<T>()), strip<T, Index>, sampled_dots<T, Index>};

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

template <class T, class Index>
const SpmmKernels<T, Index>& spmm_kernels(Isa isa) {
  using Kernels = SpmmKernels<T, Index>;
  return *FERRULE_FOR_ISA(isa, kKernels<Kernels>);
}

template const SpmmKernels<float, int32_t>& spmm_kernels(Isa);
template const SpmmKernels<float, int64_t>& spmm_kernels(Isa);
template const SpmmKernels<double, int32_t>& spmm_kernels(Isa);
template const SpmmKernels<double, int64_t>& spmm_kernels(Isa);

}  // namespace ferrule::impl
#endif
