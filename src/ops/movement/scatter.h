// How scatter_add and scatter_reduce combine an element with a value.
#pragma once

#include <cmath>
#include "core/call.h"
#include "generated/movement.h"

namespace ferrule::impl {

// In the order of scatter_reduce's choices.
enum class Combination : uint8_t { kSum, kMean, kMax, kMin, kProd };

inline Combination combination_of(const Description& call) {
  return call.is(id::kScatterAdd)
             ? Combination::kSum
             : static_cast<Combination>(call.params.as<TakeParams>().reduce.choice_index);
}

inline bool includes_self(const Description& call) {
  return call.is(id::kScatterAdd) || call.params.as<TakeParams>().include_self;
}

// Narrower integers are summed in int64, which has room for them.
inline bool is_mean_of_int64(const Description& call) {
  return call.is(id::kScatterReduce) && combination_of(call) == Combination::kMean &&
         call.inputs[0].dtype == DType::kInt64;
}

// Integers wrap.
template <Combination kHow, class T>
T combined(T a, T b) {
  using Wrapping = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
  // NOLINTBEGIN(misc-redundant-expression): it is NaN that differs from itself.
  if constexpr (kHow == Combination::kMax) return static_cast<bool>((b > a) | (b != b)) ? b : a;
  if constexpr (kHow == Combination::kMin) return static_cast<bool>((b < a) | (b != b)) ? b : a;
  // NOLINTEND(misc-redundant-expression)
  if constexpr (kHow == Combination::kProd)
    return static_cast<T>(static_cast<Wrapping>(a) * static_cast<Wrapping>(b));
  return static_cast<T>(static_cast<Wrapping>(a) + static_cast<Wrapping>(b));
}

// Calls body(std::integral_constant) with the combination; a mean combines as a sum does.
template <class Body>
decltype(auto) with_combination(Combination how, const Body& body) {
  using enum Combination;
  if (how == kMax) return body(std::integral_constant<Combination, kMax>());
  if (how == kMin) return body(std::integral_constant<Combination, kMin>());
  if (how == kProd) return body(std::integral_constant<Combination, kProd>());
  return body(std::integral_constant<Combination, kSum>());
}

template <class T>
T mean_of(T sum, int64_t count) {
  if constexpr (std::is_integral_v<T>) {
    return sum / count - (sum % count < 0 ? 1 : 0);
  } else {
    return sum / static_cast<T>(count);
  }
}

}  // namespace ferrule::impl
