#pragma once

#include <vector>

#include "solvers/eigen/spectrum.h"

namespace ferrule::impl::solver {

struct Eigenpairs {
  std::vector<double> values;
  Buffer<double> vectors;  // One after the other.
};

// Whether a matrix of this size leaves room for the iteration.
bool suits_lanczos(int64_t size, int64_t k);

// At least the k that rank highest, each with a residual of at most `tolerance`.
Eigenpairs find_by_lanczos(const Context& context, Spectrum& spectrum, int64_t k, double tolerance);

// By a dense method.
Eigenpairs find_all(const Spectrum& spectrum);

// Takes off w its parts along the orthonormal v. Returns those, a row for each of w's vectors.
Buffer<double> project_out(const Context& context, int64_t size, const double* v, int64_t v_count,
                           double* w, int64_t w_count);

}  // namespace ferrule::impl::solver
