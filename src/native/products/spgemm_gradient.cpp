// The gradients of sparse x sparse, as masked products: a row of the cotangent G is scattered into
// a dense array, and each product a[i, p] * b[p, j] then finds G[i, j] in one step. The cost is
// that of the product itself. Sums are in float64. Workspace: an array as wide as B's used columns
// for each thread, and for dB a sum for each entry.
#include <algorithm>

#include "generated/products.h"
#include "native/products/spgemm.h"
#include "native/sparse/rows.h"
#include "native/sparse/sets.h"

namespace ferrule::impl {
namespace {

template <class T, class Index>
class MaskedProducts {
 public:
  MaskedProducts(const Context& context, const View& a, const View& b, const View& g)
      : a_(a.pattern->csr<Index>()),
        b_(b.pattern->csr<Index>()),
        g_(g.pattern->csr<Index>()),
        a_values_(a.as<T>()),
        b_values_(b.as<T>()),
        g_values_(g.as<T>()),
        mean_row_of_b_(static_cast<double>(b_.nnz()) /
                       static_cast<double>(std::max<int64_t>(b_.rows, 1))),
        threads_(threads_with_accumulators(
            threads_for(context, 2 * static_cast<double>(a_.nnz() + g_.nnz())),
            a_.nnz() + b_.nnz() + g_.nnz(), b_.cols)),
        rows_of_g_(threads_, b_.cols, T{0}) {}

  // dA[i, p] = G[i, :] . B[p, :]
  void gradient_of_a(T* result) const {
    parallel_rows(threads_, g_, [&](int64_t i, int64_t end, int worker) {
      for (; i < end; ++i) {
        const T* g = scatter(i, worker);
        const int64_t length = g_.row_length(i);
        for (int64_t e = a_.indptr[i]; e < a_.indptr[i + 1]; ++e) {
          poll_in_long_row(length, a_.indices[e]);
          double sum = 0;
          const int64_t stop = b_.indptr[a_.indices[e] + 1];
          for (int64_t f = b_.indptr[a_.indices[e]]; f < stop; ++f)
            sum += double{b_values_[f]} * g[b_.indices[f]];
          result[e] = static_cast<T>(sum);
        }
      }
    });
  }

  // dB[p, :] = the sum over i of A[i, p] * G[i, :]. Each thread owns some rows of B and goes down
  // all of A, so the order of a sum is the same for any division.
  void gradient_of_b(T* result) const {
    const Buffer<double> sums(b_.nnz(), 0.0);
    parallel_for(threads_, threads_, [&](int64_t part, int worker) {
      const int64_t first = balanced_row_start(b_, threads_, part);
      const int64_t last = balanced_row_start(b_, threads_, part + 1);
      for (int64_t i = 0; i < a_.rows; ++i) {
        const int64_t end = a_.indptr[i + 1];
        int64_t e =
            std::lower_bound(a_.indices + a_.indptr[i], a_.indices + end, first) - a_.indices;
        if (e == end || a_.indices[e] >= last) continue;
        const T* g = scatter(i, worker);
        for (const int64_t length = g_.row_length(i); e < end && a_.indices[e] < last; ++e) {
          poll_in_long_row(length, a_.indices[e]);
          const double factor = a_values_[e];
          const int64_t stop = b_.indptr[a_.indices[e] + 1];
          for (int64_t f = b_.indptr[a_.indices[e]]; f < stop; ++f)
            sums[f] += factor * g[b_.indices[f]];
        }
      }
      polled_for(b_.indptr[first], b_.indptr[last], 2,
                 [&](int64_t f) { result[f] = static_cast<T>(sums[f]); });
    });
  }

 private:
  // `length` is that of the row of G.
  void poll_in_long_row(int64_t length, int64_t row_of_b) const {
    if (length > 1 << 14) [[unlikely]]
      poll(4 * static_cast<double>(b_.row_length(row_of_b)));
  }

  // Needs no clearing: a row's products reach only columns that this row of G has.
  const T* scatter(int64_t row, int worker) const {
    poll(4 * (mean_row_of_b_ * static_cast<double>(a_.row_length(row)) +
              static_cast<double>(g_.row_length(row))));
    T* dense = rows_of_g_[worker];
    for (int64_t e = g_.indptr[row]; e < g_.indptr[row + 1]; ++e)
      dense[g_.indices[e]] = g_values_[e];
    return dense;
  }

  Csr<Index> a_;
  Csr<Index> b_;
  Csr<Index> g_;
  const T* a_values_;
  const T* b_values_;
  const T* g_values_;
  double mean_row_of_b_;
  Threads threads_;
  WorkerBuffers<T> rows_of_g_;
};

void run(const Call& call) {
  const View a = call.inputs[0].with_pattern(&call.inputs[0].pattern->block_diagonal());
  Array b(call.inputs[1]);
  Array g(call.inputs[2]);
  if (UsedColumns::is_worthwhile(*b.pattern)) {
    const UsedColumns used(*b.pattern);
    b.set_pattern(used.narrowed(*b.pattern).get());
    g.set_pattern(used.narrowed(*g.pattern).get());
  }
  const auto of_set = [&](const Context& context, const View& left, const View& right,
                          const View& cotangent, const View& result) {
    const std::array values = {contiguous(context, left), contiguous(context, right),
                               contiguous(context, cotangent)};
    with_float_type(a.dtype, [&]<class T>(T) {
      with_index_type(
          a.pattern->wide() || b.pattern->wide() || g.pattern->wide(), [&]<class Index>(Index) {
            const MaskedProducts<T, Index> products(context, values[0], values[1], values[2]);
            if (call.params.as<SparseMatmulGradientParams>().operand == 0)
              return products.gradient_of_a(result.as<T>());
            products.gradient_of_b(result.as<T>());
          });
    });
  };
  for_each_set(call.context, g.sets(), 2 * static_cast<double>(a.size() + g.size()),
               std::array<View, 4>{a, b, g, call.result}, of_set);
}

}  // namespace

const Kernel native::sparse_matmul_gradient = {.run = run};

}  // namespace ferrule::impl
