#include "framework.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "devices.h"
#include "dlpack.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

// It holds its references for the life of the process.
struct Framework {
  const ExchangeApi* api = nullptr;
  PyObject* types[2] = {};
  PyObject* dense_layout = nullptr;
  PyObject* watchers = nullptr;  // A tuple of functions.
  PyObject* layout = nullptr;    // These three are names.
  PyObject* is_neg = nullptr;
  PyObject* requires_grad = nullptr;
} framework;

// A result on its way to the framework, which copies the shape and the strides.
struct Handover {
  Versioned managed;
  int64_t shape[FERRULE_MAX_RANK];
  int64_t strides[FERRULE_MAX_RANK];
};

void share_tensors(nb::handle api, nb::handle tensor, nb::handle parameter, nb::handle dense_layout,
                   const nb::tuple& watchers) {
  const auto kept = [](nb::handle object) { return object.inc_ref().ptr(); };
  const auto name = [](const char* text) {
    return checked(PyUnicode_InternFromString(text)).release().ptr();
  };
  framework = {&exchange_api(api),   {kept(tensor), kept(parameter)},
               kept(dense_layout),   kept(watchers),
               name("layout"),       name("is_neg"),
               name("requires_grad")};
}

// A stand-in that has only the layout of a tensor, for an op's `infer`.
nb::object described(nb::handle dtype, const nb::sequence& shape, const nb::sequence& strides) {
  int64_t extents[FERRULE_MAX_RANK] = {};
  int64_t steps[FERRULE_MAX_RANK] = {};
  const size_t rank = nb::len(shape);
  for (size_t axis = 0; axis < std::min<size_t>(rank, FERRULE_MAX_RANK); ++axis) {
    extents[axis] = nb::cast<int64_t>(shape[axis]);
    steps[axis] = nb::cast<int64_t>(strides[axis]);
  }
  const int32_t code = dtype_code(dtype);
  ferrule_tensor tensor{};
  describe_dlpack({.data = &framework,  // Any aligned address will do.
                   .device = {FERRULE_CPU, 0},
                   .ndim = static_cast<int32_t>(rank),
                   .dtype = {static_cast<uint8_t>(code / 256), static_cast<uint8_t>(code % 256), 1},
                   .shape = extents,
                   .strides = steps},
                  tensor);
  return make_device_array(tensor, nb::none(), false);
}

// The same for a gradient that does not read a tensor.
nb::object blank_like(nb::handle value) {
  ferrule_tensor tensor;
  if (!describe_framework_tensor(value, tensor)) return nb::borrow(value);
  tensor.data = nullptr;
  tensor.buffer_bytes = 0;
  return make_device_array(tensor, nb::none(), false);
}

}  // namespace

bool is_framework_tensor(nb::handle value) {
  return std::ranges::count(framework.types, value.type().ptr()) > 0;
}

bool requires_grad(nb::handle tensor) {
  return checked(PyObject_GetAttr(tensor.ptr(), framework.requires_grad)).is(Py_True);
}

bool is_framework_watching() {
  for (Py_ssize_t i = 0, count = PyTuple_Size(framework.watchers); i < count; ++i) {
    const nb::object answer = checked(PyObject_CallNoArgs(PyTuple_GetItem(framework.watchers, i)));
    if (!answer.is(Py_False) && PyObject_IsTrue(answer.ptr()) != 0) return true;
  }
  return false;
}

bool describe_framework_tensor(nb::handle value, ferrule_tensor& tensor) {
  if (!is_framework_tensor(value) ||
      !checked(PyObject_GetAttr(value.ptr(), framework.layout)).is(framework.dense_layout) ||
      checked(PyObject_CallMethodObjArgs(value.ptr(), framework.is_neg, nullptr)).is(Py_True))
    return false;
  nb::dlpack::dltensor given;
  if (framework.api->describe(value.ptr(), &given) != 0) {
    PyErr_Clear();
    return false;
  }
  describe_dlpack(given, tensor);
  return tensor.device_type == FERRULE_CPU && ferrule_check_tensor(&tensor) == FERRULE_OK;
}

nb::object make_framework_tensor(ferrule_tensor& result) {
  auto handover = std::make_unique_for_overwrite<Handover>();
  std::copy_n(result.shape, result.rank, handover->shape);
  std::copy_n(result.strides, result.rank, handover->strides);
  handover->managed = {
      .version = {1, 0},
      .manager = (result.flags & FERRULE_ALLOCATED) != 0 ? result.data : nullptr,
      .deleter =
          [](Versioned* managed) {
            ferrule_free(managed->manager);
            delete reinterpret_cast<Handover*>(managed);
          },
      .flags = 0,
      .tensor = {.data = static_cast<char*>(result.data) + result.offset * item_bytes(result.dtype),
                 .device = {FERRULE_CPU, 0},
                 .ndim = result.rank,
                 .dtype = {static_cast<uint8_t>(result.dtype / 256),
                           static_cast<uint8_t>(result.dtype % 256), 1},
                 .shape = handover->shape,
                 .strides = handover->strides}};
  result.flags &= ~uint32_t{FERRULE_ALLOCATED};
  void* object = nullptr;
  if (framework.api->to_object(&handover.release()->managed, &object) != 0)
    throw nb::python_error();
  return nb::steal(static_cast<PyObject*>(object));
}

void bind_framework(nb::module_& core) {
  core.def("share_tensors", share_tensors);
  core.def("described", described);
  core.def("blank_like", blank_like, nb::arg().none());
}

}  // namespace ferrule::python
