// The parts of a tensor that a call of rotary turns.
#pragma once

#include "core/call.h"
#include "generated/layers.h"

namespace ferrule::impl {

struct Pairs {
  // `tensor` has the shape of x.
  Pairs(const Description& call, const View& tensor) {
    const int last = tensor.rank() - 1;
    const int64_t count = call.inputs[1].shape.back();
    const bool is_interleaved = call.params.as<RotaryParams>().interleaved;
    first = tensor.slice(last, 0, count);
    second = tensor.slice(last, is_interleaved ? 1 : count, count);
    rest = tensor.slice(last, 2 * count, tensor.shape[last] - 2 * count);
    if (is_interleaved) second.strides[last] = first.strides[last] *= 2;
  }

  View first;  // Of each pair.
  View second;
  View rest;
};

}  // namespace ferrule::impl
