#include <cmath>

#include "generated/reductions.h"
#include "ops/reductions/reduction.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Call& call) {
  const View& a = call.inputs[0];
  const uint64_t axes = reduced_axes(call);
  for (int axis = 0; axis < a.rank(); ++axis) {
    if ((axes >> axis & 1) != 0 && a.shape[axis] == 0) {
      call.input_name(0).bad_value("got shape ", a.shape, ", expected elements along axis ", axis,
                                   ": nothing has no maximum");
    }
  }
  call.returns(DType::kInt64, reduced_shape(call));
}

void reference(const Call& call) {
  const Reduction reduction(call.inputs[0], reduced_axes(call));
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

const Rule ops::argmax = {.infer = infer, .reference = {.run = reference}};

}  // namespace ferrule::impl
