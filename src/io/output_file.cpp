#include "io/output_file.h"

#include <cerrno>
#include <random>
#include <utility>

#include "core/error.h"
#include "core/interrupt.h"
#include "core/platform.h"

namespace ferrule::impl {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(std::error_code error = {errno, std::generic_category()}) {
  fail(FERRULE_IO_ERROR, "cannot write: ", error.message());
}

// Where a chain of links ends, even if nothing is there yet.
fs::path follow_links(fs::path path) {
  constexpr int kMostLinks = 40;  // As in Linux.
  for (int links = 0; links <= kMostLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / next;
  }
  cannot_write(make_error_code(std::errc::too_many_symbolic_link_levels));
}

// A rename asks only the folder, and would replace a file that its owner has protected.
void require_writable(const fs::path& path) {
  std::FILE* file = open_file(path, Opening::kUpdate);
  if (file == nullptr) cannot_write();
  std::fclose(file);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : target_(follow_links(path)) {
  std::error_code error;
  const fs::file_status old = status(target_, error);
  if (exists(old)) require_writable(target_);
  std::random_device random;
  temporary_ = target_.parent_path() / cat(".ferrule-", std::hex, random(), random(), ".tmp");
  file_ = open_file(temporary_, Opening::kNew);
  if (file_ == nullptr) cannot_write();
  // Callers write large blocks, and a forked child must have no buffer of ours to flush.
  std::setvbuf(file_, nullptr, _IONBF, 0);
  // This fails only on a file system without permissions, where there are none to keep.
  if (exists(old)) permissions(temporary_, old.permissions() & fs::perms::all, error);
}

void OutputFile::write(std::string_view bytes) {
  constexpr double kCyclesPerByte = 0.25;
  polled_pieces(0, std::ssize(bytes), kCyclesPerByte, [&](int64_t begin, int64_t end) {
    const auto size = static_cast<size_t>(end - begin);
    if (std::fwrite(bytes.data() + begin, 1, size, file_) != size) cannot_write();
  });
}

void OutputFile::commit() {
  // Otherwise the new name could reach the disk before the data, and a power cut lose both files.
  if (!flush_to_disk(file_)) cannot_write();
  poll(kCyclesPerPoll);
  if (std::fclose(std::exchange(file_, nullptr)) != 0) cannot_write();
  std::error_code error;
  rename(temporary_, target_, error);
  if (error) cannot_write(error);
  temporary_.clear();
  flush_folder(target_.parent_path());
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) remove(temporary_, ignored);
}

}  // namespace ferrule::impl
