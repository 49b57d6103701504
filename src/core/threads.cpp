// A pool of detached workers that serves one job at a time. The caller always works too, and waits
// only for workers that have joined, so a job ends even if no worker ever wakes. A caller that
// finds the pool taken runs its job alone. A forked child abandons the pool and makes its own.
#include "core/threads.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>

#include "core/platform.h"

namespace ferrule::impl {
namespace {

// Waking a sleeping thread takes 50 us and more, so a worker waits awake for about the gap between
// two ops of an interpreted program. For all but the start of it, it lets other threads run.
constexpr int kBusySpins = 400;
constexpr std::chrono::microseconds kWakefulTime{300};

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

class Pool {
 public:
  // False if another job has the pool.
  bool try_run(int threads, int64_t tasks, void (*run)(const void*, int64_t, int),
               const void* body) {
    if (taken_.exchange(true, std::memory_order_acquire)) return false;
    while (started_ < threads && start_worker(started_)) ++started_;
    threads = std::min(threads, started_);
    for (int i = 0; i < threads; ++i) {
      seats_[i].next.store(part_start(tasks, threads, i), std::memory_order_relaxed);
      seats_[i].end = part_start(tasks, threads, i + 1);
    }
    job_ = {run, body, threads, floating_point_mode()};
    for (int i = 1; i < threads; ++i) invite(seats_[i]);
    work(0);
    for (int i = 1; i < threads; ++i) dismiss(seats_[i]);
    const std::exception_ptr error = error_;
    if (error) {
      error_ = nullptr;
      failed_ = false;
    }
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
  };

  struct alignas(64) Seat {
    std::atomic<State> state{State::kIdle};
    std::atomic<bool> asleep{false};
    std::atomic<int64_t> next{0};
    int64_t end = 0;
    Sleeper* sleeper = nullptr;
  };

  struct Job {
    void (*run)(const void*, int64_t, int);
    const void* body;
    int threads;
    uint32_t floating_point_mode;
  };

  bool start_worker(int worker) {
    Seat& seat = seats_[worker];
    if (seat.sleeper == nullptr) seat.sleeper = new (std::nothrow) Sleeper{this, worker, {}, {}};
    const auto main = [](void* argument) -> void* {
      const Sleeper& sleeper = *static_cast<Sleeper*>(argument);
      sleeper.pool->serve(sleeper.worker);
    };
    return seat.sleeper != nullptr && start_thread(main, seat.sleeper);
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
    spin_until([&] { return seat.state == State::kIdle; }, [] { return false; });
  }

  [[noreturn]] void serve(int worker) {
    Seat& seat = seats_[worker];
    const auto is_invited = [&] { return seat.state == State::kInvited; };
    while (true) {
      const auto bedtime = std::chrono::steady_clock::now() + kWakefulTime;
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
      set_floating_point_mode(job_.floating_point_mode);
      work(worker);
      seat.state.store(State::kIdle, std::memory_order_release);
    }
  }

  void work(int worker) noexcept {
    const Job job = job_;
    try {
      for (int turn = 0; turn < job.threads; ++turn) {
        Seat& seat = seats_[(worker + turn) % job.threads];
        while (seat.next.load(std::memory_order_relaxed) < seat.end &&
               !failed_.load(std::memory_order_relaxed)) {
          const int64_t task = seat.next.fetch_add(1, std::memory_order_relaxed);
          if (task < seat.end) job.run(job.body, task, worker);
        }
      }
    } catch (...) {
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
  }

  std::atomic<bool> taken_{false};
  int started_ = 1;  // Seat 0 is the caller's.
  alignas(64) Job job_{};
  std::atomic<bool> failed_{false};
  std::exception_ptr error_;
  Seat seats_[kMaxThreads];
};

std::atomic<Pool*> current_pool{nullptr};

Pool& pool() {
  Pool* pool = current_pool.load(std::memory_order_acquire);
  if (pool != nullptr) return *pool;
  static std::once_flag fork_handler;
  std::call_once(fork_handler, [] { on_fork(nullptr, nullptr, [] { current_pool = nullptr; }); });
  auto fresh = std::make_unique<Pool>();
  return current_pool.compare_exchange_strong(pool, fresh.get()) ? *fresh.release() : *pool;
}

}  // namespace

void run_on_pool(int threads, int64_t tasks, void (*run)(const void*, int64_t, int),
                 const void* body) {
  if (pool().try_run(static_cast<int>(std::min<int64_t>(threads, tasks)), tasks, run, body)) return;
  for (int64_t task = 0; task < tasks; ++task) run(body, task, 0);
}

}  // namespace ferrule::impl
