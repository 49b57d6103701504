// An index on a device cannot be checked before the op returns. A kernel checks it instead, and
// notes the first bad one in a Check, which serves a stream until it is read. Memory that is
// allocated meanwhile carries the Check to the other streams that use it, so each of them hears of
// the fault, once.
#pragma once

#include "backends/gpu/gpu.h"

namespace ferrule::impl::gpu {

// Whether it has been read, and found nothing.
bool has_passed(const std::shared_ptr<Check>& check);

// Reads the current stream's Checks, which waits, and fails if one has met an index out of range.
void report_faults(Gpu& gpu);

}  // namespace ferrule::impl::gpu
