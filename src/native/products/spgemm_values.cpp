// The numeric phase of sparse x sparse: each row is scattered into a dense accumulator and read
// back at its known columns, with no test on the way. Where B's entries come in clusters, B is
// first cut into aligned vectors, padded with zeros; where it is nearly dense, it is padded whole.
// Workspace: an accumulator for each thread; a padded B of at most 16 elements an entry, and with a
// dense B, a dense result of at most two.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "native/products/products.h"
#include "native/products/spgemm.h"
#include "native/sparse/entries.h"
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
// Rows of B of about a chunk are short.
constexpr int64_t kChunk = 8;
constexpr int64_t kMostListed = 1024;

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

// These three are not inlined, so that their loops have all the registers. The scatters add the
// products of entries [begin, end) of A; a row of B has distinct columns, so several sums can be
// loaded before any is stored.
template <class T, class Index, class Sum>
HWY_NOINLINE void scatter(const Operand<const T, Index>& a, const Operand<const T, Index>& b,
                          int64_t begin, int64_t end, Sum* HWY_RESTRICT sums) {
  const Index* columns = b.csr.indices;
  const T* values = b.values;
  const int64_t last_entry = a.csr.nnz() - 1;
  for (int64_t e = begin; e < end; ++e) {
    prefetch_rows(a.csr.indices, e, last_entry, b.csr, values);
    const Sum factor = a.values[e];
    const int64_t stop = b.csr.indptr[a.csr.indices[e] + 1];
    int64_t f = b.csr.indptr[a.csr.indices[e]];
    if (stop - f >= 16) {
      for (; f + 4 <= stop; f += 4) {
        Sum updated[4];
        for (int i = 0; i < 4; ++i) updated[i] = sums[columns[f + i]] + factor * values[f + i];
        for (int i = 0; i < 4; ++i) sums[columns[f + i]] = updated[i];
      }
    }
    for (; f < stop; ++f) sums[columns[f]] += factor * values[f];
  }
}

// For short rows of B, whose ends a loop would mispredict: the products are first listed, in whole
// chunks of which the next row overwrites what is too much. There are at most kMostListed.
template <class T, class Index>
HWY_NOINLINE void scatter_listed(const Operand<const T, Index>& a, const Operand<const T, Index>& b,
                                 int64_t begin, int64_t end, T* HWY_RESTRICT sums) {
  Index columns[kMostListed + kChunk];
  T products[kMostListed + kChunk];
  const Csr<Index> rows = b.csr;
  const int64_t last_chunk = rows.nnz() - kChunk;
  const int64_t last_entry = a.csr.nnz() - 1;
  int64_t count = 0;
  for (int64_t e = begin; e < end; ++e) {
    prefetch_rows(a.csr.indices, e, last_entry, rows, b.values);
    const T factor = a.values[e];
    const int64_t first = rows.indptr[a.csr.indices[e]];
    const int64_t length = rows.indptr[a.csr.indices[e] + 1] - first;
    if (first + length <= last_chunk) {
      const hn::CappedTag<T, kChunk> d;
      int64_t i = 0;
      do {
        std::memcpy(columns + count + i, rows.indices + first + i, kChunk * sizeof(Index));
        for (int64_t j = i; j < i + kChunk; j += lane_count(d)) {
          hn::StoreU(hn::Mul(hn::Set(d, factor), hn::LoadU(d, b.values + first + j)), d,
                     products + count + j);
        }
      } while ((i += kChunk) < length);
    } else {
      std::copy_n(rows.indices + first, length, columns + count);
      for (int64_t i = 0; i < length; ++i) products[count + i] = factor * b.values[first + i];
    }
    count += length;
  }
  for (int64_t i = 0; i < count; ++i) sums[columns[i]] += products[i];
}

template <class T, class Index>
HWY_NOINLINE void scatter_vectors(const Operand<const T, Index>& a, const VectorRows<T, Index>& b,
                                  int64_t begin, int64_t end, T* HWY_RESTRICT sums) {
  const Tag<T> d;
  const Index* starts = b.starts.data();
  const Index* columns = b.columns.data();
  const T* values = b.values.data();
  const Index* selected = a.csr.indices;
  const T* factors = a.values;
  for (int64_t e = begin; e < end; ++e) {
    const auto factor = hn::Set(d, factors[e]);
    const int64_t stop = starts[selected[e] + 1];
    for (int64_t f = starts[selected[e]]; f < stop; ++f) {
      T* sum = sums + columns[f];
      hn::Store(hn::MulAdd(factor, hn::Load(d, values + f * lane_count(d)), hn::Load(d, sum)), d,
                sum);
    }
  }
}

