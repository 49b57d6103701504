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

int64_t count_lines(const Lines& lines) {
  int64_t count = 0;
  for (const char* p = lines.begin(); p != lines.end(); p = skip_line_end(find_line_end(p)))
    ++count;
  return count;
}

}  // namespace

bool LineReader::next(Lines& lines) {
  const bool is_bounded = end_ < INT64_MAX;
  if (is_bounded && file_.is_compressed() && file_.position() >= end_) return false;
  std::string& text = lines.text_;
  size_t filled = pending_.size();
  text.replace(0, filled, pending_);
  lines.size_ = whole_lines_bytes(pending_);
  while (lines.size_ == 0) {
    if (filled > kLongestLineBytes) malformed("got a line of more than 1 MiB");
    text.resize(std::max<int64_t>(text.size(), filled + kBlockBytes + Lines::kPaddingBytes));
    const int64_t left =
        is_bounded && !file_.is_compressed() ? end_ - file_.position() : kBlockBytes;
    const auto count = static_cast<size_t>(file_.read(&text[filled], std::min(left, kBlockBytes)));
    if (count == 0 && filled == 0) return false;
    filled += count;
    if (count == 0) text[filled++] = '\n';
    lines.size_ = whole_lines_bytes({text.data(), filled});
  }
  pending_.assign(text, lines.size_, filled - lines.size_);
  text.resize(std::max(text.size(), lines.size_ + Lines::kPaddingBytes));
  return true;
}

// The first place, from `position` on, that follows a line end.
int64_t LineReader::line_start_from(int64_t position) {
  keep_to_bytes(position - 1, INT64_MAX);
  Lines lines;
  if (!next(lines)) return file_.stored_bytes();
  const int64_t bytes = skip_line_end(find_line_end(lines.begin())) - lines.begin();
  return std::min(position - 1 + bytes, file_.stored_bytes());
}

void LineReader::keep_to_bytes(int64_t begin, int64_t end) {
  file_.seek(begin);
  pending_.clear();
  end_ = end;
}

int64_t LineReader::keep_to(const Fraction& share) {
  const int64_t size = file_.stored_bytes();
  if (share.begin == share.end) {
    pending_.clear();
    end_ = file_.position();
    return 0;
  }
  if (file_.is_compressed()) {  // A block goes by how far the file had been taken before it.
    Lines lines;
    while (file_.position() < share.first_of(size) && next(lines))
      skipped_lines_ += count_lines(lines);
    if (share.end < share.total) end_ = share.end_of(size);
    return share.end_of(size) - share.first_of(size);
  }
  const int64_t start = file_.position() - std::ssize(pending_);
  const int64_t begin = line_start_from(start + share.first_of(size - start));
  const int64_t end = line_start_from(start + share.end_of(size - start));
  unread_ = {start, begin};
  keep_to_bytes(begin, end);
  return end - begin;
}

int64_t LineReader::skipped_lines() {
  if (unread_.first == unread_.second) return skipped_lines_;
  keep_to_bytes(unread_.first, unread_.second);
  int64_t count = 0;
  for (Lines lines; next(lines);) count += count_lines(lines);
  return count;
}

}  // namespace ferrule::impl
