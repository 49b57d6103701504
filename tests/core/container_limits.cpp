// Control groups, on made-up trees.
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "core/platform.h"

namespace ferrule::impl {
namespace {

// The limits of a process with this /proc/self/cgroup, and these files under /sys/fs/cgroup.
ContainerLimits limits_of(const char* groups,
                          std::initializer_list<std::pair<const char*, const char*>> files) {
  const std::filesystem::path root =
      std::filesystem::temp_directory_path() / std::to_string(std::random_device()());
  const auto write = [](const std::filesystem::path& path, const char* text) {
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << text << '\n';
  };
  write(root / "proc/self/cgroup", groups);
  for (const auto& [path, text] : files) write(root / "sys/fs/cgroup" / path, text);
  const ContainerLimits limits = container_limits(root);
  std::filesystem::remove_all(root);
  return limits;
}

// OpenMathLib/OpenBLAS#1155
TEST(ContainerLimits, Version2) {
  const auto limits = limits_of("0::/", {{"cpu.max", "150000 50000"}, {"memory.max", "4096"}});
  EXPECT_EQ(limits.cpus, 3);
  EXPECT_EQ(limits.memory_bytes, 4096);
  EXPECT_EQ(limits_of("0::/", {{"cpu.max", "1000 100000"}}).cpus, 1);
}

TEST(ContainerLimits, Version1) {
  const auto limits = limits_of("5:cpuset:/other\n4:cpu,cpuacct:/job\n3:memory:/job",
                                {{"cpu,cpuacct/job/cpu.cfs_quota_us", "150000"},
                                 {"cpu,cpuacct/job/cpu.cfs_period_us", "50000"},
                                 {"memory/job/memory.limit_in_bytes", "8192"},
                                 {"memory/memory.limit_in_bytes", "9223372036854771712"}});
  EXPECT_EQ(limits.cpus, 3);
  EXPECT_EQ(limits.memory_bytes, 8192);
}

TEST(ContainerLimits, TheTightestAncestorCounts) {
  const auto limits = limits_of("0::/a/b:c/d", {{"a/cpu.max", "800000 100000"},
                                                {"a/b:c/cpu.max", "250000 100000"},
                                                {"a/b:c/d/cpu.max", "max 100000"},
                                                {"other/cpu.max", "100000 100000"}});
  EXPECT_EQ(limits.cpus, 3);
}

TEST(ContainerLimits, AContainerSeesItsOwnGroupAtTheRoot) {
  EXPECT_EQ(limits_of("0::/docker/abc", {{"cpu.max", "200000 100000"}}).cpus, 2);
}

TEST(ContainerLimits, NoneOrNonsenseIsNoLimit) {
  for (const auto& limits :
       {limits_of("", {}), limits_of("0::/", {{"cpu.max", "max 100000"}, {"memory.max", "max"}}),
        limits_of("0::/", {{"cpu.max", "5 0"}, {"memory.max", ""}}),
        limits_of("1:cpu:/",
                  {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "1000"}})}) {
    EXPECT_FALSE(limits.cpus || limits.memory_bytes);
  }
}

}  // namespace
}  // namespace ferrule::impl
