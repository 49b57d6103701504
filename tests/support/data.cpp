#include "support/data.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <new>
#include <numeric>

namespace ferrule::test {
namespace {

constexpr char kPoison = '\xff';
constexpr std::align_val_t kAlignment{64};
// Without a margin, a sanitizer sees even a stray read whose value is not used.
constexpr int64_t kMarginBytes = kSanitized ? 0 : 256;

// A 16-bit float by its definition, which shares nothing with the library's conversions.
template <int kFractionBits>
struct Half {
  static constexpr int kOne = 1 << kFractionBits;
  static constexpr int kLeastExponent = 2 - (1 << (14 - kFractionBits));
  static constexpr int kInfinity = 0x8000 - kOne;

  Half() = default;
  explicit Half(double x) {
    int magnitude = std::isnan(x) ? 0x7fff : kInfinity;
    if (std::isfinite(x)) {
      const int exponent = x == 0 ? kLeastExponent : std::max(std::ilogb(x), kLeastExponent);
      const auto steps =
          static_cast<int>(std::nearbyint(std::ldexp(std::abs(x), kFractionBits - exponent)));
      magnitude = std::min((exponent - kLeastExponent) * kOne + steps, kInfinity);
    }
    bits = static_cast<uint16_t>(magnitude + (std::signbit(x) ? 0x8000 : 0));
  }

  explicit operator double() const {
    const int magnitude = bits % 0x8000;
    const int binade = std::max(magnitude / kOne - 1, 0);
    double x = std::ldexp(magnitude - binade * kOne, binade + kLeastExponent - kFractionBits);
    if (magnitude >= kInfinity) x = magnitude == kInfinity ? kInf : kNan;
    return bits >= 0x8000 ? -x : x;
  }

