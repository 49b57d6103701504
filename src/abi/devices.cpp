// The C ABI for devices.
#include "abi/recorded.h"
#include "core/device.h"
#include "core/dispatch.h"
#include "core/watches.h"

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

namespace {

View import_shared(const char* function, const ferrule_tensor* tensor) {
  const Where where{function, "tensor"};
  View view = import_tensor(where, tensor);
  if (view.device.type != FERRULE_CUDA && view.device.type != FERRULE_HIP)
    where.bad_value("got a tensor on ", view.device, ", expected one on CUDA or HIP");
  return view;
}

}  // namespace

ferrule_status ferrule_find_device(const char* name, int32_t* type, int32_t* id) {
  return guarded("find_device", [&] {
    int32_t& found_type = non_null({"find_device", "type"}, type);
    int32_t& found_id = non_null({"find_device", "id"}, id);
    const ferrule::Device device = find_device(&non_null({"find_device", "name"}, name));
    found_type = device.type;
    found_id = device.id;
  });
}

ferrule_status ferrule_transfer(const ferrule_context* context, const ferrule_tensor* tensor,
                                int32_t type, int32_t id, ferrule_tensor* result) {
  const char* name = type == FERRULE_CPU ? "to_host" : "to_device";
  return guarded(name, [&] {
    const CallContext given(name, context);
    const Context settings = with_own_kernels(given);
    const StreamScope stream(given.stream());
    const Where source{name, "tensor"};
    program::Recording* const recording = program::Recording::current();
    if (is_recorded(sized(source, tensor)) &&
        sized({name, "out"}, result).dtype == FERRULE_NO_DTYPE) {
      const View value = import_operand(recording, source, tensor);
      if (import_device({name, "device"}, type, id) != value.device)
        source.bad_value("got a recorded value on ", value.device,
                         ", which cannot move; move the function's arguments instead");
      return export_result(recording, copy_of(recording->context(), value), *result);
    }
    View from = import_tensor(source, tensor);
    if (recording != nullptr && recording->has_written(from))
      source.bad_value(
          "got a tensor that a recorded op has written to, whose new elements do not exist yet");
    from.flags = 0;
    Array to(View::row_major(nullptr, from.dtype, from.shape));
    to.device = import_device({name, "device"}, type, id);
    to.set_pattern(from.pattern);
    if (from.is_sparse() && !to.device.is_host()) send_pattern(*from.pattern, to.device);
    const Where where{name, "out"};
    if (sized(where, result).dtype == FERRULE_NO_DTYPE) {
      if (!from.is_sparse()) follow_memory_order(from, to);
      to.allocate();
      transfer(settings, from.values(), to.values());
      return export_tensor(std::move(to), *result);
    }
    const View out = import_tensor(where, result);
    check_output(where, out, to);
    if (!out.has_no_gaps())
      where.bad_value("got shape ", out.shape, " with strides ", out.strides, ", expected no gaps");
    Watch::note_write(out);
    transfer(settings, from.values(), out.values());
  });
}

ferrule_status ferrule_synchronize(const ferrule_context* context, int32_t type, int32_t id) {
  return guarded("synchronize", [&] {
    const StreamScope stream(CallContext("synchronize", context).stream());
    if (type != FERRULE_CPU) synchronize(import_device({"synchronize", "device"}, type, id));
  });
}

ferrule_status ferrule_acquire(const ferrule_context* context, const ferrule_tensor* tensor,
                               void** stream) {
  return guarded("acquire", [&] {
    const StreamScope scope(CallContext("acquire", context).stream());
    void* used = acquire(import_shared("acquire", tensor));
    if (stream != nullptr) *stream = used;
  });
}

ferrule_status ferrule_adopt(const ferrule_context* context, const ferrule_tensor* tensor) {
  return guarded("adopt", [&] {
    const StreamScope scope(CallContext("adopt", context).stream());
    adopt(import_shared("adopt", tensor));
  });
}
