// polygamma(n, x) = (-1)^(n + 1) n! zeta(n + 1, x), where zeta(s, x) is the sum of (x + k)^-s over
// k >= 0. The first terms are added one by one and the others by the Euler-Maclaurin formula. A
// power multiplies the error of its base by s, so the work is done in a wider type.
#include "native/math/scalar.h"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <type_traits>

namespace ferrule::impl {
namespace {

// The Bernoulli numbers B(2), B(4), ... over the factorials of their indices.
constexpr auto kBernoulliOverFactorial = [] {
  std::array<long double, 12> numbers = {1.0L / 6,         -1.0L / 30,      1.0L / 42,
                                         -1.0L / 30,       5.0L / 66,       -691.0L / 2730,
                                         7.0L / 6,         -3617.0L / 510,  43867.0L / 798,
                                         -174611.0L / 330, 854513.0L / 138, -236364091.0L / 2730};
  long double factorial = 1;
  long double index = 0;
  for (auto& number : numbers) {
    index += 2;
    factorial *= index * (index - 1);
    number /= factorial;
  }
  return numbers;
}();

// Terms are dropped when they are below T's epsilon over kMargin.
template <class T, int kMargin = 64>
class Polygamma {
 public:
  explicit Polygamma(int64_t n) : n_(n), s_(static_cast<Wide>(n) + 1) {
    if (n > kLargestDirectOrder) return;
    for (int64_t k = 2; k <= n; ++k) factorial_ *= static_cast<Wide>(k);
  }

  T operator()(T x) const {
    const bool odd = n_ % 2 == 1;
    const Wide sign = odd ? 1 : -1;
    if (x > 0) return static_cast<T>(sign * scaled_zeta(x));
    if (x == 0) return odd || std::signbit(x) ? kInfinity : -kInfinity;
    const T offset = x - std::round(x);
    if (offset == 0 && odd) return kInfinity;
    if (offset == 0 || std::isnan(offset)) return std::numeric_limits<T>::quiet_NaN();

    // The terms run away from the poles on either side of x: to the right for ever, and to the left
    // as far as x itself. In even orders the two sides have opposite signs.
    const Wide distance = std::abs(offset);
    Wide poles = 0;
    if (odd || distance != 0.5) {
      poles = scaled_zeta(distance);
      if (!std::isinf(poles)) poles += sign * scaled_zeta(1 - distance);
      if (!odd && offset > 0) poles = -poles;
      if (std::isinf(poles)) return static_cast<T>(poles);
    }
    return static_cast<T>(poles - scaled_zeta(1 - static_cast<Wide>(x)));
  }

 private:
  using Wide = std::conditional_t<std::is_same_v<T, float>, double, long double>;
  static constexpr T kInfinity = std::numeric_limits<T>::infinity();
  static constexpr Wide kNegligible =
      std::numeric_limits<T>::epsilon() / static_cast<Wide>(kMargin);
  // Up to here, n! and x^n are within Wide's range whenever their quotient is within T's.
  static constexpr int64_t kLargestDirectOrder =
      std::numeric_limits<Wide>::max_exponent10 > 4000 ? 1000 : 100;

  Wide to_the_n(Wide base) const {
    Wide result = 1;
    for (int64_t rest = n_; rest > 1; rest /= 2) {
      if (rest % 2 == 1) result *= base;
      base *= base;
    }
    return result * base;
  }

  // n! / x^n.
  Wide scale(Wide x) const {
    if (n_ <= kLargestDirectOrder) return factorial_ / to_the_n(x);
    const auto n = static_cast<Wide>(n_);
    const Wide stirling = (1 - (1 - 2 / (7 * n * n)) / (30 * n * n)) / (12 * n);
    return to_the_n(n / (std::numbers::e_v<Wide> * x)) *
           std::sqrt(2 * std::numbers::pi_v<Wide> * n) * std::exp(stirling);
  }

  // x^n zeta(n + 1, x), for a positive finite x.
  Wide series(Wide x) const {
    // From s + 12 on, the Euler-Maclaurin terms fall by about (2 pi)^2 each. Before that, a term
    // is a fixed share of the previous one at most, so the loop is short whatever s is.
    Wide sum = 0;
    Wide w = x;
    for (Wide k = 1; w < s_ + 12; ++k) {
      const Wide term = to_the_n(x / w) / w;
      sum += term;
      if (term <= sum * kNegligible) return sum;
      w = x + k;
    }
    const Wide step = 1 / (w * w);
    Wide tail = 1 / (s_ - 1) + 1 / (2 * w);
    Wide derivative = s_ * step;
    Wide order = s_;
    for (const long double weight : kBernoulliOverFactorial) {
      const Wide term = derivative * static_cast<Wide>(weight);
      tail += term;
      if (std::abs(term) <= tail * kNegligible) break;
      derivative *= (order + 1) * (order + 2) * step;
      order += 2;
    }
    return sum + to_the_n(x / w) * tail;
  }

