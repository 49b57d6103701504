#include "core/platform.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <fstream>
#include <new>
#include <sstream>
#include <string>
#include <thread>

#include "core/arithmetic.h"

#if defined(__x86_64__) || defined(__i386__)
#define FERRULE_X86 1
#include <cpuid.h>
#include <xmmintrin.h>
#endif

namespace ferrule::impl {
namespace {

// Lowers `limit` to amount / unit, rounded up. Control groups spell "none" as "max" or -1.
void tighten(std::optional<int64_t>& limit, int64_t amount, int64_t unit) {
  if (amount <= 0 || unit <= 0) return;
  limit = std::min(limit.value_or(INT64_MAX), (amount - 1) / unit + 1);
}

#ifdef __linux__
// The CPUs of this thread and of the main one: a host may pin the thread that happens to call
// first.
bool process_cpus(cpu_set_t& mask) {
  cpu_set_t own;
  if (sched_getaffinity(getpid(), sizeof mask, &mask) != 0 ||
      sched_getaffinity(0, sizeof own, &own) != 0)
    return false;
  CPU_OR(&mask, &mask, &own);
  return true;
}
#endif

// The number at `position` in the file, or 0.
int64_t number_in(const std::filesystem::path& path, int position = 0) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  int64_t number = 0;
  for (int i = 0; i <= position; ++i) file >> number;
  return file ? number : 0;
}

}  // namespace

#ifdef FERRULE_X86
// The features are those that Highway's HWY_TARGET_STR names for each target.
Isa best_isa() {
  const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __get_cpuid(1, &eax, &ebx, &ecx, &edx);
  if (!has(ecx, bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_PCLMUL | bit_AES)) return Isa::kBaseline;
  if (!has(ecx, bit_AVX | bit_FMA | bit_F16C | bit_OSXSAVE)) return Isa::kSse4;
  unsigned saved_state = 0;  // The registers that the operating system preserves.
  __asm__("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
  if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) == 0) return Isa::kSse4;
  if (!has(saved_state, 0x06) || !has(ebx, bit_AVX2 | bit_BMI | bit_BMI2)) return Isa::kSse4;
  const bool avx512 = FERRULE_AVX512 && sizeof(void*) == 8 && has(saved_state, 0xe0) &&
                      has(ebx, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW);
  return avx512 ? Isa::kAvx512 : Isa::kAvx2;
}

std::string processor_name() {
  constexpr unsigned kFirstLeaf = 0x80000002;
  unsigned words[13] = {};
  for (unsigned* at = words; at < words + 12; at += 4)
    __get_cpuid(kFirstLeaf + static_cast<unsigned>(at - words) / 4, at, at + 1, at + 2, at + 3);
  std::string name = reinterpret_cast<const char*>(words);
  name.erase(name.find_last_not_of(' ') + 1);
  return name.erase(0, name.find_first_not_of(' '));
}

// On Zen 5 it adds a third to the rate of a result that L3 cannot hold. Others are not measured.
bool repays_streaming(int64_t bytes) { return bytes >= 32 << 20 && __builtin_cpu_is("amd") != 0; }

uint32_t floating_point_mode() { return _mm_getcsr(); }
void set_floating_point_mode(uint32_t mode) { _mm_setcsr(mode); }
void relax_cpu() { _mm_pause(); }
#else
Isa best_isa() { return Isa::kBaseline; }
std::string processor_name() {
  utsname system{};
  uname(&system);
  return system.machine;
}
bool repays_streaming(int64_t) { return false; }
uint32_t floating_point_mode() { return static_cast<uint32_t>(std::fegetround()); }
void set_floating_point_mode(uint32_t mode) { std::fesetround(static_cast<int>(mode)); }
void relax_cpu() { std::atomic_signal_fence(std::memory_order_seq_cst); }
#endif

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
      const std::filesystem::path folder = root / "sys/fs/cgroup" / controllers / group;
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

