// The error bounds of spec/ that `sums` alone does not give.
#pragma once

#include "ops/suite.h"

namespace ferrule::test {

double largest_finite(const Numbers& numbers);

// For an op whose terms cancel, and are of the size of its largest results or of 1: `factor` times
// that, for each output.
Tolerances of_largest(const Case& c, double factor);

Tolerances difference_bound(const Case& c);
Tolerances spmm_bound(const Case& c);
Tolerances softmax_bound(const Case& c);

}  // namespace ferrule::test
