// Tensors that a pullback will read later, and whether the library has written to them meanwhile.
#pragma once

#include <atomic>
#include <map>

#include "core/view.h"

namespace ferrule::impl {

class Watch {
 public:
  explicit Watch(const View& view);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

  int64_t writes() const { return writes_; }

  static bool is_any_alive();
  // Counts a write for each watch that has an element of `written`.
  static void note_write(const View& written);

 private:
  using ByAddress = std::multimap<uintptr_t, Watch*>;
  struct Registry;

  static Registry& registry();

  View view_;
  std::atomic<int64_t> writes_{0};
  int size_class_;
  ByAddress::iterator place_;
};

}  // namespace ferrule::impl
