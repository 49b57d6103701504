// Whole numbers, remainders, and the ops that look at how a float is made.
#include "generated/rounding.h"
#include "core/cast.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"

namespace ferrule::impl {
namespace {

constexpr Definition kNextafter = definition(SHARED(nextafter_of), SHARED(same_back));

// The formula would step to the next double.
void nextafter_reference(const Call& call) {
  if (call.op.is_backward()) return run_definition(call, call.operands());
  const View a = call.inputs[0].broadcast_to(call.result.shape);
  const View b = call.inputs[1].broadcast_to(call.result.shape);
  with_float_type(a.dtype, [&]<class T>(T) {
    for (int64_t i = 0, count = a.size(); i < count; ++i)
      call.result.at<T>(i) = std::nextafter(a.at<T>(i), b.at<T>(i));
  });
}

}  // namespace

const Rule ops::floor = stepwise(Both(SHARED(floor_of), SHARED(same_int)));
const Rule ops::ceil = stepwise(Both(SHARED(ceil_of), SHARED(same_int)));
const Rule ops::trunc = stepwise(Both(SHARED(trunc_of), SHARED(same_int)));
const Rule ops::rint = stepwise(Both(SHARED(rint_of), SHARED(same_int)));

const Rule ops::floor_divide =
    stepwise(Both(SHARED(floor_divide_of), SHARED(floor_divide_of_ints)));
const Rule ops::remainder = pointwise(Both(SHARED(remainder_of), SHARED(remainder_of_ints)),
                                      SHARED(same_back), SHARED(remainder_back_b));

const Rule ops::isnan = pointwise(Both(SHARED(isnan_of), SHARED(never_int)));
const Rule ops::isinf = pointwise(Both(SHARED(isinf_of), SHARED(never_int)));
const Rule ops::isfinite = pointwise(Both(SHARED(isfinite_of), SHARED(always_int)));
const Rule ops::signbit = pointwise(Both(SHARED(signbit_of), SHARED(is_negative_int)));

const Rule ops::copysign = pointwise(SHARED(copysign_of), SHARED(copysign_back));
const Rule ops::nextafter = {.infer = infer_pointwise,
                             .gradient = pointwise_gradient,
                             .definition = &kNextafter,
                             .reference = reference_kernel(nextafter_reference)};

}  // namespace ferrule::impl
