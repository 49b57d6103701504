// Watches are found by address, so a write counts whichever handle or view it goes through. They
// are kept in classes by the power of two above their length: those of a class that can meet a
// range start less than that far before it.
#include "core/watches.h"

#include <bit>
#include <mutex>

#include "core/overlap.h"
#include "core/platform.h"

namespace ferrule::impl {
namespace {

std::atomic<int64_t> alive{0};

}  // namespace

struct Watch::Registry {
  std::mutex mutex;
  std::map<int, ByAddress> classes;
};

Watch::Registry& Watch::registry() {
  static Registry* existing = nullptr;  // Pullbacks may outlive the program's destructors.
  static std::once_flag made;
  std::call_once(made, [] {
    if (existing == nullptr) existing = new Registry;  // This runs again if on_fork has thrown.
    const auto unlock = [] { existing->mutex.unlock(); };
    on_fork([] { existing->mutex.lock(); }, unlock, unlock);
  });
  return *existing;
}

Watch::Watch(const View& view) : view_(view.values().distinct()) {
  const AddressRange range = addresses(view_);
  size_class_ = static_cast<int>(std::bit_width(range.end - range.begin));
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  place_ = all.classes[size_class_].emplace(range.begin, this);
  ++alive;
}

Watch::~Watch() {
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  all.classes.find(size_class_)->second.erase(place_);
  --alive;
}

bool Watch::is_any_alive() { return alive.load(std::memory_order_relaxed) > 0; }

void Watch::note_write(const View& written) {
  if (!is_any_alive()) return;
  const AddressRange range = addresses(written);
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  for (const auto& [size_class, watches] : all.classes) {
    const uint64_t reach = std::min<uint64_t>(uint64_t{1} << size_class, range.begin);
    for (auto next = watches.lower_bound(range.begin - static_cast<uintptr_t>(reach));
         next != watches.end() && next->first < range.end; ++next) {
      Watch& watch = *next->second;
      if (watch.view_.device == written.device && overlaps(written, watch.view_)) ++watch.writes_;
    }
  }
}

}  // namespace ferrule::impl
