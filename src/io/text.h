// Words and lines of a file, and messages about them. The functions on pointers rely on the text
// ending with a line end.
#pragma once

#include <string>
#include <string_view>

#include "core/error.h"

namespace ferrule::impl {

template <class... Parts>
[[noreturn]] void malformed(const Parts&... parts) {
  fail(FERRULE_INVALID_ARGUMENT, parts...);
}

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr bool ends_word(char c) { return is_blank(c) || is_line_end(c); }

inline const char* skip_blanks(const char* p) {
  while (is_blank(*p)) ++p;
  return p;
}

inline const char* find_line_end(const char* p) {
  while (!is_line_end(*p)) ++p;
  return p;
}

// Steps over LF, CR LF or a lone CR.
inline const char* skip_line_end(const char* p) { return p + (*p == '\r' && p[1] == '\n' ? 2 : 1); }

// Empty at a blank or a line end.
inline std::string_view word_at(const char* p) {
  const char* end = p;
  while (!ends_word(*end)) ++end;
  return {p, end};
}

// Of ASCII letters, whatever the host's locale is.
std::string lower_case(std::string_view text);

// The start of some bytes from a file, in quotes and in printable ASCII.
std::string quote(std::string_view bytes);

}  // namespace ferrule::impl
