// What all vector-Jacobian products share: the checks, and reading the cotangent at a sparse
// result's entries.
#include "core/gradient.h"

#include "core/cast.h"
#include "core/generated/ids.h"
#include "core/halves.h"

namespace ferrule::impl {

namespace {

// A plain number as a tensor with the result's dtype and device. One that 16 bits cannot hold, such
// as a loss scale, is a float32 that is marked kWideNumber.
Array like_result(const Call& call, const View& number) {
  if (number.is_recorded()) {
    View plain = number;
    plain.flags = 0;
    Array converted = reserve(call.context, call.result.dtype, {}, call.device());
    apply_into(converted, with_own_kernels(call.context), id::kAstype, {plain},
               AstypeParams{converted.dtype});
    return converted;
  }
  const auto value = load_as<double>(number.dtype, number.data, 0);
  Array converted = scalar(call.result.dtype, value);
  const bool is_wide = is_half(converted.dtype) && !call.is(id::kAstype) &&
                       load_as<double>(converted.dtype, converted.data, 0) != value;
  if (is_wide) converted = scalar(DType::kFloat32, value);
  if (!call.device().is_host()) {
    Array sent = reserve(call.context, converted.dtype, {}, call.device());
    apply_into(sent, with_own_kernels(call.context), id::kCopy, {converted});
    converted = std::move(sent);
  }
  if (is_wide) converted.flags |= kWideNumber;
  return converted;
}

}  // namespace

void differentiate(const Call& call, const View& cotangent, Gradients& gradients) {
  const Where where{call.op.info.name, "cotangent"};
  const View& result = call.result;
  if ((cotangent.flags & FERRULE_SCALAR) != 0)
    return differentiate(call, like_result(call, cotangent), gradients);
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    if (!call.is_given(i)) call.input_name(i).bad_value("got nothing, which has no gradient");
    if (is_floating(call.inputs[i].dtype)) continue;
    call.input_name(i).bad_dtype("got dtype ", call.inputs[i].dtype, ", which has no gradient");
  }
  if (!is_floating(result.dtype)) {
    fail(FERRULE_INVALID_DTYPE, call.op.info.name, ": a result of dtype ", result.dtype,
         " has no gradient");
  }
  if (cotangent.is_sparse() && !result.is_sparse()) {
    where.bad_dtype("got a sparse matrix, expected a dense tensor like the result");
  }
  if (cotangent.device != result.device)
    where.bad_value("got a tensor on ", cotangent.device, ", expected one on ", result.device);
  const bool is_wide = (cotangent.flags & kWideNumber) != 0;
  if (cotangent.dtype != result.dtype && !is_wide) {
    where.bad_dtype("got dtype ", cotangent.dtype, ", expected the result's, ", result.dtype);
  }
  if (cotangent.logical_shape() != result.logical_shape()) {
    where.bad_value("got shape ", cotangent.logical_shape(), ", expected the result's, ",
                    result.logical_shape());
  }
  gradients.cotangent = cotangent;
  gradients.cotangent.flags &= ~kWideNumber;
  Array sampled;
  if (result.is_sparse()) {
    if (!cotangent.is_sparse() || !cotangent.pattern->same_as(*result.pattern)) {
      sampled = apply(for_side_step(call.context), id::kSample, {result, cotangent});
      gradients.cotangent = sampled.values();
    }
    gradients.cotangent.pattern = result.pattern;
  }
  // An empty input may have huge other axes, which a rule would spend time or memory on.
  for (size_t i = 0; i < gradients.wanted.size(); ++i) {
    const View& input = call.inputs[static_cast<int>(i)];
    if (!gradients.wanted[i] || input.size() > 0) continue;
    gradients.of[i] = reserve(call.context, input.dtype, input.shape, input.device);
    gradients.of[i].set_pattern(input.pattern);
    gradients.wanted[i] = false;
  }
  if (std::count(gradients.wanted.begin(), gradients.wanted.end(), true) == 0) return;
  if (is_wide || (!call.variant->rule->gradient_takes_halves && has_halves(call)))
    return differentiate_widened(call, gradients);
  call.variant->rule->gradient(call, gradients);
}

Array apply_backward(const Call& call, const View& cotangent, int operand) {
  SmallVector<View, kMaxInputs> inputs(call.inputs.begin(), call.inputs.end());
  inputs.push_back(cotangent);
  return apply(call.context, call.op.input(operand).backward, std::span<const View>(inputs),
               call.params);
}

}  // namespace ferrule::impl
