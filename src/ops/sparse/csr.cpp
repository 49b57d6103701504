// The one check of a caller's CSR arrays. They are copied first and the copy is checked, so that a
// pattern is sound even if another thread changes them meanwhile.
#include "ops/sparse/csr.h"

#include "core/call.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

constexpr Where kIndptr{"csr", "indptr"};
constexpr Where kIndices{"csr", "indices"};
constexpr Where kValues{"csr", "values"};

void check_vector(const Where& where, const View& view, bool is_index) {
  if (view.is_sparse()) where.bad_dtype("got a sparse matrix, expected a dense vector");
  if (is_index ? view.dtype != DType::kInt32 && view.dtype != DType::kInt64
               : !is_floating(view.dtype)) {
    where.bad_dtype("got dtype ", view.dtype, ", expected ",
                    is_index ? "int32 or int64" : "float32 or float64; convert the values first");
  }
  if (view.rank() != 1) where.bad_value("got shape ", view.shape, ", expected a vector");
  if (view.device_type != FERRULE_CPU) {
    where.bad_value("got device type ", view.device_type, ", expected the CPU");
  }
}

template <class Index>
Buffer<Index> copied(const View& vector) {
  Buffer<Index> copy(vector.size());
  with_index_type(vector.dtype == DType::kInt64, [&]<class Source>(Source) {
    const int64_t stride = vector.strides[0];
    const Source* source = vector.as<Source>();
    if (stride == 1) {
      std::copy_n(source, copy.size(), copy.data());
      return;
    }
    for (int64_t i = 0; i < copy.size(); ++i) copy[i] = static_cast<Index>(source[i * stride]);
  });
  return copy;
}

template <class Index>
void check_row_pointers(const Buffer<Index>& indptr, int64_t nnz) {
  if (indptr[0] != 0) kIndptr.bad_value("got ", indptr[0], " first, expected 0");
  if (const Index* fall = std::is_sorted_until(indptr.begin(), indptr.end());
      fall != indptr.end()) {
    kIndptr.bad_value("got ", *fall, " after ", fall[-1], " at position ", fall - indptr.begin(),
                      ", expected row pointers that never decrease");
  }
  if (indptr.end()[-1] != nnz) {
    kIndptr.bad_value("got ", indptr.end()[-1], " last, expected the number of indices, ", nnz);
  }
}

// Checks the columns' range, and returns whether they ascend strictly within each row: they do if
// every descent is at the start of a row. The loops have no branches, so they vectorise.
template <class Index>
bool check_columns(const Csr<Index>& csr) {
  const int64_t nnz = csr.nnz();
  if (nnz == 0) return true;
  const auto cols = static_cast<Index>(csr.cols);
  Index outside = csr.indices[0] < 0 || csr.indices[0] >= cols;
  Index descents = 0;
  for (int64_t e = 1; e < nnz; ++e) {
    outside |= Index{csr.indices[e] < 0} | Index{csr.indices[e] >= cols};
    descents += Index{csr.indices[e] <= csr.indices[e - 1]};
  }
  if (outside != 0) {
    check_indices(kIndices, View::row_major(csr.indices, dtype_of<Index>(), {nnz}), 0, csr.cols);
  }
  for (int64_t row = 0; row < csr.rows; ++row) {
    const Index start = csr.indptr[row];
    if (start == 0 || start == csr.indptr[row + 1]) continue;
    descents -= Index{csr.indices[start] <= csr.indices[start - 1]};
  }
  return descents == 0;
}

}  // namespace

void check_sparse_shape(const Where& where, int64_t rows, int64_t cols) {
  constexpr int64_t kLargest = INT64_MAX / 16;
  if (rows < 0 || cols < 0 || rows > kLargest || cols > kLargest) {
    where.bad_value("got ", Dims{rows, cols}, ", expected extents from 0 to 2^59 - 1");
  }
}

Array checked_csr(const Context& context, int64_t rows, int64_t cols, const View& indptr,
                  const View& indices, const View& values) {
  check_sparse_shape({"csr", "shape"}, rows, cols);
  check_vector(kIndptr, indptr, true);
  check_vector(kIndices, indices, true);
  check_vector(kValues, values, false);
  const int64_t nnz = indices.size();
  if (indptr.size() != rows + 1) {
    kIndptr.bad_value("got ", indptr.size(), " row pointers, expected ", rows + 1, " for ", rows,
                      " rows");
  }
  if (values.size() != nnz) {
    kValues.bad_value("got ", values.size(), " values, expected one for each of ", nnz, " indices");
  }
  const bool wide = indptr.dtype == DType::kInt64 || indices.dtype == DType::kInt64 ||
                    needs_wide_indices(rows, cols, nnz);
  return with_index_type(wide, [&]<class Index>(Index) {
    Buffer<Index> starts = copied<Index>(indptr);
    check_row_pointers(starts, nnz);
    Buffer<Index> columns = copied<Index>(indices);
    if (check_columns<Index>({rows, cols, starts.data(), columns.data()})) {
      const PatternRef pattern = Pattern::make(rows, cols, std::move(starts), std::move(columns));
      return Array(values.with_pattern(pattern.get()));
    }
    const Buffer<Index> row_of(nnz);
    for (int64_t row = 0; row < rows; ++row) {
      std::fill(row_of.data() + starts[row], row_of.data() + starts[row + 1],
                static_cast<Index>(row));
    }
    return apply(with_own_kernels(context), OpName::kCooToCsr,
                 {View::row_major(row_of.data(), dtype_of<Index>(), {nnz}),
                  View::row_major(columns.data(), dtype_of<Index>(), {nnz}), values},
                 {attribute(Dims{rows, cols})});
  });
}

}  // namespace ferrule::impl
