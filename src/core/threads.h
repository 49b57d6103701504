// The one way that kernels use threads.
#pragma once

#include <algorithm>
#include <cstdint>

#include "core/arithmetic.h"
#include "core/settings.h"

namespace ferrule::impl {

// Handing work to a spinning worker and waiting for it costs about 1,500 cycles on Zen 3, so a
// thread is worth having for a few times that.
constexpr double kCyclesPerThread = 4000;

// How many threads a job of about this many processor cycles deserves.
inline int threads_for(const Context& context, double cycles) {
  return static_cast<int>(std::clamp<double>(cycles / kCyclesPerThread, 1, context.threads));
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

void run_on_pool(int threads, int64_t tasks, void (*run)(const void*, int64_t, int),
                 const void* body);

// Calls body(task, worker) once for each task in [0, tasks). No two concurrent calls have the same
// worker, which is below `threads`. Each thread starts on its own stretch of consecutive tasks, so
// repeated jobs find their data in the same core's cache, and then helps with the others'. Fewer
// threads may take part, so results must not depend on who runs what. The first exception is
// rethrown once all threads have stopped.
template <class Body>
void parallel_for(int threads, int64_t tasks, const Body& body) {
  if (threads <= 1 || tasks <= 1) {
    for (int64_t task = 0; task < tasks; ++task) body(task, 0);
    return;
  }
  const auto run = [](const void* erased, int64_t task, int worker) {
    (*static_cast<const Body*>(erased))(task, worker);
  };
  run_on_pool(threads, tasks, run, &body);
}

// Enough tasks for threads that finish early to even out the load.
inline int64_t balanced_task_count(int threads) { return threads <= 1 ? 1 : int64_t{threads} * 8; }

// Calls body(begin, end, worker) on ranges, no more than `most`, that cover [0, count).
template <class Body>
void parallel_ranges(int threads, int64_t count, const Body& body, int64_t most = INT64_MAX) {
  const int64_t tasks = std::min({count, most, balanced_task_count(threads)});
  parallel_for(threads, tasks, [&](int64_t task, int worker) {
    body(part_start(count, tasks, task), part_start(count, tasks, task + 1), worker);
  });
}

}  // namespace ferrule::impl
