#pragma once

#include "core/call.h"
#include "core/threads.h"

namespace ferrule::impl {

// A tensor's axes in two groups. Result i is reduced from the elements at
// kept.offset_of(i) + reduced.offset_of(j), for j in order.
struct Reduction {
  // Bit `axis` of `reduced_axes` selects an axis.
  Reduction(const View& x, uint64_t reduced_axes) : kept(x.axes(0, 0)), reduced(kept) {
    for (int axis = 0; axis < x.rank(); ++axis) {
      View& group = (reduced_axes >> axis & 1) != 0 ? reduced : kept;
      group.shape.push_back(x.shape[axis]);
      group.strides.push_back(x.strides[axis]);
    }
    kept = kept.merged();
    reduced = reduced.merged();
  }

  template <class T>
  T& element(int64_t result, int64_t j) const {
    return kept.as<T>()[kept.offset_of(result) + reduced.offset_of(j)];
  }

  View kept;
  View reduced;
};

// For an op whose attributes are `axis` and `keepdims`: the axes that it reduces, as bits; whether
// they stay; its result's shape; and a tensor like its result, with the reduced axes back in place.
uint64_t reduced_axes(const Description& call);
bool keeps_axes(const Description& call);
Dims reduced_shape(const Description& call);
View with_kept_axes(const Description& call, View result);

// How many elements each result is reduced from.
int64_t reduced_count(const Description& call);
// Of var and std.
double variance_divisor(const Description& call);

// The backward op of prod: the cotangent times the product of the other elements.
void write_other_products(const Call& call, Threads threads);

void infer_sum_to(Description& call);
uint64_t sum_to_axes(const Description& call);

}  // namespace ferrule::impl
