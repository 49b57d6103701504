// The numeric phase of sparse x sparse: each row is scattered into a dense accumulator and read
// back at its known columns, with no test on the way. Where B's entries come in clusters, B is
// first cut into aligned vectors, padded with zeros. Workspace: an accumulator for each thread, and
// those vectors, of which there are fewer than entries.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "native/products/spgemm.h"
#include "native/sparse/rows.h"
#include "native/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "native/products/spgemm_values.cpp"
#include <hwy/foreach_target.h>

#include "native/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ferrule::impl::HWY_NAMESPACE {
namespace {

// A longer row of A is summed in float64, which bounds the rounding error.
constexpr int64_t kLongestRow = 1024;
// Cutting B into vectors takes about as long as using it this many times, and pays if a vector
// holds this many entries on average.
constexpr int64_t kUsesToRepayVectors = 12;
constexpr double kLeastFill = 1.25;

template <class T, class Index>
struct Operand {
  Csr<Index> csr;
  T* values;
};

// B's rows as vectors: row p is [starts[p], starts[p + 1]) of `columns`, and `lanes` times that of
// `values`.
template <class T, class Index>
struct VectorRows {
  Buffer<Index> starts;
  Buffer<Index> columns;
  Buffer<T> values;
};

template <class Index>
int64_t count_vectors(const Csr<Index>& b, int64_t row, Index lanes) {
  const int64_t end = b.indptr[row + 1];
  Index count = b.indptr[row] < end ? 1 : 0;
  for (int64_t e = b.indptr[row] + 1; e < end; ++e)
    count += (b.indices[e] ^ b.indices[e - 1]) >= lanes ? 1 : 0;
  return count;
}

template <class T, class Index>
void fill_vectors(const Operand<const T, Index> b, int64_t row, int64_t end,
                  const VectorRows<T, Index>& rows) {
  const auto lanes = static_cast<Index>(hn::Lanes(Tag<T>()));
  Index* columns = rows.columns.data();
  T* values = rows.values.data();
  int64_t slot = rows.starts[row] - 1;
  std::fill(values + (slot + 1) * lanes, values + int64_t{rows.starts[end]} * lanes, T{0});
  for (; row < end; ++row) {
    Index previous = -1;
    for (int64_t e = b.csr.indptr[row], stop = b.csr.indptr[row + 1]; e < stop; ++e) {
      const Index column = b.csr.indices[e] & -lanes;
      slot += column != std::exchange(previous, column) ? 1 : 0;
      columns[slot] = column;
      values[slot * lanes + (b.csr.indices[e] - column)] = b.values[e];
    }
  }
}

template <class T>
bool all_finite(const T* values, int64_t size) {
  const Tag<T> d;
  auto finite = hn::Eq(hn::Zero(d), hn::Zero(d));
  for_each_vector(d, size, [&](int64_t i, int64_t count, auto partial) HWY_ATTR {
    finite = hn::And(finite, hn::IsFinite(load<partial>(d, values + i, count)));
  });
  return hn::AllTrue(d, finite);
}

template <class T, class Index>
class ValueFinder {
 public:
  ValueFinder(const Context& context, const View& a, const View& b, const View& c,
              const ProductWork& work)
      : a_{a.pattern->csr<Index>(), a.as<T>()},
        b_{b.pattern->csr<Index>(), b.as<T>()},
        c_{c.pattern->csr<Index>(), c.as<T>()},
        work_(work),
        threads_(work.threads(context)),
        sums_(threads_, round_up(b_.csr.cols, lane_count(Tag<T>())), T{0}),
        precise_sums_(
            threads_,
            a.pattern->longest_row() > kLongestRow || !work.heavy_rows.empty() ? b_.csr.cols : 0,
            0.0) {}

  void run() {
    // The padding is harmless only if its products are zero.
    if (lane_count(Tag<T>()) > 1 && work_.total() / kUsesToRepayVectors >= b_.csr.nnz() &&
        all_finite(a_.values, a_.csr.nnz())) {
      make_vector_rows();
    }
    parallel_for(threads_, std::ssize(work_.tasks), [&](int64_t task, int worker) {
      fill_rows(work_.tasks[static_cast<size_t>(task)], worker);
    });
    for (const ProductWork::HeavyRow& heavy : work_.heavy_rows) fill_heavy_row(heavy);
  }

