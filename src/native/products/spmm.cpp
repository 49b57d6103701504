// Sparse x dense, row by row: a strip of the result's row stays in registers across the row's
// entries. Where X's rows are used many times, a thread first copies a strip of X so that it is
// aligned and fits L2. Workspace: that strip; a contiguous copy of an operand whose rows are not; a
// result row for each piece of a long row.
#include <algorithm>
#include <vector>

#include "native/movement/copy.h"
#include "native/products/products.h"
#include "native/products/spmm_kernels.h"
#include "native/sparse/rows.h"

namespace ferrule::impl {
namespace {

// Chosen on Zen 3 (512 KiB L2, 32 MiB L3) with bench/run --op sparse-dense.
constexpr int64_t kStripBytes = 320 << 10;
constexpr int64_t kUncachedBytes = 20 << 20;  // Of a result that would only push X out of L3.
constexpr int64_t kUsesToRepayCopy = 8;       // Entries for each row of X and each thread.
constexpr int64_t kRowsTogether = 32;  // Their entries stay in L1 for the last, narrower strip.
// Chosen on Skylake-X (1 MiB L2): short rows of a larger X repay prefetching.
constexpr int64_t kPrefetchedBytes = 1 << 20;
constexpr int64_t kPrefetchedRowLength = 10;

template <class T, class Index>
class SparseTimesDense {
 public:
  SparseTimesDense(const Context& context, const Csr<Index>& a, const T* values,
                   const Matrix<const T>& x, const Matrix<T>& y, const int64_t* targets)
      : isa_(context.isa),
        kernels_(spmm_kernels<T, Index>(context.isa)),
        a_(a),
        values_(values),
        x_(x),
        y_(y),
        targets_(targets),
        threads_(threads_for(context, static_cast<double>(a.nnz() + 2 * a.rows) *
                                          (1 + static_cast<double>(y.cols) / 8))),
        width_(strip_width()),
        prefetches_(a.nnz() / kPrefetchedRowLength < a.rows &&
                    x.rows * x.cols > kPrefetchedBytes / int64_t{sizeof(T)} &&
                    (isa_ == Isa::kAvx512 || is_scattered(a))) {}

  void multiply_short_rows() const {
    const bool is_reused = a_.nnz() / threads_ >= kUsesToRepayCopy * a_.cols;
    const bool is_tidy = x_.row_stride == width_ && reinterpret_cast<uintptr_t>(x_.data) % 64 == 0;
    if (is_reused && !is_tidy && y_.cols >= std::max<int64_t>(kernels_.lanes, 2) &&
        strip_fits(divide_up(width_, 2)))
      return by_copied_strips();
    const bool bypass_cache =
        y_.rows * y_.cols > kUncachedBytes / int64_t{sizeof(T)} && y_.has_aligned_rows();
    parallel_rows(threads_, a_, [&](int64_t begin, int64_t end, int) {
      const int64_t step = y_.cols <= width_ || y_.cols % width_ == 0 ? end - begin : kRowsTogether;
      for (int64_t row = begin; row < end; row += step) {
        multiply(rows_from(row, std::min(step, end - row)), bypass_cache);
      }
    });
  }

  void multiply_long_rows() const {
    std::vector<int64_t> rows;
    std::vector<std::array<Index, 2>> pieces;
    for (int64_t row = 0; row < a_.rows; ++row) {
      if (a_.row_length(row) <= kLongestPiece) continue;
      rows.push_back(row);
      for (int64_t e = a_.indptr[row]; e < a_.indptr[row + 1]; e += kLongestPiece) {
        pieces.push_back({static_cast<Index>(e), static_cast<Index>(std::min<int64_t>(
                                                     e + kLongestPiece, a_.indptr[row + 1]))});
      }
    }
    const int64_t n = y_.cols;
    const Buffer<T> partials(saturating_multiply(std::ssize(pieces), n));
    parallel_ranges(threads_, std::ssize(pieces), [&](int64_t piece, int64_t end, int) {
      for (; piece < end; ++piece) {
        multiply({pieces[static_cast<size_t>(piece)].data(), a_.indices, values_, x_.data,
                  x_.row_stride, Matrix<T>::row_major(&partials[piece * n], 1, n), nullptr},
                 false);
      }
    });
    const Buffer<double> sums(n);
    const T* partial = partials.data();
    for (const int64_t row : rows) {
      std::fill(sums.begin(), sums.end(), 0.0);
      for (int64_t e = 0; e < a_.row_length(row); e += kLongestPiece, partial += n) {
        for (int64_t j = 0; j < n; ++j) sums[j] += partial[j];
      }
      std::copy(sums.begin(), sums.end(), y_.at(targets_ == nullptr ? row : targets_[row], 0));
    }
  }

