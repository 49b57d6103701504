// Stopping a call before it is done, when its caller's hook asks for that.
//
// Loops report their work to poll(). After every kCyclesPerPoll of it, the calling thread asks the
// hook, and the other threads look at its last answer. Work is estimated and never timed, so on one
// thread a call asks equally often each time.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "ferrule/ferrule.h"

namespace ferrule::impl {

// Under a millisecond. Estimates may be a hundred times too low where memory is slow or new.
constexpr double kCyclesPerPoll = 1e6;

// One step of a reference loop.
constexpr double kReferenceCycles = 50;

// The hook of one call.
struct Interrupt {
  ferrule_interrupt hook;
  void* data;
  std::atomic<bool> is_raised{false};
};

// While it lives, this thread's polls serve that call, or with null none.
class Polling {
 public:
  enum Role : uint8_t { kCaller, kWorker };

  Polling(Interrupt* interrupt, Role role);
  Polling(const Polling&) = delete;
  Polling& operator=(const Polling&) = delete;
  ~Polling();

  // The call that this thread's polls serve, or null.
  static Interrupt* current();

  struct State {
    Interrupt* interrupt;
    Role role;
    double cycles;
  };

 private:
  State outer_;
};

// For work that must not stop halfway, or that holds a lock which the hook's own calls could need.
struct Uninterrupted : Polling {
  Uninterrupted() : Polling(nullptr, kWorker) {}
};

// Counts about this much work, and fails with FERRULE_INTERRUPTED if the call is to stop.
void poll(double cycles);
// For a caller that waits for its workers: asks the hook, so that they can see its answer.
void poll_for_workers() noexcept;

// For a tight loop that is nearly always short. `done` counts its elements, by a power of two.
inline void poll_if_long(int64_t done) {
  constexpr int64_t kElements = 1 << 18;
  if (done % kElements == 0 && done > 0) [[unlikely]]
    poll(kCyclesPerPoll);
}

// Calls body(first, last) on consecutive pieces of [begin, end), and polls before each.
template <class Body>
void polled_pieces(int64_t begin, int64_t end, double cycles_each, const Body& body) {
  const auto step = static_cast<int64_t>(kCyclesPerPoll / cycles_each) + 1;
  for (; begin < end; begin += step) {
    poll(cycles_each * static_cast<double>(std::min(step, end - begin)));
    body(begin, std::min(begin + step, end));
  }
}

// Calls body(i) for each i of [begin, end).
template <class Body>
void polled_for(int64_t begin, int64_t end, double cycles_each, const Body& body) {
  polled_pieces(begin, end, cycles_each, [&](int64_t i, int64_t last) {
    for (; i < last; ++i) body(i);
  });
}

template <class T>
void polled_fill(T* first, int64_t count, const T& value) {
  polled_pieces(0, count, sizeof(T),
                [&](int64_t i, int64_t end) { std::fill(first + i, first + end, value); });
}

// Calls sort(less), where that is an algorithm such as std::sort on this many items.
template <class Less, class Sort>
void polled_sort(int64_t count, const Less& less, const Sort& sort) {
  constexpr int64_t kComparisons = 1 << 16;
  if (count < kComparisons) return sort(less);
  int64_t made = 0;
  sort([&](const auto& a, const auto& b) {
    if (++made % kComparisons == 0) poll(kCyclesPerPoll);
    return less(a, b);
  });
}

}  // namespace ferrule::impl
