// The definitions of Tensor's members.
#pragma once

#include "ferrule/tensor.hpp"

namespace ferrule {

inline std::string Tensor::to_string(const Shape& shape) {
  std::string text;
  for (const int64_t extent : shape) text += (text.empty() ? "" : ", ") + std::to_string(extent);
  return "[" + text + "]";
}

inline size_t Tensor::to_axis(const char* function, int axis, int rank) {
  if (axis < -rank || axis >= rank) {
    fail(function,
         "got axis " + std::to_string(axis) + " of a tensor of rank " + std::to_string(rank));
  }
  return static_cast<size_t>(axis < 0 ? axis + rank : axis);
}

inline int64_t Tensor::element_count(const char* function, const Shape& shape) {
  constexpr int64_t kMaxElements = INT64_MAX / 8;
  if (shape.size() > FERRULE_MAX_RANK) {
    fail(function, "got rank " + std::to_string(shape.size()) + ", expected at most 32");
  }
  int64_t count = 1;
  bool is_empty = false;
  for (const int64_t extent : shape) {
    if (extent < 0 || extent > kMaxElements / count) {
      fail(function,
           "got shape " + to_string(shape) +
               ", expected extents that are not negative and whose product is below 2^60");
    }
    is_empty = is_empty || extent == 0;
    count *= std::max<int64_t>(extent, 1);
  }
  return is_empty ? 0 : count;
}

inline ferrule_tensor Tensor::row_major(const char* function, const Shape& shape, DType dtype) {
  auto view = detail::sized<ferrule_tensor>();
  view.buffer_bytes = element_count(function, shape) * item_bytes(dtype);
  view.dtype = static_cast<int32_t>(dtype);
  view.device_type = FERRULE_CPU;
  view.rank = static_cast<int32_t>(shape.size());
  int64_t stride = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    view.shape[axis] = shape[axis];
    view.strides[axis] = stride;
    stride *= std::max<int64_t>(shape[axis], 1);
  }
  return view;
}

inline Tensor Tensor::adopt(const ferrule_tensor& result, std::span<const Tensor> inputs) {
  const bool allocated = (result.flags & FERRULE_ALLOCATED) != 0;
  std::unique_ptr<void, void (*)(void*)> allocation(allocated ? result.data : nullptr,
                                                    ferrule_free);
  const std::unique_ptr<ferrule_pattern, void (*)(ferrule_pattern*)> reference(
      result.pattern, ferrule_pattern_release);
  Tensor tensor(result);
  tensor.body_->allocation = allocation.release();
  for (const Tensor& input : inputs) {
    if (allocated || tensor.body_->owner) break;
    if (input && input.descriptor().data == result.data) tensor.body_->owner = input.memory();
  }
  return tensor;
}

inline void detail::keep_if_recording(const Tensor& tensor) {
  if (ferrule_is_recording() == 0 || !tensor || tensor.is_recorded() || tensor.is_number()) return;
  using Memory = std::shared_ptr<const void>;
  auto* const memory = new Memory(tensor.memory());
  // The caller's own memory has no owner, and counts as shared.
  const ferrule_owner owner = {
      sizeof owner, memory->get(), memory, [](void* held) { delete static_cast<Memory*>(held); },
      [](void* held) -> int32_t { return static_cast<Memory*>(held)->use_count() != 1 ? 1 : 0; }};
  check(ferrule_keep(&tensor.descriptor(), &owner));
}

inline Tensor Tensor::empty(const Shape& shape, DType dtype) {
  ferrule_tensor view = row_major("empty", shape, dtype);
  detail::check(ferrule_allocate(view.buffer_bytes, &view.data));
  view.flags = FERRULE_ALLOCATED;
  return adopt(view);
}

inline Tensor Tensor::zeros(const Shape& shape, DType dtype) {
  Tensor tensor = empty(shape, dtype);
  std::memset(tensor.descriptor().data, 0, static_cast<size_t>(tensor.descriptor().buffer_bytes));
  return tensor;
}

template <class T>
Tensor Tensor::from(const std::vector<T>& elements, const Shape& shape) {
  if (element_count("from", shape) != std::ssize(elements)) {
    fail("from",
         "got " + std::to_string(elements.size()) + " elements for shape " + to_string(shape));
  }
  Tensor tensor = empty(shape, dtype_of<T>());
  std::copy(elements.begin(), elements.end(), tensor.data<T>());
  return tensor;
}

