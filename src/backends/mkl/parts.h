// What the other files give kernels.cpp. All of it runs within a Session.
#pragma once

#include "backends/vendor/dense.h"
#include "backends/vendor/sparse.h"
#include "solvers/factors.h"

namespace ferrule::impl::mkl {

void multiply(const vendor::Gemm& gemm);

// `name` is as in vmsExp. The call has one input or two.
void run_vector_function(const Call& call, const char* name);

extern const vendor::SparseLibrary kSparse;
extern const solver::Methods kPardiso;

}  // namespace ferrule::impl::mkl
