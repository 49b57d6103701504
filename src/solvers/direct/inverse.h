#pragma once

#include "solvers/direct/multifrontal.h"

namespace ferrule::impl::solver {

// From Cholesky's factors: writes the inverse at each entry of the structure.
void invert_at_entries(const Context& context, const Structure& structure,
                       const FrontalFactors& factors, double* inverse);

}  // namespace ferrule::impl::solver
