#pragma once

#include "core/call.h"

namespace ferrule::impl {

// max, min, argmax or argmin of bools, by a search that stops at the first element that decides.
// False if the call has no such way.
bool reduce_bools(const Call& call);

}  // namespace ferrule::impl
