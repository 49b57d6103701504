// Things that calls leave for later calls, and can do without.
#pragma once

#include <atomic>
#include <thread>

namespace ferrule::impl {

// The items are never destroyed, since other threads may run on while a process exits.
template <class Items>
class Shelf {
 public:
  constexpr Shelf() : items_() {}
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;
  ~Shelf() {}  // NOLINT(modernize-use-equals-default)

  // Calls use(items), unless that takes a long wait: as it would in the child of a fork that came
  // while another thread had the shelf.
  template <class Use>
  void visit(const Use& use) noexcept {
    constexpr int kTries = 100;
    for (int i = 0; i < kTries; ++i) {
      if (!is_in_use_.exchange(true, std::memory_order_acquire)) {
        use(items_);
        return is_in_use_.store(false, std::memory_order_release);
      }
      std::this_thread::yield();
    }
  }

 private:
  union {
    Items items_;
  };
  std::atomic<bool> is_in_use_ = false;
};

}  // namespace ferrule::impl
