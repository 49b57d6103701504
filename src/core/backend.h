// How a back end other than native and reference offers its kernels.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/op.h"
#include "core/settings.h"

namespace ferrule::impl {

// A kernel, and the rule (ops::NAME) that it follows.
struct Offer {
  const Rule* rule;
  const Kernel* kernel;
};

// What came of looking for a back end's library and loading it.
struct Install {
  struct Place {
    std::string path;
    std::string origin;  // Such as the variable that named it.
    std::string finding;
  };

  struct Device {
    std::string name;
    std::string target;   // What its kernels are compiled for, and by what.
    std::string skipped;  // Why it cannot be used, if so.
  };

  std::string problem = {};  // Empty if the library can be used.
  std::string cure = {};
  std::string version = {};
  std::string path = {};
  std::string threading = {};
  std::vector<Place> searched = {};
  std::vector<Device> devices = {};
  int default_device = 0;
};

struct Listing {
  bool is_built = true;
  const char* cure = "";  // If it is not.
  std::span<const Offer> offers = {};
  const Install& (*load)() = nullptr;  // The first call does the work.
};

// These are defined in src/backends.
Listing listing_of(Backend backend);
// Of a back end that is in this build, which it loads; an empty string if it can be used.
std::string why_unusable(Backend backend);

}  // namespace ferrule::impl
