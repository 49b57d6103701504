// The settings of the random ops, for the formulas in ops/formulas/random.h.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

struct Draws {
  uint64_t seed;
  int64_t digits = 0;  // Of a fraction.
  double offset = 0;   // A draw is offset + scale * a number.
  double scale = 0;
  double least = 0;  // Of uniform.
  double most = 0;
  uint64_t low = 0;  // Of randint.
  uint64_t width = 0;
};

inline Draws draws_of(const Description& call) { return call.geometry_as<Draws>(); }

// Writes the counts of these rows of a call of multinomial.
void draw_counts(const Call& call, int64_t begin, int64_t end);

}  // namespace ferrule::impl
