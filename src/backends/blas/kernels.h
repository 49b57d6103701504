// What the blas back end has. An op joins it by a kernel and a row in kernels.cpp.
#pragma once

#include "core/backend.h"

namespace ferrule::impl::blas {

std::span<const Offer> offers();
const Install& load();

}  // namespace ferrule::impl::blas
