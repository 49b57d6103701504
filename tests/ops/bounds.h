// The error bounds of spec/ that `sums` alone does not give.
#pragma once

#include "ops/suite.h"

namespace ferrule::test {

Tolerances difference_bound(const Case& c);
Tolerances spmm_bound(const Case& c);
Tolerances softmax_bound(const Case& c);

}  // namespace ferrule::test
