#include "show.h"

#include <array>
#include <cmath>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <numeric>
#include "io/from_chars.h"

namespace ferrule::cli {
namespace {

// A tensor of more elements is cut to kEdge positions at each end of an axis, as in NumPy.
constexpr int64_t kMostShown = 1000;
constexpr int64_t kEdge = 3;
constexpr int64_t kGap = -1;

// The positions to show, with kGap for those left out.
std::vector<int64_t> shown_positions(int64_t extent, bool cut) {
  std::vector<int64_t> positions;
  for (int64_t i = 0; i < extent; ++i) {
    if (cut && i == kEdge && extent > 2 * kEdge) {
      positions.push_back(kGap);
      i = extent - kEdge;
    }
    positions.push_back(i);
  }
  return positions;
}

template <class T, class... Format>
std::string number_text(T value, Format... format) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), &text.back(), value, format...).ptr};
}

// The fewest digits that are nearer to a 16-bit float than to either of its neighbours.
std::string half_text(int bits, int fraction_bits) {
  const int unit = 1 << fraction_bits;
  const int infinity = 0x8000 - unit;
  const int bias = infinity / unit / 2;
  const auto value_of = [&](int magnitude) {
    const int exponent = std::max(magnitude / unit, 1);
    return std::ldexp(magnitude - (exponent - 1) * unit, exponent - bias - fraction_bits);
  };
  const std::string sign = bits >= 0x8000 ? "-" : "";
  const int magnitude = bits % 0x8000;
  if (magnitude >= infinity) return sign + (magnitude == infinity ? "inf" : "nan");
  const double value = value_of(magnitude);
  for (int decimals = 0;; ++decimals) {
    const std::string digits = number_text(value, std::chars_format::scientific, decimals);
    double rounded = 0;
    impl::from_chars(digits.data(), digits.data() + digits.size(), rounded);
    const double neighbour = value_of(rounded < value ? magnitude - 1 : magnitude + 1);
    if (std::abs(rounded - value) < std::abs(rounded - neighbour))
      return sign + number_text(rounded);
  }
}

// The shortest text that reads back as the element, which lies `offset` past the first.
std::string element_text(const Tensor& tensor, int64_t offset) {
  const auto digits = [&]<class T>(T) { return number_text(tensor.data<const T>()[offset]); };
  switch (tensor.dtype()) {
    case DType::kFloat16:
      return half_text(static_cast<int>(tensor.data<const Float16>()[offset]), 10);
    case DType::kBFloat16:
      return half_text(static_cast<int>(tensor.data<const BFloat16>()[offset]), 7);
    case DType::kFloat32:
      return digits(float{});
    case DType::kFloat64:
      return digits(double{});
    case DType::kInt32:
      return digits(int32_t{});
    case DType::kInt64:
      return digits(int64_t{});
    case DType::kUint8:
      return digits(uint8_t{});
    case DType::kBool:
      break;
  }
  return tensor.data<const bool>()[offset] ? "true" : "false";
}

// Nested brackets, with show(offset) for each element.
template <class Show>
void show_axes(std::ostream& out, const Tensor& tensor, int axis, int64_t offset,
               const Show& show) {
  const ferrule_tensor& view = tensor.descriptor();
  if (axis == view.rank) return show(offset);
  const std::string separator =
      axis + 1 == view.rank ? ", " : ",\n" + std::string(static_cast<size_t>(axis) + 1, ' ');
  out << '[';
  for (const int64_t i : shown_positions(view.shape[axis], tensor.size() > kMostShown)) {
    if (i != 0) out << separator;
    if (i == kGap) {
      out << "...";
    } else {
      show_axes(out, tensor, axis + 1, offset + i * view.strides[axis], show);
    }
  }
  out << ']';
}

void show_dense(std::ostream& out, const Tensor& tensor) {
  int width = 0;
  std::ostream nowhere(nullptr);
  show_axes(nowhere, tensor, 0, 0, [&](int64_t offset) {
    width = std::max(width, static_cast<int>(element_text(tensor, offset).size()));
  });
  show_axes(out, tensor, 0, 0,
            [&](int64_t offset) { out << std::setw(width) << element_text(tensor, offset); });
  out << '\n';
}

// The position of element `number` in row-major order.
Shape unravel(int64_t number, std::span<const int64_t> shape) {
  Shape position(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; number /= shape[axis]) {
    position[axis] = number % shape[axis];
  }
  return position;
}

// The pattern's rows run through all items of a stack, and repeat for each set of values.
void show_sparse(std::ostream& out, const Tensor& matrix) {
  const Indices indptr(matrix.indptr());
  const Indices indices(matrix.indices());
  const int64_t pattern_rows = matrix.indptr().size() - 1;
  const int64_t nnz = matrix.nnz();
  const Shape shape = matrix.shape();
  const Shape strides = matrix.strides();
  int64_t row = 0;
  for (const int64_t number : shown_positions(matrix.size(), matrix.size() > kMostShown)) {
    if (number == kGap) {
      out << "...\n";
      continue;
    }
    const int64_t entry = number % nnz;
    if (indptr[row] > entry) row = 0;
    while (indptr[row + 1] <= entry) ++row;
    out << '(';
    const int64_t overall_row = number / nnz * pattern_rows + row;
    for (const int64_t i : unravel(overall_row, {shape.data(), shape.size() - 1})) out << i << ", ";
    const Shape place = unravel(number, {matrix.descriptor().shape, strides.size()});
    const int64_t offset =
        std::inner_product(place.begin(), place.end(), strides.begin(), int64_t{0});
    out << indices[entry] << ") " << element_text(matrix, offset) << '\n';
  }
}

}  // namespace

std::string shape_text(const Tensor& tensor) {
  std::string text;
  for (const int64_t extent : tensor.shape()) {
    text.append(text.empty() ? "" : ", ").append(std::to_string(extent));
  }
  return "[" + text + "]";
}

std::string summary(const Tensor& tensor) {
  std::string dense = std::string(dtype_name(tensor.dtype())) + " " + shape_text(tensor);
  if (!tensor.is_sparse()) return dense;
  return "sparse " + dense + " with " + std::to_string(tensor.size()) +
         (tensor.size() == 1 ? " entry" : " entries");
}

void show_elements(std::ostream& out, const Tensor& tensor) {
  if (tensor.size() > 0) tensor.is_sparse() ? show_sparse(out, tensor) : show_dense(out, tensor);
}

Json tensor_json(const Tensor& tensor) {
  return {{"shape", tensor.shape()},
          {"dtype", dtype_name(tensor.dtype())},
          {"sparse", tensor.is_sparse()},
          {"entries", tensor.size()},
          {"nnz", tensor.is_sparse() ? Json(tensor.nnz()) : Json()}};
}

void show_json(std::ostream& out, const Json& json) {
  // A file's name need not be UTF-8.
  out << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

}  // namespace ferrule::cli
