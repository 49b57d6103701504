// Whether views share memory.
#pragma once

#include "core/view.h"

namespace ferrule::impl {

// Whether the address ranges meet: quick, and true of interleaved views too.
bool may_overlap(const View& a, const View& b);

// Exact, and slow only for interleaved views. The first requires that `a` not overlap itself.
bool overlaps(const View& a, const View& b);
bool overlaps_itself(const View& view);

// Whether each element of one is the same element of the other.
bool is_same_view(const View& a, const View& b);

}  // namespace ferrule::impl
