// The C ABI for running, planning and differentiating ops.
#include "abi/planned.h"
#include "abi/request.h"
#include "core/generated/ids.h"
#include "core/gradient.h"
#include "core/overlap.h"

namespace ferrule::impl {
namespace {

// Tensors that the library computes in memory of its own, on their way to the caller's outputs.
class Deliveries {
 public:
  explicit Deliveries(program::Recording* recording) : recording_(recording) {}

  // `expected` describes what `source` will be.
  void add(const Where& where, ferrule_tensor* output, const View& expected, Array& source) {
    Delivery& delivery = deliveries_.emplace_back(Delivery{output, &source, std::nullopt});
    if (sized(where, output).dtype != FERRULE_NO_DTYPE)
      check_output(where, delivery.place.emplace(import_operand(recording_, where, output)),
                   expected);
  }

  void require_apart_from(const Where& where, const View& other) const {
    for (const Delivery& delivery : deliveries_) {
      if (delivery.place && delivery.place->symbol == other.symbol &&
          overlaps(*delivery.place, other))
        where.bad_value("got outputs that share memory, expected separate tensors");
    }
  }

  void deliver(const Context& context) const {
    for (const Delivery& delivery : deliveries_) {
      if (!delivery.place) continue;
      const Uninterrupted whole;  // The place may be an input.
      if (recording_ == nullptr) Watch::note_write(*delivery.place);
      apply_into(delivery.place->values(), with_own_kernels(context), id::kCopy,
                 {delivery.source->values()});
    }
    for (const Delivery& delivery : deliveries_) {
      if (!delivery.place) export_result(recording_, std::move(*delivery.source), *delivery.output);
    }
  }

 private:
  struct Delivery {
    ferrule_tensor* output;
    Array* source;
    std::optional<View> place;
  };

  program::Recording* recording_;
  std::vector<Delivery> deliveries_;
};

void run_for_several(Request& request) {
  Call& call = request.call;
  const auto compute = [&] {
    request.recording != nullptr ? request.recording->record(call, nullptr, true)
                                 : run(call, prepare(call, request.plan), nullptr);
  };
  if (call.op.sized_by_values) compute();
  Deliveries deliveries(request.recording);
  for (size_t i = 0; i < request.given.output_count; ++i) {
    const Where where{call.op.info.name, "out", static_cast<int>(i)};
    ferrule_tensor* output = request.given.outputs[i];
    if (sized(where, output).dtype != FERRULE_NO_DTYPE)
      deliveries.require_apart_from(where, import_operand(request.recording, where, output));
    Array& result = i == 0 ? call.result : call.later_results[i - 1];
    deliveries.add(where, output, result, result);
  }
  if (!call.op.sized_by_values) compute();
  deliveries.deliver(call.context);
}

void record_request(Request& request, ferrule_tensor* output) {
  Call& call = request.call;
  program::Recording* const recording = request.recording;
  if (output != nullptr && output->dtype != FERRULE_NO_DTYPE) {
    const View out = import_operand(recording, {call.op.info.name, "out"}, output);
    return recording->record(call, &out, true);
  }
  recording->record(call, nullptr, true);
  if (output == nullptr) return;
  if (!call.result.is_recorded())
    call.result = Array(recording->constant(call.result));  // A plan's.
  export_result(recording, std::move(call.result), *output);
}

// `bound`, if it is given, gets the call for the next time.
void run_request(Request& request, std::unique_ptr<BoundCall>* bound = nullptr) {
  Call& call = request.call;
  const auto compute = [&](const View* out) {
    const Choice choice = prepare(call, request.plan);
    note_writes(call, out);
    run(call, choice, out);
    if (bound != nullptr) *bound = BoundCall::of(call, choice, out);
  };
  ferrule_tensor* output = request.output();
  if (request.given.output_count > 1) return run_for_several(request);
  if (request.recording != nullptr) [[unlikely]]
    return record_request(request, output);
  if (output != nullptr && output->dtype != FERRULE_NO_DTYPE) {
    const View out = import_tensor({call.op.info.name, "out"}, output);
    return compute(&out);
  }
  call.is_one_off = true;
  compute(nullptr);
  if (output == nullptr) return;
  if (call.viewed_input < 0) return export_tensor(std::move(call.result), *output);
  if (const int position = request.position(call.viewed_input); position >= 0) {
    return export_view(std::move(call.result), *request.given.inputs[position], *output);
  }
  // A view of a plan's constant could outlive the plan.
  export_tensor(copy_of(call.context, call.result), *output);
}

// A gradient needs a sparse result's pattern, but not its values.
void find_result_pattern(Request& request) {
  Call& call = request.call;
  if (call.awaits_pattern && request.recording != nullptr)
    return request.recording->find_pattern(call);
  const ferrule_tensor* result = request.given.output_count > 0 ? request.output() : nullptr;
  if (!call.awaits_pattern || request.plan != nullptr || result == nullptr ||
      result->dtype == FERRULE_NO_DTYPE) {
    if (call.awaits_pattern) prepare(call, request.plan);
    return;
  }
  View view;
  import_tensor({call.op.info.name, "out"}, result, view, false);
  if (!view.is_sparse() || view.pattern->extents() != call.result_extents) {
    Where{call.op.info.name, "out"}.bad_value("got another tensor, expected the call's result");
  }
  call.found(PatternRef(view.pattern));
}

// A result's elements, if the caller has kept them.
std::optional<View> kept_result(const Request& request, size_t number, const View& expected) {
  if (number >= request.given.output_count) return std::nullopt;
  const Where where{request.call.op.info.name, "out"};
  request.output();  // It checks their count.
  const ferrule_tensor* kept = &sized(where, request.given.outputs[number]);
  if (kept->dtype == FERRULE_NO_DTYPE || kept->data == nullptr) return std::nullopt;
  View view = import_operand(request.recording, where, kept);
  if (view.is_sparse() || view.dtype != expected.dtype || view.shape != expected.shape ||
      view.device != request.call.device())
    where.bad_value("got another tensor, expected the call's result");
  return view;
}

bool gradient_reads_result(const Call& call) {
  for (int i = 0; i < call.op.info.attribute_count; ++i) {
    const Param& param = call.attribute(i);
    const bool is_auto =
        param.kind == FERRULE_KIND_CHOICE && std::string_view(param.value.choice) == "auto";
    if (param.is_given() && !is_auto &&
        (call.op.info.arguments[call.op.info.input_count + i].flags & FERRULE_ARGUMENT_SAVED) != 0)
      return true;
  }
  return false;
}

void differentiate_request(Request& request, const ferrule_tensor* cotangent,
                           ferrule_tensor* const* outputs) {
  Call& call = request.call;
  const char* name = call.op.info.name;
  if (call.variant->rule->gradient == nullptr) {
    fail(FERRULE_INVALID_ARGUMENT, name, ": this op has no gradient");
  }
  non_null({name, "gradients"}, outputs);
  const Where where{name, "gradient"};
  Gradients gradients;
  gradients.plan = request.plan;
  gradients.wanted.resize(static_cast<size_t>(call.inputs.size()));
  gradients.of.resize(gradients.wanted.size());
  Deliveries deliveries(request.recording);
  for (int input = 0; input < call.inputs.size(); ++input) {
    const int position = request.position(input);
    if (position < 0 || outputs[position] == nullptr) continue;
    gradients.wanted[static_cast<size_t>(input)] = true;
    deliveries.add(where, outputs[position], call.inputs[input],
                   gradients.of[static_cast<size_t>(input)]);
  }
  find_result_pattern(request);
  const auto result =
      gradient_reads_result(call) ? kept_result(request, 0, call.result) : std::nullopt;
  if (result) gradients.result = &*result;
  const auto indices =
      call.later_results.empty() ? std::nullopt : kept_result(request, 1, call.later_results[0]);
  if (indices) gradients.indices = &*indices;
  differentiate(call, import_operand(request.recording, {name, "cotangent"}, cotangent), gradients);
  deliveries.deliver(call.context);
}

template <class Body>
ferrule_status with_request(const ferrule_call* call, Purpose purpose, const Body& body) {
  const char* name = "call";
  return guarded(name, [&] {
    Request request(call, purpose, name);
    body(request);
  });
}

}  // namespace
}  // namespace ferrule::impl

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

