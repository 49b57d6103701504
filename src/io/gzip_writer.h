// One gzip stream (RFC 1952) from blocks that threads deflate apart from each other.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/output_file.h"

namespace ferrule::impl {

struct DeflatedBlock {
  DeflatedBlock() = default;
  explicit DeflatedBlock(std::string_view text);  // Of less than 2 GiB.

  std::string bytes;
  uint32_t text_checksum = 0;
  uint32_t text_bytes = 0;
};

class GzipWriter {
 public:
  explicit GzipWriter(OutputFile& file);

  void write(const DeflatedBlock& block);
  void finish();

 private:
  OutputFile& file_;
  uint32_t checksum_ = 0;
  uint32_t text_bytes_ = 0;  // Modulo 2^32, as the format has it.
};

}  // namespace ferrule::impl
