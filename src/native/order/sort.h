// Sorting lines of any dtype and strides.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Writes the first elements of each sorted line and their int64 positions, where those views are
// not absent. They are row-major, and have the shape of x but for the axis.
void sort_along(const Context& context, const View& x, int axis, bool descends, const View& values,
                const View& positions);

}  // namespace ferrule::impl
