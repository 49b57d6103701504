#include "arguments.h"

#include <bit>
#include <cmath>
#include <sstream>

#include "support.h"

namespace ferrule::fuzz {
namespace {

constexpr int64_t kExtents[] = {2, 3, 1, 4, 0, 5, 6, 7, 8, 9, 12, 16, 17, 24, 33, 65};
constexpr int64_t kEdges[] = {INT32_MAX,           int64_t{1} << 31, int64_t{1} << 32,
                              int64_t{1} << 40,    int64_t{1} << 59, int64_t{1} << 62,
                              INT64_MAX,           INT64_MIN,        INT32_MIN,
                              -(int64_t{1} << 40), 70'000,           33};
constexpr double kReals[] = {0.5, 1, 0.25, 2, 0.125, -1, 0.75, 3};
constexpr double kWildReals[] = {0, NAN, HUGE_VAL, -HUGE_VAL, 1e300, -1e300, 1e-300, 1e30};
constexpr DType kDTypes[] = {DType::kFloat32, DType::kFloat64, DType::kFloat16, DType::kBFloat16,
                             DType::kInt32,   DType::kInt64,   DType::kUint8,   DType::kBool};
// Shapes that fit, which chance would seldom find: a letter for each axis of each input. From f on
// they are small, z is the last pattern's count of entries, and a digit is itself.
constexpr std::pair<std::string_view, std::string_view> kForms[] = {
    {"matmul", "ab bc"},
    {"matmul", "fab fbc"},
    {"matmul", "ab b"},
    {"spmm", "ab bc"},
    {"sddmm", "ab ac cb"},
    {"linear", "ab cb c"},
    {"solve", "aa af"},
    {"solve_triangular", "aa af"},
    {"logdet", "aa"},
    {"eigsh", "aa"},
    {"coo_to_csr", "a a a"},
    {"compress", "ab z"},
    {"with_values", "ab z"},
    {"conv1d", "fab cag c"},
    {"conv2d", "fabc dagh d"},
    {"conv2d", "fabc da33 d"},
    {"conv2d", "fabc a1gh a"},
    {"conv_transpose2d", "fabc adgh d"},
    {"max_pool2d", "fabc"},
    {"avg_pool2d", "fabc"},
    {"interpolate", "fabc"},
    {"embedding", "fa bc"},
    {"attention", "fab fcb fcd ac"},
    {"batch_norm", "fabc a a"},
    {"batch_norm_inference", "fab a a a a"},
    {"layer_norm", "ab b b"},
    {"rms_norm", "ab b"},
    {"cross_entropy", "ab a b"},
    {"cross_entropy", "fab fab a"}};
// Past this many, a buffer repeats its elements by a stride of zero.
constexpr int64_t kMostStored = 8192;

template <class T>
void store(char* place, T value) {
  std::memcpy(place, &value, sizeof value);
}

}  // namespace

Arguments::Arguments(FuzzedDataProvider& bytes, std::string_view op)
    : bytes_(bytes), dtype_(kDTypes[rarely(4) ? below(8) : below(2)]) {
  for (size_t i = 0; i < extents_.size(); ++i) {
    extents_[i] = kExtents[below(i < 5 ? std::size(kExtents) : 5)];
    if (rarely(32)) extents_[i] = bytes_.PickValueInArray(kEdges);
  }
  for (const auto& [name, forms] : kForms) {
    if (name == op && !rarely(forms_.empty() ? 8 : 2)) forms_ = forms;
  }
  shape_.resize(static_cast<size_t>(below(5)));
  for (int64_t& one : shape_) one = extent();
}

void Arguments::take_form() {
  formed_.reset();
  if (forms_.empty()) return;
  const std::string_view form = forms_.substr(0, forms_.find(' '));
  forms_.remove_prefix(std::min(form.size() + 1, forms_.size()));
  formed_.emplace();
  for (const char letter : form) {
    if (letter == 'z') {
      formed_->push_back(patterns_.empty() ? 0 : patterns_.back().nnz());
    } else {
      formed_->push_back(letter < 'a' ? letter - '0' : extents_[static_cast<size_t>(letter - 'a')]);
    }
  }
}

int64_t Arguments::integer() {
  if (!rarely(24)) return rarely(3) ? below(12) - 4 : (1 + below(4)) % 4;
  is_tame_ = false;
  return bytes_.PickValueInArray(kEdges);
}

double Arguments::real() {
  if (!rarely(8)) return bytes_.PickValueInArray(kReals);
  is_tame_ = false;
  return bytes_.PickValueInArray(kWildReals);
}

int64_t Arguments::extent() { return rarely(6) ? 1 : extents_[static_cast<size_t>(below(4))]; }

Shape Arguments::shape() {
  if (formed_) return *formed_;
  if (below(2) == 0) return shape_;
  shape_.assign(static_cast<size_t>(rarely(32) ? 29 + below(4) : below(6)), 1);
  for (size_t axis = 0; axis < std::min<size_t>(shape_.size(), 5); ++axis) shape_[axis] = extent();
  return shape_;
}

void Arguments::fill(Memory& memory, DType dtype) {
  auto state = static_cast<uint32_t>(below(256));
  const int span = 1 + below(5);
  const int lowest = is_floating(dtype) || rarely(8) ? -2 : 0;
  for (size_t at = 0; at < memory.bytes.size(); at += static_cast<size_t>(item_bytes(dtype))) {
    state = state * 1664525 + 1013904223;
    const int value = lowest + static_cast<int>(state >> 16) % span;
    const auto bits = std::bit_cast<uint32_t>(static_cast<float>(value));
    char* place = &memory.bytes[at];
    if (dtype == DType::kFloat32) store(place, bits);
    if (dtype == DType::kFloat64) store<double>(place, value);
    if (dtype == DType::kBFloat16) store(place, static_cast<uint16_t>(bits >> 16));
    if (dtype == DType::kFloat16)
      store(place, std::array<uint16_t, 7>{0xc000, 0xbc00, 0, 0x3c00, 0x4000}[value + 2]);
    if (dtype == DType::kInt32) store<int32_t>(place, value);
    if (dtype == DType::kInt64) store<int64_t>(place, value);
    if (item_bytes(dtype) == 1)
      *place = static_cast<char>(dtype == DType::kBool ? value & 1 : value);
  }
  if (dtype != DType::kBool && !memory.bytes.empty() && rarely(16)) {
    is_tame_ = false;
    bytes_.ConsumeData(memory.bytes.data(), std::min<size_t>(memory.bytes.size(), 16));
  }
  memory.original = memory.bytes;
}

ferrule_tensor* Arguments::dense(const Shape& shape, DType dtype, bool is_output) {
  ferrule_tensor& tensor = tensors_.emplace_back(detail::sized<ferrule_tensor>());
  tensor.dtype = static_cast<int32_t>(dtype);
  tensor.device_type = FERRULE_CPU;
  tensor.rank = static_cast<int32_t>(shape.size());
  std::ranges::copy(shape, tensor.shape);
  const int turn = below(4);  // Of the axes in memory.
  const bool is_plain = !rarely(4);
  int64_t span = 1;
  for (int i = tensor.rank; i-- > 0;) {
    const int axis = (i + turn) % tensor.rank;
    const int64_t steps = std::max<int64_t>(tensor.shape[axis], 1) - 1;
    const int64_t stride = span * (is_plain ? 1 : std::array{1, -1, 2, 0}[below(4)]);
    if (steps > kMostStored || span + steps * std::abs(stride) > kMostStored) continue;
    tensor.strides[axis] = stride;
    tensor.offset -= std::min<int64_t>(stride, 0) * steps;
    span += steps * std::abs(stride);
  }
  tensor.buffer_bytes = std::ranges::count(shape, 0) > 0 ? 0 : span * item_bytes(dtype);
  Memory& memory = memory_.emplace_back(Memory{std::vector<char>(tensor.buffer_bytes)});
  memory.is_output = is_output;
  fill(memory, dtype);
  tensor.data = memory.bytes.data();
  return &tensor;
}

ferrule_tensor* Arguments::sparse(DType dtype) {
  if (!patterns_.empty() && rarely(4)) return like(patterns_.back(), false);
  Shape whole = {extent(), extent()};
  if (rarely(5)) whole.insert(whole.begin(), extent());
  if (formed_ && formed_->size() >= 2) whole = *formed_;
  for (size_t axis = 0; axis + 1 < whole.size(); ++axis) whole[axis] %= 70;
  const bool has_diagonal = whole.back() > 0 && below(2) == 0;
  std::vector<int64_t> indptr = {0};
  std::vector<int64_t> indices;
  auto state = static_cast<uint32_t>(below(256));
  const auto next = [&] { return (state = state * 1664525 + 1013904223) >> 8; };
  const int longest = whole.back() > 0 ? 1 + below(12) : 1;
  for (int64_t row = 0; row < whole[0] * (whole.size() == 3 ? whole[1] : 1); ++row) {
    for (auto count = next() % longest; count > 0; --count)
      indices.push_back(next() % whole.back());
    if (has_diagonal) indices.push_back(row % whole.back());
    indptr.push_back(std::ssize(indices));
  }
  for (std::vector<int64_t>* array : {&indptr, &indices}) {
    if (!array->empty() && rarely(32)) (*array)[next() % array->size()] = integer();
  }
  const bool is_wide = rarely(3);
  const auto tensor_of = [&](const std::vector<int64_t>& array) {
    return is_wide ? Tensor::from(array)
                   : Tensor::from(std::vector<int>(array.begin(), array.end()));
  };
  Shape stored = {std::ssize(indices)};
  if (rarely(5)) {
    stored.insert(stored.begin(), extent());
    whole.insert(whole.begin(), stored[0]);
  }
  ferrule_tensor* values = spoilt(dense(stored, dtype));
  auto result = detail::sized<ferrule_tensor>();
  if (!succeeded(ferrule_csr(nullptr, values, &tensor_of(indices).descriptor(),
                             &tensor_of(indptr).descriptor(), whole.data(),
                             static_cast<int32_t>(whole.size()), &result)))
    return values;
  return like(patterns_.emplace_back(Tensor::adopt(result)), false);
}

// All that a caller can get wrong without lying about the size of a buffer.
ferrule_tensor* Arguments::spoilt(ferrule_tensor* tensor) {
  if (!rarely(24)) return tensor;
  is_tame_ = false;
  switch (below(10)) {
    case 0:
      tensor->struct_size = static_cast<uint32_t>(below(256));
      break;
    case 1:
      tensor->flags = bytes_.ConsumeIntegral<uint32_t>();
      break;
    case 2:
      tensor->data = nullptr;
      break;
    case 3:
      tensor->buffer_bytes = std::min(tensor->buffer_bytes, integer());
      break;
    case 4:
      tensor->offset = integer();
      break;
    case 5:
      tensor->dtype = static_cast<int32_t>(integer());
      break;
    case 6:
      tensor->device_type = static_cast<int32_t>(integer());
      break;
    case 7:
      tensor->rank = static_cast<int32_t>(integer());
      break;
    case 8:
      tensor->shape[below(4)] = integer();
      break;
    default:
      tensor->strides[below(4)] = integer();
  }
  return tensor;
}

ferrule_tensor* Arguments::input(const ferrule_argument_info& info) {
  take_form();
  if (rarely((info.flags & FERRULE_ARGUMENT_OPTIONAL) != 0 ? 2 : 200)) return nullptr;
  const std::string_view type = info.type;
  DType dtype = dtype_;
  if (type.starts_with("int32") && !rarely(5)) dtype = kDTypes[4 + below(2)];
  if (type.starts_with("bool") && !rarely(5)) dtype = DType::kBool;
  if (rarely(32)) dtype = bytes_.PickValueInArray(kDTypes);
  if (type.starts_with("sparse") || rarely(type.find("sparse") != std::string::npos ? 2 : 200))
    return spoilt(sparse(dtype));
  if (!rarely((info.flags & FERRULE_ARGUMENT_NUMBER) != 0 ? 6 : 200))
    return spoilt(dense(shape(), dtype));
  ferrule_tensor* number = dense({}, below(2) == 0 ? DType::kFloat64 : DType::kInt64);
  number->flags = FERRULE_SCALAR;
  return number;
}

ferrule_tensor* Arguments::like(const Tensor& model, bool is_output) {
  const ferrule_tensor& view = model.descriptor();
  ferrule_tensor* tensor = dense({view.shape, view.shape + view.rank}, model.dtype(), is_output);
  tensor->pattern = view.pattern;
  return is_output ? spoilt(tensor) : tensor;
}

ferrule_attribute Arguments::attribute(const ferrule_argument_info& info) {
  ferrule_attribute given{info.kind, 0, {}};
  // The default eps would magnify roundings by millions.
  if (info.default_value != nullptr && info.name != std::string_view("eps") && below(2) == 0)
    return {};
  if (rarely(16)) given.kind = below(11) - 1;
  if (given.kind == FERRULE_KIND_FLOAT) {
    given.value.real = real();
  } else if (given.kind == FERRULE_KIND_INTS) {
    Shape& ints = ints_.emplace_back(rarely(32)  ? 30 + below(40)
                                     : rarely(3) ? below(9)
                                                 : 1 + below(2));
    for (int64_t& item : ints) item = rarely(4) ? extent() : integer();
    given = {
        given.kind, rarely(64) ? -1 : static_cast<int32_t>(ints.size()), {.ints = ints.data()}};
  } else if (given.kind == FERRULE_KIND_FLOATS) {
    std::vector<double>& floats = floats_.emplace_back((2 + below(4)) % 4);
    for (double& item : floats) item = real();
    given = {given.kind, static_cast<int32_t>(floats.size()), {.floats = floats.data()}};
  } else if (given.kind == FERRULE_KIND_CHOICE) {  // A word of the type, as in "none | mean | sum".
    std::istringstream words(info.type);
    std::string& word = words_.emplace_back();
    for (int left = 2 * below(9); left >= 0; --left) words >> word;
    given.value.choice = rarely(64) ? nullptr : word.c_str();
  } else if (given.kind == FERRULE_KIND_TENSOR) {
    given.value.tensor = input(info);
  } else {
    given.value.integer = rarely(4) ? extent() : integer();
  }
  return given;
}

bool Arguments::are_untouched() const {
  return std::ranges::all_of(
      memory_, [](const Memory& one) { return one.is_output || one.bytes == one.original; });
}

void Arguments::restore() {
  for (Memory& one : memory_) std::ranges::copy(one.original, one.bytes.begin());
}

}  // namespace ferrule::fuzz
