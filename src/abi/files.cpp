// The C ABI for files.
#include "abi/boundary.h"

using namespace ferrule::impl;  // NOLINT(google-build-using-namespace)

ferrule_status ferrule_read(const ferrule_context*, const char*, int32_t, ferrule_tensor*) {
  return guarded("read", [] { fail(FERRULE_INTERNAL_ERROR, "not written yet"); });
}

ferrule_status ferrule_write(const ferrule_context*, const char*, const ferrule_tensor*) {
  return guarded("write", [] { fail(FERRULE_INTERNAL_ERROR, "not written yet"); });
}
