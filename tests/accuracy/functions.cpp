#include "accuracy/functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ferrule::test {
namespace {

using Real = long double;

Real sigmoid_of(Real x) { return 1 / (1 + std::exp(-x)); }
Real hard_sigmoid_of(Real x) { return std::clamp<Real>(x + 3, 0, 6) / 6; }
Real gated(Real x, Real gate) { return gate == 0 ? 0 : x * gate; }

// The reflection formulas subtract terms of these sizes.
double lgamma_terms(double x, double epsilon, double) {
  return x < 0 ? 4 * epsilon * (1 - x * std::log1p(-x)) : 0;
}
double digamma_terms(double x, double epsilon, double) {
  return x < 0 ? 4 * epsilon * (1 + std::log1p(-x)) : 0;
}
double underflowing_gate(double x, double, double smallest) { return x < 0 ? -x * smallest : 0; }

}  // namespace

const std::vector<Function>& functions() {
  static const std::vector<Function> all = {
      {"rsqrt", [](const Tensor& x) { return op::rsqrt(x); },
       [](Real x) { return 1 / std::sqrt(x); }, 1.5},
      {"exp", [](const Tensor& x) { return op::exp(x); }, [](Real x) { return std::exp(x); }, 1},
      {"expm1", [](const Tensor& x) { return op::expm1(x); }, [](Real x) { return std::expm1(x); },
       2},
      {"log", [](const Tensor& x) { return op::log(x); }, [](Real x) { return std::log(x); }, 1},
      {"log2", [](const Tensor& x) { return op::log2(x); }, [](Real x) { return std::log2(x); }, 2},
      {"log1p", [](const Tensor& x) { return op::log1p(x); }, [](Real x) { return std::log1p(x); },
       2},
      {"sin", [](const Tensor& x) { return op::sin(x); }, [](Real x) { return std::sin(x); }, 2.5},
      {"cos", [](const Tensor& x) { return op::cos(x); }, [](Real x) { return std::cos(x); }, 2.5},
      {"tan", [](const Tensor& x) { return op::tan(x); }, [](Real x) { return std::tan(x); }, 4.5},
      {"arctan", [](const Tensor& x) { return op::arctan(x); }, [](Real x) { return std::atan(x); },
       3},
      {"tanh", [](const Tensor& x) { return op::tanh(x); }, [](Real x) { return std::tanh(x); }, 4},
      {"erf", [](const Tensor& x) { return op::erf(x); }, [](Real x) { return std::erf(x); }, 2},
      {"log10", [](const Tensor& x) { return op::log10(x); }, [](Real x) { return std::log10(x); },
       2},
      {"sinh", [](const Tensor& x) { return op::sinh(x); }, [](Real x) { return std::sinh(x); }, 4},
      {"cosh", [](const Tensor& x) { return op::cosh(x); }, [](Real x) { return std::cosh(x); }, 4},
      {"arcsin", [](const Tensor& x) { return op::arcsin(x); }, [](Real x) { return std::asin(x); },
       4.5},
      {"arccos", [](const Tensor& x) { return op::arccos(x); }, [](Real x) { return std::acos(x); },
       4.5},
      {"arcsinh", [](const Tensor& x) { return op::arcsinh(x); },
       [](Real x) { return std::asinh(x); }, 4},
      {"arccosh", [](const Tensor& x) { return op::arccosh(x); },
       [](Real x) { return std::acosh(x); }, 4},
      {"arctanh", [](const Tensor& x) { return op::arctanh(x); },
       [](Real x) { return std::atanh(x); }, 4},
      {"erfc", [](const Tensor& x) { return op::erfc(x); }, [](Real x) { return std::erfc(x); }, 9},
      {"erfinv", [](const Tensor& x) { return op::erfinv(x); }, nullptr, 7},
      {"elu", [](const Tensor& x) { return op::elu(x); },
       [](Real x) { return x > 0 ? x : std::expm1(x); }, 3.5},
      {"mish", [](const Tensor& x) { return op::mish(x); },
       [](Real x) { return gated(x, std::tanh(std::log1p(std::exp(x)))); }, 6, underflowing_gate},
      {"hardsigmoid", [](const Tensor& x) { return op::hardsigmoid(x); }, hard_sigmoid_of, 2},
      {"hardswish", [](const Tensor& x) { return op::hardswish(x); },
       [](Real x) { return gated(x, hard_sigmoid_of(x)); }, 3},
      {"lgamma", [](const Tensor& x) { return op::lgamma(x); },
       [](Real x) { return std::lgamma(x); }, 4, lgamma_terms},
      {"digamma", [](const Tensor& x) { return op::digamma(x); }, nullptr, 4.5, digamma_terms},
      {"sigmoid", [](const Tensor& x) { return op::sigmoid(x); },
       [](Real x) { return sigmoid_of(x); }, 3},
      {"silu", [](const Tensor& x) { return op::silu(x); },
       [](Real x) { return gated(x, sigmoid_of(x)); }, 4, underflowing_gate},
      {"softplus", [](const Tensor& x) { return op::softplus(x); },
       [](Real x) { return x > 20 ? x : std::log1p(std::exp(x)); }, 4},
      {"gelu", [](const Tensor& x) { return op::gelu(x); },
       [](Real x) { return gated(x, std::erfc(-x / std::numbers::sqrt2_v<Real>) / 2); }, 7.5},
      {"gelu_tanh", [](const Tensor& x) { return op::gelu(x, {"tanh"}); }, nullptr, 4,
       [](double, double epsilon, double) { return epsilon; }},
      {"trigamma", [](const Tensor& x) { return op::polygamma(x, 1); }, nullptr, 4},
  };
  return all;
}

}  // namespace ferrule::test
