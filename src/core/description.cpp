// The checks that follow from an op's row in the table.
#include "core/description.h"

#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <tuple>

#include "core/cast.h"
#include "core/device.h"

namespace ferrule::impl {
namespace {

bool is_number(const View& input) { return (input.flags & FERRULE_SCALAR) != 0; }

void check_layout(const Description& call, int i) {
  const Layout layout = call.op.input(i).layout;
  const View& input = call.inputs[i];
  if (is_number(input) && !call.op.input_has(i, FERRULE_ARGUMENT_NUMBER)) {
    call.input_name(i).bad_dtype("got a plain number, expected a tensor");
  }
  if (layout == Layout::kDense && input.is_sparse()) {
    call.input_name(i).bad_dtype(
        "got a sparse matrix, expected a dense tensor; see values and to_dense");
  }
  if (layout == Layout::kSparse && !input.is_sparse()) {
    call.input_name(i).bad_dtype("got a dense tensor, expected a sparse matrix");
  }
}

Role role_of(const Description& call, int i) {
  const Role role = call.op.input(i).role;
  if (role != Role::kIndexOrValues && role != Role::kMaskOrValues) return role;
  if (is_floating(call.inputs[i].dtype)) return Role::kValues;
  return role == Role::kIndexOrValues ? Role::kIndex : Role::kMask;
}

// Null if the dtype is among those.
const char* expected_of(DTypeSet allowed, DType dtype) {
  switch (allowed) {
    case DTypeSet::kSingleOrDouble:
      return is_single_or_double(dtype) ? nullptr : "float32 or float64";
    case DTypeSet::kFloat:
      return is_floating(dtype) ? nullptr : "float16, bfloat16, float32 or float64; see astype";
    case DTypeSet::kNumber:
      return dtype != DType::kBool ? nullptr : "a floating-point or integer one; see astype";
    case DTypeSet::kInteger:
      return !is_floating(dtype) && dtype != DType::kBool ? nullptr : "int32, int64 or uint8";
    case DTypeSet::kBits:
      return !is_floating(dtype) ? nullptr : "int32, int64, uint8 or bool";
    default:
      return nullptr;
  }
}

// The value input whose dtype the others must have, given the first.
int leader_after(const Description& call, int first) {
  if (!call.op.input(first).narrow || !is_half(call.inputs[first].dtype)) return first;
  for (int i = first + 1; i < call.inputs.size(); ++i) {
    if (call.is_given(i) && call.inputs[i].dtype == DType::kFloat32) return i;
  }
  return first;
}

void check_dtype(const Description& call, int i, Role role) {
  const DType dtype = call.inputs[i].dtype;
  const char* expected = nullptr;
  if (role == Role::kIndex) {
    if (!is_index(dtype)) expected = "int32 or int64";
  } else if (role == Role::kMask) {
    const bool takes_values = call.op.input(i).role == Role::kMaskOrValues;
    if (dtype != DType::kBool) expected = takes_values ? "bool or a floating-point one" : "bool";
  } else if (!is_half(dtype) || !call.op.input(i).narrow) {
    expected = expected_of(call.op.dtypes, dtype);
  }
  if (expected != nullptr)
    call.input_name(i).bad_dtype("got dtype ", dtype, ", expected ", expected);
}

void convert_number(Description& call, int i, DType dtype) {
  View& input = call.inputs[i];
  input.flags &= ~uint32_t{FERRULE_SCALAR};  // A gradient may pass it on to other ops.
  if (is_half(dtype) && call.op.input(i).unrounded) {
    dtype = DType::kFloat32;
    input.flags |= kWideNumber;
  }
  if (input.is_recorded() && (is_floating(dtype) || input.dtype == DType::kInt64)) {
    input.dtype = dtype;  // The recorder converts it.
    return;
  }
  if (input.is_recorded()) {
    call.input_name(i).bad_dtype("got a float, expected an integer to match ", dtype,
                                 "; convert the tensor to a floating-point dtype first");
  }
  int64_t converted = 0;
  with_stored_type(dtype, [&]<class T>(T value) {
    if (input.dtype == DType::kInt64) {
      check_number_fits(call.input_name(i), *input.as<int64_t>(), dtype);
      value = cast<T>(*input.as<int64_t>());
    } else if (is_floating(dtype)) {
      value = cast<T>(*input.as<double>());
    } else {
      call.input_name(i).bad_dtype("got the float ", *input.as<double>(),
                                   ", expected an integer to match ", dtype,
                                   "; convert the tensor to a floating-point dtype first");
    }
    std::memcpy(&converted, &value, sizeof value);
  });
  input.data = std::memcpy(&call.numbers[static_cast<size_t>(i)], &converted, sizeof converted);
  input.dtype = dtype;
}

void check_inputs(Description& call) {
  int leader = -1;  // The value input whose dtype the others must have.
  int numbers = 0;
  call.variant = &call.op.dense;
  for (int i = 0; i < call.inputs.size(); ++i) {
    const View& input = call.inputs[i];
    if (input.is_absent()) continue;
    check_layout(call, i);
    if (!input.device.is_host()) call.result.device = input.device;
    if (input.is_sparse()) call.variant = &call.op.sparse;
    if (is_number(input)) {
      ++numbers;
      continue;
    }
    if ((input.flags & kWideNumber) != 0) continue;  // A plan's constant.
    const Role role = role_of(call, i);
    check_dtype(call, i, role);
    if (role != Role::kValues && role != Role::kState) continue;
    if (leader < 0) leader = leader_after(call, i);
    call.dtype = call.inputs[leader].dtype;
    if (call.dtype == DType::kFloat32 && is_half(input.dtype) && call.op.input(i).narrow) continue;
    if (role == Role::kState && input.dtype == computed_as(call.inputs[leader].dtype)) continue;
    if (input.dtype != call.inputs[leader].dtype) {
      call.input_name(i).bad_dtype("got dtype ", input.dtype, ", expected ",
                                   call.inputs[leader].dtype, " to match '",
                                   call.input_name(leader).name(),
                                   "'; convert one of them (astype, or --dtype in the command)");
    }
  }
  if (numbers == 0) return;
  DType dtype = leader >= 0 ? call.inputs[leader].dtype : DType::kInt64;
  for (const View& input : call.inputs) {
    const bool is_float = is_number(input) && is_floating(input.dtype);
    if (leader < 0 && call.op.dtypes <= DTypeSet::kAny &&
        (is_float || call.op.dtypes <= DTypeSet::kFloat))
      dtype = DType::kFloat64;
  }
  call.dtype = dtype;
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (is_number(call.inputs[i])) convert_number(call, i, dtype);
  }
}

void set_device(Description& call, const Where& where, const int64_t* type_and_id) {
  const Device device{static_cast<int32_t>(type_and_id[0]), static_cast<int32_t>(type_and_id[1])};
  if (device.is_host()) return;
  if (device.type != type_and_id[0] || device.id != type_and_id[1] || !backend_of(device.type))
    where.bad_value("got type ", type_and_id[0], " and id ", type_and_id[1], ", expected a device");
  for (int i = 0; i < call.inputs.size(); ++i) {
    if (call.inputs[i].rank() > 0 && call.inputs[i].device != device)
      where.bad_value("got ", device, ", but '", call.input_name(i).name(), "' is on ",
                      call.inputs[i].device);
  }
  call.result.device = device;
}

void check_attribute(Description& call, int i) {
  const ferrule_argument_info& info = call.op.info.arguments[call.op.info.input_count + i];
  const AttributeSpec& spec = call.op.attributes[i];
  const Where where{call.op.info.name, info.name};
  Param& given = call.params.slots[spec.slot];
  given.position = static_cast<int8_t>(i);
  if (given.kind == FERRULE_KIND_DEFAULT) {
    if (info.default_value == nullptr) where.bad_value("got nothing, expected ", info.type);
    given.kind = static_cast<int8_t>(spec.default_value.kind);
    given.count = spec.default_value.count;
    given.value = spec.default_value.value;
    if (given.kind != FERRULE_KIND_CHOICE) return;
  }
  if (spec.is_number && (given.kind == FERRULE_KIND_INT || given.kind == FERRULE_KIND_BOOL)) return;
  if (given.kind == FERRULE_KIND_INT && info.kind == FERRULE_KIND_FLOAT) {
    given.kind = FERRULE_KIND_FLOAT;
    given.value.real = static_cast<double>(given.value.integer);
  }
  if (given.kind == FERRULE_KIND_NONE) {
    if ((info.flags & FERRULE_ARGUMENT_OPTIONAL) == 0)
      where.bad_dtype("got None, expected ", info.type);
    return;
  }
  if (given.kind == FERRULE_KIND_INT && info.kind == FERRULE_KIND_INTS && !spec.is_device) return;
  const bool is_word = given.kind == FERRULE_KIND_CHOICE && spec.choices[0] != nullptr;
  if (given.kind != info.kind && !is_word)
    where.bad_dtype("got another kind of value, expected ", info.type);
  if (given.kind == FERRULE_KIND_INTS || given.kind == FERRULE_KIND_FLOATS) {
    if (given.count < 0 || given.count > spec.most ||
        (spec.count != 0 && given.count != spec.count)) {
      where.bad_value("got ", given.count, " numbers, expected ", info.type);
    }
    const bool is_null = given.kind == FERRULE_KIND_INTS ? given.value.ints == nullptr
                                                         : given.value.floats == nullptr;
    if (given.count > 0 && is_null) where.bad_value("got a null pointer, expected ", info.type);
  }
  if (spec.is_device) set_device(call, where, given.value.ints);
  if (given.kind == FERRULE_KIND_CHOICE) {
    const char* word = given.value.choice == nullptr ? "" : given.value.choice;
    const auto* known = std::ranges::find_if(spec.choices, [&](const char* choice) {
      return choice == word || (choice != nullptr && std::strcmp(choice, word) == 0);
    });
    if (known == std::end(spec.choices)) where.bad_value("got '", word, "', expected ", info.type);
    given.value.choice = *known;
    given.choice_index = static_cast<int8_t>(known - spec.choices);
  }
}

void check_params(Description& call) {
  const Op& op = call.op;
  while (call.params.slots.size() < op.slot_count) call.params.slots.grow();
  for (uint32_t rest = op.unused_slots; rest != 0; rest &= rest - 1)
    call.params.slots[std::countr_zero(rest)] = {.kind = FERRULE_KIND_NONE};
  for (int i = 0; i < op.info.attribute_count; ++i) check_attribute(call, i);
}

}  // namespace

