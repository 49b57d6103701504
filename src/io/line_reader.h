// A text file as blocks of whole lines.
#pragma once

#include <string>
#include <string_view>

#include "io/input_file.h"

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

 private:
  InputFile& file_;
  std::string pending_;
};

}  // namespace ferrule::impl
