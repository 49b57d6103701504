// Takes the place of input_file.cpp and gzip_writer.cpp in a cross build that has no zlib.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-private-field"
#endif

#include <cerrno>
#include <utility>

#include "core/platform.h"
#include "io/gzip_writer.h"
#include "io/input_file.h"
#include "io/text.h"

namespace ferrule::impl {
namespace {

[[noreturn]] void lacks_zlib() { malformed("got gzip, and this build of Ferrule has no zlib"); }

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : file_(nullptr, [](void* file) { std::fclose(static_cast<std::FILE*>(file)); }) {
  std::error_code error;
  stored_bytes_ = static_cast<int64_t>(file_size(path, error));
  if (error) fail(FERRULE_IO_ERROR, "cannot open: ", error.message());
  file_.reset(open_file(path, Opening::kRead));
  if (!file_) fail(FERRULE_IO_ERROR, "cannot open: ", std::generic_category().message(errno));
  char magic[2];
  if (read(magic, 2) == 2 && magic[0] == '\x1f' && magic[1] == '\x8b') lacks_zlib();
  seek(0);
}

int64_t InputFile::most_bytes() const { return stored_bytes_; }

int64_t InputFile::position() const { return std::ftell(static_cast<std::FILE*>(file_.get())); }

void InputFile::seek(int64_t position) {
  errno = EOVERFLOW;
  if (!std::in_range<long>(position) ||
      std::fseek(static_cast<std::FILE*>(file_.get()), static_cast<long>(position), SEEK_SET) != 0)
    fail(FERRULE_IO_ERROR, "cannot seek: ", std::generic_category().message(errno));
}

int64_t InputFile::read(void* data, int64_t bytes) {
  auto* file = static_cast<std::FILE*>(file_.get());
  const size_t count = std::fread(data, 1, static_cast<size_t>(bytes), file);
  if (count == 0 && std::ferror(file) != 0)
    fail(FERRULE_IO_ERROR, "cannot read: ", std::generic_category().message(errno));
  return static_cast<int64_t>(count);
}

DeflatedBlock::DeflatedBlock(std::string_view) { lacks_zlib(); }
GzipWriter::GzipWriter(OutputFile& file) : file_(file) { lacks_zlib(); }
void GzipWriter::write(const DeflatedBlock&) { lacks_zlib(); }
void GzipWriter::finish() { lacks_zlib(); }

}  // namespace ferrule::impl
