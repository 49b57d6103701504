// nanobind's import reads a capsule of any version as one of version 1, and lacks the exchange API.
#include "dlpack.h"

#include <algorithm>

#include "tensors.h"

namespace ferrule::python {
namespace {

constexpr uint64_t kReadOnly = 1;
constexpr int32_t kCudaHost = 3;
constexpr int32_t kRocmHost = 11;
constexpr int32_t kCudaManaged = 13;

// Managed memory may be in use on the device, so it is worked on there, in stream order.
int32_t device_type_of(int32_t given) {
  if (given == kCudaHost || given == kRocmHost) return FERRULE_CPU;
  return given == kCudaManaged ? FERRULE_CUDA : given;
}

template <class Managed>
nb::capsule take_over(Managed* managed) {
  return {managed, [](void* held) noexcept {
            auto* own = static_cast<Managed*>(held);
            if (own->deleter != nullptr) own->deleter(own);
          }};
}

nb::object view_of(const nb::dlpack::dltensor& given, bool is_read_only, nb::object owner) {
  ferrule_tensor tensor{};
  describe_dlpack(given, tensor);
  if (is_read_only) tensor.flags = FERRULE_READ_ONLY;
  // NumPy has misaligned arrays, which ferrule._arrays copies.
  ferrule_tensor aligned = tensor;
  if (tensor.device_type == FERRULE_CPU && tensor.data != nullptr) aligned.data = &aligned;
  check(ferrule_check_tensor(&aligned));
  return tensor.device_type == FERRULE_CPU ? make_host_array(tensor, std::move(owner))
                                           : make_device_array(tensor, std::move(owner), true);
}

nb::object view_of(Versioned* managed) {
  nb::capsule owner = take_over(managed);
  if (managed->version.major != 1) {
    PyErr_Format(PyExc_BufferError, "got a tensor of DLPack %u.%u, expected version 1",
                 managed->version.major, managed->version.minor);
    throw nb::python_error();
  }
  return view_of(managed->tensor, (managed->flags & kReadOnly) != 0, std::move(owner));
}

nb::object import_dlpack(nb::handle capsule) {
  // Its new name tells the capsule that it no longer owns the tensor.
  const auto consume = [&](const char* name, const char* used) -> void* {
    if (PyCapsule_IsValid(capsule.ptr(), name) == 0) return nullptr;
    void* managed = PyCapsule_GetPointer(capsule.ptr(), name);
    PyCapsule_SetName(capsule.ptr(), used);
    return managed;
  };
  if (void* managed = consume("dltensor_versioned", "used_dltensor_versioned"))
    return view_of(static_cast<Versioned*>(managed));
  auto* managed = static_cast<Unversioned*>(consume("dltensor", "used_dltensor"));
  if (managed == nullptr) throw nb::type_error("its __dlpack__ gave no usable capsule");
  return view_of(managed->tensor, false, take_over(managed));
}

nb::object import_by_exchange(nb::handle capsule, nb::handle object) {
  Versioned* managed = nullptr;
  if (exchange_api(capsule).from_object(object.ptr(), &managed) != 0) throw nb::python_error();
  return view_of(managed);
}

}  // namespace

const ExchangeApi& exchange_api(nb::handle capsule) {
  const auto* api =
      static_cast<const ExchangeApi*>(PyCapsule_GetPointer(capsule.ptr(), "dlpack_exchange_api"));
  if (api == nullptr) throw nb::python_error();
  while (api != nullptr && api->version.major != 1) api = api->older;
  if (api == nullptr) throw nb::buffer_error("it lacks version 1 of DLPack's exchange API");
  return *api;
}

void describe_dlpack(const nb::dlpack::dltensor& given, ferrule_tensor& tensor) {
  tensor.struct_size = sizeof tensor;
  tensor.flags = 0;
  tensor.offset = 0;
  tensor.pattern = nullptr;
  tensor.dtype = given.dtype.lanes == 1 ? given.dtype.code * 256 + given.dtype.bits : 0;
  tensor.device_type = device_type_of(given.device.device_type);
  tensor.device_id = given.device.device_id;
  tensor.rank = given.ndim;  // The library refuses too high a rank.
  const int rank = std::clamp(given.ndim, 0, FERRULE_MAX_RANK);
  const bool is_empty = std::count(given.shape, given.shape + rank, 0) > 0;
  int64_t above = 0;
  for (int axis = rank; axis-- > 0;) {
    tensor.shape[axis] = given.shape[axis];
    tensor.strides[axis] = given.strides == nullptr ? above + 1 : given.strides[axis];
    const int64_t reach = is_empty ? 0 : (tensor.shape[axis] - 1) * tensor.strides[axis];
    reach < 0 ? tensor.offset -= reach : above += reach;
  }
  const int64_t bytes = item_bytes(tensor.dtype);
  tensor.data = given.data == nullptr
                    ? nullptr
                    : static_cast<char*>(given.data) + given.byte_offset - tensor.offset * bytes;
  tensor.buffer_bytes = is_empty ? 0 : (tensor.offset + above + 1) * bytes;
}

void bind_dlpack(nb::module_& core) {
  core.def("import_dlpack", import_dlpack);
  core.def("import_by_exchange", import_by_exchange);
}

}  // namespace ferrule::python
