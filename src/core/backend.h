// How a back end other than native and reference offers its kernels.
#pragma once

#include <span>

#include "core/op.h"
#include "core/settings.h"

namespace ferrule::impl {

// A kernel, and the rule (ops::NAME) that it follows.
struct Offer {
  const Rule* rule;
  const Kernel* kernel;
};

struct Listing {
  const char* absence = nullptr;  // Why the back end cannot be used, and the cure; null if it can.
  std::span<const Offer> offers = {};
};

// Defined in src/backends.
Listing listing_of(Backend backend);

}  // namespace ferrule::impl
