// OpenBLAS, or on macOS Accelerate.
#pragma once

#include <tuple>

#include "backends/vendor/cblas.h"
#include "core/backend.h"
#include "core/openmp.h"

namespace ferrule::impl::blas {

struct Blas {
  Install install;
  std::tuple<vendor::Cblas<float, int>, vendor::Cblas<double, int>> functions;
  int (*get_threads)() = nullptr;  // These two are null if the library has no such setting.
  void (*set_threads)(int) = nullptr;
  const OpenMp* openmp = nullptr;
  int most_callers = 1;  // At one time.
};

const Blas& library();

// OpenBLAS has one thread count for the whole process. So callers that want the same count share
// the library, the others wait, and the last to leave restores the count. A fork waits too, because
// OpenBLAS ends its threads before one, whatever they are doing.
class Turn {
 public:
  // For this many calls at once, each on this many threads.
  Turn(int callers, int threads);
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn();

 private:
  int callers_;
};

}  // namespace ferrule::impl::blas
