#pragma once

#include "core/memory.h"

namespace ferrule::impl::solver {

// Replaces a symmetric, row-major matrix by its eigenvectors, as rows. Returns their eigenvalues,
// in no order.
Buffer<double> diagonalise(int64_t n, double* a);
// The same, several times more slowly. Small eigenvalues keep their digits beside rows that are far
// larger.
Buffer<double> diagonalise_graded(int64_t n, double* a);

}  // namespace ferrule::impl::solver
