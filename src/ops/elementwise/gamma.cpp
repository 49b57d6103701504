// polygamma(x, n) = (-1)^(n + 1) n! (x^-s + (x + 1)^-s + ...) with s = n + 1; digamma is the same
// with the sum's divergence taken out. The first terms are added up, and the Euler-Maclaurin
// formula gives the rest.
#include "ops/elementwise/gamma.h"

#include <array>
#include <cmath>

namespace ferrule::impl {
namespace {

using Real = long double;

// B(2), B(4), ...
constexpr std::array<Real, 7> kBernoulli = {1.0L / 6,  -1.0L / 30,     1.0L / 42, -1.0L / 30,
                                            5.0L / 66, -691.0L / 2730, 7.0L / 6};

// x^s times the sum, for a finite x > 0. It is at least 1, but for s = 1.
Real scaled_sum(Real x, Real s) {
  Real sum = 0;
  Real w = x;
  for (int k = 1; w < 4 * s + 30; ++k) {
    const Real term = std::pow(x / w, s);
    if (s > 1 && term < 1e-25L) return sum;
    sum += term;
    w = x + k;
  }
  Real tail = (s == 1 ? -w * std::log(w) : w / (s - 1)) + 0.5L;
  Real factor = s / (2 * w);
  for (Real j = 2; const Real number : kBernoulli) {
    tail += number * factor;
    factor *= (s + j - 1) * (s + j) / ((j + 1) * (j + 2) * w * w);
    j += 2;
  }
  return sum + std::pow(x / w, s) * tail;
}

// n! times the sum.
Real sum_from(Real x, Real n) {
  if (std::isinf(x)) return n == 0 ? -x : 0;
  const Real scale = n < 15 ? std::tgamma(n + 1) / std::pow(x, n + 1)
                            : std::exp(log_gamma(n + 1) - (n + 1) * std::log(x));
  return scale == 0 || std::isinf(scale) ? scale : scale * scaled_sum(x, n + 1);
}

}  // namespace

// std::lgamma would write to a global variable.
Real log_gamma(Real x) {
  int sign = 0;
  return lgammal_r(x, &sign);
}

Real polygamma_of(Real x, Real n) {
  const Real sign = std::fmod(n, 2) == 1 ? 1 : -1;
  if (x > 0) return sign * sum_from(x, n);
  if (x == 0) return (std::signbit(x) ? 1 : sign) * HUGE_VALL;
  const Real above = x - std::floor(x);
  if (above == 0 && sign > 0) return HUGE_VALL;
  if (above == 0 || std::isnan(above)) return NAN;
  // The terms above zero, and those below it, which end at x.
  const Real both_sides =
      above == 0.5L && sign < 0 ? 0 : sign * sum_from(above, n) + sum_from(std::ceil(x) - x, n);
  return both_sides - sum_from(1 - x, n);
}

}  // namespace ferrule::impl
