// A ferrule_call on its way into the library.
#pragma once

#include "abi/recorded.h"
#include "core/device.h"
#include "core/dispatch.h"
#include "core/plan.h"
#include "core/watches.h"

namespace ferrule::impl {

enum class Purpose { kRun, kGradient, kPlan };

constexpr size_t kLongestList = size_t{1} << 20;

inline const Op& op_of(const ferrule_call& given) {
  if (given.plan != nullptr) return reinterpret_cast<const Plan*>(given.plan)->op();
  const Op* op = op_with_id(given.op);
  if (op == nullptr || op->internal) Where{"call", "op"}.bad_value("got unknown id ", given.op);
  return *op;
}

// A ferrule_call, imported and checked.
struct Request {
  // Sets `name` to the op's as soon as that is known.
  Request(const ferrule_call* descriptor, Purpose purpose, const char*& name)
      : given(sized({name, "call"}, descriptor)),
        plan(reinterpret_cast<const Plan*>(given.plan)),
        context(name, given.context),
        call(op_of(given), context),
        recording(purpose == Purpose::kPlan ? nullptr : program::Recording::current()) {
    name = call.op.info.name;
    if (recording != nullptr) [[unlikely]]
      enter_recording();
    import_inputs(purpose);
    if (plan != nullptr) {
      call.params = plan->params();
      plan->check_inputs(call);
    } else if (given.attribute_count > 0) {
      check_count("attributes", given.attributes, given.attribute_count, 0,
                  call.op.info.attribute_count);
      import_attributes();
    }
    describe(call);
    if (!call.device().is_host()) enter_device();
  }

  // A view of real memory is real too.
  void enter_recording() {
    const auto is_real = [](const ferrule_tensor* input) {
      return input == nullptr || !is_recorded(*input);
    };
    const auto is_blank = [](const ferrule_tensor* output) {
      return output == nullptr || output->dtype == FERRULE_NO_DTYPE;
    };
    const bool is_plain_view =
        call.op.view && given.inputs != nullptr && given.outputs != nullptr &&
        given.output_count == 1 && is_blank(given.outputs[0]) &&
        std::ranges::all_of(std::span(given.inputs, given.input_count), is_real);
    if (is_plain_view) recording = nullptr;
    context.recorder = recording;
  }

  bool is_number(int input) const {
    if (is_constant(input)) return call.inputs[input].device.is_host();  // The plan has checked it.
    return (given.inputs[position(input)]->flags & FERRULE_SCALAR) != 0;
  }

  void enter_device() {
    const Device device = call.device();
    for (int i = 0; i < call.inputs.size(); ++i) {
      const View& input = call.inputs[i];
      if (input.device == device || input.is_absent() || is_number(i)) continue;
      const auto other = static_cast<int>(std::ranges::find(call.inputs, device, &View::device) -
                                          call.inputs.begin());
      call.input_name(i).bad_value(
          "got a tensor on ", input.device, ", expected one on ", device,
          other < call.inputs.size() ? cat(" like '", call.input_name(other).name(), "'") : "",
          "; see to_device");
    }
    if (context.strict && context.backends[0] != backend_of(device.type)) {
      fail(FERRULE_DECLINED, call.op.info.name, ": back end '", name_of(context.backends[0]),
           "' declined: the tensors are on ", device, "; see to_host");
    }
    // Dispatch follows the tensors. This is for the steps of a gradient that have only numbers.
    context.backends = {Backend::kNative};
    stream.emplace(context.stream());
  }

  template <class Item>
  void check_count(const char* what, const Item* list, size_t count, int least, int most) const {
    if (count < static_cast<size_t>(least) || count > static_cast<size_t>(most)) {
      fail(FERRULE_INVALID_ARGUMENT, call.op.info.name, ": got ", count, " ", what, ", expected ",
           most);
    }
    if (count > 0) non_null({call.op.info.name, what}, list);
  }

  // How many inputs the call has, with the plan's constants.
  int input_count() const {
    if (plan != nullptr) return plan->input_count();
    if (!call.op.takes_list()) return call.op.info.input_count;
    if (given.input_count == 0 || given.input_count > kLongestList) {
      Where{call.op.info.name, call.op.info.arguments[0].name}.bad_value(
          "got ", given.input_count, " tensors, expected 1 to ", kLongestList);
    }
    return static_cast<int>(given.input_count);
  }

