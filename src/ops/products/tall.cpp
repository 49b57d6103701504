#include "ops/products/tall.h"

#include "generated/conversion.h"
#include "generated/products.h"
#include "generated/sparse.h"
#include "ops/rules.h"

namespace ferrule::impl {

// The tall pattern is copied and transposed on each call, which smaller terms would not repay.
bool needs_tall_form(const View& a, const View& x) {
  const Extents& extents = a.pattern->extents();
  return extents.items > 1 && (x.rank() == 2 || x.shape.end()[-3] == 1) &&
         extents.all_cols() / 2 > a.pattern->nnz() + extents.all_rows();
}

Array tall(const Context& context, const View& matrices, int64_t items) {
  if (matrices.is_sparse()) {
    const PatternRef pattern = with_csr(*matrices.pattern, []<class Index>(const Csr<Index>& a) {
      Buffer<Index> indptr(a.rows + 1);
      Buffer<Index> indices(a.nnz());
      std::copy_n(a.indptr, indptr.size(), indptr.data());
      std::copy_n(a.indices, indices.size(), indices.data());
      return Pattern::make({a.rows, a.cols}, std::move(indptr), std::move(indices));
    });
    return Array(matrices.with_pattern(pattern.get()));
  }
  const Dims sets(matrices.shape.begin(), matrices.shape.end() - std::min(matrices.rank(), 3));
  const int64_t rows = matrices.shape.end()[-2];
  const int64_t cols = matrices.shape.back();
  Array copy = reserve(context, matrices.dtype,
                       with_last(with_last(with_last(sets, items), rows), cols), matrices.device);
  apply_into(copy, for_side_step(context), id::kCopy, {matrices.broadcast_to(copy.shape)});
  return reshaped(std::move(copy), with_last(with_last(sets, items * rows), cols));
}

View without_item_axis(const View& matrices) {
  return matrices.rank() == 2 ? matrices : matrices.without_axis(matrices.rank() - 3);
}

Array with_item_axis(Array matrices) {
  static_cast<View&>(matrices) = matrices.with_new_axis(matrices.rank() - 2);
  return matrices;
}

Array transposed_product(const Context& context, const View& a, const View& g, const View& x) {
  const auto product = [&](const View& left, const View& right) {
    return apply(context, id::kMatmul, {apply(context, id::kTranspose, {left}), right});
  };
  if (!needs_tall_form(a, x)) return product(a, g);
  const int64_t items = a.pattern->extents().items;
  return with_item_axis(product(tall(context, a, items), tall(context, g, items)));
}

}  // namespace ferrule::impl
