// From a kernel's source to something that a device can launch.
#pragma once

#include <string>

#include "backends/gpu/gpu.h"

namespace ferrule::impl::gpu {

// The kernel of kernels/FILE.cu under these #define lines: from the disk cache, or else compiled.
void* make_kernel(Gpu& gpu, const std::string& file, const std::string& name,
                  const std::string& defines);

}  // namespace ferrule::impl::gpu
