// Compiled kernels on disk, a file each. A file that is missing, corrupt or of another key is a
// miss, and a folder that cannot be used is no cache: neither is an error.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/platform.h"

namespace ferrule::impl::gpu {

class KernelCache {
 public:
  // In the folder that the environment names.
  KernelCache();

  const std::filesystem::path& folder() const { return folder_; }
  // Why there is no cache, or an empty string.
  const std::string& problem() const { return problem_; }

  // While it lives, no other process makes a kernel of this name. So one compiles for all, and PoCL
  // 3.1, which aborts if two processes build the same program at once, does not.
  FileLock lock(const std::string& name) const;

  // The key holds all that made the binary.
  std::optional<std::string> find(const std::string& name, const std::string& key) const;
  void keep(const std::string& name, const std::string& key, const std::string& binary) const;
  int64_t count() const;

  // The name with a digest of the key.
  static std::string file_stem(const std::string& name, const std::string& key);

 private:
  // Deletes the kernels that were used longest ago, down to the bound.
  void prune() const;

  std::filesystem::path folder_;
  int64_t most_bytes_;
  std::string problem_;
};

}  // namespace ferrule::impl::gpu
