// The three tensors of a convolution, each of which some op computes from the other two.
#pragma once

#include "ops/layers/images.h"

namespace ferrule::impl {

struct Convolution {
  enum class Sought : uint8_t { kResult, kImage, kFilter };

  // Of a checked call. conv1d has one row, and conv_transpose2d seeks the image.
  static Convolution of(const Call& call);

  int64_t group_channels() const { return filter.shape[1]; }
  int64_t group_filters() const { return filter.shape[0] / groups; }
  const View& sought_tensor() const {
    return sought == Sought::kResult ? result : sought == Sought::kImage ? image : filter;
  }

  Sought sought;
  Windows windows;
  int64_t groups;
  View image;   // [N, C, H, W]
  View filter;  // [O, C / groups, KH, KW]
  View result;  // [N, O, windows down, windows across]
};

// Checks the weight, the bias and the groups against x, and returns the result's channels.
int64_t checked_channels(const Description& call, int spatial);

}  // namespace ferrule::impl
