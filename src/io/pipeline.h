// Threads for a stream that must be taken in order and delivered in order, but can be worked on in
// any order in between.
#pragma once

#include <cstddef>
#include <functional>

namespace ferrule::impl {

// Each piece of the stream passes through the three stages in one of the caller's slots.
struct Stages {
  std::function<bool(size_t slot)> fetch;    // One at a time, in order; false at the end.
  std::function<void(size_t slot)> work;     // Many at once.
  std::function<void(size_t slot)> deliver;  // One at a time, in order.
};

// Enough for no thread to wait while another is late by a few pieces.
constexpr size_t pipeline_slots(int threads) {
  return threads <= 1 ? 1 : 4 * static_cast<size_t>(threads);
}

// An exception is rethrown once the pieces before its own have been delivered, so which one is
// seen does not depend on the threads.
void run_pipeline(int threads, const Stages& stages);

}  // namespace ferrule::impl
