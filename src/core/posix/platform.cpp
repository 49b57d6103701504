#include "core/platform.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <new>
#include <sstream>
#include <string>
#include <thread>

#include "core/arithmetic.h"

namespace ferrule::impl {

#ifdef __linux__
namespace {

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

}  // namespace
#endif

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
  auto bytes = static_cast<uint64_t>(memory_limit_bytes());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit cap{}; getrlimit(resource, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY)
      bytes = std::min<uint64_t>(bytes, cap.rlim_cur);
  }
  return static_cast<int64_t>(bytes);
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

const char* system_variable(const char* name) {
  return std::getenv(name);  // NOLINT(concurrency-mt-unsafe): we never set one.
}

std::filesystem::path user_cache_folder() {
  const auto variable = [](const char* name) -> std::filesystem::path {
    return system_variable(name) == nullptr ? "" : system_variable(name);
  };
  if (variable("XDG_CACHE_HOME").is_absolute()) return variable("XDG_CACHE_HOME");
  return variable("HOME") / (kSystem == System::kMacos ? "Library/Caches" : ".cache");
}

std::FILE* open_file(const std::filesystem::path& path, Opening opening) {
  return std::fopen(path.c_str(), opening == Opening::kRead     ? "rbe"
                                  : opening == Opening::kUpdate ? "r+be"
                                                                : "wbxe");
}

// A file system that cannot flush says so by EINVAL.
bool flush_to_disk(std::FILE* file) {
#ifdef F_FULLFSYNC  // On macOS, fsync stops at the drive's cache.
  if (fcntl(fileno(file), F_FULLFSYNC) == 0) return true;
#endif
  return fsync(fileno(file)) == 0 || errno == EINVAL;
}

void flush_folder(const std::filesystem::path& folder) {
  const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (handle < 0) return;
  fsync(handle);
  close(handle);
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
    : handle_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  for (int i = 0; i < kMostTries && flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0; ++i) {
    if (errno != EWOULDBLOCK) return;
    std::this_thread::sleep_for(kPause);
  }
}

FileLock::~FileLock() {
  if (handle_ < 0) return;
  flock(static_cast<int>(handle_), LOCK_UN);  // Closing would leave it to a child of fork.
  close(static_cast<int>(handle_));
}

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  if (pthread_atfork(before, in_parent, in_child) != 0) throw std::bad_alloc();
}

// Other systems cannot tell. Linux keeps a flag, in the seventh field after the parenthesised name
// (proc(5)).
bool is_forked_child() {
  constexpr unsigned kForkedWithoutExec = 0x40;
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line, '\0');
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string flags = "0";
  for (int i = 0; i < 7; ++i) fields >> flags;
  return (std::stoul(flags) & kForkedWithoutExec) != 0;
}

KeptSignals::KeptSignals() {
  constexpr size_t kStandardSignals = 32;
  std::array<struct sigaction, kStandardSignals> before{};
  for (size_t i = 1; i < before.size(); ++i) sigaction(static_cast<int>(i), nullptr, &before[i]);
  restore_ = [before] {
    for (size_t i = 1; i < before.size(); ++i) {
      struct sigaction now{};
      sigaction(static_cast<int>(i), nullptr, &now);
      if (now.sa_handler != before[i].sa_handler)
        sigaction(static_cast<int>(i), &before[i], nullptr);
    }
  };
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
