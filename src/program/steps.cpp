#include "program/steps.h"

#include "core/cast.h"
#include "core/dispatch.h"
#include "core/generated/ids.h"
#include "generated/convolution.h"

namespace ferrule::impl::program {

bool is_convolution(const Step& step) {
  return step.is(id::kConv1d) || step.is(id::kConv2d) || step.is(id::kConvTranspose1d) ||
         step.is(id::kConvTranspose2d);
}

void load_variable(const View& number, Param& param) {
  if (is_floating(number.dtype)) {
    param.kind = FERRULE_KIND_FLOAT;
    param.value.real = load_as<double>(number.dtype, number.data, 0);
  } else {
    param.kind = FERRULE_KIND_INT;
    param.value.integer = load_as<int64_t>(number.dtype, number.data, 0);
  }
}

void describe_step(const Step& step, const Locate& locate, Call& call) {
  const int count = static_cast<int>(step.inputs.size());
  call.inputs.reserve(count);
  auto updated = step.outputs.begin();
  for (int i = 0; i < count; ++i) {
    const Ref& input = step.inputs[static_cast<size_t>(i)];
    const bool is_updated = call.op.input_has(i, FERRULE_ARGUMENT_UPDATED) && !input.is_absent();
    call.inputs.grow() = locate(is_updated ? (updated++)->ref : input);
  }
  call.params = step.params;
  for (const Variable& variable : step.variables) {
    const View number = locate(variable.ref);
    if (!number.is_recorded()) load_variable(number, call.params.slots[variable.slot]);
  }
  if (!step.outputs.empty()) call.result.device = step.outputs[0].ref.device;
  describe(call);
}

void describe_unseen(const Step& step, Call& call) {
  describe_step(step, [](const Ref& ref) { return View(ref); }, call);
}

void dispatch_step(const Step& step, const Locate& locate, Call& call, const Plan* plan) {
  if (call.op.info.output_count == 0) return run(call, prepare(call, plan), nullptr);
  const View out = locate(step.outputs[0].ref);
  run(call, prepare(call, plan), &out);
  for (size_t i = 1; i < step.outputs.size(); ++i) {
    apply_into(locate(step.outputs[i].ref), with_own_kernels(call.context), id::kCopy,
               {call.later_results[i - 1]});
  }
}

void compute_now(Graph& graph, const Step& step) {
  std::vector<std::shared_ptr<Array>> made;
  const Locate locate = [&](const Ref& ref) {
    View view = graph.located(ref.value() != 0 && graph[ref].data == nullptr ? ref.moved(0) : ref);
    for (size_t i = 0; i < made.size(); ++i) {
      if (step.outputs[i].ref.value() == ref.value())
        view.data = made[i]->as<std::byte>() + ref.offset() * item_bytes(ref.dtype);
    }
    return view;
  };
  for (const Output& output : step.outputs) {
    const Value& value = graph[output.ref];
    made.push_back(std::make_shared<Array>(Array::dense(value.dtype, {value.count}, value.device)));
    if (output.base == 0) continue;
    apply_into(*made.back(), with_own_kernels(*step.context), id::kCopy,
               {locate(graph.whole(output.base))});
  }
  Call call(*step.op, *step.context);
  describe_step(step, locate, call);
  dispatch_step(step, locate, call, nullptr);
  // Only now, so that a failure leaves no value half computed.
  for (size_t i = 0; i < made.size(); ++i) {
    Value& value = graph.values[step.outputs[i].ref.value()];
    value.data = made[i]->as<std::byte>();
    value.owner = made[i];
  }
}

}  // namespace ferrule::impl::program
