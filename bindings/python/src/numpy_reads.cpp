// By an allocator of NumPy's (NEP 49) that passes each request on to the default one.
#include "numpy_reads.h"

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

namespace ferrule::python {
namespace {

constinit Imported on_allocation("ferrule._numpy_reads", "on_allocation");
constexpr const char* kCapsuleName = "mem_handler";

PyDataMemAllocator plain;

void report() {
  if (ferrule_is_recording() == 0) return;
  with_gil([] {
    const nb::error_scope pending;
    Py_XDECREF(PyObject_CallNoArgs(on_allocation.get().ptr()));
  });
}

// Arrays refer to it for as long as they live.
PyObject* make_handler() {
  if (PyArray_ImportNumPyAPI() != 0) throw nb::python_error();
  on_allocation.get();
  plain =
      static_cast<PyDataMem_Handler*>(PyCapsule_GetPointer(PyDataMem_DefaultHandler, kCapsuleName))
          ->allocator;
  static PyDataMem_Handler handler = {"ferrule", 1, plain};
  handler.allocator.malloc = [](void* context, size_t bytes) {
    report();
    return plain.malloc(context, bytes);
  };
  handler.allocator.calloc = [](void* context, size_t count, size_t bytes) {
    report();
    return plain.calloc(context, count, bytes);
  };
  return checked(PyCapsule_New(&handler, kCapsuleName, nullptr)).release().ptr();
}

}  // namespace

nb::object observing_numpy(nb::handle function) {
  static PyObject* handler = nullptr;
  if (handler == nullptr) handler = make_handler();
  const nb::object previous = checked(PyDataMem_SetHandler(handler));
  PyObject* const result = PyObject_CallNoArgs(function.ptr());
  {
    const nb::error_scope pending;
    Py_XDECREF(PyDataMem_SetHandler(previous.ptr()));
  }
  return checked(result);
}

}  // namespace ferrule::python
