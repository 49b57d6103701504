// The caching allocator of all devices. Freeing calls no driver, so it is safe from any thread, in
// a child of fork and while the process exits; a block keeps its last stream for its next user to
// wait for.
#pragma once

#include <atomic>

#include "backends/gpu/driver.h"

namespace ferrule::impl::gpu {

struct Check;
struct Stream;

struct Block {
  Driver* driver = nullptr;
  void* buffer = nullptr;
  char* address =
      nullptr;  // The buffer, or for a driver without pointers a range that stands for it.
  int64_t bytes = 0;
  std::atomic<Stream*> last{nullptr};
  // Those that another library was given it for, and may read it on until it is freed.
  std::vector<Stream*> readers;
  // Those that were unread on its stream when it was allocated, and so may make it void.
  std::vector<std::shared_ptr<Check>> checks;
};

// Null if the device is exhausted even without the cache. A block that `stream` used last is
// preferred.
Block* take_block(Driver& driver, int64_t bytes, const Stream* stream);

// The block that holds an address, or null.
Block* block_holding(const void* address);

// What the driver's blocks take, in use or cached.
int64_t held_bytes(const Driver& driver);

}  // namespace ferrule::impl::gpu
