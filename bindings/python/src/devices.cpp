#include "devices.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>
#include <vector>

#include "functions.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

using Device = std::pair<int32_t, int32_t>;  // As DLPack has it: the type and the number.

constinit Imported array_class("ferrule._device_array", "DeviceArray");
constinit Imported recorded_class("ferrule._recorded", "Recorded");

nb::object restrided(const DeviceView& source, const std::vector<int64_t>& shape,
                     const std::vector<int64_t>& strides, int64_t shift) {
  ferrule_tensor tensor = source.tensor;
  tensor.rank = static_cast<int32_t>(shape.size());  // The check refuses too high a rank.
  for (size_t axis = 0; axis < std::min<size_t>(shape.size(), FERRULE_MAX_RANK); ++axis) {
    tensor.shape[axis] = shape[axis];
    tensor.strides[axis] = strides.at(axis);
  }
  tensor.flags &= ~uint32_t{FERRULE_SCALAR};
  if (std::ranges::count(shape, 0) == 0) tensor.offset += shift;
  check(ferrule_check_tensor(&tensor));
  return make_device_array(tensor, source.owner, source.is_borrowed);
}

nb::object as_number(const DeviceView& source) {
  ferrule_tensor tensor = source.tensor;
  tensor.flags |= FERRULE_SCALAR | FERRULE_READ_ONLY;
  check(ferrule_check_tensor(&tensor));
  return make_device_array(tensor, source.owner, source.is_borrowed);
}

// Of the same shape, dtype and device, for a gradient that does not read it.
nb::object blank(const DeviceView& source) {
  ferrule_tensor tensor = source.tensor;
  tensor.data = nullptr;
  tensor.buffer_bytes = 0;
  return make_device_array(tensor, nb::none(), false);
}

// A DLPack capsule, whose reader works on `stream`, or with 0 orders its work itself.
nb::object export_dlpack(const DeviceView& view, uintptr_t stream) {
  const ferrule_tensor& tensor = view.tensor;
  // Even then, the tensor may be void.
  const CurrentContext current;
  ferrule_context readers{};
  readers.struct_size = sizeof readers;
  readers.stream = std::bit_cast<void*>(stream);
  call_without_gil(
      [&] { return ferrule_acquire(stream != 0 ? &readers : current.get(), &tensor, nullptr); });
  const std::vector<size_t> shape(tensor.shape, tensor.shape + tensor.rank);
  const nb::dlpack::dtype dtype{static_cast<uint8_t>(tensor.dtype / 256),
                                static_cast<uint8_t>(tensor.dtype % 256), 1};
  char* first = static_cast<char*>(tensor.data) + tensor.offset * item_bytes(tensor.dtype);
  return nb::cast(nb::ndarray<>(first, shape.size(), shape.data(), view.owner, tensor.strides,
                                dtype, tensor.device_type, tensor.device_id),
                  nb::rv_policy::reference);
}

uintptr_t stream_on(Device device) {
  const CurrentContext context;
  ferrule_tensor nothing{};
  nothing.struct_size = sizeof nothing;
  nothing.dtype = FERRULE_UINT8;
  nothing.rank = 1;
  std::tie(nothing.device_type, nothing.device_id) = device;
  void* stream = nullptr;
  call_without_gil([&] { return ferrule_acquire(context.get(), &nothing, &stream); });
  return std::bit_cast<uintptr_t>(stream);
}

nb::object transfer(nb::handle value, Device device) {
  CurrentContext context;
  const Operand source(value);
  Result result;
  context.call([&](const ferrule_context* settings) {
    return ferrule_transfer(settings, source.tensor(), device.first, device.second,
                            result.tensor());
  });
  wait_if_borrowed(context, {&source, 1});
  return result.to_python({&source, 1});
}

void synchronize(const CurrentContext& context, Device device) {
  call_without_gil([&] { return ferrule_synchronize(context.get(), device.first, device.second); });
}

}  // namespace

const DeviceView* device_view(nb::handle value) {
  return nb::isinstance<DeviceView>(value) && nb::inst_ready(value)
             ? nb::inst_ptr<DeviceView>(value)
             : nullptr;
}

nb::object make_device_array(const ferrule_tensor& tensor, nb::object owner, bool is_borrowed) {
  nb::object array = nb::inst_alloc(is_recorded(tensor) ? recorded_class.get() : array_class.get());
  auto* view =
      new (nb::inst_ptr<DeviceView>(array)) DeviceView{tensor, std::move(owner), is_borrowed};
  view->tensor.pattern = nullptr;
  nb::inst_mark_ready(array);
  return array;
}

void adopt(const DeviceView& view) {
  if (!view.is_borrowed) return;
  const CurrentContext context;
  call_without_gil([&] { return ferrule_adopt(context.get(), &view.tensor); });
}

void wait_if_borrowed(const CurrentContext& context, std::span<const Operand> operands) {
  if (context.has_stream()) return;
  for (const Operand& operand : operands) {
    const DeviceView* view = operand.device_view();
    if (view != nullptr && view->is_borrowed)
      return synchronize(context, {view->tensor.device_type, view->tensor.device_id});
  }
}

void bind_devices(nb::module_& core) {
  nb::class_<DeviceView>(core, "DeviceView")
      .def_prop_ro("shape",
                   [](const DeviceView& v) { return tuple_of(v.tensor.shape, v.tensor.rank); })
      .def_prop_ro("dtype", [](const DeviceView& v) { return numpy_dtype(v.tensor.dtype); })
      .def_prop_ro("_steps",
                   [](const DeviceView& v) { return tuple_of(v.tensor.strides, v.tensor.rank); })
      .def_prop_ro("_is_read_only",
                   [](const DeviceView& v) { return (v.tensor.flags & FERRULE_READ_ONLY) != 0; })
      .def("__dlpack_device__",
           [](const DeviceView& v) {
             return Device(v.tensor.device_type % FERRULE_RECORDED, v.tensor.device_id);
           })
      .def_prop_ro("_is_number",
                   [](const DeviceView& v) { return (v.tensor.flags & FERRULE_SCALAR) != 0; })
      .def_prop_ro("_place",
                   [](const DeviceView& v) {
                     return std::pair(std::bit_cast<uintptr_t>(v.tensor.data), v.tensor.offset);
                   })
      .def("_as_number", as_number)
      .def("_fix", [](const DeviceView& v) { return fix(v.tensor); })
      .def("_restrided", restrided)
      .def("_adopt", adopt)
      .def("_blank", blank)
      .def("_export", export_dlpack);
  core.def("stream_on", stream_on);
  core.def("transfer", transfer);
  core.def("synchronize", [](Device device) { synchronize(CurrentContext(), device); });
  core.def("find_device", [](const nb::str& name) {
    const char* text = c_string(name);
    Device device;
    call_without_gil([&] { return ferrule_find_device(text, &device.first, &device.second); });
    return device;
  });
}

}  // namespace ferrule::python
