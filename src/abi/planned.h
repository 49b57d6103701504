// Calls of a plan on tensors like those of the last, which skip all but the kernel.
#pragma once

#include "abi/boundary.h"
#include "core/plan.h"

namespace ferrule::impl {

// False, with nothing done, if the call has to go the whole way.
bool run_bound(const ferrule_call& given, const Plan& plan, BoundCall& bound);

}  // namespace ferrule::impl
