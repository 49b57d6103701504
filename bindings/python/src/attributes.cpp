#include "attributes.h"

#include <algorithm>
#include <cstdio>
#include <string_view>

namespace ferrule::python {
namespace {

constinit Imported numpy_dtype("numpy", "dtype");

int64_t to_integer(nb::handle value) {
  const int64_t integer = PyLong_AsLongLong(value.ptr());
  if (integer == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return integer;
}

double to_real(nb::handle value) {
  const double real = PyFloat_AsDouble(value.ptr());
  if (real == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return real;
}

template <class T>
int32_t to_list(nb::handle value, T (*convert)(nb::handle), T* items) {
  const Py_ssize_t count = PySequence_Size(value.ptr());
  if (count < 0) throw nb::python_error();
  for (Py_ssize_t i = 0; i < std::min<Py_ssize_t>(count, FERRULE_MAX_RANK); ++i) {
    items[i] = convert(checked(PySequence_GetItem(value.ptr(), i)));
  }
  return static_cast<int32_t>(std::min<Py_ssize_t>(count, INT32_MAX));
}

ferrule_attribute convert(int32_t kind, nb::handle value, AttributeItems& items) {
  switch (kind) {
    case FERRULE_KIND_INT:
      return {kind, 0, {.integer = to_integer(value)}};
    case FERRULE_KIND_FLOAT:
      return {kind, 0, {.real = to_real(value)}};
    case FERRULE_KIND_BOOL:  // As a number, which takes numpy.bool and refuses the string "False".
      return {kind, 0, {.integer = to_real(value) != 0 ? 1 : 0}};
    case FERRULE_KIND_INTS:
      return {kind, to_list(value, to_integer, items.ints), {.ints = items.ints}};
    case FERRULE_KIND_FLOATS:
      return {kind, to_list(value, to_real, items.floats), {.floats = items.floats}};
    default:
      return {kind, 0, {.choice = c_string(value)}};
  }
}

}  // namespace

ferrule_attribute to_attribute(const ferrule_op_info& op, const ferrule_argument_info& argument,
                               nb::handle value, AttributeItems& items) {
  if (value.is_none()) return {};
  try {
    if (std::string_view(argument.name) == "dtype" && argument.kind == FERRULE_KIND_CHOICE) {
      const nb::str name(numpy_dtype.get()(value));
      std::snprintf(items.dtype_name, sizeof items.dtype_name, "%s", name.c_str());
      return {FERRULE_KIND_CHOICE, 0, {.choice = items.dtype_name}};
    }
    return convert(argument.kind, value, items);
  } catch (const nb::python_error& error) {
    const bool too_large = error.matches(PyExc_OverflowError);
    const bool wrong_type = error.matches(PyExc_TypeError);
    if (!too_large && !wrong_type && !error.matches(PyExc_ValueError)) throw;
    PyErr_Format(wrong_type ? PyExc_TypeError : PyExc_ValueError,
                 "%s: argument '%s': got %.80R, expected %s%s", op.name, argument.name, value.ptr(),
                 argument.type, too_large ? " within 64 signed bits" : "");
  }
  throw nb::python_error();
}

}  // namespace ferrule::python
