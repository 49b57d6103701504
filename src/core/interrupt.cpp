#include "core/interrupt.h"

#include <utility>

#include "core/error.h"

namespace ferrule::impl {
namespace {

constinit thread_local Polling::State state{nullptr, Polling::kWorker, 0};

bool is_to_stop() {
  Interrupt& interrupt = *state.interrupt;
  if (state.role == Polling::kCaller && !interrupt.is_raised) {
    const Uninterrupted in_hook;  // It may make calls of its own.
    interrupt.is_raised = interrupt.hook(interrupt.data) != 0;
  }
  return interrupt.is_raised;
}

}  // namespace

Polling::Polling(Interrupt* interrupt, Role role)
    : outer_(std::exchange(state, {interrupt, role, 0})) {}

Polling::~Polling() { state = outer_; }

Interrupt* Polling::current() { return state.interrupt; }

void poll(double cycles) {
  Polling::State& own = state;
  if (own.interrupt == nullptr) return;
  own.cycles += cycles;
  if (own.cycles < kCyclesPerPoll) return;
  own.cycles = 0;
  if (is_to_stop()) fail(FERRULE_INTERRUPTED, "interrupted");
}

void poll_for_workers() noexcept {
  if (state.interrupt != nullptr) is_to_stop();
}

}  // namespace ferrule::impl
