// Fresh pages cost more than most kernels, so freed blocks wait in a cache for the next request of
// their size class. There are four classes to each doubling, so a block wastes at most a fifth.
#include "core/memory.h"

#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <new>

#include "core/device.h"
#include "core/error.h"
#include "core/platform.h"
#include "core/settings.h"

#ifdef FERRULE_EXACT_ALLOCATIONS
#include <sanitizer/asan_interface.h>
#endif

namespace ferrule::impl {
namespace {

constexpr int64_t kAlignment = 64;
// Below this malloc's own per-thread lists are as good as the cache.
constexpr int64_t kSmallestCached = 1024;
constexpr int64_t kDefaultCacheBytes = int64_t{1} << 30;

// AddressSanitizer sees an overrun or a use after free only in an exact block that is really freed.
#ifdef FERRULE_EXACT_ALLOCATIONS
constexpr bool kCaching = false;
#else
constexpr bool kCaching = true;
#endif

// Stands right before the data.
struct Header {
  void* base;
  int64_t bytes;  // Of the whole block.
  Header* next;   // In the cache.
  bool mapped;
};

constexpr int64_t kOverhead = kAlignment + sizeof(Header);

int64_t class_bytes(int64_t bytes) {
  return round_up(bytes, static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(bytes)) / 4));
}

size_t class_index(int64_t block_bytes) {
  const auto bytes = static_cast<uint64_t>(block_bytes);
  const auto doublings = static_cast<size_t>(std::bit_width(bytes)) - 3;
  return 4 * doublings + static_cast<size_t>(bytes >> doublings & 3);
}

Header* new_block(int64_t bytes) {
  const bool mapped = kCaching && bytes >= kHugePageBytes;
  void* base = mapped ? map_pages(bytes) : ::operator new(static_cast<size_t>(bytes), std::nothrow);
  if (base == nullptr) return nullptr;
  char* earliest = static_cast<char*>(base) + sizeof(Header);
  char* data = earliest + -reinterpret_cast<uintptr_t>(earliest) % kAlignment;
  return new (data - sizeof(Header)) Header{base, bytes, nullptr, mapped};
}

void delete_blocks(Header* block) {
  while (block != nullptr) {
    const Header header = *block;
    if (header.mapped) {
      unmap_pages(header.base, header.bytes);
    } else {
      ::operator delete(header.base);
    }
    block = header.next;
  }
}

// Trivially destructible, so that results may be freed while the process exits.
class Cache {
 public:
  void ensure_started() {
    if (limit_bytes_.load(std::memory_order_acquire) < 0) start();
  }

  // The cap on address space may change at any time. Asking is a system call, so it is done where
  // memory comes from the system, and for large blocks.
  void follow_cap() {
    if (!is_limit_given_)
      limit_bytes_ = std::min(kDefaultCacheBytes, addressable_memory_bytes() / 8);
  }

  void count_use(int64_t bytes) { used_bytes_.fetch_add(bytes, std::memory_order_relaxed); }
  int64_t used_bytes() const { return used_bytes_; }
  int64_t limit_bytes() const { return limit_bytes_; }

  Header* take(int64_t bytes) {
    ensure_started();
    const std::lock_guard lock(mutex_);
    SizeClass& size_class = classes_[class_index(bytes)];
    return size_class.top == nullptr ? nullptr : pop(size_class, nullptr);
  }

  void give(Header* block) {
    if (block->mapped) follow_cap();
    const int64_t limit = limit_bytes_;
    if (block->bytes > limit) return delete_blocks(block);
    Header* evicted = nullptr;
    {
      const std::lock_guard lock(mutex_);
      evicted = evict_down_to(limit - block->bytes);
      SizeClass& size_class = classes_[class_index(block->bytes)];
      block->next = size_class.top;
      size_class = {block, ++clock_};
      held_bytes_ += block->bytes;
    }
    delete_blocks(evicted);
  }

  void trim() {
    if (limit_bytes_ < 0) return;
    const std::lock_guard lock(mutex_);
    delete_blocks(evict_down_to(0));
  }

 private:
  struct SizeClass {
    Header* top = nullptr;
    uint64_t last_use = 0;
  };

  void start();

