#include "library.h"

#include <chrono>
#include <cstring>
#include <thread>

namespace ferrule::python {
namespace {

constinit Imported exceptions("ferrule._errors", "BY_STATUS");

}  // namespace

void raise_status(ferrule_status status) {
  if (PyErr_Occurred() != nullptr) throw nb::python_error();  // A signal handler's, or a body's.
  // A message may quote bytes of a file or of its name.
  const char* text = ferrule_last_error();
  const nb::object message = checked(
      PyUnicode_DecodeUTF8(text, static_cast<Py_ssize_t>(std::strlen(text)), "backslashreplace"));
  PyErr_SetObject(nb::object(exceptions.get()[status - 1]).ptr(), message.ptr());
  throw nb::python_error();
}

const char* c_string(nb::handle text) {
  const char* characters = nullptr;
  if (PyArg_Parse(text.ptr(), "s", &characters) == 0) throw nb::python_error();
  return characters;
}

ExitBarrier::~ExitBarrier() {
  while (!is_passed) std::this_thread::sleep_for(std::chrono::hours(1));
}

void take_gil(PyThreadState* state) {
  ExitBarrier barrier;
  PyEval_RestoreThread(state);
  barrier.is_passed = true;
}

}  // namespace ferrule::python