ferrule_status ferrule_infer(const ferrule_call* call) {
  return with_request(call, Purpose::kPlan, [](Request& request) {
    ferrule_tensor* output = request.output();
    if (output == nullptr) return;
    if (request.call.awaits_pattern || request.call.op.sized_by_values)
      prepare(request.call, request.plan);
    Array& result = request.call.result;
    result.data = nullptr;
    if (request.call.op.view) result.strides = row_major_strides(result.shape);
    for (size_t i = 1; i < request.given.output_count; ++i) {
      export_tensor(std::move(request.call.later_results[i - 1]),
                    sized({request.call.op.info.name, "out"}, request.given.outputs[i]));
    }
    export_tensor(std::move(result), *output);
  });
}

ferrule_status ferrule_run(const ferrule_call* call) {
  if (call == nullptr || call->struct_size < sizeof *call || call->plan == nullptr)
    return with_request(call, Purpose::kRun, [](Request& request) { run_request(request); });
  const Plan& plan = *reinterpret_cast<const Plan*>(call->plan);
  const char* name = plan.op().info.name;
  return guarded(name, [&] {
    const Spares<RecentBinding>::Lease lease(plan.recent());
    if (lease.item() == nullptr) lease.item() = std::make_unique<RecentBinding>();
    RecentBinding& recent = *lease.item();
    const bool has_run = recent.bound != nullptr && run_bound(*call, plan, *recent.bound);
    const bool binds = recent.is_due_after(has_run);
    if (has_run) return;
    Request request(call, Purpose::kRun, name);
    run_request(request, binds ? &recent.bound : nullptr);
  });
}

ferrule_status ferrule_vjp(const ferrule_call* call, const ferrule_tensor* cotangent,
                           ferrule_tensor* const* gradients) {
  return with_request(call, Purpose::kGradient, [&](Request& request) {
    differentiate_request(request, cotangent, gradients);
  });
}

ferrule_status ferrule_watch_create(const ferrule_tensor* tensor, ferrule_watch** watch) {
  return guarded("watch", [&] {
    ferrule_watch*& result = non_null({"watch", "watch"}, watch);
    result =
        reinterpret_cast<ferrule_watch*>(new Watch(import_tensor({"watch", "tensor"}, tensor)));
  });
}

int64_t ferrule_watch_writes(const ferrule_watch* watch) {
  return watch == nullptr ? 0 : reinterpret_cast<const Watch*>(watch)->writes();
}

void ferrule_watch_destroy(ferrule_watch* watch) { delete reinterpret_cast<Watch*>(watch); }

ferrule_status ferrule_plan_create(const ferrule_call* call, uint32_t constant_inputs,
                                   ferrule_plan** plan) {
  return with_request(call, Purpose::kPlan, [&](Request& request) {
    ferrule_plan*& result = non_null({"plan", "plan"}, plan);
    if (request.plan != nullptr) Where{"plan", "call"}.bad_value("it is planned already");
    result = reinterpret_cast<ferrule_plan*>(new Plan(request.call, constant_inputs));
  });
}

void ferrule_plan_destroy(ferrule_plan* plan) { delete reinterpret_cast<Plan*>(plan); }
