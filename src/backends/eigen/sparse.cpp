// The ops that have a sparse result. Eigen's keep the zeros that they meet, and sort their columns.
#include "backends/eigen/parts.h"
#include "backends/eigen/rows.h"
#include "generated/binary.h"

namespace ferrule::impl::eigen {
namespace {

using vendor::Blocks;

// compute(part, matrix) fills each block.
template <class T, class Index, class Compute>
Blocks in_blocks(int parts, const Compute& compute) {
  const auto matrices = std::make_shared<std::vector<RowMajorSparse<T, Index>>>(parts);
  parallel_for(parts, parts, [&](int64_t part, int) { compute(part, (*matrices)[part]); });
  Blocks result{sizeof(Index) == 8, dtype_of<T>(), {}, matrices};
  for (auto& matrix : *matrices) {
    matrix.makeCompressed();
    result.blocks.push_back(
        {matrix.rows(), matrix.outerIndexPtr(), matrix.innerIndexPtr(), matrix.valuePtr()});
  }
  return result;
}

// compute(rows of a, their range, a function from a range to rows of b, matrix) fills a block for
// each thread.
template <class Compute>
Blocks by_rows(const Context& context, const View& a, const View& b, bool wide,
               const Compute& compute) {
  const int parts = threads_for(context, 10 * static_cast<double>(a.size() + b.size()));
  return with_float_type(a.dtype, [&]<class T>(T) {
    return with_index_type(wide, [&]<class Index>(Index) {
      const Csr<Index> left = a.pattern->csr<Index>();
      const Csr<Index> right = b.pattern->csr<Index>();
      return in_blocks<T, Index>(parts, [&](int64_t part, auto& c) {
        const Range rows = share_of_entries(left, parts, part);
        const auto rows_of_b = [&](Range range) { return rows_of(right, b.as<T>(), range); };
        compute(rows_of(left, a.as<T>(), rows), rows, rows_of_b, c);
      });
    });
  });
}

Blocks times_sparse(const Context& context, const View& a, const View& b, bool wide,
                    vendor::SparseLibrary::Kept*) {
  return by_rows(context, a, b, wide, [&](const auto& left, Range, const auto& rows_of_b, auto& c) {
    c = left * rows_of_b({0, b.pattern->rows()});
  });
}

Blocks merge(const Context& context, OpId op, const View& a, const View& b, bool wide) {
  return by_rows(context, a, b, wide,
                 [&](const auto& left, Range rows, const auto& rows_of_b, auto& c) {
                   if (op == id::kAdd) {
                     c = left + rows_of_b(rows);
                   } else if (op == id::kSubtract) {
                     c = left - rows_of_b(rows);
                   } else {
                     c = left.cwiseProduct(rows_of_b(rows));
                   }
                 });
}

Blocks transpose(const Context&, const View& a) {
  Blocks result;
  with_types(a, [&]<class T, class Index>(T, const Csr<Index>& csr) {
    result = in_blocks<T, Index>(
        1, [&](int64_t, auto& c) { c = rows_of(csr, a.as<T>(), {0, csr.rows}).transpose(); });
  });
  return result;
}

}  // namespace

const vendor::SparseLibrary kSparse = {times_dense, times_sparse, merge, transpose, dot};

// In float64, so that many duplicates add up without drift.
Blocks from_triplets(const Extents& extents, const View& rows, const View& cols,
                     const View& values) {
  return with_index_type(needs_wide_indices(extents, rows.size()), [&]<class Index>(Index) {
    const Buffer<Eigen::Triplet<double, Index>> triplets(rows.size());
    with_float_type(values.dtype, [&]<class T>(T) {
      for (int64_t t = 0; t < triplets.size(); ++t)
        triplets[t] = {static_cast<Index>(index_at(rows, t)), static_cast<Index>(index_at(cols, t)),
                       values.as<T>()[t]};
    });
    return in_blocks<double, Index>(1, [&](int64_t, auto& c) {
      c.resize(extents.all_rows(), extents.cols);
      c.setFromTriplets(triplets.begin(), triplets.end());
    });
  });
}

}  // namespace ferrule::impl::eigen
