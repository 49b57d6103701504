// What the kernels' launchers need of moving data; core/device.h has the rest.
#pragma once

#include "backends/gpu/gpu.h"

namespace ferrule::impl::gpu {

// A tensor that is on the CPU, on the device. A small one is sent once and kept, so it must not be
// written.
std::shared_ptr<const Array> resident(Device device, const View& view);

// A vector of the caller's, sent to the device.
Array sent(Device device, const void* elements, DType dtype, int64_t count);

}  // namespace ferrule::impl::gpu
