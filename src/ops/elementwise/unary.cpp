// The elementwise functions of one input that need more than their formulas.
#include <cmath>

#include "generated/unary.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"

namespace ferrule::impl {
namespace {

void infer_polygamma(Description& call) {
  // The limit keeps the order, and that of the derivative, exact as a double.
  const IntParam n = call.params.as<PolygammaParams>().n;
  if (n < 0 || n > INT32_MAX)
    call.name_of(n).bad_value("got ", int64_t{n}, ", expected an order in [0, 2^31)");
  infer_pointwise(call);
}

void infer_nan_to_num(Description& call) {
  const double largest = traits_of(call.inputs[0].dtype).largest;
  auto p = call.params.as<NanToNumParams>();
  if (!p.posinf.is_given()) p.posinf = largest;
  if (!p.neginf.is_given()) p.neginf = -largest;
  call.params = p;
  infer_pointwise(call);
}

}  // namespace

const Rule ops::negative = amended(pointwise(Both(SHARED(negative_of), SHARED(negative_of_ints))),
                                   {.gradient = [](const Call& call, Gradients& gradients) {
                                     gradients.of[0] =
                                         apply(call.context, id::kNegative, {gradients.cotangent});
                                   }});

const Rule ops::positive = amended(pointwise(Both(SHARED(positive_of), SHARED(same_int))),
                                   {.gradient = [](const Call& call, Gradients& gradients) {
                                     gradients.of[0] = copy_of(call.context, gradients.cotangent);
                                   }});

const Rule ops::sign = stepwise(Both(SHARED(sign_of), SHARED(sign_of_ints)));
const Rule ops::abs = pointwise(Both(SHARED(abs_of), SHARED(abs_of_ints)), SHARED(abs_back));
const Rule ops::square =
    pointwise(Both(SHARED(square_of), SHARED(square_of_ints)), SHARED(square_back));
const Rule ops::polygamma =
    amended(pointwise(SHARED(polygamma_of), SHARED(polygamma_back)), {.infer = infer_polygamma});
const Rule ops::logical_not = pointwise(Both(SHARED(is_zero), SHARED(is_zero_int)));
const Rule ops::nan_to_num =
    amended(pointwise(Both(SHARED(nan_to_num_of), SHARED(same_int)), SHARED(nan_to_num_back)),
            {.infer = infer_nan_to_num});

}  // namespace ferrule::impl
