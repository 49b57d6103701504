// How calls run: the process's defaults, which start out as the environment says, and the log.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/platform.h"
#include "core/small_vector.h"
#include "ferrule/ferrule.h"

namespace ferrule::impl {

enum class Backend : uint8_t {
  kNative,
  kReference,
  kMkl,
  kEigen,
  kOnednn,
  kBlas,
  kCuda,
  kHip,
  kOpencl
};
constexpr std::array kBackendNames = {"native", "reference", "mkl", "eigen", "onednn",
                                      "blas",   "cuda",      "hip", "opencl"};

constexpr bool is_gpu(Backend backend) { return backend >= Backend::kCuda; }

inline const char* name_of(Backend backend) { return kBackendNames[static_cast<size_t>(backend)]; }
inline const char* name_of(Isa isa) { return kIsaNames[static_cast<size_t>(isa)]; }

// `source` is what an error calls the text.
Backend parse_backend(std::string_view name, const char* source);

enum class LogLevel : uint8_t { kOff, kInfo, kDebug, kTrace };

constexpr int kMaxThreads = 1024;

class Recorder;

struct Context {
  int threads = 1;
  Isa isa = Isa::kBaseline;
  bool strict = false;
  bool winograd = true;
  bool reported = true;  // Whether last_run() tells of the op.
  LogLevel log_level = LogLevel::kOff;
  std::optional<Backend> sparse_first;  // Asked before the list, of a call with a sparse tensor.
  SmallVector<Backend, kBackendNames.size()> backends;
  Recorder* recorder = nullptr;  // If set, calls are recorded and do not run.

  bool operator==(const Context&) const = default;
};

// For work that is no op of the caller's, such as reading a file, and that the choice of back end
// must therefore not refuse.
inline Context with_own_kernels(Context context, Backend own = Backend::kNative) {
  context.sparse_first.reset();
  context.backends = {own};
  context.reported = false;
  return context;
}

// For a step around an op that another library need not have, such as a gradient's sum over the
// broadcast axes. What that library declines is left to native, even under `strict`.
Context for_side_step(const Context& context);

// What the defaults start out as.
Context context_from_environment();

// The defaults, with the members that `given` sets (it may be null).
Context resolve_context(const ferrule_context* given);
void set_default_context(const ferrule_context& given);
ferrule_context describe_default_context();

// Where the default thread count comes from, in words.
const char* source_of_default_threads();

// An environment variable without the blanks around it; empty if it is unset.
std::string_view environment(const char* variable);

// An environment variable that holds an integer in [low, high]; nothing if it is unset or empty.
std::optional<int64_t> integer_setting(const char* variable, int64_t low, int64_t high);

// One line on standard error.
void log_line(const std::string& text);

}  // namespace ferrule::impl
