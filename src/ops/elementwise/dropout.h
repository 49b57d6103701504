// Dropout's mask is a keyed hash of the element's position, so any thread can make any part of it,
// and the gradient makes it again instead of storing it.
#pragma once

#include <cmath>
#include <cstdint>

#include "core/call.h"

namespace ferrule::impl {

struct DropoutMask {
  // The multipliers of MurmurHash3's 32-bit finaliser.
  static constexpr uint32_t kFirstMultiplier = 0x85ebca6b;
  static constexpr uint32_t kSecondMultiplier = 0xc2b2ae35;
  // A draw has 24 bits, which a float holds exactly.
  static constexpr int kUnusedBits = 8;

  explicit DropoutMask(const Call& call)
      : seed(static_cast<uint64_t>(call.integer(1))),
        threshold(static_cast<uint32_t>(std::lround(call.real(0) * (1 << 24)))),
        scale(call.real(0) < 1 ? 1 / (1 - call.real(0)) : 0) {}

  // One key serves 2^32 consecutive positions. This is the output function of SplitMix64 (Steele,
  // Lea and Flood, 2014), which keeps neighbouring seeds apart.
  uint64_t key(int64_t position) const {
    uint64_t bits = seed + (static_cast<uint64_t>(position >> 32) + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  static uint32_t mix(uint32_t bits) {
    bits = (bits ^ bits >> 16) * kFirstMultiplier;
    return (bits ^ bits >> 13) * kSecondMultiplier;
  }

  bool keeps(int64_t position) const {
    const uint64_t both = key(position);
    const uint32_t first = mix(static_cast<uint32_t>(position) + static_cast<uint32_t>(both));
    return mix(first ^ static_cast<uint32_t>(both >> 32)) >> kUnusedBits >= threshold;
  }

  uint64_t seed;
  uint32_t threshold;
  double scale;
};

}  // namespace ferrule::impl
