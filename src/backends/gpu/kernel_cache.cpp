// A file holds the 64-bit FNV-1a hash of the rest in sixteen hexadecimal digits, the key, and the
// binary.
#include "backends/gpu/kernel_cache.h"

#include <fstream>
#include <iomanip>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/settings.h"
#include "io/output_file.h"

namespace ferrule::impl::gpu {
namespace {

namespace fs = std::filesystem;

constexpr size_t kDigits = 16;
constexpr int64_t kDefaultMegabytes = 256;
constexpr const char* kExtension = ".kernel";

std::string digest(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return cat(std::hex, std::setfill('0'), std::setw(kDigits), hash);
}

fs::path chosen_folder() {
  const fs::path given = to_path(environment("FERRULE_KERNEL_CACHE"));
  return given.empty() ? user_cache_folder() / "ferrule" / "kernels" : given;
}

}  // namespace

KernelCache::KernelCache()
    : folder_(chosen_folder()),
      most_bytes_(
          integer_setting("FERRULE_KERNEL_CACHE_MB", 0, INT64_MAX >> 20).value_or(kDefaultMegabytes)
          << 20) {
  if (folder_ == "off") {
    problem_ = "FERRULE_KERNEL_CACHE is off";
  } else if (!folder_.is_absolute()) {
    problem_ = "the path is not absolute; set FERRULE_KERNEL_CACHE";
  } else if (!make_private_folder(folder_)) {
    // A kernel is code, which must not be anyone else's to write.
    problem_ = "the folder cannot be made, or is not this user's alone (chmod 700)";
  }
}

std::string KernelCache::file_stem(const std::string& name, const std::string& key) {
  return name + '-' + digest(key);
}

FileLock KernelCache::lock(const std::string& name) const {
  return FileLock(problem_.empty() ? folder_ / (name + ".lock") : fs::path());
}

std::optional<std::string> KernelCache::find(const std::string& name,
                                             const std::string& key) const {
  const fs::path path = folder_ / (file_stem(name, key) + kExtension);
  std::error_code error;
  if (!problem_.empty() || !is_regular_file(path, error)) return std::nullopt;
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string_view all = text.view();
  const std::string_view rest = all.substr(std::min(kDigits, all.size()));
  if (!rest.starts_with(key) || !all.starts_with(digest(rest))) return std::nullopt;
  last_write_time(path, fs::file_time_type::clock::now(), error);  // It has been used.
  return std::string(rest.substr(key.size()));
}

void KernelCache::keep(const std::string& name, const std::string& key,
                       const std::string& binary) const try {
  if (!problem_.empty()) return;
  OutputFile file(folder_ / (file_stem(name, key) + kExtension));
  file.write(digest(key + binary) + key + binary);
  file.commit();
  prune();
} catch (const Error&) {  // NOLINT(bugprone-empty-catch): a full disk costs only a later compile.
}

// Other processes may be deleting files too, so every error is passed over.
void KernelCache::prune() const {
  struct File {
    fs::file_time_type used;
    uintmax_t bytes;
    fs::path path;
  };
  std::vector<File> files;
  std::error_code error;
  for (fs::directory_iterator next(folder_, error); next != fs::directory_iterator();
       next.increment(error)) {
    if (next->path().extension() != kExtension) continue;
    const uintmax_t bytes = next->file_size(error);
    if (!error) files.push_back({next->last_write_time(error), bytes, next->path()});
  }
  std::ranges::sort(files, std::greater(), &File::used);
  uintmax_t total = 0;
  for (const File& file : files) {
    total += file.bytes;
    if (std::cmp_greater(total, most_bytes_)) remove(file.path, error);
  }
}

int64_t KernelCache::count() const {
  std::error_code error;
  if (!problem_.empty()) return 0;
  return std::count_if(
      fs::directory_iterator(folder_, error), {},
      [](const fs::directory_entry& entry) { return entry.path().extension() == kExtension; });
}

}  // namespace ferrule::impl::gpu
