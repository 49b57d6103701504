// Numbers in Lines. Each parser takes the usual spelling in line, leaves the others and all errors
// to a function on the whole word, and moves `p` past that word.
#pragma once

#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "io/convert.h"
#include "io/text.h"

namespace ferrule::impl {

// An integer in [low, high], which an error calls `what`.
int64_t bounded_word(std::string_view word, const char* what, int64_t low, int64_t high);
// A whole number, also when it is written as 3.0 or 1e3.
int64_t integer_word(std::string_view word);
// Takes a leading plus and Fortran's D exponents, and rounds what is too small to zero.
template <class T>
T real_word(std::string_view word);

// Takes up to 18 digits, which cannot overflow. The first eight are found and summed in one
// register, because a branch on their count is hard to predict.
inline uint64_t parse_digits(const char*& p) {
  const char* const start = p;
  uint64_t value = 0;
  if constexpr (std::endian::native == std::endian::little) {
    constexpr uint64_t kEachByte = 0x0101010101010101;
    std::memcpy(&value, p, sizeof value);
    value ^= '0' * kEachByte;
    const uint64_t above_nine = ((value + (0x7f - 9) * kEachByte) | value) & (0x80 * kEachByte);
    const int count = std::countr_zero(above_nine) / 8;
    if (count == 0) return 0;
    value <<= 64 - 8 * count;
    value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
    value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
    value = (value * 10000 + (value >> 32)) & 0xffffffff;
    p += count;
    if (count < 8) return value;
  }
  for (; is_digit(*p) && p - start < 18; ++p) value = value * 10 + static_cast<uint64_t>(*p - '0');
  return value;
}

inline std::string_view take_word(const char*& p) {
  const std::string_view word = word_at(p);
  p += word.size();
  return word;
}

// An index that counts from 1 in the file, and from 0 in the result.
inline int64_t parse_index(const char*& p, const char* what, int64_t extent) {
  const char* end = p;
  const uint64_t index = parse_digits(end) - 1;
  if (index >= static_cast<uint64_t>(extent) || !ends_word(*end)) [[unlikely]] {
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
  auto value = static_cast<int64_t>(parse_digits(end));
  if (end != digits && ends_word(*end)) [[likely]] {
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
T parse_real(const char*& p, const char* limit) {
  T value;
  const auto [end, error] = std::from_chars(p, limit, value);
  if (error != std::errc() || !ends_word(*end)) [[unlikely]]
    return real_word<T>(take_word(p));
  p = end;
  return value;
}

}  // namespace ferrule::impl
