#include "backends/blas/library.h"

#include <condition_variable>
#include <mutex>

#include "backends/vendor/search.h"
#include "backends/vendor/visit.h"

namespace ferrule::impl::blas {
namespace {

using vendor::Path;

// OpenBLAS has buffers for 50 threads or more, its own among them, and prints a warning beyond.
constexpr int kMostCallers = 24;

struct Turns {
  std::mutex queue;  // Held by the one caller that waits, so that none overtakes it.
  std::mutex mutex;
  std::condition_variable left;
  int callers = 0;
  int threads = 0;
  int threads_before = 0;
};

Turns& turns() {
  static auto* const state = new Turns;  // Threads may outlive the program's destructors.
  return *state;
}

void make_forks_wait() {
  const auto before = [] {
    Turns& t = turns();
    t.queue.lock();
    std::unique_lock lock(t.mutex);
    t.left.wait(lock, [&] { return t.callers == 0; });
  };
  const auto after = [] { turns().queue.unlock(); };
  on_fork(before, after, after);  // After OpenBLAS has registered its own, so that this runs first.
}

bool find_products(const Library& file, Blas& blas) {
  blas.most_callers = kMostCallers;
  return std::get<0>(blas.functions).find(file) && std::get<1>(blas.functions).find(file);
}

vendor::Problem attempt(const Path& path, Blas& blas) {
  const std::vector<Path> runtimes_before = openmp_runtimes();
  const Library file(path);
  if (!file) return {file.error()};
  const char* (*configuration)() = nullptr;
  int (*threading)() = nullptr;
  if (!file.find("openblas_get_config", configuration) ||
      !file.find("openblas_get_parallel", threading) ||
      !file.find("openblas_get_num_threads", blas.get_threads) ||
      !file.find("openblas_set_num_threads", blas.set_threads) || !find_products(file, blas))
    return {"it is not OpenBLAS with the usual names"};
  if (std::string_view(configuration()).find("USE64BITINT") != std::string_view::npos)
    return {"it has 64-bit integers, expected the usual build"};
  if (threading() == 0) blas.most_callers = 1;  // Such a build may have no locks.
  if (threading() == 2) {
    if (vendor::Problem problem = vendor::problem_of_openmp(); !problem.text.empty())
      return problem;
    blas.openmp = OpenMp::of(file, runtimes_before);
  }
  blas.install.version = configuration();
  blas.install.threading = blas.openmp != nullptr ? cat("OpenMP, on ", blas.openmp->path().string())
                           : threading() == 0     ? "sequential"
                                                  : "its own pool";
  make_forks_wait();
  return {};
}

Blas find() {
  constexpr const char* kSetting = "FERRULE_BLAS_PATH";
  Blas blas;
#ifdef __APPLE__
  // The system's libraries are in a cache, and no files.
  constexpr const char* kAccelerate = "/System/Library/Frameworks/Accelerate.framework/Accelerate";
  if (environment(kSetting).empty() && find_products(Library(kAccelerate), blas)) {
    blas.install = {.version = "Accelerate", .path = kAccelerate, .threading = "its own"};
    return blas;
  }
#endif
  vendor::search({vendor::Places::kBlas,
                  "OpenBLAS",
                  kSetting,
                  {"libopenblas.so.0", "libopenblas.so", "libopenblas.dylib", "libopenblas.dll",
                   "openblas.dll"},
                  "apt-get install libopenblas-dev"},
                 blas.install, [&](const Path& file) { return attempt(file, blas); });
  return blas;
}

}  // namespace

const Blas& library() { return vendor::loaded<find>(Backend::kBlas); }

Turn::Turn(int callers, int threads) : callers_(callers) {
  const Blas& blas = library();
  Turns& t = turns();
  const std::lock_guard place(t.queue);
  std::unique_lock lock(t.mutex);
  t.left.wait(lock, [&] {
    return t.callers == 0 || (t.threads == threads && t.callers + callers <= blas.most_callers);
  });
  if (t.callers == 0 && blas.set_threads != nullptr) {
    t.threads_before = blas.get_threads();
    if (t.threads_before != threads) blas.set_threads(threads);
  }
  t.threads = threads;
  t.callers += callers;
}

Turn::~Turn() {
  const Blas& blas = library();
  Turns& t = turns();
  const std::lock_guard lock(t.mutex);
  t.callers -= callers_;
  if (t.callers == 0 && blas.set_threads != nullptr && t.threads_before != t.threads)
    blas.set_threads(t.threads_before);
  t.left.notify_one();
}

}  // namespace ferrule::impl::blas
