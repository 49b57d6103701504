#include "core/halves.h"

#include "core/generated/ids.h"

namespace ferrule::impl {
namespace {

// A call like another, and the copies that it reads.
struct WideCall : Call {
  // For a gradient, only the saved inputs have elements.
  WideCall(const Call& call, bool is_for_gradient) : Call(call.op, call.context) {
    variant = call.variant;
    params = call.params;
    geometry = call.geometry;
    state = call.state;
    inputs.assign(call.inputs.begin(), call.inputs.end());
    for (int i = 0; i < inputs.size(); ++i) {
      if (!is_half(inputs[i].dtype)) continue;
      if (op.input(i).role == Role::kUnread ||
          (is_for_gradient && !op.input_has(i, FERRULE_ARGUMENT_SAVED))) {
        inputs[i].dtype = DType::kFloat32;
        inputs[i].data = nullptr;
        inputs[i].symbol = 0;
      } else {
        inputs[i] = copies.emplace_back(widened(context, inputs[i]));
      }
    }
    result = described_like(call.result);
    for (const Array& later : call.later_results) later_results.push_back(described_like(later));
  }

  static Array described_like(const View& model) {
    if (!is_half(model.dtype)) return Array(model);
    Array wide(View::row_major(nullptr, DType::kFloat32, model.shape));
    wide.device = model.device;
    return wide;
  }

  std::vector<Array> copies;
};

void narrow(const Context& context, const View& wide, const View& into) {
  if (!is_half(into.dtype)) return;
  apply_into(into, with_own_kernels(context), id::kAstype, {wide}, AstypeParams{into.dtype});
}

}  // namespace

Array widened(const Context& context, const View& view) {
  if (!is_half(view.dtype)) return Array(view);
  Array copy = apply(with_own_kernels(context), id::kAstype, {view.distinct()},
                     AstypeParams{DType::kFloat32});
  static_cast<View&>(copy) = copy.broadcast_to(view.shape);
  return copy;
}

void run_widened(const Call& call, void (*kernel)(const Call&)) {
  WideCall wide(call, false);
  if (is_half(call.result.dtype)) wide.result.allocate();
  for (Array& later : wide.later_results) {
    if (later.data == nullptr) later.allocate();
  }
  kernel(wide);
  narrow(call.context, wide.result, call.result);
  for (size_t i = 0; i < call.later_results.size(); ++i)
    narrow(call.context, wide.later_results[i], call.later_results[i]);
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (call.op.input_has(i, FERRULE_ARGUMENT_UPDATED))
      narrow(call.context, wide.inputs[i], call.inputs[i]);
  }
}

void differentiate_widened(const Call& call, Gradients& gradients) {
  const Context& context = call.context;
  const Array cotangent = widened(context, gradients.cotangent);
  const Array result = gradients.result != nullptr ? widened(context, *gradients.result) : Array();
  Gradients wide{cotangent, nullptr, gradients.result != nullptr ? &result : nullptr,
                 gradients.wanted, std::vector<Array>(gradients.of.size())};
  call.variant->rule->gradient(WideCall(call, true), wide);
  for (size_t i = 0; i < wide.of.size(); ++i) {
    if (!wide.wanted[i] || wide.of[i].data == nullptr) continue;
    gradients.of[i] = apply(with_own_kernels(context), id::kAstype, {wide.of[i]},
                            AstypeParams{call.inputs[static_cast<int>(i)].dtype});
  }
}

}  // namespace ferrule::impl
