#include "ops/reductions/reduction.h"

#include "core/threads.h"
#include "generated/reductions.h"
#include "ops/rules.h"

namespace ferrule::impl {

uint64_t reduced_axes(const Description& call) {
  const IntsParam given = call.params.as<ReductionParams>().axis;
  if (!given.is_given()) return UINT64_MAX;
  const View& a = call.inputs[0];
  const int rank = a.is_sparse() ? a.logical_shape().size() : a.rank();
  uint64_t axes = 0;
  for (int i = 0; i < given.size(); ++i) {
    const int axis = checked_axis(call, given, rank, given[i]);
    if ((axes >> axis & 1) != 0)
      call.name_of(given).bad_value("got ", given.dims(), ", which names axis ", axis, " twice");
    axes |= uint64_t{1} << axis;
  }
  return axes;
}

int64_t reduced_count(const Description& call) {
  const View& a = call.inputs[0];
  const uint64_t axes = reduced_axes(call);
  int64_t count = 1;
  for (int axis = 0; axis < a.rank(); ++axis) count *= (axes >> axis & 1) != 0 ? a.shape[axis] : 1;
  return count;
}

double variance_divisor(const Description& call) {
  return std::max(static_cast<double>(reduced_count(call)) - call.params.as<ReductionParams>().ddof,
                  0.0);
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
        double running = call.cotangent()->at<T>(i);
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

bool keeps_axes(const Description& call) { return call.params.as<ReductionParams>().keepdims; }

Dims reduced_shape(const Description& call) {
  const Dims whole = call.inputs[0].logical_shape();
  const uint64_t axes = reduced_axes(call);
  Dims shape;
  for (int axis = 0; axis < whole.size(); ++axis) {
    const bool reduced = (axes >> axis & 1) != 0;
    if (!reduced || keeps_axes(call)) shape.push_back(reduced ? 1 : whole[axis]);
  }
  return shape;
}

View with_kept_axes(const Description& call, View result) {
  const uint64_t axes = reduced_axes(call);
  const int rank = call.inputs[0].logical_shape().size();
  for (int axis = 0; !keeps_axes(call) && axis < rank; ++axis) {
    if ((axes >> axis & 1) != 0) result = result.with_new_axis(axis);
  }
  return result;
}

void infer_sum_to(Description& call) {
  call.returns(call.inputs[0].dtype, call.params.as<SumToParams>().shape.dims());
}

uint64_t sum_to_axes(const Description& call) {
  const int rank = call.inputs[0].rank();
  const int added = rank - call.result.rank();
  uint64_t axes = 0;
  for (int axis = 0; axis < rank; ++axis) {
    if (axis < added || call.result.shape[axis - added] == 1) axes |= uint64_t{1} << axis;
  }
  return axes;
}

}  // namespace ferrule::impl
