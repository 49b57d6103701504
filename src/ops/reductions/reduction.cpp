#include "ops/reductions/reduction.h"

#include "ops/rules.h"

namespace ferrule::impl {

uint64_t reduced_axes(const Call& call) {
  if (!call.has(0)) return UINT64_MAX;
  return uint64_t{1} << checked_axis(call, 0, call.inputs[0].logical_shape().size());
}

Dims reduced_shape(const Call& call) {
  const Dims whole = call.inputs[0].logical_shape();
  const uint64_t axes = reduced_axes(call);
  Dims shape;
  for (int axis = 0; axis < whole.size(); ++axis) {
    const bool reduced = (axes >> axis & 1) != 0;
    if (!reduced || call.flag(1)) shape.push_back(reduced ? 1 : whole[axis]);
  }
  return shape;
}

View with_kept_axes(const Call& call, View result) {
  const uint64_t axes = reduced_axes(call);
  const int rank = call.inputs[0].logical_shape().size();
  for (int axis = 0; !call.flag(1) && axis < rank; ++axis) {
    if ((axes >> axis & 1) != 0) result = result.with_new_axis(axis);
  }
  return result;
}

void infer_sum_to(Call& call) { call.returns(call.inputs[0].dtype, call.ints(0)); }

uint64_t sum_to_axes(const Call& call) {
  const int rank = call.inputs[0].rank();
  const int added = rank - call.result.rank();
  uint64_t axes = 0;
  for (int axis = 0; axis < rank; ++axis) {
    if (axis < added || call.result.shape[axis - added] == 1) axes |= uint64_t{1} << axis;
  }
  return axes;
}

}  // namespace ferrule::impl
