#include "io/gzip_writer.h"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>
#include <new>

#include "core/error.h"

namespace ferrule::impl {

using namespace std::string_view_literals;

DeflatedBlock::DeflatedBlock(std::string_view text)
    : text_bytes(static_cast<uint32_t>(text.size())) {
  constexpr int kRawWindowBits = -15;
  constexpr int kDefaultMemoryLevel = 8;
  constexpr size_t kFlushBytes = 16;  // Which deflateBound leaves out.
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kRawWindowBits, kDefaultMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
  bytes.resize(deflateBound(&stream, text_bytes) + kFlushBytes);
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = text_bytes;
  stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_out = static_cast<uInt>(bytes.size());
  text_checksum = static_cast<uint32_t>(crc32(0, stream.next_in, text_bytes));
  // This flush ends on a whole byte and leaves the stream open, so another block can follow.
  if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0) {
    fail(FERRULE_INTERNAL_ERROR, "zlib did not deflate a block within its bound");
  }
  bytes.resize(stream.total_out);
}

GzipWriter::GzipWriter(OutputFile& file) : file_(file) {
  file_.write("\x1f\x8b\x08\0\0\0\0\0\0\xff"sv);  // Deflate; no name, time or system.
}

void GzipWriter::write(const DeflatedBlock& block) {
  file_.write(block.bytes);
  checksum_ = static_cast<uint32_t>(
      crc32_combine(checksum_, block.text_checksum, static_cast<z_off_t>(block.text_bytes)));
  text_bytes_ += block.text_bytes;
}

void GzipWriter::finish() {
  std::string trailer("\x03\0"sv);  // An empty block that is marked as the last.
  for (const uint32_t word : {checksum_, text_bytes_}) {
    for (int shift = 0; shift < 32; shift += 8) trailer += static_cast<char>(word >> shift);
  }
  file_.write(trailer);
}

}  // namespace ferrule::impl
