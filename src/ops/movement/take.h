// What the rules and the kernels of the ops that take or scatter share.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The indexed tensor as [outer, along, inner]. The taken one, which is the result or the scattered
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

// Calls body(element of the taken tensor, offset in the indexed one) in row-major order.
template <class Body>
void for_each_taken(const TakeLayout& layout, const Body& body) {
  const int64_t width = layout.inner.size();
  for (int64_t element = 0, total = product(layout.taken_shape); element < total; ++element) {
    const int64_t slice = element / width;
    const int64_t position = layout.position(layout.by_element ? element : slice % layout.count);
    body(element, layout.outer.offset_of(slice / layout.count) + layout.along.offset_of(position) +
                      layout.inner.offset_of(element % width));
  }
}

// Fails unless the indices of such a call are in range.
void check_taken_indices(const Description& call);

// scatter_add into zeros of this shape: the gradient of taking.
Array scattered(const Context& context, const Dims& shape, const View& indices, const View& values,
                int64_t axis);

}  // namespace ferrule::impl
