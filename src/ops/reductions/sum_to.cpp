#include "ops/reductions/reduction.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) { call.returns(call.inputs[0].dtype, call.ints(0)); }

void reference(const Call& call) {
  const Reduction reduction(call.inputs[0], sum_to_axes(call));
  with_float_type(call.result.dtype, [&]<class T>(T) {
    for (int64_t i = 0; i < call.result.size(); ++i) {
      Precise<T> sum = 0;
      for (int64_t j = 0; j < reduction.reduced.size(); ++j) sum += reduction.element<T>(i, j);
      call.result.at<T>(i) = static_cast<T>(sum);
    }
  });
}

}  // namespace

uint64_t sum_to_axes(const Call& call) {
  const int rank = call.inputs[0].rank();
  const int added = rank - call.result.rank();
  uint64_t axes = 0;
  for (int axis = 0; axis < rank; ++axis) {
    if (axis < added || call.result.shape[axis - added] == 1) axes |= uint64_t{1} << axis;
  }
  return axes;
}

const Rule ops::sum_to = {.infer = infer, .reference = {.run = reference}};

}  // namespace ferrule::impl
