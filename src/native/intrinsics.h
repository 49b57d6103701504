// For the precompiled header. clang-tidy cannot use that, and would read this for every file.
#if defined(__x86_64__) && !defined(__clang_analyzer__)
#include <immintrin.h>
#endif
