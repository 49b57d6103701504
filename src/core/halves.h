// float16 and bfloat16 for the kernels and gradients that know only float32.
#pragma once

#include "core/gradient.h"

namespace ferrule::impl {

// How a call falls into parts that can be computed one at a time.
struct Independence {
  uint64_t axes = 0;  // Of the first result, as bits.
  // A bit for each input that is cut like the result, to which it broadcasts along those axes.
  uint32_t inputs = 1;
  // A bit for each input, and then each later result, that is a vector along axis 1.
  uint32_t by_channel = 0;
  // The later results are sums over the parts. Otherwise they are cut too.
  bool adds_later_results = false;
  int64_t fewest_elements = 0;  // That repay what the kernel does once for each part.
};

inline bool has_halves(const Description& call) {
  return std::ranges::any_of(call.inputs, is_half, &View::dtype);
}

// Runs the kernel on float32 copies: of parts that stay in the cache, where the op has such parts.
void run_widened(const Call& call, const Kernel& kernel);
void differentiate_widened(const Call& call, Gradients& gradients);
// Gives each gradient its input's dtype.
void narrow_gradients(const Call& call, Gradients& gradients);

}  // namespace ferrule::impl
