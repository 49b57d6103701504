// The one check of a caller's CSR arrays. They are copied first and the copy is checked, so that a
// pattern is sound even if another thread changes them meanwhile.
#include "ops/sparse/csr.h"

#include "core/call.h"
#include "generated/sparse.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

constexpr Where kIndptr{"csr", "indptr"};
constexpr Where kIndices{"csr", "indices"};
constexpr Where kValues{"csr", "values"};

void check_array(const Where& where, const View& view, bool is_index) {
  if (view.is_sparse()) where.bad_dtype("got a sparse matrix, expected a dense vector");
  if (is_index ? view.dtype != DType::kInt32 && view.dtype != DType::kInt64
               : !is_single_or_double(view.dtype)) {
    where.bad_dtype("got dtype ", view.dtype, ", expected ",
                    is_index ? "int32 or int64" : "float32 or float64; convert the values first");
  }
  if (is_index ? view.rank() != 1 : view.rank() == 0)
    where.bad_value("got shape ", view.shape, ", expected a vector");
  if (!view.device.is_host()) {
    where.bad_value("got a tensor on ", view.device,
                    ", expected one on the CPU; make the matrix there, and see to_device");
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

void check_extents(const Where& where, const Extents& extents) {
  constexpr int64_t kLargest = sizeof(void*) == 8 ? kMostElements / 2 : kMostElements;
  if (std::min(extents.rows, extents.cols) >= 0 &&
      std::max({extents.rows, extents.cols, extents.all_rows(), extents.all_cols()}) <= kLargest) {
    return;
  }
  where.bad_value("got ", Dims{extents.rows, extents.cols},
                  extents.is_stack() ? cat(" for each of ", extents.items, " items") : "",
                  ", expected extents from 0 to 2^", std::bit_width(uint64_t{kLargest}), " - 1");
}

Extents checked_extents(const Where& where, const Dims& shape, const Dims& sets) {
  const int extra = shape.size() - sets.size();
  const bool is_whole = (extra == 2 || (extra == 3 && shape[sets.size()] >= 0)) &&
                        std::equal(sets.begin(), sets.end(), shape.begin());
  if (!is_whole && shape.size() != 2) {
    where.bad_value("got ", shape, ", expected [rows, columns] or [items, rows, columns]",
                    sets.empty() ? "" : cat(", after the values' leading axes ", sets));
  }
  const Extents extents{shape.end()[-2], shape.back(),
                        extra == 3 ? shape[sets.size()] : Extents::kNoStack};
  check_extents(where, extents);
  return extents;
}

void check_sparse_values(const Where& where, const View& values, const Extents& extents,
                         int64_t nnz) {
  if (values.rank() == 0 || values.shape.back() != nnz) {
    where.bad_value("got values of shape ", values.shape, ", expected [", nnz, "] or [..., ", nnz,
                    "], one for each stored entry");
  }
  if (const int rank = values.rank() + (extents.is_stack() ? 2 : 1); rank > FERRULE_MAX_RANK) {
    where.bad_value("got a sparse tensor of rank ", rank, ", expected at most ", FERRULE_MAX_RANK);
  }
}

Array checked_csr(const Context& context, const Dims& shape, const View& indptr,
                  const View& indices, const View& values) {
  check_array(kIndptr, indptr, true);
  check_array(kIndices, indices, true);
  check_array(kValues, values, false);
  const Extents extents = checked_extents({"csr", "shape"}, shape, values.sets());
  const int64_t rows = extents.all_rows();
  const int64_t nnz = indices.size();
  if (indptr.size() != rows + 1) {
    kIndptr.bad_value("got ", indptr.size(), " row pointers, expected ", rows + 1, " for ", rows,
                      " rows");
  }
  check_sparse_values(kValues, values, extents, nnz);
  const bool wide = indptr.dtype == DType::kInt64 || indices.dtype == DType::kInt64 ||
                    needs_wide_indices(extents, nnz);
  return with_index_type(wide, [&]<class Index>(Index) {
    Buffer<Index> starts = copied<Index>(indptr);
    check_row_pointers(starts, nnz);
    Buffer<Index> columns = copied<Index>(indices);
    if (check_columns<Index>({rows, extents.cols, starts.data(), columns.data()})) {
      const PatternRef pattern = Pattern::make(extents, std::move(starts), std::move(columns));
      return Array(values.with_pattern(pattern.get()));
    }
    const Buffer<Index> row_of(nnz);
    for (int64_t row = 0; row < rows; ++row) {
      std::fill(row_of.data() + starts[row], row_of.data() + starts[row + 1],
                static_cast<Index>(row));
    }
    return apply(with_own_kernels(context), id::kCooToCsr,
                 {View::row_major(row_of.data(), dtype_of<Index>(), {nnz}),
                  View::row_major(columns.data(), dtype_of<Index>(), {nnz}), values},
                 CooToCsrParams{shape});
  });
}

}  // namespace ferrule::impl
