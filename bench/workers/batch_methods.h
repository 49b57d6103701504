// Batches for libraries that have no call for one.
#pragma once

#include "harness.h"

namespace bench {

// Divides the items among OpenMP's threads; multiply(i) computes item i.
template <class Multiply>
void measure_parallel_batch(Problem& p, const Multiply& multiply) {
  const auto in_parallel = [&] {
#pragma omp parallel for
    for (int i = 0; i < p.c.batch; ++i) multiply(i);
  };
  if (p.c.batch > 1) measure(p, {"parallel batch", in_parallel});
}

// For a library that threads with OpenMP, and so keeps to one thread inside a parallel region.
template <class Multiply>
void measure_items(Problem& p, const std::string& name, const Multiply& multiply) {
  const auto in_turn = [&] {
    for (int i = 0; i < p.c.batch; ++i) multiply(i);
  };
  measure(p, {name, in_turn});
  measure_parallel_batch(p, multiply);
}

}  // namespace bench
