#include "io/input_file.h"

#include <zlib.h>

#include <cerrno>
#include <new>
#include <utility>

#include "core/arithmetic.h"
#include "core/interrupt.h"
#include "io/text.h"

namespace ferrule::impl {
namespace {

// zlib puts a read of at least twice this size straight into the caller's memory.
constexpr unsigned kZlibBufferBytes = 32 << 10;

// Deflate needs two bits for its longest match, of 258 bytes.
constexpr int64_t kHighestCompression = 1032;

}  // namespace

InputFile::InputFile(const std::filesystem::path& path)
    : file_(nullptr, [](void* file) { gzclose_r(static_cast<gzFile>(file)); }) {
  std::error_code error;
  stored_bytes_ = static_cast<int64_t>(file_size(path, error));
  if (error) fail(FERRULE_IO_ERROR, "cannot open: ", error.message());
  errno = ENOMEM;  // What zlib's own failures mean.
#ifdef _WIN32
  file_.reset(gzopen_w(path.c_str(), "rb"));
#else
  file_.reset(gzopen(path.c_str(), "rbe"));
#endif
  if (!file_ && errno == ENOMEM) throw std::bad_alloc();
  if (!file_) fail(FERRULE_IO_ERROR, "cannot open: ", std::generic_category().message(errno));
  auto* file = static_cast<gzFile>(file_.get());
  gzbuffer(file, kZlibBufferBytes);
  compressed_ = gzdirect(file) == 0;
}

int64_t InputFile::most_bytes() const {
  return saturating_multiply(stored_bytes_, compressed_ ? kHighestCompression : 1);
}

int64_t InputFile::position() const {
  auto* file = static_cast<gzFile>(file_.get());
  return compressed_ ? gzoffset(file) : gztell(file);
}

void InputFile::seek(int64_t position) {
  errno = EOVERFLOW;
  if (!std::in_range<z_off_t>(position) ||
      gzseek(static_cast<gzFile>(file_.get()), static_cast<z_off_t>(position), SEEK_SET) < 0)
    fail(FERRULE_IO_ERROR, "cannot seek: ", std::generic_category().message(errno));
}

int64_t InputFile::read(void* data, int64_t bytes) {
  auto* file = static_cast<gzFile>(file_.get());
  constexpr int64_t kMostAtOnce = 4 << 20;
  bytes = std::min(bytes, kMostAtOnce);
  poll(static_cast<double>(bytes));
  const size_t count = gzfread(data, 1, static_cast<size_t>(bytes), file);
  int code = Z_OK;
  const std::string_view message = gzerror(file, &code);
  if (count > 0 || code == Z_OK) return static_cast<int64_t>(count);
  if (code == Z_MEM_ERROR) throw std::bad_alloc();
  if (code == Z_BUF_ERROR) malformed("the gzip data is truncated");
  const std::string_view cause = message.substr(message.rfind(": ") + 2);  // After the path.
  if (code == Z_ERRNO) fail(FERRULE_IO_ERROR, "cannot read: ", cause);
  malformed("the gzip data is corrupt: ", cause);
}

}  // namespace ferrule::impl
