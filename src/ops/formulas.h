// The formulas that the reference loops and the GPU kernels share, as the reference loops see them.
//
// The files in formulas/ keep to what C++, CUDA and OpenCL C have in common. Their types are:
//
//           here          on a device
//   Real    long double   float or double, by the tensor's dtype
//   Plain   double        Real; for what is correctly rounded
//   Wide    long double   double, if the device has it
//   Long    int64_t
//   Bits    uint64_t      for integers that wrap
//   Word    uint32_t
//   Truth   bool
#pragma once

#include <cmath>
#include <cstdint>

#define FORMULA inline
#define UNUSED [[maybe_unused]]
#define REAL(literal) literal##L
#define WIDE(literal) literal##L
#define CHOOSE(condition, a, b) ((condition) ? (a) : (b))
#define SELDOM CHOOSE
#define OVERFLOWS CHOOSE

namespace ferrule::impl::formula {

using Real = long double;
using Plain = double;
using Wide = long double;
using Long = int64_t;
using Bits = uint64_t;
using Word = uint32_t;
using Truth = bool;

// The functions that all three languages have.
using std::acos, std::acosh, std::asin, std::asinh, std::atan, std::atan2, std::atanh, std::cbrt,
    std::ceil, std::copysign, std::cos, std::cosh, std::erf, std::erfc, std::exp, std::exp2,
    std::expm1, std::fabs, std::floor, std::fma, std::fmod, std::hypot, std::isfinite, std::isinf,
    std::isnan, std::log, std::log10, std::log1p, std::log2, std::nextafter, std::pow,
    std::remainder, std::rint, std::round, std::signbit, std::sin, std::sinh, std::sqrt, std::tan,
    std::tanh, std::tgamma, std::trunc;

// std::lgamma would write to a global variable.
inline Wide lgamma(Wide x) {
#ifdef __GLIBC__
  int sign = 0;
  return lgammal_r(x, &sign);
#else
  return std::lgamma(x);
#endif
}

// Each builds on those before it.
// clang-format off
#include "ops/formulas/gamma.h"
#include "ops/formulas/unary.h"
#include "ops/formulas/binary.h"
#include "ops/formulas/activations.h"
#include "ops/formulas/derivatives.h"
#include "ops/formulas/training.h"
#include "ops/formulas/random.h"
// clang-format on

}  // namespace ferrule::impl::formula

#undef FORMULA
#undef UNUSED
#undef REAL
#undef WIDE
#undef CHOOSE
#undef SELDOM
#undef OVERFLOWS
