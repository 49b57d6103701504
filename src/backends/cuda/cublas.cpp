#include "backends/cuda/cublas.h"

#include "backends/gpu/modules.h"
#include "core/error.h"

namespace ferrule::impl::gpu {
namespace {

// From cublas_api.h and library_types.h.
constexpr int kCompute32 = 68;  // Not TF32.
constexpr int kCompute64 = 70;
constexpr int kDefaultAlgorithm = -1;
constexpr int kNoReducedPrecisionReduction = 16;

int data_type(DType dtype) {
  if (is_half(dtype)) return dtype == DType::kFloat16 ? 2 : 14;
  return dtype == DType::kFloat32 ? 0 : 1;
}

}  // namespace

std::vector<std::string> cuda_library_names(const char* stem, int newest) {
  std::vector<std::string> names;
  const char* ending = std::string_view(stem) == "nvrtc" ? "0_0.dll" : ".dll";
  for (int major = newest; major >= 12; --major) {
    names.push_back(kSystem == System::kWindows ? cat(stem, "64_", major, ending)
                                                : cat("lib", stem, ".so.", major));
  }
  return names;
}

bool Cublas::open(int newest) {
  std::call_once(opened_, [&] {
    Install install;
    vendor::search({.places = vendor::Places::kGpuToolkit,
                    .title = "cuBLAS",
                    .setting = "FERRULE_CUBLAS_PATH",
                    .names = cuda_library_names("cublas", newest),
                    .cure = ""},
                   install, [&](const vendor::Path& file) -> vendor::Problem {
                     Symbols symbols{Library(file)};
                     int (*create)(void**) = nullptr;
                     int (*set_math_mode)(void*, int) = nullptr;
                     symbols("cublasCreate_v2", create);
                     symbols("cublasSetMathMode", set_math_mode);
                     symbols("cublasSetStream_v2", set_stream_);
                     symbols("cublasGemmStridedBatchedEx", gemm_);
                     if (!symbols.problem.empty()) return {symbols.problem};
                     void* handle = nullptr;
                     int status = create(&handle);
                     if (status != 0) {  // It may have lacked memory.
                       trim_devices();
                       status = create(&handle);
                     }
                     if (status == 0) status = set_math_mode(handle, kNoReducedPrecisionReduction);
                     if (status != 0) return {cat("it does not start (status ", status, ")")};
                     handle_ = handle;
                     return {};
                   });
    if (resolve_context(nullptr).log_level != LogLevel::kOff)
      log_line(handle_ != nullptr
                   ? cat("cuda: dense products use ", install.path)
                   : cat("cuda: dense products use Ferrule's kernels: ", install.problem));
  });
  return handle_ != nullptr;
}

bool Cublas::multiply(void* stream, const Gemm& product) const {
  static constexpr float kSingles[] = {1, 0};
  static constexpr double kDoubles[] = {1, 0};
  const bool is_double = product.dtype == DType::kFloat64;
  const auto factor = [&](int i) {
    return is_double ? static_cast<const void*>(kDoubles + i) : kSingles + i;
  };
  const auto& [a, b, c] = product.abc;
  const int type = data_type(product.dtype);
  int status = set_stream_(handle_, stream);
  if (status == 0) {
    status = gemm_(handle_, a.is_transposed ? 1 : 0, b.is_transposed ? 1 : 0, product.m, product.n,
                   product.k, factor(0), a.first, type, a.leading, a.next, b.first, type, b.leading,
                   b.next, factor(1), c.first, data_type(product.result_dtype), c.leading, c.next,
                   product.count, is_double ? kCompute64 : kCompute32, kDefaultAlgorithm);
  }
  // Ferrule's kernel takes whatever fails here, as 13.6.0 does on a span of 2^31 elements. If the
  // device is lost, that launch says so.
  if (status != 0 && resolve_context(nullptr).log_level != LogLevel::kOff)
    log_line(cat("cuda: cuBLAS refused a product with status ", status));
  return status == 0;
}

}  // namespace ferrule::impl::gpu
