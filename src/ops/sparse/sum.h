// The sum of a stack's items, which is on the union of their patterns.
#pragma once

#include <utility>

#include "core/call.h"

namespace ferrule::impl {

bool sums_items(const Description& call);

// The row within its item, and the column, of each entry. The columns are a view of the pattern's.
std::pair<Array, Array> places_in_items(const Pattern& stack);

}  // namespace ferrule::impl
