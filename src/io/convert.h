// Changing the type of a value that is read. Only a float on its way to a narrower float is ever
// rounded.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>

#include "core/cast.h"
#include "core/view.h"

namespace ferrule::impl {

// Calls body(T{}) with the C++ type of any dtype but the 16-bit floats.
template <class Body>
decltype(auto) with_element_type(DType dtype, const Body& body) {
  if (dtype == DType::kBool) return body(bool{});
  return dtype == DType::kUint8 ? body(uint8_t{}) : with_number_type(dtype, body);
}

// Nothing if `To` cannot hold the value.
template <class To>
std::optional<To> convert(int64_t value) {
  if constexpr (kIsHalf<To>) {
    const To rounded = cast<To>(value);
    return convert<float>(value) == to_float(rounded) ? std::optional(rounded) : std::nullopt;
  } else {
    const auto converted = static_cast<To>(value);
    if constexpr (std::is_floating_point_v<To>) {
      if (converted >= To{0x1p63}) return std::nullopt;
    }
    return static_cast<int64_t>(converted) == value ? std::optional(converted) : std::nullopt;
  }
}

template <class To>
std::optional<To> convert(double value) {
  if constexpr (std::is_floating_point_v<To> || kIsHalf<To>) {
    const To rounded = cast<To>(value);
    const bool overflows = std::isinf(cast<double>(rounded)) != std::isinf(value);
    return overflows ? std::nullopt : std::optional(rounded);
  } else {
    const bool is_int64 = value >= -0x1p63 && value < 0x1p63 && value == std::trunc(value);
    return is_int64 ? convert<To>(static_cast<int64_t>(value)) : std::nullopt;
  }
}

// The type that holds every value of T, and that convert() takes.
template <class T>
using Widened = std::conditional_t<std::is_floating_point_v<T> || kIsHalf<T>, double, int64_t>;

// Converts int64 or float64 values to any dtype, up to the first that it cannot hold. Returns the
// number that it has converted.
template <class Wide>
int64_t convert_all(const Wide* values, int64_t count, DType dtype, void* out);

// Refuses a value that convert() did not take.
[[noreturn]] inline void cannot_hold(std::string_view value, DType dtype) {
  fail(FERRULE_INVALID_ARGUMENT, "got ", value, ", which ", dtype,
       " cannot hold exactly; ask for another dtype");
}

}  // namespace ferrule::impl
