// All that knows the operating system or the processor.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace ferrule::impl {

// The instruction sets that kernels are compiled for, worst first within a processor family.
enum class Isa : uint8_t { kBaseline, kSse4, kAvx2, kAvx512 };
constexpr int kIsaCount = 4;

Isa best_isa();
std::string processor_name();

// Whether a result of this size is better written past the caches.
bool repays_streaming(int64_t bytes);

// The CPUs that this process may use, by its affinity mask and its container's quota.
struct Cpus {
  int count;
  const char* source;  // What limits them, in words.
};
Cpus usable_cpus();

// What the machine or the container can hold at most.
int64_t memory_limit_bytes();
// The same, within the process's cap on address space. That can change, so each call asks the
// system.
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

// Makes the folder if it is missing; false unless it is this user's, and closed to all others.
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
  int descriptor_;
};

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());
// Whether this process came from a fork and no exec, even one from before this library was loaded.
bool is_forked_child();

// Starts a detached thread on those CPUs, which receives no signals; false if the system refuses.
bool start_thread(void* (*body)(void*), void* argument);

// Rounding and the treatment of subnormals, which a worker takes over from its caller.
uint32_t floating_point_mode();
void set_floating_point_mode(uint32_t mode);

// One step of a spin-wait.
void relax_cpu();

}  // namespace ferrule::impl
