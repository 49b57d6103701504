// What the runtimes share of starting.
#include "backends/gpu/driver.h"

#include "backends/gpu/gpu.h"
#include "core/libraries.h"

namespace ferrule::impl::gpu {

void Runtime::add(std::unique_ptr<Driver> driver) {
  install.devices.push_back({driver->traits.name, driver->traits.target, ""});
  drivers.push_back(std::move(driver));
}

void Runtime::skip(const std::string& name, const std::string& reason) {
  install.devices.push_back({name, "", reason});
  drivers.emplace_back();
}

void Runtime::search_for_compiler(
    const vendor::Wanted& wanted,
    const std::function<vendor::Problem(const vendor::Path&)>& attempt) {
  Install found;
  vendor::search(wanted, found, attempt);
  install.problem = found.problem;
  install.cure = found.cure;
  install.searched.insert(install.searched.end(), found.searched.begin(), found.searched.end());
}

void Runtime::require_device(const char* cure) {
  if (!install.problem.empty()) return;
  const auto usable =
      std::ranges::find_if(drivers, [](const auto& driver) { return driver != nullptr; });
  install.default_device = static_cast<int>(usable - drivers.begin());
  if (usable != drivers.end()) return;
  install.problem = drivers.empty()
                        ? "it finds no device"
                        : cat(install.devices[0].name, " is skipped: ", install.devices[0].skipped);
  install.cure = drivers.empty() ? cure : "use another device or compiler";
}

vendor::Problem problem_of_fork(const char* library_stem) {
  const auto is_it = [&](const vendor::Path& path) {
    return path.filename().string().starts_with(library_stem);
  };
  if (!is_forked_child() || !std::ranges::any_of(loaded_libraries(), is_it)) return {};
  return {"this process was forked after its parent had loaded it", "start processes with spawn"};
}

}  // namespace ferrule::impl::gpu