void Description::returns(DType of_result, const Dims& shape) {
  result.dtype = of_result;
  result.shape = shape;
  if (set_row_major_strides(shape, result.strides) > kMostElements) {
    fail(FERRULE_INVALID_ARGUMENT, op.info.name, ": the result would have shape ", shape,
         ", expected fewer than ", kTooManyElements, " elements");
  }
}

void Description::returns(DType of_result, const Dims& sets, PatternRef pattern) {
  returns(of_result, with_last(sets, pattern->nnz()));
  result.pattern = pattern.get();
  result.pattern_owner = std::move(pattern);
  awaits_pattern = false;
}

void Description::returns_sparse(DType of_result, const Dims& sets, const Extents& extents) {
  result.dtype = of_result;
  result.shape = sets;
  result_extents = extents;
  awaits_pattern = true;
}

void Description::also_returns(DType of_result, const Dims& shape) {
  later_results.emplace_back(View::row_major(nullptr, of_result, shape)).device = device();
}

void Description::found(PatternRef pattern) {
  returns(result.dtype, result.shape, std::move(pattern));
}

void Description::found_all(PatternRef pattern, Buffer<std::byte> values) {
  found(std::move(pattern));
  result.memory = std::move(values);
  result.data = result.memory.data();
}

void Description::returns_view(int input, const View& view) {
  result = Array(view);
  viewed_input = input;
}

