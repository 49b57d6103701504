// One element in another dtype: what astype means. A float is rounded once, to nearest or even. It
// becomes an integer by truncation, stops at the integer's limits, and gives zero if it is NaN. An
// integer wraps. The 16-bit conversions have no branches, so that loops of them become vector code.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "core/dtypes.h"

namespace ferrule::impl {

inline float to_float(BFloat16 x) { return std::bit_cast<float>(static_cast<uint32_t>(x) << 16); }

inline uint32_t choose_bits(bool condition, uint32_t yes, uint32_t no) {
  return no ^ ((yes ^ no) & (0 - static_cast<uint32_t>(condition)));
}

inline float to_float(Float16 x) {
  const uint32_t magnitude = static_cast<uint32_t>(x) & 0x7fff;
  const uint32_t rebiased =
      (magnitude << 13) + choose_bits(magnitude >= 0x7c00, 224 << 23, 112 << 23);
  const float subnormal = static_cast<float>(static_cast<int32_t>(magnitude)) * 0x1p-24F;
  const uint32_t bits =
      choose_bits(magnitude < 0x400, std::bit_cast<uint32_t>(subnormal), rebiased);
  return std::bit_cast<float>(bits | (static_cast<uint32_t>(x) & 0x8000) << 16);
}

inline BFloat16 to_bfloat16(float x) {
  const auto bits = std::bit_cast<uint32_t>(x);
  const uint32_t rounded = bits + 0x7fff + (bits >> 16 & 1);
  return static_cast<BFloat16>(
      choose_bits((bits & 0x7fffffff) > 0x7f800000, bits | 0x400000, rounded) >> 16);
}

inline Float16 to_float16(float x) {
  const auto bits = std::bit_cast<uint32_t>(x);
  const uint32_t magnitude = bits & 0x7fffffff;
  const uint32_t normal =
      std::min<uint32_t>((magnitude - (112 << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13, 0x7c00);
  // Beside one half, a float32 has the spacing of float16's subnormals.
  const uint32_t subnormal = std::bit_cast<uint32_t>(std::abs(x) + 0.5F) & 0x7ff;
  const uint32_t number = choose_bits(magnitude < 113 << 23, subnormal, normal);
  return static_cast<Float16>(choose_bits(magnitude > 0x7f800000, 0x7e00, number) |
                              (bits >> 16 & 0x8000));
}

// The float32 that rounds to 16 bits as x itself would: if it is inexact, its last bit is set
// (Boldo and Melquiond, IEEE Transactions on Computers 57(4), 2008).
inline float rounded_to_odd(double x) {
  const auto nearest = static_cast<float>(x);
  const uint32_t is_above = std::abs(nearest) > std::abs(x) ? 1 : 0;
  const uint32_t is_below = std::abs(nearest) < std::abs(x) ? 1 : 0;
  return std::bit_cast<float>((std::bit_cast<uint32_t>(nearest) - is_above) | is_above | is_below);
}

inline float rounded_to_odd(int64_t x) {
  // Where a double cannot hold x, one bit stands for the last twelve.
  const bool is_long = x > int64_t{1} << 53 || x < -(int64_t{1} << 53);
  return rounded_to_odd(
      static_cast<double>(is_long && (x & 0xfff) != 0 ? (x & ~int64_t{0xfff}) | 0x800 : x));
}

template <class T>
constexpr bool kIsHalf = std::is_same_v<T, Float16> || std::is_same_v<T, BFloat16>;

template <class To, class From>
inline To cast(From x) {
  if constexpr (std::is_same_v<To, From>) {
    return x;
  } else if constexpr (kIsHalf<From> && std::is_same_v<To, Truth>) {
    return static_cast<Truth>((static_cast<uint16_t>(x) & 0x7fff) != 0);
  } else if constexpr (kIsHalf<From>) {
    return cast<To>(to_float(x));
  } else if constexpr (std::is_same_v<From, Truth>) {
    return cast<To>(int32_t{x != Truth{}});
  } else if constexpr (std::is_same_v<To, Truth>) {
    return static_cast<Truth>(x != 0);
  } else if constexpr (kIsHalf<To> && !std::is_same_v<From, float>) {
    return cast<To>(rounded_to_odd(
        static_cast<std::conditional_t<std::is_integral_v<From>, int64_t, double>>(x)));
  } else if constexpr (std::is_same_v<To, Float16>) {
    return to_float16(x);
  } else if constexpr (std::is_same_v<To, BFloat16>) {
    return to_bfloat16(x);
  } else if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    using Limits = std::numeric_limits<To>;
    if (x >= static_cast<From>(Limits::max())) return Limits::max();
    if (x > static_cast<From>(Limits::min())) return static_cast<To>(x);
    return std::isnan(x) ? To{0} : Limits::min();
  } else {
    return static_cast<To>(x);
  }
}

// For code that is not worth a copy for each dtype.
template <class T>
T load_as(DType dtype, const void* elements, int64_t offset) {
  return with_stored_type(
      dtype, [&]<class S>(S) { return cast<T>(static_cast<const S*>(elements)[offset]); });
}

template <class T>
void store_as(DType dtype, void* elements, int64_t offset, T value) {
  with_stored_type(dtype, [&]<class S>(S) { static_cast<S*>(elements)[offset] = cast<S>(value); });
}

}  // namespace ferrule::impl
