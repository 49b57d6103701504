// The one way that kernels use threads.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/arithmetic.h"
#include "core/interrupt.h"
#include "core/settings.h"

namespace ferrule::impl {

// Handing work to a spinning worker and waiting for it costs about 1,500 cycles on Zen 3, so a
// thread is worth having for a few times that.
constexpr double kCyclesPerThread = 4000;

// The threads of a job, and about how many processor cycles it takes in all.
struct Threads {
  // NOLINTBEGIN(google-explicit-constructor): most code needs only the count.
  Threads(int threads, double estimate = 0) : count(threads), cycles(estimate) {}
  operator int() const { return count; }
  // NOLINTEND(google-explicit-constructor)

  Threads at_most(int64_t most) const {
    return {static_cast<int>(std::min<int64_t>(count, most)), cycles};
  }
  // Without an estimate, each task is taken to be long.
  double cycles_of_task(int64_t tasks) const {
    return cycles > 0 ? cycles / static_cast<double>(tasks) : kCyclesPerPoll;
  }

  int count;
  double cycles;
};

// As many threads as the job deserves.
inline Threads threads_for(const Context& context, double cycles) {
  return {static_cast<int>(std::clamp<double>(cycles / kCyclesPerThread, 1, context.threads)),
          cycles};
}

void set_host_threads(ferrule_host_threads run);

// How long an idle worker of the pool stays awake.
void set_wakeful_time(int microseconds);

// While it lives, this thread's jobs go to these threads, whatever the host has lent.
class BorrowedThreads {
 public:
  explicit BorrowedThreads(ferrule_host_threads run);
  BorrowedThreads(const BorrowedThreads&) = delete;
  BorrowedThreads& operator=(const BorrowedThreads&) = delete;
  ~BorrowedThreads();

 private:
  ferrule_host_threads outer_;
};

// Whose threads run the kernels, in words.
const char* name_of_pool();

void run_on_pool(Threads threads, int64_t tasks, void (*run)(const void*, int64_t, int),
                 const void* body);

// Calls body(task, worker) once for each task in [0, tasks). No two concurrent calls have the same
// worker, which is below `threads`. Each thread starts on its own stretch of consecutive tasks, so
// repeated jobs find their data in the same core's cache, and then helps with the others'. Fewer
// threads may take part, so results must not depend on who runs what. The first exception is
// rethrown once all threads have stopped. It polls between tasks; a task that can be long polls
// too.
template <class Body>
void parallel_for(Threads threads, int64_t tasks, const Body& body) {
  if (threads <= 1 || tasks <= 1) {
    for (int64_t task = 0; task < tasks; ++task) {
      if (task > 0) poll(threads.cycles_of_task(tasks));
      body(task, 0);
    }
    return;
  }
  const auto run = [](const void* erased, int64_t task, int worker) {
    (*static_cast<const Body*>(erased))(task, worker);
  };
  run_on_pool(threads, tasks, run, &body);
}

// Enough tasks for threads that finish early to even out the load, and for a long job to be polled.
inline int64_t balanced_task_count(Threads threads, int64_t most = INT64_MAX) {
  constexpr double kLongestTask = 4 * kCyclesPerPoll;
  const auto for_polls = static_cast<int64_t>(std::min(threads.cycles / kLongestTask, 0x1p31));
  return std::max(std::min(threads <= 1 ? 1 : int64_t{threads} * 8, most), for_polls);
}

// Calls body(begin, end, worker) on ranges that cover [0, count). Only a long job has more than
// `most`.
template <class Body>
void parallel_ranges(Threads threads, int64_t count, const Body& body, int64_t most = INT64_MAX) {
  const int64_t tasks = std::min(count, balanced_task_count(threads, most));
  parallel_for(threads, tasks, [&](int64_t task, int worker) {
    body(part_start(count, tasks, task), part_start(count, tasks, task + 1), worker);
  });
}

}  // namespace ferrule::impl