 private:
  void make_vector_rows() {
    const auto lanes = static_cast<Index>(hn::Lanes(Tag<T>()));
    Buffer<Index> starts(b_.csr.rows + 1);
    starts[0] = 0;
    parallel_rows(threads_, b_.csr, [&](int64_t row, int64_t end, int) HWY_ATTR {
      for (; row < end; ++row)
        starts[row + 1] = static_cast<Index>(count_vectors(b_.csr, row, lanes));
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    const int64_t count = starts[b_.csr.rows];
    if (kLeastFill * static_cast<double>(count) > static_cast<double>(b_.csr.nnz())) return;
    vectors_ = {std::move(starts), Buffer<Index>(count), Buffer<T>(count * lanes)};
    parallel_rows(threads_, b_.csr,
                  [&](int64_t row, int64_t end, int) { fill_vectors(b_, row, end, vectors_); });
  }

  // Adds the products of entries [begin, end) of A.
  template <class Sum>
  HWY_INLINE void scatter(int64_t begin, int64_t end, Sum* HWY_RESTRICT sums) const {
    const Operand<const T, Index> b = b_;
    for (int64_t e = begin; e < end; ++e) {
      const Sum factor = a_.values[e];
      const int64_t stop = b.csr.indptr[a_.csr.indices[e] + 1];
      for (int64_t f = b.csr.indptr[a_.csr.indices[e]]; f < stop; ++f)
        sums[b.csr.indices[f]] += factor * b.values[f];
    }
  }

  HWY_INLINE void scatter_vectors(int64_t begin, int64_t end, T* HWY_RESTRICT sums) const {
    const Tag<T> d;
    const Index* starts = vectors_.starts.data();
    const Index* columns = vectors_.columns.data();
    const T* values = vectors_.values.data();
    for (int64_t e = begin; e < end; ++e) {
      const auto factor = hn::Set(d, a_.values[e]);
      const int64_t stop = starts[a_.csr.indices[e] + 1];
      for (int64_t f = starts[a_.csr.indices[e]]; f < stop; ++f) {
        T* sum = sums + columns[f];
        hn::Store(hn::MulAdd(factor, hn::Load(d, values + f * lane_count(d)), hn::Load(d, sum)), d,
                  sum);
      }
    }
  }

  // Moves the row's sums to `out`, and leaves zeros.
  template <class Sum, class Out>
  HWY_INLINE void gather(int64_t row, Sum* HWY_RESTRICT sums, Out* HWY_RESTRICT out) const {
    const Index* columns = c_.csr.indices + c_.csr.indptr[row];
    const int64_t length = c_.csr.row_length(row);
    if (length == c_.csr.cols) {
      for (int64_t j = 0; j < length; ++j)
        out[j] = static_cast<Out>(std::exchange(sums[j], Sum{0}));
      return;
    }
    for (int64_t j = 0; j < length; ++j)
      out[j] = static_cast<Out>(std::exchange(sums[columns[j]], Sum{0}));
  }

  void fill_rows(const ProductWork::Task task, int worker) const {
    T* sums = sums_[worker];
    const bool by_vectors = vectors_.starts.size() > 0;
    for (int64_t row = task.begin; row < task.end; ++row) {
      const int64_t begin = a_.csr.indptr[row];
      const int64_t end = a_.csr.indptr[row + 1];
      T* out = c_.values + c_.csr.indptr[row];
      if (end - begin > kLongestRow) {
        scatter(begin, end, precise_sums_[worker]);
        gather(row, precise_sums_[worker], out);
        continue;
      }
      if (by_vectors) {
        scatter_vectors(begin, end, sums);
      } else {
        scatter(begin, end, sums);
      }
      gather(row, sums, out);
    }
  }

  void fill_heavy_row(const ProductWork::HeavyRow& heavy) const {
    const int64_t length = c_.csr.row_length(heavy.row);
    const int64_t pieces = std::ssize(heavy.pieces);
    const Buffer<double> partials(pieces * length);
    parallel_for(threads_, pieces, [&](int64_t i, int worker) HWY_ATTR {
      const ProductWork::Task& piece = heavy.pieces[static_cast<size_t>(i)];
      scatter(piece.begin, piece.end, precise_sums_[worker]);
      gather(heavy.row, precise_sums_[worker], &partials[i * length]);
    });
    T* out = c_.values + c_.csr.indptr[heavy.row];
    parallel_ranges(threads_, length, [&](int64_t j, int64_t end, int) {
      for (; j < end; ++j) {
        double sum = 0;
        for (int64_t i = 0; i < pieces; ++i) sum += partials[i * length + j];
        out[j] = static_cast<T>(sum);
      }
    });
  }

  Operand<const T, Index> a_;
  Operand<const T, Index> b_;
  Operand<T, Index> c_;
  const ProductWork& work_;
  int threads_;
  WorkerBuffers<T> sums_;
  WorkerBuffers<double> precise_sums_;
  VectorRows<T, Index> vectors_;
};

void find_values(const Context& context, const View& a, const View& b, const View& c,
                 const ProductWork& work) {
  with_float_type(c.dtype, [&]<class T>(T) {
    with_index_type(
        a.pattern->wide() || b.pattern->wide() || c.pattern->wide(),
        [&]<class Index>(Index) { ValueFinder<T, Index>(context, a, b, c, work).run(); });
  });
}

}  // namespace
}  // namespace ferrule::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ferrule::impl {

void product_values(const Context& context, const View& a, const View& b, const View& c,
                    const ProductWork& work) {
  FERRULE_FOR_ISA(context.isa, find_values)(context, a, b, c, work);
}

}  // namespace ferrule::impl
#endif
