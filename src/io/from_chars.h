// std::from_chars, which Apple's C++ library has only for integers.
#pragma once

#include <charconv>

#ifdef __APPLE__
#include <xlocale.h>

#include <cerrno>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <string>
#endif

namespace ferrule::impl {

#ifdef __APPLE__
template <std::integral T>
std::from_chars_result from_chars(const char* first, const char* last, T& value) {
  return std::from_chars(first, last, value);
}

template <std::floating_point T>
std::from_chars_result from_chars(const char* first, const char* last, T& value) {
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  std::string text(first, last);
  // strtod would also take a space or a plus in front, and hexadecimal.
  text.resize(
      std::min(text.find_first_of("xX \t\n\v\f\r"), text.starts_with('+') ? 0 : text.size()));
  char* end = nullptr;
  errno = 0;
  const auto found = static_cast<T>(std::same_as<T, float> ? strtof_l(text.c_str(), &end, plain)
                                                           : strtod_l(text.c_str(), &end, plain));
  const char* rest = first + (end - text.c_str());
  if (rest == first) return {rest, std::errc::invalid_argument};
  if (errno == ERANGE && (found == 0 || std::isinf(found)))
    return {rest, std::errc::result_out_of_range};
  value = found;
  return {rest, std::errc()};
}
#else
using std::from_chars;
#endif

}  // namespace ferrule::impl
