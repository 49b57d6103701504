// What the ops on one or three spatial axes share. Each is made of calls on two.
#pragma once

#include "ops/layers/images.h"

namespace ferrule::impl {

// The tensor as a batch, if it is a single item with this many spatial axes.
inline View with_batch(const View& tensor, int spatial) {
  return tensor.rank() == spatial + 1 ? tensor.with_new_axis(0) : tensor;
}

// Describes a result with these channels and spatial extents, in the first input's memory order.
inline void returns_spatial(Description& call, int64_t channels, const Dims& extents) {
  const View x = with_batch(call.inputs[0], extents.size());
  Dims shape = {x.shape[0], channels};
  shape.append(extents.begin(), extents.end());
  const View batch = dense_images(call.dtype, shape, is_channels_last(x));
  const View result = x.rank() == call.inputs[0].rank() ? batch : batch.without_axis(0);
  call.returns(call.dtype, result.shape);
  call.result.strides = result.strides;
}

// The attributes of a call on two axes. The params point into this.
struct WindowLists {
  WindowLists(const WindowAxis& rows, const WindowAxis& cols)
      : taps{rows.taps, cols.taps},
        stride{rows.stride, cols.stride},
        padding{rows.before, rows.after, cols.before, cols.after},
        dilation{rows.dilation, cols.dilation} {}

  Dims taps;
  Dims stride;
  Dims padding;
  Dims dilation;
};

}  // namespace ferrule::impl
