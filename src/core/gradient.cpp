// What all vector-Jacobian products share: the checks, and reading the cotangent at a sparse
// result's entries.
#include "core/gradient.h"

#include "core/cast.h"
#include "core/generated/ids.h"
#include "core/halves.h"

namespace ferrule::impl {

namespace {

Array converted_number(const Context& context, const View& number, DType dtype, Device device) {
  if (device.is_host() && !number.is_recorded())
    return scalar(dtype, load_as<double>(number.dtype, number.data, 0));
  // On the CPU first, since a device may lack float64.
  View plain = number;
  plain.flags = 0;
  const Context own = with_own_kernels(context);
  const Array narrow = apply(own, id::kAstype, {plain}, AstypeParams{dtype});
  Array converted = reserve(context, dtype, {}, device);
  apply_into(converted, own, id::kCopy, {narrow});
  return converted;
}

// A number that 16 bits cannot hold, such as a loss scale, stays a float32.
bool is_wide_number(const Call& call, const View& cotangent) {
  const DType dtype = call.result.dtype;
  if ((cotangent.flags & FERRULE_SCALAR) == 0 || !is_half(dtype) || call.is(id::kAstype))
    return false;
  if (cotangent.is_recorded()) return true;
  const auto value = load_as<double>(cotangent.dtype, cotangent.data, 0);
  return load_as<double>(dtype, scalar(dtype, value).data, 0) != value;
}

}  // namespace

Array conformed(const Context& context, const Where& where, const char* model_name,
                const View& given, const View& model) {
  Array direction = (given.flags & FERRULE_SCALAR) != 0
                        ? converted_number(context, given, model.dtype, model.device)
                        : Array(given);
  if (direction.is_sparse() && !model.is_sparse()) {
    where.bad_dtype("got a sparse matrix, expected a dense tensor like the ", model_name);
  }
  if (direction.device != model.device)
    where.bad_value("got a tensor on ", direction.device, ", expected one on ", model.device);
  if (direction.dtype != model.dtype) {
    where.bad_dtype("got dtype ", direction.dtype, ", expected the ", model_name, "'s, ",
                    model.dtype);
  }
  if (direction.logical_shape() != model.logical_shape()) {
    where.bad_value("got shape ", direction.logical_shape(), ", expected the ", model_name, "'s, ",
                    model.logical_shape());
  }
  if (!model.is_sparse()) return direction;
  if (!direction.is_sparse() || !direction.pattern->same_as(*model.pattern))
    direction = apply(for_side_step(context), id::kSample, {model, direction});
  direction.set_pattern(model.pattern);
  return direction;
}

void differentiate(const Call& call, const View& cotangent, Gradients& gradients) {
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (!gradients.wanted[static_cast<size_t>(i)]) continue;
    if (!call.is_given(i)) call.input_name(i).bad_value("got nothing, which has no gradient");
    if (is_floating(call.inputs[i].dtype)) continue;
    call.input_name(i).bad_dtype("got dtype ", call.inputs[i].dtype, ", which has no gradient");
  }
  if (!is_floating(call.result.dtype)) {
    fail(FERRULE_INVALID_DTYPE, call.op.info.name, ": a result of dtype ", call.result.dtype,
         " has no gradient");
  }
  const bool is_wide = is_wide_number(call, cotangent);
  View model = call.result;
  if (is_wide) model.dtype = DType::kFloat32;
  const Array direction =
      conformed(call.context, {call.op.info.name, "cotangent"}, "result", cotangent, model);
  gradients.cotangent = direction;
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
  narrow_gradients(call, gradients);
}

Array apply_backward(const Call& call, const View& cotangent, int operand) {
  SmallVector<View, kMaxInputs> inputs(call.inputs.begin(), call.inputs.end());
  inputs.push_back(cotangent);
  return apply(call.context, call.op.input(operand).backward, std::span<const View>(inputs),
               call.params);
}

}  // namespace ferrule::impl