  bool is_constant(int input) const { return plan != nullptr && plan->is_constant(input); }

  // Of an input in given.inputs, or -1 if it is not there.
  int position(int input) const {
    if (is_constant(input)) return -1;
    int position = input;
    for (int i = 0; plan != nullptr && i < std::min(input, 32); ++i)
      position -= is_constant(i) ? 1 : 0;
    return static_cast<size_t>(position) < given.input_count ? position : -1;
  }

  void import_inputs(Purpose purpose) {
    const int count = input_count();
    int least = 0;
    int most = 0;
    for (int i = 0; i < count; ++i) {
      if (is_constant(i)) continue;
      ++most;
      if (!call.op.input_has(i, FERRULE_ARGUMENT_OPTIONAL)) least = most;
    }
    check_count("inputs", given.inputs, given.input_count, least, most);
    call.inputs.reserve(count);
    for (int i = 0; i < count; ++i) {
      View& input = call.inputs.grow();
      const int at = position(i);
      if (is_constant(i)) {
        input = plan->constant(i);
      } else if (at < 0 ||
                 (given.inputs[at] == nullptr && call.op.input_has(i, FERRULE_ARGUMENT_OPTIONAL))) {
        input.flags = kAbsent;
      } else {
        const bool needs_data =
            purpose != Purpose::kGradient || call.op.input_has(i, FERRULE_ARGUMENT_SAVED);
        recording == nullptr
            ? import_tensor(call.input_name(i), given.inputs[at], input, needs_data)
            : import_operand(recording, call.input_name(i), given.inputs[at], input, needs_data);
      }
    }
  }

  void import_attributes() {
    while (call.params.slots.size() < call.op.slot_count) call.params.slots.grow();
    for (size_t i = 0; i < given.attribute_count; ++i) {
      const ferrule_attribute& attribute = given.attributes[i];
      call.params.slots[call.op.attributes[i].slot] = {
          .kind = static_cast<int8_t>(std::clamp<int32_t>(attribute.kind, INT8_MIN, INT8_MAX)),
          .count = attribute.count,
          .value = attribute.value};
      const AttributeSpec& spec = call.op.attributes[i];
      const bool is_named = spec.is_device && attribute.kind == FERRULE_KIND_CHOICE;
      if (attribute.kind != FERRULE_KIND_TENSOR && !is_named) continue;
      const Where where{
          call.op.info.name,
          call.op.info.arguments[static_cast<size_t>(call.op.info.input_count) + i].name};
      Param& param = call.params.slots[spec.slot];
      if (is_named) {
        const Device device = find_device(&non_null(where, attribute.value.choice));
        named_device = {device.type, device.id};
        param = {.kind = FERRULE_KIND_INTS, .count = 2, .value = {.ints = named_device.data()}};
      } else {
        import_number(recording, where, attribute.value.tensor, spec.variable, param);
      }
    }
  }

  // The caller's first output, or null for an op that has none. Offering one all the same is
  // harmless.
  ferrule_tensor* output() const {
    const int count = call.op.info.output_count;
    check_count("outputs", given.outputs, given.output_count, std::min(count, 1),
                std::max(count, 1));
    if (given.output_count == 0) return nullptr;
    ferrule_tensor& tensor = sized({call.op.info.name, "out"}, given.outputs[0]);
    if (count == 0 && tensor.dtype != FERRULE_NO_DTYPE) {
      Where{call.op.info.name, "out"}.bad_value("this op works in place and has no result");
    }
    return count == 0 ? nullptr : &tensor;
  }

  const ferrule_call& given;
  const Plan* plan;
  CallContext context;
  std::optional<StreamScope> stream;
  Call call;
  program::Recording* recording;  // Or null.
  std::array<int64_t, 2> named_device;
};

// Of a prepared call, which writes to `out`, or if that is null perhaps to its inputs.
inline void note_writes(const Call& call, const View* out) {
  if (!Watch::is_any_alive()) return;
  if (out != nullptr) {
    check_output({call.op.info.name, "out"}, *out, call.result);
    Watch::note_write(*out);
  }
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (call.op.input_has(i, FERRULE_ARGUMENT_UPDATED) && call.is_given(i))
      Watch::note_write(call.inputs[i]);
  }
}

}  // namespace ferrule::impl
