// The rule and the reference of linear.
#include "core/halves.h"
#include "generated/binary.h"
#include "generated/conversion.h"
#include "generated/products.h"
#include "ops/elementwise/fused.h"
#include "ops/rules.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

void infer(Description& call) {
  const View& x = call.inputs[0];
  const View& weight = call.inputs[1];
  if (x.rank() == 0) call.input_name(0).bad_value("got shape [], expected at least one axis");
  if (weight.rank() != 2 || weight.shape[1] != x.shape.back()) {
    call.input_name(1).bad_value("got shape ", weight.shape, ", expected [out, ", x.shape.back(),
                                 "] to match x ", x.shape);
  }
  if (call.is_given(2) && call.inputs[2].shape != Dims{weight.shape[0]}) {
    call.input_name(2).bad_value("got shape ", call.inputs[2].shape, ", expected [",
                                 weight.shape[0], "] to match weight ", weight.shape);
  }
  Dims shape = x.shape;
  shape.back() = weight.shape[0];
  call.returns(call.dtype, shape);
}

void reference(const Call& call) {
  const Context context = with_own_kernels(call.context, Backend::kReference);
  const View& y = call.result;
  apply_into(y, context, id::kMatmul, {call.inputs[0], call.inputs[1].transposed()});
  if (call.is_given(2)) apply_into(y, context, id::kAdd, {y, call.inputs[2]});
  activate_result(call, Backend::kReference);
}

// All axes but the last as one.
Array as_rows(const Context& context, const View& tensor) {
  return with_shape(context, tensor,
                    {tensor.axes(0, tensor.rank() - 1).size(), tensor.shape.back()});
}

void gradient(const Call& call, Gradients& gradients) {
  // What goes into an activation must not be rounded to 16 bits.
  if (has_halves(call) && is_activated(call)) return differentiate_widened(call, gradients);
  const Context& context = call.context;
  const Array g = before_activation(call, gradients);
  if (gradients.wanted[0]) gradients.of[0] = apply(context, id::kMatmul, {g, call.inputs[1]});
  if (gradients.wanted[1]) {
    gradients.of[1] = apply(context, id::kMatmul,
                            {as_rows(context, g).transposed(), as_rows(context, call.inputs[0])});
  }
  if (gradients.wanted[2]) gradients.of[2] = summed_to(context, Array(g.values()), call.inputs[2]);
}

}  // namespace

const Rule ops::linear = {.infer = infer,
                          .gradient = gradient,
                          .gradient_takes_halves = true,
                          .reference = {.run = reference}};

}  // namespace ferrule::impl
