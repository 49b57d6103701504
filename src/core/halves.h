// float16 and bfloat16 for the kernels and gradients that know only float32, by way of copies.
#pragma once

#include "core/gradient.h"

namespace ferrule::impl {

inline bool has_halves(const Description& call) {
  return std::ranges::any_of(call.inputs, is_half, &View::dtype);
}

void run_widened(const Call& call, void (*kernel)(const Call&));
void differentiate_widened(const Call& call, Gradients& gradients);

}  // namespace ferrule::impl
