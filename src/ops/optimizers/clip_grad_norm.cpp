// The rule of clip_grad_norm.
#include <cmath>
#include <numeric>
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

// As a vector, in memory order.
Array flattened(const Context& context, const View& tensor) {
  Dims order(tensor.rank(), 0);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int64_t axis) {
    return std::pair(-tensor.strides[static_cast<int>(axis)], axis);
  });
  return with_shape(context, tensor.permuted(order), {tensor.size()});
}

void steps(const Call& call) {
  const Context& context = call.context;
  const auto p = call.params.as<ClipGradNormParams>();
  const View& norm = call.result;
  const auto with = [&](OpId op, const View& a, double b) {
    return apply(context, op, {a, scalar(norm.dtype, b)});
  };
  const bool takes_largest = std::isinf(double{p.norm_type});
  const Array parts = reserve(context, norm.dtype, {call.inputs.size()}, call.device());
  for (int i = 0; i < call.inputs.size(); ++i) {
    const Array wide = widened(context, call.inputs[i]);
    const Array flat = flattened(context, wide);
    const View part = parts.slice(0, i, 1).without_axis(0);
    if (p.norm_type == 2 || flat.size() == 0) {
      apply_into(part, context, id::kMatmul, {flat, flat});
      continue;
    }
    const Array sizes = apply(context, id::kAbs, {flat});
    takes_largest ? apply_into(part, context, id::kMax, {sizes})
                  : apply_into(part, context, id::kSum, {with(id::kPower, sizes, p.norm_type)});
  }
  apply_into(norm, context, takes_largest ? id::kMax : id::kSum, {parts});
  if (!takes_largest)
    apply_into(norm, context, id::kPower, {norm, scalar(norm.dtype, 1 / p.norm_type)});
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
