// Objects that one thread at a time works in, kept from one use to the next.
#pragma once

#include <array>
#include <atomic>
#include <memory>

namespace ferrule::impl {

template <class T>
class Spares {
  struct Slot {
    std::atomic<bool> is_taken = false;
    std::unique_ptr<T> item;
  };

 public:
  // Has one of them to itself while it lives. It is null until someone makes it.
  class Lease {
   public:
    explicit Lease(Spares& spares) {
      for (Slot& slot : spares.slots_) {
        if (slot.is_taken.exchange(true, std::memory_order_acquire)) continue;
        slot_ = &slot;
        break;
      }
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease() { slot_->is_taken.store(false, std::memory_order_release); }

    std::unique_ptr<T>& item() const { return slot_->item; }

   private:
    Slot own_;  // For when all are taken.
    Slot* slot_ = &own_;
  };

 private:
  std::array<Slot, 16> slots_;
};

}  // namespace ferrule::impl
