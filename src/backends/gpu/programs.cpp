#include "backends/gpu/programs.h"

#include <chrono>
#include <cstring>

#include "backends/gpu/kernel_cache.h"
#include "io/output_file.h"

namespace ferrule::impl::gpu {
namespace {

const std::map<std::string, std::string_view>& sources() {
  static const auto* const all = new std::map<std::string, std::string_view>{
#include "kernel_sources.inc"
  };
  return *all;
}

std::string source_of(const Driver& driver, const std::string& file, const std::string& name,
                      const std::string& defines) {
  std::string text =
      cat("#define NAME ", name, "\n#define THREADS ", kThreads, "\n#define HAS_FLOAT64 ",
          driver.traits.has_float64 ? 1 : 0, '\n', defines);
  std::vector<std::string> parts = {"dialect.cu", "dtypes.cu", "places.cu",     "gamma.h",
                                    "unary.h",    "binary.h",  "activations.h", "derivatives.h",
                                    "training.h", "random.h"};
  if (defines.find("#define SUMMED ") != std::string::npos) parts.emplace_back("atomics.cu");
  if (file == "reduce") parts.emplace_back("reducers.cu");
  parts.push_back(file + ".cu");
  for (const std::string& part : parts) text += cat("#line 1 \"", part, "\"\n", sources().at(part));
  return text;
}

void dump(const std::string& file_name, const std::string& bytes) try {
  const std::filesystem::path folder = to_path(environment("FERRULE_DUMP_KERNELS"));
  if (folder.empty()) return;
  std::error_code ignored;  // The writing then fails.
  create_directories(folder, ignored);
  OutputFile file(folder / file_name);
  file.write(bytes);
  file.commit();
} catch (const Error& error) {
  fail(error.status(), "FERRULE_DUMP_KERNELS is '", environment("FERRULE_DUMP_KERNELS"),
       "': ", error.what());
}

}  // namespace

void fail_to_compile(const std::string& name, const std::string& target, const std::string& log) {
  fail(FERRULE_DECLINED, "kernel '", name, "' does not compile for ", target,
       "; FERRULE_DUMP_KERNELS=DIR keeps its source. The log:\n", log.c_str());
}

void* make_kernel(Gpu& gpu, const std::string& file, const std::string& name,
                  const std::string& defines) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Driver& driver = gpu.driver;
  const std::string source = cat("// For ", driver.traits.name, ": ", driver.traits.target, '\n',
                                 source_of(driver, file, name, defines));
  const std::string stem = KernelCache::file_stem(name, source);
  dump(stem + ".cu", source);
  const KernelCache cache;
  const FileLock lock = cache.lock(name);
  std::optional<std::string> binary = cache.find(name, source);
  void* kernel = nullptr;
  try {
    if (binary) kernel = driver.load(*binary, name);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a new driver may refuse an old binary.
  }
  const bool was_cached = kernel != nullptr;
  if (!was_cached) {
    binary = driver.compile(source, name);
    kernel = with_room([&] { return driver.load(*binary, name); });
    cache.keep(name, source, *binary);
  }
  dump(stem + ".bin", *binary);
  if (resolve_context(nullptr).log_level != LogLevel::kOff) {
    const auto time = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
    log_line(cat(gpu.device, ": kernel ", stem, was_cached ? " loaded from the cache" : " compiled",
                 " for ", driver.traits.target, " in ", time.count(), " ms"));
  }
  return kernel;
}

}  // namespace ferrule::impl::gpu
