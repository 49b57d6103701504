// The statistics of the norms, and the single-threaded vector loops that find and apply them.
// Variances are sums of squares around a point close to the mean, over blocks that are then merged
// in float64 (Chan, Golub and LeVeque, 1983), so nothing cancels.
#pragma once

#include <cmath>
#include <limits>

#include "core/platform.h"
#include "native/matrix.h"
#include "ops/layers/norms.h"

namespace ferrule::impl {

// Of some elements x, and for a gradient of their cotangents g.
struct Moments {
  // From the sums of d = x - shift, d * d, g and g * d.
  static Moments around(double shift, int64_t size, double d, double dd, double g, double gd) {
    const auto n = static_cast<double>(size);
    const double offset = d / n;
    return {n, shift + offset, std::max(dd - d * offset, 0.0), g, gd - g * offset};
  }

  void merge(const Moments& other) {
    if (count == 0) {
      *this = other;
      return;
    }
    const double gap = other.mean - mean;
    const double share = other.count / (count + other.count);
    squares += other.squares + gap * gap * count * share;
    products += other.products + gap * (other.cotangents * (1 - share) - cotangents * share);
    mean = std::isfinite(gap) ? mean + gap * share : mean + other.mean;
    cotangents += other.cotangents;
    count += other.count;
  }

  double count = 0;
  double mean = 0;
  double squares = 0;  // Of x - mean.
  double cotangents = 0;
  double products = 0;  // g * (x - mean)
};

// out = (x - centre) * slope + offset, and with a cotangent + g * gain.
template <class Number>
struct Affine {
  Number centre;
  Number slope;
  Number offset;
  Number gain;
};

// The map of a norm, or of its gradient, in T. What rounding takes from the mean goes to the
// offset.
template <class T>
Affine<T> rounded_affine(double mean, double slope, double offset, double gain) {
  const auto centre = static_cast<T>(mean);
  if (mean != centre && std::isfinite(slope)) offset -= (mean - centre) * slope;
  return {centre, static_cast<T>(slope), static_cast<T>(offset), static_cast<T>(gain)};
}

template <class T>
Affine<T> gradient_affine(const Moments& m, double inverse_deviation, double weight, bool centres) {
  const double gain = weight * inverse_deviation;
  const double share = gain / m.count;
  return rounded_affine<T>(m.mean, -share * m.products * inverse_deviation * inverse_deviation,
                           centres ? -share * m.cotangents : 0, gain);
}

// Whether the squares have kept their digits in T.
template <class T>
bool has_squares_in_range(const Moments& m, double eps) {
  constexpr double kLeast = std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon();
  return m.squares <= std::numeric_limits<double>::max() && m.squares >= (kLeast - eps) * m.count;
}

// The same of a gradient's slope, which has the inverse of the variance as a factor.
template <class T>
bool has_slope_in_range(const Moments& m, const Affine<T>& gradient) {
  constexpr double kLargeVariance = 0x1p20;  // Below it, a slope vanishes with the gradient itself.
  return std::isfinite(gradient.slope) &&
         (std::isnormal(gradient.slope) || m.products == 0 || m.squares < kLargeVariance * m.count);
}

// Lines of layer_norm or rms_norm, one after the other in memory.
template <class T>
struct NormLines {
  const T* x;
  const T* cotangent;  // Null but for the gradient, like the two sums.
  const T* weight;
  const T* bias;
  T* out;
  T* weight_sums;
  T* bias_sums;
  int64_t count;
  int64_t length;
  double eps;
  bool centres;
  bool is_large;          // The tensors are worth prefetching.
  bool streams;           // Only if they are; see NormKernels.
  ExtremeSets* extremes;  // It takes the lines that are out of range, numbered from this.
  int64_t first_line;
};

constexpr int64_t kMostMomentColumns = 256;

// Each `g` may be null, and otherwise has the strides of x, as `out` does. With `streams`, `out` is
// written past the caches: its rows must then be whole cache lines.
template <class T>
struct NormKernels {
  Moments (*of_line)(const T* x, const T* g, int64_t size);
  // Of each of at most kMostMomentColumns contiguous columns.
  void (*of_columns)(const Matrix<const T>& x, const T* g, Moments* moments);
  void (*map_line)(const T* x, const T* g, int64_t size, const Affine<T>& map, T* out);
  void (*map_columns)(const Matrix<const T>& x, const T* g, const Affine<const T*>& maps, T* out,
                      bool streams);
  void (*normalise_lines)(const NormLines<T>& lines);
};

template <class T>
const NormKernels<T>& norm_kernels(Isa isa);

}  // namespace ferrule::impl
