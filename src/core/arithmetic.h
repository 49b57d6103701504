// Integer arithmetic on sizes.
#pragma once

#include <cstdint>

namespace ferrule::impl {

constexpr int64_t divide_up(int64_t value, int64_t step) { return (value + step - 1) / step; }

constexpr int64_t round_up(int64_t value, int64_t step) { return divide_up(value, step) * step; }

// For sizes, which are not negative: a result too large to hold is INT64_MAX, which no allocation
// and no buffer satisfies.
constexpr int64_t saturating_multiply(int64_t a, int64_t b) {
  if (((a | b) >> 31) == 0) return a * b;
  return b != 0 && a > INT64_MAX / b ? INT64_MAX : a * b;
}

constexpr int64_t saturating_add(int64_t a, int64_t b) {
  return a > INT64_MAX - b ? INT64_MAX : a + b;
}

// Where part `index` starts when `count` items are cut into `parts` nearly equal parts.
constexpr int64_t part_start(int64_t count, int64_t parts, int64_t index) {
  const int64_t rest = count % parts;
  return count / parts * index + (index < rest ? index : rest);
}

}  // namespace ferrule::impl
