#include "backends/gpu/blocks.h"

#include <bit>
#include <map>
#include <mutex>

#include "core/device.h"

namespace ferrule::impl {
namespace gpu {
namespace {

// CUDA, HIP and a page all align to this, and few of the CPU's blocks do.
constexpr uintptr_t kAlignment = 256;
constexpr int64_t kSmallestBytes = 4096;
constexpr int64_t kLargestStepBytes = 16 << 20;

struct Entry : Block {
  Entry* next_unused = nullptr;
  bool is_inherited = false;  // From before a fork, so that the driver must not hear of it.
};

struct Pool {
  std::map<int64_t, Entry*> unused;  // A list for each size that there has been.
  int64_t unused_bytes = 0;
  int64_t held_bytes = 0;
};

struct Registry {
  std::mutex mutex;
  std::map<const char*, Entry> entries;
  std::map<const Driver*, Pool> pools;
};

std::atomic<Registry*> existing{nullptr};

Registry& registry() {
  static Registry* const all = [] {
    existing = new Registry;  // Results may outlive the program's destructors.
    on_fork([] { existing.load()->mutex.lock(); }, [] { existing.load()->mutex.unlock(); },
            [] {
              for (auto& [address, entry] : existing.load()->entries) entry.is_inherited = true;
              existing.load()->mutex.unlock();
            });
    return existing.load();
  }();
  return *all;
}

// Four sizes to each doubling, as on the CPU, but close enough that a large tensor fits if it can.
int64_t class_bytes(int64_t bytes) {
  bytes = std::max(bytes, kSmallestBytes);
  const auto step = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(bytes)) / 4);
  return round_up(bytes, std::min(step, kLargestStepBytes));
}

void give_back(Driver& driver, void* buffer, void* address, int64_t bytes) {
  if (buffer != nullptr) driver.release(buffer);
  if (address != nullptr && !driver.traits.has_pointers) unmap_pages(address, bytes);
}

// Requires the lock.
void trim(Registry& all, Pool& pool) {
  for (auto& [bytes, first] : pool.unused) {
    while (Entry* entry = first) {
      first = entry->next_unused;
      if (entry->is_inherited) continue;
      give_back(*entry->driver, entry->buffer, entry->address, bytes);
      pool.held_bytes -= bytes;
      all.entries.erase(entry->address);
    }
  }
  pool.unused_bytes = 0;
}

Entry* take_unused(Pool& pool, int64_t bytes, const Stream* stream) {
  constexpr int kMostLooks = 16;
  Entry** first = &pool.unused[bytes];
  Entry** link = first;
  for (int i = 0; i < kMostLooks && *link != nullptr && (*link)->last != stream; ++i)
    link = &(*link)->next_unused;
  if (*link == nullptr || (*link)->last != stream) link = first;
  Entry* entry = *link;
  if (entry == nullptr) return nullptr;
  *link = entry->next_unused;
  pool.unused_bytes -= bytes;
  return entry;
}

}  // namespace

Block* take_block(Driver& driver, int64_t bytes, const Stream* stream) {
  if (bytes > driver.traits.memory_bytes) return nullptr;
  bytes = class_bytes(bytes);
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  Pool& pool = all.pools[&driver];
  if (Entry* entry = take_unused(pool, bytes, stream)) return entry;
  // Some drivers grant more than they have, and fail when it is used.
  const auto fits = [&] { return pool.held_bytes + bytes <= driver.traits.memory_bytes; };
  if (pool.unused_bytes > driver.traits.memory_bytes / 2) trim(all, pool);
  void* buffer = fits() ? driver.allocate(bytes) : nullptr;
  if (buffer == nullptr) {
    trim(all, pool);
    buffer = fits() ? driver.allocate(bytes) : nullptr;
  }
  if (buffer == nullptr) return nullptr;
  auto* address =
      static_cast<char*>(driver.traits.has_pointers ? buffer : reserve_addresses(bytes));
  try {
    if (address == nullptr) throw std::bad_alloc();
    Entry& entry = all.entries[address];
    entry.driver = &driver;
    entry.buffer = buffer;
    entry.address = address;
    entry.bytes = bytes;
    pool.held_bytes += bytes;
    return &entry;
  } catch (...) {
    give_back(driver, buffer, address, bytes);
    throw;
  }
}

Block* block_holding(const void* address) {
  const auto* place = static_cast<const char*>(address);
  Registry& all = registry();
  const std::lock_guard lock(all.mutex);
  auto after = all.entries.upper_bound(place);
  if (after == all.entries.begin()) return nullptr;
  Entry& entry = (--after)->second;
  return std::less()(place, entry.address + entry.bytes) ? &entry : nullptr;
}

int64_t held_bytes(const Driver& driver) {
  const std::lock_guard lock(registry().mutex);
  return registry().pools[&driver].held_bytes;
}

}  // namespace gpu

bool free_on_device(void* data) noexcept {
  gpu::Registry* all = gpu::existing.load(std::memory_order_acquire);
  if (all == nullptr || reinterpret_cast<uintptr_t>(data) % gpu::kAlignment != 0) return false;
  std::vector<std::shared_ptr<gpu::Check>> checks;  // They own blocks, so they go after the lock.
  const std::lock_guard lock(all->mutex);
  const auto found = all->entries.find(static_cast<char*>(data));
  if (found == all->entries.end()) return false;
  gpu::Entry& entry = found->second;
  checks.swap(entry.checks);
  gpu::Pool& pool = all->pools.find(entry.driver)->second;
  entry.next_unused = std::exchange(pool.unused.find(entry.bytes)->second, &entry);
  pool.unused_bytes += entry.bytes;
  return true;
}

void trim_devices() noexcept {
  gpu::Registry* all = gpu::existing.load(std::memory_order_acquire);
  if (all == nullptr) return;
  const std::lock_guard lock(all->mutex);
  for (auto& [driver, pool] : all->pools) gpu::trim(*all, pool);
}

}  // namespace ferrule::impl
