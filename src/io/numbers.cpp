#include "io/numbers.h"

#include <algorithm>

#include "io/from_chars.h"

namespace ferrule::impl {
namespace {

template <class... Parts>
[[noreturn]] void unexpected(std::string_view word, const Parts&... expected) {
  malformed("got ", word.empty() ? "the end of the line" : quote(word), ", expected ", expected...);
}

// std::from_chars of the whole word, which may begin with a plus.
template <class T>
std::errc parse_word(std::string_view word, T& value) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const auto [end, error] = from_chars(word.data(), word.data() + word.size(), value);
  return end == word.data() + word.size() ? error : std::errc::invalid_argument;
}

// Of a well-formed number that is out of range, and so far from 1: whether it is the small kind.
bool is_tiny(std::string_view word) {
  const size_t mark = std::min(word.find('e'), word.size());
  const std::string_view exponent_text = word.substr(std::min(mark + 1, word.size()));
  int exponent = 0;
  if (parse_word(exponent_text, exponent) == std::errc::result_out_of_range) {
    return exponent_text.starts_with('-');
  }
  const auto point = static_cast<int64_t>(std::min(word.find('.'), mark));
  return point - static_cast<int64_t>(word.find_first_of("123456789")) + exponent < 0;
}

}  // namespace

int64_t bounded_word(std::string_view word, const char* what, int64_t low, int64_t high) {
  int64_t value = 0;
  if (parse_word(word, value) != std::errc() || value < low || value > high) {
    unexpected(word, what, " from ", low, " to ", high,
               word == "0" ? "; Matrix Market counts from 1" : "");
  }
  return value;
}

int64_t integer_word(std::string_view word) {
  int64_t value = 0;
  const std::errc error = parse_word(word, value);
  if (error == std::errc()) return value;
  if (error == std::errc::result_out_of_range) unexpected(word, "an integer that fits int64");
  const auto real = real_word<double>(word);
  if (real != std::trunc(real)) unexpected(word, "an integer");
  // From here on, parsing a float64 may have changed the number.
  if (std::abs(real) >= 0x1p53) unexpected(word, "an integer this large in plain digits");
  return static_cast<int64_t>(real);
}

template <class T>
T real_word(std::string_view word) {
  T value = 0;
  if (parse_word(word, value) == std::errc()) return value;
  std::string spelling(word);
  const auto is_exponent = [](char c) { return c == 'd' || c == 'D' || c == 'E'; };
  std::ranges::replace_if(spelling, is_exponent, 'e');
  const std::errc error = parse_word(spelling, value);
  if (error == std::errc()) return value;
  if (error != std::errc::result_out_of_range) {
    const bool has_comma = word.find(',') != std::string_view::npos;
    unexpected(word, "a number", has_comma ? " with a decimal point and no comma" : "");
  }
  if (!is_tiny(spelling)) unexpected(word, "a number in the range of ", dtype_of<T>());
  return word.starts_with('-') ? -T{0} : T{0};
}

template float real_word(std::string_view);
template double real_word(std::string_view);

}  // namespace ferrule::impl