  uint16_t bits;
};

template <class Body>
void with_type(DType dtype, const Body& body) {
  if (dtype == DType::kFloat16) return body(Half<10>{});
  if (dtype == DType::kBFloat16) return body(Half<7>{});
  if (dtype == DType::kFloat32) return body(float{});
  if (dtype == DType::kFloat64) return body(double{});
  if (dtype == DType::kInt32) return body(int32_t{});
  if (dtype == DType::kInt64) return body(int64_t{});
  body(uint8_t{});
}

// Calls body(row-major number, offset in the buffer) for each element.
template <class Body>
void for_each_element(const ferrule_tensor& view, const Body& body) {
  const int64_t count = element_count({view.shape, view.shape + view.rank});
  const int64_t length = view.rank == 0 ? 1 : view.shape[view.rank - 1];
  const int64_t stride = view.rank == 0 ? 0 : view.strides[view.rank - 1];
  std::array<int64_t, FERRULE_MAX_RANK> position{};
  int64_t offset = view.offset;
  for (int64_t first = 0; first < count; first += length) {
    for (int64_t i = 0; i < length; ++i) body(first + i, offset + i * stride);
    for (int axis = view.rank - 2; axis >= 0; --axis) {
      offset += view.strides[axis];
      if (++position[axis] < view.shape[axis]) break;
      offset -= view.strides[axis] * std::exchange(position[axis], 0);
    }
  }
}

// From the outermost axis in memory to the innermost.
std::vector<int> axis_order(int rank, Layout layout) {
  std::vector<int> order(rank);
  std::iota(order.begin(), order.end(), 0);
  if (rank < 2) return order;
  if (layout == Layout::kTransposed) std::swap(order[rank - 2], order[rank - 1]);
  if (layout == Layout::kColumnMajor) std::ranges::reverse(order);
  if (layout == Layout::kRotated) std::rotate(order.begin() + 1, order.begin() + 2, order.end());
  return order;
}

// All but the data, in a buffer that ends with the last element.
ferrule_tensor lay_out(const Shape& shape, DType dtype, Layout layout) {
  auto view = detail::sized<ferrule_tensor>();
  view.dtype = static_cast<int32_t>(dtype);
  view.device_type = FERRULE_CPU;
  view.rank = static_cast<int32_t>(shape.size());
  const std::vector<int> order = axis_order(view.rank, layout);
  int64_t stride = layout == Layout::kStepped ? 2 : 1;
  int64_t reach = 0;
  for (int i = view.rank; i-- > 0;) {
    const int axis = order[i];
    view.shape[axis] = shape[axis];
    if (layout == Layout::kRepeatFirst && axis == 0) continue;
    if (layout == Layout::kRepeatLast && axis == view.rank - 1) continue;
    const int64_t extent = std::max<int64_t>(shape[axis], 1);
    view.strides[axis] = layout == Layout::kFlipped ? -stride : stride;
    reach += (extent - 1) * stride;
    stride *= extent + (layout == Layout::kSliced ? 3 : 0);
  }
  if (layout == Layout::kFlipped) view.offset = reach;
  view.buffer_bytes = element_count(shape) == 0 ? 0 : (reach + 1) * item_bytes(dtype);
  return view;
}

DType fitting(DType index_dtype, const Numbers& indices) {
  const bool fits = std::ranges::all_of(indices, [](double i) { return std::abs(i) <= INT32_MAX; });
  return fits ? index_dtype : DType::kInt64;
}

}  // namespace

Pattern make_pattern(int64_t rows, int64_t cols, const std::function<Shape(int64_t)>& columns_of) {
  Pattern pattern{rows, cols};
  for (int64_t row = 0; row < rows; ++row) {
    Shape columns = columns_of(row);
    std::ranges::sort(columns);
    pattern.indices.insert(pattern.indices.end(), columns.begin(),
                           std::unique(columns.begin(), columns.end()));
    pattern.indptr.push_back(static_cast<double>(pattern.indices.size()));
  }
  return pattern;
}

Pattern split(Pattern tall, int64_t items) {
  if (tall.rows % items != 0) throw std::logic_error("the rows do not divide among the items");
  tall.rows /= items;
  tall.items = items;
  return tall;
}

bool Pattern::needs_wide_indices() const {
  return std::max(rows, cols) > INT32_MAX / std::max<int64_t>(items, 1);
}

Shape logical_shape(const Data& data) {
  Shape shape = data.shape;
  if (!data.pattern) return shape;
  shape.pop_back();
  if (data.pattern->items != kNoStack) shape.push_back(data.pattern->items);
  shape.push_back(data.pattern->rows);
  shape.push_back(data.pattern->cols);
  return shape;
}

int64_t element_count(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

std::string describe(Layout layout) {
  constexpr std::array kNames = {"row-major", "transposed", "column-major", "rotated",    "flipped",
                                 "stepped",   "sliced",     "repeat-first", "repeat-last"};
  return kNames.at(static_cast<size_t>(layout));
}

std::string describe(const Data& data) {
  if (data.role == Role::kAbsent) return "none";
  std::string text;
  for (const int64_t extent : data.shape)
    text += (text.empty() ? "" : ", ") + std::to_string(extent);
  text = "[" + text + "] " + describe(data.layout);
  if (!data.pattern) return text;
  const int64_t items = data.pattern->items;
  return (items == kNoStack ? "sparse " : "stack of " + std::to_string(items) + " x ") +
         std::to_string(data.pattern->rows) + " x " + std::to_string(data.pattern->cols) +
         " with values " + text;
}

Numbers elements_of(const Tensor& tensor) {
  if (!tensor.device().is_host()) return elements_of(to_host(tensor));
  Numbers elements(static_cast<size_t>(tensor.size()));
  with_type(tensor.dtype(), [&]<class T>(T) {
    const T* buffer = static_cast<const T*>(tensor.descriptor().data);
    for_each_element(tensor.descriptor(), [&](int64_t i, int64_t offset) {
      elements[i] = static_cast<double>(buffer[offset]);
    });
  });
  return elements;
}

Data data_of(const Tensor& tensor) {
  if (!tensor.is_sparse()) return {tensor.shape(), elements_of(tensor)};
  const ferrule_tensor& values = tensor.descriptor();
  const int64_t items = tensor.rank() == values.rank + 2 ? tensor.dim(-3) : kNoStack;
  return {.shape = {values.shape, values.shape + values.rank},
          .elements = elements_of(tensor),
          .pattern = std::make_shared<Pattern>(Pattern{tensor.dim(-2), tensor.dim(-1),
                                                       elements_of(tensor.indptr()),
                                                       elements_of(tensor.indices()), items})};
}

Guarded::Guarded(const Data& like, DType dtype, DType index_dtype, int shift) {
  if (like.role == Role::kAbsent) return;
  if (like.role == Role::kIndices) dtype = fitting(index_dtype, like.elements);
  if (like.role == Role::kMask) dtype = DType::kBool;
  if (like.role == Role::kNumber) dtype = is_floating(dtype) ? DType::kFloat64 : DType::kInt64;
  ferrule_tensor view = lay_out(like.shape, dtype, like.layout);
  if (like.role == Role::kNumber) view.flags = FERRULE_SCALAR | FERRULE_READ_ONLY;
  lead_ = kMarginBytes + shift * item_bytes(dtype);
  size_ = static_cast<size_t>(lead_ + view.buffer_bytes + kMarginBytes);
  memory_.reset(static_cast<char*>(::operator new(size_, kAlignment)),
                [](char* memory) { ::operator delete(memory, kAlignment); });
  std::memset(memory_.get(), kPoison, size_);
  view.data = memory_.get() + lead_;
  tensor_ = Tensor(view, memory_);
  if (const Pattern* pattern = like.pattern.get()) {
    if (pattern->cols > INT32_MAX) index_dtype = DType::kInt64;
    tensor_ = Tensor::csr(tensor_, vector(pattern->indices, index_dtype),
                          vector(pattern->indptr, index_dtype), logical_shape(like));
  }
}

void Guarded::fill(const Numbers& elements) const {
  if (!tensor_) return;
  if (std::ssize(elements) != tensor_.size()) throw std::logic_error("wrong number of elements");
  with_type(tensor_.dtype(), [&]<class T>(T) {
    T* buffer = static_cast<T*>(tensor_.descriptor().data);
    for_each_element(tensor_.descriptor(), [&](int64_t i, int64_t offset) {
      buffer[offset] = static_cast<T>(elements[i]);
    });
  });
}

void Guarded::move_to(Device device) {
  if (!tensor_ || device.is_host() || (tensor_.descriptor().flags & FERRULE_SCALAR) != 0) return;
  const std::span all(reinterpret_cast<uint8_t*>(memory_.get()), size_);
  moved_ = to_device(Tensor::view(all, {std::ssize(all)}), device);
  ferrule_tensor view = tensor_.descriptor();
  view.data = static_cast<char*>(moved_.descriptor().data) + lead_;
  view.device_type = device.type;
  view.device_id = device.id;
  tensor_ = Tensor(view, std::make_shared<Tensor>(moved_));
}

std::string Guarded::bytes() const {
  if (!moved_) return {memory_.get(), size_};
  return {reinterpret_cast<const char*>(to_host(moved_).data<uint8_t>()), size_};
}

bool Guarded::guards_are_intact() const {
  if (!tensor_) return true;
  std::string copy = bytes();
  char* buffer = copy.data() + lead_;
  with_type(tensor_.dtype(), [&]<class T>(T) {
    for_each_element(tensor_.descriptor(), [&](int64_t, int64_t offset) {
      std::memset(buffer + offset * sizeof(T), kPoison, sizeof(T));
    });
  });
  return copy == std::string(size_, kPoison);
}

Tensor tensor_of(const Data& data, DType dtype, DType index_dtype) {
  const Guarded guarded(data, dtype, index_dtype);
  guarded.fill(data.elements);
  return guarded.tensor();
}

Tensor dense(const Shape& shape, const Numbers& elements, DType dtype) {
  const Guarded guarded({shape, {}}, dtype);
  guarded.fill(elements);
  return guarded.tensor();
}

Tensor vector(const Numbers& elements, DType dtype) {
  return dense({std::ssize(elements)}, elements, dtype);
}

Tensor filled(const Shape& shape, double value, DType dtype) {
  return dense(shape, Numbers(static_cast<size_t>(element_count(shape)), value), dtype);
}

Tensor csr(int64_t rows, int64_t cols, const Numbers& indptr, const Numbers& columns,
           const Numbers& values, DType dtype) {
  return Tensor::csr(vector(values, dtype), indices(columns), indices(indptr), {rows, cols});
}

}  // namespace ferrule::test
