// The elementwise functions of one input.
#include <cmath>
#include <limits>
#include <numbers>

#include "generated/unary.h"
#include "ops/elementwise/gamma.h"
#include "ops/elementwise/pointwise.h"
#include "ops/sparse/batches.h"

namespace ferrule::impl {
namespace {

double sign_of(double x) { return x > 0 ? 1 : x < 0 ? -1 : x + 0.0; }

void infer_polygamma(Call& call) {
  // The limit keeps the order, and that of the derivative, exact as a double.
  if (call.integer(0) < 0 || call.integer(0) > INT32_MAX)
    call.attribute_name(0).bad_value("got ", call.integer(0), ", expected an order in [0, 2^31)");
  infer_pointwise(call);
}

double largest_number(DType dtype) {
  if (is_half(dtype)) return dtype == DType::kFloat16 ? 0x1.ffcp15 : 0x1.fep127;
  return dtype == DType::kFloat32 ? std::numeric_limits<float>::max()
                                  : std::numeric_limits<double>::max();
}

void infer_nan_to_num(Call& call) {
  const double largest = largest_number(call.inputs[0].dtype);
  if (!call.has(1)) call.attributes[1] = real_attribute(largest);
  if (!call.has(2)) call.attributes[2] = real_attribute(-largest);
  infer_pointwise(call);
}

}  // namespace

const Rule ops::negative =
    amended(pointwise(Both([](double x) { return -x; }, [](uint64_t x) { return 0 - x; })),
            {.gradient = [](const Call& call, Gradients& gradients) {
              gradients.of[0] = apply(call.context, id::kNegative, {gradients.cotangent});
            }});

const Rule ops::abs = pointwise(
    Both([](double x) { return std::abs(x); }, [](uint64_t x) { return x >> 63 != 0 ? 0 - x : x; }),
    [](double g, double x) { return g * sign_of(x); });

const Rule ops::sign =
    amended(pointwise(Both([](double x) { return sign_of(x); },
                           [](int64_t x) { return std::clamp<int64_t>(x, -1, 1); })),
            {.gradient = [](const Call& call, Gradients& gradients) {
              gradients.of[0] = zeros_like(call.inputs[0]);
            }});

const Rule ops::square =
    pointwise(Both([](double x) { return x * x; }, [](uint64_t x) { return x * x; }),
              [](double g, double x) { return g * (2 * x); });

const Rule ops::sqrt = pointwise([](double x) { return std::sqrt(x); },
                                 [](Real g, Real x) { return g / (2 * std::sqrt(x)); });

const Rule ops::rsqrt = pointwise([](Real x) { return 1 / std::sqrt(x); },
                                  [](Real g, Real x) { return -g / (2 * x * std::sqrt(x)); });

const Rule ops::reciprocal =
    pointwise([](double x) { return 1 / x; }, [](Real g, Real x) { return -g / (x * x); });

const Rule ops::exp =
    pointwise([](Real x) { return std::exp(x); }, [](Real g, Real x) { return g * std::exp(x); });

const Rule ops::expm1 =
    pointwise([](Real x) { return std::expm1(x); }, [](Real g, Real x) { return g * std::exp(x); });

const Rule ops::log =
    pointwise([](Real x) { return std::log(x); }, [](Real g, Real x) { return g / x; });

const Rule ops::log1p =
    pointwise([](Real x) { return std::log1p(x); }, [](Real g, Real x) { return g / (1 + x); });

const Rule ops::sin =
    pointwise([](Real x) { return std::sin(x); }, [](Real g, Real x) { return g * std::cos(x); });

const Rule ops::cos =
    pointwise([](Real x) { return std::cos(x); }, [](Real g, Real x) { return -g * std::sin(x); });

const Rule ops::tan = pointwise([](Real x) { return std::tan(x); },
                                [](Real g, Real x) { return g / std::pow(std::cos(x), 2); });

const Rule ops::arctan =
    pointwise([](Real x) { return std::atan(x); }, [](Real g, Real x) { return g / (1 + x * x); });

const Rule ops::tanh = pointwise([](Real x) { return std::tanh(x); },
                                 [](Real g, Real x) { return g / std::pow(std::cosh(x), 2); });

const Rule ops::erf = pointwise(
    [](Real x) { return std::erf(x); },
    [](Real g, Real x) { return g * 2 * std::numbers::inv_sqrtpi_v<Real> * std::exp(-x * x); });

const Rule ops::lgamma = pointwise([](Real x) { return log_gamma(x); },
                                   [](Real g, Real x) { return g * polygamma_of(x, 0); });

const Rule ops::digamma = pointwise([](Real x) { return polygamma_of(x, 0); },
                                    [](Real g, Real x) { return g * polygamma_of(x, 1); });

const Rule ops::polygamma =
    amended(pointwise([](Real x, Real n) { return polygamma_of(x, n); },
                      [](Real g, Real x, Real n) { return g * polygamma_of(x, n + 1); }),
            {.infer = infer_polygamma});

const Rule ops::logical_not =
    pointwise(Both([](double x) { return x == 0; }, [](int64_t x) { return x == 0; }));

const Rule ops::nan_to_num = amended(
    pointwise(Both(
                  [](double x, double nan, double above, double below) {
                    return std::isfinite(x) ? x : std::isnan(x) ? nan : x > 0 ? above : below;
                  },
                  [](int64_t x) { return x; }),
              [](double g, double x) { return std::isfinite(x) ? g : 0; }),
    {.infer = infer_nan_to_num});

}  // namespace ferrule::impl
