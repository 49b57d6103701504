// The one file that knows which back ends this build has.
#include "backends/blas/kernels.h"
#include "backends/eigen/kernels.h"
#include "backends/gpu/runtimes.h"
#include "backends/mkl/kernels.h"
#include "backends/onednn/kernels.h"
#include "backends/vendor/visit.h"
#include "core/error.h"

namespace ferrule::impl {

Listing listing_of(Backend backend) {
  if (is_gpu(backend)) return gpu::listing(backend);
#if FERRULE_HAS_MKL
  if (backend == Backend::kMkl) return {.offers = mkl::offers(), .load = mkl::load};
#endif
#if FERRULE_HAS_EIGEN
  if (backend == Backend::kEigen) return {.offers = eigen::offers(), .load = eigen::load};
#endif
#if FERRULE_HAS_ONEDNN
  if (backend == Backend::kOnednn) return {.offers = onednn::offers(), .load = onednn::load};
#endif
#if FERRULE_HAS_BLAS
  if (backend == Backend::kBlas) return {.offers = blas::offers(), .load = blas::load};
#endif
  switch (backend) {
    case Backend::kMkl:
      return {false, "build Ferrule again with -DFERRULE_WITH_MKL=ON"};
    case Backend::kEigen:
      return {false,
              "install Eigen (apt-get install libeigen3-dev) and build Ferrule again with "
              "-DFERRULE_WITH_EIGEN=ON"};
    case Backend::kOnednn:
      return {false, "build Ferrule again with -DFERRULE_WITH_ONEDNN=ON"};
    case Backend::kBlas:
      return {false, "build Ferrule again with -DFERRULE_WITH_BLAS=ON"};
    default:
      return {false};
  }
}

std::string why_unusable(Backend backend) {
  if (gpu::is_cut_off(backend)) return gpu::kCutOffByFork;
  if (vendor::Visit::was_cut_off(backend))
    return "this process was forked while another thread was in the library, whose locks it may "
           "hold";
  const Install& install = listing_of(backend).load();
  if (install.problem.empty()) return "";
  return cat(install.problem, "; the cure is: ", install.cure, " (see ferrule doctor)");
}

}  // namespace ferrule::impl