 private:
  bool strip_fits(int64_t width) const {
    return a_.cols <= kStripBytes / (width * int64_t{sizeof(T)});
  }

  // It decides the order of the sums, so it must not depend on threads or alignment.
  int64_t strip_width() const {
    int64_t most = kStripVectors * kernels_.lanes;
    const bool is_reused = a_.nnz() / (2 * kUsesToRepayCopy) >= a_.cols;
    if (y_.cols > most && is_reused && !strip_fits(most) && strip_fits(most / 4)) most /= 2;
    return kernels_.strip_width(y_.cols, most);
  }

  // Some rows, with all of X's columns.
  StripProduct<T, Index> rows_from(int64_t row, int64_t count) const {
    return {a_.indptr + row,
            a_.indices,
            values_,
            x_.data,
            x_.row_stride,
            y_.block(targets_ == nullptr ? row : 0, 0, count, y_.cols),
            targets_ == nullptr ? nullptr : targets_ + row};
  }

  void multiply(StripProduct<T, Index> p, bool bypass_cache) const {
    p.bypass_cache = bypass_cache;
    p.prefetch = prefetches_;
    kernels_.multiply(p, width_);
  }

  // Tasks go down one strip and then the next, so a thread seldom changes strips.
  void by_copied_strips() const {
    const int64_t strips = divide_up(y_.cols, width_);
    const int64_t parts = divide_up(balanced_task_count(threads_), strips);
    const WorkerBuffers<T> copies(threads_, a_.cols * width_);
    const WorkerBuffers<int64_t> copied_column(threads_, 1, -1);
    parallel_for(threads_, strips * parts, [&](int64_t task, int worker) {
      const int64_t j = task / parts * width_;
      const int64_t cols = std::min(width_, y_.cols - j);
      if (std::exchange(*copied_column[worker], j) != j) {
        copy_matrix(isa_, x_.block(0, j, x_.rows, cols),
                    Matrix<T>{copies[worker], x_.rows, cols, width_, 1});
      }
      const int64_t begin = balanced_row_start(a_, parts, task % parts);
      const int64_t end = balanced_row_start(a_, parts, task % parts + 1);
      StripProduct<T, Index> p = rows_from(begin, end - begin);
      p.x = copies[worker];
      p.x_row_stride = width_;
      p.y = p.y.block(0, j, p.y.rows, cols);
      kernels_.strip(p);
    });
  }

  Isa isa_;
  const SpmmKernels<T, Index>& kernels_;
  Csr<Index> a_;
  const T* values_;
  Matrix<const T> x_;
  Matrix<T> y_;
  const int64_t* targets_;
  Threads threads_;
  int64_t width_;
  bool prefetches_;
};

}  // namespace

void sparse_times_dense(const Context& context, const View& a, const View& x, const View& y,
                        const int64_t* targets) {
  if (y.shape[1] > 1 && y.strides[1] != 1) {
    const Array rows = Array::dense(y.dtype, y.shape);
    sparse_times_dense(context, a, x, rows, targets);
    return copy_view(context, rows, y);
  }
  const Array values = contiguous(context, a);
  const Array x_rows = x.shape[1] == 1 ? contiguous(context, x) : with_contiguous_rows(context, x);
  with_float_type(y.dtype, [&]<class T>(T) {
    with_csr(*a.pattern, [&]<class Index>(const Csr<Index>& csr) {
      const SparseTimesDense<T, Index> product(
          context, csr, values.as<T>(), Matrix<const T>::of(x_rows), Matrix<T>::of(y), targets);
      product.multiply_short_rows();
      if (a.pattern->longest_row() > kLongestPiece) product.multiply_long_rows();
    });
  });
}

}  // namespace ferrule::impl
