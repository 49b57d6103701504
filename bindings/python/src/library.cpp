#include "library.h"

#include <chrono>
#include <cstring>
#include <thread>

namespace ferrule::python {
namespace {

constinit Imported exceptions("ferrule._errors", "BY_STATUS");

}  // namespace

void raise_status(ferrule_status status) {
  if (PyErr_Occurred() != nullptr) throw nb::python_error();  // That of a signal's handler.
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

// While the interpreter exits, Python before 3.14 ends a daemon thread that asks for the GIL by
// unwinding its stack, which would abort the process in our callers. The thread waits here instead.
void take_gil(PyThreadState* state) {
  struct Barrier {
    ~Barrier() {
      if (passed) return;
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
    bool passed = false;
  } barrier;
  PyEval_RestoreThread(state);
  barrier.passed = true;
}

}  // namespace ferrule::python
