// Changing the type of a value that is read. Only a float64 on its way to float32 is ever rounded.
#pragma once

#include <cmath>
#include <limits>
#include <optional>
#include <type_traits>

#include "core/view.h"

namespace ferrule::impl {

// Calls body(T{}) with the C++ type of any dtype.
template <class Body>
decltype(auto) with_element_type(DType dtype, const Body& body) {
  if (dtype == DType::kBool) return body(bool{});
  return dtype == DType::kUint8 ? body(uint8_t{}) : with_number_type(dtype, body);
}

// Nothing if `To` cannot hold the value.
template <class To>
std::optional<To> convert(int64_t value) {
  const auto converted = static_cast<To>(value);
  if constexpr (std::is_floating_point_v<To>) {
    if (converted >= To{0x1p63}) return std::nullopt;
  }
  return static_cast<int64_t>(converted) == value ? std::optional(converted) : std::nullopt;
}

template <class To>
std::optional<To> convert(double value) {
  if constexpr (std::is_floating_point_v<To>) {
    const auto rounded = static_cast<To>(value);
    return std::isinf(rounded) == std::isinf(value) ? std::optional(rounded) : std::nullopt;
  } else {
    const bool is_int64 = value >= -0x1p63 && value < 0x1p63 && value == std::trunc(value);
    return is_int64 ? convert<To>(static_cast<int64_t>(value)) : std::nullopt;
  }
}

// The type that holds every value of T, and that convert() takes.
template <class T>
using Widened = std::conditional_t<std::is_floating_point_v<T>, double, int64_t>;

// Refuses a value that convert() did not take.
[[noreturn]] inline void cannot_hold(std::string_view value, DType dtype) {
  fail(FERRULE_INVALID_ARGUMENT, "got ", value, ", which ", dtype,
       " cannot hold exactly; ask for another dtype");
}

}  // namespace ferrule::impl
