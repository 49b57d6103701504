// Arrays are read through NumPy's C API, whose accessors cost a few nanoseconds where the buffer
// and DLPack protocols cost hundreds.
#include "tensors.h"

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <string_view>

#include "framework.h"
#include "functions.h"

namespace ferrule::python {
namespace {

constinit Imported csr_class("ferrule._csr", "CSR");
constinit Imported find_bfloat16("ferrule._dtypes", "bfloat16");
// Of the capsule that owns a result's memory.
constexpr const char* kResultName = "ferrule.result";
// The names of CSR's slots.
PyObject* data_slot = nullptr;
PyObject* pattern_slot = nullptr;

PyTypeObject* csr_type() { return reinterpret_cast<PyTypeObject*>(csr_class.get().ptr()); }

PyArrayObject* as_array(nb::handle array) { return reinterpret_cast<PyArrayObject*>(array.ptr()); }

// Found at first use, since that may import ml_dtypes.
PyArray_Descr* bfloat16() {
  static PyObject* dtype = nullptr;
  if (dtype == nullptr) dtype = find_bfloat16.get()().release().ptr();
  return reinterpret_cast<PyArray_Descr*>(dtype);
}

bool is_bfloat16(PyArray_Descr* dtype) {
  const bool could_be = dtype->type_num == NPY_VOID || PyTypeNum_ISUSERDEF(dtype->type_num);
  return could_be && PyDataType_ELSIZE(dtype) == 2 && PyArray_EquivTypes(dtype, bfloat16()) != 0;
}

int32_t from_numpy(PyArray_Descr* dtype) {
  if (!PyArray_ISNBO(dtype->byteorder)) return FERRULE_NO_DTYPE;
  switch (dtype->type_num) {
    case NPY_FLOAT:
      return FERRULE_FLOAT32;
    case NPY_DOUBLE:
      return FERRULE_FLOAT64;
    case NPY_INT:
    case NPY_LONG:
    case NPY_LONGLONG:
      return PyDataType_ELSIZE(dtype) == 4 ? FERRULE_INT32 : FERRULE_INT64;
    case NPY_UBYTE:
      return FERRULE_UINT8;
    case NPY_BOOL:
      return FERRULE_BOOL;
    case NPY_HALF:
      return FERRULE_FLOAT16;
    default:
      return is_bfloat16(dtype) ? FERRULE_BFLOAT16 : FERRULE_NO_DTYPE;
  }
}

struct KnownDType {
  int32_t code;
  int numpy_type;
  const char* name;
};

constexpr KnownDType kDTypes[] = {
    {FERRULE_FLOAT32, NPY_FLOAT32, "float32"}, {FERRULE_FLOAT64, NPY_FLOAT64, "float64"},
    {FERRULE_INT64, NPY_INT64, "int64"},       {FERRULE_INT32, NPY_INT32, "int32"},
    {FERRULE_BOOL, NPY_BOOL, "bool"},          {FERRULE_UINT8, NPY_UINT8, "uint8"},
    {FERRULE_FLOAT16, NPY_FLOAT16, "float16"}, {FERRULE_BFLOAT16, NPY_NOTYPE, "bfloat16"}};

const KnownDType& known_dtype(int32_t code) {
  for (const KnownDType& dtype : kDTypes) {
    if (dtype.code == code) return dtype;
  }
  throw std::logic_error("the library returned a dtype that this binding does not know");
}

// A new reference.
PyArray_Descr* to_numpy(int32_t code) {
  if (code != FERRULE_BFLOAT16) return PyArray_DescrFromType(known_dtype(code).numpy_type);
  return reinterpret_cast<PyArray_Descr*>(Py_NewRef(reinterpret_cast<PyObject*>(bfloat16())));
}

void describe_scalar(ferrule_tensor& tensor, int32_t dtype, void* data, uint32_t flags) {
  tensor.struct_size = sizeof tensor;
  tensor.flags = flags;
  tensor.data = data;
  tensor.buffer_bytes = item_bytes(dtype);
  tensor.offset = 0;
  tensor.pattern = nullptr;
  tensor.dtype = dtype;
  tensor.device_type = FERRULE_CPU;
  tensor.device_id = 0;
  tensor.rank = 0;
}

// NumPy checks the bounds of every view but those of as_strided, which it marks by a DummyArray
// among the bases. For such a view, this is the array that holds the whole allocation, if that is
// known.
PyArrayObject* owner_of_unchecked_view(PyArrayObject* array) {
  bool is_unchecked = false;
  while (PyObject* base = PyArray_BASE(array)) {
    if (!PyArray_Check(base) && !PyCapsule_CheckExact(base) &&
        PyUnicode_CompareWithASCIIString(checked(PyType_GetName(Py_TYPE(base))).ptr(),
                                         "DummyArray") == 0) {
      is_unchecked = true;
      base = nb::getattr(base, "base", nb::none()).ptr();  // The DummyArray keeps it alive.
    }
    if (!PyArray_Check(base)) {
      const bool is_our_result = PyCapsule_IsValid(base, kResultName) != 0;
      return is_unchecked && is_our_result ? array : nullptr;
    }
    array = as_array(base);
  }
  return is_unchecked && PyArray_CHKFLAGS(array, NPY_ARRAY_OWNDATA) ? array : nullptr;
}

// The buffer is the span of the array's elements, unless that needs checking.
bool describe_array(PyArrayObject* array, ferrule_tensor& tensor) {
  const int32_t dtype = from_numpy(PyArray_DESCR(array));
  if (dtype == FERRULE_NO_DTYPE) return false;
  char* first = PyArray_BYTES(array);
  describe_scalar(tensor, dtype, first, PyArray_ISWRITEABLE(array) ? 0 : FERRULE_READ_ONLY);
  tensor.rank = PyArray_NDIM(array);  // The library refuses too high a rank before it reads on.
  const auto bytes = static_cast<uint64_t>(item_bytes(dtype));
  const auto shift = static_cast<unsigned>(std::countr_zero(bytes));
  uint64_t address_bits = reinterpret_cast<uintptr_t>(first);
  uint64_t bytes_below = 0;  // Unsigned, since as_strided can make a span that overflows.
  uint64_t bytes_above = 0;
  bool empty = false;
  for (int axis = 0; axis < std::min(tensor.rank, FERRULE_MAX_RANK); ++axis) {
    const int64_t extent = PyArray_DIM(array, axis);
    const int64_t stride = extent > 1 ? PyArray_STRIDE(array, axis) : 0;
    const uint64_t reach = static_cast<uint64_t>(extent - 1) * static_cast<uint64_t>(stride);
    if (stride < 0) bytes_below -= reach;
    if (stride > 0) bytes_above += reach;
    address_bits |= static_cast<uint64_t>(stride);
    empty |= extent == 0;
    tensor.shape[axis] = extent;
    tensor.strides[axis] = stride >> shift;  // NOLINT(bugprone-signed-bitwise): it divides.
  }
  if (empty) {
    tensor.buffer_bytes = 0;
    return true;
  }
  tensor.data = first - bytes_below;
  tensor.offset = static_cast<int64_t>(bytes_below >> shift);
  tensor.buffer_bytes = static_cast<int64_t>(bytes_below + bytes_above + bytes);
  if (PyArrayObject* owner = owner_of_unchecked_view(array)) {
    const int64_t lead = first - PyArray_BYTES(owner);
    tensor.offset = lead / item_bytes(dtype);
    tensor.data = first - tensor.offset * item_bytes(dtype);
    tensor.buffer_bytes = PyArray_NBYTES(owner) - lead % item_bytes(dtype);
  }
  return (address_bits & (bytes - 1)) == 0;
}

// Null strides mean row-major.
nb::object make_array(int32_t dtype, int rank, const npy_intp* shape, const npy_intp* strides,
                      void* first, bool writable, nb::object owner) {
  nb::object array = checked(PyArray_NewFromDescr(&PyArray_Type, to_numpy(dtype), rank, shape,
                                                  strides, first, NPY_ARRAY_WRITEABLE, nullptr));
  if (!writable) PyArray_CLEARFLAGS(as_array(array), NPY_ARRAY_WRITEABLE);
  if (PyArray_SetBaseObject(as_array(array), owner.release().ptr()) != 0) throw nb::python_error();
  return array;
}

}  // namespace

void initialize_tensors() {
  if (PyArray_ImportNumPyAPI() != 0) throw nb::python_error();
  data_slot = checked(PyUnicode_InternFromString("_data")).release().ptr();
  pattern_slot = checked(PyUnicode_InternFromString("_pattern")).release().ptr();
}

int32_t dtype_code(nb::handle dtype) {
  if (!PyArray_DescrCheck(dtype.ptr())) return FERRULE_NO_DTYPE;
  return from_numpy(reinterpret_cast<PyArray_Descr*>(dtype.ptr()));
}

const char* dtype_name(int32_t code) { return known_dtype(code).name; }

nb::object numpy_dtype(int32_t code) {
  return nb::steal(reinterpret_cast<PyObject*>(to_numpy(code)));
}

nb::tuple tuple_of(const int64_t* numbers, int32_t count) {
  auto tuple = nb::steal<nb::tuple>(checked(PyTuple_New(count)).release());
  for (int32_t i = 0; i < count; ++i)
    PyTuple_SetItem(tuple.ptr(), i, checked(PyLong_FromLongLong(numbers[i])).release().ptr());
  return tuple;
}

nb::object make_host_array(const ferrule_tensor& tensor, nb::object owner) {
  const int64_t bytes = item_bytes(tensor.dtype);
  std::array<npy_intp, FERRULE_MAX_RANK> shape;
  std::array<npy_intp, FERRULE_MAX_RANK> strides;
  for (size_t axis = 0; axis < static_cast<size_t>(tensor.rank); ++axis) {
    shape[axis] = static_cast<npy_intp>(tensor.shape[axis]);
    strides[axis] = static_cast<npy_intp>(tensor.strides[axis] * bytes);
  }
  return make_array(tensor.dtype, tensor.rank, shape.data(), strides.data(),
                    static_cast<char*>(tensor.data) + tensor.offset * bytes,
                    (tensor.flags & FERRULE_READ_ONLY) == 0, std::move(owner));
}

bool describe_plain_array(nb::handle array, ferrule_tensor& tensor) {
  return PyArray_CheckExact(array.ptr()) && describe_array(as_array(array), tensor);
}

bool is_direct(nb::handle array) {
  ferrule_tensor tensor;
  return describe_plain_array(array, tensor) || device_view(array) != nullptr;
}

std::pair<nb::handle, bool> root_of(nb::handle array) {
  if (const DeviceView* view = device_view(array)) return root_of(view->owner);
  if (!PyArray_Check(array.ptr())) return {array, PyCapsule_IsValid(array.ptr(), kResultName) != 0};
  PyObject* const base = PyArray_BASE(as_array(array));
  if (base == nullptr || PyArray_CHKFLAGS(as_array(array), NPY_ARRAY_OWNDATA))
    return {array, PyArray_CHKFLAGS(as_array(array), NPY_ARRAY_OWNDATA)};
  return root_of(base);
}

Pattern::Pattern(ferrule_pattern* handle) : handle_(handle) {
  info_.struct_size = sizeof info_;
  check(ferrule_pattern_describe(handle, &info_));
  ferrule_pattern_retain(handle);
}

nb::object Pattern::index_array(const void* indices, int64_t count, nb::handle owner) const {
  const auto extent = static_cast<npy_intp>(count);
  return make_array(info_.index_dtype, 1, &extent, nullptr, const_cast<void*>(indices), false,
                    nb::borrow(owner));
}

bool Operand::try_array(nb::handle value) {
  if (PyArray_CheckExact(value.ptr())) {
    if (!describe_array(as_array(value), tensor_)) return false;
  } else {
    device_view_ = python::device_view(value);
    if (device_view_ == nullptr) return false;
    tensor_ = device_view_->tensor;
  }
  array_ = nb::borrow(value);
  keep_if_recording(tensor_, value);
  return true;
}

bool Operand::try_tensor(nb::handle value) {
  if (try_array(value)) return true;
  if (!PyObject_TypeCheck(value.ptr(), csr_type())) return false;
  if (!try_array(checked(PyObject_GetAttr(value.ptr(), data_slot)))) return false;
  pattern_ = checked(PyObject_GetAttr(value.ptr(), pattern_slot));
  tensor_.pattern = nb::cast<const Pattern&>(pattern_).handle();
  return true;
}

bool Operand::try_number(nb::handle value) {
  constexpr uint32_t kFlags = FERRULE_SCALAR | FERRULE_READ_ONLY;
  if (PyFloat_CheckExact(value.ptr())) {
    number_.real = PyFloat_AsDouble(value.ptr());
    describe_scalar(tensor_, FERRULE_FLOAT64, &number_, kFlags);
    return true;
  }
  if (!PyLong_CheckExact(value.ptr())) return false;
  int overflow = 0;
  number_.integer = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  describe_scalar(tensor_, FERRULE_INT64, &number_, kFlags);
  return overflow == 0;
}

bool Operand::try_framework_tensor(nb::handle value) {
  if (!describe_framework_tensor(value, tensor_)) return false;
  array_ = nb::borrow(value);
  return true;
}

void Operand::describe(nb::handle value) {
  if (try_tensor(value) || try_number(value)) return;
  throw nb::type_error("got an object that the library cannot read, expected an array or a CSR");
}

Result::Result() {
  tensor_.struct_size = sizeof tensor_;
  tensor_.flags = 0;
  tensor_.pattern = nullptr;
  tensor_.dtype = FERRULE_NO_DTYPE;
}

Result::~Result() {
  if ((tensor_.flags & FERRULE_ALLOCATED) != 0) ferrule_free(tensor_.data);
  if (tensor_.pattern != nullptr) ferrule_pattern_release(tensor_.pattern);
}

nb::object Result::take_owner(std::span<const Operand> inputs) {
  if ((tensor_.flags & FERRULE_ALLOCATED) != 0) {
    nb::object owner = checked(PyCapsule_New(tensor_.data, kResultName, [](PyObject* capsule) {
      ferrule_free(PyCapsule_GetContext(capsule));
    }));
    // Unlike the pointer, the context is read without comparing names.
    PyCapsule_SetContext(owner.ptr(), tensor_.data);
    tensor_.flags &= ~uint32_t{FERRULE_ALLOCATED};
    return owner;
  }
  for (const Operand& input : inputs) {
    if (!input.array().is_valid()) continue;
    const ferrule_tensor& source = *input.tensor();
    if (source.data == tensor_.data && source.buffer_bytes == tensor_.buffer_bytes) {
      return nb::borrow(input.array());
    }
  }
  if (tensor_.buffer_bytes == 0) return nb::none();
  throw std::logic_error("the library returned a view of none of the inputs");
}

nb::object Result::take_values(std::span<const Operand> inputs) {
  if (is_recorded(tensor_)) return make_device_array(tensor_, nb::none(), false);
  nb::object owner = take_owner(inputs);
  if (tensor_.device_type == FERRULE_CPU) return make_host_array(tensor_, std::move(owner));
  const DeviceView* source = device_view(owner);
  if (source != nullptr) adopt(*source);
  return make_device_array(tensor_, std::move(owner), source != nullptr && source->is_borrowed);
}

nb::object Result::to_framework() {
  return tensor_.dtype == FERRULE_NO_DTYPE ? nb::none() : make_framework_tensor(tensor_);
}

nb::object Result::to_python(std::span<const Operand> inputs) {
  if (tensor_.dtype == FERRULE_NO_DTYPE) return nb::none();
  nb::object array = take_values(inputs);
  if (tensor_.pattern == nullptr) return array;
  nb::object matrix = checked(PyType_GenericAlloc(csr_type(), 0));
  nb::setattr(matrix, data_slot, array);
  const auto source = std::ranges::find_if(inputs, [&](const Operand& input) {
    return input.pattern().is_valid() && input.tensor()->pattern == tensor_.pattern;
  });
  nb::setattr(
      matrix, pattern_slot,
      source != inputs.end() ? nb::borrow(source->pattern()) : nb::cast(Pattern(tensor_.pattern)));
  return matrix;
}

}  // namespace ferrule::python