// Moves the row's sums to `out`, and leaves zeros.
template <class Index, class Sum, class Out>
HWY_NOINLINE void gather(const Csr<Index>& c, int64_t row, Sum* HWY_RESTRICT sums,
                         Out* HWY_RESTRICT out) {
  const Index* columns = c.indices + c.indptr[row];
  const int64_t length = c.row_length(row);
  if (length == c.cols) {
    for (int64_t j = 0; j < length; ++j) out[j] = static_cast<Out>(std::exchange(sums[j], Sum{0}));
  } else if (length > c.cols / 8) {
    for (int64_t j = 0; j < length; ++j) out[j] = static_cast<Out>(sums[columns[j]]);
    std::fill_n(sums, c.cols, Sum{0});
  } else {
    for (int64_t j = 0; j < length; ++j)
      out[j] = static_cast<Out>(std::exchange(sums[columns[j]], Sum{0}));
  }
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
        b_is_ragged_(saturating_multiply(b.pattern->longest_row(), b_.csr.rows) >
                     b_.csr.nnz() + b_.csr.nnz() / 100),
        threads_(threads_with_accumulators(work.threads(context), a.size() + b.size() + c.size(),
                                           b_.csr.cols)),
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

  void fill_rows(const ProductWork::Task task, int worker) const {
    T* sums = sums_[worker];
    const bool by_vectors = vectors_.starts.size() > 0;
    for (int64_t row = task.begin; row < task.end; ++row) {
      const int64_t begin = a_.csr.indptr[row];
      const int64_t end = a_.csr.indptr[row + 1];
      T* out = c_.values + c_.csr.indptr[row];
      if (end - begin > kLongestRow) {
        scatter(a_, b_, begin, end, precise_sums_[worker]);
        gather(c_.csr, row, precise_sums_[worker], out);
        continue;
      }
      if (by_vectors) {
        scatter_vectors(a_, vectors_, begin, end, sums);
      } else if (b_is_ragged_ &&
                 work_.of_row(row) <= std::min(kMostListed, 2 * kChunk * (end - begin))) {
        scatter_listed(a_, b_, begin, end, sums);
      } else {
        scatter(a_, b_, begin, end, sums);
      }
      gather(c_.csr, row, sums, out);
    }
  }

  void fill_heavy_row(const ProductWork::HeavyRow& heavy) const {
    const int64_t length = c_.csr.row_length(heavy.row);
    const int64_t pieces = std::ssize(heavy.pieces);
    const Buffer<double> partials(pieces * length);
    parallel_for(threads_, pieces, [&](int64_t i, int worker) HWY_ATTR {
      const ProductWork::Task& piece = heavy.pieces[static_cast<size_t>(i)];
      const double each = 4 * static_cast<double>(work_.of_row(heavy.row) + 1) /
                          static_cast<double>(pieces * (piece.end - piece.begin));
      polled_pieces(piece.begin, piece.end, each, [&](int64_t begin, int64_t end) HWY_ATTR {
        scatter(a_, b_, begin, end, precise_sums_[worker]);
      });
      const Index* columns = c_.csr.indices + c_.csr.indptr[heavy.row];
      polled_for(0, length, 4, [&, sums = precise_sums_[worker]](int64_t j) {
        partials[i * length + j] = std::exchange(sums[columns[j]], 0.0);
      });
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
  bool b_is_ragged_;  // Otherwise nearly all its rows have one length.
  Threads threads_;
  WorkerBuffers<T> sums_;
  WorkerBuffers<double> precise_sums_;
  VectorRows<T, Index> vectors_;
};

void through_dense(const Context& context, const View& a, const View& b, const View& c) {
  const Array dense_b = Array::dense(b.dtype, {b.pattern->rows(), b.pattern->cols()});
  fill_dense(context, b, dense_b);
  const Dims shape{c.pattern->rows(), c.pattern->cols()};
  if (c.size() == product(shape))
    return sparse_times_dense(context, a, dense_b, View::row_major(c.data, c.dtype, shape));
  const Array dense_c = Array::dense(c.dtype, shape);
  sparse_times_dense(context, a, dense_b, dense_c);
  sample_dense(context, View::row_major(dense_c.data, c.dtype, c.logical_shape()), c);
}

// Whether B and the result are so full that sparse x dense is quicker, and takes little more
// memory.
bool is_nearly_dense(const Pattern& a, const Pattern& b, const Pattern& c, const ProductWork& work,
                     int64_t lanes) {
  return saturating_multiply(b.rows(), b.cols()) / 16 <= b.nnz() &&
         saturating_multiply(c.rows(), c.cols()) / 2 <= c.nnz() &&
         work.total() / kUsesToRepayVectors >= b.nnz() &&
         saturating_multiply(a.nnz(), b.cols()) / (2 * lanes) <= work.total();
}

void find_values(const Context& context, const View& a, const View& b, const View& c,
                 const ProductWork& work) {
  with_float_type(c.dtype, [&]<class T>(T) {
    if (is_nearly_dense(*a.pattern, *b.pattern, *c.pattern, work, lane_count(Tag<T>())) &&
        all_finite(a.as<T>(), a.size())) {
      return through_dense(context, a, b, c);
    }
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
