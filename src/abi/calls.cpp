// The C ABI for running, planning and differentiating ops.
#include "abi/boundary.h"
#include "core/dispatch.h"
#include "core/overlap.h"
#include "core/plan.h"

namespace ferrule::impl {
namespace {

enum class Purpose { kRun, kGradient };

const Op& op_of(const ferrule_call& given) {
  if (given.plan != nullptr) return reinterpret_cast<const Plan*>(given.plan)->op();
  const Op* op = find_public_op(given.op);
  if (op == nullptr) Where{"call", "op"}.bad_value("got unknown id ", given.op);
  return *op;
}

// A ferrule_call, imported and checked.
struct Request {
  // Sets `name` to the op's as soon as that is known.
  Request(const ferrule_call* descriptor, Purpose purpose, const char*& name)
      : given(sized({name, "call"}, descriptor)),
        plan(reinterpret_cast<const Plan*>(given.plan)),
        context(import_context(name, given.context)),
        call(op_of(given), context) {
    name = call.op.info.name;
    import_inputs(purpose);
    if (plan != nullptr) {
      call.attributes = plan->attributes();
      plan->check_inputs(call);
    } else if (given.attribute_count > 0) {
      check_count("attributes", given.attributes, given.attribute_count, 0,
                  call.op.info.attribute_count);
      call.attributes.assign(given.attributes, given.attributes + given.attribute_count);
    }
    check_call(call);
  }

  template <class Item>
  void check_count(const char* what, const Item* list, size_t count, int least, int most) const {
    if (count < static_cast<size_t>(least) || count > static_cast<size_t>(most)) {
      fail(FERRULE_INVALID_ARGUMENT, call.op.info.name, ": got ", count, " ", what, ", expected ",
           most);
    }
    if (count > 0) non_null({call.op.info.name, what}, list);
  }

  void import_inputs(Purpose purpose) {
    int expected = 0;
    for (int i = 0; i < call.op.info.input_count; ++i) {
      positions.push_back(plan != nullptr && plan->is_constant(i) ? -1 : expected++);
    }
    check_count("inputs", given.inputs, given.input_count, expected, expected);
    for (int i = 0; i < positions.size(); ++i) {
      if (positions[i] < 0) {
        call.inputs.push_back(plan->constant(i));
        continue;
      }
      import_tensor(call.input_name(i), given.inputs[positions[i]], call.inputs.grow(),
                    purpose == Purpose::kRun || call.op.input_has(i, FERRULE_ARGUMENT_SAVED));
    }
  }

  // The caller's output, or null for an op that has none. Offering one all the same is harmless.
  ferrule_tensor* output() const {
    const int count = call.op.info.output_count;
    check_count("outputs", given.outputs, given.output_count, count, 1);
    if (given.output_count == 0) return nullptr;
    ferrule_tensor& tensor = sized({call.op.info.name, "out"}, given.outputs[0]);
    if (count == 0 && tensor.dtype != FERRULE_NO_DTYPE) {
      Where{call.op.info.name, "out"}.bad_value("this op works in place and has no result");
    }
    return count == 0 ? nullptr : &tensor;
  }

  const ferrule_call& given;
  const Plan* plan;
  Context context;
  Call call;
  SmallVector<int, kMaxInputs> positions;  // Of each input in given.inputs, or -1 if constant.
};

void run_request(Request& request) {
  Call& call = request.call;
  ferrule_tensor* output = request.output();
  if (output != nullptr && output->dtype != FERRULE_NO_DTYPE) {
    const View out = import_tensor({call.op.info.name, "out"}, output);
    return run(call, prepare(call, request.plan), &out);
  }
  call.is_one_off = true;
  run(call, prepare(call, request.plan), nullptr);
  if (output == nullptr) return;
  if (call.viewed_input < 0) return export_tensor(std::move(call.result), *output);
  if (const int position = request.positions[call.viewed_input]; position >= 0) {
    return export_view(std::move(call.result), *request.given.inputs[position], *output);
  }
  // A view of a plan's constant could outlive the plan.
  export_tensor(copy_of(call.context, call.result), *output);
}

// A gradient needs a sparse result's pattern, but not its values.
void find_result_pattern(Request& request) {
  Call& call = request.call;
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
  std::array<ferrule_tensor*, kMaxInputs> undescribed{};
  std::array<std::optional<View>, kMaxInputs> given;
  for (int input = 0; input < call.inputs.size(); ++input) {
    const auto i = static_cast<size_t>(input);
    ferrule_tensor* output =
        request.positions[input] < 0 ? nullptr : outputs[request.positions[input]];
    gradients.wanted[i] = output != nullptr;
    if (output == nullptr) continue;
    if (sized(where, output).dtype == FERRULE_NO_DTYPE) {
      undescribed[i] = output;
    } else {
      check_output(where, given[i].emplace(import_tensor(where, output)), call.inputs[input]);
    }
  }
  find_result_pattern(request);
  differentiate(call, import_tensor({name, "cotangent"}, cotangent), gradients);
  for (size_t i = 0; i < given.size(); ++i) {
    if (!given[i]) continue;
    apply_into(given[i]->values(), with_own_kernels(call.context), OpName::kCopy,
               {gradients.of[i].values()});
  }
  for (size_t i = 0; i < given.size(); ++i) {
    if (undescribed[i] != nullptr) export_tensor(std::move(gradients.of[i]), *undescribed[i]);
  }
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
  return with_request(call, Purpose::kRun, [](Request& request) {
    ferrule_tensor* output = request.output();
    if (output == nullptr) return;
    if (request.call.awaits_pattern) prepare(request.call, request.plan);
    Array& result = request.call.result;
    result.data = nullptr;
    if (request.call.op.view) result.strides = row_major_strides(result.shape);
    export_tensor(std::move(result), *output);
  });
}

ferrule_status ferrule_run(const ferrule_call* call) {
  return with_request(call, Purpose::kRun, run_request);
}

ferrule_status ferrule_vjp(const ferrule_call* call, const ferrule_tensor* cotangent,
                           ferrule_tensor* const* gradients) {
  return with_request(call, Purpose::kGradient, [&](Request& request) {
    differentiate_request(request, cotangent, gradients);
  });
}

ferrule_status ferrule_plan_create(const ferrule_call* call, uint32_t constant_inputs,
                                   ferrule_plan** plan) {
  return with_request(call, Purpose::kRun, [&](Request& request) {
    ferrule_plan*& result = non_null({"plan", "plan"}, plan);
    if (request.plan != nullptr) Where{"plan", "call"}.bad_value("it is planned already");
    result = reinterpret_cast<ferrule_plan*>(new Plan(request.call, constant_inputs));
  });
}

void ferrule_plan_destroy(ferrule_plan* plan) { delete reinterpret_cast<Plan*>(plan); }
