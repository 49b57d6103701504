#include "core/view.h"

#include <ostream>

#include "core/device.h"

namespace ferrule {

std::ostream& operator<<(std::ostream& out, DType dtype) { return out << dtype_name(dtype); }

std::ostream& operator<<(std::ostream& out, Device device) {
  if (device.is_host()) return out << "the CPU";
  return out << impl::name_of(*impl::backend_of(device.type)) << ':' << device.id;
}

namespace impl {

std::ostream& operator<<(std::ostream& out, const Dims& dims) {
  out << '[';
  for (int i = 0; i < dims.size(); ++i) out << (i == 0 ? "" : ", ") << dims[i];
  return out << ']';
}

Dims View::logical_shape() const {
  if (!is_sparse()) return shape;
  const Extents& extents = pattern->extents();
  const Dims batch = extents.is_stack() ? with_last(sets(), extents.items) : sets();
  return with_last(with_last(batch, extents.rows), extents.cols);
}

bool View::has_no_gaps() const {
  SmallVector<int, FERRULE_MAX_RANK> order;
  for (int axis = 0; axis < rank(); ++axis) {
    if (shape[axis] != 1) order.push_back(axis);
  }
  std::ranges::sort(order, {}, [&](int axis) { return strides[axis]; });
  int64_t stride = 1;
  for (const int axis : order) {
    if (strides[axis] != stride) return size() == 0;
    stride *= shape[axis];
  }
  return true;
}

View View::with_pattern(const Pattern* other) const {
  View view = *this;
  view.pattern = other;
  return view;
}

View View::transposed() const {
  View view = *this;
  std::swap(view.shape[rank() - 2], view.shape.back());
  std::swap(view.strides[rank() - 2], view.strides.back());
  return view;
}

View View::permuted(const Dims& order) const {
  View view = *this;
  for (int axis = 0; axis < rank(); ++axis) {
    view.shape[axis] = shape[static_cast<int>(order[axis])];
    view.strides[axis] = strides[static_cast<int>(order[axis])];
  }
  return view;
}

View View::with_new_axis(int axis) const {
  View view = *this;
  view.shape.insert(axis, 1);
  view.strides.insert(axis, 0);
  return view;
}

View View::without_axis(int axis) const {
  View view = *this;
  view.shape.erase(axis);
  view.strides.erase(axis);
  return view;
}

View View::axes(int begin, int end) const {
  View view = *this;
  view.shape.assign(shape.begin() + begin, shape.begin() + end);
  view.strides.assign(strides.begin() + begin, strides.begin() + end);
  return view;
}

View View::slice(int axis, int64_t first, int64_t count) const {
  View view = *this;
  view.shape[axis] = count;
  if (data != nullptr && view.size() > 0)
    view.data = as<char>() + first * strides[axis] * item_bytes(dtype);
  return view;
}

View View::distinct() const {
  View view = *this;
  for (int axis = 0; axis < rank(); ++axis) {
    if (strides[axis] == 0 && shape[axis] > 1) view.shape[axis] = 1;
  }
  return view;
}

View View::merged() const {
  View view = axes(0, 0);
  for (int axis = 0; axis < rank(); ++axis) {
    if (shape[axis] == 1) continue;
    if (view.rank() > 0 && view.strides.back() == strides[axis] * shape[axis]) {
      view.shape.back() *= shape[axis];
      view.strides.back() = strides[axis];
    } else {
      view.shape.push_back(shape[axis]);
      view.strides.push_back(strides[axis]);
    }
  }
  return view;
}

std::optional<View> View::reshaped(const Dims& target) const {
  View view = *this;
  view.shape = target;
  view.strides = row_major_strides(target);
  if (size() == 0) return view;
  // From the last axis, each new one is cut from a run of evenly spaced elements.
  View runs = merged();
  for (int axis = target.size(), run = runs.rank() - 1; axis-- > 0;) {
    if (target[axis] == 1) continue;
    if (runs.shape[run] % target[axis] != 0) return std::nullopt;
    view.strides[axis] = runs.strides[run];
    runs.strides[run] *= target[axis];
    runs.shape[run] /= target[axis];
    if (runs.shape[run] == 1) --run;
  }
  return view;
}

View View::broadcast_to(const Dims& target) const {
  View view = *this;
  view.shape = target;
  view.strides = Dims(target.size(), 0);
  for (int axis = 0; axis < rank(); ++axis) {
    if (shape[axis] != 1) view.strides[axis + target.size() - rank()] = strides[axis];
  }
  return view;
}

Array Array::dense(DType dtype, const Dims& shape, Device device) {
  Array array(View::row_major(nullptr, dtype, shape));
  array.device = device;
  array.allocate();
  return array;
}

Array Array::like(const View& model) {
  Array array = dense(model.dtype, model.shape, model.device);
  array.set_pattern(model.pattern);
  return array;
}

void Array::allocate() {
  const int64_t bytes = saturating_multiply(size(), item_bytes(dtype));
  memory = device.is_host() ? Buffer<std::byte>(bytes)
                            : Buffer<std::byte>::adopt(allocate_on(device, bytes), bytes);
  data = memory.data();
}

}  // namespace impl
}  // namespace ferrule
