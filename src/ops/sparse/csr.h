#pragma once

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// The canonical matrix that CSR arrays describe. It borrows `values` if their order can stay.
Array checked_csr(const Context& context, const Dims& shape, const View& indptr,
                  const View& indices, const View& values);

// Fails unless a pattern can have these extents.
void check_extents(const Where& where, const Extents& extents);

// The extents of a sparse tensor whose values have these leading axes. `shape` is either its rows
// and columns or its whole shape.
Extents checked_extents(const Where& where, const Dims& shape, const Dims& sets);

// Fails unless `values` can be those of a pattern.
void check_sparse_values(const Where& where, const View& values, const Extents& extents,
                         int64_t nnz);

}  // namespace ferrule::impl
