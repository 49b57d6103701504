#pragma once

#include "core/settings.h"
#include "core/view.h"
#include "native/matrix.h"

namespace ferrule::impl {

// Copies between matrices of one shape and any strides, on this thread; transposes in blocks.
template <class T>
void copy_matrix(Isa isa, const Matrix<const T>& from, const Matrix<T>& to);

// Copies between views of one shape and dtype that do not overlap.
void copy_view(const Context& context, const View& from, const View& to);

// The tensor itself if its elements are contiguous, otherwise a copy whose are.
Array contiguous(const Context& context, const View& view);

// The same for a matrix whose rows must be contiguous.
Array with_contiguous_rows(const Context& context, const View& matrix);

}  // namespace ferrule::impl
