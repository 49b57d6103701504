#pragma once

#include "core/call.h"

namespace ferrule::impl {

// Runs avg_pool2d or its derivative, if whole windows tile channels-last images of float32.
bool average_tiles(const Call& call);

}  // namespace ferrule::impl
