// What the rules and the kernels of take, take_along_axis and scatter_add share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The indexed tensor as [outer, along, inner]. The taken one, which is the result or scatter_add's
// values, is [outer, count, inner]. Without an axis, `along` is the whole tensor.
struct TakeLayout {
  // `indexed` has the shape of the call's first input.
  TakeLayout(const Description& call, const View& indexed);

  // Where index number i points, from the start.
  int64_t position(int64_t i) const {
    const int64_t index = index_at(indices, i);
    return index < 0 ? index + extent : index;
  }

  bool by_element;  // Each taken element has an index. Otherwise each of the `count` slices has.
  Dims taken_shape;
  View outer;
  View along;
  View inner;
  View indices;
  int64_t extent;  // Of `along`.
  int64_t count;
};

// scatter_add into zeros of this shape: the gradient of taking.
Array scattered(const Context& context, const Dims& shape, const View& indices, const View& values,
                int64_t axis);

}  // namespace ferrule::impl
