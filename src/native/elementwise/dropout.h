// Dropout on this thread, for a kernel that applies it on its way.
#pragma once

#include "ops/elementwise/dropout.h"

namespace ferrule::impl {

// In place, on contiguous elements of which the first has this row-major position.
template <class T>
void drop_elements(Isa isa, const DropoutMask& mask, int64_t position, int64_t count, T* elements);

// The same for rows of a matrix with this many columns, which lie `pitch` apart and have these
// numbers. `positions` is room for a word for each element, of the padding too.
template <class T>
void drop_rows(Isa isa, const DropoutMask& mask, std::span<const int32_t> rows, int64_t cols,
               int64_t pitch, uint32_t* positions, T* elements);

}  // namespace ferrule::impl
