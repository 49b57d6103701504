// The runtimes that this build has, and their devices.
#pragma once

#include "backends/gpu/gpu.h"

namespace ferrule::impl::gpu {

Listing listing(Backend backend);

// A child of fork has none of a runtime's threads, so it must not call one that its parent started.
bool is_cut_off(Backend backend);

// Opens the device at its first use; fails if it cannot be used.
Gpu& gpu_of(Device device);

}  // namespace ferrule::impl::gpu
