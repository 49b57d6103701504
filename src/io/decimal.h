// The usual decimal numbers, parsed in line.
//
// A real is rounded from one 64-bit product of its digits and a power of ten (after Lemire, "Number
// Parsing at a Gigabyte per Second", 2021). Where the product's error could change the rounding,
// and for rare spellings and extreme values, the result is false, and the caller asks the library.
//
// Eight bytes past the end of a number must be readable.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace ferrule::impl {

// Moves `p` past a run of digits, and appends them to `value`, modulo 2^64. Eight at a time are
// found and summed in one register, because a branch on each is hard to predict.
[[gnu::always_inline]] inline uint64_t take_digits(const char*& p, uint64_t value = 0) {
  static constexpr std::array<uint32_t, 9> kScales = {1,      10,      100,      1000,     10000,
                                                      100000, 1000000, 10000000, 100000000};
  constexpr uint64_t kEachByte = 0x0101010101010101;
  while (true) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, p, sizeof bytes);
    static_assert(std::endian::native == std::endian::little);
    bytes ^= '0' * kEachByte;
    const uint64_t above_nine = ((bytes + (0x7f - 9) * kEachByte) | bytes) & (0x80 * kEachByte);
    const auto count = static_cast<size_t>(std::countr_zero(above_nine)) / 8;
    bytes = bytes << (32 - 4 * count) << (32 - 4 * count);  // In halves, as the shift may be 64.
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
    bytes = (bytes * 10000 + (bytes >> 32)) & 0xffffffff;
    if (above_nine != 0) {
      p += count;
      return value * kScales[count] + bytes;
    }
    p += 8;
    value = value * kScales[8] + bytes;
  }
}

#ifdef __SIZEOF_INT128__

__extension__ using Uint128 = unsigned __int128;

// Stands for a number in [digits, digits + 1.001) * 2^exponent; the top bit of `digits` is set.
struct PowerOfTen {
  uint64_t digits;
  int exponent;
};

constexpr int kLargestPowerOfTen = 100;

// From 10^-100 on. Each step rounds down, and loses less than 2^-120 of the value.
inline constexpr auto kPowersOfTen = [] {
  std::array<PowerOfTen, 2 * kLargestPowerOfTen + 1> powers{};
  for (const int step : {1, -1}) {
    Uint128 digits = Uint128{1} << 127;
    int exponent = -127;
    for (int64_t power = 0; power * step <= kLargestPowerOfTen; power += step) {
      powers[static_cast<size_t>(kLargestPowerOfTen + power)] = {
          static_cast<uint64_t>(digits >> 64), exponent + 64};
      digits = step > 0 ? (digits >> 4) * 10 : digits / 10;
      if (step > 0) exponent += 4;
      for (; digits >> 127 == 0; digits <<= 1) --exponent;
    }
  }
  return powers;
}();

// Finds the T nearest to digits * 10^power, with that sign.
template <class T>
[[gnu::always_inline]] inline bool round_decimal(bool negative, uint64_t digits, int64_t power,
                                                 T& value) {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  constexpr int kPrecision = std::numeric_limits<T>::digits;
  constexpr int kBias = std::numeric_limits<T>::max_exponent - 1;
  constexpr uint64_t kHalf = uint64_t{1} << (63 - kPrecision);
  const Bits sign = Bits{negative} << (8 * sizeof(T) - 1);
  value = std::bit_cast<T>(sign);
  if (digits == 0) return true;
  if (power < -kLargestPowerOfTen || power > kLargestPowerOfTen) return false;
  const PowerOfTen scale = kPowersOfTen[static_cast<size_t>(kLargestPowerOfTen + power)];
  const int zeros = std::countl_zero(digits);
  auto product = static_cast<uint64_t>(Uint128{digits << zeros} * scale.digits >> 64);
  const int spare = static_cast<int>(~product >> 63);
  product <<= spare;
  // The exact product is at least this, and less than 2 * 2.001 above it.
  const uint64_t rest = product % (2 * kHalf);
  if (kHalf - rest <= 4) return false;
  const int biased = scale.exponent + 127 - zeros - spare + kBias;
  if (biased < 1 || biased >= 2 * kBias) return false;
  // The leading one adds 1 to the exponent, and so does a carry out of the rounding.
  const uint64_t rounded = product / (2 * kHalf) + rest / kHalf;
  const uint64_t magnitude = (static_cast<uint64_t>(biased - 1) << (kPrecision - 1)) + rounded;
  value = std::bit_cast<T>(static_cast<Bits>(sign | magnitude));
  return true;
}

#else

template <class T>
bool round_decimal(bool, uint64_t, int64_t, T&) {
  return false;
}

#endif

// Moves `p` past a number such as -12.5e-3 or 1D5, or to some place within it if that fails.
template <class T>
[[gnu::always_inline]] inline bool take_decimal(const char*& p, T& value) {
  constexpr int kMostDigits = std::numeric_limits<uint64_t>::digits10;
  const bool negative = *p == '-';
  p += negative ? 1 : 0;
  const char* const whole = p;
  uint64_t digits = 0;
  for (; *p >= '0' && *p <= '9'; ++p) digits = digits * 10 + static_cast<uint64_t>(*p - '0');
  int64_t count = p - whole;
  int64_t power = 0;
  if (*p == '.') {
    const char* const fraction = ++p;
    digits = take_digits(p, digits);
    power = fraction - p;
    count -= power;
  }
  if (count == 0) return false;
  for (const char* q = whole; count > kMostDigits; ++q) {
    if (*q != '0' && *q != '.') return false;
    count -= *q == '0' ? 1 : 0;
  }
  if ((*p | ' ') == 'e' || (*p | ' ') == 'd') {
    const bool down = *++p == '-';
    p += down || *p == '+' ? 1 : 0;
    const char* const start = p;
    const auto exponent = static_cast<int64_t>(take_digits(p));
    if (p == start || p - start > 8) return false;
    power += down ? -exponent : exponent;
  }
  return round_decimal(negative, digits, power, value);
}

}  // namespace ferrule::impl
