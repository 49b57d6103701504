// What several ops on a device are made of.
#pragma once

#include "backends/gpu/ops/expressions.h"
#include "ops/elementwise/dropout.h"

namespace ferrule::impl::gpu {

// c = a b for dense matrices whose leading axes broadcast to c's. c may have any strides, and
// may be float32 for 16-bit floats.
void multiply(const View& a, const View& b, const View& c);

struct Softmax {
  bool logs = false;
  bool zeroes_empty = false;  // A line of nothing but minus infinity gives zeros, and not NaN.
  View cotangent = View::absent();

  // Along an axis, or for a sparse x along its rows. y may be x.
  void run(const View& x, int axis, const View& y) const;
};

// y may be x.
void drop(const DropoutMask& mask, const View& x, const Operand& position, const View& y);

// to[..., i] = from[..., indices[i]], with indices that are known to be in range.
void gather_last(const View& from, const View& indices, const View& to);

// The sparse half of matmul.
void sparse_product(const Call& call);

}  // namespace ferrule::impl::gpu
