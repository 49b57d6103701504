// The one file that knows which back ends this build has.
#include "backends/eigen/kernels.h"
#include "core/backend.h"

namespace ferrule::impl {

Listing listing_of(Backend backend) {
  if (backend != Backend::kEigen) return {.absence = "it is not part of this build"};
#if FERRULE_HAS_EIGEN
  return {.offers = eigen::kOffers};
#else
  return {.absence =
              "it is not part of this build; install Eigen 3.4 (apt-get install libeigen3-dev) "
              "and build Ferrule again with -DFERRULE_WITH_EIGEN=ON"};
#endif
}

}  // namespace ferrule::impl
