// OpenMP runtimes: the one of a SPARSE_LIB=OMP build, and those that other libraries bring.
//
// GCC's runtime keeps each thread's team for its next parallel region, and in a forked child waits
// for that team for ever. So the team is ended before each fork; a child that may still have one
// from a fork that was not seen keeps away from the runtime's threads.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "core/libraries.h"
#include "core/threads.h"

namespace ferrule::impl {

// In a SPARSE_LIB=OMP build, what takes the pool's place; otherwise null.
extern const ferrule_host_threads kLinkedOpenMp;

// The runtimes in the process.
std::vector<std::filesystem::path> openmp_runtimes();

// Ferrule passes over a bad OMP_NUM_THREADS, but GCC's runtime prints a warning and LLVM's may end
// the process. An empty string if it is good or unset.
std::string why_openmp_would_complain();

class OpenMp {
 public:
  // The runtime that the library's calls reach, or null. `before` are the runtimes that the process
  // had before it loaded the library.
  static const OpenMp* of(const Library& library, const std::vector<std::filesystem::path>& before);

  const std::filesystem::path& path() const { return path_; }
  bool can_start_team() const { return !has_dead_team_; }

 private:
  friend class OnOpenMp;

  static void end_teams_on_fork();

  std::filesystem::path path_;
  void (*parallel_)(void (*)(void*), void*, unsigned threads, unsigned flags) = nullptr;
  int (*get_threads_)() = nullptr;
  void (*set_threads_)(int) = nullptr;
  int (*get_dynamic_)() = nullptr;
  void (*set_dynamic_)(int) = nullptr;
  int (*thread_limit_)() = nullptr;
  int (*in_parallel_)() = nullptr;
  int (*most_levels_)() = nullptr;
  int (*pause_)(int) = nullptr;
  bool is_gnu_ = false;
  std::atomic<bool> has_dead_team_ = false;
  std::atomic<bool> is_paused_ = false;
  OpenMp* next_ = nullptr;
};

// While it lives, the runtime has this many threads for the calling one, or as many as it will
// really grant: MKL and oneDNN divide their work by the count that they ask for, and leave out the
// share of a thread that does not come. Our own jobs run on those threads too, since they spin
// after each region and would hold the pool's cores.
class OnOpenMp {
 public:
  // `runtime` may be null.
  OnOpenMp(const OpenMp* runtime, int threads);
  OnOpenMp(const OnOpenMp&) = delete;
  OnOpenMp& operator=(const OnOpenMp&) = delete;
  ~OnOpenMp();

  // Those of this thread's innermost OnOpenMp.
  static int threads();
  // Calls the body; inside a host's parallel region, as a team of its own. A library that finds
  // itself in a region may wait at a barrier, which the host's other threads would never reach.
  static void run_apart(const std::function<void()>& body);

 private:
  static int32_t lend(int32_t threads, void (*work)(void*), void* job);

  const OpenMp* runtime_;
  int threads_;
  int threads_before_ = 0;
  int was_dynamic_ = 0;
  const OnOpenMp* outer_;
  std::optional<BorrowedThreads> borrowed_;
};

}  // namespace ferrule::impl
