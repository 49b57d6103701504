#include "core/threads.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <thread>

namespace ferrule::impl {
namespace {

// Whether a job runs each task once, and never two at a time on one worker.
bool runs_each_task_once(int threads, int64_t tasks) {
  std::vector<int> runs(static_cast<size_t>(tasks));
  std::vector<std::atomic<bool>> busy(static_cast<size_t>(threads));
  std::atomic<bool> clash{false};
  parallel_for(threads, tasks, [&](int64_t task, int worker) {
    if (busy.at(worker).exchange(true)) clash = true;
    ++runs.at(task);
    busy[worker] = false;
  });
  return !clash && std::ranges::count(runs, 1) == tasks;
}

// Calls body(worker) on all of the threads at once; false if they never all came.
bool meet(int threads, const std::function<void(int)>& body) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  std::atomic<int> arrived{0};
  std::atomic<bool> late{false};
  parallel_for(threads, threads, [&](int64_t, int worker) {
    for (++arrived; arrived < threads && !late; std::this_thread::yield()) {
      if (std::chrono::steady_clock::now() > deadline) late = true;
    }
    body(worker);
  });
  return !late;
}

TEST(Threads, RunEachTaskOnce) {
  for (const int threads : {1, 2, 3, 8, 33, 2}) {
    for (const int64_t tasks : {0, 1, 2, 7, 1000}) EXPECT_TRUE(runs_each_task_once(threads, tasks));
  }
  for (int job = 0; job < 5000; ++job) ASSERT_TRUE(runs_each_task_once(2 + job % 3, 5));
}

TEST(Threads, RangesCoverTheCount) {
  for (const int64_t count : {0, 1, 23, 24, 25, 1001}) {
    std::vector<int> visits(static_cast<size_t>(count));
    parallel_ranges(3, count, [&](int64_t begin, int64_t end, int) {
      for (int64_t i = begin; i < end; ++i) ++visits.at(i);
    });
    EXPECT_EQ(std::ranges::count(visits, 1), count);
  }
}

// The pauses fall on both sides of the moment when a worker goes to sleep.
TEST(Threads, WorkersComeWhetherAwakeOrAsleep) {
  for (int pause = 0; pause < 1000; pause += 10) {
    std::this_thread::sleep_for(std::chrono::microseconds(pause));
    ASSERT_TRUE(meet(3, [](int) {}));
  }
}

TEST(Threads, AnExceptionReachesTheCallerAndThePoolGoesOn) {
  for (const int thrower : {0, 2, -1}) {
    const auto body = [&](int worker) {
      if (worker == thrower || thrower < 0) throw std::range_error("from a task");
    };
    EXPECT_THROW(meet(3, body), std::range_error);
    EXPECT_TRUE(runs_each_task_once(3, 100));
  }
}

// A host with three threads, which has more than some jobs want and declines larger ones.
TEST(Threads, AHostsThreadsTakeThePoolsPlace) {
  static thread_local bool is_hosted = false;
  set_host_threads([](int32_t threads, void (*work)(void*), void* job) {
    if (threads > 3) return 0;
    const auto join = [=] {
      is_hosted = true;
      work(job);
      is_hosted = false;
    };
    std::thread others[] = {std::thread(join), std::thread(join)};
    join();
    for (std::thread& other : others) other.join();
    return 1;
  });
  for (const int threads : {2, 3, 4}) {
    EXPECT_TRUE(runs_each_task_once(threads, 100));
    EXPECT_TRUE(meet(threads, [&](int) { EXPECT_EQ(is_hosted, threads <= 3); }));
  }
  EXPECT_THROW(meet(3, [](int) { throw std::range_error("from a task"); }), std::range_error);
  set_host_threads(nullptr);
  EXPECT_TRUE(meet(2, [](int) { EXPECT_FALSE(is_hosted); }));
}

TEST(Threads, JobsNest) {
  EXPECT_TRUE(meet(3, [](int) { EXPECT_TRUE(runs_each_task_once(4, 50)); }));
}

TEST(Threads, ManyCallersShareThePool) {
  std::vector<std::thread> callers;
  for (int i = 0; i < 6; ++i) {
    callers.emplace_back([] {
      for (int job = 0; job < 500; ++job) ASSERT_TRUE(runs_each_task_once(3, 20));
    });
  }
  for (std::thread& caller : callers) caller.join();
}

TEST(Threads, WorkersRoundAsTheirCallerDoes) {
  const auto third = [] {
    const volatile double one = 1;
    const volatile double quotient = one / 3;
    return quotient;
  };
  const double nearest = third();
  for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_TONEAREST}) {
    std::fesetround(mode);
    EXPECT_TRUE(meet(3, [&](int) { EXPECT_EQ(third() > nearest, mode == FE_UPWARD); }));
  }
}

}  // namespace
}  // namespace ferrule::impl
