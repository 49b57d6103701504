#include "attributes.h"

#include <algorithm>
#include <string_view>

#include "functions.h"
#include "tensors.h"

namespace ferrule::python {
namespace {

constinit Imported find_dtype("ferrule._dtypes", "attribute_dtype");

int64_t to_integer(nb::handle value) {
  const int64_t integer = PyLong_AsLongLong(value.ptr());
  if (integer == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return integer;
}

// Null unless it is a recorded value.
const ferrule_tensor* recorded_tensor(nb::handle value) {
  const DeviceView* view = PyLong_CheckExact(value.ptr()) || PyFloat_CheckExact(value.ptr())
                               ? nullptr
                               : device_view(value);
  return view != nullptr && is_recorded(view->tensor) ? &view->tensor : nullptr;
}

double to_real(nb::handle value) {
  if (const ferrule_tensor* number = recorded_tensor(value)) return to_real(fix(*number));
  const double real = PyFloat_AsDouble(value.ptr());
  if (real == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return real;
}

// A bool or an integer stays one.
ferrule_attribute to_number(nb::handle value) {
  const nb::object plain = nb::hasattr(value, "item") ? value.attr("item")() : nb::borrow(value);
  if (!PyLong_Check(plain.ptr())) return {FERRULE_KIND_FLOAT, 0, {.real = to_real(plain)}};
  return {PyBool_Check(plain.ptr()) ? FERRULE_KIND_BOOL : FERRULE_KIND_INT,
          0,
          {.integer = to_integer(plain)}};
}

// The length of a sequence, or -1 for anything else, such as a number or an array of rank 0.
Py_ssize_t length_of(nb::handle value) {
  if (PyLong_CheckExact(value.ptr()) || PySequence_Check(value.ptr()) == 0) return -1;
  const Py_ssize_t length = PySequence_Size(value.ptr());
  if (length < 0) PyErr_Clear();
  return length;
}

nb::object item_at(nb::handle sequence, Py_ssize_t i) {
  return checked(PySequence_GetItem(sequence.ptr(), i));
}

[[noreturn]] void refuse(PyObject* exception) {
  PyErr_SetNone(exception);  // to_attribute words it.
  throw nb::python_error();
}

int32_t as_count(Py_ssize_t count) {
  return static_cast<int32_t>(std::min<Py_ssize_t>(count, INT32_MAX));
}

template <class T>
int32_t to_list(nb::handle value, Py_ssize_t count, T (*convert)(nb::handle), T* items) {
  if (count < 0) refuse(PyExc_TypeError);
  for (Py_ssize_t i = 0; i < std::min<Py_ssize_t>(count, kMostNumbers); ++i) {
    items[i] = convert(item_at(value, i));
  }
  return as_count(count);
}

// As for numpy.pad. A flat list of more than two numbers is refused, since PyTorch reads such a
// list from the last axis.
int32_t to_pairs(nb::handle value, Py_ssize_t count, int64_t* items) {
  if (count == 0 || length_of(item_at(value, 0)) < 0) {
    if (count > 2) refuse(PyExc_ValueError);
    return to_list(value, count, to_integer, items);
  }
  for (Py_ssize_t i = 0; i < std::min<Py_ssize_t>(count, kMostNumbers / 2); ++i) {
    const nb::object pair = item_at(value, i);
    const Py_ssize_t length = length_of(pair);
    if (length != 1 && length != 2) refuse(PyExc_ValueError);
    items[2 * i] = to_integer(item_at(pair, 0));
    items[2 * i + 1] = to_integer(item_at(pair, length - 1));
  }
  return 2 * std::min(as_count(count), INT32_MAX / 2);
}

bool takes_pairs(const ferrule_argument_info& argument) {
  return std::string_view(argument.type).find("pairs") != std::string_view::npos;
}

bool takes_words(const ferrule_argument_info& argument) {
  return std::string_view(argument.type).find('|') != std::string_view::npos;
}

ferrule_attribute convert(const ferrule_argument_info& argument, nb::handle value,
                          AttributeItems& items) {
  const int32_t kind = argument.kind;
  if (kind == FERRULE_KIND_INT || kind == FERRULE_KIND_FLOAT) {
    if (const ferrule_tensor* number = recorded_tensor(value))
      return {FERRULE_KIND_TENSOR, 0, {.tensor = number}};
  }
  switch (kind) {
    case FERRULE_KIND_INT:
      return {kind, 0, {.integer = to_integer(value)}};
    case FERRULE_KIND_FLOAT:
      if (!PyFloat_CheckExact(value.ptr()) && std::string_view(argument.type) == "number")
        return to_number(value);
      return {kind, 0, {.real = to_real(value)}};
    case FERRULE_KIND_BOOL:  // As a number, which takes numpy.bool and refuses the string "False".
      return {kind, 0, {.integer = value.ptr() != Py_False && to_real(value) != 0 ? 1 : 0}};
    case FERRULE_KIND_INTS: {
      if (PyUnicode_Check(value.ptr()) &&
          (takes_words(argument) || std::string_view(argument.type) == "device"))
        return {FERRULE_KIND_CHOICE, 0, {.choice = c_string(value)}};
      const Py_ssize_t length = length_of(value);
      if (length < 0) return {FERRULE_KIND_INT, 0, {.integer = to_integer(value)}};
      const int32_t count = takes_pairs(argument) ? to_pairs(value, length, items.ints)
                                                  : to_list(value, length, to_integer, items.ints);
      return {kind, count, {.ints = items.ints}};
    }
    case FERRULE_KIND_FLOATS:
      if (length_of(value) < 0) {
        items.floats[0] = to_real(value);
        return {kind, 1, {.floats = items.floats}};
      }
      return {
          kind, to_list(value, length_of(value), to_real, items.floats), {.floats = items.floats}};
    default:
      return {kind, 0, {.choice = c_string(value)}};
  }
}

}  // namespace

ferrule_attribute to_attribute(const ferrule_op_info& op, const ferrule_argument_info& argument,
                               nb::handle value, AttributeItems& items) {
  if (value.is_none()) return {FERRULE_KIND_NONE, 0, {}};
  if (argument.kind == FERRULE_KIND_CHOICE && std::string_view(argument.name) == "dtype") {
    int32_t code = dtype_code(value);
    if (code == FERRULE_NO_DTYPE) code = dtype_code(find_dtype.get()(value, op.name));
    return {FERRULE_KIND_CHOICE, 0, {.choice = dtype_name(code)}};
  }
  try {
    return convert(argument, value, items);
  } catch (const nb::python_error& error) {
    const bool too_large = error.matches(PyExc_OverflowError);
    const bool wrong_type = error.matches(PyExc_TypeError);
    const char* expected =
        takes_pairs(argument) ? "an int, a pair of ints, or a pair for each axis" : argument.type;
    if (!too_large && !wrong_type && !error.matches(PyExc_ValueError)) throw;
    PyErr_Format(wrong_type ? PyExc_TypeError : PyExc_ValueError,
                 "%s: argument '%s': got %.80R, expected %s%s", op.name, argument.name, value.ptr(),
                 expected, too_large ? " within 64 signed bits" : "");
  }
  throw nb::python_error();
}

}  // namespace ferrule::python
