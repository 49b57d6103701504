// Rows of our sparse matrices, as Eigen's.
#pragma once

#include "backends/eigen/eigen.h"
#include "native/sparse/sets.h"

// clang-format off: this must follow the settings in eigen.h.
#include <Eigen/SparseCore>
// clang-format on

namespace ferrule::impl::eigen {

struct Range {
  int64_t size() const { return end - begin; }

  int64_t begin;
  int64_t end;
};

template <class T, class Index>
using RowMajorSparse = Eigen::SparseMatrix<T, Eigen::RowMajor, Index>;

template <class T, class Index>
auto rows_of(const Csr<Index>& a, const T* values, Range rows) {
  return Eigen::Map<const RowMajorSparse<T, Index>>(rows.size(), a.cols,
                                                    a.indptr[rows.end] - a.indptr[rows.begin],
                                                    a.indptr + rows.begin, a.indices, values);
}

// One of several ranges of rows that have about as many entries each.
template <class Index>
Range share_of_entries(const Csr<Index>& a, int64_t parts, int64_t part) {
  const auto start = [&](int64_t i) -> int64_t {
    if (i == parts) return a.rows;
    return std::lower_bound(a.indptr, a.indptr + a.rows, part_start(a.nnz(), parts, i)) - a.indptr;
  };
  return {start(part), start(part + 1)};
}

}  // namespace ferrule::impl::eigen
