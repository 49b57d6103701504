#include "io/line_reader.h"

#include "io/text.h"

namespace ferrule::impl {
namespace {

constexpr size_t kLongestLineBytes = 1 << 20;

// A CR at the very end may be the first half of CR LF, so it does not count yet.
size_t whole_lines_bytes(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text.find_last_of("\r\n") + 1;
}

}  // namespace

bool LineReader::next(Lines& lines) {
  std::string& text = lines.text_;
  size_t filled = pending_.size();
  text.replace(0, filled, pending_);
  lines.size_ = whole_lines_bytes(pending_);
  while (lines.size_ == 0) {
    if (filled > kLongestLineBytes) malformed("got a line of more than 1 MiB");
    text.resize(std::max<int64_t>(text.size(), filled + kBlockBytes + Lines::kPaddingBytes));
    const auto count = static_cast<size_t>(file_.read(&text[filled], kBlockBytes));
    if (count == 0 && filled == 0) return false;
    filled += count;
    if (count == 0) text[filled++] = '\n';
    lines.size_ = whole_lines_bytes({text.data(), filled});
  }
  pending_.assign(text, lines.size_, filled - lines.size_);
  text.resize(std::max(text.size(), lines.size_ + Lines::kPaddingBytes));
  return true;
}

}  // namespace ferrule::impl
