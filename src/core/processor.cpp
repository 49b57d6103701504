#include "core/processor.h"

#include <array>
#include <atomic>
#include <cfenv>

#if FERRULE_X86 && defined(_MSC_VER)
#include <intrin.h>
#elif FERRULE_X86
#include <cpuid.h>
#include <xmmintrin.h>
#elif FERRULE_SVE
#include <sys/auxv.h>
#include <sys/prctl.h>
#endif

namespace ferrule::impl {

#if FERRULE_X86
namespace {

struct Leaf {
  unsigned eax, ebx, ecx, edx;
};

Leaf cpuid(unsigned number, unsigned part = 0) {
  Leaf leaf{};
#ifdef _MSC_VER
  __cpuidex(reinterpret_cast<int*>(&leaf), static_cast<int>(number), static_cast<int>(part));
#else
  __cpuid_count(number, part, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
  return leaf;
}

// The registers that the operating system preserves.
unsigned saved_state() {
#ifdef _MSC_VER
  return static_cast<unsigned>(_xgetbv(0));
#else
  unsigned low = 0;
  __asm__("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

template <class... Bit>
bool has(unsigned word, Bit... bits) {
  return (((word >> bits & 1U) != 0) && ...);
}

}  // namespace

// The features are those that Highway's HWY_TARGET_STR names for each target. It has no AVX2 in 32
// bits.
Isa best_isa() {
  const unsigned features = cpuid(1).ecx;
  if (!has(features, 1, 9, 19, 20, 25)) return Isa::kBaseline;  // PCLMUL, SSSE3, SSE4.1, 4.2, AES.
  if (sizeof(void*) < 8 || cpuid(0).eax < 7) return Isa::kSse4;
  if (!has(features, 12, 27, 28, 29)) return Isa::kSse4;  // FMA, OSXSAVE, AVX, F16C.
  const unsigned later = cpuid(7).ebx;
  if (!has(saved_state(), 1, 2) || !has(later, 3, 5, 8)) return Isa::kSse4;  // BMI, AVX2, BMI2.
  const bool has_avx512 =
      has(saved_state(), 5, 6, 7) && has(later, 16, 17, 30, 31);  // F, DQ, BW, VL.
  return FERRULE_AVX512 && has_avx512 ? Isa::kAvx512 : Isa::kAvx2;
}

bool has_bfloat16_dots(Isa isa) {
  if (isa != Isa::kAvx512) return false;
  static std::atomic<int> known{-1};  // Kept, since a hypervisor traps each cpuid.
  if (known < 0) known = cpuid(7).eax >= 1 && has(cpuid(7, 1).eax, 5) ? 1 : 0;
  return known == 1;
}

std::string processor_name() {
  const std::array leaves = {cpuid(0x80000002), cpuid(0x80000003), cpuid(0x80000004), Leaf{}};
  std::string name = reinterpret_cast<const char*>(leaves.data());
  name.erase(name.find_last_not_of(' ') + 1);
  return name.erase(0, name.find_first_not_of(' '));
}

// On Zen 5 it adds a third to the rate of a result that L3 cannot hold. Others are not measured.
bool repays_streaming(int64_t bytes) {
  constexpr unsigned kAuth = 0x68747541;  // Of "AuthenticAMD".
  if (bytes < 32 << 20) return false;
  static std::atomic<unsigned> maker{0};  // Kept, since a hypervisor traps each cpuid.
  if (maker == 0) maker = cpuid(0).ebx;
  return maker == kAuth;
}

// The upper half is the x87's, for long double. Windows starts a thread with less precision there.
uint32_t floating_point_mode() {
  uint16_t x87 = 0;
#ifdef __GNUC__
  __asm__ volatile("fnstcw %0" : "=m"(x87));
#endif
  return _mm_getcsr() | uint32_t{x87} << 16;
}

void set_floating_point_mode(uint32_t mode) {
  _mm_setcsr(mode & 0xffff);
#ifdef __GNUC__
  const auto x87 = static_cast<uint16_t>(mode >> 16);
  __asm__ volatile("fldcw %0" ::"m"(x87));
#endif
}

void relax_cpu() { _mm_pause(); }
#else

// The kernels divide blocks by the count of lanes, so other lengths, which no processor has, get
// NEON.
Isa best_isa() {
#if FERRULE_SVE
  const int bytes = prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK;  // All ones without SVE.
  if (bytes == 16 || bytes == 32 || bytes == 64) return Isa::kSve;
#endif
  return Isa::kBaseline;
}

bool has_bfloat16_dots([[maybe_unused]] Isa isa) {
#if FERRULE_SVE
  return (getauxval(AT_HWCAP2) & (isa == Isa::kSve ? HWCAP2_SVEBF16 : HWCAP2_BF16)) != 0;
#else
  return false;
#endif
}

std::string processor_name() { return FERRULE_ARM64 ? "AArch64" : "unknown"; }
bool repays_streaming(int64_t) { return false; }

#if FERRULE_ARM64 && defined(__GNUC__)
uint32_t floating_point_mode() {
  uint64_t mode = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
  return static_cast<uint32_t>(mode);
}
void set_floating_point_mode(uint32_t mode) {
  __asm__ volatile("msr fpcr, %0" ::"r"(uint64_t{mode}));
}
void relax_cpu() { __asm__ volatile("isb"); }  // "yield" takes no time on most cores.
#else
uint32_t floating_point_mode() { return static_cast<uint32_t>(std::fegetround()); }
void set_floating_point_mode(uint32_t mode) { std::fesetround(static_cast<int>(mode)); }
void relax_cpu() { std::atomic_signal_fence(std::memory_order_seq_cst); }
#endif
#endif

}  // namespace ferrule::impl
