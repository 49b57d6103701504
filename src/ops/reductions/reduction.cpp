#include "ops/reductions/reduction.h"

#include "core/threads.h"
#include "ops/rules.h"

namespace ferrule::impl {

uint64_t reduced_axes(const Call& call) {
  if (!call.has(0)) return UINT64_MAX;
  const View& a = call.inputs[0];
  const int rank = a.is_sparse() ? a.logical_shape().size() : a.rank();
  if (call.attributes[0].kind == FERRULE_KIND_INT)
    return uint64_t{1} << checked_axis(call, 0, rank);
  uint64_t axes = 0;
  for (const int64_t given : call.ints(0)) {
    const int axis = checked_axis(call, 0, rank, given);
    if ((axes >> axis & 1) != 0)
      call.attribute_name(0).bad_value("got ", call.ints(0), ", which names axis ", axis, " twice");
    axes |= uint64_t{1} << axis;
  }
  return axes;
}

int64_t reduced_count(const Call& call) {
  const View& a = call.inputs[0];
  const uint64_t axes = reduced_axes(call);
  int64_t count = 1;
  for (int axis = 0; axis < a.rank(); ++axis) count *= (axes >> axis & 1) != 0 ? a.shape[axis] : 1;
  return count;
}

double variance_divisor(const Call& call) {
  return std::max(static_cast<double>(reduced_count(call)) - call.real(2), 0.0);
}

// Products before and after each element, which need no division and so take zeros too.
void write_other_products(const Call& call, Threads threads) {
  const Reduction x(call.inputs[0], reduced_axes(call));
  const Reduction out(call.result, reduced_axes(call));
  const int64_t length = x.reduced.size();
  const int64_t results = x.kept.size();
  threads = threads.at_most(results);
  const WorkerBuffers<double> before(threads, length);
  with_float_type(call.result.dtype, [&]<class T>(T) {
    parallel_ranges(threads, results, [&](int64_t i, int64_t end, int worker) {
      for (; i < end; ++i) {
        const T* from = &x.kept.at<T>(i);
        T* to = &out.kept.at<T>(i);
        double running = call.cotangent->at<T>(i);
        for (int64_t j = 0; j < length; ++j) {
          poll_if_long(j);
          before[worker][j] = std::exchange(running, running * from[x.reduced.offset_of(j)]);
        }
        running = 1;
        for (int64_t j = length; j-- > 0; running *= from[x.reduced.offset_of(j)]) {
          poll_if_long(j);
          to[out.reduced.offset_of(j)] = static_cast<T>(before[worker][j] * running);
        }
      }
    });
  });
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
