#pragma once

#include "core/settings.h"
#include "core/view.h"
#include "native/matrix.h"
#include "native/movement/movers.h"

namespace ferrule::impl {

// Copies between matrices of one shape and any strides, on this thread; transposes in blocks.
template <class T>
void copy_matrix(Isa isa, const Matrix<const T>& from, const Matrix<T>& to) {
  mover_for(isa, dtype_of<T>())({const_cast<T*>(from.data), from.row_stride, from.col_stride},
                                {to.data, to.row_stride, to.col_stride}, to.rows, to.cols);
}

// Copies between views that do not overlap, converting as astype does. `from` may broadcast to
// `to`.
void copy_view(const Context& context, const View& from, const View& to);

// The tensor itself if its elements are contiguous, otherwise a copy whose are.
Array contiguous(const Context& context, const View& view);

// The same for a matrix whose rows must be contiguous.
Array with_contiguous_rows(const Context& context, const View& matrix);

}  // namespace ferrule::impl