  Header* pop(SizeClass& size_class, Header* next) {
    Header* block = size_class.top;
    size_class.top = block->next;
    block->next = next;
    held_bytes_ -= block->bytes;
    return block;
  }

  // Takes blocks from the classes that were used longest ago, and returns them as a list.
  Header* evict_down_to(int64_t bytes) {
    Header* evicted = nullptr;
    const auto age = [](const SizeClass& c) { return c.top == nullptr ? UINT64_MAX : c.last_use; };
    while (held_bytes_ > bytes)
      evicted = pop(*std::ranges::min_element(classes_, {}, age), evicted);
    return evicted;
  }

  std::mutex mutex_;
  std::array<SizeClass, 256> classes_{};
  int64_t held_bytes_ = 0;
  uint64_t clock_ = 0;
  std::atomic<int64_t> limit_bytes_{-1};  // Negative before the first use.
  std::atomic<bool> is_limit_given_{false};
  std::atomic<int64_t> used_bytes_{0};
  std::once_flag fork_handlers_;
};

Cache own_cache;  // Constant-initialised, but for MinGW, whose mutex is not.
constinit std::atomic<Cache*> current_cache{&own_cache};

Cache& cache() { return *current_cache.load(std::memory_order_acquire); }

void Cache::start() {
  const auto megabytes = integer_setting("FERRULE_CACHE_MB", 0, INT64_MAX >> 20);
  std::call_once(fork_handlers_, [] {
    const auto unlock = [] { own_cache.mutex_.unlock(); };
    on_fork([] { own_cache.mutex_.lock(); }, unlock, unlock);
  });
  is_limit_given_ = megabytes.has_value();
  if (megabytes) limit_bytes_ = *megabytes << 20;
  follow_cap();
}

}  // namespace

void require_memory(int64_t bytes) {
  if (bytes > kAlwaysPlausibleBytes && bytes > memory_limit_bytes()) {
    fail(FERRULE_OUT_OF_MEMORY, "out of memory: this needs at least ", bytes >> 20,
         " MiB, and the machine has ", memory_limit_bytes() >> 20, " MiB");
  }
}

void* allocate(int64_t bytes) {
  require_memory(bytes);
  int64_t block_bytes = bytes + kOverhead;
  Header* block = nullptr;
  if (kCaching && block_bytes >= kSmallestCached) {
    block_bytes = class_bytes(block_bytes);
    block = cache().take(block_bytes);
    if (block == nullptr) cache().follow_cap();
  }
  if (block == nullptr) block = new_block(block_bytes);
  if (block == nullptr) {
    cache().trim();
    block = new_block(block_bytes);
  }
  if (block == nullptr) fail(FERRULE_OUT_OF_MEMORY, "out of memory: cannot get ", bytes, " bytes");
  if (block_bytes >= kSmallestCached) cache().count_use(block_bytes);
#ifdef FERRULE_EXACT_ALLOCATIONS
  char* end = reinterpret_cast<char*>(block + 1) + bytes;
  ASAN_POISON_MEMORY_REGION(end, static_cast<char*>(block->base) + block_bytes - end);
#endif
  return block + 1;
}

void deallocate(void* data) noexcept {
  if (data == nullptr || free_on_device(data)) return;
  Header* block = static_cast<Header*>(data) - 1;
  if (block->bytes < kSmallestCached) return delete_blocks(block);
  cache().count_use(-block->bytes);
  kCaching ? cache().give(block) : delete_blocks(block);
}

void deallocate_to_system(void* data) noexcept {
  if (data == nullptr) return;
  Header* block = static_cast<Header*>(data) - 1;
  if (block->bytes >= kSmallestCached) cache().count_use(-block->bytes);
  block->next = nullptr;
  delete_blocks(block);
}

int64_t cache_limit_bytes() {
  cache().ensure_started();
  return cache().limit_bytes();
}

int64_t bytes_in_use() { return cache().used_bytes(); }

void trim_cache() noexcept {
  cache().trim();
  trim_devices();
}

void* cache_in_use() {
  cache().ensure_started();
  return &cache();
}

void adopt_cache(void* other) { current_cache = static_cast<Cache*>(other); }

}  // namespace ferrule::impl