Cpus usable_cpus() {
  Cpus cpus{static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)),
            "the machine's CPUs"};
#ifdef __linux__
  if (cpu_set_t mask; process_cpus(mask)) {
    cpus.count = CPU_COUNT(&mask);
    if (cpus.count < sysconf(_SC_NPROCESSORS_ONLN)) cpus.source = "the affinity mask";
  }
#endif
  const int64_t quota = container_limits("/").cpus.value_or(cpus.count);
  return quota < cpus.count ? Cpus{static_cast<int>(quota), "the container's quota"} : cpus;
}

int64_t memory_limit_bytes() {
  static std::atomic<int64_t> known{0};
  if (known.load(std::memory_order_relaxed) == 0) {
    const int64_t physical = int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
    known = std::min({physical > 0 ? physical : INT64_MAX, int64_t{PTRDIFF_MAX / 2},
                      container_limits("/").memory_bytes.value_or(INT64_MAX)});
  }
  return known.load(std::memory_order_relaxed);
}

int64_t addressable_memory_bytes() {
  rlimit cap{};
  if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return memory_limit_bytes();
  return static_cast<int64_t>(
      std::min<uint64_t>(cap.rlim_cur, static_cast<uint64_t>(memory_limit_bytes())));
}

void* map_pages(int64_t bytes) {
  // A huge page needs an aligned address, so map more and cut both ends off.
  const auto padded = static_cast<size_t>(bytes + kHugePageBytes);
  void* mapped = mmap(nullptr, padded, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto lead = static_cast<int64_t>(-reinterpret_cast<uintptr_t>(mapped) % kHugePageBytes);
  char* pages = static_cast<char*>(mapped) + lead;
  if (lead > 0) unmap_pages(mapped, lead);
  unmap_pages(pages + bytes, kHugePageBytes - lead);
#ifdef MADV_HUGEPAGE
  madvise(pages, static_cast<size_t>(bytes), MADV_HUGEPAGE);
#endif
  return pages;
}

void unmap_pages(void* pages, int64_t bytes) { munmap(pages, static_cast<size_t>(bytes)); }

void* reserve_addresses(int64_t bytes) {
  void* mapped =
      mmap(nullptr, static_cast<size_t>(bytes), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return mapped == MAP_FAILED ? nullptr : mapped;
}

bool make_private_folder(const std::filesystem::path& folder) {
  std::error_code ignored;
  create_directories(folder.parent_path(), ignored);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  return stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  constexpr int kMostTries = 3000;
  for (int i = 0; i < kMostTries && flock(descriptor_, LOCK_EX | LOCK_NB) != 0; ++i) {
    if (errno != EWOULDBLOCK) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

FileLock::~FileLock() {
  if (descriptor_ < 0) return;
  flock(descriptor_, LOCK_UN);  // Closing would leave it to a child of fork.
  close(descriptor_);
}

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  if (pthread_atfork(before, in_parent, in_child) != 0) throw std::bad_alloc();
}

// Linux keeps a flag, in the seventh field after the parenthesised name (proc(5)).
bool is_forked_child() {
  constexpr unsigned kForkedWithoutExec = 0x40;
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line, '\0');
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string flags = "0";
  for (int i = 0; i < 7; ++i) fields >> flags;
  return (std::stoul(flags) & kForkedWithoutExec) != 0;
}

bool start_thread(void* (*body)(void*), void* argument) {
  // The new thread inherits this mask. Faults stay deliverable, for debuggers and sanitizers.
  sigset_t blocked;
  sigset_t previous;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  pthread_t thread{};
  const bool started = pthread_create(&thread, nullptr, body, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
  if (!started) return false;
#ifdef __linux__
  if (cpu_set_t mask; process_cpus(mask)) pthread_setaffinity_np(thread, sizeof mask, &mask);
#endif
  pthread_detach(thread);
  return true;
}

}  // namespace ferrule::impl
