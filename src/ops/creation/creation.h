// What the ops that make a tensor from nothing have in common.
#pragma once

#include "core/call.h"

namespace ferrule::impl {

// The attribute as a shape; none is rank 0.
Dims checked_shape(const Description& call, const IntsParam& given);
// The attribute's dtype, which must be among the op's.
DType checked_dtype(const Description& call, const ChoiceParam& given, DType otherwise);

// The one element of a call of full, zeros, ones or their like.
Array fill_value_of(const Description& call);

// The elements of a call of arange or linspace.
struct Sequence {
  // Element i is first + i * stride, which wraps.
  bool is_exact;
  uint64_t first;
  uint64_t stride;
  // Otherwise it is formula::spaced_of, and then perhaps rounded down.
  double start;
  double step;
  int64_t last;
  double at_last;
  bool rounds_down;
};

inline Sequence sequence_of(const Description& call) { return call.geometry_as<Sequence>(); }

}  // namespace ferrule::impl
