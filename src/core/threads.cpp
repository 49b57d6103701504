// A pool of detached workers that serves one job at a time. The caller always works too, and waits
// only for workers that have joined, so a job ends even if no worker ever wakes. A caller that
// finds the pool taken runs its job alone. A forked child abandons the pool and makes its own.
// A host may lend its own threads instead.
#include "core/threads.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "core/openmp.h"
#include "core/platform.h"

namespace ferrule::impl {
namespace {

// Waking a sleeping thread takes 50 us and more, so a worker waits awake for about the gap between
// two ops of an interpreted program. For all but the start of it, it lets other threads run.
constexpr int kBusySpins = 400;
std::atomic<std::chrono::microseconds> wakeful_time{std::chrono::microseconds{300}};

// Waits until done() or until give_up(), and returns which.
template <class Done, class GiveUp>
bool spin_until(const Done& done, const GiveUp& give_up) {
  for (int spins = 0; !done(); spins = std::min(spins + 1, kBusySpins)) {
    if (spins < kBusySpins) {
      relax_cpu();
    } else if (give_up()) {
      return false;
    } else {
      std::this_thread::yield();
    }
  }
  return true;
}

// A worker may be in a long task, where only the caller can learn of an interrupt.
template <class Done>
void wait_for_workers(const Done& done) {
  spin_until(done, [] {
    poll_for_workers();
    return false;
  });
}

// The tasks that one thread starts on.
struct Share {
  std::atomic<int64_t> next{0};
  int64_t end = 0;
};

// One parallel_for. `seats` has a Share for each of its threads.
class Job {
 public:
  template <class Seat>
  void start(Seat* seats, Threads threads, int64_t tasks, void (*run)(const void*, int64_t, int),
             const void* body) {
    for (int i = 0; i < threads; ++i) {
      seats[i].next.store(part_start(tasks, threads, i), std::memory_order_relaxed);
      seats[i].end = part_start(tasks, threads, i + 1);
    }
    run_ = run;
    body_ = body;
    threads_ = threads;
    cycles_of_task_ = threads.cycles_of_task(tasks);
    interrupt_ = Polling::current();
    floating_point_mode_ = floating_point_mode();
  }

  void adopt_floating_point_mode() const { set_floating_point_mode(floating_point_mode_); }

