#include "ops/rules.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>

namespace ferrule::impl {

std::optional<Dims> broadcast(const Dims& a, const Dims& b) {
  const Dims& shorter = a.size() < b.size() ? a : b;
  Dims shape = a.size() < b.size() ? b : a;
  for (int axis = 0; axis < shorter.size(); ++axis) {
    int64_t& extent = shape[axis + shape.size() - shorter.size()];
    if (extent != shorter[axis] && extent != 1 && shorter[axis] != 1) return std::nullopt;
    if (extent == 1) extent = shorter[axis];
  }
  return shape;
}

int checked_axis(const Call& call, int attribute, int rank) {
  rank = std::max(rank, 1);
  const int64_t axis = call.integer(attribute);
  if (axis < -rank || axis >= rank) {
    call.attribute_name(attribute).bad_value("got ", axis, ", expected an axis in [", -rank, ", ",
                                             rank, ")");
  }
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

void check_range(const Call& call, int attribute, double value, double low, double high,
                 const char* expected) {
  if (value >= low && value <= high) return;
  call.attribute_name(attribute).bad_value("got ", value, ", expected ", expected);
}

void check_indices(const Where& where, const View& indices, int64_t low, int64_t high,
                   std::optional<int64_t> exempt) {
  View distinct = indices;  // A broadcast may repeat a few indices too often to visit them all.
  for (int axis = 0; axis < indices.rank(); ++axis) {
    if (indices.strides[axis] == 0 && indices.shape[axis] > 1) distinct.shape[axis] = 1;
  }
  const View flat = distinct.merged();
  const int64_t count = flat.size();
  with_index_type(flat.dtype == DType::kInt64, [&]<class Index>(Index) {
    if (count > 0 && flat.is_contiguous()) {  // A loop without branches, which is vectorised.
      Index least = *flat.as<Index>();
      Index most = least;
      for (const Index index : std::span(flat.as<Index>(), static_cast<size_t>(count))) {
        least = std::min(least, index);
        most = std::max(most, index);
      }
      if (least >= low && most < high) return;
    }
    for (int64_t i = 0; i < count; ++i) {
      const int64_t index = flat.at<Index>(i);
      if ((index >= low && index < high) || index == exempt) continue;
      distinct.strides = row_major_strides(indices.shape);
      where.bad_value("got index ", index, " at position ", distinct.offset_of(i),
                      ", expected a value in [", low, ", ", high, ")");
    }
  });
}

void returns_elementwise(Call& call, const Dims& shape) {
  call.returns(call.inputs[0].dtype, shape);
  const View* model = std::ranges::find(call.inputs, shape, &View::shape);
  if (model == call.inputs.end() || model->is_contiguous()) return;
  SmallVector<int, FERRULE_MAX_RANK> order;
  for (int axis = shape.size(); axis-- > 0;) {
    if (shape[axis] == 1) continue;
    if (model->strides[axis] == 0) return;
    order.push_back(axis);
  }
  std::ranges::sort(order, {},
                    [&](int axis) { return std::pair(std::abs(model->strides[axis]), -axis); });
  int64_t stride = 1;
  for (const int axis : order) {
    call.result.strides[axis] = stride;
    stride *= shape[axis];
  }
}

Array reshaped(Array array, const Dims& shape) {
  assert(array.is_contiguous() && array.size() == product(shape));
  array.shape = shape;
  array.strides = row_major_strides(shape);
  return array;
}

}  // namespace ferrule::impl