void check_dtype_in(DTypeSet allowed, const Where& where, DType dtype) {
  if (const char* expected = expected_of(allowed, dtype)) {
    const std::string_view text = expected;
    where.bad_dtype("got ", dtype, ", expected ", text.substr(0, text.find(';')));
  }
}

void check_number_fits(const Where& where, int64_t number, DType dtype) {
  if (is_floating(dtype) ||
      with_stored_type(dtype, [&]<class T>(T) { return cast<int64_t>(cast<T>(number)) == number; }))
    return;
  where.bad_value("got ", number, ", expected a number that fits ", dtype);
}

Dims memory_order(const View& view) {
  Dims order(view.rank(), 0);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int64_t axis) {
    const auto own = static_cast<int>(axis);
    return std::tuple(view.shape[own] != 1, -std::abs(view.strides[own]), axis);
  });
  return order;
}

void follow_memory_order(const View& model, View& array) {
  if (model.is_contiguous()) return;
  SmallVector<int, FERRULE_MAX_RANK> order;
  for (int axis = model.rank(); axis-- > 0;) {
    if (model.shape[axis] == 1) continue;
    if (model.strides[axis] == 0) return;
    order.push_back(axis);
  }
  std::ranges::sort(order, {},
                    [&](int axis) { return std::pair(std::abs(model.strides[axis]), -axis); });
  int64_t stride = 1;
  for (const int axis : order) {
    array.strides[axis] = stride;
    stride *= model.shape[axis];
  }
}

void describe(Description& call) {
  while (call.inputs.size() < call.op.info.input_count) call.inputs.grow().flags = kAbsent;
  check_inputs(call);
  check_params(call);
  call.variant->rule->infer(call);
}

}  // namespace ferrule::impl
