#include "io/npy_header.h"

#include <array>
#include <bit>
#include <charconv>
#include <set>

#include "io/text.h"

namespace ferrule::impl {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr int64_t kLongestHeaderBytes = 1 << 20;
constexpr char kOwnOrder = std::endian::native == std::endian::little ? '<' : '>';

constexpr std::array<std::pair<std::string_view, DType>, 7> kTypeCodes = {{{"f2", DType::kFloat16},
                                                                           {"f4", DType::kFloat32},
                                                                           {"f8", DType::kFloat64},
                                                                           {"i4", DType::kInt32},
                                                                           {"i8", DType::kInt64},
                                                                           {"u1", DType::kUint8},
                                                                           {"b1", DType::kBool}}};
constexpr const char* kDTypeNames = "float16, float32, float64, int32, int64, uint8 or bool";

// The few Python literals that a header is made of.
class Literals {
 public:
  explicit Literals(std::string_view text) : rest_(text) {}

  bool accept(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) unexpected(quote(token));
  }

  void expect_end() {
    skip_spaces();
    if (!rest_.empty()) unexpected("its end");
  }

  std::string_view string() {
    const char mark = accept("\"") ? '"' : (expect("'"), '\'');
    const size_t length = rest_.find(mark);
    if (length == std::string_view::npos) unexpected("a closing quote");
    return std::exchange(rest_, rest_.substr(length + 1)).substr(0, length);
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) unexpected("True or False");
    return false;
  }

  int64_t extent() {
    skip_spaces();
    int64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc() || value < 0) unexpected("an extent from 0 to 2^63 - 1");
    rest_.remove_prefix(static_cast<size_t>(end - rest_.data()));
    accept("L");  // Python 2 wrote it.
    return value;
  }

  // Calls item() for each of a list of them, which may end with a comma.
  template <class Item>
  void items(std::string_view open, std::string_view close, const Item& item) {
    expect(open);
    while (!accept(close)) {
      item();
      if (!accept(",")) return expect(close);
    }
  }

 private:
  void skip_spaces() {
    while (!rest_.empty() && ends_word(rest_.front())) rest_.remove_prefix(1);
  }

  [[noreturn]] void unexpected(std::string_view expected) const {
    malformed("got ", quote(rest_.substr(0, rest_.find_last_not_of(" \n") + 1)),
              " in the header, expected ", expected);
  }

  std::string_view rest_;
};

void parse_dtype(Literals& literals, NpyHeader& header) {
  if (literals.accept("[")) malformed("got a structured dtype, expected ", kDTypeNames);
  const std::string_view descr = literals.string();
  const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code.starts_with('c')) malformed("complex values are not supported");
  const auto* known =
      std::ranges::find(kTypeCodes, code, [](const auto& row) { return row.first; });
  if (known == kTypeCodes.end()) malformed("got dtype ", quote(descr), ", expected ", kDTypeNames);
  header.dtype = known->second;
  header.byte_swapped = descr.starts_with(kOwnOrder == '<' ? '>' : '<');
}

void parse_shape(Literals& literals, Dims& shape) {
  literals.items("(", ")", [&] {
    if (shape.size() == FERRULE_MAX_RANK) malformed("got more than ", FERRULE_MAX_RANK, " axes");
    shape.push_back(literals.extent());
  });
  if (!is_valid_shape(shape))
    malformed("got shape ", shape, ", expected fewer than ", kTooManyElements, " elements");
}

NpyHeader parse_dictionary(std::string_view text) {
  NpyHeader header;
  Literals literals(text);
  std::set<std::string_view> missing = {"descr", "fortran_order", "shape"};
  literals.items("{", "}", [&] {
    const std::string_view key = literals.string();
    if (missing.erase(key) == 0) {
      malformed("got the key ", quote(key),
                " in the header, expected descr, fortran_order and shape, once each");
    }
    literals.expect(":");
    if (key == "descr") parse_dtype(literals, header);
    if (key == "fortran_order") header.fortran_order = literals.boolean();
    if (key == "shape") parse_shape(literals, header.shape);
  });
  literals.expect_end();
  if (!missing.empty()) malformed("the header lacks the key ", quote(*missing.begin()));
  return header;
}

}  // namespace

NpyHeader read_npy_header(InputFile& file) {
  if (file.is_compressed()) malformed("got gzip data, expected a .npy file; unpack it first");
  int64_t left = file.stored_bytes();
  const auto take = [&](int64_t count) {
    std::string bytes(static_cast<size_t>(std::min(count, left)), '\0');
    if (file.read(bytes.data(), std::ssize(bytes)) < count) {
      malformed("the file is truncated: it ends within its header");
    }
    left -= count;
    return bytes;
  };
  if (const std::string magic = take(kMagic.size()); magic != kMagic) {
    if (magic.starts_with("PK")) malformed("got a zip archive such as .npz, expected a .npy file");
    malformed("got ", quote(magic), " at the start, expected ", quote(kMagic));
  }
  const std::string version = take(2);
  if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
    malformed("got format version ", version[0] & 0xff, '.', version[1] & 0xff,
              ", expected 1.0, 2.0 or 3.0");
  }
  const std::string digits = take(version[0] == 1 ? 2 : 4);
  int64_t length = 0;
  for (size_t i = digits.size(); i-- > 0;) length = length << 8 | (digits[i] & 0xff);
  if (length > kLongestHeaderBytes) {
    malformed("got a header of ", length, " bytes, expected at most 1 MiB");
  }
  const NpyHeader header = parse_dictionary(take(length));
  const int64_t needed = product(header.shape) * item_bytes(header.dtype);
  if (left != needed) {
    malformed(left < needed ? "the file is truncated" : "the file is too long", ": got ", left,
              " bytes of data, expected ", needed, " for ", header.dtype, " of shape ",
              header.shape);
  }
  return header;
}

std::string format_npy_header(DType dtype, const Dims& shape, bool fortran_order) {
  constexpr size_t kPrefixBytes = kMagic.size() + 4;
  constexpr size_t kDataAlignment = 64;
  const auto* code =
      std::ranges::find(kTypeCodes, dtype, [](const auto& row) { return row.second; });
  std::string text = cat("{'descr': '", item_bytes(dtype) == 1 ? '|' : kOwnOrder, code->first,
                         "', 'fortran_order': ", fortran_order ? "True" : "False", ", 'shape': (");
  for (int axis = 0; axis < shape.size(); ++axis) text += cat(axis == 0 ? "" : ", ", shape[axis]);
  text += shape.size() == 1 ? ",), }" : "), }";
  text.append(kDataAlignment - 1 - (kPrefixBytes + text.size()) % kDataAlignment, ' ') += '\n';
  return cat(kMagic, '\1', '\0', static_cast<char>(text.size()),
             static_cast<char>(text.size() >> 8), text);
}

}  // namespace ferrule::impl
