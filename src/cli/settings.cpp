#include "settings.h"

#include "commands.h"
#include "ferrule/context.hpp"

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

}  // namespace ferrule::cli
