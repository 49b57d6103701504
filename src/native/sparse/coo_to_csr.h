// The two halves of coo_to_csr, for any call whose sparse result is a sum of triplets.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Finds the result's pattern, and the call's state or its values. The places must lie within its
// extents.
void find_triplets(Call& call, const View& rows, const View& cols, const View& values);

void add_triplets(const Call& call, const View& values, const View& out);

}  // namespace ferrule::impl
