// A text file as blocks of whole lines.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "io/input_file.h"
#include "io/parts.h"

namespace ferrule::impl {

// Whole lines, the last with its line end too. Some bytes past the end may be read.
class Lines {
 public:
  static constexpr size_t kPaddingBytes = 8;

  const char* begin() const { return text_.data(); }
  const char* end() const { return text_.data() + size_; }
  int64_t size() const { return static_cast<int64_t>(size_); }

 private:
  friend class LineReader;

  std::string text_;
  size_t size_ = 0;
};

class LineReader {
 public:
  // With the numbers parsed from it, a block stays in the L2 cache.
  static constexpr int64_t kBlockBytes = 64 << 10;

  explicit LineReader(InputFile& file) : file_(file) {}

  // The next block; false at the end of the file.
  bool next(Lines& lines);
  // Has the next block begin with the end of the last one.
  void put_back(std::string_view rest) { pending_.insert(0, rest); }

  // Keeps to a share of the lines that are left, and returns about how many stored bytes that is.
  // The shares of adjoining fractions adjoin.
  int64_t keep_to(const Fraction& share);
  // How many lines came before the share. It may read them, which ends this reader's use.
  int64_t skipped_lines();

 private:
  void keep_to_bytes(int64_t begin, int64_t end);
  int64_t line_start_from(int64_t position);

  InputFile& file_;
  std::string pending_;
  // Positions in the stored file.
  int64_t end_ = INT64_MAX;
  std::pair<int64_t, int64_t> unread_;  // Before the share.
  int64_t skipped_lines_ = 0;
};

}  // namespace ferrule::impl
