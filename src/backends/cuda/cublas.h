// cuBLAS, if it is there. It loads at the first dense product, since that takes long.
#pragma once

#include <mutex>

#include "backends/gpu/driver.h"

namespace ferrule::impl::gpu {

// For one device, which must be current. `newest` is the driver's major version.
class Cublas {
 public:
  bool open(int newest);
  bool multiply(void* stream, const Gemm& product) const;

 private:
  std::once_flag opened_;
  void* handle_ = nullptr;
  int (*set_stream_)(void*, void*) = nullptr;
  int (*gemm_)(void*, int, int, int, int, int, const void*, const void*, int, int, long long,
               const void*, int, int, long long, const void*, void*, int, int, long long, int, int,
               int) = nullptr;
};

// The file names of a CUDA library that a driver of this major version can serve, the newest first.
std::vector<std::string> cuda_library_names(const char* stem, int newest);

}  // namespace ferrule::impl::gpu
