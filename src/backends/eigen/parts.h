// What the files that include Eigen give kernels.cpp. Eigen's own threading is OpenMP's, so each
// divides its rows among our threads instead.
#pragma once

#include "backends/vendor/dense.h"
#include "backends/vendor/sparse.h"
#include "solvers/factors.h"

namespace ferrule::impl::eigen {

// With the instruction sets that it was compiled for.
std::string version();

void multiply(const Context& context, const vendor::Gemm& gemm);
// Of two vectors of values, into a contiguous one.
void multiply_elements(const View& a, const View& b, const View& result);

void times_dense(const Context& context, const View& a, bool on_right, const View& x, const View& y,
                 vendor::SparseLibrary::Kept* kept);
double dot(DType dtype, int64_t count, const void* x, const void* y, const void* indices,
           bool wide);

extern const vendor::SparseLibrary kSparse;
vendor::Blocks from_triplets(const Extents& extents, const View& rows, const View& cols,
                             const View& values);

extern const solver::Methods kMethods;

}  // namespace ferrule::impl::eigen
