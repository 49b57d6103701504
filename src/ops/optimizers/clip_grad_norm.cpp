// The rule of clip_grad_norm.
#include <cfloat>
#include <cmath>
#include "core/cast.h"
#include "generated/binary.h"
#include "generated/optimizers.h"
#include "generated/products.h"
#include "generated/reductions.h"
#include "generated/unary.h"
#include "ops/rules.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const auto p = call.params.as<ClipGradNormParams>();
  check_range(call, p.max_norm, 0, HUGE_VAL, "0 or more");
  check_range(call, p.norm_type, std::numeric_limits<float>::min(), HUGE_VAL,
              "a positive number or infinity");
  call.returns(computed_as(call.dtype), {});
}

Array with_number(const Context& context, OpId op, const View& a, double b) {
  return apply(context, op, {a, scalar(a.dtype, b)});
}

// The norm of the gradients over `unit`, if that is given. For an infinite power, the largest size.
Array norm_of(const Call& call, double power, const View* unit) {
  const Context& context = call.context;
  const Array parts = reserve(context, call.result.dtype, {call.inputs.size()}, call.device());
  for (int i = 0; i < call.inputs.size(); ++i) {
    Array wide = widened(context, call.inputs[i]);
    if (unit != nullptr) wide = apply(context, id::kDivide, {wide, *unit});
    const Array flat = with_shape(context, wide.permuted(memory_order(wide)), {wide.size()});
    const View part = parts.slice(0, i, 1).without_axis(0);
    if (power == 2 || flat.size() == 0) {
      apply_into(part, context, id::kMatmul, {flat, flat});
      continue;
    }
    const Array sizes = apply(context, id::kAbs, {flat});
    std::isinf(power)
        ? apply_into(part, context, id::kMax, {sizes})
        : apply_into(part, context, id::kSum, {with_number(context, id::kPower, sizes, power)});
  }
  if (std::isinf(power)) return apply(context, id::kMax, {parts});
  return with_number(context, id::kPower, apply(context, id::kSum, {parts}), 1 / power);
}

// The powers of numbers near 1 can neither overflow nor underflow. That takes more passes, so it is
// left out where the plain norm is at hand and shows no need.
Array safe_norm(const Call& call, double power) {
  const Context& context = call.context;
  if (std::isinf(power)) return norm_of(call, power, nullptr);
  if (context.recorder == nullptr && call.device().is_host()) {
    Array plain = norm_of(call, power, nullptr);
    const double norm = load_as<double>(plain.dtype, plain.data, 0);
    if (std::isfinite(norm) && std::pow(norm, power) > 1e-20) return plain;
  }
  const Array largest = norm_of(call, HUGE_VAL, nullptr);
  const Array unit =
      apply(context, id::kClip,
            {largest, scalar(largest.dtype, largest.dtype == DType::kFloat32 ? FLT_MIN : DBL_MIN),
             scalar(largest.dtype, traits_of(largest.dtype).largest)});
  return apply(context, id::kMultiply, {norm_of(call, power, &unit), unit});
}

void steps(const Call& call) {
  const Context& context = call.context;
  const auto p = call.params.as<ClipGradNormParams>();
  const View& norm = call.result;
  const auto with = [&](OpId op, const View& a, double b) {
    return with_number(context, op, a, b);
  };
  copy_into(norm, context, safe_norm(call, p.norm_type));
  const Array room =
      apply(context, id::kDivide, {scalar(norm.dtype, p.max_norm), with(id::kAdd, norm, 1e-6)});
  const Array factor = with(id::kMinimum, room, 1);
  // Where the answer is at hand, the usual case of nothing to clip saves a pass.
  if (context.recorder == nullptr && factor.device.is_host() &&
      load_as<double>(factor.dtype, factor.data, 0) == 1)
    return;
  if (!is_half(call.dtype)) {
    for (const View& grad : call.inputs) apply_into(grad, context, id::kMultiply, {grad, factor});
    return;
  }
  // None is written while memory may still run out.
  std::vector<Array> scaled;
  for (const View& grad : call.inputs) {
    const Array wide = apply(context, id::kMultiply, {widened(context, grad), factor});
    copy_into(scaled.emplace_back(reserve(context, grad.dtype, grad.shape, grad.device)), context,
              wide);
  }
  for (int i = 0; i < call.inputs.size(); ++i)
    copy_into(call.inputs[i], context, scaled[static_cast<size_t>(i)]);
}

}  // namespace

const Rule ops::clip_grad_norm = {.infer = infer, .steps = steps};

}  // namespace ferrule::impl
