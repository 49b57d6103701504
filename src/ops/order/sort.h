// What the ops that put elements in order share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// NaN is last, and zeros of either sign are equal.
template <class T>
bool comes_before(T a, T b) {
  // NOLINTNEXTLINE(misc-redundant-expression): it is NaN that differs from itself.
  return (a < b) | ((a == a) & (b != b));
}

// The input of sort or argsort, flattened if it must be, and the axis.
std::pair<Array, int> lines_to_sort(const Call& call);

}  // namespace ferrule::impl
