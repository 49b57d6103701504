#pragma once

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// Writes a sparse matrix, with its zeros, into a row-major one.
void fill_dense(const Context& context, const View& sparse, const View& dense);

// Reads a dense matrix into the contiguous values of a sparse one.
void sample_dense(const Context& context, const View& dense, const View& sparse);

}  // namespace ferrule::impl
