// Dense and sparse tensors, and their views.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "ferrule/error.hpp"

namespace ferrule {

using Shape = std::vector<int64_t>;

enum class DType : int32_t {
  kInt32 = FERRULE_INT32,
  kInt64 = FERRULE_INT64,
  kUint8 = FERRULE_UINT8,
  kFloat16 = FERRULE_FLOAT16,
  kBFloat16 = FERRULE_BFLOAT16,
  kFloat32 = FERRULE_FLOAT32,
  kFloat64 = FERRULE_FLOAT64,
  kBool = FERRULE_BOOL,
};

// The bits of a 16-bit float; astype converts them.
enum class Float16 : uint16_t {};
enum class BFloat16 : uint16_t {};

constexpr int64_t item_bytes(DType dtype) { return (static_cast<int32_t>(dtype) & 0xff) / 8; }

namespace detail {

struct DTypeTraits {
  DType dtype;
  const char* name;  // NumPy's.
  bool is_floating;
  DType computed_as;  // What arithmetic on it is done in.
  double largest;     // Of its finite values, rounded to a double.
};

// The commonest come first.
inline constexpr DTypeTraits kDTypeTraits[] = {
    {DType::kFloat32, "float32", true, DType::kFloat32, 0x1.fffffep127},
    {DType::kFloat64, "float64", true, DType::kFloat64, 0x1.fffffffffffffp1023},
    {DType::kInt64, "int64", false, DType::kInt64, 0x1p63},
    {DType::kInt32, "int32", false, DType::kInt32, INT32_MAX},
    {DType::kBool, "bool", false, DType::kInt32, 1},
    {DType::kBFloat16, "bfloat16", true, DType::kFloat32, 0x1.fep127},
    {DType::kFloat16, "float16", true, DType::kFloat32, 0x1.ffcp15},
    {DType::kUint8, "uint8", false, DType::kInt32, UINT8_MAX}};
inline constexpr DTypeTraits kUnknownDType = {DType{FERRULE_NO_DTYPE}, "unknown", false,
                                              DType{FERRULE_NO_DTYPE}, 0};

constexpr const DTypeTraits& traits_of(DType dtype) {
  for (const DTypeTraits& traits : kDTypeTraits) {
    if (traits.dtype == dtype) return traits;
  }
  return kUnknownDType;
}

}  // namespace detail

constexpr bool is_floating(DType dtype) { return detail::traits_of(dtype).is_floating; }

// NumPy's name for the dtype.
constexpr const char* dtype_name(DType dtype) { return detail::traits_of(dtype).name; }

template <class T>
constexpr DType dtype_of() {
  using U = std::remove_const_t<T>;
  if constexpr (std::is_same_v<U, bool>) {
    return DType::kBool;
  } else if constexpr (std::is_same_v<U, uint8_t>) {
    return DType::kUint8;
  } else if constexpr (std::is_same_v<U, Float16>) {
    return DType::kFloat16;
  } else if constexpr (std::is_same_v<U, BFloat16>) {
    return DType::kBFloat16;
  } else if constexpr (std::is_floating_point_v<U>) {
    static_assert(sizeof(U) <= 8);
    return sizeof(U) == 4 ? DType::kFloat32 : DType::kFloat64;
  } else {
    static_assert(std::is_integral_v<U> && std::is_signed_v<U> && sizeof(U) >= 4);
    return sizeof(U) == 4 ? DType::kInt32 : DType::kInt64;
  }
}

// Where a tensor's elements are: by default, in the CPU's memory.
struct Device {
  // Opens the device of a name such as "cpu", "cuda", "hip:1" or "opencl".
  static Device named(const std::string& name) {
    Device device;
    detail::check(ferrule_find_device(name.c_str(), &device.type, &device.id));
    return device;
  }

  bool is_host() const { return type == FERRULE_CPU; }
  bool operator==(const Device&) const = default;

  int32_t type = FERRULE_CPU;
  int32_t id = 0;
};

class Tensor;

namespace detail {
// Has the open recording, if there is one, keep the tensor and read it anew in each replay.
inline void keep_if_recording(const Tensor& tensor);
}  // namespace detail

// A shared handle to a view of memory: copying a Tensor never copies elements, and a const Tensor's
// elements can be written. A default-made Tensor is no tensor, and converts to false.
class Tensor {
 public:
  Tensor() = default;

  // The view that `descriptor` describes. `owner`, if any, lives as long as the memory is in use.
  explicit Tensor(const ferrule_tensor& descriptor, std::shared_ptr<const void> owner = nullptr)
      : body_(std::make_shared<Body>(descriptor, std::move(owner))) {}

  static Tensor empty(const Shape& shape, DType dtype);
  static Tensor zeros(const Shape& shape, DType dtype);