template <class T>
Tensor Tensor::view(std::span<T> buffer, const Shape& shape, const Shape& strides, int64_t offset) {
  if (ferrule_is_recording() != 0) {
    fail("view",
         "a recorded function's ops run after it has returned, when this memory may be gone; make "
         "the view outside it, or see from");
  }
  ferrule_tensor view = row_major("view", shape, dtype_of<T>());
  if (!strides.empty() && strides.size() != shape.size()) {
    fail("view", "got strides " + to_string(strides) + " for shape " + to_string(shape));
  }
  std::copy(strides.begin(), strides.end(), view.strides);
  view.data = const_cast<std::remove_const_t<T>*>(buffer.data());
  view.buffer_bytes = static_cast<int64_t>(buffer.size_bytes());
  view.offset = offset;
  if (std::is_const_v<T>) view.flags = FERRULE_READ_ONLY;
  detail::check(ferrule_check_tensor(&view));
  return Tensor(view);
}

template <class T>
Tensor Tensor::number(T value) {
  using Wide = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;
  const auto wide = std::make_shared<Wide>(value);
  ferrule_tensor view = row_major("number", {}, dtype_of<Wide>());
  view.data = wide.get();
  view.flags = FERRULE_SCALAR | FERRULE_READ_ONLY;
  return Tensor(view, wide);
}

inline Tensor Tensor::csr(const Tensor& values, const Tensor& indices, const Tensor& indptr,
                          const Shape& shape) {
  auto result = detail::sized<ferrule_tensor>();
  detail::check(ferrule_csr(nullptr, &values.descriptor(), &indices.descriptor(),
                            &indptr.descriptor(), shape.data(), static_cast<int32_t>(shape.size()),
                            &result));
  return adopt(result, {&values, 1});
}

inline const ferrule_tensor& Tensor::descriptor() const {
  if (!body_) fail("Tensor", "this is a default-made Tensor, which holds nothing");
  return body_->descriptor;
}

inline const ferrule_tensor& Tensor::dense(const char* function) const {
  if (is_sparse()) {
    fail(function, "got a sparse matrix, expected a dense tensor", FERRULE_INVALID_DTYPE);
  }
  return descriptor();
}

inline ferrule_pattern_info Tensor::pattern_info() const {
  if (!is_sparse()) {
    fail("Tensor", "got a dense tensor, expected a sparse matrix", FERRULE_INVALID_DTYPE);
  }
  auto info = detail::sized<ferrule_pattern_info>();
  detail::check(ferrule_pattern_describe(descriptor().pattern, &info));
  return info;
}

inline Shape Tensor::shape() const {
  Shape shape(descriptor().shape, descriptor().shape + descriptor().rank);
  if (is_sparse() && !shape.empty()) {
    const ferrule_pattern_info info = pattern_info();
    shape.pop_back();
    if (info.items >= 0) shape.push_back(info.items);
    shape.push_back(info.rows);
    shape.push_back(info.cols);
  }
  return shape;
}

inline int64_t Tensor::size() const {
  return element_count("size", {descriptor().shape, descriptor().shape + descriptor().rank});
}

template <class T>
T* Tensor::data() const {
  if (is_recorded())
    fail("data",
         "a recorded value has no elements, so nothing can branch on it or read it; see where");
  if (!device().is_host()) fail("data", "got a tensor on a device, expected the CPU; see to_host");
  if (dtype() != dtype_of<T>()) {
    fail("data",
         std::string("asked for ") + dtype_name(dtype_of<T>()) + " of a tensor of " +
             dtype_name(dtype()),
         FERRULE_INVALID_DTYPE);
  }
  return static_cast<T*>(descriptor().data) + descriptor().offset;
}

template <class T>
std::vector<T> Tensor::to_vector() const {
  const ferrule_tensor& view = descriptor();
  detail::check(ferrule_check_tensor(&view));
  const T* first = data<T>();
  std::vector<T> elements(static_cast<size_t>(size()));
  for (size_t i = 0; i < elements.size(); ++i) {
    int64_t position = 0;
    auto rest = static_cast<int64_t>(i);
    for (int axis = view.rank; axis-- > 0; rest /= view.shape[axis]) {
      position += rest % view.shape[axis] * view.strides[axis];
    }
    elements[i] = first[position];
  }
  return elements;
}

template <class T>
T Tensor::item() const {
  if (size() != 1) fail("item", "got shape " + to_string(shape()) + ", expected one element");
  return *data<T>();
}

inline Tensor Tensor::index_view(const void* data, int64_t count) const {
  ferrule_tensor view =
      row_major("Tensor", {count}, static_cast<DType>(pattern_info().index_dtype));
  view.data = const_cast<void*>(data);
  view.flags = FERRULE_READ_ONLY;
  ferrule_pattern_retain(descriptor().pattern);
  return Tensor(view,
                std::shared_ptr<ferrule_pattern>(descriptor().pattern, ferrule_pattern_release));
}

inline Tensor Tensor::indptr() const {
  const ferrule_pattern_info info = pattern_info();
  return index_view(info.indptr, (info.items < 0 ? 1 : info.items) * info.rows + 1);
}

