// Dot products of rows of A and of B^T, four entries at a time whatever rows they are in, so that
// no branch depends on the pattern and the four sums share their horizontal additions. Workspace: a
// copy of A or B^T if its rows are not contiguous.
#include "generated/products.h"
#include "native/products/spmm_kernels.h"
#include "native/sparse/sets.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/sddmm.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kChunk = 256;  // Entries whose rows are looked up at once.
constexpr int64_t kRepeats = 8;  // Of a row's start, written whatever its length.

template <class T, class Index>
struct Dots {
  Csr<Index> csr;
  Matrix<const T> left;
  Matrix<const T> right;
  T* out;
};

// In blocks, which bounds the rounding error of a long sum.
template <class T>
T long_dot(const T* x, const T* y, int64_t size) {
  const Tag<T> d;
  double total = 0;
  for (int64_t first = 0, block = kLongestPiece * lane_count(d); first < size; first += block) {
    auto sums = hn::Zero(d);
    for_each_vector(d, std::min(block, size - first),
                    [&](int64_t p, int64_t count, auto partial) HWY_ATTR {
                      sums = hn::MulAdd(load<partial>(d, x + first + p, count),
                                        load<partial>(d, y + first + p, count), sums);
                    });
    total += sum_of_lanes(d, sums);
  }
  return static_cast<T>(total);
}

#if HWY_TARGET != HWY_SCALAR && !HWY_HAVE_SCALABLE
// The sums of neighbouring lanes: those of `low`, and then those of `high`.
template <class D, class V>
HWY_INLINE V add_pairs(D d, V low, V high) {
  return hn::Add(hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low));
}

// Stores the sum of each quarter of the lanes.
template <class D>
HWY_INLINE void store_quarters(D d, hn::Vec<D> lanes, hn::TFromD<D>* out) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::StoreU(lanes, d, out);
  } else {
    const hn::Half<D> half;
    store_quarters(half, add_pairs(half, hn::LowerHalf(half, lanes), hn::UpperHalf(half, lanes)),
                   out);
  }
}
#endif

// Stores the sums of the lanes of four vectors. Each is added up in the same order.
template <class D, class V>
HWY_INLINE void store_sums(D d, V s0, V s1, V s2, V s3, hn::TFromD<D>* out) {
#if HWY_TARGET != HWY_SCALAR && !HWY_HAVE_SCALABLE
  if constexpr (hn::MaxLanes(D()) >= 4)
    return store_quarters(d, add_pairs(d, add_pairs(d, s0, s1), add_pairs(d, s2, s3)), out);
#endif
  out[0] = sum_of_lanes(d, s0);
  out[1] = sum_of_lanes(d, s1);
  out[2] = sum_of_lanes(d, s2);
  out[3] = sum_of_lanes(d, s3);
}

// out[e] = dot(x[e], y's row number columns[e]) for e < 4.
template <class D, class T, class Index>
HWY_INLINE void four_dots(D d, const T* const* x, const Matrix<const T>& y, const Index* columns,
                          T* out) {
  const T* y0 = y.data + columns[0] * y.row_stride;
  const T* y1 = y.data + columns[1] * y.row_stride;
  const T* y2 = y.data + columns[2] * y.row_stride;
  const T* y3 = y.data + columns[3] * y.row_stride;
  auto s0 = hn::Zero(d);
  auto s1 = s0;
  auto s2 = s0;
  auto s3 = s0;
  for_each_vector(d, y.cols, [&](int64_t p, int64_t count, auto partial) HWY_ATTR {
    const auto at = [&](const T* row) HWY_ATTR { return load<partial>(d, row + p, count); };
    s0 = hn::MulAdd(at(x[0]), at(y0), s0);
    s1 = hn::MulAdd(at(x[1]), at(y1), s1);
    s2 = hn::MulAdd(at(x[2]), at(y2), s2);
    s3 = hn::MulAdd(at(x[3]), at(y3), s3);
  });
  store_sums(d, s0, s1, s2, s3, out);
}

template <class D, class T, class Index>
void dot_entries(D d, const Dots<T, Index> dots, int64_t begin, int64_t end) {
  const T* lefts[kChunk + kRepeats];
  const bool is_long = dots.right.cols > kLongestPiece * lane_count(d);
  for (int64_t row = dots.csr.row_of(begin); begin < end; begin += kChunk) {
    const int64_t count = std::min(kChunk, end - begin);
    for (int64_t at = 0;; ++row) {
      const int64_t stop = std::min(dots.csr.indptr[row + 1] - begin, count);
      do {
        std::fill_n(lefts + at, kRepeats, dots.left.data + row * dots.left.row_stride);
      } while ((at += kRepeats) < stop);
      if (stop == count) break;
      at = stop;
    }
    const Index* columns = dots.csr.indices + begin;
    T* out = dots.out + begin;
    int64_t e = 0;
    for (; is_long && e < count; ++e)
      out[e] = long_dot(lefts[e], dots.right.at(columns[e], 0), dots.right.cols);
    for (; e + 4 <= count; e += 4) four_dots(d, lefts + e, dots.right, columns + e, out + e);
    for (; e < count; ++e) {  // The same arithmetic, so that no bit depends on where a range ends.
      const T* const x[] = {lefts[e], lefts[e], lefts[e], lefts[e]};
      const Index same[] = {columns[e], columns[e], columns[e], columns[e]};
      T sums[4];
      four_dots(d, x, dots.right, same, sums);
      out[e] = sums[0];
    }
  }
}

double cycles_of(const View& result, int64_t depth) {
  return static_cast<double>(result.size()) * (3 + static_cast<double>(depth) / 8);
}

void sampled_product(const Context& context, const View& a, const View& b_rows,
                     const View& result) {
  const JoinedOperands operands(context, result, b_rows);
  const Array joined_a = joined(context, a);
  const Array left = with_contiguous_rows(context, joined_a);
  const Array right = with_contiguous_rows(context, operands.x);
  const int threads = threads_for(context, cycles_of(result, left.shape[1]));
  with_types(operands.a, [&]<class T, class Index>(T, const Csr<Index>& csr) {
    const Dots<T, Index> dots{csr, Matrix<const T>::of(left), Matrix<const T>::of(right),
                              result.as<T>()};
    parallel_ranges(threads, divide_up(csr.nnz(), 16), [&](int64_t begin, int64_t end, int) {
      end = std::min(16 * end, csr.nnz());
      // Wider vectors would only add lanes to sum up.
      using Narrow = hn::CappedTag<T, 32 / sizeof(T)>;
      if (left.shape[1] <= 32 / int64_t{sizeof(T)})
        return dot_entries(Narrow(), dots, 16 * begin, end);
      dot_entries(Tag<T>(), dots, 16 * begin, end);
    });
  });
}

void sddmm(const Call& call) {
  const Batch batch = Batch::of(call.result);
  for_each_set(call.context, batch.sets, cycles_of(call.result, call.inputs[1].shape.back()),
               std::array<View, 3>{batch.broadcast(call.inputs[1]),
                                   batch.broadcast(call.inputs[2].transposed()), call.result},
               sampled_product);
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

const Kernel native::sddmm = {.run = FERRULE_RUN_FOR_ISA(sddmm)};

}  // namespace ferrule::impl
#endif
