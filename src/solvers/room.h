// Refusing factors that the machine cannot hold, before they are made.
#pragma once

#include <new>

#include "core/memory.h"
#include "core/platform.h"

namespace ferrule::impl::solver {

struct FactorsTooLarge : std::bad_alloc {
  FactorsTooLarge(int64_t needed, int64_t left) : bytes(needed), room(left) {}

  int64_t bytes;
  int64_t room;
};

// Throws FactorsTooLarge unless this many more numbers fit, with a tenth of the memory to spare.
inline void require_factor_memory(int64_t numbers) {
  const int64_t bytes = saturating_multiply(numbers, sizeof(double));
  if (bytes <= kAlwaysPlausibleBytes) return;
  const int64_t room = std::max<int64_t>(addressable_memory_bytes() / 10 * 9 - bytes_in_use(), 0);
  if (bytes > room) throw FactorsTooLarge(bytes, room);
}

}  // namespace ferrule::impl::solver
