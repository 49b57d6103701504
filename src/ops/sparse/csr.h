#pragma once

#include "core/settings.h"
#include "core/view.h"

namespace ferrule::impl {

// The canonical matrix that CSR arrays describe. It borrows `values` if their order can stay.
Array checked_csr(const Context& context, int64_t rows, int64_t cols, const View& indptr,
                  const View& indices, const View& values);

// Fails unless a sparse matrix can have this shape.
void check_sparse_shape(const Where& where, int64_t rows, int64_t cols);

}  // namespace ferrule::impl
