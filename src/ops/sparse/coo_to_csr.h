#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Whether triplets at these places give the call a result with 64-bit indices.
bool has_wide_result(const Call& call, const View& rows, const View& cols);

}  // namespace ferrule::impl
