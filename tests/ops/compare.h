#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "ops/suite.h"

namespace ferrule::test {

inline bool same_structure(const Data& a, const Data& b) {
  if (a.shape != b.shape) return false;
  return a.pattern && b.pattern ? *a.pattern == *b.pattern : a.pattern == b.pattern;
}

// Compares the outputs that `got` has. NaN matches NaN, whatever its bits.
template <class Matches>
testing::AssertionResult compare(const Outputs& got, const Outputs& expected,
                                 const Matches& matches) {
  for (size_t i = 0; i < got.size(); ++i) {
    if (!same_structure(got[i], expected.at(i))) {
      return testing::AssertionFailure()
             << "output " << i << ": got " << describe(got[i])
             << ", expected the shape and pattern of " << describe(expected[i]);
    }
    for (size_t e = 0; e < got[i].elements.size(); ++e) {
      const double x = got[i].elements[e];
      const double y = expected[i].elements[e];
      if (matches(x, y, i, e) || (std::isnan(x) && std::isnan(y))) continue;
      return testing::AssertionFailure()
             << "output " << i << " (the result is 0, gradients follow), element " << e << ": got "
             << x << ", expected " << y;
    }
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult same_bits(const Outputs& got, const Outputs& expected) {
  return compare(got, expected, [](double x, double y, size_t, size_t) {
    return std::bit_cast<uint64_t>(x) == std::bit_cast<uint64_t>(y);
  });
}

}  // namespace ferrule::test
