// Where the pooling ops and interpolate read their images.
#pragma once

#include <vector>

#include "core/gradient.h"
#include "generated/pooling.h"
#include "ops/layers/images.h"

namespace ferrule::impl {

// Of a described call of max_pool2d or avg_pool2d, or of their backward ops.
inline Windows pooling_windows(const Description& call) { return call.geometry_as<Windows>(); }

// Checks the attributes of a pooling op against the last axes of its input.
void read_pooling_windows(const Description& call, std::span<WindowAxis> windows);

// The gradient of a max pool on this many axes, from the indices of its winners.
Array sent_to_winners(const Call& call, int spatial, const View& cotangent, const View& indices);

// Number i of `count` windows that cover `size` pixels.
inline Span adaptive_window(int64_t size, int64_t count, int64_t i) {
  const int64_t step = size / count;
  const int64_t rest = size % count;
  return {i * step + i * rest / count, (i + 1) * step + divide_up((i + 1) * rest, count)};
}

// A linear map along one axis: line i of the result is the weighted sum of its taps' lines.
struct AxisMap {
  struct Tap {
    int64_t place;
    double weight;
  };

  std::span<const Tap> taps_of(int64_t line) const {
    const Span own = lines[static_cast<size_t>(line)];
    return {taps.data() + own.begin, taps.data() + own.end};
  }

  std::vector<Span> lines;  // Of the taps, which the windows of a mean share.
  std::vector<Tap> taps;
  std::vector<double> divisors;  // Of each line's sum, if there are any.
};

// A call of avg_pool2d or interpolate, or of its backward op, as a map along each axis.
struct Resampling {
  explicit Resampling(const Call& call);

  View from;  // Both are [N, C, H, W].
  View to;
  std::array<AxisMap, 2> maps;
};

}  // namespace ferrule::impl
