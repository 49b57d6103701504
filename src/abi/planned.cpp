#include "abi/planned.h"

#include "program/recording.h"

namespace ferrule::impl {
namespace {

// False unless the tensor is valid, is like the place's, and has no other flags than these.
bool point_at(const ferrule_tensor* given, const BoundCall::Place& place, uint32_t flags) {
  View& view = place.view;
  if (given == nullptr || view.is_absent()) return given == nullptr && view.is_absent();
  if (given->struct_size < sizeof *given || DType{given->dtype} != view.dtype ||
      given->device_type != FERRULE_CPU || (given->flags & ~flags) != 0 ||
      from_handle(given->pattern) != view.pattern || given->rank != view.rank())
    return false;
  for (int axis = 0; axis < view.rank(); ++axis) {
    if (given->shape[axis] != view.shape[axis] ||
        (view.shape[axis] > 1 && given->strides[axis] != view.strides[axis]))
      return false;
  }
  const auto item = static_cast<uint64_t>(item_bytes(view.dtype));
  const uint64_t first = static_cast<uint64_t>(given->offset) * item;
  const bool lies_inside =
      given->offset >= 0 && given->offset <= kMostElements && given->buffer_bytes >= 0 &&
      std::in_range<ptrdiff_t>(given->buffer_bytes) && first >= place.bytes_below &&
      first + place.bytes_from <= static_cast<uint64_t>(given->buffer_bytes);
  if (!lies_inside || given->data == nullptr ||
      (reinterpret_cast<uintptr_t>(given->data) & (item - 1)) != 0)
    return false;
  view.data = static_cast<char*>(given->data) + first;
  return true;
}

}  // namespace

bool run_bound(const ferrule_call& given, const Plan& plan, BoundCall& bound) {
  if (given.output_count != 1 || given.outputs == nullptr || given.inputs == nullptr ||
      program::Recording::current() != nullptr)
    return false;
  const CallContext context(plan.op().info.name, given.context);
  if (!(context == bound.context())) return false;
  size_t position = 0;
  for (int i = 0; i < plan.input_count(); ++i) {
    if (plan.is_constant(i)) continue;
    const ferrule_tensor* const input =
        position < given.input_count ? given.inputs[position] : nullptr;
    if (!point_at(input, bound.input(i), FERRULE_READ_ONLY | FERRULE_ALLOCATED)) return false;
    ++position;
  }
  if (given.input_count > position) return false;
  ferrule_tensor& output = sized({plan.op().info.name, "out"}, given.outputs[0]);
  if (output.dtype != FERRULE_NO_DTYPE)
    return point_at(&output, bound.result(), FERRULE_ALLOCATED) && bound.run_into_result();
  Array result;
  if (!bound.run_into(result)) return false;
  export_tensor(std::move(result), output);
  return true;
}

}  // namespace ferrule::impl
