// Whether a short program is faster on one thread. Its steps hand their data from core to core, and
// what that costs changes severalfold with where the system has put the threads. So now and then
// both ways are timed. They give the same bits.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>

namespace ferrule::impl::program {

class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  // Of the next run.
  bool is_alone() const { return is_timed() ? runs_ >= kTrials : best_[1] < best_[0]; }
  bool is_timed() const { return runs_ < 2 * kTrials; }

  // After each run; `time` counts only if is_timed().
  void note(Clock::duration time) {
    if (is_timed()) {
      Clock::duration& best = best_[is_alone() ? 1 : 0];
      best = std::min(best, time);
      const bool is_hopeless =
          runs_ + 1 == kTrials ? best_[0] > kLongest : is_alone() && time / 3 > best_[0];
      if (is_hopeless) runs_ = 2 * kTrials - 1;
    }
    if (++runs_ == kPeriod) *this = Pace();
  }

 private:
  // The first runs of each way wake threads or move data.
  static constexpr int kTrials = 6;
  static constexpr int kPeriod = 2000;
  static constexpr std::chrono::microseconds kLongest{300};

  int runs_ = 0;
  std::array<Clock::duration, 2> best_ = {Clock::duration::max(),
                                          Clock::duration::max()};  // Together, and alone.
};

}  // namespace ferrule::impl::program
