// The caching allocator behind results, patterns and scratch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "core/arithmetic.h"
#include "core/interrupt.h"

namespace ferrule::impl {

// Aligned to 64 bytes and never null; throws FERRULE_OUT_OF_MEMORY.
void* allocate(int64_t bytes);
void deallocate(void* data) noexcept;
// Past the cache, for a large block whose size is not expected again.
void deallocate_to_system(void* data) noexcept;
void trim_cache() noexcept;
// The most that the cache holds.
int64_t cache_limit_bytes();
// Of the blocks that are allocated and not yet freed, but for those under a kilobyte.
int64_t bytes_in_use();

// A process may hold several copies of one version of the library. They keep to one limit if each
// adopts the cache of the first, which must stay loaded.
void* cache_in_use();
void adopt_cache(void* other);

// Requests below this skip the look at the machine's memory.
constexpr int64_t kAlwaysPlausibleBytes = int64_t{16} << 20;

// Fails if the machine cannot hold this much. A system that overcommits would grant it piece by
// piece, and kill the process when it is written.
void require_memory(int64_t bytes);

// An array that starts out uninitialised.
template <class T>
class Buffer {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  Buffer() = default;
  explicit Buffer(int64_t size)
      : items_(static_cast<T*>(allocate(saturating_multiply(size, sizeof(T))))), size_(size) {}
  Buffer(int64_t size, const T& value) : Buffer(size) { fill(value); }

  // Takes over memory that deallocate() can free.
  static Buffer adopt(void* data, int64_t size) {
    Buffer buffer;
    buffer.items_.reset(static_cast<T*>(data));
    buffer.size_ = size;
    return buffer;
  }

  int64_t size() const { return size_; }
  T* data() const { return items_.get(); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  T& operator[](int64_t i) const { return data()[i]; }
  void fill(const T& value) const { polled_fill(data(), size_, value); }
  T* release() { return items_.release(); }

  // The same memory as elements of another type.
  template <class U>
  Buffer<U> retyped() && {
    Buffer<U> other;
    other.size_ = size_ * int64_t{sizeof(T)} / int64_t{sizeof(U)};
    other.items_.reset(reinterpret_cast<U*>(release()));
    return other;
  }

 private:
  template <class>
  friend class Buffer;

  struct Deallocate {
    void operator()(void* data) const noexcept { deallocate(data); }
  };

  std::unique_ptr<T, Deallocate> items_;
  int64_t size_ = 0;
};

// An uninitialised array for each worker of a parallel_for; no two share a cache line.
template <class T>
class WorkerBuffers {
 public:
  WorkerBuffers(int workers, int64_t size)
      : stride_(round_up(size, 64)), items_(saturating_multiply(workers, stride_)) {}
  WorkerBuffers(int workers, int64_t size, const T& value) : WorkerBuffers(workers, size) {
    items_.fill(value);
  }

  T* operator[](int worker) const { return items_.data() + worker * stride_; }

 private:
  int64_t stride_;
  Buffer<T> items_;
};

}  // namespace ferrule::impl