  template <class Seat>
  void work(Seat* seats, int worker) noexcept {
    std::optional<Polling> polling;
    if (worker != 0) polling.emplace(interrupt_, Polling::kWorker);
    try {
      for (int turn = 0; turn < threads_; ++turn) {
        Share& share = seats[(worker + turn) % threads_];
        while (share.next.load(std::memory_order_relaxed) < share.end &&
               !failed_.load(std::memory_order_relaxed)) {
          const int64_t task = share.next.fetch_add(1, std::memory_order_relaxed);
          if (task >= share.end) break;
          if (interrupt_ != nullptr) poll(cycles_of_task_);
          run_(body_, task, worker);
        }
      }
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  // The first exception, once all threads have stopped.
  std::exception_ptr finish() {
    if (!error_) return nullptr;
    failed_ = false;
    return std::exchange(error_, nullptr);
  }

 private:
  void (*run_)(const void*, int64_t, int) = nullptr;
  const void* body_ = nullptr;
  int threads_ = 0;
  double cycles_of_task_ = 0;
  Interrupt* interrupt_ = nullptr;
  uint32_t floating_point_mode_ = 0;
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
};

class Pool {
 public:
  // False if another job has the pool.
  bool try_run(Threads threads, int64_t tasks, void (*run)(const void*, int64_t, int),
               const void* body) {
    if (taken_.exchange(true, std::memory_order_acquire)) return false;
    while (started_ < threads && start_worker(started_)) ++started_;
    threads = threads.at_most(started_);
    job_.start(seats_, threads, tasks, run, body);
    for (int i = 1; i < threads; ++i) invite(seats_[i]);
    job_.work(seats_, 0);
    for (int i = 1; i < threads; ++i) dismiss(seats_[i]);
    const std::exception_ptr error = job_.finish();
    taken_.store(false, std::memory_order_release);
    if (error) std::rethrow_exception(error);
    return true;
  }

 private:
  enum class State { kIdle, kInvited, kWorking };

  struct Sleeper {
    Pool* pool;
    int worker;
    std::mutex mutex;
    std::condition_variable wake;
    void* reserve = nullptr;
  };

  struct alignas(64) Seat : Share {
    std::atomic<State> state{State::kIdle};
    std::atomic<bool> asleep{false};
    Sleeper* sleeper = nullptr;
  };

  bool start_worker(int worker) {
    Seat& seat = seats_[worker];
    if (seat.sleeper == nullptr) seat.sleeper = new (std::nothrow) Sleeper{this, worker, {}, {}};
    // glibc allocates a library's thread-local data on first use, and ends the process if it
    // cannot. So a worker uses ours and the C++ runtime's at once, in room that was set aside for
    // that.
    const auto main = [](void* argument) -> void* {
      const Sleeper& sleeper = *static_cast<Sleeper*>(argument);
      unmap_pages(sleeper.reserve, kHugePageBytes);
      [[maybe_unused]] const volatile bool used =
          std::uncaught_exceptions() > 0 || Polling::current() != nullptr;
      sleeper.pool->serve(sleeper.worker);
    };
    if (seat.sleeper == nullptr) return false;
    void* reserve = seat.sleeper->reserve = map_pages(kHugePageBytes);
    if (reserve == nullptr) return false;
    if (start_thread(main, seat.sleeper)) return true;
    unmap_pages(reserve, kHugePageBytes);
    return false;
  }

  static void invite(Seat& seat) {
    seat.state = State::kInvited;
    if (!seat.asleep || !seat.asleep.exchange(false)) return;
    // Once we have had the lock, the worker is either waiting or yet to look at `asleep`.
    {
      const std::lock_guard lock(seat.sleeper->mutex);
    }
    seat.sleeper->wake.notify_one();
  }

  static void dismiss(Seat& seat) {
    State invited = State::kInvited;
    if (seat.state.compare_exchange_strong(invited, State::kIdle)) return;
    wait_for_workers([&] { return seat.state == State::kIdle; });
  }

  [[noreturn]] void serve(int worker) {
    Seat& seat = seats_[worker];
    const auto is_invited = [&] { return seat.state == State::kInvited; };
    while (true) {
      const auto bedtime = std::chrono::steady_clock::now() + wakeful_time.load();
      if (!spin_until(is_invited, [&] { return std::chrono::steady_clock::now() > bedtime; })) {
        // A wake-up leads back to spinning, even if the job has ended meanwhile: otherwise a run
        // of jobs shorter than the wake-up would never get this worker's help.
        std::unique_lock lock(seat.sleeper->mutex);
        seat.asleep = true;
        if (is_invited()) seat.asleep = false;
        seat.sleeper->wake.wait(lock, [&] { return !seat.asleep; });
      }
      State invited = State::kInvited;
      if (!seat.state.compare_exchange_strong(invited, State::kWorking)) continue;
      job_.adopt_floating_point_mode();
      job_.work(seats_, worker);
      seat.state.store(State::kIdle, std::memory_order_release);
    }
  }

  std::atomic<bool> taken_{false};
  int started_ = 1;  // Seat 0 is the caller's.
  alignas(64) Job job_;
  Seat seats_[kMaxThreads];
};

// False if the host declines.
bool try_run_on_host(ferrule_host_threads host, Threads threads, int64_t tasks,
                     void (*run)(const void*, int64_t, int), const void* body) {
  struct alignas(64) Seat : Share {};
  struct Team {
    std::vector<Seat> seats;
    Job job = {};
    std::thread::id caller = std::this_thread::get_id();
    std::atomic<int> arrived = 1;
    std::atomic<int> working = 0;
  } team{std::vector<Seat>(static_cast<size_t>(threads.count))};
  team.job.start(team.seats.data(), threads, tasks, run, body);
  const auto join = [](void* argument) {
    Team& joined = *static_cast<Team*>(argument);
    const int worker = std::this_thread::get_id() == joined.caller ? 0 : joined.arrived++;
    if (worker >= std::ssize(joined.seats)) return;
    const uint32_t own_mode = floating_point_mode();
    joined.job.adopt_floating_point_mode();
    ++joined.working;
    joined.job.work(joined.seats.data(), worker);
    --joined.working;
    set_floating_point_mode(own_mode);
    if (worker == 0 && Polling::current() != nullptr)
      wait_for_workers([&] { return joined.working == 0; });
  };
  if (host(threads, join, &team) == 0) return false;
  team.job.work(team.seats.data(), 0);  // Whatever the host's threads have left.
  if (const std::exception_ptr error = team.job.finish()) std::rethrow_exception(error);
  return true;
}

std::atomic<Pool*> current_pool{nullptr};
std::atomic<ferrule_host_threads> current_host{nullptr};
thread_local ferrule_host_threads borrowed = nullptr;

// A child has none of the threads, and an OpenMP runtime would wait for them for ever.
void forget_threads_on_fork() {
  static std::once_flag registered;
  std::call_once(registered, [] {
    on_fork(nullptr, nullptr, [] {
      current_pool = nullptr;
      current_host = nullptr;
    });
  });
}

Pool& pool() {
  Pool* pool = current_pool.load(std::memory_order_acquire);
  if (pool != nullptr) return *pool;
  forget_threads_on_fork();
  auto fresh = std::make_unique<Pool>();
  return current_pool.compare_exchange_strong(pool, fresh.get()) ? *fresh.release() : *pool;
}

}  // namespace

void set_host_threads(ferrule_host_threads run) {
  forget_threads_on_fork();
  current_host = run;
}

void set_wakeful_time(int microseconds) { wakeful_time = std::chrono::microseconds{microseconds}; }

BorrowedThreads::BorrowedThreads(ferrule_host_threads run) : outer_(std::exchange(borrowed, run)) {}
BorrowedThreads::~BorrowedThreads() { borrowed = outer_; }

const char* name_of_pool() {
  if (current_host != nullptr) return "the host's threads";
  return kLinkedOpenMp != nullptr ? "OpenMP" : "Ferrule's pool";
}

void run_on_pool(Threads threads, int64_t tasks, void (*run)(const void*, int64_t, int),
                 const void* body) {
  threads = threads.at_most(tasks);
  ferrule_host_threads host = borrowed;
  if (host == nullptr) host = current_host.load(std::memory_order_acquire);
  if (host == nullptr) host = kLinkedOpenMp;
  if ((host == nullptr || !try_run_on_host(host, threads, tasks, run, body)) &&
      !pool().try_run(threads, tasks, run, body))
    return parallel_for(threads.at_most(1), tasks, [&](int64_t task, int) { run(body, task, 0); });
  // The hook may have spoken while the last tasks ran.
  if (const Interrupt* interrupt = Polling::current(); interrupt != nullptr && interrupt->is_raised)
    poll(kCyclesPerPoll);
}

}  // namespace ferrule::impl
