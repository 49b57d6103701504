// Which instruction sets the kernels are compiled for, and how a call picks one. A kernel's file
// includes this first, then defines HWY_TARGET_INCLUDE as its own path and includes
// <hwy/foreach_target.h>, which compiles the rest of it once for each set.
//
// The context of each call chooses, not Highway's process-wide setting, so none of Highway's
// library is needed.
#pragma once

#include <array>

#include "core/processor.h"

// Keeps us apart from any other Highway in the process.
#define hwy ferrule_hwy

#if FERRULE_SVE
// Later versions of Highway have NEON without AES in the next bit.
#define HWY_DISABLED_TARGETS (~(HWY_SVE | HWY_NEON | HWY_NEON << 1 | HWY_EMU128 | HWY_SCALAR))
#elif !FERRULE_X86
#define HWY_COMPILE_ONLY_STATIC
#elif FERRULE_AVX512
// The bits below HWY_AVX3 are its later refinements.
#define HWY_DISABLED_TARGETS ((HWY_AVX3 - 1) | HWY_SSSE3)
#else
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3)
#endif

namespace ferrule::impl {

template <class Pointer>
Pointer best_variant(Isa isa, const std::array<Pointer, kIsaNames.size()>& variants) {
  auto index = static_cast<size_t>(isa);
  while (variants[index] == nullptr) --index;
  return variants[index];
}

}  // namespace ferrule::impl

#if FERRULE_X86
#define FERRULE_LATER_VARIANTS(name) \
  HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name)
#elif FERRULE_SVE
#define FERRULE_LATER_VARIANTS(name) HWY_CHOOSE_SVE(name)
#else
#define FERRULE_LATER_VARIANTS(name)
#endif

// A pointer to `name`, a function or a constant of the per-target namespaces, for this set. The
// name may have one template argument at most, since the macros take no comma.
#define FERRULE_FOR_ISA(isa, name)                                     \
  ::ferrule::impl::best_variant<decltype(&HWY_STATIC_DISPATCH(name))>( \
      isa, {&HWY_STATIC_DISPATCH(name), FERRULE_LATER_VARIANTS(name)})

// A Kernel's `run` that calls the per-target function `name`.
#define FERRULE_RUN_FOR_ISA(name) \
  [](const Call& call) { FERRULE_FOR_ISA(call.context.isa, name)(call); }