  // A copy of `elements`, in row-major order.
  template <class T>
  static Tensor from(const std::vector<T>& elements, const Shape& shape);
  template <class T>
  static Tensor from(const std::vector<T>& elements) {
    return from(elements, {std::ssize(elements)});
  }

  // A view of the caller's memory, read-only if T is const. Strides and offset count elements; no
  // strides means row-major.
  template <class T>
  static Tensor view(std::span<T> buffer, const Shape& shape, const Shape& strides = {},
                     int64_t offset = 0);

  // A plain number, which takes the dtype of the tensor that it meets.
  template <class T>
  static Tensor number(T value);

  // A sparse matrix from CSR arrays. Unsorted columns are sorted and duplicates are added up.
  // `shape` is {rows, cols} or the whole shape of a batch; see ferrule_csr.
  static Tensor csr(const Tensor& values, const Tensor& indices, const Tensor& indptr,
                    const Shape& shape);

  explicit operator bool() const { return body_ != nullptr; }
  const ferrule_tensor& descriptor() const;

  DType dtype() const { return static_cast<DType>(descriptor().dtype); }
  Device device() const {
    return {descriptor().device_type % FERRULE_RECORDED, descriptor().device_id};
  }
  // Whether it stands for a tensor while a function is recorded. It then has no elements.
  bool is_recorded() const { return (descriptor().device_type & FERRULE_RECORDED) != 0; }
  bool is_number() const { return (descriptor().flags & FERRULE_SCALAR) != 0; }
  bool is_sparse() const { return descriptor().pattern != nullptr; }
  int rank() const { return is_sparse() ? static_cast<int>(shape().size()) : descriptor().rank; }
  Shape shape() const;
  int64_t dim(int axis) const { return shape()[to_axis("dim", axis, rank())]; }
  // Of the elements in memory, which for a sparse matrix are its stored values.
  Shape strides() const { return {descriptor().strides, descriptor().strides + descriptor().rank}; }
  int64_t size() const;

  // The first element (of a sparse matrix, its first stored value); see strides() for the others.
  // This and the next two need a tensor on the CPU.
  template <class T>
  T* data() const;
  // A copy of the elements (of a sparse matrix, its stored values) in row-major order.
  template <class T>
  std::vector<T> to_vector() const;
  template <class T>
  T item() const;

  // A sparse matrix's pattern, as read-only views.
  int64_t nnz() const { return pattern_info().nnz; }
  Tensor indptr() const;
  Tensor indices() const;

  // Views of a dense tensor. reshape takes one -1, and fails where it would need a copy. slice
  // takes elements start, start + step, ... before stop; negative positions count from the end.
  Tensor reshape(Shape shape) const;
  Tensor slice(int axis, int64_t start, int64_t stop, int64_t step = 1) const;
  Tensor flip(int axis) const;
  Tensor permute(const std::vector<int>& axes) const;
  Tensor broadcast_to(const Shape& shape) const;

  // Takes over a result that the C ABI described. If it is a view, it shares the memory of the one
  // of `inputs` that has its data.
  static Tensor adopt(const ferrule_tensor& result, std::span<const Tensor> inputs = {});

 private:
  friend class Compiled;
  friend void detail::keep_if_recording(const Tensor& tensor);

  struct Body {
    Body(const ferrule_tensor& view, std::shared_ptr<const void> memory)
        : descriptor(view), owner(std::move(memory)) {
      descriptor.flags &= ~uint32_t{FERRULE_ALLOCATED};
      ferrule_pattern_retain(descriptor.pattern);
    }
    Body(const Body&) = delete;
    Body& operator=(const Body&) = delete;
    ~Body() {
      ferrule_pattern_release(descriptor.pattern);
      ferrule_free(allocation);
    }

    ferrule_tensor descriptor;
    std::shared_ptr<const void> owner;
    void* allocation = nullptr;
  };

  [[noreturn]] static void fail(const char* function, const std::string& message,
                                ferrule_status status = FERRULE_INVALID_ARGUMENT) {
    throw Error(status, function + (": " + message));
  }
  static std::string to_string(const Shape& shape);
  static size_t to_axis(const char* function, int axis, int rank);
  static int64_t element_count(const char* function, const Shape& shape);
  static ferrule_tensor row_major(const char* function, const Shape& shape, DType dtype);
  const ferrule_tensor& dense(const char* function) const;
  ferrule_pattern_info pattern_info() const;
  Tensor index_view(const void* data, int64_t count) const;
  // The handle that keeps the memory alive, so that views of views form no chain.
  std::shared_ptr<const void> memory() const {
    return body_->allocation != nullptr ? body_ : body_->owner;
  }

  std::shared_ptr<Body> body_;
};

}  // namespace ferrule

#include "ferrule/tensor_inl.hpp"
