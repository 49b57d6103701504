// Tensors as the library sees them, after the C ABI has checked their descriptors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>

#include "core/dtypes.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/pattern.h"
#include "core/small_vector.h"
#include "ferrule/tensor.hpp"

namespace ferrule {
std::ostream& operator<<(std::ostream& out, DType dtype);
std::ostream& operator<<(std::ostream& out, Device device);
}  // namespace ferrule

namespace ferrule::impl {

using Dims = SmallVector<int64_t, FERRULE_MAX_RANK>;

std::ostream& operator<<(std::ostream& out, const Dims& dims);

inline Dims with_last(Dims dims, int64_t extent) {
  dims.push_back(extent);
  return dims;
}

// The order of axes that undoes this one.
inline Dims inverse_of(const Dims& order) {
  Dims inverse = order;
  for (int i = 0; i < order.size(); ++i) inverse[static_cast<int>(order[i])] = i;
  return inverse;
}

// Saturates instead of overflowing.
inline int64_t product(const Dims& dims) {
  int64_t count = 1;
  for (const int64_t extent : dims) count = saturating_multiply(count, extent);
  return count;
}

// The byte offsets of a row-major tensor of this size fit 63 bits.
constexpr int64_t kMostElements = sizeof(void*) == 8 ? INT64_MAX / 8 : INT32_MAX;
constexpr const char* kTooManyElements = sizeof(void*) == 8 ? "2^60" : "2^31";

// Returns the product of the extents that are not zero, saturated.
inline int64_t set_row_major_strides(const Dims& shape, Dims& strides) {
  strides.resize(shape.size());
  int64_t stride = 1;
  for (int axis = shape.size(); axis-- > 0;) {
    strides[axis] = stride;
    stride = saturating_multiply(stride, std::max<int64_t>(shape[axis], 1));
  }
  return stride;
}

inline Dims row_major_strides(const Dims& shape) {
  Dims strides;
  set_row_major_strides(shape, strides);
  return strides;
}

inline bool is_valid_shape(const Dims& shape) {
  Dims strides;
  return std::ranges::all_of(shape, [](int64_t extent) { return extent >= 0; }) &&
         set_row_major_strides(shape, strides) <= kMostElements;
}

// A flag of the View that stands for an optional input that was left out.
constexpr uint32_t kAbsent = 1U << 31;
// Of a plain number that is held as a float32 beside 16-bit floats, and counts as having their
// dtype.
constexpr uint32_t kWideNumber = 1U << 30;

// With a pattern, a sparse tensor whose stored values are the elements, of shape [sets..., nnz].
// Owns nothing.
struct View {
  void* data = nullptr;  // Element (0, 0, ...).
  DType dtype = DType::kFloat32;
  Device device;
  uint32_t flags = 0;  // FERRULE_READ_ONLY, FERRULE_SCALAR, kAbsent and kWideNumber.
  // Of a recorded value, the number of its buffer in the recording; otherwise 0. `data` then points
  // nowhere, and only says where in that buffer the view starts.
  uint32_t symbol = 0;
  const Pattern* pattern = nullptr;
  Dims shape;
  Dims strides;  // In elements.

  static View row_major(const void* data, DType dtype, const Dims& shape) {
    return {const_cast<void*>(data), dtype, {}, 0, 0, nullptr, shape, row_major_strides(shape)};
  }

  static View absent() { return {nullptr, DType::kFloat32, {}, kAbsent, 0, nullptr, {}, {}}; }

  bool is_absent() const { return (flags & kAbsent) != 0; }
  bool is_recorded() const { return symbol != 0; }
  int rank() const { return shape.size(); }
  int64_t size() const { return product(shape); }
  bool is_sparse() const { return pattern != nullptr; }
  template <class T>
  T* as() const {
    return static_cast<T*>(data);
  }

  // Of a sparse tensor: the leading axes of its values, along which the pattern stays the same.
  Dims sets() const { return {shape.begin(), shape.end() - 1}; }
  // Of a sparse tensor: its sets, a stack's items, and the rows and columns.
  Dims logical_shape() const;
  // Whether the elements lie one after the other in row-major order.
  bool is_contiguous() const {
    int64_t stride = 1;
    for (int axis = rank(); axis-- > 0; stride *= shape[axis]) {
      if (shape[axis] != 1 && strides[axis] != stride) return size() == 0;
    }
    return true;
  }
  // Whether they do so in some order of the axes.
  bool has_no_gaps() const;
  // Where the element with this row-major number lies, in elements from `data`.
  int64_t offset_of(int64_t element) const {
    int64_t offset = 0;
    for (int axis = rank() - 1; axis > 0; element /= shape[axis--]) {
      offset += element % shape[axis] * strides[axis];
    }
    return rank() == 0 ? 0 : offset + element * strides[0];
  }
  template <class T>
  T& at(int64_t element) const {
    return as<T>()[offset_of(element)];
  }

  View values() const { return with_pattern(nullptr); }
  View with_pattern(const Pattern* other) const;
  // The last two axes swapped.
  View transposed() const;
  // Its axis i is axis order[i] of this one.
  View permuted(const Dims& order) const;
  View with_new_axis(int axis) const;
  View without_axis(int axis) const;    // Its first slice.
  View axes(int begin, int end) const;  // Just these, at the first slice of the others.
  // `count` slices along an axis, from `first`.
  View slice(int axis, int64_t first, int64_t count) const;
  // With just one slice along each axis whose stride is zero.
  View distinct() const;
  // The same elements in the same row-major order, on as few axes as the strides allow.
  View merged() const;
  // The same elements in row-major order with another shape of that size, if some strides give
  // that.
  std::optional<View> reshaped(const Dims& target) const;
  // Requires that the shape broadcasts to `target`.
  View broadcast_to(const Dims& target) const;
};

// A view that keeps its pattern alive, and its memory too unless that is borrowed.
struct Array : View {
  Array() = default;
  explicit Array(const View& borrowed) : View(borrowed), pattern_owner(borrowed.pattern) {}

  // Uninitialised and row-major.
  static Array dense(DType dtype, const Dims& shape, Device device = {});
  // With the dtype, shape, pattern and device of the model.
  static Array like(const View& model);

  void set_pattern(const Pattern* other) {
    pattern = other;
    pattern_owner = PatternRef(other);
  }

  // Gives memory to a described array whose strides leave no gaps.
  void allocate();

  Buffer<std::byte> memory;
  PatternRef pattern_owner;
};

// The element of an int32 or int64 view that has this row-major number.
inline int64_t index_at(const View& view, int64_t element) {
  return view.dtype == DType::kInt64 ? view.at<int64_t>(element) : view.at<int32_t>(element);
}

}  // namespace ferrule::impl
