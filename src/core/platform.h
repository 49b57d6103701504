// With libraries.h, all that knows the operating system. Both are defined in posix/ or windows/.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/processor.h"

namespace ferrule::impl {

enum class System : uint8_t { kLinux, kMacos, kWindows };  // Other Unixes count as Linux.
#if defined(_WIN32)
constexpr System kSystem = System::kWindows;
#elif defined(__APPLE__)
constexpr System kSystem = System::kMacos;
#else
constexpr System kSystem = System::kLinux;
#endif

// The CPUs that this process may use, by its affinity mask and its container's quota.
struct Cpus {
  int count;
  const char* source;  // What limits them, in words.
};
Cpus usable_cpus();

// What the machine or the container can hold at most.
int64_t memory_limit_bytes();
// The same, within the process's caps on address space and data. Those can change, so each call
// asks the system.
int64_t addressable_memory_bytes();

// The tightest limits of the process's control group and of those above it, for version 1 or 2.
// `root` is the folder that holds proc/ and sys/.
struct ContainerLimits {
  std::optional<int64_t> cpus;
  std::optional<int64_t> memory_bytes;
};
ContainerLimits container_limits(const std::filesystem::path& root);

constexpr int64_t kHugePageBytes = int64_t{2} << 20;

// Fresh pages, huge if the system has them; null on failure. `bytes` is a multiple of 64 KiB.
void* map_pages(int64_t bytes);
void unmap_pages(void* pages, int64_t bytes);
// Addresses with no memory behind them, which unmap_pages gives back; null on failure.
void* reserve_addresses(int64_t bytes);

// Text is UTF-8 on Windows too. A variable that is not set is null.
const char* system_variable(const char* name);
inline std::filesystem::path to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

// In binary, and not inherited by children; null on failure, with errno set.
enum class Opening : uint8_t { kRead, kUpdate, kNew };
std::FILE* open_file(const std::filesystem::path& path, Opening opening);
// Waits until the disk has the file's contents; false on failure, with errno set.
bool flush_to_disk(std::FILE* file);
// The same for the names in a folder, where the system has a way.
void flush_folder(const std::filesystem::path& folder);

std::filesystem::path user_cache_folder();
// Makes the folder if it is missing; false unless it is this user's, and closed to all others. On
// Windows it has the rights of the folder above.
bool make_private_folder(const std::filesystem::path& folder);

// Excludes other threads and processes that lock the same file, which it makes. It is a courtesy:
// after any error, or a long wait for a process that may be stopped, it holds nothing.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  static constexpr int kMostTries = 3000;
  static constexpr std::chrono::milliseconds kPause{10};

  intptr_t handle_;
};

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());
// Whether this process came from a fork and no exec, even one from before this library was loaded.
bool is_forked_child();

// Starts a detached thread on those CPUs, which receives no signals; false if the system refuses.
bool start_thread(void* (*body)(void*), void* argument);

// Gives the host program its signal handlers back when it ends. PoCL, and the LLVM in many OpenCL
// drivers, install their own, which take a JVM's ordinary faults for crashes.
class KeptSignals {
 public:
  KeptSignals();
  KeptSignals(const KeptSignals&) = delete;
  KeptSignals& operator=(const KeptSignals&) = delete;
  ~KeptSignals() { restore_(); }

 private:
  std::function<void()> restore_ = [] {};
};

}  // namespace ferrule::impl