inline Tensor Tensor::indices() const { return index_view(pattern_info().indices, nnz()); }

inline Tensor Tensor::reshape(Shape shape) const {
  const ferrule_tensor& old = dense("reshape");
  const std::string wanted = to_string(shape);
  if (const auto unknown = std::find(shape.begin(), shape.end(), -1); unknown != shape.end()) {
    *unknown = 1;
    *unknown = size() / std::max<int64_t>(element_count("reshape", shape), 1);
  }
  if (element_count("reshape", shape) != size()) {
    fail("reshape", "cannot give shape " + wanted + " to a tensor of " + to_string(this->shape()));
  }
  ferrule_tensor view = row_major("reshape", shape, dtype());
  view.data = old.data;
  view.buffer_bytes = old.buffer_bytes;
  view.offset = old.offset;
  view.flags = old.flags & FERRULE_READ_ONLY;
  view.device_type = old.device_type;
  view.device_id = old.device_id;
  // From the last axis, each new axis is cut from a run of evenly spaced elements, which takes in
  // old axes for as long as they continue it.
  int64_t run = 1;
  int64_t stride = 1;
  int source = old.rank;
  for (int axis = size() == 0 ? 0 : view.rank; axis-- > 0;) {
    while (run % view.shape[axis] != 0) {
      if (old.shape[--source] == 1) continue;
      if (run == 1) stride = old.strides[source];
      if (old.strides[source] != stride * run) {
        fail("reshape", "shape " + wanted + " is no view of strides " + to_string(strides()) +
                            "; copy it in the order \"C\" first");
      }
      run *= old.shape[source];
    }
    view.strides[axis] = stride;
    stride *= view.shape[axis];
    run /= view.shape[axis];
  }
  return Tensor(view, memory());
}

inline Tensor Tensor::slice(int axis, int64_t start, int64_t stop, int64_t step) const {
  ferrule_tensor view = dense("slice");
  const size_t a = to_axis("slice", axis, view.rank);
  if (step < 1)
    fail("slice", "got step " + std::to_string(step) + ", expected 1 or more; see flip");
  const auto position = [&](int64_t i) {
    return std::clamp<int64_t>(i < 0 ? i + view.shape[a] : i, 0, view.shape[a]);
  };
  const int64_t first = position(start);
  const int64_t last = position(stop) - 1;
  view.shape[a] = last < first ? 0 : (last - first) / step + 1;
  if (view.shape[a] > 0) view.offset += first * view.strides[a];
  if (view.shape[a] > 1) view.strides[a] *= step;
  return Tensor(view, memory());
}

inline Tensor Tensor::flip(int axis) const {
  ferrule_tensor view = dense("flip");
  const size_t a = to_axis("flip", axis, view.rank);
  if (view.shape[a] > 1) {
    view.offset += (view.shape[a] - 1) * view.strides[a];
    view.strides[a] = -view.strides[a];
  }
  return Tensor(view, memory());
}

inline Tensor Tensor::permute(const std::vector<int>& axes) const {
  const ferrule_tensor& old = dense("permute");
  ferrule_tensor view = old;
  uint64_t seen = 0;
  for (size_t i = 0; std::ssize(axes) == old.rank && i < axes.size(); ++i) {
    const size_t a = to_axis("permute", axes[i], old.rank);
    seen |= uint64_t{1} << a;
    view.shape[i] = old.shape[a];
    view.strides[i] = old.strides[a];
  }
  if (std::ssize(axes) != old.rank || seen != (uint64_t{1} << old.rank) - 1) {
    fail("permute", "got axes " + to_string({axes.begin(), axes.end()}) +
                        ", expected each axis of " + to_string(shape()) + " once");
  }
  return Tensor(view, memory());
}

inline Tensor Tensor::broadcast_to(const Shape& shape) const {
  const ferrule_tensor& old = dense("broadcast_to");
  element_count("broadcast_to", shape);
  ferrule_tensor view = old;
  view.rank = static_cast<int32_t>(shape.size());
  view.flags = FERRULE_READ_ONLY;
  bool fits = view.rank >= old.rank;
  for (int axis = 0; fits && axis < view.rank; ++axis) {
    const int source = axis - (view.rank - old.rank);
    const bool repeats = source < 0 || old.shape[source] == 1;
    view.shape[axis] = shape[static_cast<size_t>(axis)];
    view.strides[axis] = repeats ? 0 : old.strides[source];
    fits = repeats || old.shape[source] == view.shape[axis];
  }
  if (!fits) {
    fail("broadcast_to",
         "cannot broadcast " + to_string(this->shape()) + " to " + to_string(shape));
  }
  return Tensor(view, memory());
}

}  // namespace ferrule
