// Sorting signed integers.
#pragma once

#include "core/settings.h"

namespace ferrule::impl {

// Sorts each of `lines` contiguous lines, with as much again in `spare` to work in. Only a single
// line gets the context's threads.
template <class Key>
void sort_keys(const Context& context, Key* keys, Key* spare, int64_t lines, int64_t length);

}  // namespace ferrule::impl
