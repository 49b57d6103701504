// Numbers in Lines. Each parser takes the usual spelling in line, leaves the others and all errors
// to a function on the whole word, and moves `p` past that word.
#pragma once

#include <cstdint>

#include "io/convert.h"
#include "io/decimal.h"
#include "io/text.h"

namespace ferrule::impl {

// An integer in [low, high], which an error calls `what`.
int64_t bounded_word(std::string_view word, const char* what, int64_t low, int64_t high);
// A whole number, also when it is written as 3.0 or 1e3.
int64_t integer_word(std::string_view word);
// Takes a leading plus and Fortran's D exponents, and rounds what is too small to zero.
template <class T>
T real_word(std::string_view word);

// So many digits cannot overflow.
constexpr int kSafeDigits = std::numeric_limits<int64_t>::digits10;

inline std::string_view take_word(const char*& p) {
  const std::string_view word = word_at(p);
  p += word.size();
  return word;
}

// An index that counts from 1 in the file, and from 0 in the result.
[[gnu::always_inline]] inline int64_t parse_index(const char*& p, const char* what,
                                                  int64_t extent) {
  const char* end = p;
  const uint64_t index = take_digits(end) - 1;
  if (index >= static_cast<uint64_t>(extent) || end - p > kSafeDigits || !ends_word(*end)) {
    return bounded_word(take_word(p), what, 1, extent) - 1;
  }
  p = end;
  return static_cast<int64_t>(index);
}

template <class T>
T parse_integer(const char*& p) {
  const bool negative = *p == '-';
  const char* const digits = p + (negative ? 1 : 0);
  const char* end = digits;
  auto value = static_cast<int64_t>(take_digits(end));
  if (end != digits && end - digits <= kSafeDigits && ends_word(*end)) {
    value = negative ? -value : value;
    p = end;
  } else {
    value = integer_word(take_word(p));
  }
  const std::optional<T> converted = convert<T>(value);
  if (!converted) cannot_hold(std::to_string(value), dtype_of<T>());
  return *converted;
}

template <class T>
[[gnu::always_inline]] inline T parse_real(const char*& p) {
  const char* end = p;
  T value = 0;
  if (!take_decimal(end, value) || !ends_word(*end)) return real_word<T>(take_word(p));
  p = end;
  return value;
}

}  // namespace ferrule::impl
