// Calling the library from Python: its statuses become exceptions, and it runs without the GIL.
#pragma once

#include <nanobind/nanobind.h>

#include "ferrule/ferrule.h"

namespace ferrule::python {

namespace nb = nanobind;

// Raises the exception that stands for the status, with the library's message.
[[noreturn]] void raise_status(ferrule_status status);

inline void check(ferrule_status status) {
  if (status != FERRULE_OK) raise_status(status);
}

// Takes over the new reference that a function of Python's returned, or raises its error.
inline nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

// The text of a str, valid while it lives. A NUL, at which C would stop reading, is refused.
const char* c_string(nb::handle text);

// While the interpreter exits, Python before 3.14 ends a daemon thread that asks for the GIL by
// unwinding its stack, which would abort the process in our callers. The thread waits here instead.
struct ExitBarrier {
  ~ExitBarrier();
  bool is_passed = false;
};

void take_gil(PyThreadState* state);

// For the library's calls back into Python, on any thread. `function` throws nothing.
template <class Function>
void with_gil(const Function& function) {
  ExitBarrier barrier;
  const PyGILState_STATE state = PyGILState_Ensure();
  function();
  PyGILState_Release(state);
  barrier.is_passed = true;
}

// The result of function(), or null with what it has thrown raised in Python.
template <class Function>
PyObject* raising(const Function& function) {
  try {
    return function();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

// `function` returns a status and touches no Python object.
template <class Function>
void call_without_gil(const Function& function) {
  PyThreadState* state = PyEval_SaveThread();
  const ferrule_status status = function();
  take_gil(state);
  check(status);
}

// A member of one of the package's Python modules, which import this one and so are found late.
class Imported {
 public:
  constexpr Imported(const char* module_name, const char* member) noexcept
      : module_name_(module_name), member_(member) {}

  nb::handle get() {
    if (object_ == nullptr) {
      object_ = nb::getattr(nb::module_::import_(module_name_), member_).release().ptr();
    }
    return object_;
  }

 private:
  const char* module_name_;
  const char* member_;
  PyObject* object_ = nullptr;
};

}  // namespace ferrule::python
