#include "native/sparse/sets.h"

namespace ferrule::impl {

std::optional<View> joined_view(const View& dense) {
  if (dense.rank() == 2) return dense;
  const View rows = dense.axes(0, 2).merged();
  if (rows.rank() == 2 && dense.size() > 0) return std::nullopt;
  View matrix = dense.without_axis(0);
  matrix.shape[0] = dense.shape[0] * dense.shape[1];
  if (rows.rank() == 1) matrix.strides[0] = rows.strides[0];
  return matrix;
}

Array joined(const Context& context, const View& dense) {
  if (const std::optional<View> view = joined_view(dense)) return Array(*view);
  Array copy = contiguous(context, dense);
  static_cast<View&>(copy) = *joined_view(copy);
  return copy;
}

JoinedOperands::JoinedOperands(const Context& context, const View& sparse, const View& dense)
    : a(sparse) {
  if (dense.rank() == 3 && dense.strides[0] == 0) {  // All items select from the same rows.
    x = Array(dense.without_axis(0));
  } else {
    a.pattern = &sparse.pattern->block_diagonal();
    x = joined(context, dense);
  }
}

}  // namespace ferrule::impl
