// The timing rule of the native workers; harness.py has the same one.
#pragma once

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

// Keeps this thread on one core and the process's others off it. Left alone, Linux often wakes both
// threads of a pool on one core, where each spins away a time slice: 8 ms for a call of 10 us.
// The placement must not outlast the timing, as a pool sizes itself by its maker's cores.
class SeparateCores {
 public:
  SeparateCores() {
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    if (CPU_COUNT(&allowed_) < 2) return;
    int first = 0;
    while (!CPU_ISSET(first, &allowed_)) ++first;
    cpu_set_t own{}, rest = allowed_;
    CPU_SET(first, &own);
    CPU_CLR(first, &rest);
    place(own, rest);
  }
  SeparateCores(const SeparateCores&) = delete;
  SeparateCores& operator=(const SeparateCores&) = delete;
  ~SeparateCores() { place(allowed_, allowed_); }

 private:
  static void place(const cpu_set_t& own, const cpu_set_t& rest) {
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
      const pid_t thread = std::stoi(task.path().filename());
      sched_setaffinity(thread, sizeof own, thread == gettid() ? &own : &rest);
    }
  }

  cpu_set_t allowed_{};
};

// The median seconds of run(). before_each(), if any, is not timed.
inline double time_calls(const std::function<void()>& run, const std::function<void()>& before_each,
                         bool separate_cores) {
  constexpr double kWarmUpSeconds = 0.005;
  constexpr double kSampleSeconds = 1e-4;  // Over a thousand times the cost of reading the clock.
  constexpr double kMeasureSeconds = 0.025;
  constexpr double kPatienceSeconds = 0.1;  // Past this, fewer than kLeastSamples will do.
  constexpr size_t kLeastSamples = 3;
  const auto sample = [&](int calls) {
    if (before_each) before_each();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const auto collect = [&](int calls, double seconds, size_t least) {
    std::vector<double> samples;
    for (double spent = 0; spent < (samples.size() < least ? kPatienceSeconds : seconds);) {
      spent += samples.emplace_back(sample(calls));
    }
    std::ranges::sort(samples);
    return samples[(samples.size() - 1) / 2] / calls;
  };
  double estimate = sample(1);  // This starts the library's threads.
  std::optional<SeparateCores> placement;
  if (separate_cores) placement.emplace();
  if (estimate < kPatienceSeconds) estimate = std::max(collect(1, kWarmUpSeconds, 0), 1e-8);
  const int calls = before_each ? 1 : static_cast<int>(std::ceil(kSampleSeconds / estimate));
  return collect(calls, kMeasureSeconds, kLeastSamples);
}

}  // namespace bench
