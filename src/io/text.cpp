#include "io/text.h"

namespace ferrule::impl {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = std::tolower(c, std::locale::classic());
  return lower;
}

std::string quote(std::string_view bytes) {
  constexpr size_t kLongest = 60;
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string text = "'";
  for (const char c : bytes.substr(0, kLongest)) {
    if (c >= ' ' && c <= '~') {
      text += c;
    } else {
      text += {'\\', 'x', kHex[c >> 4 & 15], kHex[c & 15]};
    }
  }
  return text + (bytes.size() > kLongest ? "...'" : "'");
}

}  // namespace ferrule::impl
