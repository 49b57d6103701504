#pragma once

#include "backends/mkl/functions.h"
#include "backends/vendor/visit.h"
#include "core/backend.h"
#include "core/openmp.h"

namespace ferrule::impl::mkl {

struct Mkl {
  Install install;
  Library file;
  const OpenMp* openmp = nullptr;
  bool has_narrow = false;  // A host's ILP64 interface would capture their calls.
  bool has_wide = false;    // Older releases lack these.
  std::tuple<Functions<float, int32_t>, Functions<double, int32_t>, Functions<float, int64_t>,
             Functions<double, int64_t>>
      functions;
  int (*set_local_threads)(int) = nullptr;
  Pardiso* pardiso = nullptr;
};

const Mkl& library();

// Calls body(Functions<T, Int>).
template <class Body>
decltype(auto) with_functions(DType dtype, bool wide, const Body& body) {
  return with_float_type(dtype, [&]<class T>(T) {
    return with_index_type(wide || !library().has_narrow, [&]<class Int>(Int) {
      return body(std::get<Functions<T, Int>>(library().functions));
    });
  });
}

// While it lives, MKL has the context's threads for the calling thread.
class Session {
 public:
  explicit Session(const Context& context)
      : openmp_(library().openmp, context.threads),
        threads_before_(library().set_local_threads(OnOpenMp::threads())) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { library().set_local_threads(threads_before_); }

 private:
  vendor::Visit visit_{Backend::kMkl};
  OnOpenMp openmp_;
  int threads_before_;
};

}  // namespace ferrule::impl::mkl
