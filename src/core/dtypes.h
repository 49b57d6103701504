// From a dtype to its C++ type.
#pragma once

#include <array>
#include <cassert>
#include <cstdint>

#include "ferrule/tensor.hpp"

namespace ferrule::impl {

using detail::DTypeTraits;
using detail::kDTypeTraits;
using detail::traits_of;

// A bool in memory, where any byte but zero is true.
enum class Truth : uint8_t {};

constexpr bool is_half(DType dtype) { return item_bytes(dtype) == 2; }
constexpr bool is_single_or_double(DType dtype) {
  return dtype == DType::kFloat32 || dtype == DType::kFloat64;
}
constexpr bool is_index(DType dtype) { return dtype == DType::kInt32 || dtype == DType::kInt64; }

constexpr DType computed_as(DType dtype) { return traits_of(dtype).computed_as; }

// These call body(T{}) with the C++ type of a dtype that is known to be of that kind.
template <class Body>
decltype(auto) with_float_type(DType dtype, const Body& body) {
  assert(is_single_or_double(dtype));
  return dtype == DType::kFloat32 ? body(float{}) : body(double{});
}

template <class Body>
decltype(auto) with_number_type(DType dtype, const Body& body) {
  if (!is_index(dtype)) return with_float_type(dtype, body);
  return dtype == DType::kInt32 ? body(int32_t{}) : body(int64_t{});
}

template <class Body>
decltype(auto) with_stored_type(DType dtype, const Body& body) {
  if (is_half(dtype)) return dtype == DType::kFloat16 ? body(Float16{}) : body(BFloat16{});
  if (item_bytes(dtype) == 1) return dtype == DType::kUint8 ? body(uint8_t{}) : body(Truth{});
  return with_number_type(dtype, body);
}

// The same with an unsigned type of the dtype's size, for moving elements.
template <class Body>
decltype(auto) with_bits_type(DType dtype, const Body& body) {
  if (item_bytes(dtype) <= 2) return is_half(dtype) ? body(uint16_t{}) : body(uint8_t{});
  return item_bytes(dtype) == 4 ? body(uint32_t{}) : body(uint64_t{});
}

}  // namespace ferrule::impl
