#include "backends/doctor.h"

#include <numeric>

#include "backends/gpu/kernel_cache.h"
#include "backends/gpu/runtimes.h"
#include "backends/vendor/visit.h"
#include "core/backend.h"
#include "core/device.h"
#include "core/dispatch.h"
#include "core/openmp.h"
#include "generated/products.h"

namespace ferrule::impl {
namespace {

using Json = std::string;

// null for an empty text.
Json string(std::string_view text) {
  if (text.empty()) return "null";
  Json json = "\"";
  for (const unsigned char c : text) {
    constexpr const char* kDigits = "0123456789abcdef";
    json +=
        c < ' ' || c == '"' || c == '\\' ? cat("\\u00", kDigits[c >> 4], kDigits[c & 15]) : cat(c);
  }
  return json + '"';
}

Json array(const std::vector<Json>& items, const char* brackets = "[]") {
  Json json(1, brackets[0]);
  for (const Json& item : items) json += (json.size() > 1 ? "," : "") + item;
  return json + brackets[1];
}

Json object(std::initializer_list<std::pair<const char*, Json>> members) {
  std::vector<Json> items;
  for (const auto& [name, value] : members) items.push_back(string(name) + ':' + value);
  return array(items, "{}");
}

// A product whose every sum is exact, and large enough for threads. Returns what went wrong.
std::string try_product(Context context, Backend backend) try {
  constexpr int64_t kOrder = 128;
  const Array a = Array::dense(DType::kFloat32, {kOrder, kOrder});
  for (int64_t i = 0; i < a.size(); ++i) a.as<float>()[i] = static_cast<float>(i % 7);
  context = with_own_kernels(context, backend);
  const Device device = is_gpu(backend) ? find_device(name_of(backend)) : Device();
  const Array there = Array::dense(a.dtype, a.shape, device);
  const Array c = Array::like(a);
  // The copies are native's, or the device's.
  transfer(with_own_kernels(context), a, there);
  transfer(with_own_kernels(context), apply(context, id::kMatmul, {there, there.transposed()}), c);
  for (int64_t i = 0; i < c.size(); ++i) {
    const float* row = a.as<float>() + i / kOrder * kOrder;
    if (c.as<float>()[i] !=
        std::inner_product(row, row + kOrder, a.as<float>() + i % kOrder * kOrder, 0.0F))
      return "matmul gave a wrong result";
  }
  return "";
} catch (const std::exception& error) {
  return error.what();
}

Install install_of(Backend backend) {
  if (backend <= Backend::kReference)
    return {.version = FERRULE_VERSION, .path = own_library().string()};
  const Listing listing = listing_of(backend);
  if (!listing.is_built) return {"it is not part of this build", listing.cure};
  if (vendor::Visit::was_cut_off(backend) || gpu::is_cut_off(backend))
    return {why_unusable(backend),
            "start processes with spawn, or fork before other threads start"};
  return listing.load();
}

Json describe(Backend backend, const Install& install, const std::string& failure) {
  std::vector<Json> places;
  places.reserve(install.searched.size());
  for (const Install::Place& place : install.searched) {
    places.push_back(object({{"path", string(place.path)},
                             {"from", string(place.origin)},
                             {"finding", string(place.finding)}}));
  }
  std::vector<Json> devices;
  devices.reserve(install.devices.size());
  for (const Install::Device& device : install.devices) {
    const bool is_default =
        install.problem.empty() && std::ssize(devices) == install.default_device;
    devices.push_back(object({{"id", string(cat(name_of(backend), ':', devices.size()))},
                              {"name", string(device.name)},
                              {"default", is_default ? "true" : "false"},
                              {"target", string(device.target)},
                              {"skipped", string(device.skipped)}}));
  }
  const bool is_usable = install.problem.empty();
  return object({{"name", string(name_of(backend))},
                 {"available", is_usable ? "true" : "false"},
                 {"version", string(install.version)},
                 {"path", string(install.path)},
                 {"threading", string(install.threading)},
                 {"check", string(!is_usable        ? ""
                                  : failure.empty() ? "passed"
                                                    : "failed")},
                 {"reason", string(is_usable ? failure : install.problem)},
                 {"cure", string(install.cure)},
                 {"devices", array(devices)},
                 {"searched", array(places)}});
}

// Looking makes its folder, which a machine without a device has no use for.
Json describe_kernel_cache() {
  const auto is_usable = [](Backend backend) { return why_unavailable(backend, nullptr).empty(); };
  if (std::ranges::none_of(std::array{Backend::kCuda, Backend::kHip, Backend::kOpencl}, is_usable))
    return "null";
  const gpu::KernelCache cache;
  return object({{"path", string(cache.folder().string())},
                 {"kernels", cat(cache.count())},
                 {"unused", string(cache.problem())}});
}

}  // namespace

std::string doctor_report() {
  const Context context = resolve_context(nullptr);
  std::vector<Json> backends;
  for (size_t i = 0; i < kBackendNames.size(); ++i) {
    const auto backend = static_cast<Backend>(i);
    const Install install = install_of(backend);
    backends.push_back(
        describe(backend, install, install.problem.empty() ? try_product(context, backend) : ""));
  }
  std::vector<Json> runtimes;
  std::string listed;
  for (const std::filesystem::path& path : openmp_runtimes()) {
    runtimes.push_back(string(path.string()));
    listed += (listed.empty() ? "" : " and ") + path.string();
  }
  std::vector<Json> warnings;
  if (runtimes.size() > 1) {
    warnings.push_back(string(
        cat("this process has ", runtimes.size() == 2 ? "two" : cat(runtimes.size()),
            " OpenMP runtimes, ", listed,
            "; their threads compete, and a library that reaches both can give wrong results")));
  }
  return object({{"version", string(FERRULE_VERSION)},
                 {"cpu", string(processor_name())},
                 {"isa", string(name_of(context.isa))},
                 {"best_isa", string(name_of(best_isa()))},
                 {"threads", cat(context.threads)},
                 {"threads_from", string(source_of_default_threads())},
                 {"pool", string(name_of_pool())},
                 {"preference", string(describe_default_context().backends)},
                 {"strict", context.strict ? "true" : "false"},
                 {"backends", array(backends)},
                 {"kernel_cache", describe_kernel_cache()},
                 {"openmp", array(runtimes)},
                 {"warnings", array(warnings)}});
}

}  // namespace ferrule::impl
