// For the precompiled header. clang-tidy cannot use that, and would read this for every file.
#if !defined(__clang_analyzer__)
#include <immintrin.h>
#endif
