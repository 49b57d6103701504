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

void take_gil(PyThreadState* state);

// `function` returns a status and touches no Python object.
template <class Function>
void call_without_gil(const Function& function) {
  PyThreadState* state = PyEval_SaveThread();
  const ferrule_status status = function();
  take_gil(state);
  check(status);
}

// Makes the contextvars.ContextVar in which ferrule.backend keeps the name that it was given.
nb::handle make_backend_variable();
// Likewise for ferrule.stream and its handle.
nb::handle make_stream_variable();

// The context of a call that starts now.
class CurrentContext {
 public:
  CurrentContext();

  const ferrule_context* get() const {
    return backend_.is_valid() || has_stream() ? &context_ : nullptr;
  }
  bool has_stream() const { return context_.stream != nullptr; }

 private:
  nb::object backend_;
  ferrule_context context_{sizeof context_, 0, nullptr, nullptr, 0, nullptr};
};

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
