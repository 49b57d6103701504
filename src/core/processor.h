// All that knows the processor or the compiler, outside the kernels.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)
#define FERRULE_X86 1
#else
#define FERRULE_X86 0
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
#define FERRULE_ARM64 1
#else
#define FERRULE_ARM64 0
#endif
// Elsewhere Highway cannot choose at run time.
#if FERRULE_ARM64 && defined(__linux__) && !defined(__clang__)
#define FERRULE_SVE 1
#else
#define FERRULE_SVE 0
#endif

// After a lambda's parameters.
#ifdef __GNUC__
#define FERRULE_ALWAYS_INLINE __attribute__((always_inline))
#else
#include <intrin.h>
#define FERRULE_ALWAYS_INLINE
#endif

namespace ferrule::impl {

// The instruction sets that kernels are compiled for, worst first within a processor family.
enum class Isa : uint8_t { kBaseline = 0, kSse4 = 1, kAvx2 = 2, kAvx512 = 3, kSve = 1 };

#if FERRULE_X86
inline constexpr std::array kIsaNames = {"baseline", "sse4", "avx2", "avx512"};
#elif FERRULE_ARM64
inline constexpr std::array kIsaNames = {"neon", "sve"};
#else
inline constexpr std::array kIsaNames = {"baseline"};
#endif

Isa best_isa();
std::string processor_name();
// Whether kernels of this set may use AVX512-BF16, or Arm's BFDOT.
bool has_bfloat16_dots(Isa isa);

// Whether a result of this size is better written past the caches.
bool repays_streaming(int64_t bytes);

// Rounding and the treatment of subnormals, which a worker takes over from its caller.
uint32_t floating_point_mode();
void set_floating_point_mode(uint32_t mode);

// One step of a spin-wait.
void relax_cpu();

enum class Prefetch : uint8_t { kToRead, kToWrite, kIntoL2 };

template <Prefetch kKind = Prefetch::kToRead>
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address, kKind == Prefetch::kToWrite ? 1 : 0,
                     kKind == Prefetch::kIntoL2 ? 2 : 3);
#elif FERRULE_X86
  _mm_prefetch(static_cast<const char*>(address),
               kKind == Prefetch::kIntoL2 ? _MM_HINT_T1 : _MM_HINT_T0);
#endif
}

}  // namespace ferrule::impl
