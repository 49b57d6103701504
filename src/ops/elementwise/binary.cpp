// The elementwise ops of two and three dense inputs.
#include "ops/elementwise/binary.h"

#include <cmath>

#include "core/cast.h"
#include "generated/binary.h"
#include "ops/elementwise/pointwise.h"
#include "ops/formulas.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

constexpr Definition kClip =
    definition(Both(SHARED(clip_of), SHARED(clip_of_ints)), SHARED(clip_back_a),
               SHARED(clip_back_low), SHARED(clip_back_high));

void check_exponents(const Description& call) {
  if (!is_index(call.inputs[1].dtype) || call.result.size() == 0) return;
  if (!call.inputs[1].device.is_host())
    return check_indices(call.input_name(1), call.inputs[1], 0, INT64_MAX);
  const View exponents = call.inputs[1].distinct().merged();
  for (int64_t i = 0, count = exponents.size(); i < count; ++i) {
    if (index_at(exponents, i) >= 0) continue;
    call.input_name(1).bad_value("got the exponent ", index_at(exponents, i),
                                 ", expected none below 0 for integers");
  }
}

void where_gradient(const Call& call, Gradients& gradients) {
  const View& g = gradients.cotangent;
  const Array zero = scalar(g.dtype, 0);
  for (int i = 1; i < 3; ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    Array term =
        apply(call.context, call.op_id(), {call.inputs[0], i == 1 ? g : zero, i == 1 ? zero : g});
    gradients.of[static_cast<size_t>(i)] = summed_to(call.context, std::move(term), call.inputs[i]);
  }
}

void where_matches_gradient(const Call& call, Gradients& gradients) {
  if (!gradients.wanted[2]) return;
  Array terms =
      apply(call.context, id::kWhereMatches, {call.inputs[0], call.inputs[1], gradients.cotangent});
  gradients.of[2] = summed_to(call.context, std::move(terms), call.inputs[2]);
}

}  // namespace

void add_gradient(const Call& call, Gradients& gradients) {
  for (size_t i = 0; i < 2; ++i) {
    if (!gradients.wanted[i]) continue;
    gradients.of[i] =
        summed_to(call.context, Array(gradients.cotangent), call.inputs[static_cast<int>(i)]);
  }
}

void subtract_gradient(const Call& call, Gradients& gradients) {
  add_gradient(call, gradients);
  if (!gradients.wanted[1]) return;
  const View values = gradients.of[1].values();
  apply_into(values, for_side_step(call.context), id::kMultiply,
             {values, scalar(values.dtype, -1)});
}

ClipInputs::ClipInputs(const Call& call) : views{call.inputs[0], call.inputs[1], call.inputs[2]} {
  const DType dtype = views[0].dtype;
  for (size_t i = 0; i < 2; ++i) {
    if (!views[i + 1].is_absent()) continue;
    store_as(dtype, extremes[i], 0, i == 1 ? HUGE_VAL : dtype == DType::kBool ? 0 : -HUGE_VAL);
    views[i + 1] = View::row_major(extremes[i], dtype, {});
  }
}

const Rule ops::add =
    amended(pointwise(Both(SHARED(add_of), SHARED(add_of_ints))), {.gradient = add_gradient});
const Rule ops::subtract = amended(pointwise(Both(SHARED(subtract_of), SHARED(subtract_of_ints))),
                                   {.gradient = subtract_gradient});
const Rule ops::multiply = pointwise(Both(SHARED(multiply_of), SHARED(multiply_of_ints)),
                                     SHARED(multiply_back_a), SHARED(multiply_back_b));
const Rule ops::divide = pointwise(SHARED(divide_of), SHARED(divide_back_a), SHARED(divide_back_b));
const Rule ops::power = amended(pointwise(Both(SHARED(power_of), SHARED(power_of_ints)),
                                          SHARED(power_back_a), SHARED(power_back_b)),
                                {.check_elements = check_exponents});
const Rule ops::arctan2 =
    pointwise(SHARED(arctan2_of), SHARED(arctan2_back_a), SHARED(arctan2_back_b));
const Rule ops::hypot = pointwise(SHARED(hypot_of), SHARED(hypot_back_a), SHARED(hypot_back_b));
const Rule ops::logaddexp =
    pointwise(SHARED(logaddexp_of), SHARED(logaddexp_back_a), SHARED(logaddexp_back_b));
const Rule ops::maximum = pointwise(Both(SHARED(larger), SHARED(larger_int)), SHARED(larger_back_a),
                                    SHARED(larger_back_b));
const Rule ops::minimum = pointwise(Both(SHARED(smaller), SHARED(smaller_int)),
                                    SHARED(larger_back_b), SHARED(larger_back_a));

const Rule ops::clip = {.infer = infer_pointwise,
                        .gradient = pointwise_gradient,
                        .gradient_takes_halves = true,
                        .definition = &kClip,
                        .reference = reference_kernel([](const Call& call) {
                          run_definition(call, ClipInputs(call).views);
                        })};

const Rule ops::where =
    amended(pointwise(Both(SHARED(where_of), SHARED(where_of_ints))), {.gradient = where_gradient});
const Rule ops::where_matches =
    amended(pointwise(SHARED(where_matches_of)), {.gradient = where_matches_gradient});
const Rule ops::where_positive =
    amended(pointwise(SHARED(where_positive_of)), {.gradient = where_gradient});

const Rule ops::equal = pointwise(Both(SHARED(equal_of), SHARED(equal_of_ints)));
const Rule ops::not_equal = pointwise(Both(SHARED(not_equal_of), SHARED(not_equal_of_ints)));
const Rule ops::less = pointwise(Both(SHARED(less_of), SHARED(less_of_ints)));
const Rule ops::less_equal = pointwise(Both(SHARED(less_equal_of), SHARED(less_equal_of_ints)));
const Rule ops::greater = pointwise(Both(SHARED(greater_of), SHARED(greater_of_ints)));
const Rule ops::greater_equal =
    pointwise(Both(SHARED(greater_equal_of), SHARED(greater_equal_of_ints)));
const Rule ops::logical_and = pointwise(Both(SHARED(logical_and_of), SHARED(logical_and_of_ints)));
const Rule ops::logical_or = pointwise(Both(SHARED(logical_or_of), SHARED(logical_or_of_ints)));
const Rule ops::logical_xor = pointwise(Both(SHARED(logical_xor_of), SHARED(logical_xor_of_ints)));

}  // namespace ferrule::impl
