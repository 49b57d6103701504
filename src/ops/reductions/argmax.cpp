#include <cmath>

#include "ops/reductions/reduction.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& a = call.inputs[0];
  const uint64_t axes = argmax_axes(call);
  Dims shape;
  for (int axis = 0; axis < a.rank(); ++axis) {
    const bool reduced = (axes >> axis & 1) != 0;
    if (reduced && a.shape[axis] == 0) {
      call.input_name(0).bad_value("got shape ", a.shape, ", expected elements along axis ", axis,
                                   ": nothing has no maximum");
    }
    if (!reduced || call.flag(1)) shape.push_back(reduced ? 1 : a.shape[axis]);
  }
  call.returns(DType::kInt64, shape);
}

void reference(const Call& call) {
  const Reduction reduction(call.inputs[0], argmax_axes(call));
  with_number_type(call.inputs[0].dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < call.result.size(); ++i) {
      int64_t best = 0;
      for (int64_t j = 1; j < reduction.reduced.size(); ++j) {
        const T leader = reduction.element<T>(i, best);
        const T rival = reduction.element<T>(i, j);
        if (!std::isnan(leader) && (rival > leader || std::isnan(rival))) best = j;
      }
      call.result.at<int64_t>(i) = best;
    }
  });
}

}  // namespace

uint64_t argmax_axes(const Call& call) {
  return call.has(0) ? uint64_t{1} << checked_axis(call, 0, call.inputs[0].rank()) : UINT64_MAX;
}

const Rule ops::argmax = {.infer = infer, .reference = {.run = reference}};

}  // namespace ferrule::impl
