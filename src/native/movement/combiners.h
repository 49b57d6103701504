// The single-threaded loops that combine a row of values into a row of totals.
#pragma once

#include "ops/movement/scatter.h"

namespace ferrule::impl {

// The totals are float64 or int64.
using Combiner = void (*)(void* totals, const void* values, int64_t count);
Combiner combiner_for(Isa isa, Combination how, DType values);

}  // namespace ferrule::impl
