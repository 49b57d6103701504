// A chain of elementwise calls on the CPU.
#pragma once

#include "core/chain.h"

namespace ferrule::impl {

// Whether a described call can be a link.
bool is_native_link(const Call& call);
bool fits_native_chain(std::span<const View> inputs, size_t outputs);
std::unique_ptr<const ChainKernel> bind_native_chain(const Chain& chain);

}  // namespace ferrule::impl
