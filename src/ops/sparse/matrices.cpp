#include "ops/sparse/matrices.h"

namespace ferrule::impl {

Matrices::Matrices(const View& view, const Batch& batch)
    : view_(view),
      firsts_(view.axes(0, view.rank() - (view.is_sparse() ? 1 : 2))),
      rows_(view.logical_shape().end()[-2]),
      cols_(view.logical_shape().back()) {
  if (view.is_sparse()) {
    csr_ = view.pattern->csr<int64_t>();
    if (view.pattern->extents().is_stack()) {
      items_ = batch.items;
      firsts_ = firsts_.with_new_axis(firsts_.rank());
    }
  }
  firsts_ = firsts_.broadcast_to(batch.shape());
}

void find_pattern_by_rows(Call& call,
                          const std::function<std::vector<int64_t>(int64_t, int64_t)>& columns_of) {
  const Extents& extents = call.result_extents;
  const auto canonical = [&](int64_t row) {
    std::vector<int64_t> columns = columns_of(row / extents.rows, row % extents.rows);
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    return columns;
  };
  require_memory(saturating_multiply(extents.all_rows(), sizeof(int32_t)));
  int64_t nnz = 0;
  for (int64_t row = 0; row < extents.all_rows(); ++row) nnz += std::ssize(canonical(row));
  with_index_type(is_wide_result(call, nnz), [&]<class Index>(Index next) {
    Buffer<Index> indptr(extents.all_rows() + 1, 0);
    Buffer<Index> indices(nnz);
    for (int64_t row = 0; row < extents.all_rows(); ++row) {
      for (const int64_t column : canonical(row)) indices[next++] = static_cast<Index>(column);
      indptr[row + 1] = next;
    }
    call.found(Pattern::make(extents, std::move(indptr), std::move(indices)));
  });
}

bool is_wide_result(const Call& call, int64_t nnz) {
  const auto is_wide = [](const View& input) { return input.is_sparse() && input.pattern->wide(); };
  return std::ranges::any_of(call.inputs, is_wide) || needs_wide_indices(call.result_extents, nnz);
}

}  // namespace ferrule::impl
