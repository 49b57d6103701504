// Dropout on this thread, for a kernel that applies it on its way.
#pragma once

#include "ops/elementwise/dropout.h"

namespace ferrule::impl {

// In place, on contiguous elements of which the first has this row-major position.
template <class T>
void drop_elements(Isa isa, const DropoutMask& mask, int64_t position, int64_t count, T* elements);

}  // namespace ferrule::impl
