// Dot products of rows of A and of B^T, four entries at a time, which share their horizontal
// additions. In long rows the four also share the loads of A; among short ones they are taken
// whatever rows they are in, so that no branch depends on the pattern. Both ways give the same
// bits. Workspace: a copy of A or B^T if its rows are not contiguous.
#include "generated/products.h"
#include "native/products/spmm_kernels.h"
#include "native/sparse/sets.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/sddmm.cpp"
#include <hwy/foreach_target.h>

#include "native/products/dots-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

constexpr int64_t kChunk = 256;  // Entries whose rows are looked up at once.
constexpr int64_t kRepeats = 8;  // Of a row's start, written whatever its length.
// Chosen on Zen 3 with bench/run --op sddmm.
constexpr int64_t kLongRow = 12;
constexpr int64_t kPrefetchedBytes = 4 << 20;  // Of B.
constexpr int64_t kEntriesAhead = 8;

template <class T, class Index>
struct Dots {
  Csr<Index> csr;
  Matrix<const T> left;
  Matrix<const T> right;
  T* out;
  bool prefetches;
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

// The rows have kVectors whole vectors; or with 0, any length.
template <class D, class T, class Index, int64_t kVectors>
class Entries {
 public:
  static void run(const Dots<T, Index>& dots, int64_t begin, int64_t end) {
    const Entries entries(dots);
    if (dots.csr.nnz() < kLongRow * dots.csr.rows) return entries.across_rows(begin, end);
    for (int64_t row = dots.csr.row_of(begin); begin < end; ++row) {
      const int64_t stop = std::min<int64_t>(dots.csr.indptr[row + 1], end);
      entries.in_fours(std::exchange(begin, stop), stop,
                       [x = entries.left(row)](int64_t) { return x; });
    }
  }

 private:
  explicit Entries(const Dots<T, Index>& dots)
      : dots_(dots), prefetch_end_(dots.prefetches ? dots.csr.nnz() - kEntriesAhead - 4 : 0) {}

  const T* left(int64_t row) const { return dots_.left.data + row * dots_.left.row_stride; }
  const T* right(int64_t entry) const {
    return dots_.right.data + dots_.csr.indices[entry] * dots_.right.row_stride;
  }

  // Of the entries e, e + kStep, and so on. x(entry) is its row of A.
  template <int64_t kStep, class Left>
  HWY_INLINE void four_dots(int64_t e, const Left& x, T* out) const {
    const D d;
    const T* const xs[] = {x(e), x(e + kStep), x(e + 2 * kStep), x(e + 3 * kStep)};
    const T* const ys[] = {right(e), right(e + kStep), right(e + 2 * kStep), right(e + 3 * kStep)};
    auto s0 = hn::Zero(d);
    auto s1 = s0;
    auto s2 = s0;
    auto s3 = s0;
    const int64_t depth = kVectors > 0 ? kVectors * lane_count(d) : dots_.right.cols;
    for_each_vector(d, depth, [&](int64_t p, int64_t count, auto partial) HWY_ATTR {
      const auto at = [&](const T* row) HWY_ATTR { return load<partial>(d, row + p, count); };
      s0 = hn::MulAdd(at(xs[0]), at(ys[0]), s0);
      s1 = hn::MulAdd(at(xs[1]), at(ys[1]), s1);
      s2 = hn::MulAdd(at(xs[2]), at(ys[2]), s2);
      s3 = hn::MulAdd(at(xs[3]), at(ys[3]), s3);
    });
    store_sums(d, s0, s1, s2, s3, out);
  }

  // The last four may overlap those before them.
  template <class Left>
  HWY_INLINE void in_fours(int64_t begin, int64_t end, const Left& x) const {
    for (int64_t e = begin; end - begin >= 4 && e < end; e += 4) {
      const int64_t first = std::min(e, end - 4);
      if (first < prefetch_end_) prefetch_four(first + kEntriesAhead);
      four_dots<1>(first, x, dots_.out + first);
    }
    for (int64_t e = begin; end - begin < 4 && e < end; ++e) {
      T sums[4];
      four_dots<0>(e, x, sums);
      dots_.out[e] = sums[0];
    }
  }

  HWY_INLINE void prefetch_four(int64_t first) const {
    constexpr int64_t kLine = 64 / sizeof(T);
    for (int64_t p = 0; p < std::min(dots_.right.cols, 4 * kLine); p += kLine) {
      for (int64_t e = first; e < first + 4; ++e) prefetch(right(e) + p);
    }
  }

  void across_rows(int64_t begin, int64_t end) const {
    const T* lefts[kChunk + kRepeats];
    for (int64_t row = dots_.csr.row_of(begin); begin < end; begin += kChunk) {
      const int64_t count = std::min(kChunk, end - begin);
      for (int64_t at = 0;; ++row) {
        const int64_t stop = std::min(dots_.csr.indptr[row + 1] - begin, count);
        do {
          std::fill_n(lefts + at, kRepeats, left(row));
        } while ((at += kRepeats) < stop);
        if (stop == count) break;
        at = stop;
      }
      in_fours(begin, begin + count, [&](int64_t e) { return lefts[e - begin]; });
    }
  }

  Dots<T, Index> dots_;
  int64_t prefetch_end_;
};

template <class T, class Index>
void dot_entries(const Dots<T, Index>& dots, int64_t begin, int64_t end) {
  const int64_t depth = dots.right.cols;
  const int64_t lanes = lane_count(Tag<T>());
  // Wider vectors would only add lanes to sum up.
  using Narrow = hn::CappedTag<T, 32 / sizeof(T)>;
  if (depth <= 32 / int64_t{sizeof(T)}) return Entries<Narrow, T, Index, 0>::run(dots, begin, end);
  if (depth == 2 * lanes) return Entries<Tag<T>, T, Index, 2>::run(dots, begin, end);
  if (depth <= kLongestPiece * lanes) return Entries<Tag<T>, T, Index, 0>::run(dots, begin, end);
  for (int64_t e = begin; e < end; ++e) {
    dots.out[e] =
        long_dot(dots.left.at(dots.csr.row_of(e), 0), dots.right.at(dots.csr.indices[e], 0), depth);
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
  const Threads threads = threads_for(context, cycles_of(result, left.shape[1]));
  with_types(operands.a, [&]<class T, class Index>(T, const Csr<Index>& csr) {
    const Dots<T, Index> dots{
        csr, Matrix<const T>::of(left), Matrix<const T>::of(right), result.as<T>(),
        right.size() > kPrefetchedBytes / int64_t{sizeof(T)} && is_scattered(csr)};
    parallel_ranges(threads, divide_up(csr.nnz(), 16), [&](int64_t begin, int64_t end, int) {
      dot_entries(dots, 16 * begin, std::min(16 * end, csr.nnz()));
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
