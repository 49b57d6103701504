// The elementwise ops of one input.
#include "ops/elementwise/pointwise.h"

#include "generated/activations.h"

namespace ferrule::impl {

// Both tests are false of NaN, which therefore passes.
const Rule ops::relu = pointwise([](double x) { return x <= 0 ? 0 : x; },
                                 [](double g, double x) { return x <= 0 ? 0 : g; });

}  // namespace ferrule::impl
