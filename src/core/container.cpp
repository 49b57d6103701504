// Linux's control groups. Elsewhere their files are missing, which is no limit.
#include <algorithm>
#include <fstream>

#include "core/platform.h"

namespace ferrule::impl {
namespace {

// Lowers `limit` to amount / unit, rounded up. Control groups spell "none" as "max" or -1.
void tighten(std::optional<int64_t>& limit, int64_t amount, int64_t unit) {
  if (amount <= 0 || unit <= 0) return;
  limit = std::min(limit.value_or(INT64_MAX), (amount - 1) / unit + 1);
}

// The number at `position` in the file, or 0.
int64_t number_in(const std::filesystem::path& path, int position = 0) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  int64_t number = 0;
  for (int i = 0; i <= position; ++i) file >> number;
  return file ? number : 0;
}

}  // namespace

ContainerLimits container_limits(const std::filesystem::path& root) {
  ContainerLimits limits;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "id:controllers:path"; version 2 names no controllers.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const std::string listed = "," + controllers + ",";
    const bool has_cpu = listed.find(",cpu,") != std::string::npos;
    const bool has_memory = listed.find(",memory,") != std::string::npos;
    for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
      // libstdc++ 12 frees twice if memory runs out as it appends to a path that ends in a slash.
      const std::filesystem::path folder =
          root / ("sys/fs/cgroup/" + controllers + "/" + group.string() + "/.");
      if (controllers.empty()) {
        tighten(limits.cpus, number_in(folder / "cpu.max"), number_in(folder / "cpu.max", 1));
        tighten(limits.memory_bytes, number_in(folder / "memory.max"), 1);
      }
      if (has_cpu) {
        tighten(limits.cpus, number_in(folder / "cpu.cfs_quota_us"),
                number_in(folder / "cpu.cfs_period_us"));
      }
      if (has_memory) tighten(limits.memory_bytes, number_in(folder / "memory.limit_in_bytes"), 1);
      if (group.empty()) break;
    }
  }
  return limits;
}

}  // namespace ferrule::impl
