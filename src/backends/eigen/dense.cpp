// Products that have a dense result.
#include "backends/eigen/eigen.h"
#include "backends/eigen/parts.h"
#include "backends/eigen/rows.h"

namespace ferrule::impl::eigen {
namespace {

using vendor::Gemm;
using vendor::leading_dimension;

template <class T, int kOrder = Eigen::RowMajor>
auto dense(T* data, int64_t rows, int64_t cols, int64_t leading) {
  using Plain = Eigen::Matrix<std::remove_const_t<T>, Eigen::Dynamic, Eigen::Dynamic, kOrder>;
  using Mapped = std::conditional_t<std::is_const_v<T>, const Plain, Plain>;
  return Eigen::Map<Mapped, 0, Eigen::OuterStride<>>(data, rows, cols,
                                                     Eigen::OuterStride<>(leading));
}

template <class T>
auto vector(T* data, int64_t size) {
  return Eigen::Matrix<std::remove_const_t<T>, Eigen::Dynamic, 1>::Map(data, size);
}

// Calls body(matrix) with these rows and columns of an item of a factor.
template <class T, class Body>
void with_block(const View& factor, const Gemm::Factor& layout, int64_t item, Range rows,
                Range cols, const Body& body) {
  const T* first =
      Gemm::item<T>(factor, item) + rows.begin * factor.strides[1] + cols.begin * factor.strides[2];
  if (layout.is_transposed)
    return body(dense<const T, Eigen::ColMajor>(first, rows.size(), cols.size(), layout.leading));
  body(dense(first, rows.size(), cols.size(), layout.leading));
}

}  // namespace

std::string version() {
#if EIGEN_MAJOR_VERSION == 4
  const std::string number = cat("3.4.", EIGEN_MINOR_VERSION);
#else
  const std::string number =
      cat(EIGEN_MAJOR_VERSION, '.', EIGEN_MINOR_VERSION, '.', EIGEN_PATCH_VERSION);
#endif
  return cat("Eigen ", number, " (", Eigen::SimdInstructionSetsInUse(), ")");
}

// With fewer items than threads, each is cut along the longer side of its result.
void multiply(const Context& context, const Gemm& g) {
  const Threads threads = threads_for(context, 4 * g.cycles() * static_cast<double>(g.items()));
  const int64_t side = std::max(g.m(), g.n());
  const int64_t parts = g.items() % threads == 0 || g.items() >= balanced_task_count(threads)
                            ? 1
                            : std::min<int64_t>(threads, side);
  const Gemm::Factor left(g.a);
  const Gemm::Factor right(g.b);
  with_float_type(g.c.dtype, [&]<class T>(T) {
    parallel_ranges(threads, g.items() * parts, [&](int64_t task, int64_t end, int) {
      for (; task < end; ++task) {
        const int64_t item = task / parts;
        const Range part{part_start(side, parts, task % parts),
                         part_start(side, parts, task % parts + 1)};
        const Range rows = side == g.m() ? part : Range{0, g.m()};
        const Range cols = side == g.m() ? Range{0, g.n()} : part;
        auto c = dense(Gemm::item<T>(g.c, item) + rows.begin * g.n() + cols.begin, rows.size(),
                       cols.size(), g.n());
        with_block<T>(g.a, left, item, rows, {0, g.k()}, [&](const auto& a) {
          with_block<T>(g.b, right, item, {0, g.k()}, cols,
                        [&](const auto& b) { c.noalias() = a * b; });
        });
      }
    });
  });
}

void multiply_elements(const View& a, const View& b, const View& result) {
  with_float_type(a.dtype, [&]<class T>(T) {
    const int64_t size = result.size();
    vector(result.as<T>(), size) = vector(a.as<T>(), size).cwiseProduct(vector(b.as<T>(), size));
  });
}

void times_dense(const Context& context, const View& a, bool on_right, const View& x, const View& y,
                 vendor::SparseLibrary::Kept*) {
  const int64_t width = y.shape[on_right ? 0 : 1];
  const Threads threads =
      threads_for(context, static_cast<double>(a.size()) * static_cast<double>(2 + width));
  const int64_t leading = leading_dimension(x);
  with_types(a, [&]<class T>(T, const auto& csr) {
    if (on_right) {
      return parallel_ranges(threads, width, [&](int64_t i, int64_t end, int) {
        dense(y.as<T>() + i * csr.cols, end - i, csr.cols, csr.cols).noalias() =
            dense(x.as<const T>() + i * leading, end - i, csr.rows, leading) *
            rows_of(csr, a.as<T>(), {0, csr.rows});
      });
    }
    const int64_t tasks = balanced_task_count(threads);
    parallel_for(threads, tasks, [&](int64_t task, int) {
      const Range rows = share_of_entries(csr, tasks, task);
      const auto part = rows_of(csr, a.as<T>(), rows);
      T* out = y.as<T>() + rows.begin * width;
      if (width == 1 && leading == 1) {
        vector(out, rows.size()).noalias() = part * vector(x.as<const T>(), csr.cols);
      } else {
        dense(out, rows.size(), width, width).noalias() =
            part * dense(x.as<const T>(), csr.cols, width, leading);
      }
    });
  });
}

double dot(DType dtype, int64_t count, const void* x, const void* y, const void* indices,
           bool wide) {
  return with_float_type(dtype, [&]<class T>(T) -> double {
    const auto* values = static_cast<const T*>(x);
    if (indices == nullptr)
      return vector(values, count).dot(vector(static_cast<const T*>(y), count));
    return with_index_type(wide, [&]<class Index>(Index) {
      const Index indptr[] = {0, static_cast<Index>(count)};
      const Csr<Index> row{1, static_cast<const Index*>(indices)[count - 1] + 1, indptr,
                           static_cast<const Index*>(indices)};
      return rows_of(row, values, {0, 1})
          .row(0)
          .dot(vector(static_cast<const T*>(y), row.cols).transpose());
    });
  });
}

}  // namespace ferrule::impl::eigen
