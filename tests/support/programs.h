// Seeded random functions of dense and sparse ops, views and writes in place.
#pragma once

#include "support/random.h"

namespace ferrule::test {

struct RandomProgram {
  // Three dense tensors that are views of `memory`, and may overlap; then a sparse matrix, a vector
  // of indices and a number. Each `variant` has other values, and every other one another overlap.
  Tensors arguments(uint64_t variant, Tensor& memory) const;
  // It makes the same calls whether it is recorded or not.
  Tensors operator()(const Tensors& arguments) const;

  uint64_t seed;
  int steps = 30;
  // Otherwise it writes only to what it has computed, and is smooth in its floating-point
  // arguments.
  bool has_effects = true;
  Device device = {};
};

}  // namespace ferrule::test
