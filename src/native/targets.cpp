#include "native/targets.h"

#include <hwy/base.h>

#include <cstdio>
#include <cstdlib>

// The one function of Highway's library that its headers need, for assertions in debug builds.
#if HWY_IS_DEBUG_BUILD && !defined(HWY_HEADER_ONLY)
void hwy::Abort(const char* file, int line, const char* format, ...) {
  std::fprintf(stderr, "%s:%d: %s\n", file, line, format);
  std::abort();
}
#endif
