// Arrays and CSR objects as the library's tensors, and back. No element is ever copied.
#pragma once

#include <span>
#include <utility>

#include "devices.h"
#include "library.h"

namespace ferrule::python {

void initialize_tensors();

// The library's code for a numpy.dtype, or FERRULE_NO_DTYPE.
int32_t dtype_code(nb::handle dtype);
const char* dtype_name(int32_t code);
nb::object numpy_dtype(int32_t code);
inline int64_t item_bytes(int32_t code) { return code % 256 / 8; }
inline bool is_floating(int32_t code) {
  return code / 256 == FERRULE_FLOAT32 / 256 || code == FERRULE_BFLOAT16;
}

nb::tuple tuple_of(const int64_t* numbers, int32_t count);

// An ndarray on the elements of a tensor on the CPU, which keeps `owner` alive.
nb::object make_host_array(const ferrule_tensor& tensor, nb::object owner);

// Whether the library can use the memory of this plain ndarray or DeviceArray as it is.
bool is_direct(nb::handle array);

// False unless it is such an ndarray. No recording hears of it.
bool describe_plain_array(nb::handle array, ferrule_tensor& tensor);

// The object that all views of such an array's memory refer to, and whether that is all that does:
// memory from another library may have other users.
std::pair<nb::handle, bool> root_of(nb::handle array);

// A reference to a sparse pattern.
class Pattern {
 public:
  explicit Pattern(ferrule_pattern* handle);
  Pattern(const Pattern& other) : Pattern(other.handle_) {}
  Pattern& operator=(const Pattern&) = delete;
  ~Pattern() { ferrule_pattern_release(handle_); }

  ferrule_pattern* handle() const { return handle_; }
  const ferrule_pattern_info& info() const { return info_; }

  // A read-only array over `count` of the indices, which keeps `owner` alive.
  nb::object index_array(const void* indices, int64_t count, nb::handle owner) const;

 private:
  ferrule_pattern* handle_;
  ferrule_pattern_info info_;
};

// A Python object described as a tensor. It holds the objects that own the tensor's memory, so the
// description stays good while other threads run.
class Operand {
 public:
  Operand() {}  // NOLINT(modernize-use-equals-default): the large descriptor is set on first use.
  explicit Operand(nb::handle tensor) { describe(tensor); }
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  // These return false for an object that ferrule._convert must see first.
  bool try_array(nb::handle value);
  bool try_tensor(nb::handle value);  // An array or a CSR.
  bool try_number(nb::handle value);
  bool try_framework_tensor(nb::handle value);
  // For an object that ferrule._convert has seen.
  void describe(nb::handle value);

  ferrule_tensor* tensor() { return &tensor_; }
  const ferrule_tensor* tensor() const { return &tensor_; }
  nb::handle array() const { return array_; }
  nb::handle pattern() const { return pattern_; }
  const DeviceView* device_view() const { return device_view_; }

 private:
  nb::object array_;
  nb::object pattern_;
  const DeviceView* device_view_ = nullptr;  // Of `array_`.
  union {
    int64_t integer;
    double real;
  } number_;
  ferrule_tensor tensor_;
};

// An output for the library to describe and allocate.
class Result {
 public:
  Result();
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;
  ~Result();

  ferrule_tensor* tensor() { return &tensor_; }

  // The array or CSR, or None if nothing was described. A view keeps its source, which is among
  // `inputs`, alive, and a result on an input's pattern gets the same Python object for it.
  nb::object to_python(std::span<const Operand> inputs = {});
  // The same as a framework's tensor, for a dense result in memory of its own.
  nb::object to_framework();

 private:
  nb::object take_values(std::span<const Operand> inputs);
  nb::object take_owner(std::span<const Operand> inputs);

  ferrule_tensor tensor_;
};

}  // namespace ferrule::python
