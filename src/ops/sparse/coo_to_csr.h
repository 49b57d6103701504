#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Whether a call of coo_to_csr gives 64-bit indices.
bool has_wide_result(const Call& call);

}  // namespace ferrule::impl
