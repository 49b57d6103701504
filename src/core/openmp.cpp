#include "core/openmp.h"

#include <cstdlib>
#include <memory>
#include <mutex>
#include <utility>

#include "core/error.h"
#include "core/platform.h"

#ifdef FERRULE_ON_OPENMP
#include <omp.h>
#endif

namespace ferrule::impl {
namespace {

std::atomic<OpenMp*> known_runtimes{nullptr};
thread_local const OnOpenMp* innermost = nullptr;

#ifdef FERRULE_ON_OPENMP
int32_t run_on_linked_runtime(int32_t threads, void (*work)(void*), void* job) {
  static std::atomic<const OpenMp*> linked{nullptr};
  if (linked == nullptr) {
    const Library runtime(library_holding(reinterpret_cast<void*>(&omp_get_max_threads)));
    linked = OpenMp::of(runtime, openmp_runtimes());
  }
  if (linked == nullptr || !linked.load()->can_start_team()) return 0;
  // Teams keep one size: GCC's runtime ends the threads that a smaller one leaves out.
  const int team = std::max(threads, resolve_context(nullptr).threads);
#pragma omp parallel num_threads(team)
  work(job);
  return 1;
}
#else
constexpr ferrule_host_threads run_on_linked_runtime = nullptr;
#endif

}  // namespace

const ferrule_host_threads kLinkedOpenMp = run_on_linked_runtime;

// Wheels rename their copies, as in libgomp-a34b3233.so.1.
std::vector<std::filesystem::path> openmp_runtimes() {
  std::vector<std::filesystem::path> paths = loaded_libraries();
  std::erase_if(paths, [](const std::filesystem::path& path) {
    const std::string name = path.filename().string();
    const std::string stem = name.substr(0, name.find_first_of(".-"));
    return stem != "libgomp" && stem != "libomp" && stem != "libomp5" && stem != "libiomp5" &&
           stem != "libiomp5md";
  });
  return paths;
}

std::string why_openmp_would_complain() {
  const char* text = system_variable("OMP_NUM_THREADS");
  if (text == nullptr) return "";
  std::istringstream counts(cat(text, ','));
  int count = 0;
  for (char comma = 0; counts >> count >> comma && count > 0 && comma == ',';) {
    if (counts.peek() == EOF) return "";
  }
  return cat("OMP_NUM_THREADS is '", text, "', which OpenMP runtimes reject");
}

// The runtimes of LLVM and Intel have GCC's entry points too, and see to forks themselves.
const OpenMp* OpenMp::of(const Library& library, const std::vector<std::filesystem::path>& before) {
  constexpr const char* kEntry = "omp_get_max_threads";
  if (library.symbol(kEntry) == nullptr) return nullptr;
  const void* first = global_symbol(kEntry);
  auto fresh = std::make_unique<OpenMp>();
  fresh->path_ = library_holding(first != nullptr ? first : library.symbol(kEntry));
  for (const OpenMp* known = known_runtimes; known != nullptr; known = known->next_) {
    if (known->path_ == fresh->path_) return known;
  }
  const Library runtime(fresh->path_);
  if (!runtime.find("GOMP_parallel", fresh->parallel_) ||
      !runtime.find(kEntry, fresh->get_threads_) ||
      !runtime.find("omp_get_dynamic", fresh->get_dynamic_) ||
      !runtime.find("omp_set_dynamic", fresh->set_dynamic_) ||
      !runtime.find("omp_get_thread_limit", fresh->thread_limit_) ||
      !runtime.find("omp_in_parallel", fresh->in_parallel_) ||
      !runtime.find("omp_get_max_active_levels", fresh->most_levels_) ||
      !runtime.find("omp_set_num_threads", fresh->set_threads_))
    return nullptr;
  runtime.find("omp_pause_resource_all", fresh->pause_);
  fresh->is_gnu_ = runtime.symbol("__kmpc_fork_call") == nullptr;
  fresh->has_dead_team_ =
      fresh->is_gnu_ && std::ranges::count(before, fresh->path_) > 0 && is_forked_child();
  end_teams_on_fork();
  while (!known_runtimes.compare_exchange_weak(fresh->next_, fresh.get())) {
  }
  return fresh.release();
}

void OpenMp::end_teams_on_fork() {
  static std::once_flag registered;
  const auto before = [] {
    constexpr int kSoft = 1;
    for (OpenMp* r = known_runtimes; r != nullptr; r = r->next_)
      r->is_paused_ = r->is_gnu_ && !r->has_dead_team_ && r->pause_ && r->pause_(kSoft) == 0;
  };
  const auto in_child = [] {
    for (OpenMp* r = known_runtimes; r != nullptr; r = r->next_)
      r->has_dead_team_ = r->is_gnu_ && !r->is_paused_;
  };
  std::call_once(registered, [&] { on_fork(before, nullptr, in_child); });
}

OnOpenMp::OnOpenMp(const OpenMp* runtime, int threads)
    : runtime_(runtime), threads_(threads), outer_(std::exchange(innermost, this)) {
  if (runtime == nullptr) return;
  const bool gets_team =
      runtime->can_start_team() && runtime->in_parallel_() == 0 && runtime->most_levels_() > 0;
  threads_ = gets_team ? std::min(threads, runtime->thread_limit_()) : 1;
  if (gets_team) borrowed_.emplace(lend);
  threads_before_ = runtime->get_threads_();
  was_dynamic_ = runtime->get_dynamic_();
  runtime->set_threads_(threads_);
  runtime->set_dynamic_(0);
}

OnOpenMp::~OnOpenMp() {
  innermost = outer_;
  if (runtime_ == nullptr) return;
  runtime_->set_threads_(threads_before_);
  runtime_->set_dynamic_(was_dynamic_);
}

int OnOpenMp::threads() { return innermost->threads_; }

void OnOpenMp::run_apart(const std::function<void()>& body) {
  const OpenMp* runtime = innermost->runtime_;
  if (runtime == nullptr || runtime->in_parallel_() == 0) return body();
  std::exception_ptr error;
  std::function<void()> caught = [&] {
    try {
      body();
    } catch (...) {
      error = std::current_exception();
    }
  };
  runtime->parallel_([](void* job) { (*static_cast<decltype(&caught)>(job))(); }, &caught, 1, 0);
  if (error) std::rethrow_exception(error);
}

// Always on the whole team, which the library uses too.
int32_t OnOpenMp::lend(int32_t, void (*work)(void*), void* job) {
  const OnOpenMp* lender = innermost;
  while (!lender->borrowed_) lender = lender->outer_;
  lender->runtime_->parallel_(work, job, static_cast<unsigned>(lender->threads_), 0);
  return 1;
}

}  // namespace ferrule::impl