  // n! zeta(n + 1, x), for x > 0.
  Wide scaled_zeta(Wide x) const {
    const Wide factor = scale(x);
    return factor == 0 || std::isinf(factor) ? factor : factor * series(x);
  }

  int64_t n_;
  Wide s_;
  Wide factorial_ = 1;
};

// digamma(x) = digamma(x + 1) - 1 / x brings x to where seven terms of the asymptotic series do.
double digamma_of(double x) {
  if (x < 0) {
    const double offset = x - std::round(x);
    if (offset == 0 || std::isnan(offset)) return std::numeric_limits<double>::quiet_NaN();
    return digamma_of(1 - x) - std::numbers::pi / std::tan(std::numbers::pi * offset);
  }
  if (x == 0) return -1 / x;
  double numerator = 0;
  double denominator = 1;
  while (x < 8) {  // Two steps at a time, and one division for all.
    const double pair = x * (x + 1);
    numerator = numerator * pair + denominator * (2 * x + 1);
    denominator *= pair;
    x += 2;
  }
  const double u = 1 / x;
  const double z = u * u;
  const double zz = z * z;
  const double series = (1.0 / 12 - z * (1.0 / 120)) + zz * (1.0 / 252 - z * (1.0 / 240)) +
                        zz * zz * (1.0 / 132 - z * (691.0 / 32760) + zz * (1.0 / 12));
  return std::log(x) - (u / 2 + z * series + numerator / denominator);
}

// For x > 0: eight terms of the sum, and the asymptotic series for the rest.
double trigamma_of(double x) {
  const double y = x + 8;
  const double u = 1 / y;
  const double z = u * u;
  const double zz = z * z;
  const double series = (1.0 / 6 - z * (1.0 / 30)) + zz * (1.0 / 42 - z * (1.0 / 30)) +
                        zz * zz * (5.0 / 66 - z * (691.0 / 2730) + zz * (7.0 / 6));
  double sum = u + z * (0.5 + u * series);
  for (const double k : {0, 2, 4, 6}) {  // Two terms for each division.
    const double pair = (x + k) * (x + k + 1);
    sum += std::isinf(pair) ? 0 : (2 * pair + 1) / (pair * pair);
  }
  return sum;
}

}  // namespace

float rounded_polygamma(int64_t n, float x) {
  if (n == 0) return static_cast<float>(digamma_of(x));
  return n == 1 && x > 0 ? static_cast<float>(trigamma_of(x)) : Polygamma<float, 1 << 24>(n)(x);
}

// Gamma(x) = Gamma(x + 8) / (x (x + 1) ... (x + 7)), and Stirling's series. The C library branches
// on the size of x, which takes longer; it gets the numbers where these terms would cancel.
float rounded_lgamma(float x) {
  if (x > 0 && x < 1e30F) {
    const double y = x + 8.0;
    const double ends = x * (x + 7.0);
    const double rising = ends * (ends + 6) * ((ends + 10) * (ends + 12));
    const double u = 1 / y;
    const double z = u * u;
    const double zz = z * z;
    const double series = (1.0 / 12 - z * (1.0 / 360)) + zz * (1.0 / 1260 - z * (1.0 / 1680)) +
                          zz * zz * (1.0 / 1188 - z * (691.0 / 360360) + zz * (1.0 / 156));
    constexpr double kLogRootTwoPi = 0.91893853320467274178;
    const double result =
        (y - 0.5) * std::log(y) - (std::log(rising) + (y - kLogRootTwoPi - u * series));
    if (std::abs(result) > 1.0 / 64) return static_cast<float>(result);
  }
#ifdef __GLIBC__
  int sign = 0;  // std::lgamma would write it to a global variable.
  return static_cast<float>(lgamma_r(x, &sign));
#else
  return static_cast<float>(std::lgamma(double{x}));
#endif
}

template <class T>
void redo_huge_angles(Trig function, const T* x, T limit, T* results, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    if (!(std::abs(x[i]) > limit)) continue;
    const T angle = x[i];
    results[i] = function == Trig::kSin   ? std::sin(angle)
                 : function == Trig::kCos ? std::cos(angle)
                                          : std::tan(angle);
  }
}

template <class T>
void high_polygamma(int64_t n, T* values, int64_t count) {
  const Polygamma<T> polygamma(n);
  for (int64_t i = 0; i < count; ++i) values[i] = polygamma(values[i]);
}

template void redo_huge_angles(Trig, const float*, float, float*, int64_t);
template void redo_huge_angles(Trig, const double*, double, double*, int64_t);
template void high_polygamma(int64_t, float*, int64_t);
template void high_polygamma(int64_t, double*, int64_t);

}  // namespace ferrule::impl
