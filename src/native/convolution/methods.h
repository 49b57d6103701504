// The ways to convolve. Each takes a Convolution whose image and result are channels-last and
// without gaps, and none of whose tensors is empty.
#pragma once

#include "native/layers/layout.h"
#include "native/products/block_writer.h"
#include "ops/layers/convolution.h"

namespace ferrule::impl {

// For the result or the image.
struct Epilogue {
  const void* bias = nullptr;  // Contiguous.
  bool rectifies = false;
  const Follower* follower = nullptr;  // For a result, and only by the methods that say so.
};

// Any convolution, as products with a few unfolded windows at a time. Only a plan need pack first.
// It runs the follower. A result of bfloat16 says that the floats of the image and filter are
// pairs.
Array pack_for_unfolding(const Context& context, const Convolution& c);
void convolve_by_unfolding(const Context& context, const Convolution& c, const Epilogue& epilogue,
                           const Array* packed);

// Groups of few channels. False if the result has to be computed again by unfolding.
bool suits_depthwise(const Convolution& c);
bool convolve_depthwise(const Context& context, const Convolution& c, const Epilogue& epilogue);

// The usual ones of those, in the caches: one channel in a group, and a side of 3, 5 or 7. The
// images may be bfloat16, and the filter is taken in float32. It runs the follower. The taps are
// empty if a weight is not finite, since the padding is left out.
bool suits_small_depthwise(const Context& context, const Convolution& c);
Array taps_for_small_depthwise(const Context& context, const Convolution& c);
void convolve_small_depthwise(const Context& context, const Convolution& c,
                              const Epilogue& epilogue, const Array& taps);

// Images of a few channels, for the result or the filter.
bool suits_stem(const Convolution& c);
void convolve_stem(const Context& context, const Convolution& c, const Epilogue& epilogue);

// The same, for the image.
bool suits_planes(const Convolution& c);
void convolve_by_planes(const Context& context, const Convolution& c, const Epilogue& epilogue);

// Winograd's F(side x side, 3 x 3), where the side is 2 or 4; 0 says that it does not suit. False
// if no tile does, so that the result has to be computed again by unfolding.
int winograd_side(const Context& context, const Convolution& c);
Array transform_for_winograd(const Context& context, const Convolution& c, int side);
bool convolve_by_winograd(const Context& context, const Convolution& c, int side,
                          const Epilogue& epilogue, const Array* transformed);

// Memory for a filter gradient in parts: that many channels-last filters without gaps.
class FilterParts {
 public:
  FilterParts(const View& filter, int64_t count);

  template <class T>
  T* part(int64_t i) const {
    return parts_.as<T>() + i * filter_.size();
  }
  // Adds them up into the filter.
  void deliver(const Context& context) const;

 private:
  const View& filter_;
  Array parts_;
};

}  // namespace ferrule::impl
