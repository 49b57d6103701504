#include "core/call.h"

#include "core/cast.h"
#include "core/dispatch.h"
#include "core/generated/ids.h"
#include "core/recorder.h"

namespace ferrule::impl {
namespace {

void complete(Call& call, const View* out, const Plan* plan, Views inputs, const Params& params) {
  call.inputs.assign(inputs.data(), inputs.data() + inputs.size());
  call.params = params;
  call.is_one_off = out == nullptr;
  if (out != nullptr) call.result.device = out->device;
  describe(call);
  if (call.context.recorder != nullptr) return call.context.recorder->record(call, out);
  run(call, prepare(call, plan), out);
}

Array first_result(const View* out, const Plan* plan, const Context& context, OpId op, Views inputs,
                   const Params& params) {
  Call call(op_of(op), context);
  complete(call, out, plan, inputs, params);
  return std::move(call.result);
}

}  // namespace

Call::Call(const Call& other, const Context& settings) : Call(other.op, settings) {
  inputs.assign(other.inputs.begin(), other.inputs.end());
  params = other.params;
  variant = other.variant;
  dtype = other.dtype;
  result = Array(static_cast<const View&>(other.result));
  for (const View& later : other.later_results) later_results.emplace_back(later);
  geometry = other.geometry;
  state = other.state;
}

Array apply(const Context& context, OpId op, Views inputs, const Params& params) {
  return first_result(nullptr, nullptr, context, op, inputs, params);
}

void apply_into(const View& out, const Context& context, OpId op, Views inputs,
                const Params& params) {
  first_result(&out, nullptr, context, op, inputs, params);
}

std::vector<Array> apply_all(const Context& context, OpId op, Views inputs, const Params& params) {
  Call call(op_of(op), context);
  complete(call, nullptr, nullptr, inputs, params);
  call.later_results.insert(call.later_results.begin(), std::move(call.result));
  return std::move(call.later_results);
}

std::vector<Array> apply_all_into(const View& out, const Context& context, OpId op, Views inputs,
                                  const Params& params) {
  Call call(op_of(op), context);
  complete(call, &out, nullptr, inputs, params);
  return std::move(call.later_results);
}

Array apply_planned(const Plan* plan, const Context& context, OpId op, Views inputs,
                    const Params& params) {
  return first_result(nullptr, plan, context, op, inputs, params);
}

Array reserve(const Context& context, const View& described) {
  Array array(context.recorder != nullptr ? context.recorder->reserve(described) : described);
  array.flags = 0;
  if (context.recorder == nullptr) array.allocate();
  return array;
}

Array reserve(const Context& context, DType dtype, const Dims& shape, Device device) {
  View described = View::row_major(nullptr, dtype, shape);
  described.device = device;
  return reserve(context, described);
}

Array copy_of(const Context& context, const View& view) {
  View source = view.values();
  source.flags = 0;
  Array copy = apply(with_own_kernels(context), id::kCopy, {source});
  copy.set_pattern(view.pattern);
  return copy;
}

Array scalar(DType dtype, double value) {
  Array array = Array::dense(dtype, {});
  store_as(dtype, array.data, 0, value);
  return array;
}

}  // namespace ferrule::impl
