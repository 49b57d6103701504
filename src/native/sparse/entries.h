#pragma once

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// Writes a sparse tensor, with its zeros, into a row-major one.
void fill_dense(const Context& context, const View& sparse, const View& dense);

// Reads a dense tensor, which broadcasts, into the contiguous values of a sparse one. `factors`, if
// given, are values of the same shape to multiply by.
void sample_dense(const Context& context, const View& dense, const View& sparse,
                  const View* factors = nullptr);

// to[..., e] = from[..., sources[e]], with indices of the width of to's pattern.
void gather_entries(const Context& context, const View& from, const std::byte* sources,
                    const View& to);

}  // namespace ferrule::impl
