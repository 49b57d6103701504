#include "settings.h"

#include "commands.h"
#include "ferrule/devices.hpp"

namespace ferrule::cli {

void apply(const Settings& settings, uint32_t op) {
  Context context = default_context();  // A bad environment fails here, and is no wrong usage.
  if (settings.threads != 0) context.threads = settings.threads;
  if (settings.backend) {
    context.backends = *settings.backend;
    context.strict = true;
  }
  try {
    set_default_context(context);
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
  if (!settings.backend) return;
  const ferrule_status status = ferrule_check_backend(settings.backend->c_str(), op);
  if (status == FERRULE_INVALID_ARGUMENT) throw UsageError(ferrule_last_error());
  if (status != FERRULE_OK) throw Error(status, ferrule_last_error());
}

Device device_for(const std::string& backends, uint32_t op) {
  const std::string first = backends.substr(0, backends.find_first_of(",:"));
  const bool is_gpu = first == "cuda" || first == "hip" || first == "opencl";
  if (!is_gpu ||
      (ferrule_check_backend(first.c_str(), op) != FERRULE_OK && default_context().strict != true))
    return {};
  return Device::named(first);
}

Call moved(const Call& call, Device device) {
  std::vector<Tensor> inputs;
  for (const Tensor& input : call.inputs()) {
    const bool stays = !input || (input.descriptor().flags & FERRULE_SCALAR) != 0;
    inputs.push_back(stays ? input : to_device(input, device));
  }
  return call.with_inputs(std::move(inputs));
}

}  // namespace ferrule::cli
